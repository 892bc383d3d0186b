//! Where the cells of a map lie, in pixels. The layouts are Tiled's.

use glam::{BVec2, DVec2, IVec2, Vec2Swizzles, dvec2, ivec2};

use super::Span;
use crate::visual::Rect;

/// How every other row, or column, is shifted by half a cell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stagger {
    /// Whether columns are shifted down, rather than rows to the right.
    pub shifts_columns: bool,
    /// Whether the even ones are shifted, rather than the odd.
    pub shifts_even: bool,
    /// The length of a hexagon's flat sides, in pixels. Cells without it are diamonds.
    pub hexagon_side: Option<f64>,
}

impl Stagger {
    /// Swaps x and y if need be, so that it is rows that are shifted; and swaps them back.
    pub fn as_rows<V: Vec2Swizzles>(&self, vector: V) -> V {
        if self.shifts_columns { vector.yx() } else { vector }
    }

    /// Whether that row, or column, is shifted.
    pub fn shifts(&self, index: i32) -> bool {
        (index & 1 == 1) != self.shifts_even
    }

    /// With rows shifted: half of a cell's width, the distance between rows, and how much the rows overlap.
    fn steps(&self, cell_size: DVec2) -> (f64, f64, f64) {
        let (size, side) = (self.as_rows(cell_size), self.hexagon_side.unwrap_or(0.0));
        let overlap = ((size.y - side) / 2.0).trunc();
        ((size.x / 2.0).floor().max(1.0), (overlap + side).max(1.0), overlap)
    }
}

/// The shape and arrangement of cells.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Orientation {
    /// Rectangles, which are drawn from the far end of the axes that are true.
    Orthogonal(BVec2),
    /// Diamonds, with columns running down to the right. The top corner of the first is at this x.
    Isometric(f64),
    /// Diamonds or hexagons, in rows that interlock.
    Staggered(Stagger),
}

/// Where cells lie.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lattice {
    /// Their shape and arrangement.
    pub orientation: Orientation,
    /// Of the box around one cell. At least 1 each way.
    pub cell_size: DVec2,
}

impl Lattice {
    /// Whether its cells are hexagons.
    pub fn is_hexagonal(&self) -> bool {
        matches!(self.orientation, Orientation::Staggered(Stagger { hexagon_side: Some(_), .. }))
    }

    /// The box around a cell.
    #[inline]
    pub fn cell_box(&self, at: IVec2) -> Rect {
        let (size, place) = (self.cell_size, at.as_dvec2());
        match self.orientation {
            Orientation::Orthogonal(_) => Rect { origin: place * size, size },
            Orientation::Isometric(top) => {
                Rect { origin: dvec2(place.x - place.y - 1.0, place.x + place.y) * size / 2.0 + dvec2(top, 0.0), size }
            }
            Orientation::Staggered(stagger) => {
                let ((half, pitch, overlap), place) = (stagger.steps(size), stagger.as_rows(place));
                let shift = if stagger.shifts(stagger.as_rows(at).y) { half } else { 0.0 };
                let origin = stagger.as_rows(dvec2(place.x * 2.0 * half + shift, place.y * pitch));
                Rect { origin, size: stagger.as_rows(dvec2(2.0 * half, pitch + overlap)) }
            }
        }
    }

    /// The corners of a cell, from the top left of its box. Some may be the same.
    pub fn cell_outline(&self) -> [DVec2; 6] {
        let outline = |size: DVec2, tip: f64, middle: f64| {
            let DVec2 { x: width, y: height } = size;
            [
                (middle, 0.0),
                (width, tip),
                (width, height - tip),
                (width - middle, height),
                (0.0, height - tip),
                (0.0, tip),
            ]
            .map(DVec2::from)
        };
        let size = self.cell_box(IVec2::ZERO).size;
        match self.orientation {
            Orientation::Orthogonal(_) => outline(size, 0.0, 0.0),
            Orientation::Isometric(_) => outline(size, size.y / 2.0, size.x / 2.0),
            Orientation::Staggered(stagger) => {
                let (half, _, overlap) = stagger.steps(self.cell_size);
                outline(stagger.as_rows(size), overlap, half).map(|corner| stagger.as_rows(corner))
            }
        }
    }

