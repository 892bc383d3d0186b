//! What is drawn in three dimensions, and short ways to set it up.

mod cards;
mod finishes;
mod lighting;
mod meshes;
mod views;

use std::sync::Arc;

use glam::{Affine2, Affine3A, DVec2, DVec3, Quat, Vec2, Vec3, vec2, vec3};
use neap_core::assets::{AssetId, Decoded, Image, Loader};
use neap_core::scene::{Slot, SpacePose};
use neap_core::space::camera::{Projection, SpaceCamera};
use neap_core::space::lighting::{Beam, Environment, Light, ToneMapping};
use neap_core::space::look::{ModelLook, Overrides};
use neap_core::space::model::{self, Bone, Finish, Mesh, Model, Piece, Posture, Sampler, Texture};
use neap_core::visual::{Filter, Rect};

use crate::rig::*;

/// No ambient light, and nothing between the light and the pixels.
const DARK: Environment =
    Environment { ambient: Vec3::ZERO, sky: None, fog: None, exposure: 1.0, tone_mapping: ToneMapping::None };
const SUN: Beam = Beam::Directional { shadow_distance: None };

/// Eight pixels to the metre.
fn flat_camera() -> SpaceCamera {
    SpaceCamera {
        enabled: true,
        projection: Projection::Orthographic(8.0),
        near: 0.1,
        far: 100.0,
        viewport: Rect::from_array(WHOLE),
        shake: DVec2::ZERO,
        target: None,
        background: None,
        is_antialiased: false,
    }
}

/// A rig that looks at the origin through a [`flat_camera`] ten metres away, and the camera's node.
fn studio() -> (Rig, Slot) {
    let mut rig = Rig::new();
    rig.world.scene.open_space().unwrap();
    let camera = rig.node_at([0.0, 0.0, 10.0]);
    rig.film(camera, flat_camera());
    rig.surround(DARK);
    (rig, camera)
}

/// Two metres a side, facing +z.
fn square() -> Mesh {
    let corners = [vec2(0.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)];
    Mesh {
        indices: vec![0, 1, 2, 0, 2, 3],
        positions: corners.map(|uv| vec3(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0)).into(),
        normals: vec![Vec3::Z; 4],
        uvs: [corners.into(), corners.map(|uv| Vec2::ONE - uv).into()],
        ..Mesh::default()
    }
}

fn unlit(color: [f32; 4]) -> Finish {
    Finish { color, is_unlit: true, ..Finish::default() }
}

fn matt() -> Finish {
    Finish { roughness: 1.0, ..Finish::default() }
}

/// `mesh` on each of `bones`.
fn model_on(bones: &[Affine3A], mesh: Mesh, finish: Finish) -> Model {
    let (translation, rotation, scale, weights) = (Vec3::ZERO, Quat::IDENTITY, Vec3::ONE, 0..mesh.morphs.len());
    Model {
        bones: vec![Bone { name: String::new(), parent: None, translation, rotation, scale, weights }; bones.len()],
        pieces: (0..bones.len()).map(|bone| Piece { bone, mesh: 0, finish: 0, skin: None }).collect(),
        rest: Posture { bones: bones.into(), weights: vec![0.0; mesh.morphs.len()] },
        meshes: vec![mesh],
        finishes: vec![finish],
        ..Model::default()
    }
}

fn model(mesh: Mesh, finish: Finish) -> Model {
    model_on(&[Affine3A::IDENTITY], mesh, finish)
}

/// A [`square`] whose finish has one image.
fn textured(finish: Finish, width: u32, pixels: &[Rgba]) -> Model {
    let image = Image { width, height: pixels.len() as u32 / width, rgba: pixels.concat() };
    Model { images: vec![Arc::new(image)], ..model(square(), finish) }
}

/// The first image, with sharp pixels.
fn sharp() -> Texture {
    let sampler = Sampler { magnify: Filter::Nearest, ..Sampler::default() };
    Texture { image: 0, uv_set: 0, transform: Affine2::IDENTITY, sampler }
}

/// The grey pixel of this much light.
fn grey(light: f32) -> Rgba {
    let byte = (255.0 * (1.055 * light.powf(1.0 / 2.4) - 0.055)).round() as u8;
    [byte, byte, byte, 255]
}

struct Made(Model);

impl Loader for Made {
    fn kind(&self) -> &'static str {
        model::KIND
    }

    fn extensions(&self) -> &[&'static str] {
        &[]
    }

    fn decode(&self, _: Vec<u8>) -> Result<Decoded, String> {
        Ok(Decoded::new(self.0.clone(), 1))
    }
}

impl Rig {
    /// Makes or replaces the asset called `name`.
    fn define(&mut self, name: &str, model: Model) -> AssetId {
        self.world.assets.define(name, Made(model));
        self.world.assets.reload(name).unwrap();
        self.world.assets.load(name).unwrap()
    }

    fn node_at(&mut self, position: [f64; 3]) -> Slot {
        let slot = self.node(Slot::ROOT, 0.0, 0.0);
        self.world.scene.set_space_position(slot, DVec3::from(position));
        slot
    }

    fn turn(&mut self, slot: Slot) -> &mut SpacePose {
        self.world.scene.space_pose_mut(slot).unwrap()
    }

    fn put(&mut self, position: [f64; 3], asset: AssetId) -> Slot {
        let (slot, overrides) = (self.node_at(position), Overrides::default());
        let look = ModelLook { asset, size: Vec3::ONE, tint: [1.0; 4], casts_shadow: true, overrides };
        self.world.scene.set_model(slot, Some(look));
        slot
    }

    /// Puts a model that no other node has.
    fn show(&mut self, position: [f64; 3], model: Model) -> Slot {
        let asset = self.define(&format!("model{}", self.world.scene.slot_bound()), model);
        self.put(position, asset)
    }

    fn restyle(&mut self, slot: Slot, change: impl FnOnce(&mut ModelLook)) {
        let mut look = *self.world.scene.model(slot).unwrap();
        change(&mut look);
        self.world.scene.set_model(slot, Some(look));
    }

    fn film(&mut self, slot: Slot, camera: SpaceCamera) {
        self.world.scene.set_space_camera(slot, Some(camera)).unwrap();
    }

    fn surround(&mut self, environment: Environment) {
        let slot = self.node_at([0.0; 3]);
        self.world.scene.set_environment(slot, Some(environment));
    }

    fn light(&mut self, position: [f64; 3], strength: f32, beam: Beam) -> Slot {
        let slot = self.node_at(position);
        self.world.scene.set_light(slot, Some(Light { color: Vec3::splat(strength), beam }));
        slot
    }

    /// The draw calls of the last frame, but for the one that lays its view on the screen.
    fn calls(&self) -> usize {
        self.renderer.draw_calls() - 1
    }
}
