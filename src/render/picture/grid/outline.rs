//! Cells merged into outlines, so that a picture grows with the length of its edges and not with its area.
//!
//! Each run of cells in a row has two upright sides. On the line between two rows, the sides that
//! end there and those that start there, sorted by column, pair off into the level edges. Following
//! sides and edges in turn closes every loop. Costs O(cells), and needs no grid.

use std::fmt::Write;

use crate::plan::Cell;

/// A set of cells, as the upright sides of its runs.
#[derive(Debug, Default)]
pub(super) struct Region {
    /// Row by row. A side lies along the left of its cell.
    sides: Vec<Cell>,
}

/// The cells must come row by row, each once.
impl FromIterator<Cell> for Region {
    fn from_iter<Cells: IntoIterator<Item = Cell>>(cells: Cells) -> Self {
        let mut region = Self::default();
        cells.into_iter().for_each(|cell| region.push(cell));
        region
    }
}

impl Region {
    /// The region of `cells` in any order.
    pub(super) fn of(mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().collect()
    }

    /// Adds a `cell` that comes after all the others.
    pub(super) fn push(&mut self, cell: Cell) {
        let after = Cell::new(cell.row, cell.col + 1);
        match self.sides.last_mut() {
            Some(end) if *end == cell => *end = after,
            _ => self.sides.extend([cell, after]),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sides.is_empty()
    }

    /// How many upright sides its outline has.
    pub(super) fn sides(&self) -> usize {
        self.sides.len()
    }

    /// The row and the columns of each run.
    pub(super) fn runs(&self) -> impl Iterator<Item = (i32, std::ops::Range<i32>)> {
        self.sides.chunks(2).map(|run| (run[0].row, run[0].col..run[1].col))
    }

    /// The middle cell of the middle one of its longest runs: a roomy place inside it.
    pub(super) fn heart(&self) -> Option<Cell> {
        let length = |run: &[Cell]| run[1].col - run[0].col;
        let longest = self.sides.chunks(2).map(length).max()?;
        let runs: Vec<_> = self.sides.chunks(2).filter(|run| length(run) == longest).collect();
        let start = runs[runs.len() / 2][0];
        Some(Cell::new(start.row, start.col + longest / 2))
    }

    /// SVG path data in cells, to be filled by the even-odd rule.
    pub(super) fn path(&self) -> String {
        let partner = self.level_edges();
        let corner = |end: usize| (self.sides[end / 2].col, self.sides[end / 2].row + (end % 2) as i32);
        let mut drawn = vec![false; self.sides.len()];
        let mut path = String::new();
        let mut last_start = (0, 0);
        for first in 0..self.sides.len() {
            if drawn[first] {
                continue;
            }
            let mut pen = corner(2 * first);
            let _ = write!(path, "m{} {}", pen.0 - last_start.0, pen.1 - last_start.1);
            last_start = pen;
            let mut end = 2 * first;
            while !std::mem::replace(&mut drawn[end / 2], true) {
                end = partner[end ^ 1];
                let next = corner(end);
                if next.0 != pen.0 {
                    let _ = write!(path, "v{}", next.1 - pen.1);
                    if end != 2 * first {
                        let _ = write!(path, "h{}", next.0 - pen.0);
                    }
                    pen = next;
                }
            }
            path.push('z');
        }
        path
    }

    /// For each end of a side, the end that a level edge joins it to. Side `i` has its top at `2i` and its foot at
    /// `2i + 1`.
    fn level_edges(&self) -> Vec<usize> {
        let count = self.sides.len();
        let mut partner = vec![0; 2 * count];
        let (mut top, mut foot) = (0, 0);
        let mut next_end = || {
            let foot_corner = Cell::new(self.sides[foot].row + 1, self.sides[foot].col);
            let (side, is_foot) =
                if top < count && self.sides[top] < foot_corner { (&mut top, 0) } else { (&mut foot, 1) };
            *side += 1;
            2 * (*side - 1) + is_foot
        };
        for _ in 0..count {
            let (left, right) = (next_end(), next_end());
            (partner[left], partner[right]) = (right, left);
        }
        partner
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::trials;

    /// Reads `path` back: the cells with an odd number of upright edges to their left, and the length of all edges.
    fn filled(path: &str, rows: i32, cols: i32) -> (Vec<Cell>, i32) {
        let (mut uprights, mut length) = (Vec::new(), 0);
        let (mut start, mut pen) = ((0, 0), (0, 0));
        let spaced = path.replace('m', ",m").replace('v', ",v").replace('h', ",h").replace('z', ",z");
        for command in spaced.split(',').skip(1) {
            let numbers: Vec<i32> = command[1..].split_whitespace().map(|text| text.parse().unwrap()).collect();
            let next = match &command[..1] {
                "m" => {
                    start = (pen.0 + numbers[0], pen.1 + numbers[1]);
                    pen = start;
                    start
                }
                "v" => (pen.0, pen.1 + numbers[0]),
                "h" => (pen.0 + numbers[0], pen.1),
                _ => start,
            };
            assert!(next.0 == pen.0 || next.1 == pen.1, "a slanted edge in {path}");
            uprights.extend((pen.1.min(next.1)..pen.1.max(next.1)).map(|row| Cell::new(row, pen.0)));
            length += (next.0 - pen.0).abs() + (next.1 - pen.1).abs();
            pen = next;
        }
        let inside = |cell: &Cell| uprights.iter().filter(|e| e.row == cell.row && e.col <= cell.col).count() % 2 == 1;
        (grid(rows, cols).filter(inside).collect(), length)
    }

    fn grid(rows: i32, cols: i32) -> impl Iterator<Item = Cell> {
        (-1..rows).flat_map(move |row| (-1..cols).map(move |col| Cell::new(row, col)))
    }

    #[test]
    fn outline_holds_exactly_its_cells_and_has_no_inner_edge() {
        trials(1000, |rng| {
            let (rows, cols, density) = (rng.i32(0..9), rng.i32(0..9), rng.f64());
            let cells: Vec<Cell> = grid(rows, cols).filter(|_| rng.f64() < density).collect();
            let open_sides = cells.iter().flat_map(|cell| cell.neighbours()).filter(|near| !cells.contains(near));
            let perimeter = open_sides.count() as i32;
            let region = Region::of(cells.clone());
            assert_eq!(region.heart().is_some_and(|heart| cells.contains(&heart)), !cells.is_empty());
            assert_eq!(filled(&region.path(), rows, cols), (cells, perimeter));
        });
    }

    #[test]
    fn rectangle_of_any_size_has_four_corners() {
        assert_eq!(grid(499, 299).collect::<Region>().path(), "m-1 -1v500h300v-500z");
    }
}
