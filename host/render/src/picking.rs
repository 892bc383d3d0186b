//! Which nodes are drawn at a pixel of the window, and where one is, for the inspector.

use glam::{DAffine2, DVec2, dvec2, uvec2};
use neap_core::assets::{Assets, Image};
use neap_core::camera::{self, View};
use neap_core::draw::Painter;
use neap_core::scene::Slot;
use neap_core::tiles::Pattern;
use neap_core::visual::{Geometry, Rect, Shape, Sprite};
use neap_core::world::World;
use neap_core::{space, target};

use crate::figures::lay_out;
use crate::stage::Depth;

/// How many pixels a click may miss a stroke or a bare node by.
pub const TOLERANCE: f64 = 5.0;
/// A sprite's pixel with less alpha lets a click through.
const LEAST_ALPHA: u8 = 16;
const CIRCLE_SIDES: u32 = 32;

/// The nodes that show something at `pixel`, topmost first, and then those that only stand there.
pub fn nodes_at(world: &mut World, painter: &mut dyn Painter, pixel: DVec2) -> Vec<Slot> {
    world.scene.flush();
    let point = world.screen.from_window(pixel);
    let views = camera::views(&world.scene, world.screen.size());
    let Some(view) = views.iter().rfind(|view| view.viewport.contains(point)) else { return Vec::new() };
    let (mut drawn, mut bare) = (Vec::new(), Vec::new());
    let shown = world.scene.subtree(Slot::ROOT).skip(1).filter(|&slot| world.scene.inherited(slot).shown);
    for slot in shown.collect::<Vec<_>>() {
        let to_window = to_window(world, view, slot);
        let (local, scale) =
            (to_window.inverse().transform_point2(pixel), to_window.matrix2.determinant().abs().sqrt());
        if local.is_finite() && world.scene.placement(slot).alpha > 0.0 && covers(world, painter, slot, local, scale) {
            drawn.push(slot);
        } else if to_window.translation.distance(pixel) <= TOLERANCE {
            bare.push(slot);
        }
    }
    let (scene, is_flat) = (&world.scene, is_flat(world));
    drawn.sort_by(|&a, &b| Depth::of(scene, b).compare(&Depth::of(scene, a), scene));
    drawn.extend(bare.into_iter().filter(|_| is_flat));
    drawn
}

/// Lines in the window's pixels around what a node draws, and a cross at its origin, in each view.
pub fn outline(world: &mut World, painter: &mut dyn Painter, slot: Slot) -> Vec<[DVec2; 2]> {
    let text = text_box(world, painter, slot).map(corners);
    let sprite = world.scene.sprite(slot).and_then(|(_, sprite)| {
        let ([from, to], _) = lay_out(sprite, target::size(&mut world.assets, sprite.image).ok()?)?;
        Some(corners(Rect { origin: from, size: to - from }))
    });
    let mut edges: Vec<_> = text.iter().chain(&sprite).flat_map(|points| edges_of(points, true)).collect();
    edges.extend(world.scene.shape(slot).map(shape_edges).unwrap_or_default());
    let mut lines = Vec::new();
    if edges.is_empty() && !is_flat(world) {
        return lines;
    }
    for view in camera::views(&world.scene, world.screen.size()) {
        let to_window = to_window(world, &view, slot);
        lines.extend(edges.iter().map(|edge| edge.map(|point| to_window.transform_point2(point))));
        lines.extend(cross(to_window.translation));
    }
    lines
}

/// The two lines that mark an origin.
pub fn cross(at: DVec2) -> [[DVec2; 2]; 2] {
    [DVec2::X, DVec2::Y].map(|axis| [at - axis * TOLERANCE, at + axis * TOLERANCE])
}

/// Under a camera in space, a node that draws nothing flat stands there, and not on the screen's plane.
fn is_flat(world: &World) -> bool {
    space::camera::working(&world.scene).iter().all(|(_, camera)| camera.target.is_some())
}

