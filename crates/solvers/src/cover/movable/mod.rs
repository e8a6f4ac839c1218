//! Models in which some cameras are owned already, and may be put anywhere for free.
//!
//! Each make then has a limit of its own, where the searches know one budget. Surrogate relaxation adds the limits up
//! into one: give each make a multiplier no higher than its price, charge every camera its multiplier, and credit the
//! owned ones. No layout is charged more than it costs, so the bounds of that model hold. With one make it is exact.
//! Otherwise its best layout may in truth cost more, and `branching` settles where owned cameras stand until it does
//! not. Good layouts come from solving for one make at a time.

mod audit;
mod branching;
mod matching;

use floorsight_base::sort::SortOn;

use self::audit::Audit;
pub use self::matching::Supply;
use self::matching::{Matching, Pair};
use super::{Choice, Curve, Figures, Goal, Model, Outcome, Run, solve_with};
use crate::control::Control;
use crate::divisor::common_unit;

/// The polls of a search for one make, and of one that tries to leave a camera at home.
const STEP_WORK: u64 = 15_000;
const HOME_WORK: u64 = 1_000;
/// How many multipliers are tried.
const ROUNDS: u32 = 6;

/// The layouts that have all `forced` pairs and no `banned` one.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    bound: u64,
    next: Step,
    /// No more of a make than are owned.
    forced: Vec<Pair>,
    banned: Vec<Pair>,
}

/// What is to be done with a node.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    #[default]
    Solve,
    /// It was searched once without an end, and now gets all the time that is left.
    SolveToTheEnd,
    /// Its best layout has too few of this make, and is known.
    Place(usize),
}

struct Surrogate<'a> {
    model: &'a Model<'a>,
    matching: Matching<'a>,
    goal: Goal,
    run: &'a Run<'a>,
    /// What each make is charged, in `scale`ths of the unit of the prices.
    multipliers: Vec<u32>,
    scale: u32,
    /// Every price is a multiple of this.
    price_divisor: u64,
    best: Choice,
    /// That of `best`: its missing views, its blind weight beyond what the goal allows, and its cost.
    rank: [u64; 3],
    audit: Audit,
}

/// As [`super::solve`]. The owned cameras must have [room](Model::can_place_owned).
pub(super) fn solve(model: &Model, goal: Goal, start: Option<&Choice>, run: &Run) -> Outcome {
    let dearest = model.supplies.iter().filter_map(|supply| supply.price).max().unwrap_or(0).max(1);
    let scale = if dearest < 64 { 16 } else { 1 };
    let multipliers = model.supplies.iter().map(|supply| scale * supply.price.unwrap_or(dearest)).collect();
    let mut search = Surrogate {
        model,
        matching: Matching::new(model),
        goal,
        run,
        multipliers,
        scale,
        price_divisor: common_unit(model.supplies.iter().filter_map(|supply| supply.price).map(u64::from)),
        best: Vec::new(),
        rank: [u64::MAX; 3],
        audit: Audit::default(),
    };
    search.offer(model.optional.iter().map(|&optional| (!optional).then_some(0)).collect());
    start.into_iter().for_each(|choice| search.offer(choice.clone()));
    let control = &run.control.silent().share_of_time(0.9);
    search.descend(search.best.clone(), control);
    let bound = if model.supplies.len() > 1 { search.adjust_multipliers(control) } else { Some(0) };
    let (root, open) = bound.map_or((None, None), |bound| search.branch(bound, control));
    search.undo_needless_moves(&run.control.silent());
    search.audit.check();
    let value = search.value();
    // The closed nodes hold nothing below the value. The root holds every layout, so its bound stands as it is.
    let bound = root.and_then(|root| Some(open.into_iter().chain(value).min()?.max(root)));
    Outcome { figures: Figures { value, bound }, choice: search.best }
}

/// As [`super::curve`], by one search after another, each from the layout of the one before.
pub(super) fn curve(model: &Model, budgets: &[u64], run: &Run) -> Curve {
    let mut curve = Curve { figures: Vec::new(), added: Vec::new(), choice: Vec::new() };
    let owned: usize = model.supplies.iter().map(|supply| supply.homes.len()).sum();
    for (place, &budget) in budgets.iter().enumerate() {
        if place > 0 && run.control.should_stop() {
            curve.figures.push(Figures { bound: Some(0), ..curve.figures[place - 1] });
        } else {
            let control = &run.control.silent().share_of_time(1.0 / (budgets.len() - place) as f64);
            let start = (place > 0).then_some(&curve.choice);
            let Outcome { figures, choice } =
                solve(model, Goal::LeastBlind { budget }, start, &Run { control, ..*run });
            curve.figures.push(figures);
            curve.choice = choice;
        }
        curve.added.push(model.pairs(&curve.choice).len() - owned);
    }
    // A bound holds for the smaller budgets too.
    for place in (1..budgets.len()).rev() {
        let [smaller, larger] = [place - 1, place].map(|place| curve.figures[place].bound);
        curve.figures[place - 1].bound = smaller.zip(larger).map(|(smaller, larger)| smaller.max(larger));
    }
    curve
}

