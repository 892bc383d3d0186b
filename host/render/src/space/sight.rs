//! From a camera, the lights and the environment to what shaders know of a view.

use bytemuck::Zeroable;
use glam::{DMat3, DMat4, DVec2, DVec3, DVec4, Vec3, Vec4, dvec2, dvec3, dvec4};
use neap_core::scene::Scene;
use neap_core::space::camera::{Projection, SpaceView};
use neap_core::space::lighting::{Beam, Environment, Light, ToneMapping};

use super::bounds::{Bounds, Frustum};
use super::records::{CASCADES, Lamp, MAX_LIGHTS, SHADOW_SIDE, ViewRecord};
use crate::lens::Lens;

/// Where each shadow map's stretch of a perspective view ends, as a fraction of the shadows' distance.
const CASCADE_ENDS: [f64; CASCADES] = [0.1, 0.33, 1.0];
/// Things cast a shadow from this many times the shadows' distance toward the light.
const CASTER_REACH: f64 = 20.0;
/// The tangent of half the angle of sky that an orthographic view shows.
const FLAT_SKY: f64 = 0.5;

/// A light where its node has it.
pub struct Shining {
    light: Light,
    position: Vec3,
    direction: DVec3,
}

/// The lights that are shown and not black, oldest first.
pub fn lights(scene: &Scene) -> Vec<Shining> {
    let lights = scene.lights().into_iter().filter(|(_, light)| light.color != Vec3::ZERO);
    let shining = lights.map(|(slot, light)| Shining {
        light,
        position: scene.space_transform(slot).translation.into(),
        direction: scene.world_orientation(slot) * DVec3::NEG_Z,
    });
    shining.collect()
}

/// A camera's view, or a light's.
pub struct Sight {
    pub record: ViewRecord,
    pub frustum: Frustum,
}

/// The sight of a camera that fills the pixels of `lens`, and then those of its shadow maps.
pub fn sights(view: &SpaceView, lens: &Lens, environment: &Environment, lights: &[Shining]) -> Vec<Sight> {
    let window = Window::new(view, lens);
    let to_clip = window.projection() * DMat4::from(view.eye.inverse());
    let axes = view.eye.matrix3.as_mat3();
    let spread = if window.is_orthographic { window.half * (FLAT_SKY / window.half.y) } else { window.half };
    let middle = window.middle * spread / window.half;
    let mut record = ViewRecord {
        origin: view.eye.translation.as_vec3(),
        is_orthographic: window.is_orthographic.into(),
        right: axes.x_axis,
        up: axes.y_axis,
        back: axes.z_axis,
        level_right: Vec3::Y.cross(axes.z_axis).try_normalize().unwrap_or(axes.x_axis),
        to_ray: dvec4(spread.x, spread.y, middle.x, middle.y).as_vec4(),
        ..surroundings(environment)
    };
    let frustum = Frustum::new(to_clip);
    let lights = choose(lights, &frustum, record.origin);
    record.lamp_count = lights.len() as u32;
    for (place, light) in record.lamps.iter_mut().zip(&lights) {
        *place = lamp(light, record.origin);
    }

    let from_origin = DMat4::from_translation(record.origin.as_dvec3());
    let sight = |to_clip: DMat4, record: &ViewRecord| Sight {
        record: ViewRecord { to_clip: (to_clip * from_origin).as_mat4(), ..*record },
        frustum: Frustum::new(to_clip),
    };
    let mut shadows = Vec::new();
    if let Some((sun, distance)) = lights.first().and_then(|sun| Some((sun, shadow_distance(sun)?))) {
        let distance = f64::from(distance).min(window.far);
        let to_uv = DMat4::from_translation(dvec3(0.5, 0.5, 0.0)) * DMat4::from_scale(dvec3(0.5, -0.5, 1.0));
        let mut start = 0.0;
        for (index, fraction) in CASCADE_ENDS.into_iter().enumerate() {
            let end = distance * if window.is_orthographic { (index + 1) as f64 / CASCADES as f64 } else { fraction };
            let (center, radius) = window.sphere(start, end);
            let (to_clip, texel) = cascade(view.eye.transform_point3(center), radius, sun.direction, distance);
            record.to_shadows[index] = (to_uv * to_clip * from_origin).as_mat4();
            record.shadow_texels[index] = texel as f32;
            shadows.push(sight(to_clip, &record));
            start = end;
        }
        record.shadow_distance = distance as f32;
    }
    std::iter::once(sight(to_clip, &record)).chain(shadows).collect()
}

/// What the pixels of a view show, in its camera's space. In perspective, it is measured one metre away.
struct Window {
    middle: DVec2,
    half: DVec2,
    is_orthographic: bool,
    near: f64,
    far: f64,
}

impl Window {
    fn new(SpaceView { camera, viewport, .. }: &SpaceView, lens: &Lens) -> Self {
        let (height, is_orthographic) = match camera.projection {
            Projection::Perspective(angle) => (2.0 * (angle / 2.0).tan(), false),
            Projection::Orthographic(height) => (height, true),
        };
        // The pixels are fewer than the viewport's if that reaches past the screen.
        let (pixels, axis) = (lens.pixels(), lens.to_pixels.transform_point2(viewport.center() + camera.shake));
        let pixel = height / lens.to_pixels.transform_vector2(viewport.size).y;
        let middle = (pixels.center() - axis) * dvec2(pixel, -pixel);
        Self { middle, half: pixels.size * pixel / 2.0, is_orthographic, near: camera.near, far: camera.far }
    }