fn to_window(World { screen, scene, .. }: &World, view: &View, slot: Slot) -> DAffine2 {
    let from_screen = DAffine2::from_scale_angle_translation(DVec2::splat(screen.scale()), 0.0, screen.origin());
    from_screen * view.to_screen * scene.exact_transform(slot)
}

/// `point` is in the node's space, where one unit is `scale` pixels.
fn covers(world: &mut World, painter: &mut dyn Painter, slot: Slot, point: DVec2, scale: f64) -> bool {
    let has_tile = |pattern: &Pattern| match pattern {
        Pattern::Tiles(layer) => layer.cells.get(layer.lattice.cell_at(point)).tile() != 0,
        Pattern::Repeated(..) => false,
    };
    text_box(world, painter, slot).is_some_and(|area| area.contains(point))
        || world.scene.shape(slot).is_some_and(|shape| shape_covers(shape, point, TOLERANCE / scale))
        || world.scene.sprite(slot).is_some_and(|(_, sprite)| sprite_covers(sprite, &mut world.assets, point))
        || world.tilings.get(&slot).is_some_and(|tiling| has_tile(&tiling.pattern))
}

fn text_box(world: &mut World, painter: &mut dyn Painter, slot: Slot) -> Option<Rect> {
    let text = world.scene.text(slot)?;
    let size = painter.measure(text, &mut world.assets).ok()?;
    Some(Rect { origin: -size * text.pivot, size })
}

fn sprite_covers(sprite: &Sprite, assets: &mut Assets, point: DVec2) -> bool {
    let Ok(image) = assets.get::<Image>(sprite.image) else { return false };
    let Some(([from, to], source)) = lay_out(sprite, uvec2(image.width, image.height)) else { return false };
    let pixel = source.origin + (point - from) / (to - from) * source.size;
    let alpha = || image.rgba.get((pixel.y as usize * image.width as usize + pixel.x as usize) * 4 + 3);
    source.contains(pixel) && (target::is_target(assets, sprite.image) || alpha() >= Some(&LEAST_ALPHA))
}

fn shape_covers(shape: &Shape, point: DVec2, tolerance: f64) -> bool {
    let edges = shape_edges(shape);
    if shape.stroke.is_some() || matches!(shape.geometry, Geometry::Line(_)) {
        let reach = (shape.stroke.unwrap_or(1.0) / 2.0).max(tolerance);
        return edges.iter().any(|&[from, to]| {
            let along = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
            from.lerp(to, along.clamp(0.0, 1.0)).distance(point) <= reach
        });
    }
    // By the even-odd rule, as it is filled.
    let is_crossed = |[from, to]: &&[DVec2; 2]| {
        (from.y > point.y) != (to.y > point.y) && point.x < from.lerp(*to, (point.y - from.y) / (to.y - from.y)).x
    };
    edges.iter().filter(is_crossed).count() % 2 == 1
}

fn shape_edges(shape: &Shape) -> Vec<[DVec2; 2]> {
    match &shape.geometry {
        Geometry::Rect { area, .. } => edges_of(&corners(*area), true),
        Geometry::Circle { radius } => {
            let angles =
                (0..CIRCLE_SIDES).map(|side| std::f64::consts::TAU * f64::from(side) / f64::from(CIRCLE_SIDES));
            edges_of(&angles.map(|angle| DVec2::from_angle(angle) * *radius).collect::<Vec<_>>(), true)
        }
        Geometry::Line(points) => edges_of(points, false),
        Geometry::Polygon(points) => edges_of(points, true),
    }
}

fn corners(Rect { origin, size }: Rect) -> [DVec2; 4] {
    [DVec2::ZERO, dvec2(size.x, 0.0), size, dvec2(0.0, size.y)].map(|corner| origin + corner)
}

fn edges_of(points: &[DVec2], is_closed: bool) -> Vec<[DVec2; 2]> {
    let ends = points.iter().skip(1).chain(points.first().filter(|_| is_closed));
    points.iter().zip(ends).map(|(&from, &to)| [from, to]).collect()
}
