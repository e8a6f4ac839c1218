//! The best layout of each mix of prices, as in MAP-Elites (Mouret and Clune, 2015). A mix is known by its sum.
//!
//! The frontier drops a layout if a cheaper one is better. A mix that is best once it is well placed would never get the
//! work to show that, if its first layouts are worse than those of a mix that is easy to place.

use std::collections::BTreeMap;

use fastrand::Rng;
use floorsight_base::sort::SortOn;

use super::Layout;

/// The mixes that are kept.
const MOST_MIXES: usize = 64;

struct Elite {
    blind: f64,
    layout: Layout,
    /// The times that it was chosen.
    turns: u32,
}

/// By their costs.
#[derive(Default)]
pub(super) struct Elites(BTreeMap<u64, Elite>);

impl Elites {
    /// Keeps `layout` if it is the best of its mix. If it is kept already, `blind` is what it leaves on new points.
    pub fn offer(&mut self, cost: u64, blind: f64, layout: Layout) {
        let elite = self.0.entry(cost).or_insert_with(|| Elite { blind, layout: layout.clone(), turns: 0 });
        if blind < elite.blind || layout == elite.layout {
            (elite.blind, elite.layout) = (blind, layout);
        }
    }

    /// Keeps the mixes that leave the least blind, where each unit of cost over `budget` counts for `rate`.
    pub fn prune(&mut self, budget: u64, rate: f64) {
        let score = |(cost, elite): &(u64, Elite)| elite.blind + rate * cost.saturating_sub(budget) as f64;
        let mut all = Vec::from_iter(std::mem::take(&mut self.0));
        all.sort_on(score);
        self.0.extend(all.into_iter().take(MOST_MIXES));
    }

    /// The most promising layout within `budget`. One that has never been chosen is hoped to gain about `hope`.
    pub fn choose(&mut self, budget: u64, hope: f64, rng: &mut Rng) -> Option<Layout> {
        let mut hoped = |elite: &Elite| elite.blind - hope * (0.5 + rng.f64()) / f64::from(1 + elite.turns).sqrt();
        let rated = self.0.range_mut(..=budget).map(|(_, elite)| (hoped(elite), elite));
        let (_, elite) = rated.min_by(|one, other| one.0.total_cmp(&other.0))?;
        elite.turns += 1;
        Some(elite.layout.clone())
    }
}
