use glam::dvec2;

use super::*;

const SIDE: i32 = 7;

fn cells() -> impl Iterator<Item = IVec2> {
    (0..SIDE * SIDE).map(|index| ivec2(index % SIDE, index / SIDE) - 3)
}

fn lattices() -> impl Iterator<Item = Lattice> {
    let staggered = (0..8).map(|bits| {
        let hexagon_side = (bits & 4 != 0).then_some(8.0);
        Orientation::Staggered(Stagger { shifts_columns: bits & 1 != 0, shifts_even: bits & 2 != 0, hexagon_side })
    });
    let orientations = staggered.chain([Orientation::Orthogonal(Default::default()), Orientation::Isometric(0.0)]);
    orientations.map(|orientation| Lattice { orientation, cell_size: dvec2(16.0, 16.0) })
}

/// How many corners two cells have in common, as they are drawn.
fn shared_corners(lattice: &Lattice, a: IVec2, b: IVec2) -> usize {
    let corners = |at| lattice.cell_outline().map(|corner| (lattice.cell_box(at).origin + corner).as_ivec2());
    let ours: rustc_hash::FxHashSet<_> = corners(a).into_iter().collect();
    ours.iter().filter(|corner| corners(b).contains(corner)).count()
}

#[test]
fn finds_the_cheapest_way_between_cells_that_are_drawn_side_by_side() {
    for (seed, lattice) in (0..).zip(lattices()) {
        let span = Span { first: IVec2::splat(-3), last: IVec2::splat(3) };
        let mut grid = PathGrid::new(span, Topology::of(&lattice), 1.0).unwrap();
        for (index, at) in (seed..).zip(cells()).filter(|(_, at)| *at != IVec2::ZERO) {
            grid.set_cost(at, [1.0, 0.5, f32::INFINITY, 3.0, 1.0, 2.0][index * index % 11 % 6]);
        }
        let steps = |&at: &IVec2| {
            let sides = cells().filter(|&other| shared_corners(&lattice, at, other) == 2 && grid.cost(other) < 9.0);
            sides.map(|other| (other, (grid.cost(other) * 2.0) as u32)).collect::<Vec<_>>()
        };
        let expected = pathfinding::directed::dijkstra::dijkstra_all(&IVec2::ZERO, steps);
        assert!(expected.len() > 20);
        for goal in cells().filter(|&goal| goal != IVec2::ZERO) {
            let found = grid.find(IVec2::ZERO, goal, Search { diagonal: false, smooth: false, limit: None }).ok();
            let cost = expected.get(&goal).map(|(_, halves)| f64::from(*halves) / 2.0);
            assert_eq!(found.map(|(_, cost)| cost), cost, "{lattice:?} {goal}");
        }
    }
}

#[test]
fn sight_is_the_same_both_ways_and_a_wall_on_the_line_ends_it() {
    for lattice in lattices() {
        let mut grid =
            PathGrid::new(Span { first: IVec2::splat(-9), last: IVec2::splat(9) }, Topology::of(&lattice), 1.0)
                .unwrap();
        grid.set_cost(IVec2::ZERO, f32::INFINITY);
        for (from, to) in cells().flat_map(|from| cells().map(move |to| (from, to))) {
            let is_seen = grid.line_of_sight(from, to);
            assert_eq!(is_seen, grid.line_of_sight(to, from), "{lattice:?} {from} {to}");
            let [start, wall, end] = [from, IVec2::ZERO, to].map(|at| lattice.cell_box(at).center());
            let along = ((wall - start).dot(end - start) / start.distance_squared(end).max(1.0)).clamp(0.0, 1.0);
            let miss = start.lerp(end, along).distance(wall);
            if from != IVec2::ZERO && to != IVec2::ZERO && !(3.0..12.0).contains(&miss) {
                assert_eq!(is_seen, miss >= 12.0, "{lattice:?} {from} {to}");
            }
        }
    }
}
