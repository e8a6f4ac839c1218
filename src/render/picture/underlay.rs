//! The drawing that a plan was made from. Its ink lies over the colours of the floor, and its paper is clear.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::{ExtendedColorType, GrayImage};
use kurbo::Point;

use super::list::{Figure, Shape, rect_data};
use super::paint::{Paint, rgb};
use super::raster;
use super::scene::{Level, Scene};
use crate::error::Result;
use crate::formats::underlay::Underlay;
use crate::formats::vector::underlay::Ink;
use crate::formats::{Backdrop, Reading};

/// How much of the ink shows on a grid, so that the answer stands out from it.
pub(in crate::render) const GRID_INK: f64 = 0.7;

/// Ink has this many shades. Fewer than an image's greys leave out the grain of paper, and pack far smaller.
const SHADES: u32 = 8;

impl Scene<'_> {
    /// Draws the drawing of the floor at `level`, if it has one, with so much of its ink. Call it first: it makes what follows light
    /// enough to show it. Returns a warning if the drawing cannot be read.
    pub(in crate::render) fn underlay(&mut self, reading: &Reading, level: usize, opacity: f64) -> Option<String> {
        let drawing = self.plan.drawing_of(level);
        let error = reading
            .underlay(drawing, self.frame.window())
            .and_then(|underlay| self.drawing(&underlay, opacity))
            .err()?;
        let file = drawing.map(|drawing| drawing.file.display().to_string()).unwrap_or_default();
        Some(format!("the drawing {file} is left out: {}", error.message()))
    }

    fn drawing(&mut self, Underlay { image, marks, labels }: &Underlay, opacity: f64) -> Result<()> {
        if image.is_none() && marks.is_empty() {
            return Ok(());
        }
        let image = image.as_deref().map(|image| self.image(image)).transpose()?;
        let figure = Figure::from_iter(image.into_iter().chain((!marks.is_empty()).then(|| self.paths(marks, labels))));
        // A pale fill covers the lines before it, as on paper, but must not cover the answer.
        let darken = marks.iter().any(|mark| matches!(mark.ink, Ink::Fill { grey: 1.. }));
        let figure = figure.clipped(rect_data(self.frame.size.to_rect())).into();
        self.add(Level::Drawing, Shape::Faded { opacity, darken, figure }.into());
        self.key(Figure::path("M-9 5h18M-9 5v-11a11 11 0 0 1 11 11", Paint::line(rgb(0x555555), 1.0)), "drawing");
        self.has_drawing = true;
        Ok(())
    }

    fn image(&self, Backdrop { image, bounds: [left, bottom, right, top] }: &Backdrop) -> Result<Figure> {
        let [start, end] = [(*left, *top), (*right, *bottom)].map(|corner| self.frame.units(Point::from(corner)));
        let png = STANDARD.encode(raster::encode(&ink(image), image.width(), image.height(), ExtendedColorType::La8)?);
        Ok(Shape::Image { png, place: [start.x, start.y, end.x - start.x, end.y - start.y], sharp: false }.into())
    }
}

/// Black with the alpha that gives each grey.
fn ink(image: &GrayImage) -> Vec<u8> {
    let paper = u32::from(Backdrop::paper(image));
    let alpha = |grey: u8| (paper.saturating_sub(grey.into()) * SHADES / paper * 255 / (SHADES - 1)).min(255) as u8;
    image.iter().flat_map(|&grey| [0, alpha(grey)]).collect()
}
