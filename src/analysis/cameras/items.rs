//! The items of the covering problem: classes of cells that count, and which of them lie in each sector.

use std::hint::select_unpredictable;

use super::classes::{Classes, UNSEEN};
use super::tally::Loss;
use crate::lists::Lists;
use crate::sight::Views;

/// The item of the cells that lie in no sector. It is there even if they lose nothing.
const OUT_OF_SIGHT: u32 = 0;
/// Marks the first cell of an item. A class lies wholly in a sector or wholly outside, so that cell stands for it.
const FIRST: u32 = 1 << 31;

/// Items in the order of their first cells.
pub(super) struct Items {
    /// What missing each item loses.
    pub(super) losses: Vec<Loss>,
    /// How many cameras must see each item: the most that one of its cells asks for.
    pub(super) demands: Vec<u8>,
    pub(super) by_sector: Lists,
    of_cell: Vec<u32>,
}

impl Items {
    /// `classes` is split by every sector of `views` that is cast.
    pub(super) fn new(views: &Views, classes: Classes) -> Self {
        let (plan, Classes { mut of_cell, limit, .. }) = (views.plan(), classes);
        let by_symbol = Loss::by_symbol(plan);
        let mut of_class = vec![OUT_OF_SIGHT; limit as usize];
        let mut losses = vec![Loss::default(); of_class.len().min(of_cell.len() + 1)];
        let mut count = 1;
        for (&id, class) in plan.grid.iter().zip(&mut of_cell) {
            let (loss, item) = (by_symbol[usize::from(id)], &mut of_class[*class as usize]);
            let is_first = (*item == OUT_OF_SIGHT) & (*class != UNSEEN) & (loss.required | loss.weight > 0);
            *item = select_unpredictable(is_first, count, *item);
            count += u32::from(is_first);
            losses[*item as usize] = loss.plus(losses[*item as usize]);
            *class = *item | select_unpredictable(is_first, FIRST, 0);
        }
        losses.truncate(count as usize);
        let mut demands: Vec<u8> = losses.iter().map(|loss| u8::from(loss.required > 0)).collect();
        if by_symbol.iter().any(|loss| loss.required > 1) {
            for (&id, item) in plan.grid.iter().zip(&of_cell) {
                let demand = &mut demands[(item & !FIRST) as usize];
                *demand = by_symbol[usize::from(id)].required.max((*demand).into()) as u8;
            }
        }
        let item_of = |cell: u32| (of_cell[cell as usize] & !FIRST, of_cell[cell as usize] >= FIRST);
        Self { losses, demands, by_sector: views.sectors().filter_map(item_of), of_cell }
    }

    /// The item of the cell at `index`, which counts.
    pub(super) fn of_cell(&self, index: usize) -> usize {
        (self.of_cell[index] & !FIRST) as usize
    }

    /// Whether the cell at `index`, which counts, lies in a sector.
    pub(super) fn is_in_a_sector(&self, index: usize) -> bool {
        self.of_cell[index] != OUT_OF_SIGHT
    }

    /// The weight of the cells that lie in no sector.
    pub(super) fn unseen_weight(&self) -> u64 {
        self.losses[OUT_OF_SIGHT as usize].weight
    }
}
