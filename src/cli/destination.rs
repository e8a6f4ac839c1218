//! Files that a command writes: checked before the work starts, then replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::cli::failure::{Failure, Result};
use crate::cli::input::Input;
use crate::cli::{interrupt, output, replace};
use crate::formats::resolved;

/// A longer chain of symbolic links is taken for a loop.
const MAX_LINKS: usize = 40;

/// A path that was found fit to write to.
#[derive(Debug, Clone)]
pub struct Destination {
    /// As the user gave it.
    path: PathBuf,
    /// The file to replace, past any symbolic links. `None` for a device, a pipe, or a file that the process was
    /// started with open, which are all added to.
    file: Option<PathBuf>,
}

impl Destination {
    /// Refuses a `path` that cannot be written, and changes nothing.
    pub fn check(path: &Path) -> Result<Self> {
        let file = file_to_replace(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path: path.to_owned(), file })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder that the path names, from which a plan that is written there finds its drawing.
    pub fn folder(&self) -> &Path {
        self.path.parent().filter(|_| self.file.is_some()).unwrap_or(Path::new(""))
    }

    /// Whether writing would replace a file that holds anything.
    pub fn replaces(&self) -> bool {
        self.file.as_deref().is_some_and(|file| file.metadata().is_ok_and(|found| found.len() > 0))
    }

    /// Whether both are the same file.
    pub fn collides_with(&self, other: &Self) -> bool {
        self.file.is_some() && self.file == other.file
    }

    /// Replaces the file with `bytes`, keeping its permissions. A failure leaves the old file whole.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let written = match &self.file {
            Some(file) => interrupt::unbroken(|| replace::replace(file, bytes.as_ref())),
            // Opened a second time, a file would have two places to write at.
            None if is_behind(&self.path, Handle::stdout()) => return output::print(bytes),
            None if is_behind(&self.path, Handle::stderr()) => io::stderr().write_all(bytes.as_ref()),
            None => File::options().append(true).open(&self.path).and_then(|mut file| file.write_all(bytes.as_ref())),
        };
        written.map_err(|error| cannot_write(&self.path, &error))
    }

    /// Whether it is the file that `input` came from.
    pub fn holds(&self, input: &Input) -> bool {
        is_behind(&self.path, input.path.as_deref().map_or_else(Handle::stdin, open))
    }

    /// Whether it is `file`, by any name or link.
    pub fn is(&self, file: &Path) -> bool {
        is_behind(&self.path, open(file))
    }
}

/// Opens only a regular file, since a named pipe would wait for ever.
fn open(path: &Path) -> io::Result<Handle> {
    if path.is_file() { Handle::from_path(path) } else { Err(ErrorKind::NotFound.into()) }
}

/// Whether `path` is the regular file that `handle` has open.
fn is_behind(path: &Path, handle: io::Result<Handle>) -> bool {
    handle.is_ok_and(|handle| open(path).is_ok_and(|own| own == handle))
}

/// Whether `path` stands for an open file, as `/dev/fd/3` does.
fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some_and(|folder| folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd"))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::io(&format!("write {}", path.display()), error)
}

fn file_to_replace(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        _ if path == "-" => return Err(io::Error::other("standard output is for the result; name a file")),
        Ok(found) if found.is_dir() => return Err(io::Error::other("it is a folder")),
        Ok(found) if !found.is_file() => return Ok(None),
        Ok(found) if found.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(_) if is_behind(path, Handle::stdout()) || is_behind(path, Handle::stderr()) => return Ok(None),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut file = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        if is_descriptor(&file) {
            return fs::metadata(&file).map(|_| None);
        }
        let Ok(target) = fs::read_link(&file) else { break };
        file = file.with_file_name(target);
    }
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let (Some(folder), Some(name), false) = (file.parent(), file.file_name(), names_folder) else {
        return Err(io::Error::other("it names a folder"));
    };
    if !folder.is_dir() {
        return Err(io::Error::other("its folder does not exist"));
    }
    let file = resolved(folder)?.join(name);
    interrupt::unbroken(|| replace::check(&file))?;
    Ok(Some(file))
}
