//! Objects as outlines.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Point, Rect};

use super::model::Object;
use super::screen::Screen;
use crate::plan::scan::{self, centres, extent};

/// The sides that stand for a quarter of an ellipse.
const ARC_SIDES: u32 = 8;

/// Points as `[x, y]`.
#[derive(Debug, Clone)]
pub(super) struct Shape {
    pub(super) points: Vec<[f64; 2]>,
    /// An area, and not a line.
    is_closed: bool,
}

impl Shape {
    /// The outline of `object`, which is not a tile, in the pixels of its layer.
    pub(super) fn of(object: &Object, screen: &Screen) -> Self {
        let (width, height) = (object.width, object.height);
        let drawn = if object.polygon.is_empty() { &object.polyline } else { &object.polygon };
        let points = if !drawn.is_empty() {
            drawn.iter().map(|point| [point.x, point.y]).collect()
        } else if object.ellipse {
            rounded([width, height], [width / 2.0, height / 2.0])
        } else if object.capsule {
            rounded([width, height], [width.min(height) / 2.0; 2])
        } else {
            vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
        };
        Self { points, is_closed: !object.polygon.is_empty() || drawn.is_empty() }.moved(object.placement(screen))
    }

    /// The ground under a picture that covers `cover`. An isometric one stands on a diamond as wide as itself.
    pub(super) fn under(cover: Rect, screen: &Screen) -> Self {
        let Rect { x0: left, y0: top, x1: right, y1: bottom } = cover;
        let points = if screen.is_isometric {
            let top = top.max(bottom - cover.width() * screen.tile.y / screen.tile.x);
            let (x, y) = (left.midpoint(right), top.midpoint(bottom));
            vec![[x, top], [right, y], [x, bottom], [left, y]]
        } else {
            vec![[left, top], [right, top], [right, bottom], [left, bottom]]
        };
        Self { points, is_closed: true }
    }

    /// The shape with each point moved, and rounded so that a quarter turn is exact.
    pub(super) fn moved(&self, change: Affine) -> Self {
        let points = self.points.iter().map(|&[x, y]| change * Point::new(x, y));
        let points = points.map(|Point { x, y }| [x, y].map(|value| (value * 1e6).round() / 1e6));
        Self { points: points.collect(), ..*self }
    }

    pub(super) fn centre(&self) -> [f64; 2] {
        [0, 1].map(|axis| extent(&self.points, axis)).map(|extent| extent.start.midpoint(extent.end))
    }

    /// About how many steps [`Self::paint`] takes.
    pub(super) fn work(&self, size: [usize; 2]) -> usize {
        let [across, down] = [0, 1].map(|axis| centres(extent(&self.points, axis), size[axis]).len() + 1);
        (across * down).saturating_add((across + down).saturating_mul(self.points.len()))
    }

    /// Calls `take` with the `[col, row]` of each cell that the shape, in cells, takes of a grid of `size`.
    pub(super) fn paint(&self, size: [usize; 2], take: impl FnMut([usize; 2])) {
        scan::obstacle(&[&self.points], self.is_closed, size, take);
    }
}

/// A box of `size` whose corners are quarters of an ellipse with these `radii`.
fn rounded(size: [f64; 2], radii: [f64; 2]) -> Vec<[f64; 2]> {
    let mut points = Vec::new();
    for (quarter, is_far) in (0..).zip([[true, true], [false, true], [false, false], [true, false]]) {
        let centre = [0, 1].map(|axis| if is_far[axis] { size[axis] - radii[axis] } else { radii[axis] });
        for side in 0..=ARC_SIDES {
            let (sin, cos) = (FRAC_PI_2 * f64::from(quarter * ARC_SIDES + side) / f64::from(ARC_SIDES)).sin_cos();
            points.push([centre[0] + radii[0] * cos, centre[1] + radii[1] * sin]);
        }
    }
    points
}
