//! `floorsight generate`: one contest input, or a teacher's test set.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::contest::{self, Problem, Size};
use clap::Args;

use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::{interrupt, output, replace, values};

const EXAMPLES: &str = "\
Examples:
  floorsight generate cctv --seed 7 --rows 8 --cols 8 --cameras 5
  floorsight generate jailbreak --seed 7 --cases 100 --rows 100 --cols 100
  floorsight generate jailbreak --seed 1 --suite jailbreak";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The contest problem
    problem: Problem,

    /// The same seed gives the same bytes on every platform [default: a new one, which is printed]
    #[arg(long, value_name = "N", value_parser = values::whole::<u64>, allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Write a test set with answers into this new or empty folder, in the Kattis layout
    #[arg(long, value_name = "DIR", conflicts_with = "SizeFlags")]
    suite: Option<PathBuf>,

    #[command(flatten)]
    size: SizeFlags,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Size (what is left out is drawn within the contest's limits)")]
struct SizeFlags {
    /// The rows of the grid
    #[arg(long, value_name = "N", value_parser = values::positive_count, allow_negative_numbers = true)]
    rows: Option<usize>,

    /// The columns of the grid
    #[arg(long, value_name = "N", value_parser = values::positive_count, allow_negative_numbers = true)]
    cols: Option<usize>,

    /// For cctv: the cameras
    #[arg(long, value_name = "N", value_parser = values::whole::<usize>, allow_negative_numbers = true)]
    cameras: Option<usize>,

    /// For jailbreak: the prisoners of each case
    #[arg(long, value_name = "N", value_parser = values::whole::<usize>, allow_negative_numbers = true)]
    prisoners: Option<usize>,

    /// For jailbreak: the cases
    #[arg(long, value_name = "N", value_parser = values::positive_count, allow_negative_numbers = true)]
    cases: Option<usize>,
}

impl SizeFlags {
    fn size(&self, problem: Problem) -> Result<Size> {
        let Self { rows, cols, cameras, prisoners, cases } = *self;
        match problem {
            Problem::Cctv if prisoners.or(cases).is_some() => {
                Err(Failure::new("--prisoners and --cases are for jailbreak").with_help("cctv takes --cameras"))
            }
            Problem::Jailbreak if cameras.is_some() => {
                Err(Failure::new("--cameras is for cctv").with_help("jailbreak takes --prisoners and --cases"))
            }
            _ => Ok(Size { rows, cols, pieces: cameras.or(prisoners), cases }),
        }
    }
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let seed = self.seed.unwrap_or_else(values::new_seed);
        if let Some(folder) = &self.suite {
            let cannot_write = |error| Failure::io(&format!("write the test set to {}", folder.display()), &error);
            replace::sweep(folder);
            require_empty(folder).map_err(cannot_write)?;
            let files = contest::suite(self.problem, seed)?;
            write_data(folder, &files).map_err(cannot_write)?;
            let (inputs, data) = (files.len() / 2, folder.join("data"));
            output::note(&format!("wrote {inputs} inputs with their answers to {} (seed {seed})", data.display()));
        } else {
            output::print(contest::generate(self.problem, seed, self.size.size(self.problem)?)?)?;
            if self.seed.is_none() {
                output::note(&format!("seed {seed}"));
            }
        }
        Ok(Outcome::Answered)
    }
}

fn require_empty(folder: &Path) -> io::Result<()> {
    match fs::read_dir(folder).map(|mut entries| entries.next()) {
        Ok(Some(_)) => Err(io::Error::other("the folder is not empty")),
        Err(error) if error.kind() != ErrorKind::NotFound || folder.as_os_str().is_empty() => Err(error),
        _ => Ok(()),
    }
}

/// Writes `files` into the folder `data` within `folder`. It appears whole or not at all.
fn write_data(folder: &Path, files: &[(String, String)]) -> io::Result<()> {
    // Ctrl-C now lets the few files be finished, so that no temporary folder stays behind.
    interrupt::watch();
    fs::create_dir_all(folder)?;
    let temporary = replace::temporary_folder(folder)?;
    let data = temporary.path().join("data");
    for (name, text) in files {
        let path = data.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)?;
    }
    fs::rename(data, folder.join("data"))
}
