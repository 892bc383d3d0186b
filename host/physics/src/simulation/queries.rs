//! Asking what is where.

use std::cell::Cell;

use neap_core::scene::{Scene, Slot};

use super::body::Body;
use super::hooks::stops;
use super::piece::{Piece, piece_index};
use super::rapier::parry::partitioning::BvhNode;
use super::rapier::parry::query::{self, ShapeCastOptions};
use super::rapier::prelude::{Aabb, BoundingVolume, Pose, QueryFilter, Ray, Vector};
use super::{DVector, GRAIN, Outline, Physics};
use crate::precision::{Double, Single};
use crate::settings::Label;

/// Which colliders a query sees.
#[derive(Debug, Clone, Copy)]
pub struct Filter {
    /// The bits of their layers.
    pub mask: u32,
    /// Whether sensors are among them.
    pub sensors: bool,
    /// A node whose own are not.
    pub ignore: Option<Slot>,
}

/// Where a ray or a moving shape meets a collider.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    /// The collider's node.
    pub node: Slot,
    /// Its name and layer.
    pub label: Label,
    /// On its surface.
    pub point: DVector,
    /// Out of its surface.
    pub normal: DVector,
    /// How far along the way, from 0 to 1.
    pub fraction: f64,
}

/// A collider where it is now.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub body: &'a Body,
    pub piece: &'a Piece,
    pub pose: Pose,
    /// Settles ties.
    pub order: (u64, usize),
}

impl Candidate<'_> {
    /// The side from which it stops things, if it is one-way.
    pub fn one_way(&self) -> Option<Vector> {
        self.piece.surface.one_way.then(|| self.body.pose.rotation * self.piece.up)
    }

    /// Nothing, if it is one-way and met from another side.
    fn hit(&self, point: Vector, normal: Vector, fraction: f32) -> Option<((u64, usize), Hit)> {
        let (node, label) = (self.body.slot, self.piece.surface.label);
        let hit = Hit { node, label, point: point.double(), normal: normal.double(), fraction: fraction.into() };
        self.one_way().is_none_or(|up| stops(up.double(), normal.double())).then_some((self.order, hit))
    }
}

impl Filter {
    fn admits(&self, Candidate { body, piece, .. }: &Candidate) -> bool {
        let surface = &piece.surface;
        surface.label.layer & self.mask != 0 && (self.sensors || !surface.sensor) && Some(body.slot) != self.ignore
    }
}

/// Nearest first.
fn sorted(hits: impl Iterator<Item = ((u64, usize), Hit)>) -> Vec<Hit> {
    let mut hits: Vec<_> = hits.collect();
    hits.sort_unstable_by(|a, b| a.1.fraction.total_cmp(&b.1.fraction).then(a.0.cmp(&b.0)));
    hits.into_iter().map(|(_, hit)| hit).collect()
}

/// Oldest first, and each once.
fn nodes<'a>(found: impl Iterator<Item = Candidate<'a>>) -> Vec<Slot> {
    let mut nodes: Vec<_> = found.map(|candidate| (candidate.body.serial, candidate.body.slot)).collect();
    nodes.sort_unstable();
    nodes.dedup();
    nodes.into_iter().map(|(_, slot)| slot).collect()
}

impl Physics {
    /// Puts the colliders that have changed since the last step in a tree of their own. Rapier's is left
    /// alone, so that asking does not change what happens.
    pub(super) fn index(&mut self) {
        for slot in self.stale.drain(..) {
            let Ok(body) = self.bodies.get_mut(slot) else { continue };
            body.is_stale = false;
            for piece in &body.pieces {
                let Some((leaf, _)) = piece.handle.map(|handle| handle.into_raw_parts()) else { continue };
                self.fresh.remove(leaf);
                self.fresh.insert(piece.shape.compute_aabb(&(body.pose * piece.local)), leaf);
            }
        }
    }

    fn prepare(&mut self, scene: &mut Scene) {
        self.sync(scene);
        self.index();
    }

