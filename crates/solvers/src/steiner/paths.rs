//! The state of Dijkstra's search, which can be cleared in the time that the search took.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{FAR, NONE};

/// Distances and a queue. The caller scans the arcs of each node that it takes out.
pub(super) struct Paths {
    distances: Vec<u64>,
    /// What each node was last reached by.
    pub(super) via: Vec<u32>,
    /// The nodes that have a distance.
    pub(super) reached: Vec<u32>,
    /// The distance above the node, so that one comparison orders them.
    heap: BinaryHeap<Reverse<u128>>,
    /// Nodes at the distance last taken out. Arcs of no cost are common, and need no heap.
    level: Vec<u32>,
    current: u64,
}

impl Paths {
    pub(super) fn new(nodes: usize) -> Self {
        let (distances, via) = (vec![FAR; nodes], vec![NONE; nodes]);
        Self { distances, via, reached: Vec::new(), heap: BinaryHeap::new(), level: Vec::new(), current: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.reached.drain(..).for_each(|node| self.distances[node as usize] = FAR);
        self.heap.clear();
        self.level.clear();
        self.current = 0;
    }

    /// `FAR` if not reached.
    pub(super) fn distance(&self, node: u32) -> u64 {
        self.distances[node as usize]
    }

    /// Records a path to `node`, if it is the shortest so far.
    #[inline]
    pub(super) fn offer(&mut self, node: u32, distance: u64, via: u32) {
        let known = &mut self.distances[node as usize];
        if distance >= *known {
            return;
        }
        if std::mem::replace(known, distance) == FAR {
            self.reached.push(node);
        }
        self.via[node as usize] = via;
        if distance == self.current {
            self.level.push(node);
        } else {
            self.heap.push(Reverse(u128::from(distance) << 32 | u128::from(node)));
        }
    }

    /// Takes out the nearest node, with its distance.
    #[inline]
    pub(super) fn next(&mut self) -> Option<(u32, u64)> {
        loop {
            let node = match self.level.pop() {
                Some(node) => node,
                None => {
                    let Reverse(key) = self.heap.pop()?;
                    self.current = (key >> 32) as u64;
                    key as u32
                }
            };
            if self.distance(node) == self.current {
                return Some((node, self.current));
            }
        }
    }

    /// Allows offers below the distance last taken out.
    pub(super) fn rewind(&mut self) {
        let current = std::mem::take(&mut self.current);
        self.heap.extend(self.level.drain(..).map(|node| Reverse(u128::from(current) << 32 | u128::from(node))));
    }
}
