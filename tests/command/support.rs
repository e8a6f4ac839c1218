//! Running the command and looking at what it did.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

/// The repository, where commands run unless a test says otherwise.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The files in `folder` and below it.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The command with `arguments`, free of the settings that change its looks, and with its streams piped.
pub fn floorsight(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_floorsight"));
    command.args(arguments).current_dir(repository());
    for setting in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS"] {
        command.env_remove(setting);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs `floorsight` with `arguments` and with `input` on its standard input.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    Run::of(&mut floorsight(arguments), input)
}

/// Runs the words of `line` in `folder`.
pub fn run_in(folder: &Path, line: &str) -> Run {
    Run::of(floorsight(line.split(' ')).current_dir(folder), "")
}

/// Runs `line` among the stored plans.
pub fn ask(line: &str) -> Run {
    run_in(&repository().join("tests/data/plans"), line)
}

/// The zone called `name` in the JSON of an `answer` about cameras.
#[track_caller]
pub fn zone<'a>(answer: &'a Value, name: &str) -> &'a Value {
    answer["coverage"]["zones"]
        .as_array()
        .unwrap()
        .iter()
        .find(|zone| zone["name"] == name)
        .expect("the zone is listed")
}

/// The JSON of `question` about the `plan` in this text, which is verified and exits with `code`.
#[track_caller]
pub fn answer(question: &str, plan: &str, code: i32) -> Value {
    run(&Vec::from_iter(question.split(' ').chain(["--json", "--verify"])), plan).exits(code).json()
}

/// A finished run.
#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command.spawn().expect("the command starts");
        let (stdin, input) = (child.stdin.take(), input.as_ref());
        std::thread::scope(|scope| {
            // A command may end without reading all of its input.
            scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
            child.wait_with_output().expect("the command ends").into()
        })
    }

    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard output holds `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in standard output:\n{}", self.stdout);
        self
    }

    /// Asserts that standard error holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in standard error:\n{}", self.stderr);
        self
    }

    /// Standard output as one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:#?}"))
    }

    /// Standard output as one JSON value a line.
    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect("each line is JSON")).collect()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the command writes UTF-8");
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}
