//! The scene tree, by slots.

use glam::{DAffine2, DVec2};
use mlua::LightUserData;
use neap_core::assets::AssetId;
use neap_core::camera::Camera;
use neap_core::color::Color;
use neap_core::scene::{MAX_SLOTS, PAGE_BITS, POSE_STRIDE, Settings, Slot};
use neap_core::visual::Rect;

use crate::Host;
use crate::declare::Reply;

/// `point` through the inverse of `transform`. A transform that flattens everything gives the origin.
pub(super) fn untransform(transform: DAffine2, point: DVec2) -> DVec2 {
    Some(transform.inverse().transform_point2(point)).filter(|point| point.is_finite()).unwrap_or_default()
}

natives!(
    /// Where poses, marks and page marks are; the number of slots, the doubles in a row, and the bits of a page.
    fn layout(host: &mut Host) -> Reply<(LightUserData, LightUserData, LightUserData, usize, usize, u32)> {
        let shared = host.world.scene.shared_poses();
        let [poses, marks, pages] =
            [shared.poses.cast(), shared.marks.cast(), shared.page_marks.cast()].map(LightUserData);
        Ok((poses, marks, pages, MAX_SLOTS, POSE_STRIDE, PAGE_BITS))
    }
);

fast_natives!(
    /// Makes a node, as the last child of `parent`.
    fn create(host: &mut Host, parent: Slot) -> Reply<Slot> {
        Ok(host.world.scene.create(parent)?)
    }

    /// Frees a node and its descendants.
    fn destroy(host: &mut Host, node: Slot) -> Reply {
        host.world.scene.destroy(node);
        Ok(())
    }

    /// Makes a node the last child of `parent`.
    fn set_parent(host: &mut Host, node: Slot, parent: Slot) -> Reply {
        Ok(host.world.scene.set_parent(node, parent)?)
    }

    /// Gives a node the pose that leaves it in the world as it was under `old_parent`.
    fn keep_world_pose(host: &mut Host, node: Slot, old_parent: Slot) -> Reply {
        host.world.scene.keep_world_pose(node, old_parent);
        Ok(())
    }

    /// The root, which is slot 0, counts as its own parent.
    fn parent(host: &mut Host, node: Slot) -> Reply<Slot> {
        Ok(host.world.scene.parent(node).unwrap_or(Slot::ROOT))
    }

    /// The oldest child.
    fn first_child(host: &mut Host, node: Slot) -> Reply<Option<Slot>> {
        Ok(host.world.scene.first_child(node))
    }

    /// The parent's next child.
    fn next_sibling(host: &mut Host, node: Slot) -> Reply<Option<Slot>> {
        Ok(host.world.scene.next_sibling(node))
    }

    /// The next node in tree order, within the subtree of `top`.
    fn next_in_subtree(host: &mut Host, node: Slot, top: Slot) -> Reply<Option<Slot>> {
        Ok(host.world.scene.next_in_subtree(node, top))
    }

    /// The number of nodes.
    fn count(host: &mut Host) -> Reply<usize> {
        Ok(host.world.scene.node_count())
    }

    /// A node's own visible, active, paused, y_sort, layer, z_index and time_scale.
    fn settings(host: &mut Host, node: Slot) -> Reply<([bool; 4], Option<i32>, [f64; 2])> {
        let own = host.world.scene.settings(node);
        Ok(([own.visible, own.active, own.paused, own.y_sort], own.layer, [own.z_index, own.time_scale]))
    }

    /// Sets what `settings` gives.
    fn set_settings(
        host: &mut Host,
        node: Slot,
        visible: bool,
        active: bool,
        paused: bool,
        y_sort: bool,
        layer: Option<i32>,
        z_index: f64,
        time_scale: f64,
    ) -> Reply {
        host.world.scene.set_settings(node, Settings { visible, active, paused, y_sort, layer, z_index, time_scale });
        Ok(())
    }

    /// With its ancestors' settings: a node's rate of time (nil while it stands still), whether it is drawn, and its layer.
    fn inherited(host: &mut Host, node: Slot) -> Reply<(Option<f64>, bool, i32)> {
        let inherited = host.world.scene.inherited(node);
        Ok((inherited.rate, inherited.shown, inherited.layer))
    }

    /// Whether a node is drawn between fixed steps.
    fn is_interpolated(host: &mut Host, node: Slot) -> Reply<bool> {
        Ok(host.world.scene.is_interpolated(node))
    }

    /// Sets whether a node is drawn between fixed steps.
    fn set_interpolated(host: &mut Host, node: Slot, is_on: bool) -> Reply {
        host.world.scene.set_interpolated(node, is_on);
        Ok(())
    }

    /// From a node's space to the world's.
    fn to_world(host: &mut Host, node: Slot, x: f64, y: f64) -> Reply<DVec2> {
        Ok(host.world.scene.exact_transform(node).transform_point2(DVec2::new(x, y)))
    }

    /// Where in the world a node is drawn, which for an interpolated one is between two fixed steps.
    fn drawn_position(host: &mut Host, node: Slot) -> Reply<DVec2> {
        Ok(host.world.as_drawn(|world| world.scene.exact_transform(node).translation))
    }

    /// From the world's space to a node's.
    fn to_local(host: &mut Host, node: Slot, x: f64, y: f64) -> Reply<DVec2> {
        Ok(untransform(host.world.scene.exact_transform(node), DVec2::new(x, y)))
    }

    /// A node's rotation in the world.
    fn world_rotation(host: &mut Host, node: Slot) -> Reply<f64> {
        Ok(host.world.scene.world_rotation(node))
    }

    /// Gives a node a camera. It has bounds if `bounds_x` is given, and a background if `red` is.
    fn set_camera(
        host: &mut Host,
        node: Slot,
        enabled: bool,
        zoom: f64,
        shake_x: f64,
        shake_y: f64,
        target: Option<AssetId>,
        red: Option<f64>,
        green: f64,
        blue: f64,
        alpha: f64,
        view_x: f64,
        view_y: f64,
        view_width: f64,
        view_height: f64,
        bounds_x: Option<f64>,
        bounds_y: f64,
        bounds_width: f64,
        bounds_height: f64,
    ) -> Reply {
        let viewport = Rect::from_array([view_x, view_y, view_width, view_height]);
        let bounds = bounds_x.map(|x| Rect::from_array([x, bounds_y, bounds_width, bounds_height]));
        let (shake, background) = (DVec2::new(shake_x, shake_y), red.map(|red| Color([red, green, blue, alpha])));
        let camera = Camera { enabled, zoom, viewport, bounds, shake, target, background };
        Ok(host.world.scene.set_camera(node, camera)?)
    }

    /// Takes a node's camera away.
    fn remove_camera(host: &mut Host, node: Slot) -> Reply {
        host.world.scene.remove_camera(node);
        Ok(())
    }
);
