//! Leads the search. In each round the parts look for layouts and tighten their bounds, where the knapsack over all of
//! them says that it matters. Rounds grow, and are counted in work, so one thread takes the same path every time.

use super::bound::{Polar, Purpose, Tree};
use super::catalogue::{Catalogue, Pose};
use super::frontier::{Curve, Joined, Limits};
use super::layout::Layouts;
use super::part::Part;
use super::target::{ENDLESS, Standing, Target};
use super::{Found, Goal, Hindrance};
use crate::Control;

/// The work of the first round for each camera, how it grows, and the most for any building.
const FIRST_WORK: u64 = 150_000;
const GROWTH: f64 = 1.3;
const MOST_WORK: u64 = 1_500_000_000;
/// The least work for each camera on the best layout, once its cost is settled.
const POLISH: u64 = 3_000_000;
/// The least work for each camera without a better layout, after which the search ends if its bounds can rise no more.
const PATIENCE: u64 = 60_000_000;
/// A search with no limit ends after this much work in which nothing improved.
const LAST_PATIENCE: u64 = 10_000_000_000;
/// The share of the memory that kept casts may take, for the layouts and for the bounds, and the most for each.
const MEMORY_SHARE: u64 = 3;
const MOST_MEMORY: u64 = 400 << 20;

pub(super) struct Search<'a> {
    pub catalogue: &'a Catalogue<'a>,
    parts: &'a [Part],
    targets: &'a [Target],
    pub layouts: Vec<Layouts<'a>>,
    trees: Vec<Tree<'a>>,
    pub hindrances: Vec<Hindrance>,
    /// The work of the next round.
    work: u64,
    memory: u64,
    is_heavy: bool,
}

/// The curves of all parts, and what they say of each target.
pub(super) struct Summary {
    pub layouts: Joined,
    pub bounds: Joined,
    pub standings: Vec<Standing>,
}

/// A target that is not settled.
struct Open<'a> {
    target: &'a Target,
    standing: &'a Standing,
    /// What each part costs in its best layout.
    costs: Option<Vec<u64>>,
}

fn join(curves: impl IntoIterator<Item = Curve>, targets: &[Target], cost: u64, are_bounds: bool) -> Joined {
    let blind = targets.iter().map(|target| target.most_blind_of_interest(are_bounds)).fold(0.0, f64::max);
    Joined::new(curves.into_iter().collect(), Limits { cost, blind, are_bounds })
}

impl<'a> Search<'a> {
    /// Builds a first layout of each part.
    pub fn new(
        layouts: Vec<Layouts<'a>>,
        parts: &'a [Part],
        catalogue: &'a Catalogue<'a>,
        targets: &'a [Target],
        control: &Control,
    ) -> Self {
        let is_heavy = catalogue.mounts.len() > 40;
        let memory = (control.memory_budget() / MEMORY_SHARE).min(MOST_MEMORY);
        let mut search = Self {
            catalogue,
            parts,
            targets,
            layouts,
            trees: Vec::new(),
            hindrances: Vec::new(),
            work: 0,
            memory,
            is_heavy,
        };
        let budget = targets.iter().map(Target::budget).max().unwrap_or(0);
        let share = targets.iter().map(Target::blind_share).fold(1.0, f64::min);
        let mut jobs = Vec::from_iter(search.layouts.iter_mut().zip(parts));
        jobs.sort_by_key(|(_, part)| std::cmp::Reverse(part.mounts.len()));
        control.for_each(&mut jobs, is_heavy, |(layouts, part)| {
            layouts.construct(budget, 0.8 * share * part.weight, control)
        });
        search.work = FIRST_WORK * search.camera_count();
        search
    }

    pub fn plant_trees(&mut self, levels: &'a [Polar], control: &Control) {
        let size = |(layouts, part): (&Layouts, &Part)| {
            (layouts.view(), layouts.rough.0.last().map_or(0, |dearest| dearest.cost), self.memory_for(part))
        };
        let (sizes, catalogue, parts) =
            (Vec::from_iter(self.layouts.iter().zip(self.parts).map(size)), self.catalogue, self.parts);
        self.trees = control.map(parts.len(), self.is_heavy, |place| {
            let (view, cost, memory) = sizes[place];
            Tree::new(catalogue, &parts[place], levels, view, cost, memory)
        });
    }

    fn memory_for(&self, part: &Part) -> u64 {
        let mounts = |part: &Part| (part.mounts.len() + part.own.len()) as u64;
        self.memory / self.parts.iter().map(mounts).sum::<u64>().max(1) * mounts(part)
    }

