//! The flow relaxation, solved by a first-order method on a few nodes for each terminal.
//!
//! Each terminal draws one unit of flow from the terminals of lower rank, and an arc is paid for the greatest flow
//! on it. The dual of this linear program is the best set of moats. A terminal's flow is kept only in a region, at
//! whose rim it may start for nothing. That relaxes the program further, and between rounds each region follows its
//! moat. The floating-point heights only suggest charges: the bound is worked out from them in whole
//! numbers, so nothing here can make it wrong.

mod lanes;
mod pdhg;

use super::Context;
use super::dual::{Dual, Moat};
use super::graph::{Graph, NONE};
use super::reduce::Lineage;
use crate::control::footprints::RELAXATION_ENTRY_BYTES;
use pdhg::{Entry, Program, Slot};

/// One terminal's part of the current point.
#[derive(Clone, Default)]
struct Commodity {
    /// By node, where above 0.
    heights: Vec<(u32, f32)>,
    /// By arc, where above 0.
    flows: Vec<(u32, f32)>,
}

impl Commodity {
    /// Adds a slot for each node of the moat, of the ring around it, and of two more rings behind free arcs.
    fn add_region(&self, graph: &Graph, rank: u32, slots: &mut Vec<Slot>, slot_of: &mut [u32]) {
        let mut add = |slots: &mut Vec<Slot>, node: u32, height: f32| {
            if slot_of[node as usize] == NONE && graph.ranks[node as usize] >= rank {
                slot_of[node as usize] = slots.len() as u32;
                slots.push(Slot { node, rank, height });
            }
        };
        let mut from = slots.len();
        self.heights.iter().for_each(|&(node, height)| add(slots, node, height));
        add(slots, graph.terminals[rank as usize], 0.0);
        for ring in 0..3 {
            for at in std::mem::replace(&mut from, slots.len())..slots.len() {
                let node = slots[at].node;
                let onward = graph.entering(node).filter(|(_, arc)| ring == 0 || arc.length + graph.cost(node) == 0);
                onward.for_each(|(_, arc)| add(slots, arc.tail, 0.0));
            }
        }
    }
}

/// A point of the linear program and of its dual.
#[derive(Clone)]
pub(super) struct Relaxation {
    /// By rank.
    commodities: Vec<Commodity>,
    /// How much of each arc the flows use, from 0 to about 1.
    pub(super) usage: Vec<f32>,
    /// The cost of a typical arc.
    unit: f32,
    rounds: i32,
}

impl Relaxation {
    /// Starts from the moats of `dual`, with no flow.
    pub(super) fn new(graph: &Graph, dual: &Dual, unit: f32) -> Self {
        let height = |&(node, height): &(u32, u64)| (node, height as f32 / dual.scale as f32);
        let commodity =
            |moat: &Moat| Commodity { heights: moat.heights.iter().map(height).collect(), flows: Vec::new() };
        Self {
            commodities: dual.moats.iter().map(commodity).collect(),
            usage: vec![0.0; graph.arcs.len()],
            unit,
            rounds: 0,
        }
    }

    /// The same point, as far as it goes, in a graph that came from `older` by `lineage`.
    pub(super) fn carried(&self, older: &Graph, lineage: &Lineage) -> Self {
        let inverse = |origins: &[u32], count: usize| {
            let mut places = vec![NONE; count];
            origins.iter().zip(0..).for_each(|(&origin, place)| places[origin as usize] = place);
            places
        };
        let nodes = inverse(&lineage.node_origins, older.node_count());
        let arcs = inverse(&lineage.arc_origins, older.arcs.len());
        let moved = |values: &[(u32, f32)], places: &[u32]| {
            values.iter().map(|&(at, value)| (places[at as usize], value)).filter(|&(at, _)| at != NONE).collect()
        };
        let carry =
            |old: &Commodity| Commodity { heights: moved(&old.heights, &nodes), flows: moved(&old.flows, &arcs) };
        let commodity = |&rank: &u32| self.commodities.get(rank as usize).map(carry).unwrap_or_default();
        Self {
            commodities: lineage.terminal_origins.iter().map(commodity).collect(),
            usage: lineage.arc_origins.iter().map(|&arc| self.usage[arc as usize]).collect(),
            ..*self
        }
    }

    /// Takes larger steps again, since the program has changed.
    pub(super) fn warm_up(&mut self) {
        self.rounds = self.rounds.min(10);
    }

    /// About what it holds.
    pub(super) fn bytes(&self) -> u64 {
        self.commodities.iter().map(|commodity| 16 * (commodity.heights.len() + commodity.flows.len()) as u64).sum()
    }

