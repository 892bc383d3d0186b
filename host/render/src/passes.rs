//! Cutting a frame's batches into passes, with the post effects between them.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::{DAffine2, DVec2};
use neap_core::camera::{self, View};
use neap_core::color::Color;
use neap_core::material::Material;
use neap_core::scene::{Scene, Slot};
use neap_core::screen::{ScaleMode, Screen};

use crate::frame::{Effect, Frame, Header, Pass, Picture, Sheet};
use crate::lens::Lens;
use crate::stage::{Depth, Supplies};

/// One view of the scene.
#[derive(Debug, Clone, PartialEq)]
pub struct Shot {
    pub lens: Lens,
    pub camera: Option<Slot>,
    pub background: Option<Color>,
    /// Absent on the screen.
    pub target: Option<Picture>,
}

/// The views that show anything: those of render targets, and then those of the screen.
pub fn shots(screen: &Screen, Supplies { scene, assets, .. }: &mut Supplies) -> Vec<Shot> {
    let shot = |screen: &Screen, view: View, target| Shot {
        lens: Lens::view(screen, &view),
        camera: view.camera,
        background: view.background,
        target,
    };
    let on_targets = camera::target_views(scene, assets).into_iter().filter_map(|(id, view)| {
        let size = view.viewport.size.as_uvec2();
        Some(shot(&Screen::new(size, ScaleMode::default(), size), view, Some(Picture::of(id, assets).ok()?)))
    });
    let on_screen = camera::views(scene, screen.size()).into_iter().map(|view| shot(screen, view, None));
    on_targets.chain(on_screen).filter(|shot| shot.lens.shows_anything()).collect()
}

/// A shot, and what draws it.
pub struct Take<'a> {
    shot: &'a Shot,
    /// The frame's view in space, if that is what it shows. It then has no batches.
    view: Option<usize>,
    batches: Range<usize>,
}

/// All shots in the order in which they are drawn. The batches of each of `flat` end at its entry in `ends`. Those
/// `in_space` go under the flat ones of their target or of the screen.
pub fn takes<'a>(flat: &'a [Shot], ends: &[usize], in_space: &'a [Shot]) -> Vec<Take<'a>> {
    let starts = [0].into_iter().chain(ends.iter().copied());
    let takes =
        flat.iter().zip(starts.zip(ends)).map(|(shot, (start, &end))| Take { shot, view: None, batches: start..end });
    let mut takes: Vec<Take> = takes.collect();
    for (view, shot) in in_space.iter().enumerate() {
        let is_later = |take: &Take| match &take.shot.target {
            None => shot.target.is_some() || take.view.is_none(),
            target => *target == shot.target,
        };
        let index = takes.iter().position(is_later).unwrap_or(takes.len());
        let start = takes[..index].last().map_or(0, |take| take.batches.end);
        takes.insert(index, Take { shot, view: Some(view), batches: start..start });
    }
    takes
}

/// A post effect that is shown.
struct Link<'a> {
    material: &'a Material,
    depth: Depth,
    strength: f32,
    /// The nearest camera at or above its node. Without one, it is for all the screen.
    camera: Option<Slot>,
}

fn chain(scene: &Scene) -> Vec<Link<'_>> {
    let shown = scene.post_effects().filter(|&(slot, _)| scene.inherited(slot).shown);
    let cameras = || scene.cameras().map(|(holder, _)| holder).chain(scene.space_cameras().map(|(holder, _)| holder));
    let links = shown.map(|(slot, material)| Link {
        material,
        depth: Depth::of(scene, slot),
        strength: scene.placement(slot).alpha,
        camera: scene.ancestry(slot).find(|&node| cameras().any(|holder| holder == node)),
    });
    let mut chain: Vec<Link> = links.filter(|link| link.strength > 0.0).collect();
    chain.sort_by(|a, b| a.depth.compare(&b.depth, scene));
    chain
}

