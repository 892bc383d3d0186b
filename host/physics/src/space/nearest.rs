//! The nearest points of two convex shapes, by the method of Gilbert, Johnson and Keerthi.
//!
//! The differences of their points make a convex shape too. A simplex of up to three of its corners is moved toward the
//! origin: each round adds the corner that reaches furthest that way, and keeps the part that is then nearest.

use glam::DVec3;

/// Flat shapes are done in a few rounds, and round ones halve their error in each.
const MAX_ROUNDS: usize = 64;
/// In metres. Shapes that are nearer than this overlap.
const TOLERANCE: f64 = 1e-10;

/// A point of each shape.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Span {
    /// From that of the second to that of the first.
    pub apart: DVec3,
    /// That of the second.
    pub point: DVec3,
}

/// The shortest span; none if the shapes overlap. `furthest` gives the span that reaches furthest in a direction.
pub(super) fn shortest(guess: DVec3, furthest: impl Fn(DVec3) -> Span) -> Option<Span> {
    let mut best = furthest(-guess);
    let mut simplex = Simplex::of(&[best]);
    for _ in 0..MAX_ROUNDS {
        let (next, distance) = (furthest(-best.apart), best.apart.length());
        if distance < TOLERANCE {
            return None;
        }
        if (best.apart - next.apart).dot(best.apart) <= TOLERANCE * distance {
            break;
        }
        let (nearer, kept) = simplex.grown(next)?;
        if nearer.apart.length() >= distance {
            break;
        }
        (best, simplex) = (nearer, kept);
    }
    Some(best)
}

#[derive(Clone, Copy)]
struct Simplex {
    corners: [Span; 3],
    count: usize,
}

impl Simplex {
    fn of(corners: &[Span]) -> Simplex {
        let mut simplex = Simplex { corners: Default::default(), count: corners.len() };
        simplex.corners[..corners.len()].copy_from_slice(corners);
        simplex
    }

    /// With one more corner: the span nearest to the origin, and the corners that it lies between. None if the origin is inside.
    fn grown(&self, next: Span) -> Option<(Span, Simplex)> {
        let old = &self.corners[..self.count];
        if matches!(old, [a, b, c] if holds_origin([a.apart, b.apart, c.apart, next.apart])) {
            return None;
        }
        let mut best = (next, Simplex::of(&[next]));
        let mut consider = |span: Option<Span>, corners: &[Span]| {
            if let Some(span) = span.filter(|span| span.apart.length_squared() <= best.0.apart.length_squared()) {
                best = (span, Simplex::of(corners));
            }
        };
        for &one in old {
            consider(within_edge(next, one), &[next, one]);
        }
        for (index, &one) in old.iter().enumerate() {
            for &other in &old[..index] {
                consider(within_triangle(next, one, other), &[next, one, other]);
            }
        }
        Some(best)
    }
}

fn within_edge(a: Span, b: Span) -> Option<Span> {
    let edge = b.apart - a.apart;
    let share = -a.apart.dot(edge) / edge.length_squared();
    // The rejection takes out the rounding along the edge, which would tilt a short span from a long one.
    (0.0..=1.0)
        .contains(&share)
        .then(|| Span { apart: (a.apart + edge * share).reject_from(edge), point: a.point.lerp(b.point, share) })
}

fn within_triangle(a: Span, b: Span, c: Span) -> Option<Span> {
    let (to_b, to_c) = (b.apart - a.apart, c.apart - a.apart);
    let normal = to_b.cross(to_c);
    let area = normal.length_squared();
    let (of_b, of_c) = (to_c.cross(a.apart).dot(normal) / area, a.apart.cross(to_b).dot(normal) / area);
    let has_area = area > 1e-24 * to_b.length_squared() * to_c.length_squared();
    (has_area && of_b >= 0.0 && of_c >= 0.0 && of_b + of_c <= 1.0).then(|| Span {
        apart: normal * (normal.dot(a.apart) / area),
        point: a.point + (b.point - a.point) * of_b + (c.point - a.point) * of_c,
    })
}

/// Whether the origin is on the inner side of each face of a tetrahedron.
fn holds_origin([a, b, c, d]: [DVec3; 4]) -> bool {
    [[a, b, c, d], [b, c, d, a], [c, d, a, b], [d, a, b, c]].into_iter().all(|[a, b, c, opposite]| {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let height = normal.dot(opposite - a);
        height.abs() > TOLERANCE && normal.dot(-a) * height >= 0.0
    })
}
