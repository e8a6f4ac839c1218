//! What the threads of a search know together: the incumbent (the best layout so far) for each sum of money, and the
//! best dual bound for each objective.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::core::Fixed;
use super::line::{Line, Objective, PRICE_UNIT};
use super::matrix::Matrix;
use super::price_sums::PriceSums;
use super::runs::range;
use super::{audit, lock};
use crate::control::Control;
use crate::cover::{Figures, Goal};

pub(super) struct Incumbents<'a> {
    matrix: &'a Matrix<'a>,
    /// One objective, or the least loss for rising budgets. Progress is told of the last.
    objectives: Vec<Objective>,
    /// What the dearest layout spends.
    pub(super) dearest: u64,
    price_sums: PriceSums,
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

impl<'a> Incumbents<'a> {
    /// For `goals`, whose last is known to have no value below `bound`. It must be offered a layout that spends
    /// nothing.
    pub(super) fn new(matrix: &'a Matrix<'a>, goals: &[Goal], bound: u64, control: &'a Control) -> Self {
        let dearest_pose = |poses: &[super::core::Pose]| poses.iter().map(|pose| u64::from(pose.price)).max();
        let dearest =
            matrix.cameras.iter().filter_map(|camera| dearest_pose(&matrix.poses[camera.poses.clone()])).sum();
        let price_sums = PriceSums::new(matrix.poses.iter().map(|pose| pose.price), dearest);
        let objective = |goal: &Goal| match *goal {
            Goal::LeastBlind { budget } => {
                Objective::LeastLoss { budget: price_sums.round_down((budget / matrix.price_divisor).min(dearest)) }
            }
            Goal::Cheapest { max_blind } => {
                Objective::Cheapest { max_loss: Fixed::from(max_blind.min(matrix.total)) * matrix.unit }
            }
        };
        let state = Mutex::new(State { layouts: BTreeMap::new(), bounds: vec![0; goals.len()], told: None });
        let objectives = goals.iter().map(objective).collect();
        let incumbents = Self { matrix, objectives, dearest, price_sums, control, state };
        let bound = Fixed::from(bound.div_ceil(incumbents.model_unit(0))) * incumbents.granularity(0);
        lock(&incumbents.state).bounds.fill(bound);
        incumbents
    }

    pub(super) fn objective(&self, goal: usize) -> Objective {
        self.objectives[goal]
    }

    /// The values of layouts are multiples of this.
    pub(super) fn granularity(&self, goal: usize) -> Fixed {
        if matches!(self.objectives[goal], Objective::LeastLoss { .. }) { self.matrix.unit } else { PRICE_UNIT }
    }

    /// The least value from `bound` up that a layout may have.
    pub(super) fn round_up(&self, goal: usize, bound: Fixed) -> Fixed {
        let multiples = (bound.max(0) + self.granularity(goal) - 1) / self.granularity(goal);
        let sum = u64::try_from(multiples).ok().filter(|_| matches!(self.objectives[goal], Objective::Cheapest { .. }));
        sum.map_or(multiples, |sum| self.price_sums.round_up(sum).into()) * self.granularity(goal)
    }

    /// The greatest value from `limit` down that a layout may have, or one that is negative.
    pub(super) fn round_down(&self, goal: usize, limit: Fixed) -> Fixed {
        let multiples = limit.div_euclid(self.granularity(goal));
        let sum = u64::try_from(multiples).ok().filter(|_| matches!(self.objectives[goal], Objective::Cheapest { .. }));
        sum.map_or(multiples, |sum| self.price_sums.round_down(sum).into()) * self.granularity(goal)
    }

    /// What one step of the granularity is in the model.
    fn model_unit(&self, goal: usize) -> u64 {
        if matches!(self.objectives[goal], Objective::LeastLoss { .. }) { 1 } else { self.matrix.price_divisor }
    }

    /// The greatest value of a layout that meets the requirements.
    pub(super) fn worst(&self, goal: usize) -> Fixed {
        self.granularity(goal)
            * Fixed::from(if matches!(self.objectives[goal], Objective::LeastLoss { .. }) {
                self.matrix.total
            } else {
                self.dearest
            })
    }

