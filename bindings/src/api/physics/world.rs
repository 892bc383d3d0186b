//! The simulation as a whole: shapes, steps, contacts and queries.
//!
//! A shape is put together on the workbench, and then made a collider or used for a query.

use std::borrow::Cow;

use neap_core::scene::Slot;
use neap_physics::contacts::Contact;
use neap_physics::settings::Surface;

use super::simulation::{DVector, Filter, Hit, Outline};
use super::{AXES, item, parts};
use crate::Host;
use crate::declare::{Refusal, Reply};

/// What a script is putting together, and the results that it is reading one at a time.
#[derive(Default)]
pub struct Workbench {
    pub(super) points: Vec<DVector>,
    pub(super) outline: Option<Outline>,
    pub(super) colliders: Vec<(Outline, Surface)>,
    pub(super) nodes: Vec<Slot>,
    pub(super) hits: Vec<Hit>,
    contact: Option<Contact<DVector>>,
}

impl Workbench {
    pub(super) fn take_outline(&mut self) -> Reply<Outline> {
        self.outline.take().ok_or_else(|| Refusal("the workbench holds no shape".into()))
    }

    fn hold(&mut self, contact: Option<Contact<DVector>>) -> [Option<Slot>; 2] {
        self.contact = contact;
        contact.map(|contact| contact.nodes.map(Some)).unwrap_or_default()
    }
}

type Numbers = [f64; AXES];
type ContactFields = (Numbers, Numbers, f64, bool, [u32; 2], [u32; 2]);

fast_natives!(
    /// Gravity.
    fn gravity(host: &mut Host) -> Reply<Numbers> {
        Ok(parts(host).0.gravity().into())
    }

    /// The node of a body that has left the simulation, and that has not been reported.
    fn faulty(host: &mut Host) -> Reply<Option<Slot>> {
        let (physics, _, _) = parts(host);
        Ok(physics.faulty())
    }

    /// Refuses, with what has happened to that body, which is called `title`.
    fn report_fault(host: &mut Host, title: Cow<'_, str>) -> Reply {
        let (physics, _, _) = parts(host);
        physics.take_fault().map_or(Ok(()), |fault| refuse!("{title} {fault}"))
    }

    /// Holds the next contact to report. Gives its nodes, and whether it begins.
    fn next_contact(host: &mut Host) -> Reply<([Option<Slot>; 2], bool)> {
        let (physics, workbench, world) = parts(host);
        let next = physics.next_contact(&mut world.scene);
        Ok((workbench.hold(next.map(|(contact, _)| contact)), next.is_some_and(|(_, begins)| begins)))
    }

    /// Ends and holds a node's oldest contact. Gives its nodes.
    fn end_contact(host: &mut Host, node: Slot) -> Reply<[Option<Slot>; 2]> {
        let (physics, workbench, _) = parts(host);
        Ok(workbench.hold(physics.end_contact_of(node)))
    }

    /// The held contact's point, normal, speed, whether it is a sensor's, its two names, and its two layers.
    fn contact(host: &mut Host) -> Reply<ContactFields> {
        let (_, workbench, _) = parts(host);
        let Some(Contact { point, normal, speed, is_sensor, labels, .. }) = workbench.contact else {
            refuse!("the workbench holds no contact")
        };
        Ok((
            point.into(),
            normal.into(),
            speed,
            is_sensor,
            labels.map(|label| label.name),
            labels.map(|label| label.layer),
        ))
    }

    /// One hit's node, point, normal, fraction, name and layer.
    fn hit(host: &mut Host, place: usize) -> Reply<(Slot, Numbers, Numbers, f64, [u32; 2])> {
        let (_, workbench, _) = parts(host);
        let Hit { node, label, point, normal, fraction } = item(&workbench.hits, place)?;
        Ok((node, point.into(), normal.into(), fraction, [label.name, label.layer]))
    }

    /// Finds the nodes that the held shape overlaps. Gives their number.
    fn overlap(host: &mut Host, mask: u32, sensors: bool, ignore: Option<Slot>) -> Reply<usize> {
        let (physics, workbench, world) = parts(host);
        let outline = workbench.take_outline()?;
        workbench.nodes = physics.overlap(&mut world.scene, &outline, Filter { mask, sensors, ignore });
        Ok(workbench.nodes.len())
    }

    /// One of the nodes that were found.
    fn node(host: &mut Host, place: usize) -> Reply<Slot> {
        let (_, workbench, _) = parts(host);
        item(&workbench.nodes, place)
    }

    /// Draws colliders and joints over this frame.
    fn draw(host: &mut Host) -> Reply {
        let (physics, _, world) = parts(host);
        physics.draw_debug(world);
        Ok(())
    }
);
