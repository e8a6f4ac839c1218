//! Which door cells form one door.

use fixedbitset::FixedBitSet;

use super::{Cell, Kind, Plan};

/// One door: cells that open together.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Door {
    /// Row by row.
    pub(crate) cells: Vec<Cell>,
    pub(crate) cost: u64,
}

impl Plan {
    /// Every door, in the order of their first cells. Door cells that share a side and a symbol
    /// are one door, unless the symbol is `separate`.
    pub(crate) fn doors(&self) -> Vec<Door> {
        let mut taken = FixedBitSet::with_capacity(self.grid.len());
        let mut doors = Vec::new();
        for (index, &id) in self.grid.iter().enumerate() {
            let symbol = &self.legend[usize::from(id)];
            if symbol.kind != Kind::Door || taken.put(index) {
                continue;
            }
            let mut cells = vec![self.cell(index)];
            let mut next = 0;
            while !symbol.separate && next < cells.len() {
                for near in cells[next].neighbours() {
                    if self.index(near).is_some_and(|at| self.grid[at] == id && !taken.put(at)) {
                        cells.push(near);
                    }
                }
                next += 1;
            }
            cells.sort_unstable();
            doors.push(Door { cells, cost: symbol.cost });
        }
        doors
    }
}
