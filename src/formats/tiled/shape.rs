//! Objects as outlines, and the cells that an outline takes.
//!
//! A shape takes the cells whose centres it covers. Where it crosses a row or a column of centres between two of
//! them, it takes the cell at the crossing, so that no step passes through a wall thinner than a cell.

use std::f64::consts::TAU;
use std::ops::Range;

use super::level::{Level, Sheet};
use super::model::Object;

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

    /// The least and the greatest value along `axis`.
    pub(super) fn extent(&self, axis: usize) -> Range<f64> {
        let values = || self.points.iter().map(|point| point[axis]);
        values().fold(f64::INFINITY, f64::min)..values().fold(f64::NEG_INFINITY, f64::max)
    }

    pub(super) fn centre(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.extent(axis)).map(|extent| extent.start.midpoint(extent.end))
    }

    /// About how many steps [`Self::paint`] takes.
    pub(super) fn work(&self, size: [usize; 2]) -> usize {
        let [across, down] = [0, 1].map(|axis| centres(self.extent(axis), size[axis]).len() + 1);
        (across * down).saturating_add((across + down).saturating_mul(self.points.len()))
    }

    /// Calls `take` with the `[col, row]` of each cell that the shape, in cells, takes of a grid of `size`.
    pub(super) fn paint(&self, size: [usize; 2], mut take: impl FnMut([usize; 2])) {
        let mut is_seen = false;
        for (along, side) in [(0, 1), (1, 0)] {
            for lane in centres(self.extent(side), size[side]) {
                let crossings = self.crossings(along, side, lane as f64 + 0.5);
                for stretch in crossings.chunks(if self.is_closed { 2 } else { 1 }) {
                    is_seen = true;
                    for cell in taken(stretch[0]..stretch[stretch.len() - 1], size[along]) {
                        take(if along == 0 { [cell, lane] } else { [lane, cell] });
                    }
                }
            }
        }
        let [x, y] = self.centre();
        if !is_seen && let Some(cell) = taken(x..x, size[0]).zip(taken(y..y, size[1])).next() {
            take(cell.into());
        }
    }

    /// Where the outline crosses the line at `level` on the axis `side`, in order.
    fn crossings(&self, along: usize, side: usize, level: f64) -> Vec<f64> {
        let ends = self.points[1..].iter().chain(self.is_closed.then_some(&self.points[0]));
        let edges = self.points.iter().zip(ends).filter(|(from, to)| (from[side] <= level) != (to[side] <= level));
        let crossing = |(from, to): (&[f64; 2], &[f64; 2])| {
            from[along] + (level - from[side]) / (to[side] - from[side]) * (to[along] - from[along])
        };
        let mut crossings: Vec<f64> = edges.map(crossing).collect();
        crossings.sort_by(f64::total_cmp);
        crossings
    }
}

/// The cells, of `count` in a line, whose centres lie in `stretch`.
pub(super) fn centres(stretch: Range<f64>, count: usize) -> Range<usize> {
    let first_from = |place: f64| ((place - 0.5).ceil() as usize).min(count);
    first_from(stretch.start)..first_from(stretch.end)
}

/// The cells whose centres lie in `stretch`, or else the one that holds its middle.
pub(super) fn taken(stretch: Range<f64>, count: usize) -> Range<usize> {
    let (covered, middle) = (centres(stretch.clone(), count), stretch.start.midpoint(stretch.end));
    if !covered.is_empty() || !(0.0..=count as f64).contains(&middle) {
        return covered;
    }
    let cell = (middle as usize).min(count - 1);
    cell..cell + 1
}
