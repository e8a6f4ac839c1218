//! What a DXF, a PDF page and an SVG have in common: paths in groups, text and pictures, with y up.

use image::GrayImage;
use kurbo::{Affine, BezPath, Line, PathEl, Point, Rect};
use rustc_hash::FxHashMap;

use super::clip::Clip;
use super::label::Label;
use crate::error::{Error, Result};

/// The most points of all paths, once curves are made straight.
const MAX_POINTS: usize = 5_000_000;

const MAX_GROUPS: usize = 100_000;

/// Enough for an A0 sheet at 300 dots per inch.
const MAX_PIXELS: u64 = 150_000_000;

/// A curve is followed to within this share of its length.
const FLATNESS: f64 = 1e-3;

/// A coordinate past this is damage, and would leave no precision for the rest.
const MAX_COORDINATE: f64 = 1e15;

/// Paths that were drawn alike.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Group {
    /// The layers or classes that hold them, the nearest first.
    pub(super) names: Vec<String>,
    /// Their pen or fill, as `--legend` names it. Empty in a DXF.
    pub(super) style: String,
}

/// How a path is put on the paper.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Ink {
    /// A line of this width, which is 0 for a hairline, and of this grey, from 0 for black.
    Pen { width: f64, grey: u8 },
    /// All that its lines enclose by the even-odd rule.
    Fill { grey: u8 },
}

impl Ink {
    pub(super) const WHITE: Self = Self::Fill { grey: u8::MAX };
    pub(super) const HAIRLINE: Self = Self::Pen { width: 0.0, grey: 0 };

    pub(super) fn pen(width: f64, colour: [u8; 3]) -> Self {
        Self::Pen { width, grey: grey(colour) }
    }

    pub(super) fn fill(colour: [u8; 3]) -> Self {
        Self::Fill { grey: grey(colour) }
    }

    /// Whether both are pens of the same width, but for rounding.
    fn is_like(self, other: Self) -> bool {
        matches!((self, other), (Self::Pen { width, .. }, Self::Pen { width: own, .. }) if (width - own).abs() <= 0.01 * own)
    }

    /// As in `pen-0.35-000000`, with the width on paper in millimetres, or `fill-a0a0a0`.
    pub(super) fn style(self, [red, green, blue]: [u8; 3], millimetres_per_unit: f64) -> String {
        match self {
            Self::Pen { width, .. } => {
                format!("pen-{:.2}-{red:02x}{green:02x}{blue:02x}", width * millimetres_per_unit)
            }
            Self::Fill { .. } => format!("fill-{red:02x}{green:02x}{blue:02x}"),
        }
    }
}

pub(super) fn grey([red, green, blue]: [u8; 3]) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

/// One path. A pen draws one line, and a fill may have several. A closed line ends on its first point.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Mark {
    pub(super) group: usize,
    pub(crate) ink: Ink,
    pub(crate) lines: Vec<Vec<Point>>,
}

impl Mark {
    pub(super) fn segments(&self) -> impl Iterator<Item = Line> {
        self.lines.iter().flat_map(|line| segments(line))
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.lines.iter().flatten().copied()
    }
}

/// Whether `next` starts where `line` ends, but for the rounding of a plotter.
fn goes_on(line: &[Point], next: &[Point]) -> bool {
    let (Some(last), Some(first)) = (segments(&line[line.len() - 2..]).next(), segments(next).next()) else {
        return false;
    };
    let (gap, [shorter, longer]) =
        (last.p1.distance(first.p0), [f64::min, f64::max].map(|pick| pick(last.length(), first.length())));
    // A step of an arc is short, and a gap that is slight beside a long line may be a doorway.
    let is_step =
        longer < 2.0 * shorter && (last.p1 - last.p0).cross(first.p1 - first.p0).abs() > 0.03 * shorter * longer;
    let is_gentle = (last.p1 - last.p0).dot(first.p1 - first.p0) > 0.85 * shorter * longer;
    gap <= shorter * if is_step && is_gentle { 0.06 } else { 1e-6 } && !is_closed(line) && !is_closed(next)
}

