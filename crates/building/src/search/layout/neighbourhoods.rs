//! Large neighbourhood search: a layout is rebuilt around one place, and offered to the frontier.
//!
//! Most of the work goes into a chain of such steps that also takes some worse layouts, and cools as in simulated
//! annealing (Christiaens and Vanden Berghe, 2020). The rest starts from layouts of the frontier itself.

use std::sync::atomic::Ordering::Relaxed;

use super::annealing::{Annealer, Terms};
use super::board::Board;
use super::rebuilding::Scope;
use super::{Layout, Layouts};
use crate::Control;
use crate::search::frontier::Entry;

/// The shares of the work for the chain, and for annealing all cameras at once.
const CHAIN: f64 = 0.6;
const WHOLE: f64 = 0.08;
/// The most work of one chain, for each pair of cameras. More is better spent on another chain.
const CHAIN_WORK: u64 = 500_000;
/// The first temperature of a chain, and that of the cameras in one step, as shares of what a camera sees.
const CHAIN_HEAT: [f64; 2] = [0.002, 0.02];
const STEP_HEAT: [f64; 2] = [0.004, 0.04];
/// What a chain pays for each unit that it strays from its budget, as a share of what a unit buys.
const STRAYING: f64 = 0.3;
/// When layouts stop improving, each chain leans to fewer and dearer cameras, or to more and cheaper ones, by up to
/// this share of what they cost above or below a usual one. That takes it to other mixes of models.
const LEANING: f64 = 0.4;

