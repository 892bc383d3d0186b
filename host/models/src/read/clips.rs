//! A file's animations.

use gltf::json::accessor::Type;
use gltf::json::{Animation, animation};
use neap_core::space::model::{Channel, Clip, Interpolation, Model, Property};
use rustc_hash::FxHashSet;

use super::data::Data;
use super::document::Document;
use super::tree::Tree;
use super::{Outcome, at, item, valid};

pub fn read(document: &Document, tree: &Tree, model: &Model, data: &mut Data) -> Outcome<Vec<Clip>> {
    let (mut clips, mut sorted) = (Vec::new(), FxHashSet::default());
    for (index, (animation, name)) in document.animations.iter().zip(names(&document.animations)).enumerate() {
        let (mut clip, mut moved) = (Clip { name, ..Clip::default() }, FxHashSet::default());
        let list = format!("animations[{index}].channels");
        for (place, channel) in animation.channels.iter().enumerate() {
            let read = read_channel(animation, channel, tree, model, data, &mut sorted).map_err(at(&list, place))?;
            clip.seconds = read.times.last().map_or(clip.seconds, |&last| last.max(clip.seconds));
            // A second channel for one property is against the standard. Weights move nothing outside the scene.
            let is_idle = read.property == Property::Weights && model.bones[read.bone].weights.is_empty();
            if !is_idle && moved.insert((read.bone, read.property as u8)) {
                clip.channels.push(read);
            }
        }
        clips.push(clip);
    }
    Ok(clips)
}

/// A clip with no name is `clip_` and its place, counted from 1. One whose name an earlier one has gets its place too.
fn names(animations: &[Animation]) -> Vec<String> {
    let given: FxHashSet<&str> = animations.iter().filter_map(|animation| animation.name.as_deref()).collect();
    let mut taken = FxHashSet::default();
    let name = |(animation, place): (&Animation, usize)| {
        let own = animation.name.clone().filter(|name| !name.is_empty());
        let mut name = own.clone().unwrap_or_else(|| "clip".into());
        if own.is_none() || taken.contains(&name) {
            name = format!("{name}_{place}");
            while given.contains(name.as_str()) || taken.contains(&name) {
                name.push('_');
            }
        }
        taken.insert(name.clone());
        name
    };
    animations.iter().zip(1..).map(name).collect()
}

/// `sorted` has the accessors whose times have been checked.
fn read_channel(
    animation: &Animation,
    channel: &animation::Channel,
    tree: &Tree,
    model: &Model,
    data: &mut Data,
    sorted: &mut FxHashSet<usize>,
) -> Outcome<Channel> {
    let sampler = item(&animation.samplers, channel.sampler, "sampler")?;
    let bone = tree.bone(data.document, channel.target.node)?;
    let (property, kind, width) = match valid(&channel.target.path, "path")? {
        animation::Property::Translation => (Property::Translation, Type::Vec3, 3),
        animation::Property::Rotation => (Property::Rotation, Type::Vec4, 4),
        animation::Property::Scale => (Property::Scale, Type::Vec3, 3),
        animation::Property::MorphTargetWeights => (Property::Weights, Type::Scalar, model.bones[bone].weights.len()),
    };
    let (interpolation, values_a_key) = match valid(&sampler.interpolation, "interpolation")? {
        animation::Interpolation::Step => (Interpolation::Step, 1),
        animation::Interpolation::Linear => (Interpolation::Linear, 1),
        animation::Interpolation::CubicSpline => (Interpolation::Cubic, 3),
    };
    let times = data.rows(sampler.input, &[Type::Scalar])?.numbers;
    if times.is_empty() {
        return Err("it has no keys".into());
    } else if sorted.insert(sampler.input.value()) && !times.is_sorted() {
        return Err("the times of its keys do not rise".into());
    }
    let (values, needed) = (data.rows(sampler.output, &[kind])?.numbers, times.len() * values_a_key * width);
    if width > 0 && values.len() != needed {
        return Err(format!("its {} keys need {needed} numbers, and it has {}", times.len(), values.len()));
    }
    Ok(Channel { bone, property, interpolation, times, values })
}
