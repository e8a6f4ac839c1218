//! The mark in each picture, DXF and workbook, by which the command tells one that it may replace from somebody's work.

use super::PictureFormat;

/// A whole `tEXt` chunk, with its length and its checksum.
const PNG: &[u8] = b"\0\0\0\x13tEXtSoftware\0floorsight\x20\xbf\xe0\xc4";
/// The bytes of a PNG's own signature and of its header chunk.
const PNG_HEADER: usize = 33;
const SVG: &[u8] = b"<!-- Drawn by floorsight -->";
/// The comment that a DXF opens with, and that a workbook ends in. A program that saves such a file drops it.
pub(super) const WORDS: &str = "Written by floorsight";

/// `picture` with the mark right after its header, or after the start tag of its root.
pub(super) fn signed(mut picture: Vec<u8>, format: PictureFormat) -> Vec<u8> {
    let (at, mark) = match format {
        PictureFormat::Png => (PNG_HEADER, PNG),
        PictureFormat::Svg => (memchr::memchr(b'>', &picture).map_or(0, |end| end + 1), SVG),
    };
    picture.splice(at..at, mark.iter().copied());
    picture
}

/// A `zip` file that has no comment, with the mark as one.
pub(super) fn signed_zip(mut zip: Vec<u8>) -> Vec<u8> {
    zip.truncate(zip.len() - 2);
    zip.extend((WORDS.len() as u16).to_le_bytes().into_iter().chain(WORDS.bytes()));
    zip
}

/// Whether a file that starts with `opening` has the mark.
#[cfg(feature = "cli")]
pub(crate) fn is_in(opening: &[u8]) -> bool {
    [PNG, SVG, WORDS.as_bytes()].iter().any(|mark| memchr::memmem::find(opening, mark).is_some())
}
