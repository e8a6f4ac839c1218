//! Connect terminals at the least node cost. Knows nothing of grids.

mod partition;
mod problem;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) use partition::Partition;
pub(crate) use problem::{Outcome, Problem, Size, Summary};

use crate::control::{Control, Techniques};

/// Solves `problem` by the subset DP, or by shortest paths where that would take too long.
pub(crate) fn solve(problem: &Problem, _techniques: Techniques, _control: &Control) -> Outcome {
    let (count, terminals) = (problem.costs.len(), &problem.terminals);
    let reduced = Size { nodes: count, edges: problem.neighbours.entries().len() / 2, terminals: terminals.len() + 1 };
    let mut nodes = Vec::new();
    if terminals.is_empty() || 3f64.powi(terminals.len() as i32) * count as f64 > 1e9 {
        let mut table = vec![(1 << 60, 0, 0); count];
        table[0].0 = 0;
        spread(problem, &mut table, 0);
        for &terminal in terminals {
            nodes.extend(std::iter::successors(Some(terminal), |&node| (node != 0).then(|| table[node as usize].2)));
        }
        let bound = terminals.iter().map(|&terminal| table[terminal as usize].0).max().unwrap_or(0);
        return Outcome { nodes, bound, summary: Summary { reduced, method: "shortest paths" } };
    }
    let mut tables = vec![vec![(1 << 60, 0, 0); count]; 1 << terminals.len()];
    for set in 1..tables.len() {
        let mut table = std::mem::take(&mut tables[set]);
        if set.is_power_of_two() {
            table[terminals[set.ilog2() as usize] as usize].0 = 0;
        }
        for part in (1..set).filter(|part| part & set == *part) {
            for (node, entry) in table.iter_mut().enumerate() {
                let cost = tables[part][node].0 + tables[set ^ part][node].0 - problem.costs[node];
                *entry = (*entry).min((cost, part, node as u32));
            }
        }
        spread(problem, &mut table, set);
        tables[set] = table;
    }
    let mut stack = vec![(tables.len() - 1, 0)];
    while let Some((set, node)) = stack.pop() {
        nodes.push(node);
        let (_, part, from) = tables[set][node as usize];
        stack.extend([(part, from), (set ^ part, from)].into_iter().filter(|&(rest, _)| part != 0 && rest != 0));
    }
    Outcome { nodes, bound: tables[tables.len() - 1][0].0, summary: Summary { reduced, method: "the subset DP" } }
}

fn spread(problem: &Problem, table: &mut [(u64, usize, u32)], set: usize) {
    let mut heap: BinaryHeap<_> = table.iter().zip(0u32..).map(|(entry, node)| Reverse((entry.0, node))).collect();
    while let Some(Reverse((cost, node))) = heap.pop() {
        for &near in &problem.neighbours[node as usize] {
            let further = cost + problem.costs[near as usize];
            if further < table[near as usize].0 {
                table[near as usize] = (further, set, node);
                heap.push(Reverse((further, near)));
            }
        }
    }
}
