//! The display list: what a picture shows, as plain data. `svg.rs` writes it for pictures and the report, and the editor
//! gets it as JSON.

use kurbo::{Affine, Point, Rect};
use serde::Serialize;

use super::paint::Paint;
use super::writing::Type;

/// A finished floor.
#[derive(Debug, Serialize)]
pub(crate) struct DisplayList {
    /// In pixels.
    pub(crate) width: f64,
    pub(crate) height: f64,
    /// The map's x and y at the top left of the floor. Floor units run right and down from there.
    pub(crate) corner: [f64; 2],
    /// The metres of one floor unit.
    pub(crate) unit: f64,
    /// From floor units to pixels.
    #[serde(skip)]
    pub(crate) to_pixels: Affine,
    /// In floor units, from the bottom up.
    pub(crate) areas: Vec<Layer>,
    /// In pixels, over the areas.
    pub(crate) marks: Vec<Layer>,
    pub(crate) keys: Vec<Key>,
    /// What had no room on the floor.
    pub(crate) footnotes: Vec<String>,
}

/// Figures that are shown or hidden together.
#[derive(Debug, Serialize)]
pub(crate) struct Layer {
    /// Such as "zones" or "today blind", or "" for what is always shown.
    pub(crate) name: &'static str,
    pub(crate) figures: Vec<Figure>,
}

/// One entry of the legend.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Key {
    /// The layer that it explains.
    pub(crate) layer: &'static str,
    /// About the origin, at most 24 by 20 pixels.
    pub(crate) swatch: Figure,
    pub(crate) text: String,
}

/// Something to draw.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Figure {
    #[serde(flatten)]
    pub(super) shape: Shape,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) transform: Option<[f64; 6]>,
    /// What a page knows it by.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub(super) class: &'static str,
    /// The number of the camera that it belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) camera: Option<usize>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Shape {
    /// SVG path data, filled by the even-odd rule.
    Path {
        d: String,
        paint: Paint,
    },
    /// One line, whose baseline passes through `at`.
    Text {
        text: String,
        at: [f64; 2],
        writing: Type,
    },
    /// A PNG file in base 64, with its left, top, width and height. A `sharp` one is enlarged without smoothing.
    Image {
        png: String,
        place: [f64; 4],
        sharp: bool,
    },
    Group {
        figures: Vec<Figure>,
    },
    /// Keeps its size about its origin when a page zooms the floor.
    Mark {
        figure: Box<Figure>,
    },
    /// Has a `title`, which a page shows on request.
    Titled {
        title: String,
        figure: Box<Figure>,
    },
    /// Is cut to the path `d`.
    Clipped {
        d: String,
        figure: Box<Figure>,
    },
    /// Lets what is under it show. If it can only `darken` that, its pale parts hide nothing.
    Faded {
        opacity: f64,
        darken: bool,
        figure: Box<Figure>,
    },
}

impl From<Shape> for Figure {
    fn from(shape: Shape) -> Self {
        Self { shape, transform: None, class: "", camera: None }
    }
}

impl FromIterator<Figure> for Figure {
    fn from_iter<Figures: IntoIterator<Item = Figure>>(figures: Figures) -> Self {
        Shape::Group { figures: figures.into_iter().collect() }.into()
    }
}

/// The right one lies over the left one.
impl std::ops::Add for Figure {
    type Output = Self;

    fn add(self, over: Self) -> Self {
        Self::from_iter([self, over])
    }
}

impl Figure {
    pub(super) fn path(d: impl Into<String>, paint: Paint) -> Self {
        Shape::Path { d: d.into(), paint }.into()
    }

    /// A disc about the origin.
    pub(super) fn disc(radius: f64, paint: Paint) -> Self {
        let [r, across] = [radius, 2.0 * round(radius)].map(round);
        Self::path(format!("M-{r} 0a{r} {r} 0 1 0 {across} 0a{r} {r} 0 1 0-{across} 0z"), paint)
    }

    /// A rounded rectangle about the origin.
    pub(super) fn plate(width: f64, height: f64, paint: Paint) -> Self {
        let [x, y, wide, high] = [3.0 - width / 2.0, -height / 2.0, width - 6.0, height - 6.0].map(round);
        Self::path(format!("M{x} {y}h{wide}q3 0 3 3v{high}q0 3-3 3h-{wide}q-3 0-3-3v-{high}q0-3 3-3z"), paint)
    }

    /// An upright rectangle.
    pub(super) fn rect(rect: Rect, paint: Paint) -> Self {
        Self::path(rect_data(rect), paint)
    }

    pub(super) fn transformed(self, map: Affine) -> Self {
        Self { transform: Some((map * self.transform.map_or(Affine::IDENTITY, Affine::new)).as_coeffs()), ..self }
    }

    /// With its origin moved to `at`.
    pub(super) fn moved(self, at: impl Into<Point>) -> Self {
        let Point { x, y } = at.into();
        self.transformed(Affine::translate((round(x), round(y))))
    }

    /// Turned clockwise.
    pub(super) fn turned(self, degrees: f64) -> Self {
        self.transformed(Affine::rotate(degrees.to_radians()))
    }

    /// As a mark with its origin at `at`.
    pub(super) fn mark(self, at: impl Into<Point>) -> Self {
        Self::from(Shape::Mark { figure: self.into() }).moved(at)
    }

    pub(super) fn clipped(self, d: String) -> Self {
        Shape::Clipped { d, figure: self.into() }.into()
    }

    pub(super) fn titled(self, title: String) -> Self {
        Shape::Titled { title, figure: self.into() }.into()
    }

    pub(super) fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub(super) fn of_camera(self, number: usize) -> Self {
        Self { camera: Some(number), ..self }
    }
}

pub(super) fn rect_data(rect: Rect) -> String {
    let [left, top, right, bottom] = [rect.x0, rect.y0, rect.x1, rect.y1].map(round);
    format!("M{left} {top}H{right}V{bottom}H{left}z")
}

/// Path data for a line through `points`, in pixels.
pub(super) fn line_data(points: impl IntoIterator<Item = Point>) -> String {
    let steps = points.into_iter().enumerate();
    steps.map(|(at, Point { x, y })| format!("{}{} {}", if at == 0 { 'M' } else { ' ' }, round(x), round(y))).collect()
}

/// To a hundredth of a pixel, which prints short.
pub(super) fn round(pixels: f64) -> f64 {
    (pixels * 100.0).round() / 100.0 + 0.0
}
