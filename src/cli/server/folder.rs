//! The editor's files on the disk: the user's folder, and its drafts among the user's own data.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::cli::destination::Destination;
use crate::cli::input::read_file;
use crate::editor::Host;
use crate::formats::resolved;

pub struct Folder {
    path: PathBuf,
    /// `None` if the user has no home.
    drafts: Option<PathBuf>,
}

impl Folder {
    pub fn new(path: &Path) -> io::Result<Self> {
        let (whole, path) = (path.canonicalize()?, resolved(path)?);
        // The name must stay the same in every release, or drafts would be lost.
        let mut sum = flate2::Crc::new();
        sum.update(whole.as_os_str().as_encoded_bytes());
        let home =
            etcetera::choose_base_strategy().ok().map(|home| home.state_dir().unwrap_or_else(|| home.data_dir()));
        Ok(Self { drafts: home.map(|home| home.join(format!("floorsight/drafts/{:08x}", sum.sum()))), path })
    }

    fn draft_folder(&self) -> io::Result<&Path> {
        self.drafts.as_deref().ok_or_else(|| io::Error::other("there is no home folder"))
    }
}

/// The files of `folder` whose names are text.
fn files(folder: &Path) -> impl Iterator<Item = (String, fs::Metadata)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let named =
        entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path().metadata().ok()?)));
    named.filter(|(name, found)| found.is_file() && !name.starts_with('.'))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Destination::check(path)
        .and_then(|file| file.write(bytes))
        .map_err(|failure| io::Error::other(failure.message().rsplit(": ").next().unwrap_or_default().to_owned()))
}

impl Host for Folder {
    fn folder(&self) -> String {
        self.path.display().to_string()
    }

    fn names(&self) -> Vec<String> {
        files(&self.path).map(|(name, _)| name).collect()
    }

    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        let path = self.path.join(file);
        // A pipe or a terminal would keep the request waiting.
        if path.metadata()?.is_file() { read_file(&path) } else { Err(io::Error::other("it is not a file")) }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        replace(&self.path.join(name), bytes)
    }

    fn drafts(&self) -> Vec<(String, u64)> {
        let age = |found: fs::Metadata| Some(found.modified().ok()?.elapsed().ok()?.as_secs());
        self.drafts.iter().flat_map(|folder| files(folder)).map(|(key, found)| (key, age(found).unwrap_or(0))).collect()
    }

    fn read_draft(&self, key: &str) -> io::Result<Vec<u8>> {
        fs::read(self.drafts.as_ref().ok_or(ErrorKind::NotFound)?.join(key))
    }

    fn write_draft(&self, key: &str, bytes: Option<&[u8]>) -> io::Result<()> {
        let Some(bytes) = bytes else {
            let removed = self.drafts.as_ref().map_or(Ok(()), |folder| fs::remove_file(folder.join(key)));
            return removed.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) });
        };
        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(self.draft_folder()?)?;
        replace(&self.draft_folder()?.join(key), bytes)
    }
}
