//! `floorsight generate`: one input, and a teacher's suite.

use std::fs;
use std::path::Path;

use crate::stress::{FAULTS, solve};
use crate::support::run;

/// The inputs in `folder`, each with its answer, in the order of their names.
fn cases(folder: &Path) -> Vec<(String, String)> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == "in");
    paths.sort();
    let text = |path: &Path| fs::read_to_string(path).unwrap();
    paths.iter().map(|path| (text(path), text(&path.with_extension("ans")))).collect()
}

#[test]
fn a_suite_is_legal_has_right_answers_and_defeats_every_fault() {
    for problem in ["cctv", "jailbreak"] {
        let folder = tempfile::tempdir().unwrap();
        run(&["generate", problem, "--seed", "2", "--suite", folder.path().to_str().unwrap()], "").exits(0);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        let [samples, secret] = ["data/sample", "data/secret"].map(|part| cases(&folder.path().join(part)));
        assert!(!samples.is_empty());
        for (input, answer) in samples.iter().chain(&secret) {
            run(&["judge", problem, "--strict"], input).exits(0);
            assert_eq!(&solve(problem, "none", input).stdout, answer);
        }
        for (_, fault, _) in FAULTS.iter().filter(|fault| fault.0 == problem) {
            assert!(secret.iter().any(|(input, answer)| &solve(problem, fault, input).stdout != answer), "{fault}");
        }
    }
}

#[test]
fn a_folder_that_is_not_empty_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mine = folder.path().join("notes.txt");
    fs::write(&mine, "mine").unwrap();
    run(&["generate", "cctv", "--suite", folder.path().to_str().unwrap()], "").exits(2).says("not empty");
    run(&["generate", "cctv", "--suite", mine.to_str().unwrap()], "").exits(2);
    assert_eq!((fs::read_dir(folder.path()).unwrap().count(), fs::read_to_string(mine).unwrap()), (1, "mine".into()));
}

#[test]
fn sizes_and_counts_are_kept_to() {
    let office = run(&["generate", "cctv", "--rows", "3", "--cols", "40", "--cameras", "11"], "").exits(0).stdout;
    let (header, body) = office.split_once('\n').unwrap();
    assert_eq!((header, body.matches(['1', '2', '3', '4', '5']).count()), ("3 40", 11));
    let prisons = run(&["generate", "jailbreak", "--cases", "4", "--prisoners", "5"], "").exits(0).stdout;
    assert_eq!(prisons.matches('$').count(), 20);
    assert_eq!(run(&["judge", "jailbreak"], prisons).exits(0).stdout.lines().count(), 4);
}

#[test]
fn the_printed_seed_repeats_an_input() {
    let first = run(&["generate", "jailbreak"], "").exits(0);
    let seed = first.stderr.trim().strip_prefix("seed ").unwrap();
    assert_eq!(run(&["generate", "jailbreak", "--seed", seed], "").stdout, first.stdout);
}

#[test]
fn impossible_requests_exit_2() {
    run(&["generate", "cctv", "--rows", "2", "--cols", "2", "--cameras", "5"], "").exits(2).says("do not fit");
    run(&["generate", "cctv", "--rows", "999999", "--cols", "999999"], "").exits(2).says("25 million");
    run(&["generate", "jailbreak", "--prisoners", &usize::MAX.to_string()], "").exits(2);
    run(&["generate", "jailbreak", "--cases", "600000", "--rows", "2", "--cols", "2"], "").exits(2).says("cases");
    run(&["generate", "cctv", "--cases", "2"], "").exits(2).says("for jailbreak");
    run(&["generate", "cctv", "--suite", "unused", "--rows", "2"], "").exits(2).says("--rows");
}
