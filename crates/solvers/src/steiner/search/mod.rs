//! Branch and bound, the weakest bound first. When memory runs short it goes depth first, and when it runs
//! out, only the tree is improved.

mod branch;
mod explore;
mod neighbourhood;
mod rounds;

use std::cmp::Reverse;
use std::sync::Mutex;

use super::graph::Graph;
use super::{Best, Context};
use branch::Branch;
use floorsight_base::sort::SortOn;
use neighbourhood::Pool;
use rounds::Ending;

/// With more open branches than this, the search goes depth first.
const MOST_BRANCHES: usize = 10_000;

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// The caller's problem.
    Whole,
    /// A piece that a heuristic cut out. It runs on one thread, and cuts out no pieces of its own.
    Piece,
}

/// What all branches of a search share.
struct Shared<'a> {
    graph: &'a Graph,
    best: &'a Best<'a>,
    scope: Scope,
    pool: Mutex<Pool>,
}

/// Improves `best`, which holds a tree of `graph`, and its bound. Says which method gave the bound.
pub(super) fn search(graph: &Graph, best: &Best, scope: Scope, context: &Context) -> &'static str {
    best.raise_bound(0);
    if best.is_proven() || context.stopped() {
        return "the reductions";
    }
    let shared = Shared { graph, best, scope, pool: Mutex::default() };
    let mut root = Branch::root(graph);
    let (ending, mut method) = (root.work(&shared, u64::MAX, context), root.method);
    drop(root);
    match ending {
        Ending::Closed => best.raise_bound(u64::MAX),
        Ending::Stopped => {}
        Ending::Split(children) => {
            work_off(children, &shared, context);
            method = "branch and bound";
        }
    }
    // Time that is left without a proof means that memory ran out. Windows need little.
    if scope == Scope::Whole && context.control.has_a_limit() && !best.is_proven() && !context.stopped() {
        neighbourhood::improve(&shared, best.tree(), u64::MAX >> 2, context);
    }
    method
}

fn work_off(mut open: Vec<Branch>, shared: &Shared, context: &Context) {
    loop {
        open.retain(|branch| branch.bound < shared.best.cost());
        let weakest = open.iter().map(|branch| branch.bound).min().unwrap_or(u64::MAX);
        shared.best.raise_bound(weakest);
        let held = open.iter().map(Branch::bytes).sum::<u64>();
        if !open.last().is_some_and(|next| next.has_room(held, context)) || context.stopped() {
            return;
        }
        let has_room = held < context.memory / 4 && open.len() < MOST_BRANCHES;
        if has_room {
            open.sort_on(|one| Reverse(one.estimate));
        }
        let width = if shared.scope == Scope::Whole && has_room { context.control.thread_count() } else { 1 };
        let mut batch: Vec<_> =
            open.drain(open.len().saturating_sub(width)..).map(|it| (it, Ending::Stopped)).collect();
        let shares = 2 * batch.len();
        context.control.for_each(&mut batch, true, |(branch, ending)| {
            *ending = context.within(u64::MAX, shares, |context| branch.work(shared, weakest, context));
        });
        for (branch, ending) in batch {
            match ending {
                Ending::Closed => {}
                Ending::Stopped => open.push(branch),
                Ending::Split(children) => open.extend(children),
            }
        }
    }
}
