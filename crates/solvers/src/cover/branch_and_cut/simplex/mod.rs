//! A dual simplex made for covering with one pose a camera.
//!
//! Three things keep the basis small. One column of each group, its *key*, is eliminated through
//! the group's sum. A row that is met with room to spare has multiplier 0, and one that falls short
//! has its cap as multiplier, so neither needs a variable. Only the *tight* rows and as many other
//! columns remain, and this *kernel* is small enough for an explicit inverse.
//!
//! All is floating point, and nothing here is trusted: the multipliers go to `bound`.

mod factor;
mod inverse;
mod pivot;
mod program;

pub(super) use factor::Basis;
pub(super) use inverse::ones;
pub(super) use program::Program;

use crate::control::Effort;
use inverse::{Inverse, Terms};
use program::Sum;

const NONE: u32 = u32::MAX;
/// A variable may be on the wrong side of 0 by this much.
const FEASIBLE: f64 = 1e-7;
/// The most violated variables that one choice compares.
const PRICING_WINDOW: usize = 400;

/// The side of 0 that a variable must keep to. The value of a row is its sum less its right side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Side {
    /// The spare column.
    Any = 0,
    /// A live column, or a row with multiplier 0.
    Above = 1,
    /// A row whose multiplier is its cap.
    Below = 2,
    /// A column that is ruled out, or a tight row.
    Zero = 3,
    /// A row that is not in the kernel, but was given a multiplier between its ends to start from.
    Loose = 7,
}

impl Side {
    fn is_broken_by(self, value: f64) -> bool {
        (u8::from(value < -FEASIBLE) | u8::from(value > FEASIBLE) << 1) & self as u8 != 0
    }
}

/// Why the simplex returned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Optimal,
    /// The objective reached the cutoff.
    Cutoff,
    /// The effort or the steps ran out. It can go on.
    Paused,
    /// The kernel has no room to grow, or rounding errors have taken over.
    Stuck,
}

/// A basis that is dual feasible, with its solution.
#[derive(Clone)]
pub(super) struct Simplex {
    pub(super) side: Vec<Side>,
    pub(super) value: Vec<f64>,
    /// For a row its multiplier. For a column its cost less its rows' multipliers; the reduced cost
    /// is that less the same for its key.
    pub(super) dual: Vec<f64>,
    pub(super) keys: Vec<u32>,
    /// The kernel's columns, one for each row of the inverse.
    pub(super) basic: Vec<u32>,
    /// The kernel's rows, one for each column of the inverse.
    tight: Vec<u32>,
    /// Each variable's place in `basic` or `tight`.
    place: Vec<u32>,
    /// How many columns of each group are in `basic`.
    basic_in_group: Vec<u32>,
    inverse: Inverse,
    max_kernel: usize,
    /// Devex reference weights.
    norm: Vec<f32>,
    /// Holds every variable that is on the wrong side, and some that no longer are.
    suspects: Vec<u32>,
    is_suspect: Vec<bool>,
    next_suspect: usize,
    pub(super) objective: f64,
}

/// Buffers that a step fills and empties.
#[derive(Default)]
pub(super) struct Scratch {
    sum: Sum,
    kernel_sum: Sum,
    terms: Terms,
    /// How the leaving variable changes with each tight row.
    row_dense: Vec<f64>,
    row: Terms,
    /// How each kernel column changes with the entering variable.
    column: Terms,
    candidates: Vec<pivot::Candidate>,
}

impl Scratch {
    fn fit(&mut self, program: &Program) {
        self.sum.values.resize(program.variables(), 0.0);
        self.kernel_sum.values.resize(program.columns, 0.0);
    }
}

impl Simplex {
    /// Rules out `column`.
    pub(super) fn forbid(&mut self, column: usize) {
        self.side[column] = Side::Zero;
        self.watch(column);
    }

    #[inline]
    fn watch(&mut self, variable: usize) {
        if self.side[variable].is_broken_by(self.value[variable]) & !self.is_suspect[variable] {
            self.is_suspect[variable] = true;
            self.suspects.push(variable as u32);
        }
    }

    /// Raises the objective for at most `steps` steps.
    pub(super) fn solve(
        &mut self,
        program: &Program,
        cutoff: f64,
        steps: usize,
        scratch: &mut Scratch,
        effort: &Effort,
    ) -> End {
        scratch.fit(program);
        let mut repaired_at = None;
        for step in 0..steps {
            if self.objective >= cutoff {
                return End::Cutoff;
            }
            if effort.is_over() {
                break;
            }
            let Some(leaving) = self.most_violated(effort) else {
                return End::Optimal;
            };
            if self.basic.len() >= self.max_kernel {
                return End::Stuck;
            }
            if !self.step(program, leaving, cutoff, scratch, effort) {
                if repaired_at.replace(step).is_some_and(|last| step < last + 10) {
                    return End::Stuck;
                }
                self.refactor(program, scratch, effort);
            }
        }
        End::Paused
    }

    fn most_violated(&mut self, effort: &Effort) -> Option<usize> {
        let mut best = (0.0, None);
        let mut compared = 0;
        while compared < PRICING_WINDOW.min(self.suspects.len()) {
            if self.next_suspect >= self.suspects.len() {
                self.next_suspect = 0;
                // Removals may have moved variables that were not yet compared to the front.
                compared = if self.suspects.len() <= PRICING_WINDOW { 0 } else { compared };
            }
            let variable = self.suspects[self.next_suspect] as usize;
            let value = self.value[variable];
            if self.side[variable].is_broken_by(value) {
                let score = value * value / f64::from(self.norm[variable]);
                best = if score >= best.0 { (score, Some(variable)) } else { best };
                self.next_suspect += 1;
                compared += 1;
            } else {
                self.is_suspect[variable] = false;
                self.suspects.swap_remove(self.next_suspect);
            }
        }
        if self.suspects.len() <= PRICING_WINDOW {
            self.next_suspect = 0;
        }
        effort.spend(100 + 4 * compared);
        best.1
    }
}
