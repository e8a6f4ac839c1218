//! Storeys that are drawn over one another, each at its own height.

use std::ops::Range;

use super::tags::Record;
use crate::formats::vector::linework::Group;
use crate::formats::vector::names::{Use, guess};

/// In metres: how far one storey lies above another. Walls at other heights are slips of the pen.
const RISE: Range<f64> = 2.2..8.0;

/// In metres: how far below its walls a storey starts.
const SLAB: f64 = 0.1;

/// How high `entity` lies in its block.
pub(super) fn height(entity: Record) -> f64 {
    entity.number_or(38, entity.number(30))
}

/// The heights of the level lines on layers of walls.
#[derive(Default)]
pub(super) struct Heights {
    /// For each group, whether it is named as walls.
    is_wall: Vec<bool>,
    found: Vec<f64>,
}

impl Heights {
    pub(super) fn note(&mut self, group: &Group, id: usize, entity: Record, z: f64) {
        while self.is_wall.len() <= id {
            let is_wall = self.is_wall.len() == id && group.names.first().is_some_and(|name| guess(name) == Use::Wall);
            self.is_wall.push(is_wall);
        }
        let is_level = matches!(entity.kind(), "LWPOLYLINE" | "POLYLINE")
            || entity.kind() == "LINE" && entity.number(30) == entity.number(31);
        self.found.extend((self.is_wall[id] && is_level && self.found.last() != Some(&z)).then_some(z));
    }

    /// The heights that belong to each storey, from the lowest, where a unit is `unit` metres.
    pub(super) fn storeys(&mut self, unit: Option<f64>) -> Vec<Range<f64>> {
        self.found.sort_by(f64::total_cmp);
        let mut starts = vec![f64::NEG_INFINITY];
        if let (Some(unit), Some(&(mut last))) = (unit, self.found.first()) {
            for &z in &self.found {
                let rise = (z - last) * unit;
                starts.extend(RISE.contains(&rise).then_some(z - SLAB / unit));
                last = if rise >= RISE.start { z } else { last };
            }
        }
        starts.push(f64::INFINITY);
        starts.windows(2).map(|ends| ends[0]..ends[1]).collect()
    }
}
