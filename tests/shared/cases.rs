//! The contest cases with their known answers.

use std::fs;

use crate::shared;
use crate::support::{files_under, run};

#[test]
#[ignore = "reads ../shared"]
fn every_case_gives_its_answer_by_judge_and_by_aim_or_escape() {
    let files = files_under(&shared("cases")).into_iter();
    let inputs: Vec<_> = files.filter(|file| file.extension().is_some_and(|extension| extension == "in")).collect();
    assert!(!inputs.is_empty());
    for file in inputs {
        let [input, answer] = [&file, &file.with_extension("out")].map(|file| fs::read_to_string(file).unwrap());
        let expected: Vec<&str> = answer.split_whitespace().collect();
        let (problem, command) = if input.contains('$') { ("jailbreak", "escape") } else { ("cctv", "aim") };

        let judged = run(&["judge", problem], &input).exits(0).stdout;
        assert_eq!(judged.lines().collect::<Vec<_>>(), expected, "{}", file.display());

        let results = run(&[command, "--json"], &input).exits(0).json_lines();
        assert!(results.iter().all(|result| result["status"] == "optimal"), "{}", file.display());
        let values: Vec<String> = results.iter().map(|result| result["value"].to_string()).collect();
        assert_eq!(values, expected, "{}", file.display());
    }
}