    fn camera_count(&self) -> u64 {
        self.layouts.iter().map(|layouts| layouts.camera_count() as u64).sum::<u64>() + 2
    }

    /// Looks for a proof that some demand is impossible, in each part that has no layout yet.
    pub fn find_hindrances(&mut self, control: &Control) {
        for (layouts, part) in self.layouts.iter().zip(self.parts).filter(|(layouts, _)| layouts.rough.0.is_empty()) {
            let demands = layouts.hopeless(control).into_iter();
            self.hindrances.extend(demands.map(|demand| Hindrance::Demand { floor: part.floor, demand }));
        }
    }

    pub fn summary(&self) -> Summary {
        let budget = self.targets.iter().map(Target::budget).max().unwrap_or(0);
        let layouts = join(self.layouts.iter().map(|layouts| layouts.exact.curve()), self.targets, budget, false);
        let places = Vec::from_iter(self.targets.iter().map(|target| target.place_in(&layouts.curve)));
        let cost = self
            .targets
            .iter()
            .zip(&places)
            .map(|(target, place)| target.most_cost_of_interest(&layouts.curve, *place))
            .max();
        let bounds = join(self.trees.iter().map(Tree::curve), self.targets, cost.unwrap_or(0), true);
        let standing = |(target, place): (&Target, _)| {
            target.standing(&layouts.curve, place, &bounds.curve, self.hindrances.is_empty())
        };
        Summary { standings: self.targets.iter().zip(places).map(standing).collect(), layouts, bounds }
    }

    /// For each part, its budgets that come nearest to the best use of each of the `totals`, best first.
    fn budgets(&self, totals: &[u64]) -> Vec<Vec<u64>> {
        // A part that meets no demand yet is left out of the knapsack, and may spend all.
        let curve = |layouts: &Layouts| {
            Some(layouts.rough.curve()).filter(|curve| !curve.0.is_empty()).unwrap_or_else(Curve::nothing)
        };
        let joined =
            join(self.layouts.iter().map(curve), self.targets, totals.iter().copied().max().unwrap_or(0), false);
        let for_part = |(layouts, rest): (&Layouts, Curve)| {
            let for_total = |&total: &u64| {
                let budgets = rest.0.iter().filter_map(|rest| Some((total.checked_sub(rest.cost)?, rest.blind)));
                let mut budgets = Vec::from_iter(
                    budgets.map(|(budget, blind)| (blind + layouts.rough.blind_within(budget).min(1e18), budget)),
                );
                budgets.sort_by(|one, other| one.0.total_cmp(&other.0));
                let mut budgets = Vec::from_iter(budgets.into_iter().take(3).map(|(_, budget)| budget));
                budgets.extend((budgets.is_empty() || layouts.rough.0.is_empty()).then_some(total));
                budgets
            };
            let all = Vec::from_iter(totals.iter().map(for_total));
            let mut budgets = Vec::new();
            for budget in (0..4).flat_map(|rank| all.iter().filter_map(move |budgets| budgets.get(rank))) {
                budgets.extend((!budgets.contains(budget)).then_some(*budget));
            }
            budgets
        };
        self.layouts.iter().zip(joined.rests()).map(for_part).collect()
    }

    /// Lets each part look for layouts within its `budgets`, for `work` in all, and measure the best.
    fn improve(&mut self, budgets: &[Vec<u64>], work: u64, control: &Control) {
        let memories = Vec::from_iter(self.parts.iter().map(|part| self.memory_for(part)));
        improve(&mut self.layouts, budgets, &memories, work, self.is_heavy, control);
    }

    /// Measures the layouts that were built first, so that there is an answer however soon the search is stopped.
    pub fn measure_first(&mut self, control: &Control) {
        for caution in [1.0, 1.5, 3.0, 8.0] {
            self.improve(&self.budgets(&self.guesses(self.targets, caution)), 0, control);
            if self.summary().standings.iter().all(|standing| standing.best.is_some()) {
                return;
            }
        }
    }

    /// The cost at which each of `targets` seems to be met, if the points flatter `caution` times as much as they did.
    fn guesses(&self, targets: &[Target], caution: f64) -> Vec<u64> {
        let curve = join(self.layouts.iter().map(|layouts| layouts.rough.curve()), self.targets, ENDLESS, false).curve;
        let overfit = caution * self.layouts.iter().map(|layouts| layouts.overfit).sum::<f64>();
        targets.iter().map(|target| target.guess(&curve, overfit)).collect()
    }

    /// What each part costs in the layout at `place` of `summary`.
    fn costs(&self, summary: &Summary, place: usize) -> impl Iterator<Item = u64> {
        self.layouts.iter().zip(summary.layouts.shares(place)).map(|(layouts, place)| layouts.exact.0[place].cost)
    }

