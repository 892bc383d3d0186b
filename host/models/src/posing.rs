//! From moments of clips to how a model stands.

use glam::{Affine3A, Quat, Vec3, Vec4};
use neap_core::space::model::{Channel, Clip, Interpolation, Model, Posture, Property};

/// Each bone's scale, rotation and translation in its parent's space, and all morph weights.
#[derive(Debug, Default)]
struct Stance {
    bones: Vec<(Vec3, Quat, Vec3)>,
    weights: Vec<f32>,
}

impl Stance {
    /// What a clip does not move is at rest.
    fn take(&mut self, model: &Model, clip: Option<&Clip>, seconds: f32) {
        self.bones.clear();
        self.bones.extend(model.bones.iter().map(|bone| (bone.scale, bone.rotation, bone.translation)));
        self.weights.clone_from(&model.rest.weights);
        for channel in clip.iter().flat_map(|clip| &clip.channels) {
            let (keys, (scale, rotation, translation)) = (Keys::at(channel, seconds), &mut self.bones[channel.bone]);
            match channel.property {
                Property::Translation => keys.write(translation.as_mut()),
                Property::Scale => keys.write(scale.as_mut()),
                Property::Rotation => *rotation = keys.rotation(),
                Property::Weights => keys.write(&mut self.weights[model.bones[channel.bone].weights.clone()]),
            }
        }
    }
}

/// Mixes clips, one over the other. It keeps its memory from one model to the next.
#[derive(Debug, Default)]
pub struct Poser {
    mixed: Stance,
    layer: Stance,
}

impl Poser {
    /// How a model stands while no clip plays.
    pub(crate) fn rest(model: &Model) -> Posture {
        let (mut poser, mut posture) = (Poser::default(), Posture::default());
        poser.begin(model, None, 0.0);
        poser.finish(model, &mut posture);
        posture
    }

    /// Starts from a moment of one of the model's clips, or from rest.
    pub fn begin(&mut self, model: &Model, clip: Option<&Clip>, seconds: f32) {
        self.mixed.take(model, clip, seconds);
    }

    /// Goes the fraction `weight` of the way to another such moment.
    pub fn mix(&mut self, model: &Model, clip: Option<&Clip>, seconds: f32, weight: f32) {
        self.layer.take(model, clip, seconds);
        for (below, above) in self.mixed.bones.iter_mut().zip(&self.layer.bones) {
            *below =
                (below.0.lerp(above.0, weight), unit(below.1.slerp(above.1, weight)), below.2.lerp(above.2, weight));
        }
        for (below, above) in self.mixed.weights.iter_mut().zip(&self.layer.weights) {
            *below += (above - *below) * weight;
        }
    }

    /// Writes the mix, which was begun with this model.
    pub fn finish(&self, model: &Model, posture: &mut Posture) {
        posture.bones.clear();
        for (bone, &(scale, rotation, translation)) in model.bones.iter().zip(&self.mixed.bones) {
            let local = Affine3A::from_scale_rotation_translation(scale, rotation, translation);
            posture.bones.push(bone.parent.map_or(local, |parent| posture.bones[parent] * local));
        }
        posture.weights.clone_from(&self.mixed.weights);
    }
}

/// Of length 1. One that has no direction becomes no turn.
pub(crate) fn unit(rotation: Quat) -> Quat {
    Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W))
}

/// A moment between two keys of a channel. Before the first and after the last, both are that one.
#[derive(Clone, Copy)]
struct Keys<'a> {
    channel: &'a Channel,
    before: usize,
    after: usize,
    fraction: f32,
}

impl<'a> Keys<'a> {
    fn at(channel: &'a Channel, seconds: f32) -> Self {
        let times = &channel.times;
        let passed = times.partition_point(|&time| time <= seconds);
        let (before, after) = (passed.saturating_sub(1), passed.min(times.len() - 1));
        let fraction = if before == after { 0.0 } else { (seconds - times[before]) / (times[after] - times[before]) };
        Self { channel, before, after, fraction }
    }

    fn write(&self, numbers: &mut [f32]) {
        let (Self { channel, before, after, fraction: t }, width) = (*self, numbers.len());
        let span = channel.times[after] - channel.times[before];
        for (index, number) in numbers.iter_mut().enumerate() {
            let value = |row: usize| channel.values[row * width + index];
            *number = match channel.interpolation {
                Interpolation::Step => value(before),
                Interpolation::Linear => value(before) * (1.0 - t) + value(after) * t,
                Interpolation::Cubic => {
                    let (arrival, rest) = (t * t * (3.0 - 2.0 * t), 1.0 - t);
                    let tangents = value(3 * before + 2) * rest - value(3 * after) * t;
                    value(3 * before + 1) * (1.0 - arrival)
                        + value(3 * after + 1) * arrival
                        + tangents * span * t * rest
                }
            };
        }
    }

    fn rotation(&self) -> Quat {
        if self.channel.interpolation == Interpolation::Linear {
            let key = |index: usize| unit(Quat::from_slice(&self.channel.values[4 * index..]));
            return unit(key(self.before).slerp(key(self.after), self.fraction));
        }
        let mut numbers = [0.0; 4];
        self.write(&mut numbers);
        unit(Quat::from_array(numbers))
    }
}
