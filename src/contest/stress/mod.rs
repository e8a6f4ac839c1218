//! Tests a user's solution on generated inputs, and shrinks the first that breaks it.

mod hints;
mod program;
mod report;
mod shrink;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::time::Duration;

pub use report::{Report, Verdict};

use super::faults::{Fault, textbook_answer};
use super::generate::Schedule;
use super::grid::{EMPTY, Grid, Input};
use super::{Problem, judge};
use crate::control::Control;
use crate::error::{Error, Result};
use hints::Evidence;
use program::{Ending, Run};
use report::Counterexample;
use shrink::Shrinker;

/// Shrinking ends once the program has run for this long in it, or this often.
const SHRINK_TIME: Duration = Duration::from_secs(30);
const SHRINK_RUNS: usize = 1000;
/// While a time-out is shrunk, a run counts as one after this much more than three times a usual run.
const IMPATIENCE: Duration = Duration::from_millis(300);
/// After so many whole timeouts, no more of the inputs found that way are checked to really time out.
const CONFIRMATIONS: u32 = 2;
/// The longest wait for a run that only decides a hint.
const PROBE_TIME: Duration = Duration::from_secs(3);

/// What [`stress`] is asked.
#[derive(Debug, Clone, Copy)]
pub struct Stress {
    /// The problem that the program solves.
    pub problem: Problem,
    /// Decides the inputs, together with `runs`.
    pub seed: u64,
    /// How many inputs to try.
    pub runs: usize,
    /// The time that the program has for one input.
    pub timeout: Duration,
}

/// Runs `command`, a program and its arguments, until it fails. `progress` is told of each run, in a few words.
///
/// # Errors
///
/// If the program cannot be started.
pub fn stress(asked: Stress, command: &[OsString], control: &Control, progress: &dyn Fn(String)) -> Result<Report> {
    if command.is_empty() {
        return Err(Error::input("there is no program to test"));
    }
    let mut run = |input: &Input, timeout| program::run(command, &input.to_string(), timeout, control);
    Session::new(asked, &mut run, progress).test()
}

/// The words of an output. A mark of the encoding, which some Windows programs write first, is not one.
fn tokens(output: &str) -> impl Iterator<Item = &str> {
    output.trim_start_matches('\u{feff}').split_ascii_whitespace()
}

/// One input, and what the program made of it.
#[derive(Debug, Clone)]
struct Trial {
    input: Input,
    expected: String,
    run: Run,
}

impl Trial {
    fn verdict(&self) -> Verdict {
        match self.run.ending {
            Ending::Finished if tokens(&self.run.output).eq(tokens(&self.expected)) => Verdict::Passed,
            Ending::Interrupted => Verdict::Passed,
            Ending::Finished | Ending::Flooded => Verdict::WrongAnswer,
            Ending::Crashed(_) => Verdict::RuntimeError,
            Ending::TimedOut => Verdict::TimeLimit,
        }
    }

    /// The first case whose answer is wrong or missing, or else the last.
    fn first_bad_case(&self) -> usize {
        let right = tokens(&self.run.output).zip(tokens(&self.expected)).take_while(|(got, expected)| got == expected);
        right.count().min(self.input.cases.len() - 1)
    }
}

/// A stress test under way.
struct Session<'a> {
    asked: Stress,
    program: &'a mut dyn FnMut(&Input, Duration) -> Result<Run>,
    progress: &'a dyn Fn(String),
    evidence: Evidence,
    /// The time of the quickest run that passed: mostly the program's start.
    quickest: Option<Duration>,
}

impl<'a> Session<'a> {
    fn new(
        asked: Stress,
        program: &'a mut dyn FnMut(&Input, Duration) -> Result<Run>,
        progress: &'a dyn Fn(String),
    ) -> Self {
        Self { asked, program, progress, evidence: Evidence::default(), quickest: None }
    }

    fn test(&mut self) -> Result<Report> {
        let Stress { problem, seed, runs, timeout } = self.asked;
        for (passed, input) in Schedule::new(problem, seed, runs).enumerate() {
            (self.progress)(format!("input {} of {runs}", passed + 1));
            let trial = self.try_input(input, timeout)?;
            if trial.run.ending == Ending::Interrupted {
                return Ok(Report::new(self.asked, passed, None));
            }
            if trial.verdict() != Verdict::Passed {
                let found_cells = trial.input.cells();
                let (smallest, is_minimal) = self.shrink(trial)?;
                let mut suspects = self.suspects(&smallest);
                if passed == 0 && problem == Problem::Cctv && !self.passes_with_a_camera()? {
                    suspects.clear();
                }
                let failure = Counterexample::new(smallest, found_cells, is_minimal, &suspects);
                return Ok(Report::new(self.asked, passed + 1, Some(failure)));
            }
        }
        Ok(Report::new(self.asked, runs, None))
    }

