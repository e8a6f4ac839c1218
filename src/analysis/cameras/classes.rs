//! Partition refinement: cells that lie in the same sectors are seen by the same poses, and become one item.
//!
//! This costs one step for each camera that sees a cell, where a model of plain cells would hold an entry for
//! each pose that does. Every sector moves its cells to new classes, and the numbers are closed up now and then.

/// The class of the cells that lie in no sector.
pub(super) const UNSEEN: u32 = 0;

/// The cells of a grid in classes, which are split by one sector after another.
#[derive(Clone)]
pub(super) struct Classes {
    pub(super) of_cell: Vec<u32>,
    /// More than the greatest class.
    pub(super) limit: u32,
    /// For each class, the class that its cells last moved to. It is 0 for the rest, and beyond `limit`.
    moved_to: Vec<u32>,
}

impl Classes {
    pub(super) fn new(cells: usize) -> Self {
        Self { of_cell: vec![UNSEEN; cells], limit: 1, moved_to: vec![0] }
    }

    /// Parts the distinct cells of `sector` from all others.
    pub(super) fn split(&mut self, sector: &[u32]) {
        if self.limit as usize + sector.len() > self.moved_to.len() {
            self.make_room(sector.len());
        }
        let (first, mut next) = (self.limit, self.limit);
        for &cell in sector {
            let class = &mut self.of_cell[cell as usize];
            let moved_to = &mut self.moved_to[*class as usize];
            let is_first = *moved_to < first;
            *moved_to = std::hint::select_unpredictable(is_first, next, *moved_to);
            *class = *moved_to;
            next += u32::from(is_first);
        }
        self.limit = next;
    }

    #[cold]
    fn make_room(&mut self, classes: usize) {
        if self.limit as usize > 3 * self.of_cell.len() {
            self.close_up();
        }
        self.moved_to.resize(self.limit as usize + classes.max(1 << 10), 0);
    }

    /// Numbers the classes that have cells from 1 again.
    fn close_up(&mut self) {
        self.moved_to.fill(0);
        self.limit = 1;
        for class in self.of_cell.iter_mut().filter(|class| **class != UNSEEN) {
            let number = &mut self.moved_to[*class as usize];
            if *number == 0 {
                *number = self.limit;
                self.limit += 1;
            }
            *class = *number;
        }
        self.moved_to.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::trials;

    #[test]
    fn cells_share_a_class_exactly_if_they_share_their_sectors() {
        trials(100, |rng| {
            let cells = rng.usize(1..60);
            let kinds: Vec<u32> = (0..cells).map(|_| rng.u32(..16)).collect();
            let (mut classes, mut sectors_of) = (Classes::new(cells), vec![Vec::new(); cells]);
            for number in 0..rng.usize(..800) {
                let chosen = rng.u16(..) & !1;
                let sector: Vec<u32> =
                    (0..cells as u32).filter(|&cell| chosen >> kinds[cell as usize] & 1 == 1).collect();
                classes.split(&sector);
                sector.iter().for_each(|&cell| sectors_of[cell as usize].push(number));
            }
            for (one, other) in (0..cells).flat_map(|one| (0..cells).map(move |other| (one, other))) {
                assert_eq!(classes.of_cell[one] == classes.of_cell[other], sectors_of[one] == sectors_of[other]);
                assert_eq!(classes.of_cell[one] == UNSEEN, sectors_of[one].is_empty());
            }
        });
    }
}
