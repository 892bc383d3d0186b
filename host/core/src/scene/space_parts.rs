//! The models, lights, environments, billboards and cameras of nodes in space.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{HAS_SPACE_PARTS, MAX_CAMERAS, RESTYLED, Scene, SceneError, Slot};
use crate::space::camera::SpaceCamera;
use crate::space::cards::Billboard;
use crate::space::lighting::{Environment, Light};
use crate::space::look::ModelLook;
use crate::space::model::Posture;

#[derive(Debug, Default)]
pub(super) struct SpaceParts {
    /// By slot.
    models: Vec<Option<ModelLook>>,
    postures: FxHashMap<Slot, Posture>,
    /// With the number of each, which rises.
    lights: FxHashMap<Slot, (u64, Light)>,
    next_light: u64,
    environments: Vec<(Slot, Environment)>,
    billboards: BTreeMap<Slot, Billboard>,
    cameras: Vec<(Slot, SpaceCamera)>,
}

/// Sets or removes a node's entry in a short list that is oldest first, and gives the old one.
fn replace<T>(list: &mut Vec<(Slot, T)>, slot: Slot, new: Option<T>) -> Option<T> {
    match (list.iter().position(|(holder, _)| *holder == slot), new) {
        (Some(index), Some(new)) => Some(std::mem::replace(&mut list[index].1, new)),
        (Some(index), None) => Some(list.remove(index).1),
        (None, new) => {
            list.extend(new.map(|new| (slot, new)));
            None
        }
    }
}

impl Scene {
    /// The node's model.
    #[inline]
    pub fn model(&self, slot: Slot) -> Option<&ModelLook> {
        self.space_parts.models.get(slot.index())?.as_ref()
    }

    /// Gives the node a model, or takes it away. The journal lists it as restyled.
    pub fn set_model(&mut self, slot: Slot, look: Option<ModelLook>) {
        if self.model(slot) == look.as_ref() {
            return;
        }
        let models = &mut self.space_parts.models;
        models.resize(models.len().max(slot.index() + 1), None);
        let old = std::mem::replace(&mut models[slot.index()], look);
        self.looks.holds.extend(look.iter().flat_map(ModelLook::assets).map(|asset| (asset, true)));
        self.looks.holds.extend(old.iter().flat_map(ModelLook::assets).map(|asset| (asset, false)));
        self.set_flag(slot, HAS_SPACE_PARTS, true);
        self.touch(slot, RESTYLED);
    }

    /// How the node's model stands, unless it is at rest. Until the frame after the model is edited, its lists may have
    /// the wrong length; the model then counts as at rest.
    pub fn posture(&self, slot: Slot) -> Option<&Posture> {
        self.space_parts.postures.get(&slot)
    }

    /// The same, to change. The journal lists the node as restyled only when it leaves its rest.
    pub fn posture_mut(&mut self, slot: Slot) -> &mut Posture {
        if self.posture(slot).is_none() {
            self.set_flag(slot, HAS_SPACE_PARTS, true);
            self.touch(slot, RESTYLED);
        }
        self.space_parts.postures.entry(slot).or_default()
    }

    /// Puts the node's model at rest.
    pub fn remove_posture(&mut self, slot: Slot) {
        if self.space_parts.postures.remove(&slot).is_some() {
            self.touch(slot, RESTYLED);
        }
    }

    /// The lights of the nodes that are shown, oldest first.
    pub fn lights(&self) -> Vec<(Slot, Light)> {
        let mut lights: Vec<_> =
            self.space_parts.lights.iter().filter(|(slot, _)| self.inherited(**slot).shown).collect();
        lights.sort_unstable_by_key(|(_, (number, _))| *number);
        lights.into_iter().map(|(&slot, &(_, light))| (slot, light)).collect()
    }

    /// Gives the node a light, or takes it away.
    pub fn set_light(&mut self, slot: Slot, light: Option<Light>) {
        let SpaceParts { lights, next_light, .. } = &mut self.space_parts;
        *next_light += 1;
        match light {
            Some(light) => lights.entry(slot).or_insert((*next_light, light)).1 = light,
            None => drop(lights.remove(&slot)),
        }
        self.set_flag(slot, HAS_SPACE_PARTS, true);
    }

    /// The newest environment on a node that is shown, or else the default.
    pub fn environment(&self) -> Environment {
        let newest = self.space_parts.environments.iter().rfind(|(slot, _)| self.inherited(*slot).shown);
        newest.map(|(_, environment)| *environment).unwrap_or_default()
    }

    /// Gives the node an environment, or takes it away.
    pub fn set_environment(&mut self, slot: Slot, environment: Option<Environment>) {
        replace(&mut self.space_parts.environments, slot, environment);
        self.set_flag(slot, HAS_SPACE_PARTS, true);
    }

    /// All billboards, with their nodes.
    pub fn billboards(&self) -> impl Iterator<Item = (Slot, &Billboard)> {
        self.space_parts.billboards.iter().map(|(slot, billboard)| (*slot, billboard))
    }

    /// Gives the node a billboard, or takes it away. The journal lists it as restyled.
    pub fn set_billboard(&mut self, slot: Slot, billboard: Option<Billboard>) {
        let billboards = &mut self.space_parts.billboards;
        let old = match billboard {
            Some(billboard) => billboards.insert(slot, billboard),
            None => billboards.remove(&slot),
        };
        if old != billboard {
            self.looks.holds.extend(billboard.map(|new| (new.sprite.image, true)));
            self.looks.holds.extend(old.map(|old| (old.sprite.image, false)));
            self.set_flag(slot, HAS_SPACE_PARTS, true);
            self.touch(slot, RESTYLED);
        }
    }

    /// All cameras in space, oldest first.
    pub fn space_cameras(&self) -> impl Iterator<Item = (Slot, &SpaceCamera)> {
        self.space_parts.cameras.iter().map(|(slot, camera)| (*slot, camera))
    }

    /// Gives the node a camera in space, or takes it away.
    pub fn set_space_camera(&mut self, slot: Slot, camera: Option<SpaceCamera>) -> Result<(), SceneError> {
        if camera.is_some() && self.space_cameras().filter(|&(holder, _)| holder != slot).count() == MAX_CAMERAS {
            return Err(SceneError::TooManyCameras);
        }
        self.replace_space_camera(slot, camera);
        Ok(())
    }

    fn replace_space_camera(&mut self, slot: Slot, camera: Option<SpaceCamera>) {
        let old = replace(&mut self.space_parts.cameras, slot, camera);
        self.looks.holds.extend(camera.and_then(|camera| Some((camera.target?, true))));
        self.looks.holds.extend(old.and_then(|old| Some((old.target?, false))));
        self.set_flag(slot, HAS_SPACE_PARTS, true);
    }

    #[inline]
    pub(super) fn clear_space_parts(&mut self, slot: Slot) {
        if self.has_flag(slot, HAS_SPACE_PARTS) {
            self.set_model(slot, None);
            self.remove_posture(slot);
            self.set_light(slot, None);
            self.set_environment(slot, None);
            self.set_billboard(slot, None);
            self.replace_space_camera(slot, None);
        }
    }
}