impl Surrogate<'_> {
    fn value(&self) -> Option<u64> {
        self.value_of(self.rank)
    }

    fn value_of(&self, rank: [u64; 3]) -> Option<u64> {
        match (self.goal, rank) {
            (Goal::LeastBlind { .. }, [0, blind, _]) => Some(blind),
            (Goal::Cheapest { .. }, [0, 0, cost]) => Some(cost),
            _ => None,
        }
    }

    fn is_closed(&self, bound: u64) -> bool {
        self.value().is_some_and(|value| bound >= value)
    }

    /// `choice` completed, with its rank, unless it cannot be had.
    fn judge(&self, choice: Choice) -> Option<([u64; 3], Choice)> {
        let (model, choice) = (self.model, self.matching.complete(choice)?);
        let (cost, mut views) = (model.cost(&model.pairs(&choice))?, vec![0u8; model.weights.len()]);
        model
            .chosen(&choice)
            .flat_map(|pose| model.items(pose))
            .for_each(|item| views[item] = views[item].saturating_add(1));
        let missing =
            model.demands.iter().zip(&views).map(|(demand, &views)| u64::from(demand.saturating_sub(views))).sum();
        let blind: u64 =
            model.weights.iter().zip(&views).filter(|(_, views)| **views == 0).map(|(weight, _)| weight).sum();
        match self.goal {
            Goal::LeastBlind { budget } => (cost <= budget).then_some(([missing, blind, cost], choice)),
            Goal::Cheapest { max_blind } => Some(([missing, blind.saturating_sub(max_blind), cost], choice)),
        }
    }

    fn offer(&mut self, choice: Choice) {
        let Some((rank, choice)) = self.judge(choice) else { return };
        let value = self.value_of(rank);
        self.audit.note_layout(|| Some((self.model.pairs(&choice), value?)));
        if rank < self.rank {
            (self.rank, self.best) = (rank, choice);
            self.run.control.report_choice(|| self.best.clone());
        }
    }

    /// Solves the plain model in which the `forced` pairs stand for free, and others at their `price` if they have one.
    fn solve_part(
        &self,
        forced: &[Pair],
        price: impl Fn(Pair) -> Option<u32>,
        goal: Goal,
        start: &Choice,
        control: &Control,
    ) -> Outcome {
        let (whole, mut held) = (self.model, vec![None; self.model.camera_count()]);
        forced.iter().for_each(|&(camera, make)| held[camera] = Some(make));
        let (mut part, mut kept) =
            (Model::new(whole.weights.clone(), whole.demands.clone(), whole.sectors), Vec::new());
        for (camera, held) in held.into_iter().enumerate() {
            let mut places = Vec::new();
            for (place, pose) in (0..).zip(whole.poses_of(camera)) {
                let price = match (whole.make(pose), held) {
                    (Some(make), None) => price((camera, make)),
                    (make, held) => (make == held).then_some(0),
                };
                places.extend(price.map(|price| part.add_pose(whole.poses[pose].clone(), price)).map(|()| place));
            }
            part.end_camera(whole.optional[camera] && held.is_none());
            kept.push(places);
        }
        let start = start.iter().zip(&kept).zip(&part.optional).map(|((pose, places), &optional)| {
            pose.and_then(|pose| places.binary_search(&pose).ok())
                .map(|place| place as u32)
                .or((!optional).then_some(0))
        });
        let Outcome { figures, choice } =
            solve_with(&part, goal, Some(&start.collect()), &Run { control, ..*self.run });
        let choice = choice.iter().zip(&kept).map(|(place, places)| place.map(|place| places[place as usize]));
        Outcome { figures, choice: choice.collect() }
    }

    /// For each make, how many owned cameras `node` has not placed.
    fn unplaced(&self, node: &Node) -> Vec<usize> {
        self.model
            .supplies
            .iter()
            .zip(self.model.counts(&node.forced))
            .map(|(supply, placed)| supply.homes.len() - placed)
            .collect()
    }

    /// The bound of the surrogate model of `node`, and its best choice. `None` if it has no answer.
    fn relax(&self, node: &Node, control: &Control) -> Option<(u64, Choice)> {
        let unplaced = self.unplaced(node);
        let credit: i128 = unplaced
            .iter()
            .zip(&self.multipliers)
            .map(|(&count, &multiplier)| count as i128 * i128::from(multiplier))
            .sum();
        let goal = match self.goal {
            Goal::LeastBlind { budget } => {
                let charged = (i128::from(budget) * i128::from(self.scale) + credit).min(u64::MAX.into());
                Goal::LeastBlind { budget: charged.try_into().ok()? }
            }
            cheapest => cheapest,
        };
        let price = |pair @ (_, make): Pair| match unplaced[make] {
            _ if node.banned.contains(&pair) => None,
            0 => self.model.supplies[make].price.map(|price| self.scale * price),
            _ => Some(self.multipliers[make]),
        };
        let Outcome { figures, choice } = self.solve_part(&node.forced, price, goal, &self.best, control);
        let bound = match goal {
            Goal::LeastBlind { .. } => figures.bound?,
            Goal::Cheapest { .. } => {
                let charged = (i128::from(figures.bound?) - credit).max(0) as u64;
                charged.div_ceil(self.price_divisor * u64::from(self.scale)) * self.price_divisor
            }
        };
        Some((bound.max(node.bound), choice))
    }

    /// The pairs of `choice` that owned cameras fill, homes first, and those that are bought.
    fn sort_out(&self, choice: &Choice) -> (Vec<Pair>, Vec<Pair>) {
        let (supplies, mut pairs) = (&self.model.supplies, self.model.pairs(choice));
        pairs.sort_on(|(camera, make)| !supplies[*make].homes.contains(camera));
        let mut left: Vec<usize> = supplies.iter().map(|supply| supply.homes.len()).collect();
        pairs.into_iter().partition(|&(_, make)| left[make].checked_sub(1).map(|fewer| left[make] = fewer).is_some())
    }

    /// From `layout`, buys anew around the owned cameras, moves those of each make around all others, and buys again.
    fn descend(&mut self, mut layout: Choice, control: &Control) {
        let supplies = &self.model.supplies;
        let moves =
            (0..supplies.len()).filter(|&make| supplies.len() > 1 && !supplies[make].homes.is_empty()).map(Some);
        for step in [None].into_iter().chain(moves).chain((supplies.len() > 1).then_some(None)) {
            let (mut forced, bought) = self.sort_out(&layout);
            let control = &control.share_of_time(0.1).work_limit(if control.should_stop() { 0 } else { STEP_WORK });
            let outcome = if let Some(moving) = step {
                forced.retain(|&(_, make)| make != moving);
                forced.extend(bought);
                let goal = Goal::LeastBlind { budget: supplies[moving].homes.len() as u64 };
                self.solve_part(&forced, |(_, make)| (make == moving).then_some(1), goal, &layout, control)
            } else {
                self.solve_part(&forced, |(_, make)| supplies[make].price, self.goal, &layout, control)
            };
            layout = self.matching.complete(outcome.choice).unwrap_or(layout);
            self.offer(layout.clone());
            if self.run.control.should_stop() {
                return;
            }
        }
    }

    /// Raises the multipliers of the makes that the surrogate takes too many of and lowers the others, and keeps
    /// those with the best bound. Returns that bound.
    fn adjust_multipliers(&mut self, control: &Control) -> Option<u64> {
        let mut best = (0, self.multipliers.clone());
        for round in 1..=ROUNDS {
            let (bound, choice) = self.relax(&Node::default(), &control.share_of_time(0.1).work_limit(STEP_WORK))?;
            if bound > best.0 {
                best = (bound, self.multipliers.clone());
            }
            self.offer(choice.clone());
            let counts = self.model.counts(&self.model.pairs(&choice));
            if !self.is_closed(best.0) {
                self.descend(choice, &control.share_of_time(0.3));
            }
            self.run.control.report(self.value(), best.0);
            let old = self.multipliers.clone();
            for ((multiplier, supply), count) in self
                .multipliers
                .iter_mut()
                .zip(&self.model.supplies)
                .zip(counts)
                .filter(|((_, supply), _)| !supply.homes.is_empty())
            {
                *multiplier = match count.cmp(&supply.homes.len()) {
                    std::cmp::Ordering::Less => *multiplier - *multiplier / (round + 1),
                    std::cmp::Ordering::Equal => *multiplier,
                    std::cmp::Ordering::Greater => multiplier.saturating_add(*multiplier / round + 1),
                }
                .min(supply.price.map_or(u32::MAX, |price| self.scale * price));
            }
            if self.is_closed(best.0) || self.multipliers == old || control.should_stop() {
                break;
            }
        }
        self.multipliers = best.1;
        Some(best.0)
    }

    /// Takes each moved camera home again if the others can make up for it.
    fn undo_needless_moves(&mut self, control: &Control) {
        let model = self.model;
        let homes = model
            .supplies
            .iter()
            .enumerate()
            .flat_map(|(make, supply)| supply.homes.iter().map(move |&home| (home, make)));
        let homes: Vec<Pair> = homes.filter(|&home| model.pose_of(home).is_some()).collect();
        for &home in homes.iter().take_while(|_| !control.should_stop()) {
            let mut forced = model.pairs(&self.best);
            if forced.contains(&home) {
                continue;
            }
            forced.retain(|pair| homes.contains(pair));
            forced.push(home);
            let found = self.relax(&Node { forced, ..Node::default() }, &control.clone().work_limit(HOME_WORK));
            if let Some(as_good) =
                found.and_then(|(_, choice)| self.judge(choice)).filter(|(rank, _)| *rank <= self.rank)
            {
                (self.rank, self.best) = as_good;
            }
        }
    }
}
