//! The bytes of a file or of standard input, within the limit on size.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use crate::cli::failure::{Failure, Result};
use crate::cli::{clock, output};

const MAX_BYTES: u64 = 256 << 20;
/// Room that is reserved for input of unknown size. Pages that stay untouched cost nothing.
const FIRST_CAPACITY: u64 = 4 << 20;
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// All that a command was given to read.
#[derive(Debug)]
pub struct Input {
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    pub bytes: Vec<u8>,
    /// The price list and the files that it names, once it is read as a map.
    pub companions: Vec<PathBuf>,
}

impl Input {
    /// Reads `file`, or standard input if it is `-` or absent.
    pub fn read(file: Option<&Path>) -> Result<Self> {
        let path = file.filter(|&path| path != "-");
        let read = path.map_or_else(read_standard_input, read_file);
        let bytes = read.map_err(|error| Failure::io(&format!("read {}", name(path)), &error))?;
        Ok(Self { path: path.map(Path::to_owned), bytes, companions: Vec::new() })
    }

    /// The file's name without its folder, for a caption. Empty for standard input.
    pub fn file_name(&self) -> String {
        self.path.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The failure that shows `error` as lying in this input.
    pub fn blame(&self, error: floorsight::Error) -> Failure {
        Failure::from(error).in_file(&name(self.path.as_deref()))
    }
}

fn name(path: Option<&Path>) -> String {
    path.map_or_else(|| "<stdin>".to_owned(), |path| path.display().to_string())
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    require_within_limit(size)?;
    read_all(file, size + 1)
}

fn read_standard_input() -> io::Result<Vec<u8>> {
    let typed = io::stdin().is_terminal();
    if typed {
        output::note(&format!("waiting for input: paste it and press {END_OF_INPUT}, or name a file (see --help)"));
    }
    let bytes = read_all(io::stdin().lock(), FIRST_CAPACITY)?;
    if typed {
        // The time that a person takes to type is not the command's.
        clock::start();
    }
    Ok(bytes)
}

fn read_all(source: impl Read, capacity: u64) -> io::Result<Vec<u8>> {
    let mut source = source.take(MAX_BYTES);
    let mut bytes = Vec::with_capacity(capacity as usize);
    source.read_to_end(&mut bytes)?;
    if source.limit() == 0 {
        require_within_limit(MAX_BYTES + source.into_inner().read(&mut [0])? as u64)?;
    }
    Ok(bytes)
}

fn require_within_limit(size: u64) -> io::Result<()> {
    if size > MAX_BYTES {
        return Err(io::Error::other(format!("it is above the limit of {} MiB of input", MAX_BYTES >> 20)));
    }
    Ok(())
}
