//! Branching on whether an owned camera of some make stands on some cell.
//!
//! Once all that are owned of a make are placed, it has no credit left and is charged its true price. So the model of a
//! node that has placed them all is exact, and the tree is no larger than the number of ways to place them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::matching::Pair;
use super::{Node, Step, Surrogate};
use crate::control::Control;

impl Surrogate<'_> {
    /// Searches the nodes, least bound first. Returns the bound of the root, unless that has no answer, and the least
    /// bound of the nodes that stay open, if any does.
    pub(super) fn branch(&mut self, bound: u64, control: &Control) -> (Option<u64>, Option<u64>) {
        let mut root = Some(bound);
        let next = if self.model.supplies.len() == 1 { Step::SolveToTheEnd } else { Step::Solve };
        let mut open = BinaryHeap::from([Reverse(Node { bound, next, ..Node::default() })]);
        let (mut given_up, mut bytes) = (None, 0);
        while let Some(Reverse(mut node)) = open.pop() {
            let least = given_up.map_or(node.bound, |bound: u64| bound.min(node.bound));
            if self.is_closed(node.bound) || control.should_stop() || bytes > control.memory_budget() / 4 {
                self.audit.note_leaves(open.into_iter().map(|Reverse(node)| node).chain([node]));
                return (root, Some(least));
            }
            self.run.control.report(self.value(), least);
            bytes += 200 + 32 * (node.forced.len() + node.banned.len()) as u64;
            if let Step::Place(make) = node.next {
                let (homes, places_of) = (&self.model.supplies[make].homes, &self.matching.places_of[make]);
                let homes = homes.iter().filter(|home| places_of.binary_search(home).is_ok());
                let free = homes.chain(places_of).map(|&camera| (camera, make)).find(|&pair| node.is_open_to(pair));
                open.extend(free.into_iter().flat_map(|pair| node.children(pair, node.next)).map(Reverse));
                continue;
            }
            let share = if node.next == Step::SolveToTheEnd { 1.0 } else { 0.4 };
            let relaxed = self.relax(&node, &control.share_of_time(share));
            if node.forced.is_empty() && node.banned.is_empty() {
                root = relaxed.as_ref().map(|(bound, _)| *bound);
            }
            let Some((bound, choice)) = relaxed else { continue };
            let pairs = self.model.pairs(&choice);
            self.offer(choice);
            node.bound = bound;
            match (self.violation(&node, &pairs), node.next) {
                _ if self.is_closed(bound) => self.audit.note_leaves([node]),
                (Some(Violation::Surplus(pair)), _) => open.extend(node.children(pair, Step::Solve).map(Reverse)),
                (Some(Violation::Lack(make)), _) => open.push(Reverse(Node { next: Step::Place(make), ..node })),
                (None, Step::Solve) => open.push(Reverse(Node { next: Step::SolveToTheEnd, ..node })),
                (None, _) => {
                    given_up = given_up.into_iter().chain([bound]).min();
                    self.audit.note_leaves([node]);
                }
            }
        }
        (root, given_up)
    }

    /// Why the layout of `pairs` is charged less in `node` than it costs, if it is.
    fn violation(&self, node: &Node, pairs: &[Pair]) -> Option<Violation> {
        let (supplies, counts, unplaced) = (&self.model.supplies, self.model.counts(pairs), self.unplaced(node));
        let is_cheap =
            |make: usize| supplies[make].price.is_none_or(|price| self.multipliers[make] < self.scale * price);
        let is_surplus =
            |make: usize| unplaced[make] > 0 && counts[make] > supplies[make].homes.len() && is_cheap(make);
        let lack = (0..supplies.len()).find(|&make| counts[make] < supplies[make].homes.len());
        let surplus = pairs.iter().find(|&&pair| is_surplus(pair.1) && node.is_open_to(pair));
        surplus.copied().map(Violation::Surplus).or(lack.map(Violation::Lack))
    }
}

enum Violation {
    /// It has more of a make than are owned, this one among them.
    Surplus(Pair),
    /// It has fewer of this make than are owned.
    Lack(usize),
}

impl Node {
    fn is_open_to(&self, pair: Pair) -> bool {
        !self.banned.contains(&pair) && self.forced.iter().all(|forced| forced.0 != pair.0)
    }

    /// The layouts with `pair`, and those without it, which go on to `otherwise`.
    fn children(&self, pair: Pair, otherwise: Step) -> [Self; 2] {
        let with = |pairs: &[Pair]| [pairs, &[pair]].concat();
        [
            Self { forced: with(&self.forced), next: Step::Solve, ..self.clone() },
            Self { banned: with(&self.banned), next: otherwise, ..self.clone() },
        ]
    }
}
