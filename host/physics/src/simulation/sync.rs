//! Following what has happened to the nodes of bodies.

use neap_core::scene::{Scene, Slot};

use super::frame::{Frame, MAX_DISTANCE, Space};
use super::{DVector, Physics};
use crate::PhysicsError;
use crate::settings::BodyType;

/// Time that runs slower than this stands still.
const MIN_RATE: f64 = 1e-4;

impl Physics {
    /// Brings the bodies up to date with their nodes. A body whose node a script has moved goes there.
    pub(super) fn sync(&mut self, scene: &mut Scene) {
        for (_, slot, frame) in self.changes(scene) {
            self.follow(scene, slot, frame);
        }
    }

    /// Follows the simulation's own moves to the descendants of their nodes. Those that move by themselves stay put.
    pub(super) fn sync_descendants(&mut self, scene: &mut Scene) {
        let mut changes = self.changes(scene);
        changes.sort_by_key(|&(_, slot, _)| scene.depth(slot));
        let mut has_held_parent = false;
        for (_, slot, _) in changes {
            let Ok(body) = self.bodies.get_mut(slot) else { continue };
            if body.is_present && matches!(body.settings.kind, BodyType::Dynamic | BodyType::Character) {
                body.frame = Space::root().write(scene, slot, body.frame.position, body.frame.angle);
                self.written[slot.index()] = Frame::UNKNOWN;
                has_held_parent |= scene.first_child(slot).is_some();
            } else {
                self.follow(scene, slot, Frame::of(scene, slot));
            }
        }
        // Putting a node back has moved its own descendants, one level further down each time.
        if has_held_parent {
            self.sync_descendants(scene);
        }
    }

    /// The bodies that differ from their nodes, oldest first: the journal's order depends on when frames were drawn.
    fn changes(&mut self, scene: &mut Scene) -> Vec<(u64, Slot, Frame)> {
        let (changes, scene) = scene.read_changes(&self.cursor);
        let (mut found, mut space) = (Vec::new(), Space::root());
        let is_retimed = std::mem::replace(&mut self.retimings, scene.retimings()) != scene.retimings();
        let mut look_at = |slots: &[Slot], may_differ_in_time: bool| {
            for &slot in slots {
                let Some(body) = self.bodies.at(slot.index()) else { continue };
                let frame = space.read(scene, slot);
                if !may_differ_in_time && frame == self.written[slot.index()] || body.is_retired {
                    continue;
                }
                if frame != body.frame || may_differ_in_time && standing(scene, slot) != (body.is_present, body.rate) {
                    found.push((body.serial, slot, frame));
                }
            }
        };
        if changes.start_over || is_retimed {
            look_at(&self.slots(), true);
        } else {
            look_at(changes.reordered, true);
            look_at(changes.moved, false);
        }
        found.sort_unstable_by_key(|&(serial, ..)| serial);
        found.dedup_by_key(|&mut (serial, ..)| serial);
        found
    }

    /// The nodes of all bodies.
    pub(super) fn slots(&self) -> Vec<Slot> {
        let rigids = self.world.bodies.iter().filter(|(handle, _)| *handle != self.ground);
        rigids.filter_map(|(_, rigid)| self.bodies.at(rigid.user_data as usize)).map(|body| body.slot).collect()
    }

    /// Makes one body agree with its node, which is at `frame`.
    pub(super) fn follow(&mut self, scene: &Scene, slot: Slot, frame: Frame) {
        let velocity = self.velocity(slot).unwrap_or_default();
        let Some(body) = self.bodies.at_mut(slot.index()).filter(|body| !body.is_retired) else { return };
        let old = std::mem::replace(&mut body.frame, frame);
        self.written[slot.index()] = Frame::UNKNOWN;
        let (is_present, rate) = if frame.is_in_range() { standing(scene, slot) } else { (false, 0.0) };
        if !frame.is_in_range() && (old.is_in_range() || body.is_unanchored && body.jumps == 0) {
            body.jumps += 1;
            self.faults.push((slot, PhysicsError::OutOfRange(MAX_DISTANCE)));
        } else if frame.is_in_range() && (frame.position, frame.angle) != (old.position, old.angle) {
            body.pose = frame.pose();
            body.mark_stale(&mut self.stale);
            if body.settings.kind == BodyType::Kinematic && body.is_present && !body.is_unanchored {
                body.travel += frame.position - old.position;
            } else {
                body.jumps = body.jumps.wrapping_add(u32::from(frame.position != old.position));
                self.world.bodies[body.handle].set_position(body.pose, true);
            }
        }
        let is_rescaled = frame.collider_scale() != old.collider_scale();
        if is_rescaled {
            Self::rescale(body);
        }
        let was = (std::mem::replace(&mut body.is_present, is_present), std::mem::replace(&mut body.rate, rate));
        if is_rescaled || is_present != was.0 {
            self.refit(slot, velocity);
        } else if rate != was.1 {
            self.retime(slot, velocity);
        }
    }

    /// Puts a body at a point of the world without passing through what is between, or being drawn there.
    pub fn teleport(&mut self, scene: &mut Scene, slot: Slot, position: DVector) -> Result<(), PhysicsError> {
        let body = self.bodies.get_mut(slot)?;
        (body.is_unanchored, body.travel) = (true, DVector::ZERO);
        body.walker = Default::default();
        Space::root().write(scene, slot, position, Frame::of(scene, slot).angle);
        if scene.is_interpolated(slot) {
            scene.set_interpolated(slot, false);
            scene.set_interpolated(slot, true);
        }
        Ok(())
    }
}

/// Whether a node's body is in the simulation, and how fast its time runs.
fn standing(scene: &Scene, slot: Slot) -> (bool, f64) {
    let inherited = scene.inherited(slot);
    (inherited.active, inherited.rate.filter(|&rate| rate >= MIN_RATE).unwrap_or(0.0))
}
