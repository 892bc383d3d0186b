//! Carets and selections on a text that is laid out. Lengths are in ems.

use std::ops::Range;

use glam::{Vec2, vec2};
use neap_core::text_map::{Cell, Line, TextMap};

/// Where a line wraps or the direction changes, one place in the text is drawn at two points. So a caret also says
/// to which of its neighbours it clings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Caret {
    /// The place in the text.
    pub at: usize,
    /// Whether it clings to the grapheme before it.
    pub trails: bool,
}

impl Caret {
    fn beside(cell: &Cell, is_on_right: bool) -> Caret {
        let trails = is_on_right != cell.is_rtl;
        Caret { at: if trails { cell.bytes.end } else { cell.bytes.start }, trails }
    }

    /// The index of its line.
    fn row(self, map: &TextMap) -> usize {
        let row = map.lines.partition_point(|line| line.bytes.start <= self.at).saturating_sub(1);
        row - usize::from(self.trails && row > 0 && map.lines[row - 1].bytes.end == self.at)
    }

    /// Its line.
    pub fn line(self, map: &TextMap) -> &Line {
        &map.lines[self.row(map)]
    }

    /// How many cells of its line are to its left.
    fn gap(self, line: &Line) -> usize {
        let gap_at = |trails: bool| {
            let touches = |cell: &Cell| if trails { cell.bytes.end == self.at } else { cell.bytes.contains(&self.at) };
            let index = line.cells.iter().position(touches)?;
            Some(index + usize::from(trails != line.cells[index].is_rtl))
        };
        gap_at(self.trails).or_else(|| gap_at(!self.trails)).unwrap_or(0)
    }

    /// Its top.
    pub fn point(self, map: &TextMap) -> Vec2 {
        let line = self.line(map);
        let x = self.gap(line).checked_sub(1).map_or(line.left, |index| line.cells[index].right);
        vec2(x, self.row(map) as f32 * map.line_height)
    }

    /// The one that is nearest to `point`.
    pub fn nearest(map: &TextMap, point: Vec2) -> Caret {
        let line = &map.lines[((point.y / map.line_height) as usize).min(map.lines.len() - 1)];
        match line.cells.iter().find(|cell| point.x < cell.right).or(line.cells.last()) {
            Some(cell) => Caret::beside(cell, point.x >= cell.left.midpoint(cell.right)),
            None => Caret { at: line.bytes.start, trails: false },
        }
    }

    /// One grapheme to the right or left as the text is seen, and from the edge of a line on to the next or last.
    pub fn step(self, map: &TextMap, is_rightward: bool) -> Caret {
        let (row, line) = (self.row(map), self.line(map));
        let crossed = self.gap(line).checked_sub(usize::from(!is_rightward)).and_then(|index| line.cells.get(index));
        let other_line = || {
            if is_rightward == line.is_rtl {
                Some(Caret { at: map.lines[row.checked_sub(1)?].bytes.end, trails: true })
            } else {
                Some(Caret { at: map.lines.get(row + 1)?.bytes.start, trails: false })
            }
        };
        crossed.map(|cell| Caret::beside(cell, is_rightward)).or_else(other_line).unwrap_or(self)
    }
}

/// In ems: how wide a selected line end is shown.
const LINE_END_WIDTH: f32 = 0.3;

/// The left, top and width of each stretch that shows `bytes`, on the lines that reach into `heights`. A part of a
/// line that runs in both directions can be in several stretches.
pub fn stretches(map: &TextMap, bytes: Range<usize>, heights: Range<f32>) -> Vec<[f32; 3]> {
    let mut found = Vec::new();
    for (row, line) in map.lines.iter().enumerate() {
        let top = row as f32 * map.line_height;
        if top + map.line_height <= heights.start || top >= heights.end {
            continue;
        }
        let is_inside = |cell: &Cell| bytes.contains(&cell.bytes.start);
        for run in line.cells.chunk_by(|a, b| is_inside(a) == is_inside(b)).filter(|run| is_inside(&run[0])) {
            found.push([run[0].left, top, run[run.len() - 1].right - run[0].left]);
        }
        let has_line_end = map.lines.get(row + 1).is_some_and(|next| next.bytes.start > line.bytes.end);
        if has_line_end && bytes.contains(&line.bytes.end) {
            let right = line.cells.last().map_or(line.left, |cell| cell.right);
            found.push([if line.is_rtl { line.left - LINE_END_WIDTH } else { right }, top, LINE_END_WIDTH]);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two letters and two that run the other way, wrapped before one more.
    fn mixed() -> TextMap {
        let line = |bytes: Range<usize>, cells: &[(usize, bool)]| {
            let cell = |(x, &(at, is_rtl))| Cell { bytes: at..at + 1, left: x as f32, right: x as f32 + 1.0, is_rtl };
            Line { bytes, cells: cells.iter().enumerate().map(cell).collect(), left: 0.0, is_rtl: false }
        };
        let lines = vec![line(0..4, &[(0, false), (1, false), (3, true), (2, true)]), line(4..5, &[(4, false)])];
        TextMap { lines, line_height: 2.0 }
    }

    #[test]
    fn steps_go_the_way_that_they_are_seen() {
        let (map, mut caret) = (mixed(), Caret { at: 0, trails: false });
        let mut step = |is_rightward| {
            caret = caret.step(&map, is_rightward);
            (caret.at, caret.point(&map).to_array())
        };
        let there = [(1, [1., 0.]), (2, [2., 0.]), (3, [3., 0.]), (2, [4., 0.]), (4, [0., 2.]), (5, [1., 2.])];
        assert_eq!([true; 6].map(&mut step), there);
        assert_eq!(step(true), there[5]);
        assert_eq!(step(false), there[4]);
    }

    #[test]
    fn a_click_finds_the_nearer_edge() {
        let at = |x, y| Caret::nearest(&mixed(), vec2(x, y)).at;
        assert_eq!([at(-9., -9.), at(1.6, 1.), at(2.2, 1.), at(2.7, 1.), at(9., 1.), at(9., 99.)], [0, 2, 4, 3, 2, 5]);
    }

    #[test]
    fn a_selection_across_directions_is_in_pieces() {
        assert_eq!(stretches(&mixed(), 1..3, 0.0..9.0), [[1., 0., 1.], [3., 0., 1.]]);
        assert_eq!(stretches(&mixed(), 0..5, 2.0..9.0), [[0., 2., 1.]]);
    }
}
