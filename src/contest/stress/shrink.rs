//! Makes a failing input smaller while it stays legal and still fails (delta debugging).
//!
//! Each edit is tried on half of its targets, then on quarters, down to one at a time, so what does
//! not matter goes in a few runs. Illegal and repeated candidates cost no run.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use crate::contest::Problem;
use crate::contest::grid::{DOOR, EMPTY, FLOOR, Grid, Input, PILLAR, PRISONER, WALL};

/// A large case is tidied in about this many pieces, not cell by cell: nobody will read its cells.
const MOST_PIECES: usize = 64;

/// A change to a run of targets within one case.
#[derive(Debug, Clone, Copy)]
enum Edit {
    /// Takes out rows, or else columns. If `carry`, their cameras or prisoners move to the line beside.
    Cut { rows: bool, carry: bool },
    /// Writes a plainer symbol over cells that hold one of some others.
    Replace(&'static [u8], u8),
}

impl Edit {
    fn all(problem: Problem) -> Vec<Self> {
        let cuts = |carry| [true, false].map(|rows| Self::Cut { rows, carry });
        match problem {
            Problem::Cctv => {
                let tidying = [Self::Replace(b"12345", EMPTY), Self::Replace(&[PILLAR], EMPTY)];
                [&cuts(false)[..], &tidying, &cuts(true), &[Self::Replace(b"2345", b'1')]].concat()
            }
            Problem::Jailbreak => {
                [cuts(true), [Self::Replace(&[FLOOR, DOOR], WALL), Self::Replace(&[DOOR], FLOOR)]].concat()
            }
        }
    }

    fn targets(self, case: &Grid) -> usize {
        match self {
            Self::Cut { rows: true, .. } => case.rows,
            Self::Cut { rows: false, .. } => case.cols,
            Self::Replace(old, _) => case.symbols.iter().filter(|symbol| old.contains(symbol)).count(),
        }
    }

    /// The fewest targets that are changed at a time.
    fn finest(self, case: &Grid) -> usize {
        if matches!(self, Self::Cut { .. }) { 1 } else { case.symbols.len().div_ceil(MOST_PIECES) }
    }

    fn apply(self, case: &Grid, targets: Range<usize>) -> Grid {
        match self {
            Self::Cut { rows: true, carry } => without_rows(case, targets, carry),
            Self::Cut { rows: false, carry } => without_rows(&case.transposed(), targets, carry).transposed(),
            Self::Replace(old, new) => {
                let mut changed = case.clone();
                let cells = changed.symbols.iter_mut().filter(|symbol| old.contains(symbol));
                cells.take(targets.end).skip(targets.start).for_each(|symbol| *symbol = new);
                changed
            }
        }
    }
}

fn without_rows(case: &Grid, cut: Range<usize>, carry: bool) -> Grid {
    let source = |row| if row < cut.start { row } else { row + cut.len() };
    let mut rest = Grid::from_fn(case.rows - cut.len(), case.cols, |row, col| case[(source(row), col)]);
    let is_piece = |symbol: u8| symbol == PRISONER || (b'1'..=b'5').contains(&symbol);
    let lost = (cut.start * case.cols..cut.end * case.cols).filter(|&index| carry && is_piece(case.symbols[index]));
    for index in lost {
        // In quarter rows, so that of the two rows at the cut a piece takes the one that it was nearer to.
        let gap = 4 * cut.start + usize::from(2 * (index / case.cols) >= cut.start + cut.end) * 2;
        let distance =
            |&at: &usize| (4 * (at / case.cols) + 3).abs_diff(gap) + 4 * (at % case.cols).abs_diff(index % case.cols);
        let free = (0..rest.symbols.len()).filter(|&at| !is_piece(rest.symbols[at]));
        if let Some(nearest) = free.min_by_key(distance) {
            rest.symbols[nearest] = case.symbols[index];
        }
    }
    rest
}

/// The smallest failing input so far, and the way to test another.
pub(super) struct Shrinker<'a> {
    best: Input,
    /// Whether an input fails in the same way, or `None` to end the shrinking.
    fails: &'a mut dyn FnMut(&Input) -> Option<bool>,
    tried: HashSet<u64>,
}

impl<'a> Shrinker<'a> {
    pub(super) fn new(failing: Input, fails: &'a mut dyn FnMut(&Input) -> Option<bool>) -> Self {
        Self { tried: HashSet::from([FxBuildHasher.hash_one(&failing)]), best: failing, fails }
    }

    pub(super) fn best(&self) -> &Input {
        &self.best
    }

    /// Keeps `candidate` if it is legal and fails, and says whether it did. `None` ends the shrinking.
    pub(super) fn offer(&mut self, candidate: Input) -> Option<bool> {
        let kept =
            candidate.is_legal() && self.tried.insert(FxBuildHasher.hash_one(&candidate)) && (self.fails)(&candidate)?;
        if kept {
            self.best = candidate;
        }
        Some(kept)
    }

    /// Edits until no edit helps. `None` if it was ended before.
    pub(super) fn finish(&mut self) -> Option<()> {
        loop {
            let before = self.best.clone();
            self.in_halves(1, |input| input.cases.len(), |input, cases| drop(input.cases.drain(cases)))?;
            for edit in Edit::all(self.best.problem) {
                for case in 0..self.best.cases.len() {
                    self.in_halves(
                        edit.finest(&self.best.cases[case]),
                        |input| edit.targets(&input.cases[case]),
                        |input, targets| input.cases[case] = edit.apply(&input.cases[case], targets),
                    )?;
                }
            }
            if self.best == before {
                return Some(());
            }
        }
    }

    /// Offers `change` on ever shorter runs of the targets that `count` counts. Each change uses up its targets.
    fn in_halves(
        &mut self,
        finest: usize,
        count: impl Fn(&Input) -> usize,
        change: impl Fn(&mut Input, Range<usize>),
    ) -> Option<()> {
        let mut length = count(&self.best).div_ceil(2);
        while length >= finest {
            let mut end = count(&self.best);
            while end > 0 {
                let start = end.saturating_sub(length);
                let mut candidate = self.best.clone();
                change(&mut candidate, start..end);
                self.offer(candidate)?;
                end = start;
            }
            length = if length == 1 { 0 } else { length.min(count(&self.best)).div_ceil(2) };
        }
        Some(())
    }
}
