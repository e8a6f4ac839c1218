//! The subset DP of Dreyfus and Wagner, pruned by future costs and by separators.
//!
//! A label is the cheapest tree that hangs from a node and reaches a set of terminals, without that node's own cost.
//! Sets are taken by size: two labels at one node merge, and Dijkstra's search moves the result towards the root.
//! Every subtree of a cheapest tree is a label, so a label may go if no rest of a tree can make it a cheapest one.
//! A little noise on every edge, below one unit in all, breaks the ties that would keep labels alive.

mod future;
mod separators;

use rustc_hash::FxHashMap;

use super::dual::Dual;
use super::graph::{FAR, Graph, NONE, Tree};
use super::paths::Paths;
use super::reduce::within_slack;
use super::{Context, Technique};
use future::FutureCosts;
use separators::{Candidate, Flood};

/// A bit for each rank. The root's is never set.
type Set = u128;

/// How a label was made, from the labels with these numbers.
#[derive(Clone, Copy)]
enum Step {
    Leaf,
    Merge(u32, u32),
    Arc { label: u32, arc: u32 },
}

/// A start of the search for one set.
struct Seed {
    node: u32,
    key: u64,
    step: Step,
}

#[derive(Clone, Copy)]
struct Label {
    set: Set,
    /// The cost, shifted up, plus noise.
    key: u64,
    excess: u64,
    number: u32,
}

/// How the DP ended.
pub(super) enum DpEnd {
    /// No tree costs less.
    Cheapest(Tree),
    /// No tree costs less than the cutoff.
    NoTree,
    /// Time, work or memory ran out.
    GaveUp,
}

struct Table<'a> {
    graph: &'a Graph,
    future: FutureCosts<'a>,
    flood: Flood,
    shift: u32,
    /// By arc.
    keys: Vec<u64>,
    /// By the size of the set.
    seeds: Vec<FxHashMap<Set, Vec<Seed>>>,
    /// By node.
    labels: Vec<Vec<Label>>,
    /// By the number of the label.
    steps: Vec<Step>,
    bytes: u64,
    /// The state of the search for the set at hand.
    paths: Paths,
    settled: Vec<(u32, u64)>,
    label_at: Vec<u32>,
    wall: Vec<u32>,
    in_wall: Vec<bool>,
}

/// Looks for the cheapest tree below `cutoff`, which is above the bound of `dual`, with at most about `effort` of work.
pub(super) fn solve(graph: &Graph, dual: &Dual, cutoff: u64, effort: u64, context: &Context) -> DpEnd {
    let count = graph.terminals.len();
    if count > Set::BITS as usize {
        return DpEnd::GaveUp;
    }
    let no_moats = (!context.allows(Technique::FutureCosts)).then(|| Dual::new(graph));
    let Some(mut table) = Table::new(graph, no_moats.as_ref().unwrap_or(dual), cutoff) else { return DpEnd::GaveUp };
    context.spend(graph.arcs.len() * 50);
    for (rank, &node) in graph.terminals.iter().enumerate().skip(1) {
        table.seeds[1].insert(1 << rank, vec![Seed { node, key: 0, step: Step::Leaf }]);
    }
    let start = context.work();
    for size in 1..count {
        // A run that finishes spreads its work over the sizes, so one that starts too dearly is given up early.
        let allowed = start + (effort as f64 * (2.0 * size as f64 / count as f64).min(1.0)) as u64;
        for (set, seeds) in std::mem::take(&mut table.seeds[size]) {
            if context.work() > allowed
                || context.stopped()
                || table.bytes > context.memory
                || table.steps.len() > 1 << 31
            {
                return DpEnd::GaveUp;
            }
            table.settle(set, &seeds, context);
        }
    }
    let at_root = &table.labels[graph.terminals[0] as usize];
    match at_root.iter().find(|label| label.set.count_ones() as usize == count - 1) {
        Some(label) => DpEnd::Cheapest(graph.tree(table.arcs(label.number))),
        None => DpEnd::NoTree,
    }
}

impl<'a> Table<'a> {
    /// `None` if the costs leave no bits for the noise.
    fn new(graph: &'a Graph, dual: &'a Dual, cutoff: u64) -> Option<Self> {
        let (count, total) = (graph.node_count(), graph.total_cost());
        let shift = (total | 1).leading_zeros().saturating_sub(5).min(40);
        let most_noise = (1u64 << shift) / (count as u64 + 1);
        if most_noise == 0 {
            return None;
        }
        let key = |(cost, arc): (u64, u32)| {
            let mut rng = fastrand::Rng::with_seed(u64::from(arc.min(graph.arc(arc).twin)));
            (cost << shift) + rng.u64(1..=most_noise)
        };
        let room = dual.room_below(cutoff.min(total + 1));
        let (usable, from_root) = within_slack(graph, dual, room);
        Some(Self {
            graph,
            future: FutureCosts::new(graph, dual, room, from_root),
            flood: Flood::new(graph, &usable),
            shift,
            keys: graph.arc_costs().into_iter().zip(0..).map(key).collect(),
            seeds: graph.terminals.iter().map(|_| FxHashMap::default()).collect(),
            labels: vec![Vec::new(); count],
            steps: Vec::new(),
            bytes: 0,
            paths: Paths::new(count),
            settled: Vec::new(),
            label_at: vec![NONE; count],
            wall: Vec::new(),
            in_wall: vec![false; count],
        })
    }

