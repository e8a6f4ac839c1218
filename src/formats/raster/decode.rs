//! An image file to one grey per pixel, upright, with the limits checked before any pixel is decoded.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};
use memchr::memmem;

use crate::error::{Error, Result};
use crate::formats::numbers::require_memory;

const MAX_PIXELS: u64 = 100_000_000;

/// What a decoder may take beside the pixels, for its rows and for compressed metadata.
const MAX_DECODER_BYTES: u64 = 64 << 20;

/// The drawing in `bytes`, upright and on white paper.
pub(super) fn decode(bytes: &[u8]) -> Result<GrayImage> {
    let (image, orientation) = decode_as_stored(bytes, on_white_paper)?;
    let mut upright = DynamicImage::ImageLuma8(image);
    upright.apply_orientation(orientation);
    Ok(upright.into_luma8())
}

/// The image in `bytes`, and how it asks to be turned. `grey` makes one byte of each pixel's red, green, blue and alpha.
pub(super) fn decode_as_stored(bytes: &[u8], grey: impl Fn([u8; 4]) -> u8) -> Result<(GrayImage, Orientation)> {
    let format = match image::guess_format(bytes) {
        Ok(format) if format.reading_enabled() => format,
        _ => {
            return Err(
                Error::input("the image is not a PNG, JPEG, PGM, BMP, TIFF or WebP").with_help("save it as a PNG")
            );
        }
    };
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits.clone());
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS {
        return Err(Error::limit(format!("an image of {width} by {height} passes the limit of 100 million pixels")));
    }
    if pixels == 0 || !is_whole(bytes, format, pixels) {
        return Err(Error::input(format!("the image of {width} by {height} pixels is cut short or empty")));
    }
    // A progressive JPEG also keeps two bytes for each sample, and a TIFF or a WebP is decoded into a buffer first.
    let copies = if matches!(format, ImageFormat::Jpeg | ImageFormat::Tiff | ImageFormat::WebP) { 3 } else { 1 };
    let needed = decoder.total_bytes() * copies + pixels;
    require_memory(needed, &format!("an image of {width} by {height} pixels"))?;
    if format == ImageFormat::Tiff {
        limits.max_alloc = Some(MAX_DECODER_BYTES + needed);
        decoder.set_limits(limits).map_err(damaged)?;
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let greys = greys(&DynamicImage::from_decoder(decoder).map_err(damaged)?, grey);
    let image = GrayImage::from_raw(width, height, greys).ok_or_else(|| Error::input("the image is damaged"))?;
    Ok((image, orientation))
}

/// How light a pixel looks. What is transparent is paper, whatever colour it hides.
pub(super) fn on_white_paper([red, green, blue, alpha]: [u8; 4]) -> u8 {
    let grey = (77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8;
    (255 - (255 - grey) * u32::from(alpha) / 255) as u8
}

fn greys(image: &DynamicImage, grey: impl Fn([u8; 4]) -> u8) -> Vec<u8> {
    match image {
        DynamicImage::ImageLuma8(image) => image.iter().map(|&level| grey([level, level, level, 255])).collect(),
        DynamicImage::ImageRgb8(image) => image.as_chunks().0.iter().map(|&[r, g, b]| grey([r, g, b, 255])).collect(),
        DynamicImage::ImageRgba8(image) => image.as_chunks().0.iter().map(|&pixel| grey(pixel)).collect(),
        _ => {
            let mut greys = Vec::with_capacity(image.width() as usize * image.height() as usize);
            greys.extend(image::GenericImageView::pixels(image).map(|(_, _, pixel)| grey(pixel.0)));
            greys
        }
    }
}

/// Whether the data can hold `pixels` and has its end. The JPEG decoder would fill in what is missing without a word.
fn is_whole(bytes: &[u8], format: ImageFormat, pixels: u64) -> bool {
    match format {
        ImageFormat::Png => memmem::rfind(bytes, b"IEND").is_some(),
        // Each block of 64 pixels takes at least a bit.
        ImageFormat::Jpeg => jpeg_scan_length(bytes).is_some_and(|length| length as u64 >= pixels / 64 / 8),
        ImageFormat::Pnm => bytes.len() as u64 >= pixels / 8,
        ImageFormat::WebP => {
            bytes[4..].first_chunk().is_some_and(|&size| u32::from_le_bytes(size) as usize <= bytes.len() - 8)
        }
        _ => true,
    }
}

/// The bytes from the first scan to the end marker. Segments before it are skipped, since one may hold a thumbnail.
fn jpeg_scan_length(bytes: &[u8]) -> Option<usize> {
    let mut rest = bytes.get(2..)?;
    loop {
        rest = match *rest {
            [0xff, 0xda, ..] => return memmem::find(rest, &[0xff, 0xd9]),
            [0xff, 0xc0..=0xfe, high, low, ..] => rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)?,
            _ => rest.get(1..)?,
        };
    }
}

fn damaged(cause: ImageError) -> Error {
    match cause {
        ImageError::Limits(_) => Error::limit("the image's rows or metadata pass the limit of 64 MiB"),
        ImageError::Unsupported(_) => {
            Error::input(format!("cannot read this image: {cause}")).with_help("save it as a PNG")
        }
        _ => Error::input(format!("the image is cut short or damaged: {}", cause.to_string().trim_end())),
    }
}
