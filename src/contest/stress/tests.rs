use super::*;
use crate::contest::grid::DOOR;
use crate::testing::trials;

const TIMEOUT: Duration = Duration::from_secs(30);

/// Tests a program that is only a function of its input and timeout. Returns the report and the runs of its shrinking.
fn test(problem: Problem, seed: u64, mut program: impl FnMut(&Input, Duration) -> Run) -> (Report, usize) {
    let mut runs = 0;
    let mut counted = |input: &Input, timeout| {
        assert!(input.is_legal(), "{input}");
        runs += 1;
        Ok(program(input, timeout))
    };
    let asked = Stress { problem, seed, runs: 300, timeout: TIMEOUT };
    let report = Session::new(asked, &mut counted, &|_| {}).test().unwrap();
    let shrinking = runs - report.runs;
    (report, shrinking)
}

/// The run of a program that gives `answer` for each case, and crashes where that is `None`.
fn answering(input: &Input, answer: impl Fn(&Grid) -> Option<i64>) -> Run {
    let answers: Vec<i64> = input.cases.iter().map_while(answer).collect();
    let ending = if answers.len() == input.cases.len() { Ending::Finished } else { Ending::Crashed("1".to_owned()) };
    let output = answers.iter().map(|answer| format!("{answer}\r\n")).collect();
    Run { ending, output, errors: String::new(), time: Duration::from_millis(1) }
}

#[test]
fn every_variant_of_every_fault_is_caught_early_and_shrunk_in_few_runs() {
    for problem in [Problem::Cctv, Problem::Jailbreak] {
        for fault in Fault::all(problem) {
            trials(1, |rng| {
                let (report, shrinking) =
                    test(problem, rng.u64(..), |input, _| answering(input, |case| fault.answer(case)));
                let failure = report.failure.unwrap_or_else(|| panic!("{fault:?} passed"));
                let (runs, input) = (report.runs, &failure.trial.input);
                assert!(
                    runs <= 200 && input.cells() <= 20 && shrinking <= 100,
                    "{fault:?}: {runs}, {shrinking}\n{input}"
                );
                assert!(failure.hints.iter().any(|hint| hint.contains(&fault.description())), "{fault:?}: {failure:?}");
            });
        }
    }
}

#[test]
fn a_fault_that_no_model_fits_is_shrunk_and_gets_no_hint() {
    trials(3, |rng| {
        let off_by_many = |case: &Grid| textbook_answer(Problem::Jailbreak, case).map(|doors| doors + doors / 4 * 1000);
        let (report, _) = test(Problem::Jailbreak, rng.u64(..), |input, _| answering(input, off_by_many));
        let failure = report.failure.unwrap();
        assert_eq!((failure.trial.expected.as_str(), failure.hints.len()), ("4\n", 0));
        assert!(failure.trial.input.cells() <= 30, "{}", failure.trial.input);
    });
}

#[test]
fn a_program_that_never_works_is_not_told_that_it_needs_a_camera() {
    trials(5, |rng| {
        let (report, _) = test(Problem::Cctv, rng.u64(..), |input, _| answering(input, |_| None));
        assert_eq!((report.runs, report.failure.unwrap().hints.len()), (1, 0));
    });
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    // It is wrong on its first input of 30 cells, and from then on crashes on every other.
    let mut first = None;
    let (report, _) = test(Problem::Jailbreak, 1, |input, _| {
        if first.is_none() && input.cells() < 30 {
            return answering(input, |case| textbook_answer(Problem::Jailbreak, case));
        }
        let is_first = first.get_or_insert_with(|| input.clone()) == input;
        answering(input, |_| is_first.then_some(1000))
    });
    assert_eq!((report.verdict, Some(report.failure.unwrap().trial.input)), (Verdict::WrongAnswer, first));
}

/// The input that is reported for a right program that `needs` so long for a case. It must really time out, and
/// shrinking must take only a few timeouts.
fn shrunk_time_out(needs: impl Fn(&Grid) -> Duration) -> Input {
    let needs = |input: &Input| input.cases.iter().map(&needs).sum::<Duration>();
    let (mut waited, mut found_cells) = (Duration::ZERO, None);
    let (report, _) = test(Problem::Jailbreak, 1, |input, timeout| {
        let (run, time) =
            (answering(input, |case| textbook_answer(Problem::Jailbreak, case)), needs(input).min(timeout));
        found_cells = found_cells.or((time == timeout).then(|| input.cells()));
        waited += found_cells.map_or(Duration::ZERO, |_| time);
        Run { ending: if time < timeout { run.ending } else { Ending::TimedOut }, time, ..run }
    });
    assert_eq!(report.verdict, Verdict::TimeLimit);
    let input = report.failure.unwrap().trial.input;
    assert!(
        needs(&input) >= TIMEOUT && Some(input.cells()) < found_cells && waited < 5 * TIMEOUT,
        "{waited:?}\n{input}"
    );
    input
}

#[test]
fn an_endless_loop_is_shrunk_to_a_tiny_case_in_a_few_timeouts() {
    let input = shrunk_time_out(|case| TIMEOUT * u32::from(textbook_answer(Problem::Jailbreak, case) > Some(1)));
    assert!(input.cases.len() == 1 && input.cells() <= 20, "{input}");
}

#[test]
fn trying_every_subset_of_doors_is_shrunk_only_as_far_as_it_really_times_out() {
    let input = shrunk_time_out(|case| Duration::from_micros(1 << case.find(DOOR).count().min(40)));
    assert!(input.cases.iter().any(|case| case.find(DOOR).count() >= 20), "{input}");
}

#[test]
fn a_slow_start_bounds_the_runs_of_shrinking() {
    let too_deep = |case: &Grid| textbook_answer(Problem::Jailbreak, case).filter(|&doors| doors < 30);
    let slow = |input: &Input, _| Run { time: Duration::from_secs(2), ..answering(input, too_deep) };
    let (report, shrinking) = test(Problem::Jailbreak, 1, slow);
    assert!(report.verdict == Verdict::RuntimeError && shrinking <= 16, "{shrinking}");
    assert!(report.text(None).unwrap().contains("shrinking stopped early"));
}