    fn try_input(&mut self, input: Input, timeout: Duration) -> Result<Trial> {
        let expected = judge::right_output(input.problem, &input.to_string())?;
        let run = (self.program)(&input, timeout)?;
        if run.ending == Ending::Finished {
            self.evidence.record(&input, &run.output);
            self.quickest = Some(self.quickest.map_or(run.time, |time| time.min(run.time)));
        }
        Ok(Trial { input, expected, run })
    }

    /// The first input may have no camera, and that is not why a program that never works fails on it.
    fn passes_with_a_camera(&mut self) -> Result<bool> {
        let room = Grid::from_fn(2, 2, |row, col| if (row, col) == (0, 0) { b'1' } else { EMPTY });
        let trial = self.try_input(Input::single(Problem::Cctv, room), self.asked.timeout.min(PROBE_TIME))?;
        Ok(trial.verdict() == Verdict::Passed)
    }

    fn suspects(&self, trial: &Trial) -> Vec<Fault> {
        let output = (trial.run.ending == Ending::Finished).then_some(trial.run.output.as_str());
        self.evidence.suspects(&trial.input, output)
    }

    /// The smallest input found that fails as `found` does, and whether no edit makes it smaller.
    fn shrink(&mut self, found: Trial) -> Result<(Trial, bool)> {
        let mut timeout = self.asked.timeout;
        if let (Ending::TimedOut, Some(quickest)) = (&found.run.ending, self.quickest) {
            timeout = timeout.min(3 * quickest + IMPATIENCE);
        }
        let guesses = self.guesses(&found);
        let (start, ending) = (found.input.clone(), found.run.ending.clone());
        let mut failures = vec![found];
        let (mut runs, mut spent, mut trouble) = (0, Duration::ZERO, None);
        let mut fails = |input: &Input| {
            if runs == SHRINK_RUNS || spent > SHRINK_TIME {
                return None;
            }
            (self.progress)(format!("found a failure; shrinking it, now {} cells", failures.last()?.input.cells()));
            let trial = self.try_input(input.clone(), timeout).map_err(|error| trouble = Some(error)).ok()?;
            (runs, spent) = (runs + 1, spent + trial.run.time);
            let same = trial.run.ending == ending && trial.verdict() != Verdict::Passed;
            let goes_on = trial.run.ending != Ending::Interrupted;
            failures.extend(same.then_some(trial));
            goes_on.then_some(same)
        };
        let mut shrinker = Shrinker::new(start, &mut fails);
        let guessed = guesses.into_iter().map(|guess| shrinker.offer(guess)).find(|&kept| kept != Some(false));
        let is_minimal = guessed != Some(None) && shrinker.finish().is_some();
        trouble.map_or(Ok(()), Err)?;
        let last = failures.len() - 1;
        let confirmed = if timeout < self.asked.timeout { self.confirm(&mut failures)? } else { last };
        Ok((failures.swap_remove(confirmed), is_minimal && confirmed == last))
    }

    /// Inputs that may skip most of the shrinking, the smallest first: the case at fault as shrunk
    /// on the model of a fault that fits, that case alone, and with the one before.
    fn guesses(&self, found: &Trial) -> Vec<Input> {
        let (problem, cases, bad) = (found.input.problem, &found.input.cases, found.first_bad_case());
        let alone = Input::single(problem, cases[bad].clone());
        let printed = tokens(&found.run.output).nth(bad).filter(|_| found.run.ending == Ending::Finished);
        let rehearse = |fault: Fault| {
            let mut fooled =
                |input: &Input| Some(fault.answer(&input.cases[0]) != textbook_answer(problem, &input.cases[0]));
            let mut shrinker = Shrinker::new(alone.clone(), &mut fooled);
            shrinker.finish();
            shrinker.best().clone()
        };
        let mut guesses: Vec<Input> = self.evidence.suspects(&alone, printed).into_iter().map(rehearse).collect();
        guesses.extend([alone, Input { problem, cases: cases[bad.saturating_sub(1)..=bad].to_vec() }]);
        guesses
    }

    /// Of ever smaller inputs that were given up on early, the place of a late one that really times
    /// out, as the first does.
    fn confirm(&mut self, failures: &mut [Trial]) -> Result<usize> {
        let (mut confirmed, mut refuted) = (0, failures.len());
        let mut next = refuted - 1;
        let mut spent = Duration::ZERO;
        while next > confirmed && spent < CONFIRMATIONS * self.asked.timeout {
            let input = failures[next].input.clone();
            (self.progress)(format!("found a failure; checking that {} cells take the whole timeout", input.cells()));
            failures[next] = self.try_input(input, self.asked.timeout)?;
            spent += failures[next].run.time;
            match failures[next].run.ending {
                Ending::TimedOut => confirmed = next,
                Ending::Interrupted => break,
                _ => refuted = next,
            }
            next = confirmed.midpoint(refuted);
        }
        Ok(confirmed)
    }
}
