//! The mark in each picture, by which the command tells one that it may replace from somebody's drawing.

use super::PictureFormat;

/// A whole `tEXt` chunk, with its length and its checksum.
const PNG: &[u8] = b"\0\0\0\x13tEXtSoftware\0floorsight\x20\xbf\xe0\xc4";
/// The bytes of a PNG's own signature and of its header chunk.
const PNG_HEADER: usize = 33;
const SVG: &[u8] = b"<!-- Drawn by floorsight -->";

/// `picture` with the mark right after its header, or after the start tag of its root.
pub(super) fn signed(mut picture: Vec<u8>, format: PictureFormat) -> Vec<u8> {
    let (at, mark) = match format {
        PictureFormat::Png => (PNG_HEADER, PNG),
        PictureFormat::Svg => (memchr::memchr(b'>', &picture).map_or(0, |end| end + 1), SVG),
    };
    picture.splice(at..at, mark.iter().copied());
    picture
}

/// Whether a file that starts with `opening` has the mark.
#[cfg(feature = "cli")]
pub(crate) fn is_in(opening: &[u8]) -> bool {
    [PNG, SVG].iter().any(|mark| memchr::memmem::find(opening, mark).is_some())
}
