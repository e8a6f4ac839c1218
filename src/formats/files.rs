//! The bytes of an input and of the files that it names, from the disk or from the caller's resolver.

use std::collections::BTreeSet;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use floorsight_base::lock;

use crate::error::{Error, ErrorKind, Result};

/// The most bytes of input that are read.
const MAX_INPUT: u64 = 256 << 20;

type Resolver = dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync;

/// Where the files that a map names come from. By default that is the disk.
// Nothing of ours is half changed while a resolver runs, so its panic leaves the options and a reading whole.
#[derive(Clone, Default)]
pub(super) struct Files {
    resolver: Option<Arc<AssertUnwindSafe<Box<Resolver>>>>,
    /// Each file that one reading has asked for, whether or not it was there.
    named: Arc<Mutex<BTreeSet<PathBuf>>>,
}

impl Files {
    pub(super) fn of(resolver: impl Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self { resolver: Some(Arc::new(AssertUnwindSafe(Box::new(resolver)))), named: Arc::default() }
    }

    /// The same files for a new reading, which has named none yet.
    pub(super) fn anew(&self) -> Self {
        Self { resolver: self.resolver.clone(), named: Arc::default() }
    }

    /// Notes that the input names `file`. Looking for it or loading it does so too.
    pub(super) fn note(&self, file: &Path) {
        lock(&self.named).insert(file.to_owned());
    }

    pub(super) fn named(&self) -> Vec<PathBuf> {
        lock(&self.named).iter().cloned().collect()
    }

    pub(super) fn has(&self, file: &Path) -> bool {
        self.note(file);
        self.resolver.as_ref().map_or_else(|| file.is_file(), |resolver| (resolver.0)(file).is_ok())
    }

    pub(super) fn load(&self, file: &Path) -> Result<Vec<u8>> {
        self.note(file);
        match &self.resolver {
            Some(resolver) => {
                let bytes = (resolver.0)(file).map_err(|cause| unread(file, cause))?;
                require_input_size(bytes.len() as u64).map(|()| bytes)
            }
            // A map must not be able to make its reader wait on a pipe or a terminal.
            None if file.metadata().is_ok_and(|found| !found.is_file()) => Err(unread(file, "it is not a file")),
            None => load_from_disk(file),
        }
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if self.resolver.is_some() { "Resolver" } else { "Disk" })
    }
}

/// The bytes of the file at `path`, within the limit on input.
pub(super) fn load_from_disk(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(|cause| unread(path, cause))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    require_input_size(size)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    // A pipe or a device gives no size.
    file.take(MAX_INPUT + 1).read_to_end(&mut bytes).map_err(|cause| unread(path, cause))?;
    require_input_size(bytes.len() as u64)?;
    Ok(bytes)
}

pub(super) fn require_input_size(bytes: u64) -> Result<()> {
    if bytes > MAX_INPUT { Err(Error::limit("the input is larger than the limit of 256 MiB")) } else { Ok(()) }
}

fn unread(path: &Path, cause: impl fmt::Display) -> Error {
    let message = format!("cannot read {}: {cause}", path.display());
    Error::new(ErrorKind::Io, message.rsplit_once(" (os error").map_or(message.as_str(), |(words, _)| words))
}
