//! Branch and cut: open nodes wait by their bound, and each thread dives from the weakest.
//!
//! Every layout below the cutoff lies in some open node, so the least bound among them is a bound
//! for the whole problem. When the nodes would outgrow their memory, the newest go first, which
//! keeps their number near the depth of the tree.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::best::Best;
use super::branching::{History, Observation, branch};
use super::node::Node;
use super::problem::Cost;
use super::relaxation::{NodeVerdict, Relaxation, Worker};

/// The open nodes of one problem.
pub(super) struct Tree {
    /// By bound, then newest first.
    open: BTreeMap<(Cost, u64), Node>,
    next_ticket: u64,
    bytes: usize,
    max_bytes: usize,
    history: History,
    /// How many threads hold a node that is not in `open`.
    diving: usize,
    /// The work that all threads have done in this slice.
    spent: u64,
}

impl Tree {
    pub(super) fn new(root: Node, history: History, max_bytes: usize) -> Self {
        let mut tree =
            Self { open: BTreeMap::new(), next_ticket: u64::MAX, bytes: 0, max_bytes, history, diving: 0, spent: 0 };
        tree.push(root);
        tree
    }

    /// The least bound of an open node, if any is left. Holds while no thread dives.
    pub(super) fn bound(&self) -> Option<Cost> {
        self.open.keys().next().map(|&(bound, _)| bound)
    }

    fn push(&mut self, node: Node) {
        self.bytes += node.bytes();
        self.next_ticket -= 1;
        self.open.insert((node.bound, self.next_ticket), node);
    }

    fn pop(&mut self, cutoff: Cost) -> Option<Node> {
        self.bytes -= self.open.split_off(&(cutoff, 0)).values().map(Node::bytes).sum::<usize>();
        let mut keys = self.open.keys();
        let key = if self.bytes > self.max_bytes { keys.min_by_key(|&&(_, ticket)| ticket) } else { keys.next() };
        let node = self.open.remove(&key.copied()?)?;
        self.bytes -= node.bytes();
        Some(node)
    }
}

/// A tree and the best layout, while threads work on them.
pub(super) struct Shared<'a>(Mutex<(&'a mut Tree, &'a mut Best)>);

impl<'a> Shared<'a> {
    pub(super) fn new(tree: &'a mut Tree, best: &'a mut Best) -> Self {
        tree.spent = 0;
        Self(Mutex::new((tree, best)))
    }

    fn lock(&self) -> MutexGuard<'_, (&'a mut Tree, &'a mut Best)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
            let history = shared.0.history.clone();
            drop(shared);
            let _diving = Diving(self);
            self.dive(node, history, allowance, worker);
        }
    }

    fn dive(&self, node: Node, mut history: History, allowance: u64, worker: &mut Worker) {
        let mut counted = worker.effort.spent();
        let mut current = Relaxation::new(node, worker);
        loop {
            let mut observations = Vec::new();
            let mut children = expand(current, &mut history, &mut observations, worker);
            children.sort_by(|one, other| other.simplex.objective.total_cmp(&one.simplex.objective));
            let mut shared = self.lock();
            let (tree, best) = &mut *shared;
            observations.iter().for_each(|seen| tree.history.record(seen));
            best.absorb(&worker.best);
            worker.best.absorb(best);
            tree.spent += worker.effort.spent() - std::mem::replace(&mut counted, worker.effort.spent());
            // Going on saves setting up a node, but only the weakest nodes raise the bound.
            let weakest = tree.bound().unwrap_or(Cost::MAX).min(best.cutoff());
            let limit = weakest + (best.cutoff() - weakest) / 8;
            let can_go_on = tree.spent < allowance && !worker.effort.is_stopped();
            let next = children.pop_if(|child| can_go_on && (child.bound <= limit || tree.bytes > tree.max_bytes));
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
    history: &mut History,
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
    let Some(children) = branch(&node, history, observations, worker) else {
        let only_layout = (0..).zip(&node.live).filter(|&(_, &live)| live).map(|(pose, _)| pose).collect();
        worker.best.offer(worker.problem, only_layout);
        return Vec::new();
    };
    children.into_iter().filter_map(|mut child| (child.prove(worker) == NodeVerdict::Open).then_some(child)).collect()
}
