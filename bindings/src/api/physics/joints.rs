//! Joints, by their numbers.

use neap_physics::settings::{JointSettings, JointType};

use super::parts;
use crate::Host;
use crate::declare::Reply;

/// In the order of the list in `std-lua/physics/joints.lua`.
pub(super) const TYPES: [JointType; 6] =
    [JointType::Fixed, JointType::Hinge, JointType::Slider, JointType::Spring, JointType::Rope, JointType::Ball];

fast_natives!(
    /// Changes a joint. It has limits if `least` is given, and keeps its length unless that is.
    fn set_joint(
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
        let (physics, _, _) = parts(host);
        let limits = least.map(|least| [least, most]);
        let settings = JointSettings { limits, motor_speed, motor_force, stiffness, damping, collide, is_holding };
        Ok(physics.set_joint(joint, settings, length)?)
    }

    /// Removes a joint.
    fn remove_joint(host: &mut Host, joint: u32) -> Reply {
        let (physics, _, _) = parts(host);
        physics.remove_joint(joint);
        Ok(())
    }

    /// A joint's position and length.
    fn joint_state(host: &mut Host, joint: u32) -> Reply<[f64; 2]> {
        let (physics, _, world) = parts(host);
        Ok(physics.joint_state(&mut world.scene, joint)?)
    }
);
