//! From SVG to PNG.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

use super::lettering::Lettering;
use crate::error::{Error, ErrorKind, Result};

/// Draws one of our own documents with `zoom` pixels for each of its own.
pub(super) fn png(svg: &str, lettering: &Lettering, zoom: f32) -> Result<Vec<u8>> {
    let fonts = lettering.fonts();
    let fonts = FontdbResolver::new(move || fonts);
    let resolvers = Resolvers { font: &fonts, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(failure)?;
    let (width, height) = ((tree.size().width() * zoom) as u32, (tree.size().height() * zoom) as u32);
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failure("it has no size"))?;
    resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixmap.as_mut());
    encode(pixmap.data(), width, height, ExtendedColorType::Rgba8)
}

pub(super) fn encode(pixels: &[u8], width: u32, height: u32, colours: ExtendedColorType) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(4), FilterType::Up);
    encoder.write_image(pixels, width, height, colours).map_err(failure)?;
    Ok(bytes)
}

fn failure(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Io, format!("cannot draw the picture: {cause}"))
}
