//! What is drawn, sorted by weight: faint lines, dark lines, and the bodies that could be walls.
//!
//! A wall is drawn solid, as an outline, or hatched. Filling the narrow hollows of the ink makes all three alike: a
//! band that is wider than any pen stroke.

use floorsight_geometry::raster::{Flood, Mask};
use image::GrayImage;

use super::super::mask_of;

/// The thinnest wall that is told from a line, in metres and in pixels.
const THINNEST: (f64, f64) = (0.085, 3.0);

/// A hollow up to this many metres wide is the space in hatching, whatever its shape.
const HATCH: f64 = 0.13;

/// A hollow up to this many metres wide is the inside of a wall, if it is [`SLENDER`] times as long.
pub(super) const HOLLOW: f64 = 0.45;
const SLENDER: f64 = 5.0;

/// Hollows that lie side by side for more than this many metres are stairs, shelves or tiles.
const STACK: f64 = 0.9;

/// A faint line is this many greys darker than what lies on both sides of it.
const CONTRAST: u8 = 28;

/// What stands alone and is under this many metres is lettering or furniture, unless it is all wall.
const LOOSE: f64 = 3.5;

/// The least side, in metres, of a solid pillar, and the least length of a piece of wall that stands alone.
const PILLAR: f64 = 0.2;
const PIER: f64 = 0.8;

/// Each of these masks holds the next, but for the filled hollows of `bodies`.
pub(super) struct Ink<'a> {
    /// Metres per pixel.
    pub(super) scale: f64,
    /// Dark ink and faint lines.
    pub(super) marks: Mask,
    pub(super) dark: Mask,
    /// Solid, outlined and hatched bands.
    pub(super) bodies: Mask,
    pub(super) solid: Mask,
    pub(super) greys: &'a [u8],
}

impl<'a> Ink<'a> {
    pub(super) fn new(image: &'a GrayImage, threshold: u8, scale: f64) -> Self {
        let dark = mask_of(image, |grey| grey < threshold);
        let thinnest = (THINNEST.0 / scale).ceil().max(THINNEST.1);
        let bodies = filled(&dark, scale).wider_than(thinnest);
        Self {
            scale,
            marks: with_faint_lines(image, &dark),
            solid: dark.wider_than(thinnest),
            bodies,
            dark,
            greys: image,
        }
    }

    pub(super) fn pixels(&self, metres: f64) -> f64 {
        metres / self.scale
    }

    /// The median grey of `pixels`.
    pub(super) fn grey(&self, pixels: impl Iterator<Item = usize>) -> u8 {
        let mut greys: Vec<u8> = pixels.map(|at| self.greys[at]).collect();
        greys.sort_unstable();
        greys.get(greys.len() / 2).copied().unwrap_or(u8::MAX)
    }

    pub(super) fn erase(&mut self, pixels: &[usize]) {
        for mask in [&mut self.marks, &mut self.dark, &mut self.bodies, &mut self.solid] {
            mask.set(pixels, false);
        }
    }

    /// Erases the letters, dashes and pieces of furniture that touch nothing else.
    /// `anchors` is drawn too, and holds on to what it touches.
    pub(super) fn erase_loose(&mut self, anchors: &Mask) {
        let all = self.marks.like(|at| self.marks.solid[at] || self.bodies.solid[at] || anchors.solid[at]);
        let depth = self.bodies.distances_to(false);
        let pieces: Vec<_> = all.pieces().map(|piece| (all.extent(&piece), piece)).collect();
        // However small the building is, it is not loose.
        let limit = self.pixels(LOOSE).min(pieces.iter().map(|&(extent, _)| extent).fold(0.0, f64::max) / 2.0);
        for (extent, piece) in pieces.iter().filter(|&&(extent, _)| extent < limit) {
            let count = |mask: &Mask| piece.iter().filter(|&&at| mask.solid[at]).count() as f64;
            let deepest = piece.iter().map(|&at| depth[at]).fold(0.0, f32::max);
            let width = 2.0 * f64::from(deepest);
            let is_solid = count(&self.solid) > 0.95 * count(&self.dark).max(count(&self.bodies));
            let is_pillar = is_solid && width >= self.pixels(PILLAR);
            let is_band = count(&self.bodies) > 0.95 * count(&self.dark).max(1.0) && *extent >= SLENDER * width;
            let is_pier = (is_solid || is_band) && *extent >= self.pixels(PIER);
            let has_wall = *extent >= self.pixels(2.0 * PIER)
                && count(&self.solid) >= self.pixels(PILLAR) * self.pixels(2.0 * PIER);
            if !is_pillar && !is_pier && !has_wall && count(anchors) == 0.0 {
                self.erase(piece);
            }
        }
    }
}

/// Adds the lines that are too pale to be dark. A tint or a shadow is no line, since it is as dark as one side.
fn with_faint_lines(image: &GrayImage, dark: &Mask) -> Mask {
    let (greys, width) = (image.as_raw(), dark.width);
    let is_line = |at: usize, step: usize| {
        let sides = greys.get(at.wrapping_sub(step)).zip(greys.get(at + step));
        sides.is_some_and(|(&one, &other)| one.min(other).saturating_sub(greys[at]) >= CONTRAST)
    };
    let mut marks = dark.clone();
    let edges = dark.grown(2.0);
    // Such a line fades where it meets a wall, so it is joined to any dark ink that is near.
    let faint = dark.like(|at| !edges.solid[at] && (is_line(at, 3) || is_line(at, 3 * width)));
    for at in faint.pixels() {
        marks.solid[at] = true;
        dark.disc(dark.centre(at), 3.0).filter(|&near| edges.solid[near]).for_each(|near| marks.solid[near] = true);
    }
    marks
}

/// `dark` with the hollows of outlined and hatched walls filled in.
fn filled(dark: &Mask, scale: f64) -> Mask {
    let room = dark.distances_to(true);
    let (mut filled, mut slender, mut hatches) = (dark.clone(), Vec::new(), Vec::new());
    let mut flood = Flood::by_sides(dark.width, dark.height);
    for start in 0..room.len() {
        let face = flood.part(start, |at| !dark.solid[at]);
        let Some(widest) = face.iter().map(|&at| room[at]).reduce(f32::max) else { continue };
        let width = 2.0 * f64::from(widest) - 1.0;
        let is_edge = |&at: &usize| at < dark.width || at + dark.width >= room.len() || (at + 1) % dark.width < 2;
        if width * scale > HOLLOW || face.iter().any(is_edge) {
            continue;
        }
        if width * scale <= HATCH || face.len() as f64 >= SLENDER * width * width {
            filled.set(&face, true);
            if width * scale <= HATCH { &mut hatches } else { &mut slender }.push(face);
        }
    }
    for hollows in [slender, hatches] {
        let shallow = filled.like(|at| !filled.solid[at]).grown(STACK / scale / 2.0);
        let stacks = filled.like(|at| !shallow.solid[at]).grown(STACK / scale / 2.0);
        let is_stacked = |face: &&Vec<usize>| 2 * face.iter().filter(|&&at| stacks.solid[at]).count() > face.len();
        hollows.iter().filter(is_stacked).for_each(|face| filled.set(face, false));
    }
    filled
}
