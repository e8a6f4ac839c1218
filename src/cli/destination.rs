//! Files that a command writes: checked before the work starts, then replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::cli::failure::{Failure, Result};
use crate::cli::input::Input;

/// A longer chain of symbolic links is taken for a loop.
const MAX_LINKS: usize = 40;

/// A path that was found fit to write to.
#[derive(Debug, Clone)]
pub struct Destination {
    /// As the user gave it.
    path: PathBuf,
    /// The file to replace, past any symbolic links. `None` for a device or a pipe, which is written in place.
    file: Option<PathBuf>,
}

impl Destination {
    /// Refuses a `path` that cannot be written, and changes nothing.
    pub fn check(path: &Path) -> Result<Self> {
        let file = file_to_replace(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// Like [`Self::check`], and also refuses the file that `input` came from.
    pub fn apart_from(input: &Input, path: &Path) -> Result<Self> {
        let destination = Self::check(path)?;
        if destination.holds(input) {
            let message = format!("{} is the input, and writing there would destroy it", path.display());
            return Err(Failure::new(message).with_help("choose another name"));
        }
        Ok(destination)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder that the path names, from which a plan that is written there finds its drawing.
    pub fn folder(&self) -> &Path {
        self.path.parent().filter(|_| self.file.is_some()).unwrap_or(Path::new(""))
    }

    /// Whether both are the same file.
    pub fn collides_with(&self, other: &Self) -> bool {
        self.file.is_some() && self.file == other.file
    }

    /// Replaces the file with `bytes`, keeping its permissions. A failure leaves the old file whole.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let written = match &self.file {
            Some(file) => replace(file, bytes.as_ref()),
            None => fs::write(&self.path, bytes),
        };
        written.map_err(|error| cannot_write(&self.path, &error))
    }

    fn holds(&self, input: &Input) -> bool {
        // Opening a named pipe again would wait for ever.
        let open = |path: &PathBuf| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let Some(target) = self.file.as_ref().and_then(open) else { return false };
        let source = input.path.as_ref().map_or_else(|| Handle::stdin().ok(), open);
        source.into_iter().chain(input.image.as_ref().and_then(open)).any(|source| source == target)
    }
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
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut file = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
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
    let file = folder.canonicalize()?.join(name);
    temporary_beside(&file)?;
    Ok(Some(file))
}

/// A file in the same folder, with the permissions of any new file, that is removed when dropped.
fn temporary_beside(file: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".floorsight-").make_in(file.with_file_name(""), |path| File::create_new(path))
}

fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut temporary = temporary_beside(file)?;
    if let Ok(old) = fs::metadata(file) {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(file)?;
    Ok(())
}
