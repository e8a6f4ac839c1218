//! Where a camera may be added.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Cell, Kind, Must, Plan};

/// Where cameras may be added, unless a symbol or a shape forbids it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mounts {
    /// On the cells that are marked as mounts or, if none is, on all floor beside a wall.
    #[default]
    Walls,
    /// On all floor.
    Ceiling,
}

impl Plan {
    /// Whether a symbol or a shape marks mounts, so that floor is no mount just for being beside a wall.
    pub(crate) fn marks_mounts(&self) -> bool {
        self.legend.iter().any(|symbol| symbol.mount) || self.mount_marks.contains(&Some(true))
    }

    /// What the last shape that says so, or else its symbol, says about a mount on the cell at `index`.
    pub(crate) fn mount_mark(&self, index: usize) -> Option<bool> {
        self.mount_marks.get(index).copied().flatten().or(self.symbol(index).mount_mark())
    }

    /// The test of whether a camera may be put on the cell at an index.
    pub(crate) fn mount_rule(&self) -> impl Fn(usize) -> bool {
        let marked = self.marks_mounts();
        let beside_wall = |cell: Cell| cell.neighbours().iter().any(|&near| self.kind(near) == Kind::Wall);
        let by_default = move |index| self.mounts == Mounts::Ceiling || !marked && beside_wall(self.cell(index));
        move |index| {
            let symbol = self.symbol(index);
            symbol.kind == Kind::Floor
                && symbol.must != Some(Must::Mask)
                && self.mount_mark(index).unwrap_or_else(|| by_default(index))
        }
    }

    /// Where a camera may be added: the mounts that hold none of the plan's cameras, row by row.
    pub fn free_mounts(&self) -> Vec<Cell> {
        let (is_mount, taken) =
            (self.mount_rule(), FxHashSet::from_iter(self.cameras.iter().map(|camera| camera.cell)));
        let mounts = (0..self.grid.len()).filter(|&index| is_mount(index)).map(|index| self.cell(index));
        mounts.filter(|cell| !taken.contains(cell)).collect()
    }
}
