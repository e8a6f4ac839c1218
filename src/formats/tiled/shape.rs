//! Objects as outlines.

use std::f64::consts::TAU;

use super::level::{Level, Sheet};
use super::model::Object;
use crate::plan::scan::{self, centres, extent};

/// The corners of the polygon that stands for an ellipse.
const ELLIPSE_CORNERS: u32 = 32;

/// Points as `[x, y]`.
#[derive(Debug, Clone)]
pub(super) struct Shape {
    pub(super) points: Vec<[f64; 2]>,
    /// An area, and not a line.
    is_closed: bool,
}

impl Shape {
    /// The outline of `object` in the pixels of the map.
    pub(super) fn of(level: &Level, sheet: &Sheet, object: &Object) -> Self {
        let natural = object.gid.map_or([0.0; 2], |_| level.tile);
        let (width, height) = (object.width.unwrap_or(natural[0]), object.height.unwrap_or(natural[1]));
        let [left, top] = level.anchor(object);
        let in_box = |[x, y]: [f64; 2]| [(x - left) * width, (y - top) * height];
        let on_circle = |corner| (TAU * f64::from(corner) / f64::from(ELLIPSE_CORNERS)).sin_cos();
        let drawn = if object.polygon.is_empty() { &object.polyline } else { &object.polygon };
        let own: Vec<[f64; 2]> = if !drawn.is_empty() {
            drawn.iter().map(|point| [point.x, point.y]).collect()
        } else if object.ellipse {
            (0..ELLIPSE_CORNERS).map(on_circle).map(|(y, x)| in_box([0.5 + x / 2.0, 0.5 + y / 2.0])).collect()
        } else {
            [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(in_box).into()
        };
        let (sin, cos) = object.rotation.unwrap_or(0.0).to_radians().sin_cos();
        let (left, top) = (object.x + sheet.layer.offsetx, object.y + sheet.layer.offsety);
        let turned = Self { points: own, is_closed: !object.polygon.is_empty() || drawn.is_empty() };
        turned.mapped(|[x, y]| [left + x * cos - y * sin, top + x * sin + y * cos])
    }

    /// The shape with each point moved, and rounded so that a quarter turn is exact.
    pub(super) fn mapped(&self, moved: impl Fn([f64; 2]) -> [f64; 2]) -> Self {
        let points = self.points.iter().map(|&point| moved(point).map(|value| (value * 1e6).round() / 1e6));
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
        scan::obstacle(&self.points, self.is_closed, size, take);
    }
}
