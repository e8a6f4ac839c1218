//! The solver against its naive twins: all subsets of the nodes, and the plain subset DP.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;

use super::dual::Dual;
use super::graph::Graph;
use super::reduce::{Edits, reduce, within_slack};
use super::relaxation::Relaxation;
use super::subset_dp::{self, DpEnd};
use super::{Context, SteinerProblem, solve};
use crate::control::footprints::NODE_BYTES;
use crate::control::{Control, Techniques};
use crate::lists::Lists;
use crate::testing::{Claim, check_solver, trials};

/// Whether the nodes that are `open` connect the terminals to node 0.
fn connects(problem: &SteinerProblem, open: impl Fn(u32) -> bool) -> bool {
    let mut reached = vec![false; problem.costs.len()];
    let mut stack = vec![0];
    while let Some(node) = stack.pop() {
        if (problem.costs[node as usize] == 0 || open(node)) && !std::mem::replace(&mut reached[node as usize], true) {
            stack.extend(&problem.neighbours[node as usize]);
        }
    }
    problem.terminals.iter().all(|&terminal| reached[terminal as usize])
}

fn by_all_subsets(problem: &SteinerProblem) -> u64 {
    let nodes = 0..problem.costs.len();
    let cost = |set: u32| nodes.clone().filter(|node| set >> node & 1 == 1).map(|node| problem.costs[node]).sum();
    let sets = (0..1u32 << nodes.len()).filter(|set| connects(problem, |node| set >> node & 1 == 1));
    sets.map(cost).min().unwrap()
}

/// `best[set][node]` is the cheapest connected piece that holds the node and the set of terminals.
fn by_plain_subset_dp(problem: &SteinerProblem) -> u64 {
    let mut best = vec![vec![1u64 << 60; problem.costs.len()]; 1 << problem.terminals.len()];
    best[0][0] = 0;
    for set in 1..best.len() {
        let mut row = best[set].clone();
        if set.is_power_of_two() {
            row[problem.terminals[set.ilog2() as usize] as usize] = 0;
        }
        for part in (1..set).filter(|&part| part & set == part && part < set ^ part) {
            for (node, cost) in row.iter_mut().enumerate() {
                *cost = (*cost).min(best[part][node] + best[set ^ part][node] - problem.costs[node]);
            }
        }
        let mut heap: BinaryHeap<_> = row.iter().copied().zip(0..).map(Reverse).collect();
        while let Some(Reverse((cost, node))) = heap.pop() {
            for near in problem.neighbours[node].iter().map(|&near| near as usize) {
                if cost + problem.costs[near] < row[near] {
                    row[near] = cost + problem.costs[near];
                    heap.push(Reverse((row[near], near)));
                }
            }
        }
        best[set] = row;
    }
    best[best.len() - 1][0]
}

/// Equal costs, a few values, nearly equal large ones, or any size up to the limit.
fn random_costs(rng: &mut Rng, count: usize) -> Vec<u64> {
    let style = rng.u8(..6);
    let cost = |_| match style {
        0 | 1 => 1,
        2 => rng.u64(..4),
        3 => 5 * rng.u64(1..20),
        4 => 1_000_000_000 - rng.u64(..3),
        _ => rng.u64(..=1_000_000_000) >> rng.u32(..30),
    };
    (0..count).map(cost).collect()
}

/// Keeps those of `terminals` that have a path to node 0.
fn problem(mut costs: Vec<u64>, edges: &[[u32; 2]], mut terminals: Vec<u32>) -> SteinerProblem {
    terminals.iter().chain(&[0]).for_each(|&node| costs[node as usize] = 0);
    let neighbours = Lists::from_edges(costs.len(), edges.iter().copied());
    let problem = SteinerProblem { costs, neighbours, terminals: Vec::new() };
    let reachable = problem.reachable();
    terminals.retain(|&terminal| reachable[terminal as usize]);
    SteinerProblem { terminals, ..problem }
}

