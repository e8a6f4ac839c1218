//! The debug mode: holds each line, and all that removes a pose or prunes a node, against a layout that is evaluated.

use super::core::{Core, Fixed};
use super::knapsack::KnapsackGap;
use super::line::{Line, Objective};
use super::node::Node;
use super::rounding;

/// Panics unless a layout with these sums lies above `line` by the `reduced_costs` of its poses.
pub(super) fn line(line: Line, (spent, loss): (u64, Fixed), reduced_costs: impl IntoIterator<Item = u64>) {
    let least = line.intercept - Fixed::from(line.rate) * Fixed::from(spent);
    let least = least + reduced_costs.into_iter().map(Fixed::from).sum::<Fixed>();
    assert!(least <= loss, "{line:?} asks for a loss of {least}, but a layout of {spent} loses {loss}");
}

/// What has been proven of a node, for its layouts within `budget`.
pub(super) struct Proof<'a> {
    pub(super) line: Line,
    /// One for each live pose.
    pub(super) reduced_costs: &'a [u64],
    pub(super) waste: &'a KnapsackGap,
    pub(super) budget: u64,
}

/// Panics unless `proof` and the bound of `node` allow a layout that is rounded from its shares.
pub(super) fn node(core: &Core, node: &Node, objective: Objective, proof: &Proof) {
    let place = |pose: u32| node.live.binary_search(&pose);
    let shares = node.shares.iter().copied().filter(|&(pose, _)| place(pose).is_ok()).collect();
    let mut layout = rounding::round(core, &Node { live: node.live.clone(), shares, ..Node::default() }, proof.budget);
    let meets = |layout: &[u32], poses: &[u32]| layout.iter().any(|pose| poses.binary_search(pose).is_ok());
    for row in &node.rows {
        if let Some(pose) = row.places_in(&node.live).next().filter(|_| !meets(&layout, &row.poses)) {
            layout.retain(|&other| core.pose(other).camera != core.pose(node.live[pose]).camera);
            layout.push(node.live[pose]);
        }
    }
    let is_in_node = node.rows.iter().all(|row| meets(&layout, &row.poses));
    let Some(sums @ (spent, loss)) = core.evaluate(&mut layout).filter(|_| is_in_node) else { return };
    let reduced_cost = |pose: u32| proof.reduced_costs[place(pose).expect("a layout of the node has live poses")];
    line(proof.line, sums, layout.iter().map(|&pose| reduced_cost(pose)));
    let value = objective.value(sums);
    assert!(value.is_none_or(|value| node.bound <= value), "the bound is {}, but {layout:?} has {value:?}", node.bound);
    if spent <= proof.budget {
        let above = loss - Objective::LeastLoss { budget: proof.budget }.bound(proof.line);
        let allows = |&pose: &u32| {
            proof
                .waste
                .with(core.pose(pose).price)
                .is_some_and(|waste| Fixed::from(reduced_cost(pose)) + waste <= above)
        };
        assert!(proof.waste.least <= above && layout.iter().all(allows), "the knapsack rules out {layout:?}");
    }
}