    /// The colliders whose boxes pass a test, which must also pass any box that holds such a one.
    pub(super) fn candidates(&self, test: impl Fn(&Aabb) -> bool + Copy) -> impl Iterator<Item = Candidate<'_>> {
        let (world, test) = (&self.world, move |node: &BvhNode| test(&node.aabb()));
        let dispatcher = world.narrow_phase.query_dispatcher();
        let stepped =
            world.broad_phase.as_query_pipeline(dispatcher, &world.bodies, &world.colliders, QueryFilter::new());
        let unchanged = stepped.bvh.leaves(test).filter(|&leaf| self.fresh.leaf_node(leaf).is_none());
        unchanged.chain(self.fresh.leaves(test)).filter_map(|leaf| {
            let (collider, _) = self.world.colliders.get_unknown_gen(leaf)?;
            let (body, piece) = self.bodies.owner(collider)?;
            Some(Candidate { body, piece, pose: body.pose * piece.local, order: (body.serial, piece_index(collider)) })
        })
    }

    /// What a line enters, nearest first; only the nearest unless `wants_all`. It does not enter what it starts in.
    pub fn raycast(
        &mut self,
        scene: &mut Scene,
        from: DVector,
        to: DVector,
        filter: Filter,
        wants_all: bool,
    ) -> Vec<Hit> {
        self.prepare(scene);
        let Some(direction) = (to - from).try_normalize() else { return Vec::new() };
        let (ray, length) = (Ray::new(from.single(), direction.single()), from.distance(to) as f32);
        let reach = Cell::new(length);
        let near = self.candidates(|area| query::RayCast::intersects_local_ray(area, &ray, reach.get()));
        let mut hits = sorted(near.filter(|candidate| filter.admits(candidate)).filter_map(|candidate| {
            let found = candidate.piece.shape.cast_ray_and_get_normal(&candidate.pose, &ray, length, true)?;
            let distance = Some(found.time_of_impact).filter(|_| found.normal.dot(ray.dir) < 0.0)?;
            let is_inside = distance == 0.0 && !is_on_surface(&candidate, ray.origin);
            let hit = candidate.hit(ray.point_at(distance), found.normal, distance / length).filter(|_| !is_inside)?;
            if !wants_all {
                // A little further, so that rounding hides no tie.
                reach.set(reach.get().min(distance * 1.001 + 0.01 * GRAIN as f32));
            }
            Some(hit)
        }));
        hits.truncate(if wants_all { usize::MAX } else { 1 });
        hits
    }

    /// What a shape would meet first as it moves by `motion`. What it overlaps already counts only if it moves further in.
    pub fn shapecast(&mut self, scene: &mut Scene, outline: &Outline, motion: DVector, filter: Filter) -> Option<Hit> {
        self.prepare(scene);
        let ((shape, pose), motion) = (outline.scaled(Vector::ONE), motion.single());
        let (start, length, direction) = (shape.compute_aabb(&pose), motion.length(), motion.try_normalize()?);
        let options =
            ShapeCastOptions { stop_at_penetration: false, ..ShapeCastOptions::with_max_time_of_impact(length) };
        let near = self.candidates(|area| area.intersects_moving_aabb(&start, motion));
        let hits = near.filter(|candidate| filter.admits(candidate)).filter_map(|candidate| {
            let (place, obstacle) = (&candidate.pose, &*candidate.piece.shape);
            let found =
                query::cast_shapes(place, Vector::ZERO, obstacle, &pose, direction, &*shape, options).ok()??;
            candidate.hit(place * found.witness1, place.rotation * found.normal1, found.time_of_impact / length)
        });
        sorted(hits).first().copied()
    }

    /// The nodes with a collider that holds a point.
    pub fn at_point(&mut self, scene: &mut Scene, point: DVector, filter: Filter) -> Vec<Slot> {
        self.prepare(scene);
        let point = point.single();
        let near = self.candidates(|area| area.contains_local_point(point));
        nodes(near.filter(|found| filter.admits(found) && found.piece.shape.contains_point(&found.pose, point)))
    }

    /// The nodes with a collider that overlaps a shape.
    pub fn overlap(&mut self, scene: &mut Scene, outline: &Outline, filter: Filter) -> Vec<Slot> {
        self.prepare(scene);
        let (shape, pose) = outline.scaled(Vector::ONE);
        let bounds = shape.compute_aabb(&pose);
        let overlaps = |found: &Candidate| {
            query::intersection_test(&pose, &*shape, &found.pose, &*found.piece.shape)
                .is_ok_and(|test| test.intersecting)
        };
        nodes(self.candidates(|area| area.intersects(&bounds)).filter(|found| filter.admits(found) && overlaps(found)))
    }
}

fn is_on_surface(candidate: &Candidate, point: Vector) -> bool {
    candidate.piece.shape.project_point(&candidate.pose, point, false).point.distance(point) < 1e-3 * GRAIN as f32
}