/// Lists the frame's passes. Screen space has the batches after those of `takes`.
pub fn plan(takes: Vec<Take>, screen: &Screen, supplies: &mut Supplies, frame: &mut Frame) {
    let chain = chain(supplies.scene);
    let mut effects_of = |camera: Option<Slot>, blank: Effect| -> Vec<Effect> {
        let links = chain.iter().filter(|link| link.camera == camera);
        let shadings = links.filter_map(|link| Some((supplies.figures.shading(link.material, supplies.assets)?, link)));
        let header = |link: &Link| Header { strength: link.strength, ..blank.header };
        shadings.map(|(shading, link)| Effect { shading: Some(shading), header: header(link), ..blank }).collect()
    };
    let passes = &mut frame.passes;
    passes.clear();
    let mut start = 0;
    for &Take { shot, view, batches: Range { end, .. } } in &takes {
        let (sheet, background) = match &shot.target {
            // A view in space brings its own background.
            Some(target) if view.is_some() => (Sheet::Target(target.clone()), Color([0.0; 4])),
            Some(target) => (Sheet::Target(target.clone()), shot.background.unwrap_or(frame.background)),
            None => (Sheet::Backstage, frame.background),
        };
        let effect = view.map(|_| Effect { shading: None, view, area: shot.lens.scissor, header: Header::zeroed() });
        match passes.last_mut().filter(|pass| pass.sheet == sheet) {
            Some(pass) if effect.is_none() => pass.batches.end = end,
            last => {
                let clear = last.is_none().then_some(background);
                passes.push(Pass { sheet: sheet.clone(), clear, effect, batches: start..end });
            }
        }
        if shot.camera.is_some() && !chain.is_empty() {
            let blank = blank_effect(&shot.lens, &shot.lens, shot.target.is_none().then_some(screen));
            passes.extend(effects_of(shot.camera, blank).into_iter().map(|effect| apply(effect, &sheet, end)));
        }
        start = end;
    }
    if passes.last().is_none_or(|pass| pass.sheet != Sheet::Backstage) {
        passes.push(Pass {
            sheet: Sheet::Backstage,
            clear: Some(frame.background),
            effect: None,
            batches: start..start,
        });
    }

    let whole = Lens::screen(screen);
    let first_view = takes.iter().find(|take| take.shot.target.is_none() && take.view.is_none());
    let first_view = first_view.map_or(&whole, |take| &take.shot.lens);
    let blank = blank_effect(&whole, first_view, Some(screen));
    if whole.shows_anything() {
        passes
            .extend(effects_of(None, blank.clone()).into_iter().map(|effect| apply(effect, &Sheet::Backstage, start)));
    }
    // The last pass draws on the window. Unless it is the first there, it must bring all the screen over from the
    // backstage.
    let brings_all = |effect: &Effect| effect.area == blank.area && effect.view.is_none();
    if passes.last().is_some_and(|last| {
        last.clear.is_none() && !(last.effect.as_ref().is_some_and(brings_all) && last.batches.is_empty())
    }) {
        passes.push(apply(blank, &Sheet::Backstage, start));
    }
    if let Some(last) = passes.last_mut() {
        (last.sheet, last.clear, last.batches.end) = (Sheet::Window, Some(frame.background), frame.batches.len());
    }
}

fn apply(effect: Effect, sheet: &Sheet, batch: usize) -> Pass {
    Pass { sheet: sheet.clone(), clear: None, effect: Some(effect), batches: batch..batch }
}

/// The effect that changes nothing in the pixels of `area`, which are on `screen` or else on a target.
fn blank_effect(area: &Lens, world: &Lens, screen: Option<&Screen>) -> Effect {
    let pixels = area.pixels();
    let to_world = world.to_pixels.inverse() * DAffine2::from_scale_angle_translation(pixels.size, 0.0, pixels.origin);
    let units: DVec2 = pixels.size / screen.map_or(1.0, Screen::scale);
    let header = Header {
        least_alpha: screen.is_some().into(),
        units: units.as_vec2().into(),
        world_origin: to_world.translation.as_vec2().into(),
        world_axes: to_world.matrix2.as_mat2().to_cols_array(),
        ..Header::zeroed()
    };
    Effect { shading: None, view: None, area: area.scissor, header }
}