pub(super) fn segments(line: &[Point]) -> impl Iterator<Item = Line> + Clone {
    line.windows(2).map(|ends| Line::new(ends[0], ends[1]))
}

pub(super) fn is_closed(line: &[Point]) -> bool {
    line.len() > 3 && line.first() == line.last()
}

/// The closed line around `rect`.
pub(super) fn corners(Rect { x0, y0, x1, y1 }: Rect) -> Vec<Point> {
    [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)].map(Point::from).into()
}

pub(super) fn bounds(points: impl IntoIterator<Item = Point>) -> Option<Rect> {
    points.into_iter().map(|point| Rect::from_points(point, point)).reduce(|all, one| all.union(one))
}

/// An image on the sheet.
#[derive(Debug, Clone)]
pub(super) struct Picture {
    pub(super) image: GrayImage,
    /// From its pixels to the sheet.
    pub(super) place: Affine,
}

#[derive(Debug, Default)]
pub(super) struct Linework {
    /// The page, or all that a DXF draws.
    pub(super) frame: Rect,
    /// The metres in a unit of a DXF, as it declares, or in a unit of paper.
    pub(super) unit: Option<f64>,
    /// The metres in a unit of a PDF, as it records them for measuring tools.
    pub(super) measure: Option<f64>,
    pub(super) groups: Vec<Group>,
    pub(super) marks: Vec<Mark>,
    /// The places among them of the white fills that hide what is under them.
    pub(super) covers: Vec<usize>,
    pub(super) labels: Vec<Label>,
    /// The outlines of letters, which are only for showing.
    pub(super) lettering: Vec<Mark>,
    pub(super) pictures: Vec<Picture>,
    /// How many pictures could not be read.
    pub(super) lost_pictures: usize,
    /// The layers that are off, and were read only because they were asked for.
    pub(super) revealed: Vec<String>,
    pub(super) warnings: Vec<String>,
    ids: FxHashMap<Group, usize>,
    points: usize,
    pixels: u64,
}

impl Linework {
    /// An empty page of `width` by `height` units, each `unit` metres of paper.
    pub(super) fn page(width: f64, height: f64, unit: f64) -> Self {
        Self { frame: Rect::new(0.0, 0.0, width, height), unit: Some(unit), ..Self::default() }
    }

    pub(super) fn group(&mut self, group: Group) -> Result<usize> {
        if let Some(&id) = self.ids.get(&group) {
            return Ok(id);
        }
        if self.groups.len() == MAX_GROUPS {
            return Err(Error::limit("the drawing passes the limit of 100,000 layers, classes and pens"));
        }
        self.groups.push(group.clone());
        Ok(*self.ids.entry(group).or_insert(self.groups.len() - 1))
    }

    /// Counts towards the limit on points.
    pub(super) fn spend(&mut self, points: usize) -> Result<()> {
        self.points = self.points.saturating_add(points);
        if self.points > MAX_POINTS {
            let error = Error::limit("the drawing passes the limit of 5 million points");
            return Err(error.with_help("export only the layers and the floor that you need"));
        }
        Ok(())
    }

    /// Counts a picture towards the limit on pixels, before it is unpacked.
    pub(super) fn admit_pixels(&mut self, width: u32, height: u32) -> Result<()> {
        self.pixels = self.pixels.saturating_add(u64::from(width) * u64::from(height));
        if self.pixels > MAX_PIXELS {
            return Err(Error::limit("the images on the page pass the limit of 150 million pixels"));
        }
        Ok(())
    }

