//! How each thing looks. Things that must be told apart differ in lightness, pattern or shape as well as in hue, so
//! that a picture works for colour-blind readers and in grey print.

use super::markup::{colours, shape};

pub(super) const INK: &str = "#1d2733";
pub(super) const MUTED: &str = "#566270";
pub(super) const RULE: &str = "#d5dae0";
pub(super) const BLUE: &str = "#0b5cad";
pub(super) const GREEN: &str = "#00775a";
pub(super) const RED: &str = "#c22f10";
pub(super) const ORANGE: &str = "#f0703f";
pub(super) const PURPLE: &str = "#7a3b96";
pub(super) const AMBER: &str = "#9a5200";
/// For the added cameras of each model.
pub(super) const MODELS: [&str; 6] = [GREEN, "#a3195b", "#8a5a00", "#3b2f8f", "#3d4a57", "#5c7a00"];

/// A texture over a fill. It has the same size in pixels on every map.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Pattern {
    name: &'static str,
    /// Lines in a tile of 8 by 8 pixels.
    lines: &'static str,
    colour: &'static str,
    width: f64,
}

/// The look of an area or a line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Paint {
    fill: &'static str,
    pattern: Option<Pattern>,
    /// The colour and the width in pixels.
    edge: Option<(&'static str, f64)>,
    dashed: bool,
}

const HATCH: Pattern = Pattern { name: "hatch", lines: "M-2 2l4-4M0 8l8-8M6 10l4-4", colour: "#e8a04c", width: 1.0 };
const CROSS: Pattern = Pattern { name: "cross", lines: "M0 0l8 8M0 8l8-8", colour: RED, width: 1.0 };
const DOTS: Pattern = Pattern { name: "dots", lines: "M1.2 2h1.6M5.2 6h1.6", colour: PURPLE, width: 1.6 };
const SHADE: Pattern = Pattern { name: "shade", lines: "M0 2h8M0 6h8", colour: "#3d4a57", width: 0.9 };
const WEAVE: Pattern =
    Pattern { name: "weave", lines: "M-2 6l4 4M0 0l8 8M6-2l4 4M-2 2l8 8M2-2l8 8", colour: "#06305a", width: 1.0 };

pub(super) const FLOOR: Paint = Paint::solid("#f3f1ec");
pub(super) const WALL: Paint = Paint::solid("#2f3a47");
/// Where walls are a fine mesh or much of the map, dark ones would drown the answer.
pub(super) const LIGHT_WALL: Paint = Paint::solid("#6b7683");
pub(super) const DOOR: Paint = Paint::solid("#b98a5a").edge("#5e4023", 1.0);
pub(super) const OPENED_DOOR: Paint = Paint::solid("#a8ebd2").edge(GREEN, 2.0);
pub(super) const GLASS: Paint = Paint::solid("#b3bcc5").edge("#5d6a77", 1.0);
pub(super) const SEEN: Paint = Paint::solid("#d9ebf9");
/// Seen floor, from that of no band up to the sharpest.
pub(super) const BANDS: [Paint; 5] = [
    Paint::solid("#edf5fc"),
    Paint::solid("#dcecf9"),
    Paint::solid("#c0dcf4"),
    Paint::solid("#9fc9ee"),
    Paint::solid("#7cb3e5"),
];
pub(super) const DEAD_ZONE: Paint = Paint::line("#3d4a57", 0.9).pattern(SHADE);
pub(super) const ALONE: Paint = Paint::solid("none").pattern(WEAVE);
pub(super) const PICKED: Paint = Paint::solid("#0b5cad4d").edge("#06305a", 2.0);
pub(super) const UNSEEN_DOOR: Paint = Paint::solid("#fdeed9").edge(RED, 1.6);
pub(super) const BLIND: Paint = Paint::solid("#fdeed9").pattern(HATCH);
pub(super) const VIEW: Paint = Paint::solid("#2b86d321").edge("#7fb2de", 0.7);
pub(super) const BARRIER: Paint = Paint::solid("#b5d8f5").edge(BLUE, 1.6);
pub(super) const START: Paint = Paint::solid("#00775a24").edge(GREEN, 1.6).dashed();
pub(super) const GOAL: Paint = Paint::solid("#f0703f38").edge(AMBER, 2.0);
pub(super) const UNSEEN_VIEW: Paint = Paint::solid("none");
pub(super) const ZONE: Paint = Paint::solid("#7a3b9612").edge(PURPLE, 1.6).dashed();
pub(super) const MUST_SEE: Paint = Paint::solid("#7a3b9612").edge(PURPLE, 2.6);
pub(super) const MUST_HIDE: Paint = Paint::line(PURPLE, 1.6).pattern(DOTS);
pub(super) const MOUNT: Paint = Paint::line("#8794a1", 0.8);
pub(super) const AT_FAULT: Paint = Paint::line(RED, 2.4).pattern(CROSS);
pub(super) const GRID: Paint = Paint::line("#1d273314", 1.0);
pub(super) const BORDER: Paint = Paint::line(RULE, 1.0);
/// Under a drawing, whose own walls must show.
pub(super) const PALE_WALL: Paint = Paint::solid("#9aa3ad");
pub(super) const PALE_GLASS: Paint = Paint::solid("#c6f0ec").edge("#3c8f88", 1.0);
pub(super) const ROOM: Paint = Paint::line("#7a3b9659", 0.8);
/// In the preview of an import, where a misread wall must stand out from the drawing.
pub(super) const TRACED_FLOOR: Paint = Paint::solid("#2b86d329");
pub(super) const TRACED_WALL: Paint = Paint::solid("#d9480f6b").edge("#a8360a", 0.7);

