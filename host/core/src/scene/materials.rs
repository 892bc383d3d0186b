//! The materials and post effects of nodes.

use rustc_hash::FxHashMap;

use super::{RESTYLED, Scene, SceneError, Slot};
use crate::material::{Material, Role};

/// The most nodes with a post effect at once.
pub const MAX_POST_EFFECTS: usize = 256;

#[derive(Debug, Default)]
pub(super) struct Materials {
    /// By role.
    held: [FxHashMap<Slot, Material>; 2],
    /// How many cover a subtree.
    covering: usize,
    /// By role.
    changes: [u64; 2],
}

impl Scene {
    /// The node's own material in that role.
    #[inline]
    pub fn material(&self, slot: Slot, role: Role) -> Option<&Material> {
        self.materials.held[role as usize].get(&slot)
    }

    /// What the node is drawn with: its own material, or else the nearest that covers it.
    #[inline]
    pub fn surface(&self, slot: Slot) -> Option<&Material> {
        let covering = |slot| self.material(slot, Role::Surface).filter(|material| material.covers_subtree);
        let inherited = || (self.materials.covering > 0).then(|| self.ancestry(slot).find_map(covering))?;
        self.material(slot, Role::Surface).or_else(inherited)
    }

    /// The nodes that have a post effect, in no order.
    pub fn post_effects(&self) -> impl Iterator<Item = (Slot, &Material)> {
        self.materials.held[Role::PostEffect as usize].iter().map(|(slot, material)| (*slot, material))
    }

    /// Goes up with each change to a material in that role. The journal lists only the nodes that gain or lose
    /// a surface.
    pub fn material_changes(&self, role: Role) -> u64 {
        self.materials.changes[role as usize]
    }

    /// Gives the node a material, or replaces the one that it has in that role.
    pub fn set_material(&mut self, slot: Slot, role: Role, material: Material) -> Result<(), SceneError> {
        let held = &mut self.materials.held[role as usize];
        if role == Role::PostEffect && held.len() == MAX_POST_EFFECTS && !held.contains_key(&slot) {
            return Err(SceneError::TooManyPostEffects);
        }
        if held.get(&slot) != Some(&material) {
            let covers = material.covers_subtree;
            self.looks.holds.extend(material.assets().map(|asset| (asset, true)));
            let old = held.insert(slot, material);
            self.note_material(slot, role, old, Some(covers));
        }
        Ok(())
    }

    /// Takes the node's material in that role away.
    #[inline]
    pub fn remove_material(&mut self, slot: Slot, role: Role) {
        let held = &mut self.materials.held[role as usize];
        if !held.is_empty()
            && let Some(old) = held.remove(&slot)
        {
            self.note_material(slot, role, Some(old), None);
        }
    }

    /// `covers` tells whether the new material covers the subtree, if there is one.
    fn note_material(&mut self, slot: Slot, role: Role, old: Option<Material>, covers: Option<bool>) {
        self.materials.changes[role as usize] += 1;
        self.looks.holds.extend(old.iter().flat_map(Material::assets).map(|asset| (asset, false)));
        let covered = old.map(|old| old.covers_subtree);
        if role == Role::Surface && covered != covers {
            let [before, now] = [covered, covers].map(|covers| usize::from(covers == Some(true)));
            self.materials.covering = self.materials.covering + now - before;
            let mut next = Some(slot);
            while let Some(node) = next {
                self.touch(node, RESTYLED);
                next = if before == now { None } else { self.next_in_subtree(node, slot) };
            }
        }
    }
}