    /// Gives one more round to what the best layout for the last target sees at its own cost.
    pub fn polish(&mut self, control: &Control) {
        let (summary, target) = (self.summary(), self.targets[self.targets.len() - 1]);
        let budgets = match (summary.standings[self.targets.len() - 1].best, target.goal) {
            (Some((place, ..)), Goal::Cheapest { .. }) => self.costs(&summary, place).map(|cost| vec![cost]).collect(),
            _ => self.budgets(&[target.budget()]),
        };
        let work = (self.work / 4).max(POLISH * self.camera_count());
        self.improve(&budgets, work, &control.share_of_time(0.5));
    }

    /// Runs rounds until every target is settled, or nothing improves any more, or `control` stops it.
    pub fn run(&mut self, control: &Control, mut report: impl FnMut(&Self, &Summary)) {
        let (mut spent, mut improved, mut changed, mut last) = (0, 0, 0, Vec::<Standing>::new());
        let memories = Vec::from_iter(self.parts.iter().map(|part| self.memory_for(part)));
        let (mut can_tighten, mut firsts) = (true, vec![0; self.targets.len()]);
        for round in 0.. {
            let summary = self.summary();
            if summary.standings != last {
                let is_better = |(place, standing): (usize, &Standing)| {
                    last.get(place).is_none_or(|last| standing.is_much_better_than(last))
                };
                improved = if summary.standings.iter().enumerate().any(is_better) { spent } else { improved };
                (changed, last) = (spent, summary.standings.clone());
                report(self, &summary);
            }
            // Of a curve, the point with the widest gap comes first, unless it has often been first already. What is found
            // for one point helps those beside it. One with no layout is most likely impossible, and counts for little.
            let widest = last.iter().filter_map(Standing::gap).fold(0.0, f64::max);
            let urgency = |&place: &usize| last[place].gap().unwrap_or(widest / 8.0) / f64::from(1 + firsts[place]);
            let mut open =
                Vec::from_iter((0..last.len()).filter(|&place| !self.targets[place].is_settled(&last[place])));
            open.sort_by(|one, other| urgency(other).total_cmp(&urgency(one)));
            open.iter().take(1).for_each(|&place| firsts[place] += 1);
            let open = Vec::from_iter(open.into_iter().map(|place| (&self.targets[place], &last[place])));
            let is_stale = !can_tighten && spent - improved > (2 * improved).max(PATIENCE * self.camera_count());
            if open.is_empty()
                || is_stale
                || !control.has_a_limit() && spent - changed > LAST_PATIENCE
                || control.should_stop()
            {
                return;
            }
            let guesses =
                self.guesses(&Vec::from_iter(open.iter().map(|(target, _)| **target)), [1.0, 1.5, 3.0][round % 3]);
            let totals = open.iter().zip(guesses).map(|((target, standing), guess)| target.total(standing).min(guess));
            let budgets = self.budgets(&Vec::from_iter(totals));
            self.layouts.iter_mut().zip(&self.trees).for_each(|(layouts, tree)| layouts.heed(tree.hints()));
            let known = Vec::from_iter(self.layouts.iter().map(Layouts::known));
            let open = Vec::from_iter(open.into_iter().map(|(target, standing)| Open {
                target,
                standing,
                costs: standing.best.map(|(place, ..)| self.costs(&summary, place).collect()),
            }));
            let (layouts, trees, work, is_heavy) = (&mut self.layouts, &mut self.trees, self.work, self.is_heavy);
            // The longer no better layout has turned up, the more the bounds get.
            let share =
                if can_tighten { ((improved + work) as f64 / (spent + work) as f64).clamp(0.3, 0.6) } else { 1.0 };
            let [seeking, proving] = [share, 1.3 - share].map(|share| (1.5 * share * work as f64) as u64);
            let tighten = || tighten(trees, &known, &open, proving, is_heavy, control);
            can_tighten =
                control.join(is_heavy, || improve(layouts, &budgets, &memories, seeking, is_heavy, control), tighten).1;
            (spent, self.work) = (spent + work, ((work as f64 * GROWTH) as u64).min(MOST_WORK));
        }
    }

    /// Holds the bounds of each part against all of its layouts that were measured.
    pub fn audit(&self) {
        for (tree, layouts) in self.trees.iter().zip(&self.layouts) {
            layouts.exact.0.iter().for_each(|entry| tree.audit(&entry.item, entry.blind));
        }
    }

