//! A teacher's test set, in the layout of a Kattis problem.

use super::random::Random;
use super::{Shape, any_case, fooling, largest, styles};
use crate::contest::faults::{Fault, textbook_answer};
use crate::contest::grid::{Grid, Input};
use crate::contest::{Problem, judge};
use crate::error::Result;

/// The files of a test set, each with its path below `data` and its text. Every known fault fails on it.
///
/// # Errors
///
/// Only through a bug: the answers come from `judge --strict`, which refuses an illegal input.
pub fn suite(problem: Problem, seed: u64) -> Result<Vec<(String, String)>> {
    let random = &mut Random::new(seed);
    let sample = |cells| {
        ("sample".to_owned(), file(random, problem, cells, 3, |random, shape| styles(problem)[0].1(random, shape)))
    };
    let samples = [20, 48].map(sample).to_vec();
    let mut secret = extremes(random, problem);
    secret.extend(Fault::groups(problem).iter().flat_map(|faults| against(random, problem, faults)));
    for &(name, draw) in styles(problem) {
        let cells = if problem == Problem::Cctv { 64 } else { 400 };
        secret.push((name.to_owned(), file(random, problem, cells, 20, draw)));
    }
    secret.extend(largest(random, problem).into_iter().map(|(name, input)| (format!("largest-{name}"), input)));

    let mut files = Vec::new();
    for (folder, inputs) in [("sample", samples), ("secret", secret)] {
        for (number, (name, input)) in (1..).zip(inputs) {
            let text = input.to_string();
            files.push((format!("{folder}/{number:02}-{name}.ans"), judge::right_output(problem, &text)?));
            files.push((format!("{folder}/{number:02}-{name}.in"), text));
        }
    }
    Ok(files)
}

/// An input of `count` cases, if the problem allows so many, each of up to `cells` cells.
fn file(
    random: &mut Random,
    problem: Problem,
    cells: usize,
    count: usize,
    draw: impl Fn(&mut Random, Shape) -> Grid,
) -> Input {
    let case = |_| {
        let shape = Shape::random(random, problem, cells, 6);
        draw(random, shape)
    };
    Input { problem, cases: problem.cases().take(count).map(case).collect() }
}

/// The least size, the thinnest maps, and the most cases.
fn extremes(random: &mut Random, problem: Problem) -> Vec<(String, Input)> {
    let (least, most) = problem.sides().into_inner();
    let sizes = [("smallest", least, least), ("fewest-rows", least, most), ("fewest-columns", most, least)];
    let mut inputs = Vec::new();
    for (name, rows, cols) in sizes {
        let case = any_case(random, problem, Shape { rows, cols, pieces: (rows * cols).min(2) });
        inputs.push((name.to_owned(), Input::single(problem, case)));
    }
    if problem == Problem::Jailbreak {
        let many = file(random, problem, 60, usize::MAX, |random, shape| any_case(random, problem, shape));
        inputs.push(("most-cases".to_owned(), many));
    }
    inputs
}

/// As many inputs as it takes to fool each of `faults`, named after them.
pub(super) fn against(random: &mut Random, problem: Problem, faults: &[Fault]) -> Vec<(String, Input)> {
    let mut inputs = Vec::new();
    let mut left = faults.to_vec();
    while let Some(&first) = left.first() {
        let case = fooling(random, problem, &left, 42);
        let (before, right) = (left.len(), textbook_answer(problem, &case));
        // A solution that expects a camera often prints 0, so that must not be right by luck.
        left.retain(|fault| fault.answer(&case).or(Some(0)) == right);
        if left.len() < before {
            inputs.push((first.name(), Input::single(problem, case)));
        }
    }
    inputs
}
