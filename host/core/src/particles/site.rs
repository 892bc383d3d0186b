//! What depends on the number of dimensions: where an emitter's node is, and where and which way a particle starts.

use std::array;
use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use glam::{DAffine2, DAffine3, Vec2, Vec3, vec2, vec3};

use super::{Area, Settings};
use crate::scene::{Scene, Slot, direction};

/// The way from a node's space to the world's, in `D` dimensions.
#[derive(Clone, Copy)]
pub struct Site<const D: usize> {
    pub(super) origin: [f64; D],
    pub(super) axes: [[f32; D]; D],
    /// What it does to a particle's size.
    pub(super) scale: f32,
    /// What it does to a particle's rotation.
    pub(super) rotation: f32,
}

impl<const D: usize> Site<D> {
    pub(super) fn identity() -> Self {
        let axes = array::from_fn(|axis| array::from_fn(|part| f32::from(axis == part)));
        Self { origin: [0.0; D], axes, scale: 1.0, rotation: 0.0 }
    }

    #[inline]
    pub(super) fn turn(&self, vector: [f32; D]) -> [f32; D] {
        array::from_fn(|part| (0..D).map(|axis| self.axes[axis][part] * vector[axis]).sum())
    }
}

/// A number of dimensions that particles can live in.
pub trait Realm<const D: usize> {
    /// Where a node is now.
    fn of(scene: &Scene, slot: Slot) -> Self;

    /// The acceleration of all particles.
    fn gravity(settings: &Settings) -> [f32; D];

    /// Where in its node's space a new particle is, and the way that it leaves, of length 1.
    fn launch(settings: &Settings, random: &mut Rng) -> [[f32; D]; 2];
}

impl From<DAffine2> for Site<2> {
    fn from(node: DAffine2) -> Self {
        let axes = node.matrix2.as_mat2();
        let (scale, rotation) = (axes.determinant().abs().sqrt(), axes.x_axis.to_angle());
        Self { origin: node.translation.into(), axes: axes.to_cols_array_2d(), scale, rotation }
    }
}

impl Realm<2> for Site<2> {
    fn of(scene: &Scene, slot: Slot) -> Self {
        scene.exact_transform(slot).into()
    }

    fn gravity(settings: &Settings) -> [f32; 2] {
        settings.gravity
    }

    #[inline]
    fn launch(settings: &Settings, random: &mut Rng) -> [[f32; 2]; 2] {
        let (point, outward) = pick_point(&settings.area, random);
        let heading = direction(f64::from(settings.direction + settings.spread * (random.f32() - 0.5)));
        [point, if settings.outward { outward.rotate(heading) } else { heading }].map(Vec2::into)
    }
}

/// A point of `area`, each as likely, and the way from the middle to it.
#[inline]
fn pick_point(area: &Area, random: &mut Rng) -> (Vec2, Vec2) {
    let any_way = direction(f64::from(random.f32() * TAU));
    if let Some(radius) = area.radius {
        return (any_way * radius * if area.edge { 1.0 } else { random.f32().sqrt() }, any_way);
    }
    let mut share = vec2(random.f32() - 0.5, random.f32() - 0.5);
    if area.edge {
        let axis = usize::from(random.f32() * (area.width + area.height) < area.width);
        share[axis] = 0.5f32.copysign(share[axis]);
    }
    let point = share * vec2(area.width, area.height);
    (point, point.normalize_or(any_way))
}

impl From<DAffine3> for Site<3> {
    fn from(node: DAffine3) -> Self {
        let (axes, scale) = (node.matrix3.as_mat3(), node.matrix3.determinant().abs().cbrt() as f32);
        Self { origin: node.translation.into(), axes: axes.to_cols_array_2d(), scale, rotation: 0.0 }
    }
}

impl Realm<3> for Site<3> {
    fn of(scene: &Scene, slot: Slot) -> Self {
        scene.exact_space_transform(slot).into()
    }

    fn gravity(settings: &Settings) -> [f32; 3] {
        [settings.gravity[0], settings.gravity[1], settings.solid.gravity]
    }

    #[inline]
    fn launch(settings: &Settings, random: &mut Rng) -> [[f32; 3]; 2] {
        let (point, outward) = pick_point_in_space(settings, random);
        let axis = if settings.outward { outward } else { Vec3::from(settings.solid.direction).normalize_or(Vec3::Y) };
        [point, pick_way(axis, settings.spread, random)].map(Vec3::into)
    }
}

/// A way within the cone about `axis` whose whole angle is `spread`, each as likely.
#[inline]
fn pick_way(axis: Vec3, spread: f32, random: &mut Rng) -> Vec3 {
    // Bands of equal height on a sphere have equal areas. The square of a sine keeps narrow cones exact.
    let drop = 2.0 * direction(f64::from((spread / 2.0).min(PI) / 2.0)).y.powi(2) * random.f32();
    let round = direction(f64::from(random.f32() * TAU)) * (drop * (2.0 - drop)).max(0.0).sqrt();
    let (across, along) = axis.any_orthonormal_pair();
    axis * (1.0 - drop) + across * round.x + along * round.y
}

/// As [`pick_point`].
#[inline]
fn pick_point_in_space(Settings { area, solid, .. }: &Settings, random: &mut Rng) -> (Vec3, Vec3) {
    if solid.is_flat {
        let (point, outward) = pick_point(area, random);
        return (vec3(point.x, 0.0, point.y), vec3(outward.x, 0.0, outward.y));
    }
    let any_way = pick_way(Vec3::Y, TAU, random);
    if let Some(radius) = area.radius {
        return (any_way * radius * if area.edge { 1.0 } else { random.f32().cbrt() }, any_way);
    }
    let size = vec3(area.width, area.height, solid.depth);
    let mut share = vec3(random.f32(), random.f32(), random.f32()) - 0.5;
    if area.edge {
        let faces = vec3(size.y * size.z, size.x * size.z, size.x * size.y);
        let chosen = random.f32() * faces.element_sum();
        let axis = usize::from(chosen >= faces.x) + usize::from(chosen >= faces.x + faces.y);
        share[axis] = 0.5f32.copysign(share[axis]);
    }
    (share * size, (share * size).normalize_or(any_way))
}
