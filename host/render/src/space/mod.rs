//! Preparing what cameras see in three dimensions, without a GPU.
//!
//! `cast` follows the scene's journal and keeps the nodes that show a model in troupes, which share their `parts`.
//! For each camera, `sight` works out the view, its lights and its shadow maps, and `picking` lists what each of those
//! may see, with the `cards`. The result is in `records`. The GPU draws each view into a picture, and a pass of the
//! frame then puts that under the two-dimensional scene.

mod bounds;
mod cards;
mod cast;
mod parts;
mod picking;
mod records;
mod rigging;
mod sight;
mod troupe;

use glam::DAffine2;
use neap_core::scene::Cursor;
use neap_core::screen::{ScaleMode, Screen};
use neap_core::space::camera::{self, SpaceView};
use neap_core::world::World;

pub use parts::{COLOR_MAPS, Features, MAPS, Map, Part};
pub use records::{CASCADES, Coat, Draw, Layer, SHADOW_SIDE, SpaceFrame, View, ViewRecord};

use crate::figures::Figures;
use crate::frame::{Frame, Picture};
use crate::lens::Lens;
use crate::passes::Shot;
use crate::stage::Supplies;

#[derive(Default)]
pub struct SpaceComposer {
    cursor: Cursor,
    cast: cast::Cast,
    deck: cards::Deck,
    seen: [Vec<u32>; troupe::MANNERS],
}

/// Fills the frame's space, and gives the shot of each of its views. `composer` is kept only while there is a camera.
pub fn compose(
    composer: &mut Option<SpaceComposer>,
    world: &mut World,
    figures: &mut Figures,
    frame: &mut Frame,
) -> Vec<Shot> {
    if world.scene.space_cameras().next().is_none() {
        if composer.take().is_some() {
            frame.space = SpaceFrame::default();
        }
        return Vec::new();
    }
    composer.get_or_insert_default().compose(world, figures, frame)
}

impl SpaceComposer {
    fn compose(&mut self, world: &mut World, figures: &mut Figures, frame: &mut Frame) -> Vec<Shot> {
        self.deck.collect(world);
        let World { scene, assets, screen, lines, .. } = world;
        let (changes, scene) = scene.read_changes(&self.cursor);
        let supplies = &mut Supplies { scene, assets, figures };
        self.cast.update(changes, supplies, &mut frame.space.instances);
        frame.space.begin();
        self.deck.add_looks(supplies, frame);
        let lines = cards::add_lines(&lines[..lines.len().min(picking::MAX_ROWS as usize)], frame);

        let (environment, lights, shots) = (scene.environment(), sight::lights(scene), shots(screen, supplies));
        let mut picker = picking::Picker::new(&self.cast, supplies, frame, &mut self.seen);
        for (shot, view) in &shots {
            let sights = sight::sights(view, &shot.lens, &environment, &lights);
            let mut draws = picker.view(&sights[0], &self.deck);
            draws.extend((!lines.is_empty()).then(|| Draw::Lines { flats: lines.clone() }));
            let shadows = sights[1..].iter().map(|sight| picker.shadows(sight)).collect();
            let Frame { space, background, .. } = &mut *picker.frame;
            space.views.push(View {
                size: shot.lens.pixels().size.as_uvec2(),
                background: shot.background.unwrap_or(*background),
                is_antialiased: view.camera.is_antialiased,
                record: space.records.len(),
                shadows,
                draws,
            });
            space.records.extend(sights.iter().map(|sight| sight.record));
        }
        shots.into_iter().map(|(shot, _)| shot).collect()
    }
}

/// The views that show anything, oldest first.
fn shots(screen: &Screen, Supplies { scene, assets, .. }: &mut Supplies) -> Vec<(Shot, SpaceView)> {
    let shots = camera::working(scene).into_iter().filter_map(|(slot, camera)| {
        let target = camera.target.map(|target| Picture::of(target, assets)).transpose().ok()?;
        let size = target.as_ref().map(|target| glam::uvec2(target.image.0.width, target.image.0.height));
        let on_target = size.map(|size| Screen::new(size, ScaleMode::default(), size));
        let screen = on_target.as_ref().unwrap_or(screen);
        let view = camera.view(scene, slot, screen.size());
        let (viewport, to_screen) = (view.viewport, DAffine2::IDENTITY);
        let lens = Lens::view(screen, &neap_core::camera::View { viewport, to_screen, camera: None, background: None });
        Some((Shot { lens, camera: Some(slot), background: camera.background, target }, view))
    });
    shots.filter(|(shot, _)| shot.lens.shows_anything()).collect()
}
