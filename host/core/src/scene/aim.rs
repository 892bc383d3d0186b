//! Turning and moving nodes by what they are to be in the world.

use glam::{DAffine3, DMat3, DQuat, DVec3};

use super::{Scene, Slot};

/// How a thing is turned whose z axis is `back`, of length 1, and whose y axis is as near to `up` as can be.
fn facing(back: DVec3, up: DVec3) -> Option<DQuat> {
    let right = up.normalize_or_zero().cross(back);
    let right = (right.length_squared() > 1e-20).then(|| right.normalize())?;
    Some(DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)).normalize())
}

impl Scene {
    /// Sets the node's angles so that it is turned like this in the world.
    pub fn set_world_orientation(&mut self, slot: Slot, orientation: DQuat) {
        let above = self.world_orientation(self.parent(slot).unwrap_or(Slot::ROOT));
        self.set_orientation(slot, above.conjugate() * orientation);
    }

    /// Turns the node's -z to a point of the world, unless it stands there. If it then looks along `up`, its x axis stays.
    pub fn look_at(&mut self, slot: Slot, point: DVec3, up: DVec3) {
        let Some(back) = (self.exact_space_transform(slot).translation - point).try_normalize() else { return };
        let as_before = || facing(back, back.cross(self.world_orientation(slot) * DVec3::X));
        if let Some(turn) = facing(back, up).or_else(as_before).or_else(|| facing(back, back.any_orthonormal_vector()))
        {
            self.set_world_orientation(slot, turn);
        }
    }

    /// Gives the node the pose that leaves it in the world as it was under `old_parent`, but for any shear. Under a
    /// parent with a scale of 0 no pose does, and it keeps its own.
    pub fn keep_world_pose(&mut self, slot: Slot, old_parent: Slot) {
        let parent = self.parent(slot).unwrap_or(Slot::ROOT);
        let change = self.exact_space_transform(parent).inverse() * self.exact_space_transform(old_parent);
        // The node's own scale is left out until the end, so that one of 0 or below survives.
        let own = DAffine3::from_rotation_translation(self.orientation(slot), self.space_position(slot));
        let DAffine3 { matrix3: axes, translation } = change * own;
        let turn = axes.z_axis.try_normalize().and_then(|back| facing(back, axes.y_axis));
        let Some(turn) = turn.filter(|_| parent != old_parent && translation.is_finite()) else { return };
        self.set_space_position(slot, translation);
        self.set_orientation(slot, turn);
        let pose = self.pose_mut(slot);
        pose.scale_x *= axes.x_axis.length().copysign(axes.determinant());
        pose.scale_y *= axes.y_axis.length();
        if let Some(rest) = self.space_pose_mut(slot) {
            rest.scale_z *= axes.z_axis.length();
        }
    }
}
