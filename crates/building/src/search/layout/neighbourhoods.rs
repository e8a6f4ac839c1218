//! Large neighbourhood search: a layout is rebuilt around one place, and offered to the frontier.
//!
//! Most of the work goes into a chain of such steps that also takes some worse layouts, and cools as in simulated
//! annealing (Christiaens and Vanden Berghe, 2020). Once layouts stop improving, the chains start from the best of other
//! mixes of models, and keep their mix. The rest of the work starts from layouts of the frontier itself.

use std::sync::atomic::Ordering::Relaxed;

use super::annealing::{Annealer, Terms};
use super::board::Board;
use super::rebuilding::Scope;
use super::{Layout, Layouts};
use crate::Control;
use crate::search::frontier::Entry;

/// The least and the most share of the work for annealing all cameras at once, and the share of the rest for the chains.
const WHOLE: [f64; 2] = [0.08, 0.9];
const CHAIN: f64 = 0.65;
/// The work for each pair of cameras after which that share is the least. Until then, steps near one place would reach
/// too few of the cameras of a large hall.
const WHOLE_WORK: u64 = 50_000;
/// The most work of one chain, for each pair of cameras, and that of one which keeps its mix. More is better spent on
/// another chain.
const CHAIN_WORK: [u64; 2] = [500_000, 300_000];
/// The first temperature of a chain, and that of the cameras in one step, as shares of what a camera sees.
const CHAIN_HEAT: [f64; 2] = [0.002, 0.02];
const STEP_HEAT: [f64; 2] = [0.004, 0.04];
/// What a chain pays for each unit that it strays from its budget, as a share of what a unit buys.
const STRAYING: f64 = 0.3;
/// What a mix may gain from its first chain, and how far it may lie behind the frontier, as shares of what a camera sees.
const HOPE: f64 = 0.3;
const BEHIND: f64 = 0.5;

/// What one step may change.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// Some cameras near one place, for any others within the budget.
    Near,
    /// The same, but it may spend about a camera more or less than the budget.
    Straying,
    /// Some cameras near one place, for others of the same models.
    SameMix,
    /// All cameras, for about this work.
    Whole(u64),
}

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
        let pairs = (self.nearest_miss(first).len() as u64 + 1).pow(2);
        let whole = (1.0 - start as f64 / (WHOLE_WORK * pairs) as f64).clamp(WHOLE[0], WHOLE[1]);
        if !self.rough.0.is_empty() {
            let shares = [self.promise(), 1.0 - self.promise()].map(|part| share((1.0 - whole) * CHAIN * part));
            for ((work, longest), keeps_mix) in shares.into_iter().zip(CHAIN_WORK).zip([false, true]) {
                let chains = work.div_ceil(longest * pairs);
                (0..chains).for_each(|_| self.chain(self.spending(first), keeps_mix, work / chains, control));
            }
        }
        while self.work() - start < work && !control.should_stop() {
            let budget = budgets[(self.annealer.rng.f64().powi(2) * budgets.len() as f64) as usize];
            let spending = self.spending(budget);
            let (before, parent) = (self.work(), self.parent(spending));
            let step = match self.annealer.rng.u8(..4) {
                _ if whole_work as f64 <= whole * (before - start) as f64 => Step::Whole(share(whole)),
                0 => Step::Straying,
                _ => Step::Near,
            };
            self.board.load(&parent);
            self.rebuild(spending, step, control);
            whole_work += if matches!(step, Step::Whole(_)) { self.work() - before } else { 0 };
        }
        self.elites.prune(first, 3.0 * self.spending(first).rate);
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

    fn chain(&mut self, spending: Spending, keeps_mix: bool, work: u64, control: &Control) {
        let (start, Spending { budget, rate, .. }) = (self.work(), spending);
        let elite = keeps_mix.then(|| self.elites.choose(budget, HOPE * self.view[1], &mut self.annealer.rng));
        let mut current = elite.flatten().unwrap_or_else(|| self.nearest_miss(budget));
        let heat = self.view[1] * self.annealer.between(CHAIN_HEAT[0], CHAIN_HEAT[1]);
        let score = |board: &Board| {
            board.blind + board.penalty() + rate * (board.cost as f64 + STRAYING * board.cost.abs_diff(budget) as f64)
        };
        self.board.load(&current);
        self.elites.offer(self.board.cost, self.board.blind + self.board.penalty(), current.clone());
        while self.work() - start < work && !control.should_stop() {
            let temperature = heat * (1.0 - (self.work() - start) as f64 / work as f64);
            self.board.load(&current);
            let step =
                if keeps_mix { Step::SameMix } else { [Step::Near, Step::Straying][self.annealer.rng.usize(..2)] };
            let before = score(&self.board);
            self.rebuild(spending, step, control);
            let is_allowed = !keeps_mix || self.board.cameras.len() == current.len();
            if is_allowed && score(&self.board) < before - temperature * self.annealer.rng.f64().ln() {
                current = self.board.layout().into();
            }
        }
    }

    /// Takes one `step` from what is on the board.
    fn rebuild(&mut self, Spending { budget, rate, usual }: Spending, step: Step, control: &Control) {
        let (annealer, board) = (&mut self.annealer, &mut self.board);
        let whole = if let Step::Whole(work) = step { Some(work) } else { None };
        let stray = if step == Step::Straying { annealer.rng.i64(-(usual as i64)..=3 * usual as i64 / 2) } else { 0 };
        let (budget, rate) =
            (budget.saturating_add_signed(stray), rate * [0.0, 0.0, 0.7, 1.0][annealer.rng.usize(..4)]);
        let camera = annealer.rng.choice(&board.cameras).map(|placed| board.samples.eye(placed.pose.mount));
        let blind = annealer.blind_point(board, Scope::ALL).map(|(block, bit)| board.samples.blocks[block].point(bit));
        let centre = if annealer.rng.bool() { camera.or(blind) } else { blind.or(camera) }.unwrap_or_default();
        let among = annealer.rng.usize(2..8);
        let count =
            if whole.is_some() && board.cameras.len() > 8 { 0 } else { [0, 1, 1, 2, 2, 3, 4][annealer.rng.usize(..7)] };
        let mut removed = Vec::new();
        while (removed.len() < count || board.cost > budget)
            && let Some(model) = annealer.remove_camera(board, centre, among)
        {
            removed.push(model);
        }
        annealer.send_own(board);
        let radius = if annealer.rng.u8(..4) == 0 { f32::INFINITY } else { 1.5 * annealer.radius };
        let (before, tries) = (board.cameras.len(), annealer.rng.usize(1..4));
        let mut add = |model: Option<u32>, rate: f64| {
            let terms = Terms { budget, rate, temperature: 0.0 };
            annealer.add_camera(board, Scope { centre, radius, model }, terms, tries)
                || annealer.add_camera(board, Scope { model, ..Scope::ALL }, terms, 1)
        };
        match step {
            Step::SameMix => removed.into_iter().for_each(|model| _ = add(Some(model), 0.0)),
            _ => while !control.should_stop() && add(None, rate / 2.0) {},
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
        // With no budget, a camera keeps its model.
        let budget = if step == Step::SameMix { 0 } else { budget };
        annealer.anneal(board, &places, Terms { budget, rate, temperature }, work as u64, &|| control.should_stop());
        board.drop_idle(&places);
        if board.samples.cast_bytes.load(Relaxed) > self.memory {
            board.samples.forget();
        }
        let blind = board.blind + board.penalty();
        if blind < self.rough.blind_within(board.cost) + BEHIND * self.view[1] {
            self.elites.offer(board.cost, blind, board.layout().into());
        }
        self.offer();
    }
}
