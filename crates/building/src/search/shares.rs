//! Shares the work of one round among the parts, by what each may gain for the whole building.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;

use super::bound::{Purpose, Tree};
use super::frontier::Curve;
use super::layout::Layouts;
use super::target::{Standing, Target, join};
use crate::Control;

/// The share of the work on layouts that goes to the parts by their size alone.
const EVEN: f64 = 0.15;

/// What one part is to look for.
pub(super) struct Brief {
    /// The most promising come first.
    pub budgets: Vec<u64>,
    /// How much less the building would leave blind if this part alone reached its bound.
    pub hope: f64,
    /// The bytes that its casts may be kept in.
    pub memory: u64,
}

impl Brief {
    /// That of a part with `layouts` and a `bound`, beside the `rest` of a building that may cost each of `totals`.
    pub fn new(layouts: &Layouts, bound: &Curve, rest: &Curve, totals: &[u64], memory: u64) -> Self {
        let for_total = |&total: &u64| {
            let budgets = rest.0.iter().filter_map(|rest| Some((total.checked_sub(rest.cost)?, rest.blind)));
            let mut budgets = Vec::from_iter(
                budgets.map(|(budget, blind)| (blind + layouts.rough.blind_within(budget).min(1e18), budget)),
            );
            budgets.sort_on(|budget| budget.0);
            let mut budgets = Vec::from_iter(budgets.into_iter().take(3).map(|(_, budget)| budget));
            budgets.extend((budgets.is_empty() || layouts.rough.0.is_empty()).then_some(total));
            budgets
        };
        let (all, mut budgets) = (Vec::from_iter(totals.iter().map(for_total)), Vec::new());
        for budget in (0..4).flat_map(|rank| all.iter().filter_map(move |budgets| budgets.get(rank))) {
            budgets.extend((!budgets.contains(budget)).then_some(*budget));
        }
        let known = layouts.known();
        let hope = |&total: &u64| {
            let least = |own: &Curve| {
                let within = own.0.iter().take_while(|own| own.cost <= total);
                within.map(|own| own.blind + rest.blind_within(total - own.cost)).fold(f64::INFINITY, f64::min)
            };
            let (now, at_best) = (least(&known), least(bound));
            if at_best < now { (now - at_best).min(layouts.weight() + layouts.view()[1]) } else { 0.0 }
        };
        Self { budgets, hope: totals.iter().map(hope).sum(), memory }
    }
}

/// A target that is not settled.
pub(super) struct Open<'a> {
    pub target: &'a Target,
    pub standing: &'a Standing,
    /// What each part costs in its best layout.
    pub costs: Option<Vec<u64>>,
}

/// Lets each part look for layouts as its brief says, for `work` in all, and measure the best.
pub(super) fn improve(layouts: &mut [Layouts], briefs: &[Brief], work: u64, is_heavy: bool, control: &Control) {
    let claims = Vec::from_iter(layouts.iter().zip(briefs).map(|(layouts, brief)| {
        let (count, promise) = (layouts.camera_count() as f64 + 0.3, layouts.promise());
        [count.powf(1.3) * promise, brief.hope * (count * promise).sqrt()]
    }));
    let [sizes, hopes] = [0, 1].map(|kind| claims.iter().map(|claim| claim[kind]).sum::<f64>());
    let share = |[size, hope]: [f64; 2]| {
        if hopes > 0.0 { EVEN * size / sizes + (1.0 - EVEN) * hope / hopes } else { size / sizes }
    };
    let works = claims.into_iter().map(|claim| (work as f64 * share(claim)) as u64);
    let mut jobs = Vec::from_iter(works.zip(layouts).zip(briefs));
    jobs.sort_on(|((work, _), _)| Reverse(*work));
    control.for_each(&mut jobs, is_heavy, |((work, layouts), Brief { budgets, memory, .. })| {
        layouts.improve(budgets, *work, *memory, control);
        let is_needed = |rank: &usize| *rank == 0 || !control.should_stop();
        (0..budgets.len()).take_while(is_needed).for_each(|rank| layouts.measure(budgets[rank]));
    });
}

/// Tightens the bounds for about `work`, and says whether they might rise further. It begins with the first of the
/// `open` targets, and goes on with whichever then has the widest gap.
pub(super) fn tighten(
    trees: &mut [Tree],
    known: &[Curve],
    open: &[Open],
    work: u64,
    is_heavy: bool,
    control: &Control,
) -> bool {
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
            order.sort_on(|one| Reverse(width(one)));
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
        jobs.sort_on(|job| Reverse(job.0));
        control.for_each(&mut jobs, is_heavy, |(work, tree, purpose)| tree.tighten(purpose, *work, control));
    }
    true
}
