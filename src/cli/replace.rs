//! Replaces a file whole or not at all, so that even a killed process leaves nothing beside it.
//!
//! On Linux the new file has no name until it is complete. Elsewhere, and on disks that cannot do that, it has a
//! hidden name from the start, and the next run that writes to the folder removes what a kill has left there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::{Builder, TempDir, TempPath};

/// A temporary name is this prefix and so many random letters and digits.
const PREFIX: &str = ".floorsight-";
const LETTERS: usize = 6;

/// No run that is alive leaves a temporary file empty, or a temporary folder alone, for this long.
const IDLE: Duration = Duration::from_secs(60);

fn names() -> Builder<'static, 'static> {
    let mut names = Builder::new();
    names.prefix(PREFIX).rand_bytes(LETTERS);
    names
}

/// Refuses a `file` that [`replace`] could not write as things stand.
pub fn check(file: &Path) -> io::Result<()> {
    #[cfg(windows)]
    require_closed(file)?;
    let folder = file.with_file_name("");
    sweep(&folder);
    tempfile::tempfile_in(folder).map(drop)
}

/// Windows does not replace a file that a program holds as Excel does. Such a file cannot be opened for deletion.
#[cfg(windows)]
fn require_closed(file: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE: u32 = 0x1_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match File::options().access_mode(DELETE).open(file) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
            Err(io::Error::other("it is open in another program; close it there, or choose another name"))
        }
        _ => Ok(()),
    }
}

/// Gives `file` these `bytes`, and keeps its permissions.
pub fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = file.with_file_name("");
    let fill = |mut new: &File| {
        // The lock tells `sweep` that this run is alive. Where there are no locks, it removes no such file.
        _ = new.try_lock();
        if let Ok(old) = fs::metadata(file) {
            new.set_permissions(old.permissions())?;
        }
        new.write_all(bytes)?;
        new.sync_all()
    };
    if cfg!(target_os = "linux")
        && let Ok(new) = tempfile::tempfile_in(&folder)
    {
        fill(&new)?;
        if let Ok(name) = link(&new, &folder) {
            return Ok(name.persist(file)?);
        }
    }
    let new = names().make_in(&folder, |path| File::create_new(path))?;
    fill(new.as_file())?;
    Ok(new.persist(file).map(drop)?)
}

/// Gives a temporary name in `folder` to a `file` that has none.
#[cfg(unix)]
fn link(file: &File, folder: &Path) -> io::Result<TempPath> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};

    let open = format!("/proc/self/fd/{}", file.as_raw_fd());
    let named = names().make_in(folder, |path| Ok(linkat(CWD, &open, CWD, path, AtFlags::SYMLINK_FOLLOW)?))?;
    Ok(named.into_temp_path())
}

#[cfg(not(unix))]
fn link(_: &File, _: &Path) -> io::Result<TempPath> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A folder within `folder` that is removed when it is dropped, or else by a later [`sweep`].
pub fn temporary_folder(folder: &Path) -> io::Result<TempDir> {
    names().tempdir_in(folder)
}

/// Removes the temporary files and folders that killed runs have left in `folder`.
pub fn sweep(folder: &Path) {
    let is_ours = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let letters = name.as_encoded_bytes().strip_prefix(PREFIX.as_bytes());
        letters.is_some_and(|letters| letters.len() == LETTERS && letters.iter().all(u8::is_ascii_alphanumeric))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_ours) {
        let (path, Ok(found)) = (entry.path(), entry.metadata()) else { continue };
        let is_idle = found.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > IDLE));
        let is_free = || File::open(&path).is_ok_and(|file| file.try_lock().is_ok());
        if found.is_dir() && is_idle {
            _ = fs::remove_dir_all(&path);
        } else if found.is_file() && (found.len() > 0 || is_idle) && is_free() {
            _ = fs::remove_file(&path);
        }
    }
}
