//! What the threads of a search know together: the best layout for each sum of money, and a bound for each aim.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::chart::Chart;
use super::core::Fixed;
use super::line::{Aim, COIN, Line};
use super::lock;
use super::runs::range;
use super::tariff::Tariff;
use crate::control::Control;
use crate::cover::{Figures, Goal};

pub(super) struct Ledger<'a> {
    chart: &'a Chart<'a>,
    /// One aim, or the least loss for rising budgets. Progress is told of the last.
    aims: Vec<Aim>,
    /// What the dearest layout spends.
    pub(super) dearest: u64,
    tariff: Tariff,
    control: &'a Control,
    state: Mutex<State>,
}

struct State {
    /// By what they spend. Each loses less than the one before.
    layouts: BTreeMap<u64, Entry>,
    bounds: Vec<Fixed>,
    told: Option<Figures>,
}

/// A layout, as the first `count` of some poses.
struct Entry {
    loss: Fixed,
    poses: Arc<[u32]>,
    count: usize,
}

impl<'a> Ledger<'a> {
    /// A ledger for `goals`, whose last is known to have no value below `bound`. It needs a layout that spends nothing.
    pub(super) fn new(chart: &'a Chart<'a>, goals: &[Goal], bound: u64, control: &'a Control) -> Self {
        let dearest_pose = |poses: &[super::core::Pose]| poses.iter().map(|pose| u64::from(pose.price)).max();
        let dearest = chart.cameras.iter().filter_map(|camera| dearest_pose(&chart.poses[camera.poses.clone()])).sum();
        let tariff = Tariff::new(chart.poses.iter().map(|pose| pose.price), dearest);
        let aim = |goal: &Goal| match *goal {
            Goal::LeastBlind { budget } => Aim::Least { budget: tariff.round_down((budget / chart.coin).min(dearest)) },
            Goal::Cheapest { max_blind } => {
                Aim::Cheapest { max_loss: Fixed::from(max_blind.min(chart.total)) * chart.unit }
            }
        };
        let state = Mutex::new(State { layouts: BTreeMap::new(), bounds: vec![0; goals.len()], told: None });
        let aims = goals.iter().map(aim).collect();
        let ledger = Self { chart, aims, dearest, tariff, control, state };
        let bound = Fixed::from(bound.div_ceil(ledger.model_unit(0))) * ledger.grain(0);
        lock(&ledger.state).bounds.fill(bound);
        ledger
    }

    pub(super) fn aim(&self, goal: usize) -> Aim {
        self.aims[goal]
    }

    /// The values of layouts are multiples of this.
    pub(super) fn grain(&self, goal: usize) -> Fixed {
        if matches!(self.aims[goal], Aim::Least { .. }) { self.chart.unit } else { COIN }
    }

    /// The least value from `bound` up that a layout may have.
    pub(super) fn round_up(&self, goal: usize, bound: Fixed) -> Fixed {
        let grains = (bound.max(0) + self.grain(goal) - 1) / self.grain(goal);
        let sum = u64::try_from(grains).ok().filter(|_| matches!(self.aims[goal], Aim::Cheapest { .. }));
        sum.map_or(grains, |sum| self.tariff.round_up(sum).into()) * self.grain(goal)
    }

    /// The greatest value from `limit` down that a layout may have, or one that is negative.
    pub(super) fn round_down(&self, goal: usize, limit: Fixed) -> Fixed {
        let grains = limit.div_euclid(self.grain(goal));
        let sum = u64::try_from(grains).ok().filter(|_| matches!(self.aims[goal], Aim::Cheapest { .. }));
        sum.map_or(grains, |sum| self.tariff.round_down(sum).into()) * self.grain(goal)
    }

    /// What one grain is in the model.
    fn model_unit(&self, goal: usize) -> u64 {
        if matches!(self.aims[goal], Aim::Least { .. }) { 1 } else { self.chart.coin }
    }

    /// The greatest value of a layout that meets the requirements.
    pub(super) fn worst(&self, goal: usize) -> Fixed {
        self.grain(goal)
            * Fixed::from(if matches!(self.aims[goal], Aim::Least { .. }) { self.chart.total } else { self.dearest })
    }

    pub(super) fn offer(&self, layout: &[u32]) {
        let (spent, loss) = self.chart.evaluate(layout);
        let mut state = lock(&self.state);
        state.keep(spent, Entry { loss, poses: layout.into(), count: layout.len() });
        self.tell(&mut state);
    }

    /// Offers every start of `poses` that leaves out only optional cameras.
    pub(super) fn offer_each_start(&self, poses: &[u32]) {
        let (items, shared): (_, Arc<[u32]>) = (&self.chart.items, poses.into());
        let own = poses.iter().rposition(|&pose| !self.chart.poses[pose as usize].optional).map_or(0, |last| last + 1);
        let (mut lacking, mut loss, mut spent) = (items.demands.clone(), items.loss(std::iter::empty()), 0);
        let mut state = lock(&self.state);
        for count in 0..=poses.len() {
            if count >= own {
                state.keep(spent, Entry { loss, poses: shared.clone(), count });
            }
            let Some(&pose) = poses.get(count) else { break };
            spent += u64::from(self.chart.poses[pose as usize].price);
            for item in self.chart.runs_of(pose).flat_map(range) {
                loss -= Fixed::from(items.weights[item] * u64::from(lacking[item] > 0));
                lacking[item] = lacking[item].saturating_sub(1);
            }
        }
        self.tell(&mut state);
    }

