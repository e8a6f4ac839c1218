//! What a stress test found, as JSON and for the terminal.

use std::fmt::Write;

use serde::Serialize;

use super::hints::hint_on_form;
use super::program::Ending;
use super::{Stress, Trial, tokens};
use crate::analysis::{AimOptions, EscapeOptions, Status, aim, escape};
use crate::contest::Problem;
use crate::contest::faults::Fault;
use crate::contest::grid::Input;
use crate::control::Control;
use crate::error::Result;
use crate::formats::{Format, ReadOptions, read};
use crate::render::terminal::{Drawing, Screen, headline, paragraphs, verdict, wrapped};
use crate::render::text::inert;
use crate::render::words::{count, decimal};

/// The bytes of the program's output that are reported.
const MOST_OUTPUT: usize = 16 << 10;
/// The lines of an input, and of what the program wrote, that are shown, and the characters of each.
const INPUT_LINES: usize = 40;
const OUTPUT_LINES: usize = 12;
const LINE_LENGTH: usize = 200;

/// How a program did, in a judge's terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It was right on every input that it was given.
    Passed,
    /// It printed something else than the answer.
    WrongAnswer,
    /// It ended with a signal or an exit code other than 0.
    RuntimeError,
    /// It did not end within the timeout.
    TimeLimit,
}

/// The result of a stress test. Serialised, it is the command's JSON result.
#[derive(Debug, Clone, Serialize)]
pub struct Report {
    /// How the program did.
    pub verdict: Verdict,
    seed: u64,
    /// The inputs that were tried, up to the first failure.
    pub(super) runs: usize,
    #[serde(flatten)]
    pub(super) failure: Option<Counterexample>,
    #[serde(skip)]
    asked: Stress,
}

/// The smallest failing input that was found.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Counterexample {
    input: String,
    expected: String,
    got: String,
    stderr: String,
    pub(super) hints: Vec<String>,
    #[serde(skip)]
    pub(super) trial: Trial,
    /// The cells of the input before it was shrunk.
    #[serde(skip)]
    found_cells: usize,
    /// Whether shrinking came to its end.
    #[serde(skip)]
    is_minimal: bool,
}

impl Counterexample {
    pub(super) fn new(trial: Trial, found_cells: usize, is_minimal: bool, suspects: &[Fault]) -> Self {
        let by_fault = |fault: &Fault| format!("This is just what happens to a solution that {}", fault.description());
        let mut hints: Vec<String> = suspects.iter().map(by_fault).collect();
        if is_minimal && trial.input.cases.len() > 1 && trial.verdict() != Verdict::TimeLimit {
            let hint = "It fails only with all of these cases in one file. Is everything reset between cases, and is \
                        each answer on a line of its own?";
            hints = vec![hint.to_owned()];
        }
        let output = &trial.run.output;
        if trial.run.ending == Ending::Finished {
            hints = hint_on_form(output, &trial.expected).map_or(hints, |hint| vec![hint.to_owned()]);
        }
        Self {
            input: trial.input.to_string(),
            expected: trial.expected.clone(),
            got: output[..output.floor_char_boundary(MOST_OUTPUT)].to_owned(),
            stderr: trial.run.errors.clone(),
            hints,
            trial,
            found_cells,
            is_minimal,
        }
    }

    fn shrinking(&self) -> String {
        let (found, now) = (self.found_cells, self.trial.input.cells());
        let size = if now < found { format!("shrunk from {found} cells to {now}") } else { count(now, "cell") };
        format!("Input ({size}{}):", if self.is_minimal { "" } else { "; shrinking stopped early" })
    }

    /// The right answer of the case at fault, drawn.
    fn drawing(&self, screen: Screen) -> Result<String> {
        let (Input { problem, cases }, bad) = (&self.trial.input, self.trial.first_bad_case());
        if cases[bad].rows > INPUT_LINES {
            return Ok(String::new());
        }
        let format = if *problem == Problem::Cctv { Format::Cctv } else { Format::Jailbreak };
        let text = Input::single(*problem, cases[bad].clone()).to_string();
        let plan = read(text.as_bytes(), &ReadOptions::new().format(format))?.plans.remove(0);
        let control = &Control::new().threads(1);
        let drawing = match problem {
            Problem::Cctv => Drawing::of_cameras(&plan, &aim(&plan, &AimOptions::new(), control)?, screen),
            Problem::Jailbreak => Drawing::of_escape(&plan, &escape(&plan, &EscapeOptions::new(), control)?, screen),
        };
        let case = if cases.len() > 1 { format!(" to case {}", bad + 1) } else { String::new() };
        Ok(headline(&format!("The right answer{case}:")) + &drawing.to_string())
    }
}

