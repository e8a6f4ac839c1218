//! The drawing that a plan was made from. Its ink lies over the colours of the floor, and its paper is clear.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::{ExtendedColorType, GrayImage};

use super::raster;
use super::scene::{Level, Scene};
use crate::error::Result;
use crate::formats::underlay::Underlay;
use crate::formats::vector::underlay::Ink;
use crate::formats::{Backdrop, Reading};

/// How much of the ink shows, so that the answer stands out from it.
const STRENGTH: f64 = 0.7;

/// Ink has this many shades. Fewer than an image's greys leave out the grain of paper, and pack far smaller.
const SHADES: u32 = 8;

impl Scene<'_> {
    /// Draws the plan's drawing, if it has one. Call it first: it makes what follows light enough to show it.
    /// Returns a warning if the drawing cannot be read.
    pub(in crate::render) fn underlay(&mut self, reading: &Reading) -> Option<String> {
        let error = reading.underlay(self.plan).and_then(|underlay| self.drawing(&underlay)).err()?;
        let file = self.plan.drawing.as_ref().map(|drawing| drawing.file.display().to_string()).unwrap_or_default();
        Some(format!("the drawing {file} is left out: {}", error.message()))
    }

    fn drawing(&mut self, Underlay { image, marks, labels }: &Underlay) -> Result<()> {
        if image.is_none() && marks.is_empty() {
            return Ok(());
        }
        let mut content = image.as_deref().map(|image| self.image(image)).transpose()?.unwrap_or_default();
        content.extend((!marks.is_empty()).then(|| self.paths(marks, labels)));
        // A pale fill covers the lines before it, as on paper, but must not cover the answer.
        let has_fills = marks.iter().any(|mark| matches!(mark.ink, Ink::Fill { grey: 1.. }));
        let blend = if has_fills { r#" style="mix-blend-mode:multiply""# } else { "" };
        let (rows, cols) = (self.plan.rows, self.plan.cols);
        let clip = format!(r#"<clipPath id="sheet"><path d="M0 0h{cols}v{rows}H0z"/></clipPath>"#);
        self.add(
            Level::Drawing,
            format!(r#"{clip}<g clip-path="url(#sheet)" opacity="{STRENGTH}"{blend}>{content}</g>"#),
        );
        self.key(r##"<path d="M-9 5h18M-9 5v-11a11 11 0 0 1 11 11" fill="none" stroke="#555"/>"##.into(), "drawing");
        self.has_drawing = true;
        Ok(())
    }

    fn image(&self, Backdrop { image, bounds: [left, bottom, right, top] }: &Backdrop) -> Result<String> {
        let ([x, low], [end, high]) = (self.plan.in_cells([*left, *bottom]), self.plan.in_cells([*right, *top]));
        let [x, y, width, height] = [x, self.plan.rows as f64 - high, end - x, high - low].map(|cells| cells as f32);
        let png = STANDARD.encode(raster::encode(&ink(image), image.width(), image.height(), ExtendedColorType::La8)?);
        let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none""#);
        Ok(format!(r#"<image {place} href="data:image/png;base64,{png}"/>"#))
    }
}

/// Black with the alpha that gives each grey. The paper is the grey that the lightest tenth of the pixels reach.
fn ink(image: &GrayImage) -> Vec<u8> {
    let mut sample: Vec<u8> = image.iter().step_by(7).copied().collect();
    let place = sample.len() * 9 / 10;
    let paper = u32::from(*sample.select_nth_unstable(place).1).max(1);
    let alpha = |grey: u8| (paper.saturating_sub(grey.into()) * SHADES / paper * 255 / (SHADES - 1)).min(255) as u8;
    image.iter().flat_map(|&grey| [0, alpha(grey)]).collect()
}
