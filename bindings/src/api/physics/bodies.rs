//! Bodies, by the slots of their nodes.

use neap_core::scene::Slot;
use neap_physics::settings::{BodySettings, BodyType, Label, Surface};
use rustc_hash::FxHashSet;

use super::{AXES, item, parts};
use crate::Host;
use crate::declare::Reply;

/// In the order of the list in `std-lua/physics/bodies.lua`.
const TYPES: [BodyType; 4] = [BodyType::Dynamic, BodyType::Kinematic, BodyType::Static, BodyType::Character];

fast_natives!(
    /// Begins a list of colliders.
    fn begin_colliders(host: &mut Host) -> Reply {
        let (_, workbench, _) = parts(host);
        workbench.colliders.clear();
        Ok(())
    }

    /// Adds the held shape to that list.
    fn collider(
        host: &mut Host,
        name: u32,
        layer: u32,
        mask: u32,
        friction: f64,
        bounce: f64,
        density: f64,
        sensor: bool,
        one_way: bool,
    ) -> Reply {
        let (_, workbench, _) = parts(host);
        let surface = Surface { label: Label { name, layer }, mask, friction, bounce, density, sensor, one_way };
        let outline = workbench.take_outline()?;
        workbench.colliders.push((outline, surface));
        Ok(())
    }

    /// Gives a node a body, or changes its body. Unless it `has_colliders`, its colliders and its type stay.
    fn set_body(
        host: &mut Host,
        node: Slot,
        has_colliders: bool,
        kind: usize,
        mass: Option<f64>,
        gravity_scale: f64,
        damping: f64,
        angular_damping: f64,
        fixed_rotation: bool,
        continuous: bool,
        can_sleep: bool,
        max_slope: f64,
        step_height: f64,
        top_down: Option<bool>,
    ) -> Reply {
        let (physics, workbench, world) = parts(host);
        let settings = BodySettings {
            kind: item(&TYPES, kind)?,
            mass,
            gravity_scale,
            damping,
            angular_damping,
            fixed_rotation,
            continuous,
            can_sleep,
            max_slope,
            step_height,
            top_down,
        };
        match has_colliders {
            true => physics.set_body(&world.scene, node, settings, std::mem::take(&mut workbench.colliders)),
            false => physics.tune_body(node, settings)?,
        }
        Ok(())
    }

    /// Takes a body out of the simulation for good.
    fn retire(host: &mut Host, node: Slot) -> Reply {
        let (physics, _, _) = parts(host);
        physics.retire(node);
        Ok(())
    }

    /// Removes a node's body, if it has one.
    fn remove_body(host: &mut Host, node: Slot) -> Reply {
        let (physics, _, _) = parts(host);
        physics.remove_body(node);
        Ok(())
    }

    /// A body's mass.
    fn mass(host: &mut Host, node: Slot) -> Reply<f64> {
        let (physics, _, world) = parts(host);
        Ok(physics.mass(&mut world.scene, node)?)
    }

    /// Whether a body sleeps.
    fn is_sleeping(host: &mut Host, node: Slot) -> Reply<bool> {
        let (physics, _, _) = parts(host);
        Ok(physics.is_sleeping(node)?)
    }

    /// Finds the nodes that a body is in contact with, by any collider or by those with a name. Gives their number.
    fn touching(host: &mut Host, node: Slot, name: Option<u32>) -> Reply<usize> {
        let (physics, workbench, _) = parts(host);
        let mut seen = FxHashSet::default();
        let others = physics.contacts_of(node).filter_map(|contact| {
            let side = usize::from(contact.nodes[1] == node);
            name.is_none_or(|name| contact.labels[side].name == name).then_some(contact.nodes[1 - side])
        });
        workbench.nodes = others.filter(|&other| seen.insert(other)).collect();
        Ok(workbench.nodes.len())
    }

    /// Lets a character fall through a one-way floor.
    fn drop_through(host: &mut Host, node: Slot) -> Reply {
        let (physics, _, _) = parts(host);
        Ok(physics.drop_through(node)?)
    }

    /// The normal of a character's floor, wall or ceiling, numbered from 1.
    fn normal(host: &mut Host, node: Slot, side: usize) -> Reply<[Option<f64>; AXES]> {
        let (physics, _, _) = parts(host);
        let footing = physics.footing(node)?;
        let normal = item(&[footing.floor, footing.wall, footing.ceiling], side)?;
        Ok(normal.map(|normal| (normal + 0.0).to_array().map(Some)).unwrap_or_default())
    }

    /// The node that a character stands on.
    fn floor(host: &mut Host, node: Slot) -> Reply<Option<Slot>> {
        let (physics, _, _) = parts(host);
        Ok(physics.floor(node))
    }
);
