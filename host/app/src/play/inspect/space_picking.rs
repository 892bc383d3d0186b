//! Picking in 3D. A model counts as the box around it at rest, and a billboard as a disc.

use std::collections::HashMap;

use glam::{BVec3, DVec2, DVec3};
use neap_core::assets::AssetId;
use neap_core::scene::Slot;
use neap_core::space::camera::{self, SpaceView};
use neap_core::space::model::Model;
use neap_core::world::World;
use neap_render::picking::{TOLERANCE, cross};

fn views(world: &World) -> Vec<SpaceView> {
    let on_screen = camera::working(&world.scene).into_iter().filter(|(_, camera)| camera.target.is_none());
    on_screen.map(|(slot, camera)| camera.view(&world.scene, slot, world.screen.size())).collect()
}

/// The least and the greatest corner of each model that has been asked for.
#[derive(Default)]
struct Boxes(HashMap<AssetId, Option<[glam::Vec3; 2]>>);

impl Boxes {
    /// In the node's space.
    fn of(&mut self, world: &mut World, slot: Slot) -> Option<[DVec3; 2]> {
        let look = world.scene.model(slot)?;
        let measure = || world.assets.get::<Model>(look.asset).ok().map(|model| neap_models::bounds(&model));
        Some((*self.0.entry(look.asset).or_insert_with(measure))?.map(|corner| (corner * look.size).as_dvec3()))
    }
}

/// How far along a ray it meets a box. From inside, as in a room, that is where it leaves.
fn distance_to(start: DVec3, direction: DVec3, corners: [DVec3; 2]) -> Option<f64> {
    let [one, other] = corners.map(|corner| (corner - start) / direction);
    let (entry, exit) = (one.min(other).max_element(), one.max(other).min_element());
    (entry <= exit && exit >= 0.0).then_some(if entry >= 0.0 { entry } else { exit })
}

/// The models and billboards at `pixel`, nearest first, and then the nodes that only stand there.
pub(super) fn nodes_at(world: &mut World, pixel: DVec2) -> Vec<Slot> {
    let point = world.screen.from_window(pixel);
    let Some(view) = views(world).into_iter().rfind(|view| view.viewport.contains(point)) else { return Vec::new() };
    let ([start, direction], mut boxes) = (view.ray_through(point), Boxes::default());
    let radii: HashMap<_, _> =
        world.scene.billboards().map(|(slot, it)| (slot, it.size[0].max(it.size[1]) / 2.0)).collect();
    let (mut drawn, mut bare) = (Vec::new(), Vec::new());
    let shown = world.scene.subtree(Slot::ROOT).skip(1).filter(|&slot| world.scene.inherited(slot).shown);
    for slot in shown.collect::<Vec<_>>() {
        let to_world = world.scene.exact_space_transform(slot);
        let to_node = to_world.inverse();
        let (start, direction) = (to_node.transform_point3(start), to_node.transform_vector3(direction));
        let nearest = -start.dot(direction) / direction.length_squared();
        let is_on_disc = |radius: &&f32| nearest > 0.0 && (start + direction * nearest).length() <= f64::from(**radius);
        let on_box = boxes.of(world, slot).and_then(|corners| distance_to(start, direction, corners));
        let is_near = |(origin, _): (DVec2, f64)| world.screen.to_window(origin).distance(pixel) <= TOLERANCE;
        match on_box.or(radii.get(&slot).filter(is_on_disc).map(|_| nearest)) {
            Some(distance) => drawn.push((distance, slot)),
            None => bare.extend(view.screen_point(to_world.translation).is_some_and(is_near).then_some(slot)),
        }
    }
    drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
    drawn.into_iter().map(|(_, slot)| slot).chain(bare).collect()
}

/// Lines in the window's pixels around a node's model, and a cross at its origin, in each view.
pub(super) fn outline(world: &mut World, slot: Slot) -> Vec<[DVec2; 2]> {
    let (to_world, mut edges) = (world.scene.exact_space_transform(slot), Vec::new());
    if let Some([low, high]) = Boxes::default().of(world, slot) {
        let corner = |bits: u8| DVec3::select(BVec3::from([1, 2, 4].map(|bit| bits & bit != 0)), high, low);
        let pairs = (0..8).flat_map(|bits| [1, 2, 4].map(|bit| [bits, bits | bit])).filter(|[from, to]| from != to);
        edges.extend(pairs.map(|pair| pair.map(|bits| to_world.transform_point3(corner(bits)))));
    }
    let mut lines = Vec::new();
    for view in views(world) {
        let pixel = |point: DVec3| Some(world.screen.to_window(view.screen_point(point)?.0));
        let beyond_near = |point: DVec3| -view.eye.inverse().transform_point3(point).z - view.camera.near;
        // An end that is behind the camera is moved up to the near plane.
        let clipped = |end: DVec3, other: DVec3| match (beyond_near(end), beyond_near(other)) {
            (own, _) if own >= 0.0 => pixel(end),
            (own, others) => pixel(end.lerp(other, own / (own - others))).filter(|_| others > 0.0),
        };
        lines.extend(edges.iter().filter_map(|&[from, to]| Some([clipped(from, to)?, clipped(to, from)?])));
        lines.extend(pixel(to_world.translation).into_iter().flat_map(cross));
    }
    lines
}
