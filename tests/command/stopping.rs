//! Stopping a search early, by the time limit and by Ctrl-C.

use serde_json::Value;

use crate::support::run;

/// A hall with pillars, on which the best 25 cameras take far longer to prove than any test runs.
fn hall() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut row = || (0..90).map(|_| if random.u8(..50) == 0 { '#' } else { '.' }).collect::<String>() + "\n";
    format!("map = '''\n{}'''\n[defaults]\nrange = 24\nstep = 45\n", (0..90).map(|_| row()).collect::<String>())
}

fn assert_stopped_early(result: &Value) {
    assert_eq!(result["status"], "feasible");
    assert!(result["lower_bound"].as_u64().unwrap() < result["value"].as_u64().unwrap());
}

#[test]
fn the_time_limit_gives_an_answer_with_a_bound() {
    let run = run(&["place", "--cameras", "25", "--time-limit", "0.2", "--json"], hall()).exits(0);
    assert_stopped_early(&run.json());
    assert_eq!(run.stderr, "", "only a terminal gets a progress line");
}

#[test]
fn verify_says_when_a_stopped_search_left_nothing_to_check() {
    let arguments = ["place", "--coverage", "99", "--range", "200", "--time-limit", "0.000001", "--verify", "--json"];
    let run = run(&arguments, hall()).exits(1);
    assert_eq!(run.json()["status"], "unknown");
    assert!(run.stderr.contains("--verify cannot check"), "{}", run.stderr);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_and_termination_print_and_save_the_best_answer_and_exit_130() {
    [2, 15].into_iter().for_each(stop_by);
    // A run under `nohup` hands down that hangups are ignored.
    if !ignores_hangups() {
        stop_by(1);
    }
}

#[cfg(target_os = "linux")]
fn ignores_hangups() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let signals = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    u64::from_str_radix(signals.trim(), 16).unwrap() & 1 == 1
}

#[cfg(target_os = "linux")]
fn stop_by(signal: u32) {
    use std::fs;
    use std::process::Command;

    use crate::support::{Run, floorsight};

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("hall.toml"), hall()).unwrap();
    let mut command = floorsight(["place", "hall.toml", "--cameras", "25", "--json", "--save", "placed.toml"]);
    command.args(["--threads", "2"]);
    let mut child = command.current_dir(&folder).spawn().unwrap();
    // The search is under way once it has started a thread of its own, beside the one that listens.
    let threads = format!("/proc/{}/task", child.id());
    while child.try_wait().unwrap().is_none() && fs::read_dir(&threads).unwrap().count() < 3 {
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();

    let result = Run::from(child.wait_with_output().unwrap()).exits(130).json();
    assert_stopped_early(&result);
    let saved = Run::of(floorsight(["aim", "placed.toml", "--keep", "--json"]).current_dir(&folder), "").exits(0);
    assert_eq!(saved.json()["value"], result["value"]);
}
