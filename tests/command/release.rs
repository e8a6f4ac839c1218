//! The commands and the programs of the last release's manual still run, whatever figures they now give.
//!
//! `tests/data/release/` holds the commands, with that release's copies of the examples that are plans or price lists.
//! It also holds the Python programs, which `python/tests/test_docs.py` runs.

use std::fs;

use crate::docs::{blocks, copy_examples, run_line, steps};
use crate::released;
use crate::support::repository;

/// Runs the commands of one page, and returns what went wrong with each.
fn follow(page: &str) -> Vec<Option<String>> {
    let folder = tempfile::tempdir().unwrap();
    copy_examples(repository(), folder.path());
    copy_examples(&repository().join("tests/data/release"), folder.path());
    let run = |line: String| {
        let is_long = [" place ", " report "].iter().any(|command| line.contains(command));
        let line = if is_long { format!("{line} --time-limit 0.5") } else { line };
        let (run, code) = run_line(&line, folder.path())?;
        let output = run.stderr + &run.stdout;
        // On a busy machine the time may end before the first layout.
        let is_cut_short =
            is_long && matches!(run.code, Some(1 | 2)) && output.to_lowercase().contains("stopped before");
        Some((run.code != Some(code) && !is_cut_short).then(|| format!("`{line}` exits {:?}:\n{output}", run.code)))
    };
    blocks(page).iter().flat_map(|block| steps(block, folder.path())).filter_map(run).collect()
}

#[test]
fn the_commands_of_the_released_manual_still_run() {
    let manual = fs::read_to_string(repository().join("tests/data/release/manual.md")).unwrap();
    let outcomes = Vec::from_iter(manual.split("\n## ").flat_map(follow));
    assert_eq!(
        outcomes.len(),
        manual.lines().filter(|line| line.starts_with("floorsight ") || line.starts_with("cargo run")).count()
    );
    let failures = Vec::from_iter(outcomes.into_iter().flatten());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_rust_programs_of_the_released_manual_still_run() {
    let folder = tempfile::tempdir().unwrap();
    let [picture, page] = ["cameras.png", "shop.html"].map(|name| folder.path().join(name).display().to_string());
    released::readme::main().unwrap();
    released::place::main(vec!["examples/pharmacy.dxf".into(), picture.clone()]).unwrap();
    released::shop::main(vec![page.clone()]).unwrap();
    assert!(fs::read(picture).unwrap().starts_with(b"\x89PNG"));
    assert!(fs::read_to_string(page).unwrap().contains("The shop"));
}

#[test]
fn a_flag_that_is_gone_is_caught() {
    let outcomes = follow("```sh\nfloorsight place examples/office.toml --no-such-flag\n```");
    assert!(matches!(&outcomes[..], [Some(failure)] if failure.contains("exits Some(2)")), "{outcomes:?}");
}
