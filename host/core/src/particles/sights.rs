//! An emitter's particles as a renderer takes them.

use glam::{DVec2, Mat2, Vec2, vec2};

use super::curve::step_of;
use super::swarm::CHUNK;
use super::{Emitter, Space};
use crate::scene::{Placement, direction};

/// Some particles, in draw order. A dead one has no size.
pub struct Sights<'a> {
    space: &'a Placement,
    stretch: f32,
    xs: &'a [f32],
    ys: &'a [f32],
    /// Each one's x axis, without the stretch.
    across: [&'a [f32]; 2],
    /// The step of its life that each is in, from 0 to [`STEPS`](super::STEPS).
    pub steps: &'a [u8],
}

impl Sights<'_> {
    /// Where in the world the emitter's figure is drawn for each.
    #[inline]
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        let (Placement { origin, axes, alpha }, stretch) = (*self.space, self.stretch);
        let (points, across) = (self.xs.iter().zip(self.ys), self.across[0].iter().zip(self.across[1]));
        points.zip(across).map(move |((&x, &y), (&cos, &sin))| Placement {
            origin: origin + (axes * vec2(x, y)).as_dvec2(),
            axes: Mat2::from_cols(axes * vec2(cos, sin) * stretch, axes * vec2(-sin, cos)),
            alpha,
        })
    }
}

impl Emitter {
    /// The space that the particles are in, when their node is at `node`.
    pub fn space(&self, node: &Placement) -> Placement {
        match self.settings.space {
            Space::World => Placement { origin: self.anchor.into(), axes: Mat2::IDENTITY, alpha: node.alpha },
            Space::Local => *node,
        }
    }

    /// The middle and half of the size of a box in the world that holds all particles, whose figure reaches `reach` far.
    pub fn extent(&self, space: &Placement, reach: f32) -> (DVec2, DVec2) {
        let growth = self.settings.size_over_life.iter().fold(1.0, |most, (_, [size])| size.max(most));
        let radius = reach * self.largest * growth * self.settings.stretch.max(1.0) / self.settings.figure_width;
        let [[left, right], [top, bottom]] = self.swarm.bounds();
        let (middle, half) = (vec2(left + right, top + bottom) / 2.0, vec2(right - left, bottom - top) / 2.0 + radius);
        (space.origin + (space.axes * middle).as_dvec2(), (space.axes.abs() * half).as_dvec2())
    }

    /// Shows all particles to `visit`, a few at a time.
    #[inline]
    pub fn for_each_sights(&self, space: &Placement, mut visit: impl FnMut(&Sights)) {
        let (swarm, per_width) = (&self.swarm, 1.0 / self.settings.figure_width);
        let ([mut cosines, mut sines], mut steps) = ([[0.0; CHUNK]; 2], [0; CHUNK]);
        for start in (0..swarm.stored()).step_by(CHUNK) {
            let length = CHUNK.min(swarm.stored() - start);
            let ([xs, ys], [vxs, vys]) = (swarm.positions.each_ref(), swarm.velocities.each_ref());
            let [xs, ys, vxs, vys, ages, sizes, rotations, turns] =
                [xs, ys, vxs, vys, &swarm.ages, &swarm.sizes, &swarm.rotations, &swarm.turns]
                    .map(|column| &column[start..][..length]);
            let (cosines, sines, steps) = (&mut cosines[..length], &mut sines[..length], &mut steps[..length]);

            for (((cos, sin), age), (rotation, turn)) in
                cosines.iter_mut().zip(&mut *sines).zip(ages).zip(rotations.iter().zip(turns))
            {
                Vec2 { x: *cos, y: *sin } = direction(f64::from(rotation + turn * age));
            }
            if self.settings.orient {
                for ((cos, sin), (&vx, &vy)) in cosines.iter_mut().zip(&mut *sines).zip(vxs.iter().zip(vys)) {
                    Vec2 { x: *cos, y: *sin } = vec2(vx, vy).normalize_or(Vec2::X).rotate(vec2(*cos, *sin));
                }
            }
            for (((cos, sin), step), (&age, size)) in
                cosines.iter_mut().zip(&mut *sines).zip(&mut *steps).zip(ages.iter().zip(sizes))
            {
                *step = step_of(age);
                let scale = self.sizes.at(age, *step) * size * per_width;
                (*cos, *sin) = (*cos * scale, *sin * scale);
            }
            visit(&Sights { space, stretch: self.settings.stretch, xs, ys, across: [cosines, sines], steps });
        }
    }
}
