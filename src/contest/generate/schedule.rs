//! The inputs of a stress test, from small to large.
//!
//! The first half are small enough to check by hand, so that most failures need little shrinking.
//! Every other input holds a case that was drawn until it fooled a known fault; the rest go through
//! the styles. Only the last few are slow for a plain solution.

use std::collections::HashSet;

use super::random::Random;
use super::{Shape, any_case, fooling, largest, styles};
use crate::contest::Problem;
use crate::contest::faults::Fault;
use crate::contest::grid::Input;

/// The most cells of a case in the first half.
const SMALL: usize = 20;
/// The runs over which cases grow from the least size to `SMALL`.
const WARM_UP: usize = 10;
/// The most cells of a file, and the most cameras, before the last few inputs. A plain solution tries 4^cameras turns.
const FILE_CELLS: usize = 5000;
const CAMERAS: usize = 5;
/// One of the largest inputs is run for every so many runs, as far as they go.
const RUNS_PER_LARGEST: usize = 10;

/// An iterator over the inputs for a seed and a number of runs.
#[derive(Debug)]
pub(in crate::contest) struct Schedule {
    problem: Problem,
    random: Random,
    /// The inputs that were given, and how many come before the largest.
    given: usize,
    ordinary: usize,
    largest: std::vec::IntoIter<Input>,
    groups: Vec<Vec<Fault>>,
    /// The tiny inputs so far, which chance would repeat.
    tiny: HashSet<Input>,
}

impl Schedule {
    pub(in crate::contest) fn new(problem: Problem, seed: u64, runs: usize) -> Self {
        let mut random = Random::new(seed);
        let mut last: Vec<Input> = largest(&mut random, problem).into_iter().map(|(_, input)| input).collect();
        last.drain(..last.len().saturating_sub(runs / RUNS_PER_LARGEST));
        let (ordinary, groups) = (runs - last.len(), Fault::groups(problem));
        Self { problem, random, given: 0, ordinary, largest: last.into_iter(), groups, tiny: HashSet::new() }
    }

    /// The most cells of a case at this run.
    fn cells(&self) -> usize {
        let half = self.ordinary / 2;
        if self.given <= half {
            return SMALL.min(1 + self.given * SMALL / WARM_UP.min(half.max(1)));
        }
        // The side grows evenly. Above 8 x 8, the figure for `cctv` only makes that size more likely.
        let (first, last) = (5, if self.problem == Problem::Cctv { 10 } else { 70 });
        let side =
            first + ((last - first) as u64 * (self.given - half) as u64 / (self.ordinary - half) as u64) as usize;
        side * side
    }

    /// How many cases this run has: one at first, then now and then up to the contest's limit.
    fn case_count(&mut self, cells: usize) -> usize {
        let most = (*self.problem.cases().end()).min(FILE_CELLS / cells).min(self.given.clamp(3, 100).pow(2) / 16);
        if self.random.chance(50) { most.max(1) } else { self.random.within(1..=most.max(1)) }
    }

    fn draw(&mut self) -> Input {
        let (problem, cells) = (self.problem, self.cells());
        let count = self.case_count(cells);
        let (random, turn) = (&mut self.random, self.given / 2);
        let first = if self.given % 2 == 1 && self.given > WARM_UP / 2 {
            // The faults come up in turn, each with its variants in a new order.
            let next = (turn - WARM_UP / 4 - 1) % self.groups.len();
            random.shuffle(&mut self.groups[next]);
            fooling(random, problem, &self.groups[next], cells.min(3 * SMALL))
        } else {
            let shape = Shape::random(random, problem, cells, CAMERAS);
            styles(problem)[turn % styles(problem).len()].1(random, shape)
        };
        let mut cases = vec![first];
        for _ in 1..count {
            // Cases of unlike size show what a solution forgets to reset between them.
            let cells = if random.chance(75) { cells } else { random.within(1..=cells) };
            let shape = Shape::random(random, problem, cells, CAMERAS);
            cases.push(any_case(random, problem, shape));
        }
        random.shuffle(&mut cases);
        Input { problem, cases }
    }
}

impl Iterator for Schedule {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        if self.given == self.ordinary {
            return self.largest.next();
        }
        let mut input = self.draw();
        for _ in 0..3 {
            if input.cells() > SMALL / 3 || self.tiny.insert(input.clone()) {
                break;
            }
            input = self.draw();
        }
        self.given += 1;
        Some(input)
    }
}
