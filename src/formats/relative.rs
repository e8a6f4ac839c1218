//! How a file in one folder names another file.

use std::io;
use std::path::{Component, Path, PathBuf};

/// `path` from the root and past any symbolic links, as people write it.
pub(crate) fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = path.canonicalize()?;
    Ok(path.to_str().and_then(familiar).map_or(path, PathBuf::from))
}

/// Windows resolves a drive to `\\?\C:\` and a share to `\\?\UNC\server`. Rust puts that back on a path that is long.
fn familiar(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    let on_share = rest.strip_prefix(r"UNC\").map(|share| format!(r"\\{share}"));
    on_share.or_else(|| (rest.get(1..3) == Some(r":\")).then(|| rest.to_owned()))
}

/// `folder` from the root, past any symbolic links if it exists.
fn rooted(folder: &Path) -> PathBuf {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    resolved(folder).or_else(|_| std::path::absolute(folder)).unwrap_or_else(|_| folder.to_owned())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resolved_path_of_windows_reads_as_people_write_it() {
        assert_eq!(familiar(r"\\?\C:\Jobs\shop.dxf").unwrap(), r"C:\Jobs\shop.dxf");
        assert_eq!(familiar(r"\\?\UNC\office\jobs\shop.dxf").unwrap(), r"\\office\jobs\shop.dxf");
        assert_eq!([r"\\?\Volume{1}\shop.dxf", "/home/shop.dxf"].map(familiar), [None, None]);
        assert!(!resolved(Path::new(".")).unwrap().to_string_lossy().starts_with(r"\\?\"));
    }
}
