//! The pool of poses that have been worth much, each with the mass that it serves.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;
use rustc_hash::FxHashSet;

use super::cast::{Cast, Choice, Scene};
use super::cells::Tile;
use crate::search::catalogue::Aim;

/// The x and y of a pose, its heading, its field of view and its tilt.
pub(super) type Coordinates = [f32; 5];

/// The poses of one product from some coordinates up to, but not with, others.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Poses {
    pub product: u32,
    pub from: Coordinates,
    pub to: Coordinates,
}

impl Poses {
    pub fn all(product: u32) -> Self {
        Self { product, from: [f32::NEG_INFINITY; 5], to: [f32::INFINITY; 5] }
    }

    pub fn is_all(&self) -> bool {
        *self == Self::all(self.product)
    }

    pub fn spans(&self, axis: usize, value: f64) -> bool {
        (self.from[axis]..self.to[axis]).contains(&(value as f32))
    }

    pub fn holds(&self, column: &Column) -> bool {
        column.choice.product == self.product && (0..5).all(|axis| self.spans(axis, column.at[axis].into()))
    }
}

/// A pose with the mass that it serves. That of a camera with several heads is one head's, as many times.
pub(super) struct Column {
    pub choice: Choice,
    pub at: Coordinates,
    pub tiles: Vec<u32>,
    pub masses: Vec<Tile>,
    /// The last pass in which it was of use.
    pub used: u64,
}

#[derive(Default)]
pub(super) struct Pool {
    pub columns: Vec<Column>,
    known: FxHashSet<Choice>,
    scratch: Vec<Tile>,
    /// The number of the pass that is under way.
    pub pass: u64,
}

impl Pool {
    /// Keeps the `most` columns that were used last.
    pub fn trim(&mut self, most: usize) {
        if self.columns.len() > most + most / 4 {
            self.columns.sort_on(|column| Reverse(column.used));
            self.columns.drain(most..).for_each(|column| _ = self.known.remove(&column.choice));
        }
    }

    /// Empties it, and gives the columns that were of use lately, by their mounts.
    pub fn drain(&mut self) -> Vec<Column> {
        let mut old = std::mem::take(&mut self.columns);
        self.known.clear();
        old.retain(|column| column.used + 8 > self.pass);
        old.sort_on(|column| column.choice.mount);
        old
    }

    pub fn bytes(&self) -> u64 {
        self.columns.iter().map(|column| size_of_val(&column.masses[..]) as u64).sum()
    }

    pub fn holds(&self, choice: Choice) -> bool {
        self.known.contains(&choice)
    }

    /// Adds `column`, unless it is there.
    pub fn add(&mut self, column: Column) {
        self.columns.extend(self.known.insert(column.choice).then_some(column));
    }

    /// The column of `choice`, which is not added yet.
    pub fn column(&mut self, scene: Scene, cast: &Cast, choice: Choice) -> Column {
        self.scratch.resize(scene.cells.mass.len(), Tile::default());
        let (tiles, mut masses) = scene.column(&cast.layer_casts, choice, &mut self.scratch);
        let kind = scene.kind(choice);
        masses.as_flattened_mut().iter_mut().for_each(|mass| *mass *= kind.optics.heads as f32);
        let heading = scene.polar.classes(kind).headings[usize::from(choice.class)].start;
        let (at, head) =
            (scene.catalogue.mounts[choice.mount as usize].at, kind.head(Aim { setting: choice.setting, heading }));
        let at = [at.x, at.y, head.heading, head.fov, head.tilt].map(|value| value as f32);
        Column { choice, at, tiles, masses, used: self.pass }
    }
}
