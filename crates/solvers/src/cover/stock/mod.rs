//! Models in which some cameras are owned already, and may be put anywhere for free.
//!
//! Each make then has a limit of its own, where the searches know one budget. So the limits are added up into one, a
//! surrogate: give each make a rate no higher than its price, charge every camera its rate, and credit the owned ones.
//! No layout is charged more than it costs, so the bounds of that model hold. With one make it is exact. Otherwise
//! its best layout may in truth cost more, and `branching` settles where owned cameras stand until it does not. Good
//! layouts come from solving for one make at a time.

mod branching;
mod housing;

pub use self::housing::Stock;
use self::housing::{Housing, Pair};
use super::{Choice, Figures, Goal, Model, Outcome, Run, Trace, solve_with};
use crate::control::Control;
use crate::divisor::common_unit;

/// The polls of a search for one make, and of one that tries to leave a camera at home.
const STEP_WORK: u64 = 15_000;
const HOME_WORK: u64 = 1_000;
/// How many rates are tried.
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
    Seat(usize),
}

struct Surrogate<'a> {
    model: &'a Model<'a>,
    housing: Housing<'a>,
    goal: Goal,
    run: &'a Run<'a>,
    /// What each make is charged, in `scale`ths of the unit of the prices.
    rates: Vec<u32>,
    scale: u32,
    /// Every price is a multiple of this.
    coin: u64,
    best: Choice,
    /// That of `best`: its missing views, its blind weight beyond what the goal allows, and its cost.
    rank: [u64; 3],
}

/// As [`super::solve`]. The owned cameras must have [room](Model::has_room_for_stock).
pub(super) fn solve(model: &Model, goal: Goal, start: Option<&Choice>, run: &Run) -> Outcome {
    let dearest = model.stocks.iter().filter_map(|stock| stock.price).max().unwrap_or(0).max(1);
    let scale = if dearest < 64 { 16 } else { 1 };
    let rates = model.stocks.iter().map(|stock| scale * stock.price.unwrap_or(dearest)).collect();
    let mut search = Surrogate {
        model,
        housing: Housing::new(model),
        goal,
        run,
        rates,
        scale,
        coin: common_unit(model.stocks.iter().filter_map(|stock| stock.price).map(u64::from)),
        best: Vec::new(),
        rank: [u64::MAX; 3],
    };
    search.offer(model.optional.iter().map(|&optional| (!optional).then_some(0)).collect());
    start.into_iter().for_each(|choice| search.offer(choice.clone()));
    let control = &run.control.silent().share_of_time(0.9);
    search.descend(search.best.clone(), control);
    let bound = if model.stocks.len() > 1 { search.balance(control) } else { Some(0) };
    let (root, open) = bound.map_or((None, None), |bound| search.branch(bound, control));
    search.hold_homes(&run.control.silent());
    let value = search.value();
    // The closed nodes hold nothing below the value. The root holds every layout, so its bound stands as it is.
    let bound = root.and_then(|root| Some(open.into_iter().chain(value).min()?.max(root)));
    Outcome { figures: Figures { value, bound }, choice: search.best }
}

/// As [`super::trace`], by one search after another, each from the layout of the one before.
pub(super) fn trace(model: &Model, budgets: &[u64], run: &Run) -> Trace {
    let mut trace = Trace { figures: Vec::new(), added: Vec::new(), choice: Vec::new() };
    let owned: usize = model.stocks.iter().map(|stock| stock.homes.len()).sum();
    for (place, &budget) in budgets.iter().enumerate() {
        if place > 0 && run.control.should_stop() {
            trace.figures.push(Figures { bound: Some(0), ..trace.figures[place - 1] });
        } else {
            let control = &run.control.silent().share_of_time(1.0 / (budgets.len() - place) as f64);
            let start = (place > 0).then_some(&trace.choice);
            let Outcome { figures, choice } =
                solve(model, Goal::LeastBlind { budget }, start, &Run { control, ..*run });
            trace.figures.push(figures);
            trace.choice = choice;
        }
        trace.added.push(model.pairs(&trace.choice).len() - owned);
    }
    // A bound holds for the smaller budgets too.
    for place in (1..budgets.len()).rev() {
        let [smaller, larger] = [place - 1, place].map(|place| trace.figures[place].bound);
        trace.figures[place - 1].bound = smaller.zip(larger).map(|(smaller, larger)| smaller.max(larger));
    }
    trace
}

