//! Contest inputs from a seed: one at a time, as the schedule of a stress test, or as a teacher's suite.

mod offices;
mod prisons;
mod random;
mod schedule;
mod suite;
#[cfg(test)]
mod tests;

pub(super) use schedule::Schedule;
pub use suite::suite;

use super::Problem;
use super::faults::{Fault, textbook_answer};
use super::grid::{Grid, Input};
use crate::error::{Error, Result};
use crate::formats::jailbreak::MAX_CASES;
use crate::plan::MAX_CELLS;
use random::Random;

/// How many cases are drawn, at most, in search of one that fools some faults.
const DRAWS: usize = 400;

/// A name for a kind of case, and what draws one.
type Style = (&'static str, fn(&mut Random, Shape) -> Grid);

/// The size of a case.
#[derive(Debug, Clone, Copy)]
struct Shape {
    rows: usize,
    cols: usize,
    /// The cameras or the prisoners, at most one for each cell.
    pieces: usize,
}

impl Shape {
    fn largest(problem: Problem) -> Self {
        let side = *problem.sides().end();
        Self { rows: side, cols: side, pieces: *problem.pieces().end() }
    }

    /// A legal shape of up to `cells` cells, mostly near that, with up to `cameras` if it is for `cctv`.
    fn random(random: &mut Random, problem: Problem, cells: usize, cameras: usize) -> Self {
        let (least, most) = problem.sides().into_inner();
        let square = cells.isqrt().clamp(least, most);
        let thinnest = if random.chance(25) { least } else { (square * 3 / 4).max(least) };
        let short = random.within(thinnest..=square);
        let longest = (cells / short).clamp(least, most);
        let long = longest - random.below((longest - least) / 2 + 1).min(random.below(longest));
        let (rows, cols) = if random.chance(50) { (short, long) } else { (long, short) };
        let pieces = match problem {
            Problem::Cctv => random.within(1..=cameras.min((rows * cols).div_ceil(2))),
            Problem::Jailbreak => 2,
        };
        Self { rows, cols, pieces }
    }

    fn on_edge(self, index: usize) -> bool {
        let (row, col) = (index / self.cols, index % self.cols);
        row == 0 || col == 0 || row + 1 == self.rows || col + 1 == self.cols
    }
}

fn styles(problem: Problem) -> &'static [Style] {
    match problem {
        Problem::Cctv => offices::STYLES,
        Problem::Jailbreak => prisons::STYLES,
    }
}

/// A case of any style, either way up.
fn any_case(random: &mut Random, problem: Problem, shape: Shape) -> Grid {
    let case = random.pick(styles(problem)).1(random, shape);
    if random.chance(50) { case.turned().turned() } else { case }
}

/// A case of up to `cells` cells that fools all of `faults`, or else as many from the first on as could be found.
fn fooling(random: &mut Random, problem: Problem, faults: &[Fault], cells: usize) -> Grid {
    let mut draw = || {
        let mut shape = Shape::random(random, problem, cells, 4);
        if faults.iter().all(|fault| fault.needs_no_camera()) {
            shape.pieces = 0;
        }
        let case = any_case(random, problem, shape);
        let right = textbook_answer(problem, &case);
        (faults.iter().take_while(|fault| fault.answer(&case) != right).count(), case)
    };
    let mut best = draw();
    for _ in 1..DRAWS {
        if best.0 == faults.len() {
            break;
        }
        best = std::cmp::max_by_key(best, draw(), |&(fooled, _)| fooled);
    }
    best.1
}

/// The inputs at the contest's limits, by name.
fn largest(random: &mut Random, problem: Problem) -> Vec<(&'static str, Input)> {
    let styles = match problem {
        Problem::Cctv => offices::LARGEST,
        Problem::Jailbreak => prisons::LARGEST,
    };
    let mut input = |(name, draw): Style| {
        let cases = problem.cases().map(|_| draw(random, Shape::largest(problem))).collect();
        (name, Input { problem, cases })
    };
    styles.iter().map(|&style| input(style)).collect()
}

/// The size of the input that [`generate`] makes. What is `None` is drawn within the contest's limits.
#[derive(Debug, Clone, Copy, Default)]
pub struct Size {
    /// The rows of each case, 1 or more.
    pub rows: Option<usize>,
    /// The columns of each case, 1 or more.
    pub cols: Option<usize>,
    /// The cameras, or the prisoners of each case.
    pub pieces: Option<usize>,
    /// The cases of a `jailbreak` file, 1 or more.
    pub cases: Option<usize>,
}

/// One input, the same for a seed and a size on every platform.
///
/// # Errors
///
/// If the cameras or prisoners do not fit on the grid, or the input would pass the limit on cells.
pub fn generate(problem: Problem, seed: u64, size: Size) -> Result<String> {
    let random = &mut Random::new(seed);
    let count = size.cases.unwrap_or_else(|| random.within(1..=(*problem.cases().end()).min(3)));
    if count > MAX_CASES {
        return Err(Error::limit(format!("the input would pass the limit of {MAX_CASES} cases")));
    }
    let shapes = |random: &mut Random| {
        let shape = fitting_shape(random, problem, size)?;
        if shape.rows.saturating_mul(shape.cols).saturating_mul(count) > MAX_CELLS {
            let message = format!("the input would pass the limit of {} million cells", MAX_CELLS / 1_000_000);
            return Err(Error::limit(message).with_help("ask for a smaller size, or for fewer cases"));
        }
        Ok(shape)
    };
    let cases = (0..count).map(|_| shapes(random).map(|shape| any_case(random, problem, shape)));
    Ok(Input { problem, cases: cases.collect::<Result<_>>()? }.to_string())
}

/// A shape of the given `size`. The sides that are left open are drawn small enough to read, but to hold the pieces.
fn fitting_shape(random: &mut Random, problem: Problem, size: Size) -> Result<Shape> {
    let (readable, noun, least) = match problem {
        Problem::Cctv => (3..=8, "cameras", 0),
        Problem::Jailbreak => (5..=20, "prisoners", 2),
    };
    let needed = size.pieces.unwrap_or(least);
    let rows_needed = size.cols.map_or_else(|| needed.saturating_mul(2).isqrt(), |cols| needed.div_ceil(cols));
    let rows = size.rows.unwrap_or_else(|| random.within(readable.clone()).max(rows_needed));
    let cols = size.cols.unwrap_or_else(|| random.within(readable).max(needed.div_ceil(rows)));
    let cells = rows.saturating_mul(cols);
    if needed > cells {
        return Err(Error::input(format!("{needed} {noun} do not fit on a grid of {rows} x {cols}")));
    }
    let drawn = || if problem == Problem::Cctv { random.within(1..=cells.div_ceil(3).min(8)) } else { least };
    Ok(Shape { rows, cols, pieces: size.pieces.unwrap_or_else(drawn) })
}
