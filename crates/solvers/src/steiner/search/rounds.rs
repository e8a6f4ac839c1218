//! The work on one branch, in rounds, until it closes or its bound stalls.
//!
//! A round has two jobs, which run side by side when there are threads. One uses the latest moats to find trees and
//! to try the subset DP. The other uses them to shrink the graph, and then finds better ones: by dual ascent while
//! that shrinks the graph by much, and by the flow relaxation from then on.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::explore::{explore, try_subset_dp};
use super::{Branch, Scope, Shared};
use crate::steiner::dual::Dual;
use crate::steiner::{Context, Technique, local_search};

/// A graph with fewer arcs is done before a second thread has started.
const ARCS_WORTH_THREADS: usize = 2000;
/// Before a split, the subset DP may do the work that the branch has taken, and this many times more up to a limit.
const LAST_TRY_FACTOR: u64 = 16;
const LAST_TRY_EXTRA: u64 = 100_000_000;
/// The relaxation cannot close a gap below this share of the value, since it works in single precision.
const PRECISION: f64 = 1e-5;

pub(super) enum Ending {
    /// No better tree is left in the branch.
    Closed,
    Stopped,
    Split(Vec<Branch>),
}

impl Branch {
    /// Works until the branch ends. No other branch has a bound below `others`.
    pub(super) fn work(&mut self, shared: &Shared, others: u64, context: &Context) -> Ending {
        let start = context.work();
        let polishes = self.is_root && context.allows(Technique::LocalSearch);
        let polish = |context: &Context| {
            if polishes {
                shared.best.offer(local_search::improve(shared.graph, &shared.best.tree(), context));
            }
        };
        let ((), mut latest) =
            context.both(self.is_threaded(shared, context), polish, |context| self.find_moats(shared, context));
        let (mut round, mut estimates) = (0, Vec::new());
        while let Some(dual) = latest.filter(|_| self.bound < shared.best.cost()) {
            shared.best.raise_bound(self.bound.min(others));
            if context.stopped() {
                return Ending::Stopped;
            }
            // A round holds these moats while it finds the next.
            if self.is_root && !self.has_room(2 * dual.bytes(), context) {
                return Ending::Stopped;
            }
            estimates.extend(self.relaxation.is_some().then(|| self.reduced.lineage.offset as f64 + dual.estimate()));
            if self.has_stalled(&estimates, shared) || (round > 0 && !context.allows(Technique::Relaxation)) {
                // Branching is slow to tell apart trees of nearly equal cost, which the DP does exactly.
                let spent = context.work() - start;
                let effort = spent + (LAST_TRY_FACTOR * spent).min(LAST_TRY_EXTRA);
                let Some(method) = try_subset_dp(self, shared, &dual, effort, context) else {
                    return Ending::Split(self.split(context));
                };
                self.method = method;
                break;
            }
            latest = self.round(shared, &dual, round, context);
            round += 1;
        }
        Ending::Closed
    }

    /// Below the root, the threads work on different branches.
    fn is_threaded(&self, shared: &Shared, context: &Context) -> bool {
        let is_large = self.reduced.graph.arcs.len() > ARCS_WORTH_THREADS || !context.allows(Technique::SparingThreads);
        self.is_root && shared.scope == Scope::Whole && is_large
    }

    /// Gives the next moats, or `None` if the branch has closed.
    fn round(&mut self, shared: &Shared, dual: &Dual, round: usize, context: &Context) -> Option<Dual> {
        let (threaded, closed) = (self.is_threaded(shared, context), AtomicBool::new(false));
        let has_own_thread = threaded && context.control.thread_count() > 1;
        let look = |context: &Context| {
            let method = context.until(&closed, |context| explore(self, shared, dual, round, has_own_thread, context));
            closed.fetch_or(method.is_some(), Relaxed);
            method
        };
        let tighten = |context: &Context| {
            let mut next = (!closed.load(Relaxed)).then(|| self.shrunk(shared, dual, context))?;
            let dual = context.until(&closed, |context| next.find_moats(shared, context));
            closed.fetch_or(dual.is_none() || next.bound >= shared.best.cost(), Relaxed);
            Some((next, dual))
        };
        match context.both(threaded, look, tighten) {
            (None, Some((next, dual))) => {
                *self = next;
                dual
            }
            (method, _) => {
                self.method = method.unwrap_or(self.method);
                None
            }
        }
    }

    /// Whether the latest `estimates` of the relaxation made up less than a tenth of what closes the branch.
    fn has_stalled(&self, estimates: &[f64], shared: &Shared) -> bool {
        let best = shared.best.cost() as f64;
        if !self.is_root && !estimates.is_empty() && best - self.estimate < best * PRECISION {
            return true;
        }
        let patience = (estimates.len() / 3).max(if self.is_root { 8 } else { 3 });
        let Some(recent) = estimates.len().checked_sub(patience).filter(|&recent| recent > 0) else { return false };
        let highest = |part: &[f64]| part.iter().copied().fold(0.0, f64::max);
        let (earlier, now) = (highest(&estimates[..recent]), highest(&estimates[recent..]));
        let missing = best - 1.0 - now;
        now - earlier <= missing.max(0.01) / 10.0
    }
}
