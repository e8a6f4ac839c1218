//! The items of the covering problem: classes of cells that count, and which of them lie in each sector.

use super::classes::{Classes, UNSEEN};
use super::tally::Loss;
use crate::lists::Lists;
use crate::sight::Views;

const NONE: u32 = u32::MAX;

/// Items in the order of their first cells. The cells that no camera can see are one item, in no sector.
pub(super) struct Items {
    /// What missing each item loses.
    pub(super) losses: Vec<Loss>,
    pub(super) by_sector: Lists,
    classes: Classes,
    of_class: Vec<u32>,
}

impl Items {
    /// `classes` is split by every sector of `views` that is cast.
    pub(super) fn new(views: &Views, classes: Classes) -> Self {
        let plan = views.plan();
        let by_symbol = Loss::by_symbol(plan);
        let (mut losses, mut of_class) = (Vec::with_capacity(classes.limit()), vec![NONE; classes.limit()]);
        // A class lies wholly in a sector or wholly outside, so its first cell that counts can stand for it.
        let mut stands_for = vec![NONE; plan.grid.len()];
        for (index, (&id, &class)) in plan.grid.iter().zip(classes.of_cell()).enumerate() {
            let (loss, item) = (by_symbol[usize::from(id)], &mut of_class[class as usize]);
            if *item != NONE {
                losses[*item as usize] = loss.plus(losses[*item as usize]);
            } else if loss != Loss::default() {
                *item = losses.len() as u32;
                stands_for[index] = *item;
                losses.push(loss);
            }
        }
        let by_sector = views.sectors().filter_map(|cell| Some(stands_for[cell as usize]).filter(|&item| item != NONE));
        Self { losses, by_sector, classes, of_class }
    }

    pub(super) fn into_classes(self) -> Classes {
        self.classes
    }

    /// The item of the cell at `index`, which counts.
    pub(super) fn of_cell(&self, index: usize) -> usize {
        self.of_class[self.classes.of_cell()[index] as usize] as usize
    }

    pub(super) fn is_in_a_sector(&self, index: usize) -> bool {
        self.classes.of_cell()[index] != UNSEEN
    }

    /// The weight of the cells that lie in no sector.
    pub(super) fn unseen_weight(&self) -> u64 {
        self.losses.get(self.of_class[UNSEEN as usize] as usize).map_or(0, |loss| loss.weight)
    }
}