impl Surrogate<'_> {
    fn value(&self) -> Option<u64> {
        match (self.goal, self.rank) {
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
        let (model, choice) = (self.model, self.housing.complete(choice)?);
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
        if let Some(better) = self.judge(choice).filter(|(rank, _)| *rank < self.rank) {
            (self.rank, self.best) = better;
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
            .stocks
            .iter()
            .zip(self.model.counts(&node.forced))
            .map(|(stock, placed)| stock.homes.len() - placed)
            .collect()
    }

    /// The bound of the surrogate model of `node`, and its best choice. `None` if it has no answer.
    fn relax(&self, node: &Node, control: &Control) -> Option<(u64, Choice)> {
        let unplaced = self.unplaced(node);
        let credit: i128 =
            unplaced.iter().zip(&self.rates).map(|(&count, &rate)| count as i128 * i128::from(rate)).sum();
        let goal = match self.goal {
            Goal::LeastBlind { budget } => {
                let charged = (i128::from(budget) * i128::from(self.scale) + credit).min(u64::MAX.into());
                Goal::LeastBlind { budget: charged.try_into().ok()? }
            }
            cheapest => cheapest,
        };
        let price = |pair @ (_, make): Pair| match unplaced[make] {
            _ if node.banned.contains(&pair) => None,
            0 => self.model.stocks[make].price.map(|price| self.scale * price),
            _ => Some(self.rates[make]),
        };
        let Outcome { figures, choice } = self.solve_part(&node.forced, price, goal, &self.best, control);
        let bound = match goal {
            Goal::LeastBlind { .. } => figures.bound?,
            Goal::Cheapest { .. } => {
                let charged = (i128::from(figures.bound?) - credit).max(0) as u64;
                charged.div_ceil(self.coin * u64::from(self.scale)) * self.coin
            }
        };
        Some((bound.max(node.bound), choice))
    }

    /// The pairs of `choice` that owned cameras fill, homes first, and those that are bought.
    fn sort_out(&self, choice: &Choice) -> (Vec<Pair>, Vec<Pair>) {
        let (stocks, mut pairs) = (&self.model.stocks, self.model.pairs(choice));
        pairs.sort_by_key(|(camera, make)| !stocks[*make].homes.contains(camera));
        let mut left: Vec<usize> = stocks.iter().map(|stock| stock.homes.len()).collect();
        pairs.into_iter().partition(|&(_, make)| left[make].checked_sub(1).map(|fewer| left[make] = fewer).is_some())
    }

    /// From `layout`, buys anew around the owned cameras, moves those of each make around all others, and buys again.
    fn descend(&mut self, mut layout: Choice, control: &Control) {
        let stocks = &self.model.stocks;
        let moves = (0..stocks.len()).filter(|&make| stocks.len() > 1 && !stocks[make].homes.is_empty()).map(Some);
        for step in [None].into_iter().chain(moves).chain((stocks.len() > 1).then_some(None)) {
            let (mut forced, bought) = self.sort_out(&layout);
            let control = &control.share_of_time(0.1).work_limit(if control.should_stop() { 0 } else { STEP_WORK });
            let outcome = if let Some(moving) = step {
                forced.retain(|&(_, make)| make != moving);
                forced.extend(bought);
                let goal = Goal::LeastBlind { budget: stocks[moving].homes.len() as u64 };
                self.solve_part(&forced, |(_, make)| (make == moving).then_some(1), goal, &layout, control)
            } else {
                self.solve_part(&forced, |(_, make)| stocks[make].price, self.goal, &layout, control)
            };
            layout = self.housing.complete(outcome.choice).unwrap_or(layout);
            self.offer(layout.clone());
            if self.run.control.should_stop() {
                return;
            }
        }
    }

    /// Raises the rates of the makes that the surrogate takes too many of and lowers the others, and keeps the rates
    /// with the best bound. Returns that bound.
    fn balance(&mut self, control: &Control) -> Option<u64> {
        let mut best = (0, self.rates.clone());
        for round in 1..=ROUNDS {
            let (bound, choice) = self.relax(&Node::default(), &control.share_of_time(0.1).work_limit(STEP_WORK))?;
            if bound > best.0 {
                best = (bound, self.rates.clone());
            }
            self.offer(choice.clone());
            let counts = self.model.counts(&self.model.pairs(&choice));
            if !self.is_closed(best.0) {
                self.descend(choice, &control.share_of_time(0.3));
            }
            self.run.control.report(self.value(), best.0);
            let old = self.rates.clone();
            for ((rate, stock), count) in self
                .rates
                .iter_mut()
                .zip(&self.model.stocks)
                .zip(counts)
                .filter(|((_, stock), _)| !stock.homes.is_empty())
            {
                *rate = match count.cmp(&stock.homes.len()) {
                    std::cmp::Ordering::Less => *rate - *rate / (round + 1),
                    std::cmp::Ordering::Equal => *rate,
                    std::cmp::Ordering::Greater => rate.saturating_add(*rate / round + 1),
                }
                .min(stock.price.map_or(u32::MAX, |price| self.scale * price));
            }
            if self.is_closed(best.0) || self.rates == old || control.should_stop() {
                break;
            }
        }
        self.rates = best.1;
        Some(best.0)
    }

    /// Takes each moved camera home again if the others can make up for it.
    fn hold_homes(&mut self, control: &Control) {
        let model = self.model;
        let homes =
            model.stocks.iter().enumerate().flat_map(|(make, stock)| stock.homes.iter().map(move |&home| (home, make)));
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
