//! From the screen into space, and back.

use glam::{DVec2, DVec3};

use super::camera::{Projection, SpaceView};

impl SpaceView {
    /// The metres that one unit of the screen covers, `depth` metres in front of the camera.
    fn metres_per_unit(&self, depth: f64) -> f64 {
        let height = match self.camera.projection {
            Projection::Perspective(angle) => 2.0 * depth * (angle / 2.0).tan(),
            Projection::Orthographic(height) => height,
        };
        height / self.viewport.size.y
    }

    /// The point of the world that is drawn at `point` of the screen, `depth` metres in front of the camera.
    pub fn world_point(&self, point: DVec2, depth: f64) -> DVec3 {
        let offset = (point - self.viewport.center() - self.camera.shake) * self.metres_per_unit(depth);
        self.eye.transform_point3(DVec3::new(offset.x, -offset.y, -depth))
    }

    /// The start and the direction, of length 1, of the line of all that is drawn at `point` of the screen.
    pub fn ray_through(&self, point: DVec2) -> [DVec3; 2] {
        let start = self.world_point(point, 0.0);
        [start, (self.world_point(point, 1.0) - start).normalize_or(-self.eye.matrix3.z_axis)]
    }

    /// Where on the screen a point of the world is drawn, and its depth; none unless it is in front of the camera.
    pub fn screen_point(&self, point: DVec3) -> Option<(DVec2, f64)> {
        let seen = self.eye.inverse().transform_point3(point);
        let offset = DVec2::new(seen.x, -seen.y) / self.metres_per_unit(-seen.z);
        (seen.z < 0.0 && offset.is_finite()).then(|| (self.viewport.center() + self.camera.shake + offset, -seen.z))
    }
}
