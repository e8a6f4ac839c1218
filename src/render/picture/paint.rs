//! Colours, and the look of an area or a line. Widths and textures are in pixels, whatever the scale of the path.

use std::fmt;

use serde::{Serialize, Serializer};

use super::list::Figure;

/// Red, green, blue and alpha.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Colour(pub(super) [u8; 4]);

/// The opaque colour that CSS writes as `#rrggbb`.
pub(super) const fn rgb(digits: u32) -> Colour {
    Colour((digits << 8 | 0xff).to_be_bytes())
}

impl Colour {
    pub(super) const fn alpha(self, alpha: u8) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, alpha])
    }

    /// What shows where it lies over an opaque colour.
    pub(super) fn over(self, under: Self) -> Self {
        let share = u32::from(self.0[3]);
        let mixed =
            |part: usize| ((u32::from(self.0[part]) * share + u32::from(under.0[part]) * (255 - share)) / 255) as u8;
        Self([mixed(0), mixed(1), mixed(2), 0xff])
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match u32::from_be_bytes(self.0) {
            digits if self.0[3] == 0xff => write!(out, "#{:06x}", digits >> 8),
            digits => write!(out, "#{digits:08x}"),
        }
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A texture over a fill.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(super) struct Pattern {
    /// Path data in a tile of 8 by 8 pixels.
    pub(super) lines: &'static str,
    pub(super) colour: Colour,
    pub(super) width: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(super) struct Edge {
    pub(super) colour: Colour,
    pub(super) width: f64,
    pub(super) style: Stroke,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Stroke {
    Plain,
    Dashed,
    /// With round ends and corners.
    Round,
    /// With square ends and round corners.
    Square,
    /// Its width is in the units of the path, and grows when a page zooms.
    True,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(super) struct Paint {
    pub(super) fill: Option<Colour>,
    pub(super) pattern: Option<&'static Pattern>,
    pub(super) edge: Option<Edge>,
}

impl Paint {
    pub(super) const NONE: Self = Self { fill: None, pattern: None, edge: None };

    pub(super) const fn solid(fill: Colour) -> Self {
        Self { fill: Some(fill), ..Self::NONE }
    }

    pub(super) const fn line(colour: Colour, width: f64) -> Self {
        Self::NONE.edge(colour, width)
    }

    pub(super) const fn edge(self, colour: Colour, width: f64) -> Self {
        Self { edge: Some(Edge { colour, width, style: Stroke::Plain }), ..self }
    }

    pub(super) const fn stroke(mut self, style: Stroke) -> Self {
        if let Some(edge) = &mut self.edge {
            edge.style = style;
        }
        self
    }

    pub(super) const fn dashed(self) -> Self {
        self.stroke(Stroke::Dashed)
    }

    pub(super) const fn pattern(self, pattern: &'static Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    /// The one colour that stands for it where no edge or pattern can be made out.
    pub(super) fn tint(self) -> Colour {
        let fill = self.fill.filter(|fill| fill.0[3] > 0x20 && self.pattern.is_none());
        let line = self.pattern.map(|pattern| pattern.colour).or(self.edge.map(|edge| edge.colour));
        fill.or(line.map(|line| line.alpha(line.0[3] / 2))).unwrap_or(Colour([0; 4]))
    }

    /// The same with its edge at most `width` pixels wide.
    pub(super) fn thinned(self, width: f64) -> Self {
        let edge = self.edge.filter(|_| width > 0.0).map(|edge| Edge { width: edge.width.min(width), ..edge });
        Self { edge, ..self }
    }

    /// A sample for the legend.
    pub(super) fn swatch(self) -> Figure {
        let plain = if self.edge.is_none() { self.edge(rgb(0xaab2bb), 0.6) } else { self.thinned(2.6) };
        Figure::path("M-10-7h20v14h-20z", plain)
    }
}