    /// Makes the labels of `set`, and merges them with those made before.
    fn settle(&mut self, set: Set, seeds: &[Seed], context: &Context) {
        let mut candidates = self.spread(set, seeds);
        context.spend(300 + seeds.len() * 30 + self.settled.len() * 100 + self.wall.len() * 10);
        if context.allows(Technique::Separators) && !candidates.is_empty() {
            context.spend(10 * self.flood.prune(self.graph, set, &self.settled, &self.wall, &mut candidates));
        }
        for Candidate { node, label, .. } in candidates {
            let spare = self.future.room_at(node) - label.excess;
            let others = &mut self.labels[node as usize];
            let mut merges = 0;
            for other in others.iter().filter(|other| (other.set & set == 0) & (other.excess <= spare)) {
                let (union, step) = (set | other.set, Step::Merge(label.number, other.number));
                let seeds = self.seeds[union.count_ones() as usize].entry(union).or_default();
                self.bytes += if seeds.is_empty() { 250 } else { 2 * size_of::<Seed>() as u64 };
                seeds.push(Seed { node, key: label.key + other.key, step });
                merges += 1;
            }
            context.spend(30 + others.len() * 2 + merges * 40);
            others.push(label);
            self.bytes += 2 * size_of::<Label>() as u64;
        }
    }

    /// The labels of `set` that pass the future costs, cheapest first. The tree of the first becomes the wall.
    fn spread(&mut self, set: Set, seeds: &[Seed]) -> Vec<Candidate> {
        let graph = self.graph;
        self.future.turn_to(set);
        self.paths.clear();
        self.settled.clear();
        self.wall.drain(..).for_each(|node| self.in_wall[node as usize] = false);
        let first_arc = seeds.len() as u32;
        seeds.iter().zip(0..).for_each(|(seed, at)| self.paths.offer(seed.node, seed.key, at));
        let (mut candidates, mut limit, mut wall_key) = (Vec::new(), FAR, FAR);
        while let Some((node, key)) = self.paths.next().filter(|&(_, key)| key <= limit) {
            self.settled.push((node, key));
            // The rest of any tree holds this terminal, so the set could hang there.
            if graph.is_terminal(node) && set >> graph.ranks[node as usize] & 1 == 0 {
                limit = key;
            }
            let whole_key = key + (graph.cost(node) << self.shift);
            if self.in_wall[node as usize] && whole_key > wall_key {
                continue;
            }
            let Some(excess) = self.future.excess(node, key >> self.shift) else { continue };
            let via = self.paths.via[node as usize];
            let step = match via.checked_sub(first_arc) {
                None => seeds[via as usize].step,
                Some(arc) => Step::Arc { label: self.label_at[graph.head(arc) as usize], arc },
            };
            let number = self.steps.len() as u32;
            self.steps.push(step);
            self.bytes += 2 * size_of::<Step>() as u64;
            self.label_at[node as usize] = number;
            if candidates.is_empty() {
                self.wall = self.arcs(number).into_iter().map(|arc| graph.head(arc)).chain([node]).collect();
                self.wall.iter().for_each(|&node| self.in_wall[node as usize] = true);
                wall_key = whole_key;
            }
            let walled = if self.in_wall[node as usize] { whole_key == wall_key } else { key > wall_key };
            candidates.push(Candidate { node, label: Label { set, key, excess, number }, walled });
            for (number, arc) in graph.entering(node) {
                self.paths.offer(arc.tail, key + self.keys[number as usize], first_arc + number);
            }
        }
        candidates
    }

    /// The arcs of the tree of a label.
    fn arcs(&self, label: u32) -> Vec<u32> {
        let (mut arcs, mut stack) = (Vec::new(), vec![label]);
        while let Some(label) = stack.pop() {
            match self.steps[label as usize] {
                Step::Leaf => {}
                Step::Merge(one, other) => stack.extend([one, other]),
                Step::Arc { label, arc } => {
                    arcs.push(arc);
                    stack.push(label);
                }
            }
        }
        arcs
    }
}
