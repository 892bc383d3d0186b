//! The cameras, lights, environments and billboards of nodes in space. Colours come in sRGB.

use glam::{DVec2, Vec3};
use neap_core::assets::AssetId;
use neap_core::color::Color;
use neap_core::draw::Figure;
use neap_core::scene::Slot;
use neap_core::space::camera::{Projection, SpaceCamera, SpaceView};
use neap_core::space::cards::Billboard;
use neap_core::space::lighting::{Beam, Environment, Fog, Light, Sky, ToneMapping};
use neap_core::target;
use neap_core::visual::Rect;
use neap_core::world::World;
use serde::Deserialize;

use crate::Host;
use crate::declare::Reply;
use crate::declare::plain::Plain;

type Rgb = [f64; 3];

fn linear([red, green, blue]: Rgb) -> Vec3 {
    Vec3::from_slice(&Color([red, green, blue, 1.0]).to_linear())
}

/// An [`Environment`] as a script gives it.
#[derive(Deserialize)]
struct Surroundings {
    ambient: Rgb,
    ambient_intensity: f32,
    /// Top, horizon and ground.
    sky: Option<[Rgb; 3]>,
    /// Colour, near and far.
    fog: Option<(Rgb, f32, f32)>,
    exposure: f32,
    tone_mapping: String,
}

impl From<Surroundings> for Environment {
    fn from(given: Surroundings) -> Self {
        Self {
            ambient: linear(given.ambient) * given.ambient_intensity,
            sky: given.sky.map(|sky| sky.map(linear)).map(|[top, horizon, ground]| Sky { top, horizon, ground }),
            fog: given.fog.map(|(color, near, far)| Fog { color: linear(color), near, far: far.max(near.next_up()) }),
            exposure: given.exposure,
            tone_mapping: match given.tone_mapping.as_str() {
                "none" => ToneMapping::None,
                "filmic" => ToneMapping::Filmic,
                _ => ToneMapping::Neutral,
            },
        }
    }
}

fn view_of(World { scene, assets, screen, .. }: &mut World, node: Slot) -> Reply<SpaceView> {
    let Some((_, camera)) = scene.space_cameras().find(|(holder, _)| *holder == node) else {
        refuse!("the node has no camera3d")
    };
    let size = camera.target.map(|id| target::size(assets, id)).transpose()?;
    Ok(camera.view(scene, node, size.map_or(screen.size(), |size| size.as_dvec2())))
}

natives!(
    /// Gives a node an environment, or takes it away.
    fn set_environment(host: &mut Host, node: usize, given: Option<Plain<Surroundings>>) -> Reply {
        let Some(node) = host.world.scene.slot(node) else { refuse!("there is no such node") };
        host.world.scene.set_environment(node, given.map(|given| given.0.into()));
        Ok(())
    }
);

fast_natives!(
    /// Gives a node a camera. It is orthographic if `height` is given, and has a background if `red` is.
    fn set_camera(
        host: &mut Host,
        node: Slot,
        enabled: bool,
        is_antialiased: bool,
        fov: f64,
        height: Option<f64>,
        near: f64,
        far: f64,
        shake_x: f64,
        shake_y: f64,
        target: Option<AssetId>,
        red: Option<f64>,
        green: f64,
        blue: f64,
        alpha: f64,
        view_x: f64,
        view_y: f64,
        view_width: f64,
        view_height: f64,
    ) -> Reply {
        let projection = height.map_or(Projection::Perspective(fov), Projection::Orthographic);
        let viewport = Rect::from_array([view_x, view_y, view_width, view_height]);
        let (shake, background) = (DVec2::new(shake_x, shake_y), red.map(|red| Color([red, green, blue, alpha])));
        let camera =
            SpaceCamera { enabled, projection, near, far, viewport, shake, target, background, is_antialiased };
        Ok(host.world.scene.set_space_camera(node, Some(camera))?)
    }

    /// Takes a node's camera away.
    fn remove_camera(host: &mut Host, node: Slot) -> Reply {
        Ok(host.world.scene.set_space_camera(node, None)?)
    }

    /// The start and the direction of the ray through a point of the screen.
    fn camera_ray(host: &mut Host, node: Slot, x: f64, y: f64) -> Reply<([f64; 3], [f64; 3])> {
        let [start, direction] = view_of(&mut host.world, node)?.ray_through(DVec2::new(x, y));
        Ok((start.into(), direction.into()))
    }

    /// The point of the world at a point of the screen and a depth.
    fn camera_to_world(host: &mut Host, node: Slot, x: f64, y: f64, depth: f64) -> Reply<[f64; 3]> {
        Ok(view_of(&mut host.world, node)?.world_point(DVec2::new(x, y), depth).into())
    }

    /// The point of the screen and the depth of a point of the world; nil unless it is in front of the camera.
    fn camera_to_screen(host: &mut Host, node: Slot, x: f64, y: f64, z: f64) -> Reply<[Option<f64>; 3]> {
        let seen = view_of(&mut host.world, node)?.screen_point([x, y, z].into());
        Ok(seen.map_or([None; 3], |(point, depth)| [point.x, point.y, depth].map(Some)))
    }

    /// Gives a node a light: without a `range` a directional one, and with `outer` a spot. Angles are from its axis.
    fn set_light(
        host: &mut Host,
        node: Slot,
        red: f64,
        green: f64,
        blue: f64,
        intensity: f64,
        shadow_distance: Option<f64>,
        range: Option<f64>,
        inner: f64,
        outer: Option<f64>,
    ) -> Reply {
        let beam = match (range.map(|range| range as f32), outer) {
            (None, _) => Beam::Directional { shadow_distance: shadow_distance.map(|distance| distance as f32) },
            (Some(range), None) => Beam::Point { range },
            (Some(range), Some(outer)) => Beam::Spot { range, inner: inner as f32, outer: outer as f32 },
        };
        host.world.scene.set_light(node, Some(Light { color: linear([red, green, blue]) * intensity as f32, beam }));
        Ok(())
    }

    /// Takes a node's light away.
    fn remove_light(host: &mut Host, node: Slot) -> Reply {
        host.world.scene.set_light(node, None);
        Ok(())
    }

    /// Gives a node a billboard of the sprite that the pen holds.
    fn set_billboard(host: &mut Host, node: Slot, width: f64, height: f64, is_upright: bool) -> Reply {
        let Some(Figure::Sprite(sprite)) = host.pen.take() else { refuse!("the pen holds no sprite") };
        let size = [width as f32, height as f32];
        host.world.scene.set_billboard(node, Some(Billboard { sprite, size, is_upright }));
        Ok(())
    }

    /// Takes a node's billboard away.
    fn remove_billboard(host: &mut Host, node: Slot) -> Reply {
        host.world.scene.set_billboard(node, None);
        Ok(())
    }
);