    /// Adds what `path` draws within `clip`. A line that goes on from the last one joins it.
    pub(super) fn draw(&mut self, group: usize, ink: Ink, path: &BezPath, clip: &Clip) -> Result<()> {
        let lines = self.flattened(path, matches!(ink, Ink::Fill { .. }), FLATNESS)?;
        let marks = match ink {
            Ink::Fill { .. } if !lines.is_empty() => vec![Mark { group, ink, lines }],
            _ => lines.into_iter().map(|line| Mark { group, ink, lines: vec![line] }).collect(),
        };
        self.spend(marks.iter().map(|mark| clip.cost(mark)).sum())?;
        for mark in marks.into_iter().flat_map(|mark| clip.cut(mark)) {
            let before = self.marks.last_mut().filter(|last| last.group == group && last.ink.is_like(ink));
            match before.map(|last| &mut last.lines[0]) {
                Some(line) if goes_on(line, &mark.lines[0]) => line.extend(&mark.lines[0][1..]),
                _ => self.marks.push(mark),
            }
        }
        Ok(())
    }

    /// Adds a fill that nothing shows through.
    pub(super) fn paint(&mut self, group: usize, ink: Ink, path: &BezPath, clip: &Clip) -> Result<()> {
        let first = self.marks.len();
        self.draw(group, ink, path, clip)?;
        self.covers.extend((first..self.marks.len()).filter(|_| ink == Ink::WHITE));
        Ok(())
    }

    /// The rings of a clip's `path`.
    pub(super) fn rings(&mut self, path: &BezPath) -> Result<Vec<Vec<Point>>> {
        self.flattened(path, true, FLATNESS)
    }

    pub(super) fn write(&mut self, label: Label) -> Result<()> {
        self.spend(1 + label.text.len() / 8)?;
        self.labels.extend(Some(label).filter(|label| label.at.is_finite() && !label.text.trim().is_empty()));
        Ok(())
    }

    /// Adds the outline of a letter.
    pub(super) fn letter(&mut self, ink: Ink, outline: &BezPath) -> Result<()> {
        let lines = self.flattened(outline, true, 50.0 * FLATNESS)?;
        self.lettering.push(Mark { group: 0, ink, lines });
        Ok(())
    }

    fn flattened(&mut self, path: &BezPath, closes: bool, flatness: f64) -> Result<Vec<Vec<Point>>> {
        let mut lines: Vec<Vec<Point>> = Vec::new();
        for element in path {
            let points = match element {
                PathEl::MoveTo(point) | PathEl::LineTo(point) => [point; 3],
                PathEl::QuadTo(control, end) => [control, control, end],
                PathEl::CurveTo(first, second, end) => [first, second, end],
                PathEl::ClosePath => [lines.last().map_or(Point::ZERO, |line| line[0]); 3],
            };
            if !points.iter().all(|point| point.to_vec2().hypot() < MAX_COORDINATE) {
                return Err(Error::input("a point of the drawing is absurdly far away, or is not a number"));
            }
            let Some(line) = lines.last_mut().filter(|_| !matches!(element, PathEl::MoveTo(_))) else {
                lines.push(vec![points[2]]);
                continue;
            };
            let (count, last) = (line.len(), line[line.len() - 1]);
            let span = points.iter().map(|point| point.distance(last)).fold(0.0, f64::max);
            if matches!(element, PathEl::QuadTo(..) | PathEl::CurveTo(..)) && span > 1e-9 * last.to_vec2().hypot() {
                kurbo::flatten([PathEl::MoveTo(last), element], span * flatness, |step| {
                    line.extend(step.end_point().filter(|&point| point != last));
                });
            } else if span > 0.0 {
                line.push(points[2]);
            }
            self.spend(1.max(line.len() - count))?;
        }
        lines.retain(|line| line.len() > 1 + usize::from(closes));
        lines.iter_mut().filter(|line| closes && !is_closed(line)).for_each(|line| line.push(line[0]));
        Ok(lines)
    }

    /// Moves all but the pictures by `change`, which does not mirror.
    pub(super) fn transform(&mut self, change: Affine) {
        let factor = change.determinant().sqrt();
        for mark in self.marks.iter_mut().chain(&mut self.lettering) {
            mark.lines.iter_mut().flatten().for_each(|point| *point = change * *point);
            if let Ink::Pen { width, .. } = &mut mark.ink {
                *width *= factor;
            }
        }
        self.labels.iter_mut().for_each(|label| *label = std::mem::take(label).placed(change));
        self.frame = change.transform_rect_bbox(self.frame);
    }
}
