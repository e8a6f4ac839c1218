//! How many cameras must be added at the least, whatever their models.
//!
//! Each mount gets one ideal rig, which meets every row that any of its rigs does. A cover of those is quick to find for
//! a price list of any length. It bounds the price, and it rules out the models that are too dear to leave room for the
//! other cameras.

use rustc_hash::FxHashSet;

use super::candidates::Candidates;
use super::row::{Row, Standing};
use super::table::Table;
use crate::Control;

pub(super) struct Count<'a> {
    table: Table<'a>,
    cheapest: u64,
    least: u64,
}

impl<'a> Count<'a> {
    pub fn new(candidates: &'a Candidates<'a>, sites: &[u32]) -> Self {
        let (mut table, mut cheapest) = (Table::new(candidates, sites), u64::MAX);
        for &site in sites {
            let rack = candidates.rack(site);
            let (free, paid) =
                rack.split_at(rack.partition_point(|&rig| candidates.rigs[rig as usize].owner.is_some()));
            cheapest = paid.first().map_or(cheapest, |&rig| cheapest.min(candidates.rigs[rig as usize].cost));
            table.admit(site, free.iter().copied().chain(paid.first().and(candidates.ideal(site))));
        }
        Self { table, cheapest, least: 0 }
    }

    /// Raises the count by `rows`, which begin with those that it was given before.
    pub fn raise(&mut self, rows: &[Row], work: u64, control: &Control) {
        self.table.rows.extend_from_slice(&rows[self.table.rows.len()..]);
        let demands =
            Vec::from_iter(rows.iter().map(|row| if row.standing == Standing::Guess { 0 } else { row.views }));
        if let Some(columns) =
            self.table.update(control).then(|| self.table.columns(&FxHashSet::default(), control)).flatten()
        {
            self.least = self.least.max(columns.solve(&demands, &[], &control.clone().work_limit(work)).1.unwrap_or(0));
        }
    }

    /// No answer costs less.
    pub fn bound(&self) -> u64 {
        self.least.saturating_mul(self.cheapest)
    }

    /// What the other cameras cost at the least, beside any one that is added.
    pub fn others(&self) -> u64 {
        self.least.saturating_sub(1).saturating_mul(self.cheapest)
    }
}