    /// The job's cameras in order and then the added ones, for the `poses` of all parts.
    pub fn found(&self, poses: impl IntoIterator<Item = Pose>, blind: f64) -> Found {
        let (catalogue, mut poses) = (self.catalogue, Vec::from_iter(poses));
        let mut cameras = Vec::from_iter(catalogue.job.cameras.iter().map(|own| own.0.clone()));
        // Added cameras are in the order of reading, room by room.
        let part_of = |pose: &Pose| self.parts.iter().position(|part| part.mounts.binary_search(&pose.mount).is_ok());
        poses.sort_by_cached_key(|pose| (catalogue.mounts[pose.mount as usize].floor, part_of(pose), *pose));
        for pose in &poses {
            match catalogue.own(pose.product) {
                Some(own) => cameras[own.camera] = catalogue.camera(pose),
                None => cameras.push(catalogue.camera(pose)),
            }
        }
        let cost = poses.iter().map(|pose| catalogue.cost(pose)).sum();
        Found { cameras, cost, blind, meets: false, bound: None, hindrances: self.hindrances.clone() }
    }
}

fn improve(
    layouts: &mut [Layouts],
    budgets: &[Vec<u64>],
    memories: &[u64],
    work: u64,
    is_heavy: bool,
    control: &Control,
) {
    let claim = |layouts: &Layouts| (layouts.camera_count() as f64 + 0.3).powf(1.3) * layouts.promise();
    let total: f64 = layouts.iter().map(claim).sum();
    let mut jobs = Vec::from_iter(
        layouts
            .iter_mut()
            .enumerate()
            .map(|(place, layouts)| ((work as f64 * claim(layouts) / total) as u64, place, layouts)),
    );
    jobs.sort_by_key(|job| std::cmp::Reverse(job.0));
    control.for_each(&mut jobs, is_heavy, |(work, place, layouts)| {
        layouts.improve(&budgets[*place], *work, memories[*place], control);
        let is_needed = |rank: &usize| *rank == 0 || !control.should_stop();
        (0..budgets[*place].len()).take_while(is_needed).for_each(|rank| layouts.measure(budgets[*place][rank]));
    });
}

/// Tightens the bounds for about `work`, and says whether they might rise further. It begins with the first of the
/// `open` targets, and goes on with whichever then has the widest gap.
fn tighten(trees: &mut [Tree], known: &[Curve], open: &[Open], work: u64, is_heavy: bool, control: &Control) -> bool {
    // The times in a round that the knapsack is solved anew.
    let turns = 4 + open.len().min(32) / 8;
    let spent = |trees: &[Tree]| trees.iter().map(Tree::work).sum::<u64>();
    let (end, mut idle, mut first) = (spent(trees) + work, 0, 0);
    let targets = Vec::from_iter(open.iter().map(|open| *open.target));
    let cost = open.iter().map(|open| open.target.total(open.standing)).max().unwrap_or(0);
    for _ in 0..16 * turns + 2 * open.len() {
        if idle >= 2 * open.len() {
            return false;
        }
        if spent(trees) >= end || control.should_stop() {
            break;
        }
        let (joined, mut order) = (join(trees.iter().map(Tree::curve), &targets, cost, true), Vec::from_iter(open));
        let width = |open: &Open| {
            open.standing.best.map_or(0.0, |(.., blind)| blind - joined.curve.blind_within(open.target.budget()))
        };
        if spent(trees) + work > end {
            order.sort_by(|one, other| width(other).total_cmp(&width(one)));
        }
        let Open { target, standing, costs } = order[first % open.len()];
        let (rests, (budget, enough)) = (joined.rests(), target.purpose(standing, &joined.curve, idle >= open.len()));
        let purpose = |part: usize| {
            let usual = costs.as_ref().map(|costs| costs[part]);
            Purpose { budget, enough, rest: &rests[part], known: &known[part], usual, is_one_of_many: open.len() > 1 }
        };
        let purposes = Vec::from_iter((0..trees.len()).map(purpose));
        let gaps = Vec::from_iter(trees.iter().zip(&purposes).map(|(tree, purpose)| tree.gap(purpose)));
        let total: f64 = gaps.iter().sum();
        (idle, first) = if total > 0.0 { (0, first) } else { (idle + 1, first + 1) };
        let jobs = trees.iter_mut().zip(&purposes).zip(gaps).filter(|job| job.1 > 0.0);
        let mut jobs = Vec::from_iter(
            jobs.map(|((tree, purpose), gap)| ((work as f64 / turns as f64 * gap / total) as u64 + 1, tree, purpose)),
        );
        jobs.sort_by_key(|job| std::cmp::Reverse(job.0));
        control.for_each(&mut jobs, is_heavy, |(work, tree, purpose)| tree.tighten(purpose, *work, control));
    }
    true
}
