//! Large neighbourhood search: a layout is rebuilt around one place, and offered to the frontier.
//!
//! Most of the work goes into a chain of such steps that also takes some worse layouts, and cools as in simulated
//! annealing (Christiaens and Vanden Berghe, 2020). The rest starts from layouts of the frontier itself.

use std::sync::atomic::Ordering::Relaxed;

use super::annealing::{Terms, Walker};
use super::board::Board;
use super::rebuilding::Scope;
use super::{Layout, Layouts};
use crate::Control;
use crate::search::frontier::Entry;

/// The shares of the work for the chain, and for annealing all cameras at once.
const CHAIN: f64 = 0.6;
const WHOLE: f64 = 0.08;
/// The first temperature of a chain, and that of the cameras in one step, as shares of what a camera sees.
const CHAIN_HEAT: [f64; 2] = [0.002, 0.02];
const STEP_HEAT: [f64; 2] = [0.004, 0.04];
/// What a chain pays for each unit that it strays from its budget, as a share of what a unit buys.
const STRAYING: f64 = 0.3;

/// What money is worth near a budget.
#[derive(Clone, Copy)]
struct Market {
    /// No more than can be of use.
    budget: u64,
    /// The weight that a unit of cost buys.
    rate: f64,
    /// The cost of a usual camera.
    usual: u64,
}

