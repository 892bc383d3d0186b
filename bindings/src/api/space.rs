//! Nodes in three dimensions, by slots. Quaternions are x, y, z and w.

use glam::{DQuat, DVec3};
use mlua::LightUserData;
use neap_core::color::Color;
use neap_core::scene::{SPACE_POSE_STRIDE, Slot, angles_of};
use neap_core::space::cards::{Line, MAX_LINES};

use crate::Host;
use crate::declare::{Refusal, Reply};

/// The quaternion of length 1 for any other that is not zero.
fn unit(parts: [f64; 4]) -> Reply<DQuat> {
    // Dividing by the largest part first keeps the squares in range.
    let largest = parts.iter().fold(0.0, |largest, part| part.abs().max(largest));
    let turn = DQuat::from_array(parts.map(|part| part / largest));
    turn.is_finite().then(|| turn.normalize()).ok_or_else(|| Refusal("a quaternion cannot be all zeros".into()))
}

natives!(
    /// Gives nodes their third dimension. Returns where its poses are, and the doubles in each.
    fn open(host: &mut Host) -> Reply<(LightUserData, usize)> {
        Ok((LightUserData(host.world.scene.open_space()?.cast()), SPACE_POSE_STRIDE))
    }
);

fast_natives!(
    /// From a node's space to the world's.
    fn to_world(host: &mut Host, node: Slot, x: f64, y: f64, z: f64) -> Reply<[f64; 3]> {
        Ok(host.world.scene.exact_space_transform(node).transform_point3(DVec3::new(x, y, z)).into())
    }

    /// From the world's space to a node's. A node with a scale of 0 gives its origin.
    fn to_local(host: &mut Host, node: Slot, x: f64, y: f64, z: f64) -> Reply<[f64; 3]> {
        let local = host.world.scene.exact_space_transform(node).inverse().transform_point3(DVec3::new(x, y, z));
        Ok(if local.is_finite() { local.into() } else { [0.0; 3] })
    }

    /// Where in the world a node is drawn, which for an interpolated one is between two fixed steps.
    fn drawn_position(host: &mut Host, node: Slot) -> Reply<[f64; 3]> {
        Ok(host.world.as_drawn(|world| world.scene.exact_space_transform(node).translation).into())
    }

    /// A direction of a node's, in the world. Scales have no say.
    fn direction(host: &mut Host, node: Slot, x: f64, y: f64, z: f64) -> Reply<[f64; 3]> {
        Ok((host.world.scene.world_orientation(node) * DVec3::new(x, y, z) + 0.0).into())
    }

    /// How a node is turned in its parent's space, or in the world.
    fn orientation(host: &mut Host, node: Slot, is_in_world: bool) -> Reply<[f64; 4]> {
        let scene = &host.world.scene;
        Ok(if is_in_world { scene.world_orientation(node) } else { scene.orientation(node) }.to_array())
    }

    /// Sets a node's angles.
    fn set_orientation(host: &mut Host, node: Slot, x: f64, y: f64, z: f64, w: f64) -> Reply {
        host.world.scene.set_orientation(node, unit([x, y, z, w])?);
        Ok(())
    }

    /// Turns a node further, about an axis of the world.
    fn turn(host: &mut Host, node: Slot, angle: f64, x: f64, y: f64, z: f64) -> Reply {
        let Ok(axis) = unit([x, y, z, 0.0]) else { refuse!("the axis of a turn cannot be 0, 0, 0") };
        let turn = DQuat::from_axis_angle(axis.xyz(), angle) * host.world.scene.world_orientation(node);
        host.world.scene.set_world_orientation(node, turn.normalize());
        Ok(())
    }

    /// Turns a node's -z to a point of the world.
    fn look_at(host: &mut Host, node: Slot, x: f64, y: f64, z: f64, up_x: f64, up_y: f64, up_z: f64) -> Reply {
        host.world.scene.look_at(node, DVec3::new(x, y, z), DVec3::new(up_x, up_y, up_z));
        Ok(())
    }

    /// An orientation after a further turn in its parent's space.
    fn add_turn(
        _host: &mut Host,
        turn_x: f64,
        turn_y: f64,
        turn_z: f64,
        turn_w: f64,
        x: f64,
        y: f64,
        z: f64,
        w: f64,
    ) -> Reply<[f64; 4]> {
        Ok((unit([turn_x, turn_y, turn_z, turn_w])? * unit([x, y, z, w])?).to_array())
    }

    /// The yaw, pitch and roll at `share` of the shortest way between two orientations, and that way's whole angle.
    fn angles_between(
        _host: &mut Host,
        share: f64,
        x: f64,
        y: f64,
        z: f64,
        w: f64,
        to_x: f64,
        to_y: f64,
        to_z: f64,
        to_w: f64,
    ) -> Reply<([f64; 3], f64)> {
        let (from, to) = (unit([x, y, z, w])?, unit([to_x, to_y, to_z, to_w])?);
        let turn = to * from.conjugate();
        let (sine, cosine) = (turn.xyz() * turn.w.signum(), turn.w.abs());
        let (axis, angle) = (sine.normalize_or(DVec3::Y), 2.0 * sine.length().atan2(cosine));
        Ok((angles_of(DQuat::from_axis_angle(axis, angle * share) * from), angle))
    }

    /// Draws a line for this frame, between two points of a node's space.
    fn draw_line(
        host: &mut Host,
        node: Slot,
        x1: f64,
        y1: f64,
        z1: f64,
        x2: f64,
        y2: f64,
        z2: f64,
        red: f64,
        green: f64,
        blue: f64,
        alpha: f64,
    ) -> Reply {
        if host.world.lines.len() >= MAX_LINES {
            refuse!("a frame has at most {MAX_LINES} lines in 3D");
        }
        let transform = host.world.scene.exact_space_transform(node);
        let ends = [[x1, y1, z1], [x2, y2, z2]].map(|end| transform.transform_point3(end.into()).as_vec3());
        host.world.lines.push(Line { ends, color: Color([red, green, blue, alpha]).to_bytes() });
        Ok(())
    }
);
