//! `floorsight stress` on real processes: right, faulty and ill-behaved ones.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use crate::support::{Run, floorsight, repository, run};

/// The nine known faults, as `tests/programs` names them, each with some words of its hint.
pub const FAULTS: [(&str, &str, &str); 9] = [
    ("cctv", "greedy", "its own best direction"),
    ("cctv", "edge-scan", "from the edge"),
    ("cctv", "cameras-block", "stops a ray at another camera"),
    ("cctv", "missing-turn", "type 4 facing up and down and left"),
    ("cctv", "no-camera", "at least one camera"),
    ("jailbreak", "sealed-room", "sealed room"),
    ("jailbreak", "plain-queue", "first arrival"),
    ("jailbreak", "separate-paths", "own cheapest path"),
    ("jailbreak", "door-thrice", "more than once"),
];

/// The program in `tests/programs`. It is built here, since Cargo builds no example for a single test binary.
fn solution() -> &'static Path {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    BUILT.get_or_init(|| {
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("solution{}", std::env::consts::EXE_SUFFIX));
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition=2024", "-Copt-level=1", "tests/programs/solution.rs", "-o"]).arg(&program);
        assert!(rustc.current_dir(repository()).status().expect("rustc runs").success());
        program
    })
}

/// What the solution with `fault` makes of `input`.
pub fn solve(problem: &str, fault: &str, input: &str) -> Run {
    let mut command = Command::new(solution());
    Run::of(command.args([problem, fault]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), input)
}

fn stress_command(problem: &str, flags: &[&str], fault: &[&str]) -> Command {
    let mut command = floorsight(["stress", problem]);
    command.args(flags).arg("--").arg(solution()).arg(problem).args(fault);
    command
}

fn stress(problem: &str, flags: &[&str], fault: &[&str]) -> Run {
    Run::of(&mut stress_command(problem, flags, fault), "")
}

#[test]
fn each_known_fault_is_caught_shrunk_and_hinted_at() {
    for (problem, fault, hint) in FAULTS {
        let result = stress(problem, &["--json", "--seed", "1"], &[fault]).exits(1).json();
        assert_eq!(result["verdict"], if fault == "no-camera" { "runtime-error" } else { "wrong-answer" });
        assert!(result["runs"].as_u64().unwrap() <= 200, "{result}");
        assert!(result["hints"].to_string().contains(hint), "{fault}: {result}");
        let input = result["input"].as_str().unwrap();
        let rows = input.lines().skip(if problem == "cctv" { 1 } else { 2 });
        assert!(rows.flat_map(str::split_whitespace).map(str::len).sum::<usize>() <= 20, "{result}");
        assert_eq!(result["expected"], run(&["judge", problem, "--strict"], input).exits(0).stdout);
        assert_eq!(result["got"], solve(problem, fault, input).stdout);
    }
}

#[test]
fn a_right_solution_passes_and_saves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("failing.txt");
    for problem in ["cctv", "jailbreak"] {
        let flags = ["--json", "--seed", "5", "--runs", "40", "--save", path.to_str().unwrap()];
        let result = stress(problem, &flags, &["none"]).exits(0).json();
        assert_eq!(result, serde_json::json!({"verdict": "passed", "seed": 5, "runs": 40}));
    }
    assert!(!path.exists());
}

#[test]
fn a_failure_shows_the_input_both_answers_a_drawing_and_a_hint() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("failing.txt");
    let shown = stress("cctv", &["--seed", "3", "--save", path.to_str().unwrap()], &["greedy"]).exits(1);
    let shown = shown.prints("Wrong answer on input").prints("(seed 3)").prints("Expected:").prints("Got:");
    shown.prints(&fs::read_to_string(path).unwrap()).prints("The right answer:").prints("Hint, not a finding");
}

#[test]
fn the_printed_seed_repeats_a_run() {
    let first = stress("jailbreak", &["--json"], &["plain-queue"]).exits(1).json();
    assert_eq!(stress("jailbreak", &["--json", "--seed", &first["seed"].to_string()], &["plain-queue"]).json(), first);
}

#[test]
fn state_that_is_not_reset_shrinks_to_two_cases() {
    stress("jailbreak", &["--seed", "1"], &["no-reset"]).exits(1).prints("):\n2\n").prints("in one file");
}

#[test]
fn an_array_that_is_too_small_shrinks_to_its_edge() {
    let shown = stress("jailbreak", &["--seed", "1", "--runs", "40"], &["small-array"]).exits(1);
    shown.prints("Runtime error").prints("\n1\n2 99\n").prints("index out of bounds");
}

#[test]
fn hangs_floods_crashes_and_silence_each_get_their_verdict() {
    let cases = [
        ("hang", "time-limit"),
        ("flood", "wrong-answer"),
        ("noisy-crash", "runtime-error"),
        ("silent", "wrong-answer"),
    ];
    for (fault, verdict) in cases {
        let timeout = if fault == "hang" { "0.1" } else { "30" };
        let result = stress("jailbreak", &["--json", "--timeout", timeout], &[fault]).exits(1);
        assert!(result.stdout.len() < 50_000, "{fault}");
        assert_eq!((&result.json()["verdict"], &result.json()["runs"]), (&verdict.into(), &1.into()), "{fault}");
    }
}

#[test]
fn the_tail_of_standard_error_is_shown_as_text() {
    let shown = stress("cctv", &[], &["noisy-crash"]).exits(1).prints(r"\u{1b}[2Jlast words");
    assert!(shown.stdout.lines().count() < 50);
}

/// Waits for the lock that the solution's child holds as long as it lives, which is a minute if nobody ends it.
fn assert_child_is_gone(lock: &Path) {
    let file = File::open(lock).unwrap();
    assert!(soon(|| file.try_lock().is_ok()), "the child still runs");
}

/// Whether `holds` comes true within half a minute.
fn soon(holds: impl Fn() -> bool) -> bool {
    (0..3000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(10))).any(|_| holds())
}

#[test]
fn a_child_left_behind_is_ended_and_does_not_hold_up_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let lock = folder.path().join("lock");
    stress("cctv", &["--runs", "1"], &["leave-child", lock.to_str().unwrap()]).exits(0);
    assert_child_is_gone(&lock);
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_termination_end_the_whole_group_and_exit_130() {
    for signal in ["-INT", "-TERM"] {
        let folder = tempfile::tempdir().unwrap();
        let lock = folder.path().join("lock");
        let running = stress_command("cctv", &[], &["hang-with-child", lock.to_str().unwrap()]).spawn().unwrap();
        assert!(soon(|| fs::read(&lock).is_ok_and(|text| !text.is_empty())), "the child never started");
        assert!(
            Command::new("sh").args(["-c", &format!("kill {signal} {}", running.id())]).status().unwrap().success()
        );
        Run::from(running.wait_with_output().unwrap()).exits(130).prints("Interrupted");
        assert_child_is_gone(&lock);
    }
}

#[test]
fn a_command_that_cannot_start_exits_2() {
    run(&["stress", "cctv", "--", "no-such-program-here"], "").exits(2).says("cannot start no-such-program-here");
    run(&["stress", "cctv", "--", "python3 solution.py"], "").exits(2).says("no shell");
    run(&["stress", "cctv"], "").exits(2);
}

#[test]
fn saving_over_the_solution_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("solution.py");
    fs::write(&path, "mine").unwrap();
    let name = path.to_str().unwrap();
    stress("cctv", &["--save", name], &["silent", name]).exits(2).says("part of the command");
    assert_eq!(fs::read_to_string(path).unwrap(), "mine");
}
