//! The size on paper that an image file states for its pixels.

use image::ImageFormat;

const INCH: f64 = 0.0254;

/// A pixel that is stated to be more than this many times as long as it is wide is a flaw of the file.
const MOST_STRETCH: f64 = 8.0;

/// Programs write these dots per inch when they know no better.
const PLACEHOLDERS: [f64; 2] = [72.0, 96.0];

/// How many pixels there are in a unit of length.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Resolution {
    pub(super) across: f64,
    pub(super) down: f64,
    /// The unit in metres, unless the file gives only the shape of a pixel.
    unit: Option<f64>,
}

impl Resolution {
    pub(super) const UNSTATED: Self = Self { across: 1.0, down: 1.0, unit: None };

    /// That of the file in `bytes`, or of its `exif` data.
    pub(super) fn of(bytes: &[u8], format: ImageFormat, exif: Option<&[u8]>) -> Self {
        let own = match format {
            ImageFormat::Png => png(bytes),
            ImageFormat::Jpeg => jfif(bytes),
            ImageFormat::Bmp => bmp(bytes),
            ImageFormat::Tiff => tiff(bytes),
            _ => None,
        };
        let stated = own.into_iter().chain(exif.and_then(tiff));
        let sound = stated.filter(|stated| (1.0 / MOST_STRETCH..=MOST_STRETCH).contains(&stated.stretch()));
        sound.min_by_key(|stated| stated.unit.is_none()).unwrap_or(Self::UNSTATED)
    }

    /// How many times as tall as it is wide a pixel is.
    pub(super) fn stretch(self) -> f64 {
        self.across / self.down
    }

    /// The same, once the image is turned on its side.
    pub(super) fn transposed(self) -> Self {
        Self { across: self.down, down: self.across, ..self }
    }

    /// The metres on paper that a pixel is wide.
    pub(super) fn width(self) -> Option<f64> {
        self.unit.map(|unit| unit / self.across)
    }

    /// The pixels in an inch of a row.
    pub(super) fn per_inch(self) -> Option<f64> {
        self.width().map(|width| INCH / width)
    }

    pub(super) fn is_placeholder(self) -> bool {
        self.per_inch().is_some_and(|dots| PLACEHOLDERS.contains(&dots.round()))
    }
}

/// The whole number in `size` bytes from `at`.
fn number(bytes: &[u8], at: usize, size: usize, is_big_endian: bool) -> Option<usize> {
    let (digits, push) = (bytes.get(at..)?.get(..size)?.iter(), |sum: u64, &byte: &u8| sum << 8 | u64::from(byte));
    usize::try_from(if is_big_endian { digits.fold(0, push) } else { digits.rev().fold(0, push) }).ok()
}

/// Two numbers of `size` bytes from `at`.
fn pair(bytes: &[u8], at: usize, size: usize, is_big_endian: bool) -> Option<[f64; 2]> {
    let first = number(bytes, at, size, is_big_endian)?;
    Some([first, number(bytes, at + size, size, is_big_endian)?].map(|number| number as f64))
}

fn png(bytes: &[u8]) -> Option<Resolution> {
    let mut chunk = bytes.get(8..)?;
    while chunk.get(4..8)? != b"pHYs" {
        chunk = chunk.get(12..)?.get(number(chunk, 0, 4, true)?..)?;
    }
    let [across, down] = pair(chunk, 8, 4, true)?;
    Some(Resolution { across, down, unit: (*chunk.get(16)? == 1).then_some(1.0) })
}

fn jfif(bytes: &[u8]) -> Option<Resolution> {
    let [across, down] = pair(bytes, 14, 2, true).filter(|_| bytes[6..11] == *b"JFIF\0")?;
    Some(Resolution { across, down, unit: *[None, Some(INCH), Some(0.01)].get(usize::from(bytes[13]))? })
}

fn bmp(bytes: &[u8]) -> Option<Resolution> {
    let [across, down] = pair(bytes, 38, 4, false).filter(|_| number(bytes, 14, 4, false) >= Some(40))?;
    Some(Resolution { across, down, unit: Some(1.0) })
}

/// From the first directory of a TIFF, a BigTIFF or EXIF data.
fn tiff(bytes: &[u8]) -> Option<Resolution> {
    let is_big_endian = bytes.starts_with(b"MM");
    let read = |bytes, at, size| number(bytes, at, size, is_big_endian);
    let (word, count_size) = if read(bytes, 2, 2)? == 43 { (8, 8) } else { (4, 2) };
    let directory = bytes.get(read(bytes, word, word)?..)?;
    let entries = directory.get(count_size..)?.chunks_exact(4 + 2 * word).take(read(directory, 0, count_size)?);
    let value = |tag| entries.clone().find(|entry| read(entry, 0, 2) == Some(tag)).map(|entry| &entry[4 + word..]);
    let fraction = |tag| {
        let place = if word == 8 { value(tag)? } else { bytes.get(read(value(tag)?, 0, 4)?..)? };
        pair(place, 0, 4, is_big_endian).map(|[above, below]| above / below)
    };
    let unit = match value(296).and_then(|unit| read(unit, 0, 2)) {
        None | Some(2) => Some(INCH),
        Some(3) => Some(0.01),
        _ => None,
    };
    Some(Resolution { across: fraction(282)?, down: fraction(283)?, unit })
}
