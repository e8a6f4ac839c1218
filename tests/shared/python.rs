//! Running the scripts of `bench/`.

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{Run, repository, run};

pub fn python(arguments: &[&str], input: &str) -> Run {
    let mut command = Command::new("python3");
    command.args(arguments).current_dir(repository());
    Run::of(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), input)
}

/// The result of `command` on `map` within a second, once `check.py` has accepted it. Both get `flags`.
pub fn checked(command: &str, map: &Path, flags: &[&str]) -> Value {
    let map = map.to_str().unwrap();
    let result = run(&[&[command, map, "--json", "--time-limit", "1"], flags].concat(), "").exits(0);
    python(&[&["bench/check.py", map], flags].concat(), &result.stdout).exits(0);
    result.json()
}

/// Holds our result on each row of `bench/cases.tsv` for which `file` gives a map to the row's value and bound.
pub fn check_rows(mut file: impl FnMut(&str) -> Option<std::path::PathBuf>) {
    let table = std::fs::read_to_string(repository().join("bench/cases.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let mut rows = rows.filter_map(|row| Some((file(row[1])?, row))).peekable();
    assert!(rows.peek().is_some());
    for (map, row) in rows {
        let budget = ["--cameras", row[2]];
        let result = checked(row[0], &map, if row[2].is_empty() { &[] } else { &budget });
        let [value, bound] = ["value", "lower_bound"].map(|key| result[key].as_u64().unwrap());
        assert!(value >= row[4].parse().unwrap() && bound <= row[3].parse().unwrap(), "{value}, {bound} on {row:?}");
    }
}