impl Paint {
    pub(super) const fn solid(fill: &'static str) -> Self {
        Self { fill, pattern: None, edge: None, dashed: false }
    }

    pub(super) const fn line(colour: &'static str, width: f64) -> Self {
        Self::solid("none").edge(colour, width)
    }

    const fn edge(self, colour: &'static str, width: f64) -> Self {
        Self { edge: Some((colour, width)), ..self }
    }

    pub(super) const fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    const fn pattern(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    /// The one colour, as red, green, blue and alpha, that stands for it where no edge or pattern can be made out.
    pub(super) fn tint(self) -> [u8; 4] {
        let bytes = |colour: &str| {
            let number = u32::from_str_radix(colour.strip_prefix('#')?, 16).ok()?;
            Some(if colour.len() == 7 { number << 8 | 0xff } else { number }.to_be_bytes())
        };
        let fill = bytes(self.fill).filter(|fill| fill[3] > 0x20 && self.pattern.is_none());
        let line = self.pattern.map(|pattern| pattern.colour).or(self.edge.map(|edge| edge.0)).and_then(bytes);
        fill.or(line.map(|[red, green, blue, alpha]| [red, green, blue, alpha / 2])).unwrap_or_default()
    }

    /// The same with its edge at most `width` pixels wide.
    pub(super) fn thinned(self, width: f64) -> Self {
        Self { edge: self.edge.filter(|_| width > 0.0).map(|(colour, own)| (colour, own.min(width))), ..self }
    }

    /// The attributes of a shape whose unit is `scale` pixels long. `id` makes the pattern's name unique.
    pub(super) fn attributes(self, scale: f64, id: &str) -> String {
        let fill = self.pattern.map_or_else(|| self.fill.to_owned(), |pattern| format!("url(#{}-{id})", pattern.name));
        let (stroke, width) = self.edge.unwrap_or(("none", 0.0));
        let mut attributes = colours(&fill, stroke, width / scale);
        if self.dashed {
            attributes += &format!(r#" stroke-dasharray="{}""#, (4.0 / scale) as f32);
        }
        attributes
    }

    /// The definition of the pattern that [`Self::attributes`] names, if there is one.
    pub(super) fn definition(self, scale: f64, id: &str) -> String {
        let Some(Pattern { name, lines, colour, width }) = self.pattern else { return String::new() };
        format!(
            r#"<pattern id="{name}-{id}" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="scale({})">{}{}</pattern>"#,
            (1.0 / scale) as f32,
            shape("M0 0h8v8H0z", self.fill, "none", 0.0),
            shape(lines, "none", colour, width),
        )
    }

    /// A sample for the legend, about the origin.
    pub(super) fn swatch(self) -> String {
        let plain = if self.edge.is_none() { self.edge("#aab2bb", 0.6) } else { self.thinned(2.6) };
        format!(r#"{}<path d="M-10-7h20v14h-20z" {}/>"#, self.definition(1.0, "key"), plain.attributes(1.0, "key"))
    }
}