impl Layouts<'_> {
    /// Takes steps for about `work`, each near one of the `budgets`, of which the first count most.
    pub(super) fn explore(&mut self, budgets: &[u64], work: u64, control: &Control) {
        let Some(&first) = budgets.first() else { return };
        let (start, share, mut whole_work) = (self.work(), |share: f64| (share * work as f64) as u64, 0);
        if !self.rough.0.is_empty() {
            self.chain(self.market(first), share(CHAIN), control);
        }
        while self.work() - start < work && !control.should_stop() {
            let budget = budgets[(self.walker.rng.f64().powi(2) * budgets.len() as f64) as usize];
            let market = self.market(budget);
            let (before, parent) = (self.work(), self.parent(market));
            let whole = (whole_work as f64 <= WHOLE * (before - start) as f64).then_some(share(WHOLE));
            let strays = whole.is_none() && self.walker.rng.u8(..4) == 0;
            self.board.load(&parent);
            self.rebuild(market, strays, whole, control);
            whole_work += whole.map_or(0, |_| self.work() - before);
        }
    }

    fn market(&self, budget: u64) -> Market {
        let (catalogue, rough) = (self.board.catalogue(), &self.rough);
        let costs = || catalogue.products[..catalogue.models].iter().map(|product| product.cost);
        let (cheapest, dearest) = (costs().next().unwrap_or(0), costs().next_back().unwrap_or(0));
        let budget = budget.min(rough.0.last().map_or(u64::MAX / 2, |last| last.cost + last.cost / 8 + dearest));
        let Some(here) = rough.place_within(budget).map(|place| &rough.0[place]) else {
            return Market { budget, rate: 0.0, usual: cheapest };
        };
        let usual = (here.cost / here.item.len().max(1) as u64).max(cheapest);
        let [low, high] = [here.cost.saturating_sub(usual), here.cost + 3 * usual / 2]
            .map(|cost| &rough.0[rough.place_within(cost).unwrap_or(0)]);
        Market { budget, rate: (low.blind - high.blind) / (high.cost - low.cost).max(1) as f64, usual }
    }

    /// The best layout within the budget, or any near it, or the best of those for its cost.
    fn parent(&mut self, Market { budget, rate, usual }: Market) -> Layout {
        let window = budget.saturating_sub(2 * usual)..=budget + 2 * usual;
        let near = self.rough.0.iter().filter(|entry| window.contains(&entry.cost));
        let worth = |entry: &&Entry<Layout>| entry.blind + rate * entry.cost as f64;
        let parent = match self.walker.rng.u8(..8) {
            0 | 1 => self.walker.rng.choice(Vec::from_iter(near)),
            2 | 3 => near.min_by(|one, other| worth(one).total_cmp(&worth(other))),
            _ => None,
        };
        parent.map_or_else(|| self.nearest_miss(budget), |entry| entry.item.clone())
    }

    fn chain(&mut self, market: Market, work: u64, control: &Control) {
        let (start, mut current) = (self.work(), self.nearest_miss(market.budget));
        let heat = self.view[1] * self.walker.between(CHAIN_HEAT[0], CHAIN_HEAT[1]);
        let score = |board: &Board| {
            let cost = board.cost as f64 + STRAYING * board.cost.abs_diff(market.budget) as f64;
            board.blind + board.penalty() + market.rate * cost
        };
        while self.work() - start < work && !control.should_stop() {
            let temperature = heat * (1.0 - (self.work() - start) as f64 / work as f64);
            self.board.load(&current);
            let (before, strays) = (score(&self.board), self.walker.rng.bool());
            self.rebuild(market, strays, None, control);
            if score(&self.board) < before - temperature * self.walker.rng.f64().ln() {
                current = self.board.layout().into();
            }
        }
    }

    /// One step from what is on the board. If it `strays`, it may spend about a camera more or less than the budget. With
    /// some work for the `whole`, it anneals all cameras.
    fn rebuild(&mut self, Market { budget, rate, usual }: Market, strays: bool, whole: Option<u64>, control: &Control) {
        let (walker, board) = (&mut self.walker, &mut self.board);
        let stray = if strays { walker.rng.i64(-(usual as i64)..=3 * usual as i64 / 2) } else { 0 };
        let (budget, rate) = (budget.saturating_add_signed(stray), rate * [0.0, 0.0, 0.7, 1.0][walker.rng.usize(..4)]);
        let camera = walker.rng.choice(&board.cameras).map(|placed| board.samples.eye(placed.pose.mount));
        let blind = walker.blind_point(board, Scope::ALL).map(|(block, bit)| board.samples.blocks[block].point(bit));
        let centre = if walker.rng.bool() { camera.or(blind) } else { blind.or(camera) }.unwrap_or_default();
        let among = walker.rng.usize(2..8);
        let mut removed =
            if whole.is_some() && board.cameras.len() > 8 { 0 } else { [0, 1, 1, 2, 2, 3, 4][walker.rng.usize(..7)] };
        while (removed > 0 || board.cost > budget) && walker.remove_camera(board, centre, among) {
            removed -= 1;
        }
        walker.send_own(board);
        let (before, terms) = (board.cameras.len(), Terms { budget, rate: rate / 2.0, temperature: 0.0 });
        let scope = if walker.rng.u8(..4) == 0 { Scope::ALL } else { Scope { centre, radius: 1.5 * walker.radius } };
        let tries = walker.rng.usize(1..4);
        while !control.should_stop()
            && (walker.add_camera(board, scope, terms, tries) || walker.add_camera(board, Scope::ALL, terms, 1))
        {
        }
        let mut places = Walker::nearest(board, centre, if whole.is_some() { usize::MAX } else { among });
        places.extend(before..board.cameras.len());
        places.sort_unstable();
        places.dedup();
        let sweep = places.len() as f64 * (4000.0 + 6.0 * self.density);
        let work = whole.map_or(sweep * walker.between(3.0, 20.0), |work| {
            (work as f64).clamp(20.0 * sweep, 3000.0 * sweep).min(60.0 * sweep * places.len() as f64)
        });
        let temperature = self.view[1] * walker.between(STEP_HEAT[0], STEP_HEAT[1]);
        walker.anneal(board, &places, Terms { budget, rate, temperature }, work as u64, &|| control.should_stop());
        board.drop_idle(&places);
        if board.samples.cast_bytes.load(Relaxed) > self.memory {
            board.samples.forget();
        }
        self.offer();
    }
}
