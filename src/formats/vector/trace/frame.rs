//! A building's own frame: along most of its walls, from its corner.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use kurbo::{Affine, Line};

use crate::formats::vector::linework::{Mark, bounds};
use crate::formats::vector::scale::weighted_median;

/// The directions within a right angle that walls are counted by.
const DIRECTIONS: usize = 90;

/// In radians: a building that is turned by less is taken as upright.
const UPRIGHT: f64 = 1e-4;

/// Steps in a metre that walls are rounded to, which hides what turning a drawing did to its last digits.
const STEPS: f64 = 1e4;

/// From the frame of the `walls` to the sheet.
pub(super) fn of(walls: &[Mark]) -> Affine {
    let lines = || walls.iter().flat_map(Mark::segments);
    let turn =
        |line: Line, from: f64| ((line.p1 - line.p0).atan2() - from + FRAC_PI_4).rem_euclid(FRAC_PI_2) - FRAC_PI_4;
    let (step, mut weights) = (FRAC_PI_2 / DIRECTIONS as f64, [0.0; DIRECTIONS]);
    for line in lines() {
        // Long lines outweigh hatching.
        weights[(turn(line, 0.0) / step).round().rem_euclid(DIRECTIONS as f64) as usize] += line.length().powi(2);
    }
    let rough = (0..DIRECTIONS).max_by(|&a, &b| weights[a].total_cmp(&weights[b])).unwrap_or(0) as f64 * step;
    let turns = lines().map(|line| (turn(line, rough), line.length().powi(2))).filter(|own| own.0.abs() <= step);
    let angle = (rough + weighted_median(turns.collect()).unwrap_or(0.0) + FRAC_PI_4) % FRAC_PI_2 - FRAC_PI_4;
    let turned = Affine::rotate(if angle.abs() < UPRIGHT { 0.0 } else { angle });
    let extent = bounds(walls.iter().flat_map(Mark::points).map(|at| turned.inverse() * at));
    turned.pre_translate(extent.unwrap_or_default().origin().to_vec2())
}

/// Moves `walls` from the sheet into the frame that lies at `place`.
pub(super) fn enter(walls: &mut Vec<Mark>, place: Affine) {
    let back = place.inverse();
    for mark in walls.iter_mut() {
        for line in &mut mark.lines {
            line.iter_mut().for_each(|at| *at = (((back * *at).to_vec2() * STEPS).round() / STEPS).to_point());
            line.dedup();
        }
        mark.lines.retain(|line| line.len() > 1);
    }
    walls.retain(|mark| !mark.lines.is_empty());
}
