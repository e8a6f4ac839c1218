//! An image file to one grey per pixel, upright, with the limits checked before any pixel is decoded.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};
use memchr::memmem;

use super::resolution::Resolution;
use crate::error::{Error, Result};
use crate::formats::numbers::require_memory;

const MAX_PIXELS: u64 = 100_000_000;

/// What a decoder may take beside the pixels, for its rows and for compressed metadata.
const MAX_DECODER_BYTES: u64 = 64 << 20;

/// The pixels of a file, and what it says of them.
pub(super) struct Decoded {
    pub(super) image: GrayImage,
    /// How the image is yet to be turned.
    pub(super) orientation: Orientation,
    pub(super) resolution: Resolution,
    pub(super) has_colour: bool,
}

/// What is kept of each pixel.
#[derive(Clone, Copy)]
pub(super) enum Channel {
    Lightness,
    /// White for any grey, and black for a pure colour.
    Dullness,
}

impl Decoded {
    /// The image with its rows or its columns repeated, so that its pixels are square.
    pub(super) fn squared(self) -> Result<GrayImage> {
        let (stretch, (width, height)) = (self.resolution.stretch(), self.image.dimensions());
        let [wide, tall] = [f64::from(width) / stretch.min(1.0), f64::from(height) * stretch.max(1.0)];
        let (wide, tall) = (wide.round() as u32, tall.round() as u32);
        if (wide, tall) == (width, height) {
            return Ok(self.image);
        }
        require_memory(pixel_count(wide, tall)?, &format!("an image of {wide} by {tall} pixels"))?;
        let nearest = |at: u32, new: u32, old: u32| ((f64::from(at) + 0.5) * f64::from(old) / f64::from(new)) as u32;
        Ok(GrayImage::from_fn(wide, tall, |x, y| self.image[(nearest(x, wide, width), nearest(y, tall, height))]))
    }
}

crate::formats::readers::heavy_readers! {
    "images", "an image": pub(super) fn decode(bytes: &[u8], channel: Channel) -> Result<Decoded> = decode_upright;
}

/// The drawing in `bytes`, upright and on white paper.
fn decode_upright(bytes: &[u8], channel: Channel) -> Result<Decoded> {
    use Orientation::{NoTransforms, Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let Decoded { image, orientation, resolution, has_colour } = match channel {
        Channel::Lightness => decode_as_stored(bytes, on_white_paper)?,
        Channel::Dullness => decode_as_stored(bytes, |[r, g, b, _]| u8::MAX - (r.max(g).max(b) - r.min(g).min(b)))?,
    };
    let mut upright = DynamicImage::ImageLuma8(image);
    upright.apply_orientation(orientation);
    let is_sideways = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
    let resolution = if is_sideways { resolution.transposed() } else { resolution };
    Ok(Decoded { image: upright.into_luma8(), orientation: NoTransforms, resolution, has_colour })
}

/// The image in `bytes` as it is stored. `grey` makes one byte of each pixel's red, green, blue and alpha.
pub(super) fn decode_as_stored(bytes: &[u8], grey: impl Fn([u8; 4]) -> u8) -> Result<Decoded> {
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
    let pixels = pixel_count(width, height)?;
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
    let resolution = Resolution::of(bytes, format, decoder.exif_metadata().unwrap_or_default().as_deref());
    let has_colour = decoder.color_type().has_color();
    let greys = greys(&DynamicImage::from_decoder(decoder).map_err(damaged)?, grey);
    let image = GrayImage::from_raw(width, height, greys).ok_or_else(|| Error::input("the image is damaged"))?;
    Ok(Decoded { image, orientation, resolution, has_colour })
}

fn pixel_count(width: u32, height: u32) -> Result<u64> {
    let refusal = || Error::limit(format!("an image of {width} by {height} passes the limit of 100 million pixels"));
    Some(u64::from(width) * u64::from(height)).filter(|&pixels| pixels <= MAX_PIXELS).ok_or_else(refusal)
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
