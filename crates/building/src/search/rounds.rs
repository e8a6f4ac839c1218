//! Leads the search. In each round the parts look for layouts and tighten their bounds, where the knapsack over all of
//! them says that it matters. Rounds grow, and are counted in work, so one thread takes the same path every time.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use floorsight_base::sort::SortOn;

use super::bound::{Polar, Tree};
use super::catalogue::{Catalogue, Pose};
use super::frontier::{Curve, Joined};
use super::layout::Layouts;
use super::part::Part;
use super::shares::{Brief, Open, improve, tighten};
use super::target::{ENDLESS, Standing, Target, join};
use super::{Found, Goal, Hindrance};
use crate::Control;

/// The work of the first round for each camera, how it grows, and the most for any building.
const FIRST_WORK: u64 = 150_000;
const GROWTH: f64 = 1.3;
const MOST_WORK: u64 = 1_500_000_000;
/// The least work for each camera on the best layout, once its cost is settled.
const POLISH: u64 = 1_000_000;
/// The least work for each camera without a better layout, after which the search ends if its bounds can rise no more.
const PATIENCE: u64 = 30_000_000;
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
        jobs.sort_on(|(_, part)| Reverse(part.mounts.len()));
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

    /// What each part should look for, to make the best use of each of the `totals`.
    fn briefs(&self, totals: &[u64]) -> Vec<Brief> {
        // A part that meets no demand yet is left out of the knapsack, and may spend all.
        let curve = |layouts: &Layouts| {
            Some(layouts.rough.curve()).filter(|curve| !curve.0.is_empty()).unwrap_or_else(Curve::nothing)
        };
        let joined =
            join(self.layouts.iter().map(curve), self.targets, totals.iter().copied().max().unwrap_or(0), false);
        let brief = |(place, rest): (usize, Curve)| {
            let (bound, memory) = (self.trees[place].curve(), self.memory_for(&self.parts[place]));
            Brief::new(&self.layouts[place], &bound, &rest, totals, memory)
        };
        joined.rests().into_iter().enumerate().map(brief).collect()
    }

    /// Measures the layouts that were built first, so that there is an answer however soon the search is stopped.
    pub fn measure_first(&mut self, control: &Control) {
        for caution in [1.0, 1.5, 3.0, 8.0] {
            self.measure_guesses(caution, control);
            if self.summary().standings.iter().all(|standing| standing.best.is_some()) {
                return;
            }
        }
    }

    fn measure_guesses(&mut self, caution: f64, control: &Control) {
        let briefs = self.briefs(&self.guesses(self.targets, caution));
        improve(&mut self.layouts, &briefs, 0, self.is_heavy, control);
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
        let brief = |(cost, part)| Brief { budgets: vec![cost], hope: 0.0, memory: self.memory_for(part) };
        let briefs = match (summary.standings[self.targets.len() - 1].best, target.goal) {
            (Some((place, ..)), Goal::Cheapest { .. }) => {
                self.costs(&summary, place).zip(self.parts).map(brief).collect()
            }
            _ => self.briefs(&[target.budget()]),
        };
        self.layouts.iter_mut().for_each(Layouts::concentrate);
        let work = (self.work / 4).max(POLISH * self.camera_count());
        improve(&mut self.layouts, &briefs, work, self.is_heavy, &control.share_of_time(0.5));
        // It may now see enough to spare some cameras.
        if !target.is_settled(&summary.standings[self.targets.len() - 1]) && !control.should_stop() {
            self.measure_guesses(1.0, control);
        }
    }

    /// Runs rounds until every target is settled, or nothing improves any more, or `control` stops it.
    pub fn run(&mut self, control: &Control, mut report: impl FnMut(&Self, &Summary)) {
        let (mut spent, mut improved, mut changed, mut last) = (0, 0, 0, Vec::<Standing>::new());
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
            open.sort_on(|one| Reverse(urgency(one)));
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
            let briefs = self.briefs(&Vec::from_iter(totals));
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
                if can_tighten { ((improved + work) as f64 / (spent + work) as f64).clamp(0.5, 0.6) } else { 1.0 };
            let [seeking, proving] = [share, 1.3 - share].map(|share| (1.5 * share * work as f64) as u64);
            // The layouts of one part take one thread. Meanwhile the bounds go on, so that the other has work.
            let is_seeking = AtomicBool::new(true);
            let seek = || {
                improve(layouts, &briefs, seeking, is_heavy, control);
                is_seeking.store(false, Relaxed);
            };
            let prove = || {
                let more =
                    std::iter::repeat(proving / 8).take_while(|_| is_seeking.load(Relaxed) && !control.should_stop());
                [proving]
                    .into_iter()
                    .chain(more)
                    .take(16)
                    .all(|work| tighten(trees, &known, &open, work, is_heavy, control))
            };
            can_tighten = control.join(is_heavy, seek, prove).1;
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
