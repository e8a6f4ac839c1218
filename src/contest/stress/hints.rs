//! Which known fault a program's answers look like.
//!
//! On a tiny input several faults give the same wrong answer. So of those that give it, the ones are
//! named that also disagree least with what the program printed for its other inputs.

use crate::contest::faults::Fault;
use crate::contest::grid::{Grid, Input};

/// How many cases are remembered, and up to what size.
const MOST_CASES: usize = 1500;
const MOST_CELLS: usize = 64;
/// No more faults are named than this.
const MOST_HINTS: usize = 3;

/// Small cases, each with what the program printed for it.
#[derive(Debug, Default)]
pub(super) struct Evidence(std::collections::VecDeque<(Grid, i64)>);

impl Evidence {
    pub(super) fn record(&mut self, input: &Input, output: &str) {
        let answered = input.cases.iter().zip(numbers(input, output).unwrap_or_default());
        for (case, answer) in
            answered.filter(|(case, _)| case.symbols.len() <= MOST_CELLS && case.cameras().count() < 7)
        {
            if self.0.len() == MOST_CASES {
                self.0.pop_front();
            }
            self.0.push_back((case.clone(), answer));
        }
    }

    /// The faults that would print the wrong `output` for `input`, or that could crash on it if there is none.
    pub(super) fn suspects(&self, input: &Input, output: Option<&str>) -> Vec<Fault> {
        let printed = output.and_then(|output| numbers(input, output));
        let explains = |fault: &Fault| {
            let answers: Option<Vec<i64>> = input.cases.iter().map(|case| fault.answer(case)).collect();
            answers.is_none() || answers == printed
        };
        let misses = |fault: Fault| {
            self.0.iter().filter(|(case, printed)| fault.answer(case).is_some_and(|answer| answer != *printed)).count()
        };
        let faults = Fault::all(input.problem).into_iter().filter(explains);
        let scored: Vec<(usize, Fault)> = faults.map(|fault| (misses(fault), fault)).collect();
        let fewest = scored.iter().map(|&(misses, _)| misses).min();
        let mut best: Vec<Fault> =
            scored.into_iter().filter_map(|(misses, fault)| (Some(misses) == fewest).then_some(fault)).collect();
        best.dedup_by_key(|fault| fault.name());
        best.truncate(MOST_HINTS);
        best
    }
}

/// What is amiss with an `output` that does not even have the form of the `expected` one.
pub(super) fn hint_on_form(output: &str, expected: &str) -> Option<&'static str> {
    let lines = |text: &str| text.lines().filter(|line| !line.trim().is_empty()).count();
    if lines(output) == 0 {
        Some("Your program printed nothing. Is a file left open for its input or output, as by `freopen` or `open`?")
    } else if lines(output) > lines(expected) {
        Some("Your output has extra lines. Is a debugging print or a prompt left in? Standard error is not judged.")
    } else if super::tokens(output).any(|token| token.parse::<i64>().is_err()) {
        Some("Your output has more than whole numbers. Print each answer alone, with no words or decimals.")
    } else {
        None
    }
}

/// The numbers of `output`, if it is one for each case.
fn numbers(input: &Input, output: &str) -> Option<Vec<i64>> {
    let numbers: Vec<i64> = super::tokens(output).map(|token| token.parse().ok()).collect::<Option<_>>()?;
    (numbers.len() == input.cases.len()).then_some(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_output_of_the_wrong_form_gets_its_own_hint() {
        for (output, words) in
            [("size 1 1\n1\n", "extra lines"), ("\n", "file left open"), ("blind: 1", "whole numbers")]
        {
            assert!(hint_on_form(output, "1\n").unwrap().contains(words));
        }
        assert_eq!(hint_on_form("2\n\n", "1\n"), None);
    }
}
