//! How a file in one folder names another file.

use std::path::{Component, Path, PathBuf};

/// `folder` from the root, past any symbolic links if it exists.
fn rooted(folder: &Path) -> PathBuf {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    folder.canonicalize().or_else(|_| std::path::absolute(folder)).unwrap_or_else(|_| folder.to_owned())
}

/// The path that leads from `folder` to `file`. It is absolute if they are on different drives.
pub(super) fn relative(file: &Path, folder: &Path) -> PathBuf {
    let (Some(home), Some(name)) = (file.parent(), file.file_name()) else { return file.to_owned() };
    let (home, folder) = (rooted(home), rooted(folder));
    let shared = home.components().zip(folder.components()).take_while(|(one, other)| one == other).count();
    if shared == 0 {
        return home.join(name);
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(home.components().skip(shared)).collect::<PathBuf>().join(name)
}