    /// The cell that holds a point, or the nearest that can be.
    pub fn cell_at(&self, point: DVec2) -> IVec2 {
        let whole = |place: DVec2| place.floor().as_ivec2().clamp(Span::ALL.first, Span::ALL.last);
        match self.orientation {
            Orientation::Orthogonal(_) => whole(point / self.cell_size),
            Orientation::Isometric(top) => {
                let place = (point - dvec2(top, 0.0)) / self.cell_size;
                whole(dvec2(place.y + place.x, place.y - place.x))
            }
            Orientation::Staggered(stagger) => {
                let (half, pitch, overlap) = stagger.steps(self.cell_size);
                // 1 on a cell's outline, and less inside it.
                let distance = |at: &IVec2| {
                    let way = stagger.as_rows(point - self.cell_box(*at).center()).abs();
                    (way.x / half).max((way.y + overlap * way.x / half) * 2.0 / (pitch + overlap))
                };
                let near = stagger.as_rows(whole(stagger.as_rows(point) / dvec2(2.0 * half, pitch)));
                let around = [near, near - IVec2::X, near - IVec2::Y, near - 1];
                around.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(near)
            }
        }
    }

    /// A span that holds every cell whose box reaches into `area`.
    pub fn cells_near(&self, area: Rect) -> Span {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|corner| area.origin + corner * area.size);
        let [a, b, c, d] = corners.map(|corner| Span::of(self.cell_at(corner)));
        let span = a.union(b).union(c).union(d);
        let margin = if let Orientation::Orthogonal(_) = self.orientation { 0 } else { 1 };
        Span { first: span.first - margin, last: span.last + margin }
    }

    /// The box around the cells of `span`.
    pub fn bounds(&self, span: Span) -> Rect {
        let Span { first, last } = span;
        // The cells at the corners, and those beside them, which may be shifted.
        let columns = [first.x, (first.x + 1).min(last.x), (last.x - 1).max(first.x), last.x];
        let rows = [first.y, (first.y + 1).min(last.y), (last.y - 1).max(first.y), last.y];
        let boxes = columns.into_iter().flat_map(|x| rows.map(|y| self.cell_box(ivec2(x, y))));
        let (least, most) = boxes.fold((DVec2::MAX, DVec2::MIN), |(least, most), cell| {
            (least.min(cell.origin), most.max(cell.origin + cell.size))
        });
        Rect { origin: least, size: most - least }
    }

    /// Cells are drawn in the order of this.
    #[inline]
    pub fn rank(&self, at: IVec2) -> (i32, i32) {
        match self.orientation {
            Orientation::Orthogonal(is_reversed) => IVec2::select(is_reversed, -at, at).yx().into(),
            Orientation::Isometric(_) => (at.x + at.y, at.x),
            Orientation::Staggered(stagger) => {
                (at.y * 2 + i32::from(stagger.shifts_columns && stagger.shifts(at.x)), at.x)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_of_a_cell_leads_back_to_it() {
        let mut orientations = vec![Orientation::Orthogonal(BVec2::FALSE), Orientation::Isometric(80.0)];
        for bits in 0..8 {
            let hexagon_side = (bits & 4 != 0).then_some(6.0);
            let (shifts_columns, shifts_even) = (bits & 1 != 0, bits & 2 != 0);
            orientations.push(Orientation::Staggered(Stagger { shifts_columns, shifts_even, hexagon_side }));
        }
        for orientation in orientations {
            let lattice = Lattice { orientation, cell_size: dvec2(32.0, 14.0) };
            for at in (0..25).map(|index| ivec2(index % 5 - 2, index / 5 - 2)) {
                let cell = lattice.cell_box(at);
                for corner in lattice.cell_outline() {
                    let point = cell.center().lerp(cell.origin + corner, 0.99);
                    assert_eq!(lattice.cell_at(point), at, "{orientation:?} {point}");
                }
            }
        }
    }
}