    /// Depth goes from 1 at the near plane to 0 at the far one, which spreads a float's precision evenly.
    fn projection(&self) -> DMat4 {
        let (w, depth) = match self.is_orthographic {
            true => (DVec4::W, 1.0 / (self.far - self.near)),
            false => (DVec4::NEG_Z, self.near / (self.far - self.near)),
        };
        let x = (DVec4::X - w * self.middle.x) / self.half.x;
        let y = (DVec4::Y - w * self.middle.y) / self.half.y;
        DMat4::from_cols(x, y, dvec4(0.0, 0.0, depth, depth * self.far), w).transpose()
    }

    /// The centre and radius of a sphere around what is seen between two depths. Turning or shaking the camera does
    /// not change its size, so the edges of shadows stay still.
    fn sphere(&self, start: f64, end: f64) -> (DVec3, f64) {
        let corner = self.half.length();
        if self.is_orthographic {
            return (self.middle.extend(-(start + end) / 2.0), corner.hypot((end - start) / 2.0));
        }
        let depth = ((start + end) / 2.0 * (1.0 + corner * corner)).min(end);
        ((self.middle * depth).extend(-depth), (corner * end).hypot(end - depth))
    }
}

/// From the world to the clip space of a shadow map that holds a sphere, and the width of its texels.
fn cascade(center: DVec3, radius: f64, direction: DVec3, distance: f64) -> (DMat4, f64) {
    let right = direction.cross(DVec3::Y).try_normalize().unwrap_or(DVec3::X);
    let to_light = DMat3::from_cols(right, right.cross(direction), -direction).transpose();
    // The border is for the filter, and for moving by whole texels only.
    let side = f64::from(SHADOW_SIDE);
    let texel = 2.0 * radius / (side - 16.0);
    let (half, center) = (texel * side / 2.0, (to_light * center / texel).round() * texel);
    let depth = 2.0 * half + CASTER_REACH * distance;
    let fit = DMat4::from_scale(1.0 / dvec3(half, half, depth)) * DMat4::from_translation(DVec3::Z * half - center);
    (fit * DMat4::from_mat3(to_light), texel)
}

fn shadow_distance(shining: &Shining) -> Option<f32> {
    if let Beam::Directional { shadow_distance } = shining.light.beam { shadow_distance } else { None }
}

/// The lights that reach the view: the oldest with shadows, the other directional ones, and then the nearest.
fn choose<'a>(lights: &'a [Shining], frustum: &Frustum, eye: Vec3) -> Vec<&'a Shining> {
    let rank = |shining: &'a Shining| match shining.light.beam {
        Beam::Directional { shadow_distance } => Some((if shadow_distance.is_some() { -2.0 } else { -1.0 }, shining)),
        Beam::Point { range } | Beam::Spot { range, .. } => {
            let bounds = Bounds { center: shining.position, reach: Vec3::splat(range) };
            frustum.may_see(&bounds).then(|| (shining.position.distance(eye) / range, shining))
        }
    };
    let mut ranked: Vec<(f32, &Shining)> = lights.iter().filter_map(rank).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().take(MAX_LIGHTS).map(|(_, shining)| shining).collect()
}

fn lamp(Shining { light, position, direction }: &Shining, origin: Vec3) -> Lamp {
    let (falloff, slope, lift) = match light.beam {
        Beam::Directional { .. } => (-1.0, 0.0, 1.0),
        Beam::Point { range } => (range.powi(-2), 0.0, 1.0),
        Beam::Spot { range, inner, outer } => {
            let slope = 1.0 / (inner.cos() - outer.cos()).max(1e-4);
            (range.powi(-2), slope, -outer.cos() * slope)
        }
    };
    let place = (*position - origin).extend(falloff);
    Lamp { place, color: light.color.extend(slope), aim: direction.as_vec3().extend(lift) }
}

fn surroundings(environment: &Environment) -> ViewRecord {
    let mut record = ViewRecord {
        ambient: environment.ambient,
        exposure: environment.exposure,
        tone_mapping: match environment.tone_mapping {
            ToneMapping::None => 0,
            ToneMapping::Neutral => 1,
            ToneMapping::Filmic => 2,
        },
        ..ViewRecord::zeroed()
    };
    if let Some(sky) = environment.sky {
        (record.has_sky, record.sky_top, record.sky_horizon, record.sky_ground) = (1, sky.top, sky.horizon, sky.ground);
        record.sky_brightness = (sky.top + sky.horizon + sky.ground).element_sum() / 9.0;
    }
    record.sky_brightness = record.sky_brightness.max(1e-6);
    if let Some(fog) = environment.fog {
        (record.fog_color, record.fog_start) = (Vec4::from((fog.color, 1.0)), fog.near);
        record.fog_rate = 1.0 / (fog.far - fog.near).max(1e-6);
    }
    record
}
