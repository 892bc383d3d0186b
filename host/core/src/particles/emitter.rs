//! When and where an emitter's particles are born.
//!
//! Each is born at its own moment within the frame, where the node was then, and is moved on to the frame's end.
//! A stream is therefore even at any frame rate, also behind a fast node.

use std::array;

use fastrand::Rng;

use super::curve::{Curve, STEPS, sample};
use super::swarm::{Birth, Forces, Swarm};
use super::{Realm, Settings, Site, Space};
use crate::color::Color;
use crate::draw::Figure;

/// Positions are floats that count from an anchor, which follows the node once that is this far away.
const ANCHOR_REACH: f64 = 4096.0;
/// Prewarming takes this many steps, so that a curve of speed has its effect.
const PREWARM_STEPS: u32 = 32;
/// Sums of frame times fall this short of the round figures that they stand for.
const ROUNDING: f64 = 1e-9;

/// How far an emitter has come since it began to emit.
#[derive(Default, Clone, Copy)]
struct Run {
    has_begun: bool,
    seconds: f64,
    /// The part of a particle that the rate has earned.
    owed: f64,
    next_burst: f64,
}

/// Where the node is, seen from the particles' space.
#[derive(Clone, Copy)]
struct Source<const D: usize> {
    /// Its origin is not used.
    site: Site<D>,
    position: [f32; D],
    /// How fast it came there.
    velocity: [f32; D],
}

/// A node's particles, and what makes them.
pub struct Emitter<const D: usize = 2> {
    /// Whether it stands still, whatever its node does.
    pub is_paused: bool,
    pub(super) settings: Settings,
    pub(super) swarm: Swarm<D>,
    pub(super) sizes: Box<Curve>,
    /// The size of the largest particle at birth.
    pub(super) largest: f32,
    /// The point of the world that positions in world space count from.
    pub(super) anchor: [f64; D],
    figure: Figure,
    colors: Vec<Color>,
    forces: Forces<D>,
    serial: u64,
    random: Rng,
    /// Absent while it is not emitting.
    run: Option<Run>,
    is_busy: bool,
    /// Where the node was at the end of the last frame, if it was emitting.
    last_place: Option<[f64; D]>,
}

fn forces<const D: usize>(settings: &Settings) -> Forces<D>
where
    Site<D>: Realm<D>,
{
    let speed = (!settings.speed_over_life.is_empty()).then(|| Box::new(Curve::new(&settings.speed_over_life)));
    Forces { gravity: Site::<D>::gravity(settings), drag: settings.drag, speed }
}

fn colors(settings: &Settings, figure: &Figure) -> Vec<Color> {
    let Color(tint) = figure.color();
    let tinted = |color: &[f32; 4]| Color(array::from_fn(|part| tint[part] * f64::from(color[part])));
    let length = if settings.color_over_life.is_empty() { 1 } else { STEPS + 1 };
    sample(&settings.color_over_life)[..length].iter().map(tinted).collect()
}

fn seeded(settings: &Settings, serial: u64) -> Rng {
    let serial = if settings.is_seed_own { 0 } else { serial };
    Rng::with_seed(Rng::with_seed(settings.seed.to_bits()).u64(..) ^ Rng::with_seed(!serial).u64(..))
}