    /// Takes a line that holds for all layouts.
    pub(super) fn draw(&self, line: Line) {
        let mut state = lock(&self.state);
        state.bounds.iter_mut().zip(&self.aims).for_each(|(bound, aim)| *bound = aim.bound(line).max(*bound));
        self.tell(&mut state);
    }

    /// Takes a bound for `goal`, which holds for the smaller budgets too.
    pub(super) fn raise(&self, goal: usize, proven: Fixed) {
        let mut state = lock(&self.state);
        state.bounds[..=goal].iter_mut().for_each(|bound| *bound = proven.max(*bound));
        self.tell(&mut state);
    }

    pub(super) fn bound(&self, goal: usize) -> Fixed {
        lock(&self.state).bounds[goal]
    }

    /// A layout is of use only with at most this value.
    pub(super) fn limit(&self, goal: usize) -> Fixed {
        self.value(&lock(&self.state), goal).map_or(self.worst(goal), |value| self.round_down(goal, value - 1))
    }

    /// The most that a layout may spend to be of use.
    pub(super) fn budget(&self, goal: usize) -> u64 {
        match self.aims[goal] {
            Aim::Least { budget } => budget,
            Aim::Cheapest { .. } => (self.limit(goal) / COIN).max(0) as u64,
        }
    }

    /// The budgets at which new multipliers are worth a line: a few spread over all aims, and last that of `goal`.
    pub(super) fn budgets_to_price(&self, goal: usize) -> impl Iterator<Item = f32> {
        let others = (0..self.aims.len() - 1).step_by(self.aims.len() / 4 + 1);
        // The bound of the cheapest layout moves with each line, and the best rate with it.
        let again = matches!(self.aims[goal], Aim::Cheapest { .. }).then_some([goal; 2]).into_iter().flatten();
        others.chain(again).chain([goal]).map(|goal| self.aims[goal].budget(self.bound(goal)))
    }

    /// The best layout within `budget`, with its loss.
    pub(super) fn best_within(&self, budget: u64) -> (Fixed, Vec<u32>) {
        let state = lock(&self.state);
        let (_, entry) = state.within(budget);
        (entry.loss, entry.poses[..entry.count].to_vec())
    }

    /// The layout that attains the value of `goal`, or else the nearest miss.
    pub(super) fn layout(&self, goal: usize) -> Vec<u32> {
        let state = lock(&self.state);
        let (_, entry) = self.best(&state, goal);
        entry.poses[..entry.count].to_vec()
    }

    pub(super) fn figures(&self, goal: usize) -> Figures {
        self.figures_in(&lock(&self.state), goal)
    }

    fn best<'s>(&self, state: &'s State, goal: usize) -> (u64, &'s Entry) {
        match self.aims[goal] {
            Aim::Least { budget } => state.within(budget),
            Aim::Cheapest { max_loss } => {
                let enough = state.layouts.iter().rev().take_while(|(_, entry)| entry.loss <= max_loss).last();
                enough.map_or_else(|| state.within(u64::MAX), |(&spent, entry)| (spent, entry))
            }
        }
    }

    fn value(&self, state: &State, goal: usize) -> Option<Fixed> {
        let (spent, entry) = self.best(state, goal);
        self.aims[goal].value((spent, entry.loss)).filter(|&value| value <= self.worst(goal))
    }

    fn figures_in(&self, state: &State, goal: usize) -> Figures {
        let in_model = |value: Fixed| (self.round_up(goal, value) / self.grain(goal)) as u64 * self.model_unit(goal);
        let bound = Some(state.bounds[goal]).filter(|&bound| bound <= self.worst(goal));
        Figures { value: self.value(state, goal).map(in_model), bound: bound.map(in_model) }
    }

    fn tell(&self, state: &mut State) {
        let figures = self.figures_in(state, self.aims.len() - 1);
        let told = state.told.replace(figures);
        if figures.value != told.and_then(|told| told.value) {
            self.control.report_choice(|| {
                let (_, entry) = self.best(state, self.aims.len() - 1);
                self.chart.choice(&entry.poses[..entry.count])
            });
        }
        if let Some(bound) = figures.bound.filter(|_| told != Some(figures)) {
            self.control.report(figures.value, bound);
        }
    }
}

impl State {
    fn within(&self, budget: u64) -> (u64, &Entry) {
        let (&spent, entry) = self.layouts.range(..=budget).next_back().expect("some layout spends nothing");
        (spent, entry)
    }

    fn keep(&mut self, spent: u64, entry: Entry) {
        if self.layouts.range(..=spent).next_back().is_none_or(|(_, cheaper)| entry.loss < cheaper.loss) {
            while let Some((&dearer, _)) =
                self.layouts.range(spent..).next().filter(|(_, other)| other.loss >= entry.loss)
            {
                self.layouts.remove(&dearer);
            }
            self.layouts.insert(spent, entry);
        }
    }
}
