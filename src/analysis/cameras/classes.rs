//! Partition refinement: cells that lie in the same sectors are seen by the same poses, and become one item.
//!
//! This costs one step for each camera that sees a cell, where a model of plain cells would hold an entry for
//! each pose that does.

/// The class of the cells that lie in no sector.
pub(super) const UNSEEN: u32 = 0;

#[derive(Debug, Clone, Copy)]
struct Class {
    size: u32,
    /// The last sector that took cells from this class, and the class that they went to.
    split_by: u32,
    split_into: u32,
}

/// The cells of a grid in classes, which are split by one sector after another.
pub(super) struct Classes {
    of_cell: Vec<u32>,
    classes: Vec<Class>,
    empty: Vec<u32>,
    sectors: u32,
}

impl Classes {
    pub(super) fn new(cells: usize) -> Self {
        // One member too many, so that this class never empties and is never used again.
        let unseen = Class { size: cells as u32 + 1, split_by: 0, split_into: UNSEEN };
        Self { of_cell: vec![UNSEEN; cells], classes: vec![unseen], empty: Vec::new(), sectors: 0 }
    }

    pub(super) fn of_cell(&self) -> &[u32] {
        &self.of_cell
    }

    /// More than the greatest class.
    pub(super) fn limit(&self) -> usize {
        self.classes.len()
    }

    /// Parts the distinct cells of `sector` from all others.
    pub(super) fn split(&mut self, sector: &[u32]) {
        self.sectors += 1;
        for &cell in sector {
            let old = self.of_cell[cell as usize];
            let mut class = self.classes[old as usize];
            if class.split_by != self.sectors {
                if class.size == 1 && old != UNSEEN {
                    continue;
                }
                (class.split_by, class.split_into) = (self.sectors, self.fresh());
            }
            class.size -= 1;
            if class.size == 0 {
                self.empty.push(old);
            }
            self.classes[old as usize] = class;
            self.classes[class.split_into as usize].size += 1;
            self.of_cell[cell as usize] = class.split_into;
        }
    }

    fn fresh(&mut self) -> u32 {
        self.empty.pop().unwrap_or_else(|| {
            self.classes.push(Class { size: 0, split_by: 0, split_into: UNSEEN });
            self.classes.len() as u32 - 1
        })
    }
}
