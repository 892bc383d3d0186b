//! Hit areas, by the slots of their nodes.

use glam::DVec2;
use neap_core::scene::Slot;
use neap_physics::areas::{Area, Event, Figure, Shape};

use crate::Host;
use crate::declare::Reply;

/// An area's size and height, its offset, its layer and mask, and whether it is enabled.
type Fields = (Option<f64>, Option<f64>, DVec2, [u32; 2], bool);

/// An event's watcher and other, and whether their overlap has begun.
type News = (Option<Slot>, Option<Slot>, bool);

fn news(event: Option<Event>) -> News {
    event.map_or((None, None, false), |event| (Some(event.watcher), Some(event.other), event.has_begun))
}

/// A circle of the radius `size`, or with a `height` a box that is `size` wide.
fn shape(size: f64, height: Option<f64>) -> Shape {
    height.map_or(Shape::Circle(size), |height| Shape::Box(DVec2::new(size, height)))
}

fast_natives!(
    /// Gives a node an area, or changes the one that it has: a circle, or with a `height` a box.
    fn set(
        host: &mut Host,
        node: Slot,
        size: f64,
        height: Option<f64>,
        x: f64,
        y: f64,
        layer: u32,
        mask: u32,
        is_enabled: bool,
    ) -> Reply {
        let area = Area { shape: shape(size, height), offset: DVec2::new(x, y), layer, mask, is_enabled };
        Ok(host.areas.set(&mut host.world.scene, node, area)?)
    }

    /// What `set` was given; all nil or zero for a node that has no area.
    fn get(host: &mut Host, node: Slot) -> Reply<Fields> {
        Ok(host.areas.get(&host.world.scene, node).map_or_else(Default::default, |area| {
            let (size, height) = match area.shape {
                Shape::Circle(radius) => (radius, None),
                Shape::Box(size) => (size.x, Some(size.y)),
            };
            (Some(size), height, area.offset, [area.layer, area.mask], area.is_enabled)
        }))
    }

    /// Takes a node's area away.
    fn remove(host: &mut Host, node: Slot) -> Reply {
        host.areas.remove(&mut host.world.scene, node);
        Ok(())
    }

    /// Finds which overlaps have begun and ended, for `next_event`.
    fn detect(host: &mut Host) -> Reply {
        Ok(host.areas.detect(&mut host.world.scene)?)
    }

    /// The node that watches, the other one, and whether their overlap has begun. Nil after the last.
    fn next_event(host: &mut Host) -> Reply<News> {
        Ok(news(host.areas.next_event(&host.world.scene)))
    }

    /// As `next_event`, for a node that is about to go, or to lose its area. The last ones end its overlaps.
    fn end_overlap(host: &mut Host, node: Slot) -> Reply<News> {
        Ok(news(host.areas.end_overlap(node)))
    }

    /// Finds the areas on the layers of `mask` in a circle, or with a `height` a box, about a point. Counts them.
    fn find(host: &mut Host, x: f64, y: f64, size: f64, height: Option<f64>, mask: u32) -> Reply<usize> {
        Ok(host.areas.find(&mut host.world.scene, &Figure::upright(shape(size, height), DVec2::new(x, y)), mask))
    }

    /// Finds the areas on the layers of `mask` that overlap a node's. Counts them.
    fn find_overlapping(host: &mut Host, node: Slot, mask: u32) -> Reply<usize> {
        Ok(host.areas.find_overlapping(&mut host.world.scene, node, mask))
    }

    /// Takes the oldest of what was found.
    fn take_oldest(host: &mut Host) -> Reply<Option<Slot>> {
        Ok(host.areas.take_oldest())
    }

    /// Takes, of what was found, the one whose centre is nearest to a point, with that distance.
    fn take_nearest(host: &mut Host, x: f64, y: f64) -> Reply<(Option<Slot>, f64)> {
        Ok(host.areas.take_nearest(DVec2::new(x, y)).map_or((None, 0.0), |(node, distance)| (Some(node), distance)))
    }
);
