//! The natives of physics in two dimensions. Those that take vectors are here.

#![allow(clippy::duplicate_mod, reason = "the natives that take no vector are compiled once for each dimension")]

#[path = "bodies.rs"]
mod bodies;
#[path = "joints.rs"]
mod joints;
#[path = "world.rs"]
mod world;

use glam::DVec2;
use neap_core::scene::Slot;
use neap_core::world::World;
use neap_physics::flat::{self as simulation, Anchors, Filter, Form, Outline, Physics, Velocity};

use super::item;
use crate::Host;
use crate::declare::{Native, Reply};
pub use world::Workbench;

const AXES: usize = 2;

/// All of this dimension.
pub fn natives() -> Vec<Native> {
    [fast_natives, world::fast_natives, bodies::fast_natives, joints::fast_natives]
        .iter()
        .flat_map(|list| list())
        .collect()
}

/// What the natives of this dimension work on.
#[inline]
fn parts(host: &mut Host) -> (&mut Physics, &mut Workbench, &mut World) {
    (&mut host.physics, &mut host.workbench, &mut host.world)
}

fast_natives!(
    /// Sets gravity.
    fn set_gravity(host: &mut Host, x: f64, y: f64) -> Reply {
        host.physics.set_gravity(DVec2::new(x, y));
        Ok(())
    }

    /// Adds a point for the next polygon or chain.
    fn point(host: &mut Host, x: f64, y: f64) -> Reply {
        host.workbench.points.push(DVec2::new(x, y));
        Ok(())
    }

    /// Makes a box, circle, capsule, polygon, chain or closed chain, numbered from 1. A circle's radius is its `width`.
    fn shape(host: &mut Host, kind: usize, width: f64, height: f64, x: f64, y: f64, rotation: f64) -> Reply {
        let (size, points) = (DVec2::new(width, height), host.workbench.points.drain(..));
        let points: Vec<_> = points.map(|point| point.as_vec2()).collect();
        let form = match kind {
            1 => Form::rect(size),
            2 => Form::circle(width),
            3 => Form::capsule(size),
            4 => Form::polygon(&points)?,
            _ => Form::chain(&points, kind == 6)?,
        };
        host.workbench.outline = Some(Outline { form, offset: DVec2::new(x, y), angle: rotation });
        Ok(())
    }

    /// Takes one fixed step.
    fn step(host: &mut Host) -> Reply {
        host.physics.step(&mut host.world.scene, host.world.clock.fixed_dt());
        // It may be long, but the watchdog is for scripts.
        host.pulse.beat();
        Ok(())
    }

    /// Casts a ray. Gives the number of hits.
    fn raycast(
        host: &mut Host,
        x1: f64,
        y1: f64,
        x2: f64,
        y2: f64,
        wants_all: bool,
        mask: u32,
        sensors: bool,
        ignore: Option<Slot>,
    ) -> Reply<usize> {
        let (from, to, filter) = (DVec2::new(x1, y1), DVec2::new(x2, y2), Filter { mask, sensors, ignore });
        host.workbench.hits = host.physics.raycast(&mut host.world.scene, from, to, filter, wants_all);
        Ok(host.workbench.hits.len())
    }

    /// Moves the held shape by `x` and `y`. Gives the number of hits.
    fn shapecast(host: &mut Host, x: f64, y: f64, mask: u32, sensors: bool, ignore: Option<Slot>) -> Reply<usize> {
        let (outline, filter) = (host.workbench.take_outline()?, Filter { mask, sensors, ignore });
        host.workbench.hits =
            Vec::from_iter(host.physics.shapecast(&mut host.world.scene, &outline, DVec2::new(x, y), filter));
        Ok(host.workbench.hits.len())
    }

    /// Finds the nodes at a point. Gives their number.
    fn at_point(host: &mut Host, x: f64, y: f64, mask: u32, sensors: bool, ignore: Option<Slot>) -> Reply<usize> {
        host.workbench.nodes =
            host.physics.at_point(&mut host.world.scene, DVec2::new(x, y), Filter { mask, sensors, ignore });
        Ok(host.workbench.nodes.len())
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

    /// Puts a body at a point of the world.
    fn teleport(host: &mut Host, node: Slot, x: f64, y: f64) -> Reply {
        Ok(host.physics.teleport(&mut host.world.scene, node, DVec2::new(x, y))?)
    }

    /// Moves a character. Gives how far it came.
    fn move_character(host: &mut Host, node: Slot, x: f64, y: f64) -> Reply<DVec2> {
        Ok(host.physics.move_character(&mut host.world.scene, node, DVec2::new(x, y))?)
    }

    /// Joins a body to another, or to the world. The joint holds nothing until it is set.
    fn add_joint(
        host: &mut Host,
        kind: usize,
        node: Slot,
        other: Option<Slot>,
        x: f64,
        y: f64,
        other_x: Option<f64>,
        other_y: f64,
        axis_x: f64,
        axis_y: f64,
    ) -> Reply<u32> {
        let (own, axis) = (DVec2::new(x, y), DVec2::new(axis_x, axis_y));
        let anchors = Anchors { own, other: other_x.map(|x| DVec2::new(x, other_y)), axis };
        Ok(host.physics.join(&mut host.world.scene, item(&joints::TYPES, kind)?, (node, other), anchors)?)
    }
);
