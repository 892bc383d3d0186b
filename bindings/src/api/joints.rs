//! Joints, by their numbers.

use glam::DVec2;
use neap_core::scene::Slot;
use neap_physics::flat::Anchors;
use neap_physics::settings::{JointSettings, JointType};

use super::physics::item;
use crate::Host;
use crate::declare::Reply;

/// In the order of the list in `std-lua/physics/joints.lua`.
const TYPES: [JointType; 5] =
    [JointType::Fixed, JointType::Hinge, JointType::Slider, JointType::Spring, JointType::Rope];

fast_natives!(
    /// Joins a body to another, or to the world. The joint holds nothing until it is `set`.
    fn add(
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
        Ok(host.physics.join(&mut host.world.scene, item(&TYPES, kind)?, (node, other), anchors)?)
    }

    /// Changes a joint. It has limits if `least` is given, and keeps its length unless that is.
    fn set(
        host: &mut Host,
        joint: u32,
        is_holding: bool,
        collide: bool,
        least: Option<f64>,
        most: f64,
        motor_speed: Option<f64>,
        motor_force: Option<f64>,
        stiffness: f64,
        damping: f64,
        length: Option<f64>,
    ) -> Reply {
        let limits = least.map(|least| [least, most]);
        let settings = JointSettings { limits, motor_speed, motor_force, stiffness, damping, collide, is_holding };
        Ok(host.physics.set_joint(joint, settings, length)?)
    }

    /// Removes a joint.
    fn remove(host: &mut Host, joint: u32) -> Reply {
        host.physics.remove_joint(joint);
        Ok(())
    }

    /// A joint's position and length.
    fn state(host: &mut Host, joint: u32) -> Reply<[f64; 2]> {
        Ok(host.physics.joint_state(&mut host.world.scene, joint)?)
    }
);