/// What money is worth near a budget.
#[derive(Clone, Copy)]
struct Spending {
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
            let longest = CHAIN_WORK * (self.nearest_miss(first).len() as u64 + 1).pow(2);
            let chains = share(CHAIN).div_ceil(longest);
            (0..chains).for_each(|_| self.chain(self.spending(first), share(CHAIN) / chains, control));
        }
        while self.work() - start < work && !control.should_stop() {
            let budget = budgets[(self.annealer.rng.f64().powi(2) * budgets.len() as f64) as usize];
            let spending = self.spending(budget);
            let (before, parent) = (self.work(), self.parent(spending));
            let whole = (whole_work as f64 <= WHOLE * (before - start) as f64).then_some(share(WHOLE));
            let strays = whole.is_none() && self.annealer.rng.u8(..4) == 0;
            self.board.load(&parent);
            self.rebuild(spending, strays, whole, control);
            whole_work += whole.map_or(0, |_| self.work() - before);
        }
    }

    fn spending(&self, budget: u64) -> Spending {
        let (catalogue, rough) = (self.board.catalogue(), &self.rough);
        let costs = || catalogue.products[..catalogue.models].iter().map(|product| product.cost);
        let (cheapest, dearest) = (costs().next().unwrap_or(0), costs().next_back().unwrap_or(0));
        let budget = budget.min(rough.0.last().map_or(u64::MAX / 2, |last| last.cost + last.cost / 8 + dearest));
        let Some(here) = rough.place_within(budget).map(|place| &rough.0[place]) else {
            return Spending { budget, rate: 0.0, usual: cheapest };
        };
        let usual = (here.cost / here.item.len().max(1) as u64).max(cheapest);
        let [low, high] = [here.cost.saturating_sub(usual), here.cost + 3 * usual / 2]
            .map(|cost| &rough.0[rough.place_within(cost).unwrap_or(0)]);
        Spending { budget, rate: (low.blind - high.blind) / (high.cost - low.cost).max(1) as f64, usual }
    }

    /// The best layout within the budget, or any near it, or the best of those for its cost.
    fn parent(&mut self, Spending { budget, rate, usual }: Spending) -> Layout {
        let window = budget.saturating_sub(2 * usual)..=budget + 2 * usual;
        let near = self.rough.0.iter().filter(|entry| window.contains(&entry.cost));
        let worth = |entry: &&Entry<Layout>| entry.blind + rate * entry.cost as f64;
        let parent = match self.annealer.rng.u8(..8) {
            0 | 1 => self.annealer.rng.choice(Vec::from_iter(near)),
            2 | 3 => near.min_by(|one, other| worth(one).total_cmp(&worth(other))),
            _ => None,
        };
        parent.map_or_else(|| self.nearest_miss(budget), |entry| entry.item.clone())
    }

    fn chain(&mut self, spending: Spending, work: u64, control: &Control) {
        let (start, mut current) = (self.work(), self.nearest_miss(spending.budget));
        let heat = self.view[1] * self.annealer.between(CHAIN_HEAT[0], CHAIN_HEAT[1]);
        let leaning = LEANING * (1.0 - self.promise()) * (2.0 * self.annealer.rng.f64() - 1.0);
        // A very good layout just over the budget would hold every chain, so once stuck some keep within it.
        let most = if self.annealer.rng.f64() > (1.0 + self.promise()) / 2.0 { spending.budget } else { u64::MAX };
        let score = |board: &Board| {
            let saved = board.cameras.len() as f64 * spending.usual as f64 - board.cost as f64;
            let cost = board.cost as f64 + leaning * saved + STRAYING * board.cost.abs_diff(spending.budget) as f64;
            board.blind + board.penalty() + spending.rate * cost
        };
        while self.work() - start < work && !control.should_stop() {
            let temperature = heat * (1.0 - (self.work() - start) as f64 / work as f64);
            self.board.load(&current);
            let (before, strays) = (score(&self.board), self.annealer.rng.bool());
            self.rebuild(spending, strays, None, control);
            if self.board.cost <= most && score(&self.board) < before - temperature * self.annealer.rng.f64().ln() {
                current = self.board.layout().into();
            }
        }
    }

    /// One step from what is on the board. If it `strays`, it may spend about a camera more or less than the budget. With
    /// some work for the `whole`, it anneals all cameras.
    fn rebuild(
        &mut self,
        Spending { budget, rate, usual }: Spending,
        strays: bool,
        whole: Option<u64>,
        control: &Control,
    ) {
        let (annealer, board) = (&mut self.annealer, &mut self.board);
        let stray = if strays { annealer.rng.i64(-(usual as i64)..=3 * usual as i64 / 2) } else { 0 };
        let (budget, rate) =
            (budget.saturating_add_signed(stray), rate * [0.0, 0.0, 0.7, 1.0][annealer.rng.usize(..4)]);
        let camera = annealer.rng.choice(&board.cameras).map(|placed| board.samples.eye(placed.pose.mount));
        let blind = annealer.blind_point(board, Scope::ALL).map(|(block, bit)| board.samples.blocks[block].point(bit));
        let centre = if annealer.rng.bool() { camera.or(blind) } else { blind.or(camera) }.unwrap_or_default();
        let among = annealer.rng.usize(2..8);
        let mut removed =
            if whole.is_some() && board.cameras.len() > 8 { 0 } else { [0, 1, 1, 2, 2, 3, 4][annealer.rng.usize(..7)] };
        while (removed > 0 || board.cost > budget) && annealer.remove_camera(board, centre, among) {
            removed -= 1;
        }
        annealer.send_own(board);
        let (before, terms) = (board.cameras.len(), Terms { budget, rate: rate / 2.0, temperature: 0.0 });
        let scope =
            if annealer.rng.u8(..4) == 0 { Scope::ALL } else { Scope { centre, radius: 1.5 * annealer.radius } };
        let tries = annealer.rng.usize(1..4);
        while !control.should_stop()
            && (annealer.add_camera(board, scope, terms, tries) || annealer.add_camera(board, Scope::ALL, terms, 1))
        {
        }
        let mut places = Annealer::nearest(board, centre, if whole.is_some() { usize::MAX } else { among });
        places.extend(before..board.cameras.len());
        places.sort_unstable();
        places.dedup();
        let sweep = places.len() as f64 * (4000.0 + 6.0 * self.density);
        let work = whole.map_or(sweep * annealer.between(3.0, 20.0), |work| {
            (work as f64).clamp(20.0 * sweep, 3000.0 * sweep).min(60.0 * sweep * places.len() as f64)
        });
        let temperature = self.view[1] * annealer.between(STEP_HEAT[0], STEP_HEAT[1]);
        annealer.anneal(board, &places, Terms { budget, rate, temperature }, work as u64, &|| control.should_stop());
        board.drop_idle(&places);
        if board.samples.cast_bytes.load(Relaxed) > self.memory {
            board.samples.forget();
        }
        self.offer();
    }
}
