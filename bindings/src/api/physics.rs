//! The simulation as a whole: shapes, steps, contacts and queries.
//!
//! A shape is put together on the workbench, and then made a collider or used for a query.

use std::borrow::Cow;

use glam::{DVec2, Vec2};
use neap_core::scene::Slot;
use neap_physics::contacts::Contact;
use neap_physics::flat::{Filter, Form, Hit, Outline};
use neap_physics::settings::Surface;

use crate::Host;
use crate::declare::{Refusal, Reply};

/// What a script is putting together, and the results that it is reading one at a time.
#[derive(Default)]
pub struct Workbench {
    points: Vec<Vec2>,
    outline: Option<Outline>,
    pub(super) colliders: Vec<(Outline, Surface)>,
    pub(super) nodes: Vec<Slot>,
    hits: Vec<Hit>,
    contact: Option<Contact<DVec2>>,
}

impl Workbench {
    pub(super) fn take_outline(&mut self) -> Reply<Outline> {
        self.outline.take().ok_or_else(|| Refusal("the workbench holds no shape".into()))
    }

    fn hold(&mut self, contact: Option<Contact<DVec2>>) -> [Option<Slot>; 2] {
        self.contact = contact;
        contact.map(|contact| contact.nodes.map(Some)).unwrap_or_default()
    }
}

type ContactFields = (DVec2, DVec2, f64, bool, [u32; 2], [u32; 2]);

/// The item at a place that counts from 1.
pub(super) fn item<T: Copy>(list: &[T], place: usize) -> Reply<T> {
    list.get(place.wrapping_sub(1)).copied().ok_or_else(|| Refusal(format!("there is no item {place}")))
}

fast_natives!(
    /// Gravity.
    fn gravity(host: &mut Host) -> Reply<DVec2> {
        Ok(host.physics.gravity())
    }

    /// Sets gravity.
    fn set_gravity(host: &mut Host, x: f64, y: f64) -> Reply {
        host.physics.set_gravity(DVec2::new(x, y));
        Ok(())
    }

    /// Adds a point for the next polygon or chain.
    fn point(host: &mut Host, x: f64, y: f64) -> Reply {
        host.workbench.points.push(DVec2::new(x, y).as_vec2());
        Ok(())
    }

    /// Makes a box, circle, capsule, polygon, chain or closed chain, numbered from 1. A circle's radius is its `width`.
    fn shape(host: &mut Host, kind: usize, width: f64, height: f64, x: f64, y: f64, rotation: f64) -> Reply {
        let (size, points) = (DVec2::new(width, height), std::mem::take(&mut host.workbench.points));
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

    /// The node of a body that has left the simulation, and that has not been reported.
    fn faulty(host: &mut Host) -> Reply<Option<Slot>> {
        Ok(host.physics.faulty())
    }

    /// Refuses, with what has happened to that body, which is called `title`.
    fn report_fault(host: &mut Host, title: Cow<'_, str>) -> Reply {
        host.physics.take_fault().map_or(Ok(()), |fault| refuse!("{title} {fault}"))
    }

    /// Holds the next contact to report. Gives its nodes, and whether it begins.
    fn next_contact(host: &mut Host) -> Reply<([Option<Slot>; 2], bool)> {
        let next = host.physics.next_contact(&mut host.world.scene);
        Ok((host.workbench.hold(next.map(|(contact, _)| contact)), next.is_some_and(|(_, begins)| begins)))
    }

    /// Ends and holds a node's oldest contact. Gives its nodes.
    fn end_contact(host: &mut Host, node: Slot) -> Reply<[Option<Slot>; 2]> {
        Ok(host.workbench.hold(host.physics.end_contact_of(node)))
    }

    /// The held contact's point, normal, speed, whether it is a sensor's, its two names, and its two layers.
    fn contact(host: &mut Host) -> Reply<ContactFields> {
        let Some(Contact { point, normal, speed, is_sensor, labels, .. }) = host.workbench.contact else {
            refuse!("the workbench holds no contact")
        };
        Ok((point, normal, speed, is_sensor, labels.map(|label| label.name), labels.map(|label| label.layer)))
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

    /// One hit's node, point, normal, fraction, name and layer.
    fn hit(host: &mut Host, place: usize) -> Reply<(Slot, DVec2, DVec2, f64, [u32; 2])> {
        let Hit { node, label, point, normal, fraction } = item(&host.workbench.hits, place)?;
        Ok((node, point, normal, fraction, [label.name, label.layer]))
    }

    /// Finds the nodes at a point. Gives their number.
    fn at_point(host: &mut Host, x: f64, y: f64, mask: u32, sensors: bool, ignore: Option<Slot>) -> Reply<usize> {
        host.workbench.nodes =
            host.physics.at_point(&mut host.world.scene, DVec2::new(x, y), Filter { mask, sensors, ignore });
        Ok(host.workbench.nodes.len())
    }

    /// Finds the nodes that the held shape overlaps. Gives their number.
    fn overlap(host: &mut Host, mask: u32, sensors: bool, ignore: Option<Slot>) -> Reply<usize> {
        let outline = host.workbench.take_outline()?;
        host.workbench.nodes = host.physics.overlap(&mut host.world.scene, &outline, Filter { mask, sensors, ignore });
        Ok(host.workbench.nodes.len())
    }

    /// One of the nodes that were found.
    fn node(host: &mut Host, place: usize) -> Reply<Slot> {
        item(&host.workbench.nodes, place)
    }

    /// Draws colliders and joints over this frame.
    fn draw(host: &mut Host) -> Reply {
        host.physics.draw_debug(&mut host.world);
        Ok(())
    }
);
