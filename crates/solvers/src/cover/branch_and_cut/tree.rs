//! Branch and cut: open nodes wait by their bound, and each thread dives from the weakest.
//!
//! Every layout below the cutoff lies in some open node, so the least bound among them is a bound
//! for the whole problem.

use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard};

use floorsight_base::lock;
use floorsight_base::sort::SortOn;

use super::branching::{Observation, Pseudocosts, branch};
use super::incumbent::Incumbent;
use super::node::Node;
use super::problem::Cost;
use super::relaxation::{NodeVerdict, Relaxation, Worker};
use crate::cover::open_nodes::OpenNodes;

/// The open nodes of one problem.
pub(super) struct Tree {
    open: OpenNodes<Cost, Node>,
    pseudocosts: Pseudocosts,
    /// How many threads hold a node that is not in `open`.
    diving: usize,
    /// The work that all threads have done in this slice.
    spent: u64,
}

impl Tree {
    pub(super) fn new(root: Node, pseudocosts: Pseudocosts, max_bytes: usize) -> Self {
        let mut tree = Self { open: OpenNodes::new(max_bytes as u64), pseudocosts, diving: 0, spent: 0 };
        tree.push(root);
        tree
    }

    /// The least bound of an open node, if any is left. Holds while no thread dives.
    pub(super) fn bound(&self) -> Option<Cost> {
        self.open.least_bound()
    }

    fn push(&mut self, node: Node) {
        self.open.push(node.bound, node);
    }

    fn pop(&mut self, cutoff: Cost) -> Option<Node> {
        self.open.prune(cutoff);
        self.open.pop().map(|(_, node)| node)
    }
}

/// A tree and the best layout, while threads work on them.
pub(super) struct Shared<'a>(Mutex<(&'a mut Tree, &'a mut Incumbent)>);

impl<'a> Shared<'a> {
    pub(super) fn new(tree: &'a mut Tree, best: &'a mut Incumbent) -> Self {
        tree.spent = 0;
        Self(Mutex::new((tree, best)))
    }

    fn lock(&self) -> MutexGuard<'_, (&'a mut Tree, &'a mut Incumbent)> {
        lock(&self.0)
    }

    /// Dives from one open node after another, until none is left or all threads together have spent `allowance`.
    pub(super) fn work(&self, allowance: u64, worker: &mut Worker) {
        loop {
            let mut shared = self.lock();
            shared.1.absorb(&worker.best);
            worker.best.absorb(shared.1);
            if shared.0.spent >= allowance || worker.effort.is_stopped() {
                return;
            }
            let cutoff = shared.1.cutoff();
            let Some(node) = shared.0.pop(cutoff) else {
                if shared.0.diving == 0 {
                    return;
                }
                drop(shared);
                std::thread::sleep(std::time::Duration::from_micros(100));
                continue;
            };
            shared.0.diving += 1;
            let pseudocosts = shared.0.pseudocosts.clone();
            drop(shared);
            let _diving = Diving(self);
            self.dive(node, pseudocosts, allowance, worker);
        }
    }

    fn dive(&self, node: Node, mut pseudocosts: Pseudocosts, allowance: u64, worker: &mut Worker) {
        let mut counted = worker.effort.spent();
        let mut current = Relaxation::new(node, worker);
        loop {
            let mut observations = Vec::new();
            let mut children = expand(current, &mut pseudocosts, &mut observations, worker);
            children.sort_on(|one| Reverse(one.simplex.objective));
            let mut shared = self.lock();
            let (tree, best) = &mut *shared;
            observations.iter().for_each(|seen| tree.pseudocosts.record(seen));
            best.absorb(&worker.best);
            worker.best.absorb(best);
            tree.spent += worker.effort.spent() - std::mem::replace(&mut counted, worker.effort.spent());
            // Going on saves setting up a node, but only the weakest nodes raise the bound.
            let weakest = tree.bound().unwrap_or(Cost::MAX).min(best.cutoff());
            let limit = weakest + (best.cutoff() - weakest) / 8;
            let can_go_on = tree.spent < allowance && !worker.effort.is_stopped();
            let next = children.pop_if(|child| can_go_on && (child.bound <= limit || tree.open.is_full()));
            children.iter().for_each(|child| tree.push(child.to_node(worker.problem)));
            let Some(next) = next else { return };
            current = next;
        }
    }
}

/// Ends a dive, also one that panics, so that no thread waits for it.
struct Diving<'a, 'b>(&'a Shared<'b>);

impl Drop for Diving<'_, '_> {
    fn drop(&mut self) {
        self.0.lock().0.diving -= 1;
    }
}

/// The open nodes that take the place of `node`.
fn expand(
    mut node: Relaxation,
    pseudocosts: &mut Pseudocosts,
    observations: &mut Vec<Observation>,
    worker: &mut Worker,
) -> Vec<Relaxation> {
    let mut verdict = node.settle(worker);
    if verdict == NodeVerdict::Open && node.add_cuts(worker) {
        verdict = node.settle(worker);
    }
    match verdict {
        NodeVerdict::Closed => return Vec::new(),
        NodeVerdict::Paused => return vec![node],
        NodeVerdict::Open => {}
    }
    let Some(children) = branch(&node, pseudocosts, observations, worker) else {
        let only_layout = (0..).zip(&node.live).filter(|&(_, &live)| live).map(|(pose, _)| pose).collect();
        worker.best.offer(worker.problem, only_layout);
        return Vec::new();
    };
    children.into_iter().filter_map(|mut child| (child.prove(worker) == NodeVerdict::Open).then_some(child)).collect()
}