impl<const D: usize> Emitter<D>
where
    Site<D>: Realm<D>,
{
    pub(super) fn new(settings: Settings, figure: Figure, serial: u64, node: Site<D>) -> Self {
        Self {
            is_paused: false,
            swarm: Swarm::default(),
            sizes: Box::new(Curve::new(&settings.size_over_life)),
            largest: 0.0,
            anchor: node.origin,
            colors: colors(&settings, &figure),
            forces: forces(&settings),
            random: seeded(&settings, serial),
            run: None,
            is_busy: false,
            last_place: None,
            settings,
            figure,
            serial,
        }
    }

    /// Takes on other settings. The particles stay, unless the space is another.
    pub(super) fn revise(&mut self, settings: Settings, figure: Figure) {
        if settings.space != self.settings.space {
            self.swarm = Swarm::default();
        }
        if (settings.seed, settings.is_seed_own) != (self.settings.seed, self.settings.is_seed_own) {
            self.random = seeded(&settings, self.serial);
        }
        if let Some(run) = self.run.as_mut().filter(|run| run.has_begun) {
            if self.settings.burst == [0; 2] && settings.burst != [0; 2] {
                run.next_burst = run.seconds;
            } else if settings.interval != self.settings.interval {
                run.next_burst = run.seconds + settings.interval.unwrap_or(f64::INFINITY);
            }
        }
        (*self.sizes, self.forces) = (Curve::new(&settings.size_over_life), forces(&settings));
        (self.colors, self.settings, self.figure) = (colors(&settings, &figure), settings, figure);
    }

    /// What shows one particle.
    pub fn figure(&self) -> &Figure {
        &self.figure
    }

    /// The figure's colour at each step of a life, or its only one.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// How many particles are alive.
    pub fn count(&self) -> usize {
        self.swarm.alive()
    }

    /// How many particles it holds, of which some may be dead.
    pub fn stored(&self) -> usize {
        self.swarm.stored()
    }

    /// Whether its rate and bursts are making particles.
    pub fn is_emitting(&self) -> bool {
        self.run.is_some()
    }

    /// True from when it starts or is told to emit, until a frame ends with no emitting and no particle.
    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    pub(super) fn serial(&self) -> u64 {
        self.serial
    }

    /// Starts from the beginning unless it is emitting, or stops and lets the particles live on.
    pub fn set_emitting(&mut self, is_emitting: bool) {
        self.run = is_emitting.then(|| self.run.unwrap_or_default());
        self.is_busy |= is_emitting;
    }

    /// Stops, and drops every particle.
    pub fn clear(&mut self) {
        (self.swarm, self.run, self.is_busy, self.last_place) = (Swarm::default(), None, false, None);
    }

    /// Leaves no trail from where the node last was.
    pub(super) fn forget_place(&mut self) {
        self.last_place = None;
    }

    /// Makes `count` particles at once, but no more than `room`. `node` leads from the node's space to the world's.
    pub fn emit(&mut self, count: usize, node: Site<D>, room: usize) {
        let source = self.source(node, 0.0);
        (0..count.min(self.room(room + self.stored()))).for_each(|_| self.bear(&source, 0.0));
        self.is_busy = true;
    }

    /// Lets time pass. It holds at most `capacity` particles afterwards.
    pub(super) fn advance(&mut self, seconds: f64, node: Site<D>, capacity: usize) {
        if self.run.is_some_and(|run| !run.has_begun) && self.settings.prewarm > 0.0 {
            self.forget_place();
            (0..PREWARM_STEPS)
                .for_each(|_| self.step(self.settings.prewarm / f64::from(PREWARM_STEPS), node, capacity));
        }
        self.step(seconds, node, capacity);
        self.last_place = self.run.map(|_| node.origin);
        self.is_busy = self.run.is_some() || self.count() > 0;
    }

    fn room(&self, capacity: usize) -> usize {
        self.settings.limit.saturating_sub(self.count()).min(capacity.saturating_sub(self.stored()))
    }

    fn step(&mut self, seconds: f64, node: Site<D>, capacity: usize) {
        self.swarm.advance(seconds as f32, &self.forces);
        let Some(mut run) = self.run else { return };
        let Settings { rate, burst: [fewest, most], interval, duration, life, .. } = self.settings;
        let (source, mut room) = (self.source(node, seconds), self.room(capacity));
        let (now, stop) = (run.seconds + seconds, duration.unwrap_or(f64::INFINITY));
        // Whatever was born before this is dead by now, which bounds the work of a long step.
        let horizon = now - f64::from(life[0].max(life[1]));

        let interval = interval.unwrap_or(f64::INFINITY);
        if run.next_burst < horizon {
            run.next_burst += ((horizon - run.next_burst) / interval).ceil().max(1.0) * interval;
        }
        // The first burst comes even with a duration of 0.
        while run.next_burst <= now + ROUNDING && (run.next_burst + ROUNDING < stop || run.next_burst == 0.0) {
            let count = (self.random.u32(fewest.min(most)..=fewest.max(most)) as usize).min(room);
            (0..count).for_each(|_| self.bear(&source, (now - run.next_burst).max(0.0) as f32));
            room -= count;
            let is_idle = room == 0 || fewest.max(most) == 0;
            run.next_burst +=
                interval * if is_idle { ((now - run.next_burst) / interval).ceil().max(1.0) } else { 1.0 };
        }

        let (from, to) = (run.seconds.max(horizon), now.min(stop));
        let earned = run.owed + rate * (to - from).max(0.0);
        let due = (earned + ROUNDING).floor();
        run.owed = earned - due;
        for earlier in (0..(due as usize).min(room)).rev() {
            self.bear(&source, (now - to + (earlier as f64 + run.owed) / rate).max(0.0) as f32);
        }

        let is_one_burst = rate == 0.0 && interval.is_infinite() && fewest.max(most) > 0;
        self.run = (now + ROUNDING < stop && !is_one_burst).then_some(Run { has_begun: true, seconds: now, ..run });
    }

    /// Where the node is now, having moved for `seconds`.
    fn source(&mut self, node: Site<D>, seconds: f64) -> Source<D> {
        if self.stored() == 0 {
            self.largest = 0.0;
        }
        if self.settings.space == Space::Local {
            return Source { site: Site::identity(), position: [0.0; D], velocity: [0.0; D] };
        }
        let away_from = |point: [f64; D]| -> [f64; D] { array::from_fn(|axis| node.origin[axis] - point[axis]) };
        let away = away_from(self.anchor);
        if self.stored() == 0 || away.iter().any(|part| part.abs() > ANCHOR_REACH) {
            for (column, shift) in self.swarm.positions.iter_mut().zip(away) {
                column.iter_mut().for_each(|position| *position -= shift as f32);
            }
            self.anchor = node.origin;
        }
        let last = self.last_place.filter(|_| seconds > 0.0);
        Source {
            site: Site { rotation: if self.settings.orient { 0.0 } else { node.rotation }, ..node },
            position: away_from(self.anchor).map(|part| part as f32),
            velocity: last.map_or([0.0; D], |last| away_from(last).map(|part| (part / seconds) as f32)),
        }
    }

    /// Adds a particle that was born `seconds` ago.
    #[inline]
    fn bear(&mut self, source: &Source<D>, seconds: f32) {
        let Self { settings, random, .. } = self;
        let [point, heading] = Site::<D>::launch(settings, random).map(|vector| source.site.turn(vector));
        let mut pick = |[low, high]: [f32; 2]| low + (high - low) * random.f32();
        let speed = pick(settings.speed);
        let birth = Birth {
            position: array::from_fn(|axis| source.position[axis] - source.velocity[axis] * seconds + point[axis]),
            velocity: heading.map(|part| part * speed),
            life: pick(settings.life),
            size: pick(settings.size) * source.site.scale,
            rotation: pick(settings.rotation) + source.site.rotation,
            spin: pick(settings.spin),
        };
        self.largest = self.largest.max(birth.size);
        self.swarm.add(birth, seconds, &self.forces);
    }
}
