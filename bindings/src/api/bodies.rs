//! Bodies, by the slots of their nodes.

use glam::DVec2;
use neap_core::scene::Slot;
use neap_physics::flat::Velocity;
use neap_physics::settings::{BodySettings, BodyType, Label, Surface};
use rustc_hash::FxHashSet;

use super::physics::item;
use crate::Host;
use crate::declare::Reply;

/// In the order of the list in `std-lua/scene/body.lua`.
const TYPES: [BodyType; 4] = [BodyType::Dynamic, BodyType::Kinematic, BodyType::Static, BodyType::Character];

fast_natives!(
    /// Begins a list of colliders.
    fn begin(host: &mut Host) -> Reply {
        host.workbench.colliders.clear();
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
        let surface = Surface { label: Label { name, layer }, mask, friction, bounce, density, sensor, one_way };
        let outline = host.workbench.take_outline()?;
        host.workbench.colliders.push((outline, surface));
        Ok(())
    }

    /// Gives a node a body, or changes its body. Unless it `has_colliders`, its colliders and its type stay.
    fn set(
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
            true => {
                host.physics.set_body(&host.world.scene, node, settings, std::mem::take(&mut host.workbench.colliders))
            }
            false => host.physics.tune_body(node, settings)?,
        }
        Ok(())
    }

    /// Takes a body out of the simulation for good.
    fn retire(host: &mut Host, node: Slot) -> Reply {
        host.physics.retire(node);
        Ok(())
    }

    /// Removes a node's body, if it has one.
    fn remove(host: &mut Host, node: Slot) -> Reply {
        host.physics.remove_body(node);
        Ok(())
    }

    /// A body's linear and angular velocity.
    fn velocity(host: &mut Host, node: Slot) -> Reply<(DVec2, f64)> {
        let Velocity { linear, angular } = host.physics.velocity(node)?;
        Ok((linear, angular))
    }

    /// Sets those parts of a body's velocity that are given.
    fn set_velocity(host: &mut Host, node: Slot, x: Option<f64>, y: Option<f64>, angular: Option<f64>) -> Reply {
        let old = host.physics.velocity(node)?;
        let linear = DVec2::new(x.unwrap_or(old.linear.x), y.unwrap_or(old.linear.y));
        Ok(host.physics.set_velocity(node, Velocity { linear, angular: angular.unwrap_or(old.angular) })?)
    }

    /// Applies a force and a torque or, if `is_impulse`, their impulses; at a point, if that is given.
    fn push(
        host: &mut Host,
        node: Slot,
        is_impulse: bool,
        x: f64,
        y: f64,
        turn: f64,
        at_x: Option<f64>,
        at_y: f64,
    ) -> Reply {
        let (scene, push, point) = (&mut host.world.scene, DVec2::new(x, y), at_x.map(|x| DVec2::new(x, at_y)));
        match is_impulse {
            true => host.physics.apply_impulse(scene, node, push, turn, point),
            false => host.physics.apply_force(scene, node, push, turn, point),
        }
        Ok(())
    }

    /// A body's mass.
    fn mass(host: &mut Host, node: Slot) -> Reply<f64> {
        Ok(host.physics.mass(&mut host.world.scene, node)?)
    }

    /// Whether a body sleeps.
    fn is_sleeping(host: &mut Host, node: Slot) -> Reply<bool> {
        Ok(host.physics.is_sleeping(node)?)
    }

    /// Puts a body at a point of the world.
    fn teleport(host: &mut Host, node: Slot, x: f64, y: f64) -> Reply {
        Ok(host.physics.teleport(&mut host.world.scene, node, DVec2::new(x, y))?)
    }

    /// Finds the nodes that a body is in contact with, by any collider or by those with a name. Gives their number.
    fn touching(host: &mut Host, node: Slot, name: Option<u32>) -> Reply<usize> {
        let mut seen = FxHashSet::default();
        let others = host.physics.contacts_of(node).filter_map(|contact| {
            let side = usize::from(contact.nodes[1] == node);
            name.is_none_or(|name| contact.labels[side].name == name).then_some(contact.nodes[1 - side])
        });
        host.workbench.nodes = others.filter(|&other| seen.insert(other)).collect();
        Ok(host.workbench.nodes.len())
    }

    /// Moves a character. Gives how far it came.
    fn move_character(host: &mut Host, node: Slot, x: f64, y: f64) -> Reply<DVec2> {
        Ok(host.physics.move_character(&mut host.world.scene, node, DVec2::new(x, y))?)
    }

    /// Lets a character fall through a one-way floor.
    fn drop_through(host: &mut Host, node: Slot) -> Reply {
        Ok(host.physics.drop_through(node)?)
    }

    /// The normal of a character's floor, wall or ceiling, numbered from 1.
    fn normal(host: &mut Host, node: Slot, side: usize) -> Reply<[Option<f64>; 2]> {
        let footing = host.physics.footing(node)?;
        let normal = item(&[footing.floor, footing.wall, footing.ceiling], side)?;
        Ok(normal.map(|normal| (normal + 0.0).to_array().map(Some)).unwrap_or_default())
    }

    /// The node that a character stands on.
    fn floor(host: &mut Host, node: Slot) -> Reply<Option<Slot>> {
        Ok(host.physics.floor(node))
    }
);