impl Report {
    pub(super) fn new(asked: Stress, runs: usize, failure: Option<Counterexample>) -> Self {
        let verdict = failure.as_ref().map_or(Verdict::Passed, |failure| failure.trial.verdict());
        Self { verdict, seed: asked.seed, runs, failure, asked }
    }

    /// The input that the program fails on, if there is one.
    pub fn failing_input(&self) -> Option<&str> {
        self.failure.as_ref().map(|failure| failure.input.as_str())
    }

    /// The report for a terminal of `width` columns.
    ///
    /// # Errors
    ///
    /// Only through a bug: the input that it draws is legal.
    pub fn text(&self, width: Option<usize>) -> Result<String> {
        let (runs, seed, screen) = (self.runs, self.seed, Screen::new(width, true));
        let Some(failure) = &self.failure else {
            return Ok(if runs == self.asked.runs {
                verdict(Status::Optimal, &format!("Passed: right on {} (seed {seed}).", count(runs, "input")))
            } else {
                let planned = self.asked.runs;
                verdict(Status::Feasible, &format!("Interrupted: right on {runs} of {planned} inputs (seed {seed})."))
            });
        };
        let (kind, cause) = match &failure.trial.run.ending {
            Ending::Crashed(status) => ("Runtime error", format!(": the program ended with {status}")),
            Ending::TimedOut => {
                ("Time limit", format!(": the program did not end in {} s", decimal(self.asked.timeout.as_secs_f64())))
            }
            Ending::Flooded => ("Wrong answer", ": the program printed more than 1 MiB and was ended".to_owned()),
            Ending::Finished | Ending::Interrupted => ("Wrong answer", String::new()),
        };
        let hint = |hint: &String| wrapped(&format!("Hint, not a finding: {hint}"), screen);
        let cut =
            if failure.input.lines().count() > INPUT_LINES { "--save PATH writes the whole input.\n" } else { "" };
        Ok(paragraphs([
            verdict(Status::Infeasible, &format!("{kind} on input {runs} (seed {seed}){cause}.")),
            headline(&failure.shrinking()) + &first_lines(&failure.input, INPUT_LINES) + cut,
            answer("Expected:", &failure.expected) + &answer("Got:     ", &failure.got),
            errors(&failure.stderr),
            failure.drawing(screen)?,
            failure.hints.iter().map(hint).collect(),
        ]))
    }
}

/// An output beside its `label` if it is one short line, else below.
fn answer(label: &str, output: &str) -> String {
    match output.trim().lines().count() {
        _ if tokens(output).next().is_none() => format!("{label} (nothing)\n"),
        1 => format!("{label} {}", first_lines(output.trim(), 1)),
        _ => format!("{}\n{}", label.trim_end(), first_lines(output, OUTPUT_LINES)),
    }
}

fn errors(text: &str) -> String {
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let tail = lines[lines.len().saturating_sub(OUTPUT_LINES)..].iter().map(|line| shown(line));
    if lines.is_empty() {
        String::new()
    } else {
        headline("The end of its standard error:") + &tail.collect::<String>()
    }
}

fn first_lines(text: &str, most: usize) -> String {
    let mut lines: String = text.lines().take(most).map(shown).collect();
    if let more @ 1.. = text.lines().skip(most).count() {
        _ = writeln!(lines, "... and {}", count(more, "more line"));
    }
    lines
}

/// One line of a program's text, cut short and made inert.
fn shown(line: &str) -> String {
    let end = line.char_indices().nth(LINE_LENGTH).map_or(line.len(), |(at, _)| at);
    format!("{}{}\n", inert(&line[..end].replace('\t', "    ")), if end < line.len() { "..." } else { "" })
}