    pub(super) fn offer(&self, layout: &[u32]) {
        let (spent, loss) = self.matrix.evaluate(layout);
        let mut state = lock(&self.state);
        state.keep(spent, Entry { loss, poses: layout.into(), count: layout.len() });
        self.tell(&mut state);
    }

    /// Offers every prefix of `poses` that leaves out only optional cameras.
    pub(super) fn offer_each_prefix(&self, poses: &[u32]) {
        let (items, shared): (_, Arc<[u32]>) = (&self.matrix.items, poses.into());
        let own = poses.iter().rposition(|&pose| !self.matrix.poses[pose as usize].optional).map_or(0, |last| last + 1);
        let (mut lacking, mut loss, mut spent) = (items.demands.clone(), items.loss(std::iter::empty()), 0);
        let mut state = lock(&self.state);
        for count in 0..=poses.len() {
            if count >= own {
                state.keep(spent, Entry { loss, poses: shared.clone(), count });
            }
            let Some(&pose) = poses.get(count) else { break };
            spent += u64::from(self.matrix.poses[pose as usize].price);
            for item in self.matrix.runs_of(pose).flat_map(range) {
                loss -= Fixed::from(items.weights[item] * u64::from(lacking[item] > 0));
                lacking[item] = lacking[item].saturating_sub(1);
            }
        }
        self.tell(&mut state);
    }

    /// Takes a line that holds for all layouts.
    pub(super) fn draw(&self, line: Line) {
        let mut state = lock(&self.state);
        if cfg!(debug_assertions) {
            state.layouts.iter().for_each(|(&spent, entry)| audit::line(line, (spent, entry.loss), []));
        }
        state
            .bounds
            .iter_mut()
            .zip(&self.objectives)
            .for_each(|(bound, objective)| *bound = objective.bound(line).max(*bound));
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
        match self.objectives[goal] {
            Objective::LeastLoss { budget } => budget,
            Objective::Cheapest { .. } => (self.limit(goal) / PRICE_UNIT).max(0) as u64,
        }
    }

    /// The budgets at which new multipliers are worth a line: a few spread over all objectives, and last that of
    /// `goal`.
    pub(super) fn budgets_to_bound(&self, goal: usize) -> impl Iterator<Item = f32> {
        let others = (0..self.objectives.len() - 1).step_by(self.objectives.len() / 4 + 1);
        // The bound of the cheapest layout moves with each line, and the best rate with it.
        let again =
            matches!(self.objectives[goal], Objective::Cheapest { .. }).then_some([goal; 2]).into_iter().flatten();
        others.chain(again).chain([goal]).map(|goal| self.objectives[goal].budget(self.bound(goal)))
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
        match self.objectives[goal] {
            Objective::LeastLoss { budget } => state.within(budget),
            Objective::Cheapest { max_loss } => {
                let enough = state.layouts.iter().rev().take_while(|(_, entry)| entry.loss <= max_loss).last();
                enough.map_or_else(|| state.within(u64::MAX), |(&spent, entry)| (spent, entry))
            }
        }
    }

    fn value(&self, state: &State, goal: usize) -> Option<Fixed> {
        let (spent, entry) = self.best(state, goal);
        self.objectives[goal].value((spent, entry.loss)).filter(|&value| value <= self.worst(goal))
    }

    fn figures_in(&self, state: &State, goal: usize) -> Figures {
        let in_model =
            |value: Fixed| (self.round_up(goal, value) / self.granularity(goal)) as u64 * self.model_unit(goal);
        let bound = Some(state.bounds[goal]).filter(|&bound| bound <= self.worst(goal));
        Figures { value: self.value(state, goal).map(in_model), bound: bound.map(in_model) }
    }

    fn tell(&self, state: &mut State) {
        let figures = self.figures_in(state, self.objectives.len() - 1);
        let told = state.told.replace(figures);
        if figures.value != told.and_then(|told| told.value) {
            self.control.report_choice(|| {
                let (_, entry) = self.best(state, self.objectives.len() - 1);
                self.matrix.choice(&entry.poses[..entry.count])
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
