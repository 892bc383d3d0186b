//! Curves over a particle's life, as tables.

/// A life is cut into this many steps. Stops that divide it evenly in up to six parts fall on a step.
pub const STEPS: usize = 120;

/// The step that a share of the life is in; `STEPS` once it is over.
#[inline]
pub fn step_of(age: f32) -> u8 {
    ((age * STEPS as f32) as u8).min(STEPS as u8)
}

/// The value at the start of each step, and at the end. It is straight between stops, and 1 without any.
pub fn sample<const N: usize>(stops: &[(f32, [f32; N])]) -> [[f32; N]; STEPS + 1] {
    std::array::from_fn(|step| {
        let age = step as f32 / STEPS as f32;
        let next = stops.partition_point(|(at, _)| *at <= age);
        match (stops[..next].last(), stops.get(next)) {
            (Some((start, from)), Some((end, to))) => {
                std::array::from_fn(|part| from[part] + (to[part] - from[part]) * (age - start) / (end - start))
            }
            (Some((_, only)), None) | (None, Some((_, only))) => *only,
            (None, None) => [1.0; N],
        }
    })
}

/// A number over life, which is 0 once the life is over.
pub struct Curve {
    /// For each step, the line through it: its value at age 0, and its slope.
    lines: [[f32; 2]; STEPS + 1],
}

impl Curve {
    pub fn new(stops: &[(f32, [f32; 1])]) -> Self {
        let values = sample(stops);
        let line = |step: usize| {
            let rise = values.get(step + 1)?[0] - values[step][0];
            Some([values[step][0] - rise * step as f32, rise * STEPS as f32])
        };
        Self { lines: std::array::from_fn(|step| line(step).unwrap_or_default()) }
    }

    /// `step` is the [`step_of`] the age.
    #[inline]
    pub fn at(&self, age: f32, step: u8) -> f32 {
        let [start, slope] = self.lines[usize::from(step).min(STEPS)];
        start + slope * age
    }
}