fn tangle(rng: &mut Rng, nodes: u32, terminals: usize) -> SteinerProblem {
    let edges: Vec<_> = (0..rng.u32(nodes..=3 * nodes)).map(|_| [rng.u32(..nodes), rng.u32(..nodes)]).collect();
    problem(random_costs(rng, nodes as usize), &edges, (0..terminals).map(|_| rng.u32(..nodes)).collect())
}

/// Free rooms in a square, with a door between most neighbours.
fn building(rng: &mut Rng, side: u32, terminals: usize) -> SteinerProblem {
    let (rooms, mut edges) = (side * side, Vec::new());
    let pairs = (0..rooms).flat_map(|room| [(room, room + 1), (room, room + side)]);
    let pairs = pairs.filter(|&(room, next)| next < rooms && (next % side > 0 || next == room + side));
    for ((room, next), door) in pairs.filter(|_| rng.u8(..8) > 0).zip(rooms..) {
        edges.extend([[room, door], [door, next]]);
    }
    let costs = [vec![0; rooms as usize], random_costs(rng, edges.len() / 2)].concat();
    problem(costs, &edges, (0..terminals).map(|_| rng.u32(..rooms)).collect())
}

/// Each door touches a few terminals and other doors, as in set cover. The relaxation is often not tight here.
fn covering(rng: &mut Rng, doors: u32, terminals: u32) -> SteinerProblem {
    let mut edges = Vec::new();
    let rooted = rng.bool();
    for door in terminals + 1..=terminals + doors {
        edges.extend((0..3).map(|_| [door, rng.u32(u32::from(rooted)..=terminals)]));
        edges.push([door, if rooted { 0 } else { terminals + rng.u32(1..=doors) }]);
    }
    problem(random_costs(rng, (1 + terminals + doors) as usize), &edges, (1..=terminals).collect())
}

fn claim(problem: &SteinerProblem, techniques: Techniques, control: &Control) -> Claim {
    let outcome = solve(problem, techniques, control);
    assert!(connects(problem, |node| outcome.nodes.contains(&node)), "{outcome:?} on {problem:?}");
    let value = outcome.nodes.iter().map(|&node| problem.costs[node as usize]).sum();
    Claim { value: Some(value), bound: Some(outcome.bound) }
}

fn check(rng: &mut Rng, problem: &SteinerProblem, optimum: u64) {
    check_solver(rng, problem, Some(optimum), |techniques, control| claim(problem, techniques, control));
}

#[test]
fn small_graphs_match_all_subsets() {
    trials(600, |rng| {
        let (nodes, terminals) = (rng.u32(1..12), rng.usize(..6));
        let problem = tangle(rng, nodes, terminals);
        let optimum = by_all_subsets(&problem);
        assert_eq!(by_plain_subset_dp(&problem), optimum);
        check(rng, &problem, optimum);
    });
}

#[test]
fn tangles_match_the_plain_subset_dp() {
    trials(300, |rng| {
        let (nodes, terminals) = (rng.u32(20..90), rng.usize(3..9));
        let problem = tangle(rng, nodes, terminals);
        check(rng, &problem, by_plain_subset_dp(&problem));
    });
}

#[test]
fn buildings_match_the_plain_subset_dp() {
    trials(150, |rng| {
        let (side, terminals) = (rng.u32(3..9), rng.usize(3..9));
        let problem = building(rng, side, terminals);
        check(rng, &problem, by_plain_subset_dp(&problem));
    });
}

#[test]
fn covering_problems_match_the_plain_subset_dp() {
    trials(200, |rng| {
        let (doors, terminals) = (rng.u32(6..24), rng.u32(5..10));
        let problem = covering(rng, doors, terminals);
        check(rng, &problem, by_plain_subset_dp(&problem));
    });
}