    /// Chooses the regions anew and takes a round of steps, unless the regions outgrow the memory.
    pub(super) fn advance(&mut self, graph: &Graph, context: &Context) {
        let Some((slots, entries)) = self.regions(graph, context) else { return };
        let weights: Vec<f32> = self.commodities.iter().map(|commodity| self.weight(commodity)).collect();
        let steps = 100 + 10 * self.rounds.min(30) as usize;
        let mut program = Program::new(graph, &slots, &entries, &weights);
        context.spend(entries.len() * (60 + 2 * steps));
        drop(entries);
        program.run(steps, context);
        self.rounds += 1;
        self.commodities.fill_with(Commodity::default);
        // Ripples below this would make the regions grow for nothing.
        let least = self.unit * 0.07 * 0.9f32.powi(self.rounds.min(100));
        for (slot, height) in slots.iter().zip(program.heights()) {
            let height = height * weights[slot.rank as usize];
            if height > least {
                self.commodities[slot.rank as usize].heights.push((slot.node, height));
            }
        }
        self.usage.fill(0.0);
        program.for_each_flow(|arc, head, flow| {
            self.commodities[slots[head].rank as usize].flows.push((arc, flow));
            self.usage[arc as usize] = self.usage[arc as usize].max(flow);
        });
    }

    /// How far a terminal's heights move for a unit of missing flow. A wide moat has far to go. Large steps get there
    /// soon but leave ripples that cost bound, so they shrink from round to round.
    fn weight(&self, commodity: &Commodity) -> f32 {
        let decay = (1.0 + 0.2 * self.rounds as f32).powf(-1.5).max(0.02);
        2.0 * self.unit * decay * (commodity.heights.len() as f32 + 10.0).sqrt()
    }

    /// A slot for each node of each region, and an entry for each arc into one. `None` if they do not fit.
    fn regions(&self, graph: &Graph, context: &Context) -> Option<(Vec<Slot>, Vec<Entry>)> {
        let (mut slots, mut entries) = (Vec::new(), Vec::new());
        let mut slot_of = vec![NONE; graph.node_count()];
        let mut flow_on = vec![0.0; graph.arcs.len()];
        for (commodity, rank) in self.commodities.iter().zip(0..).skip(1) {
            let first = slots.len();
            commodity.add_region(graph, rank, &mut slots, &mut slot_of);
            commodity.flows.iter().for_each(|&(arc, flow)| flow_on[arc as usize] = flow);
            for (slot, head) in slots[first..].iter().zip(first as u32..) {
                entries.extend(graph.entering(slot.node).map(|(number, arc)| Entry {
                    arc: number,
                    tail: slot_of[arc.tail as usize],
                    head,
                    flow: flow_on[number as usize],
                }));
            }
            commodity.flows.iter().for_each(|&(arc, _)| flow_on[arc as usize] = 0.0);
            slots[first..].iter().for_each(|slot| slot_of[slot.node as usize] = NONE);
            if entries.len() as u64 > (context.memory / RELAXATION_ENTRY_BYTES).min(1 << 30) || context.stopped() {
                return None;
            }
        }
        Some((slots, entries))
    }

    /// Moats from the current heights, or `None` if there is no tree.
    pub(super) fn dual(&self, graph: &Graph, context: &Context) -> Option<Dual> {
        let mut dual = Dual::new(graph);
        if context.stopped() {
            return Some(dual);
        }
        let mut height_of = vec![0.0; graph.node_count()];
        let mut loads = vec![0.0; graph.arcs.len()];
        for (commodity, moat) in self.commodities.iter().zip(&mut dual.moats).skip(1) {
            commodity.heights.iter().for_each(|&(node, height)| height_of[node as usize] = height);
            for &(node, height) in &commodity.heights {
                for (number, arc) in graph.entering(node).filter(|(_, arc)| height_of[arc.tail as usize] < height) {
                    let climb = f64::from(height - height_of[arc.tail as usize]) * dual.scale as f64;
                    loads[number as usize] += climb;
                    moat.charges.push((number, climb as u64));
                }
            }
            commodity.heights.iter().for_each(|&(node, _)| height_of[node as usize] = 0.0);
        }
        let shares: Vec<f64> =
            loads.iter().zip(&dual.slack).map(|(load, &cost)| (cost as f64 / load).min(1.0)).collect();
        for (arc, charge) in dual.moats.iter_mut().flat_map(|moat| &mut moat.charges) {
            let slack = &mut dual.slack[*arc as usize];
            *charge = ((*charge as f64 * shares[*arc as usize]) as u64).min(*slack);
            *slack -= *charge;
        }
        dual.regrow_all(graph, context).then_some(dual)
    }
}