#[test]
fn techniques_agree_on_many_terminals() {
    trials(20, |rng| {
        let mut problem = if rng.bool() { building(rng, 8, 24) } else { covering(rng, 28, 20) };
        // With the DP switched off, branching would visit every one of many nearly equal trees.
        problem.costs.iter_mut().for_each(|cost| *cost %= 23);
        let optimum = claim(&problem, Techniques::ALL, &Control::new().threads(1)).value.unwrap();
        check(rng, &problem, optimum);
    });
}

/// In a whole run the heuristics mostly find a cheapest tree first, which would hide a test that cuts it off.
#[test]
fn pruning_keeps_a_cheapest_tree_that_no_heuristic_has_found() {
    trials(300, |rng| {
        let control = Control::new().threads(1);
        let terminals = if rng.u8(..4) == 0 { rng.usize(9..18) } else { rng.usize(2..8) };
        let problem = match rng.u8(..3) {
            0 => tangle(rng, 40, terminals),
            1 => building(rng, 9, terminals),
            _ => covering(rng, 16, terminals.min(10) as u32),
        };
        let by_search = || claim(&problem, Techniques::ALL, &control).value.unwrap();
        let optimum = if terminals < 8 { by_plain_subset_dp(&problem) } else { by_search() };
        let effort = crate::control::Effort::endless(&control);
        let context = &Context::new(&effort, Techniques::ALL, u64::MAX);
        let whole = Graph::of_problem(&problem, 1).0;
        let reduced = reduce(&whole, Edits::none(&whole), context);
        let (mut graph, optimum) = (reduced.graph, optimum - reduced.lineage.offset);
        if graph.terminals.len() == 1 {
            return assert_eq!(optimum, 0);
        }
        let mut dual = Dual::ascend(&mut graph, context).unwrap();
        let mut relaxation = Relaxation::new(&graph, &dual, optimum as f32 / 10.0 + 0.1);
        for _ in 0..rng.u8(..3) {
            relaxation.advance(&graph, context);
            dual = relaxation.dual(&graph, context).unwrap();
        }
        let cutoff = optimum + 1 + rng.choice([0, 0, 1, optimum / 8]).unwrap();
        let verdict = subset_dp::solve(&graph, &dual, cutoff, 1 << 50, context);
        assert!(matches!(verdict, DpEnd::Cheapest(tree) if tree.cost == optimum), "{problem:?}");

        let left =
            reduce(&graph, Edits::keeping(&graph, within_slack(&graph, &dual, dual.room_below(cutoff)).0), context);
        let rest = optimum - left.lineage.offset;
        if left.graph.terminals.len() > 1 {
            let verdict = subset_dp::solve(&left.graph, &Dual::new(&left.graph), rest + 1, 1 << 50, context);
            assert!(matches!(verdict, DpEnd::Cheapest(tree) if tree.cost == rest), "{problem:?}");
        } else {
            assert_eq!(rest, 0);
        }
    });
}

#[test]
fn little_memory_changes_the_method_and_not_the_value() {
    trials(60, |rng| {
        let problem = if rng.bool() { building(rng, 7, 8) } else { covering(rng, 20, 8) };
        let bytes = NODE_BYTES * problem.costs.len() as u64 + rng.u64(..20_000);
        let claim = claim(&problem, Techniques::ALL, &Control::new().threads(1).memory_limit(bytes));
        let optimum = Some(by_plain_subset_dp(&problem));
        assert_eq!((claim.value, claim.bound), (optimum, optimum));
    });
}

#[test]
fn one_thread_repeats_its_witness() {
    trials(5, |rng| {
        let problem = building(rng, 20, 40);
        let run = || solve(&problem, Techniques::ALL, &Control::new().threads(1)).nodes;
        assert_eq!(run(), run());
    });
}

#[test]
fn threads_are_given_up_when_their_copies_of_the_graph_do_not_fit() {
    let within = |limit| {
        let (control, left) = super::within_memory(100, &Control::new().threads(4).memory_limit(limit));
        (control.thread_count(), left)
    };
    assert_eq!([50, 400, 500, 2000].map(within), [(1, 0), (1, 300), (2, 100), (4, 750)]);
}
