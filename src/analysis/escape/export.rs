//! The model of `escape` in the LP format: a flow from the outside to each occupied room.
//!
//! It is written from the room graph as it is, with no reductions, so it checks the whole solver.

use super::{EscapeOptions, Question};
use crate::analysis::cameras::stopped;
use crate::control::Control;
use crate::control::footprints::FLOW_BYTES;
use crate::error::Result;
use crate::lp::Lp;
use crate::plan::Plan;
use crate::steiner::SteinerProblem;

const VALUE: &str = "The value is the cost of the doors that let out everyone who has a way out.";
const NAMES: &str = "A room or a door is named R_C by its first cell, at row R and column C. The outside is named out.";
const VARIABLES: &str = "\
use_A_to_B is 1 if the tree, which grows from the outside, goes from A to B. It then pays for B.
flowN_A_to_B is the flow there to the Nth occupied room.";

/// The model that [`escape`](crate::escape) solves, in the LP format.
///
/// # Errors
///
/// If the model would pass the memory limit, or if `control` stops the run before it is written.
pub fn escape_lp(plan: &Plan, options: &EscapeOptions, control: &Control) -> Result<String> {
    if plan.is_building() {
        return crate::analysis::building::walks::escape_lp(plan, options, control);
    }
    let rooms = Question::new(plan, options, control)?.rooms;
    let name = |node: usize| {
        let at = plan.cell(rooms.first_cell(node as u32));
        format!("{}_{}", at.row, at.col)
    };
    flow_lp(&rooms.problem, NAMES, name, control)
}

/// The model of a room graph. Each node but the outside has a `name`, which the sentence `naming` explains.
pub(in crate::analysis) fn flow_lp(
    problem: &SteinerProblem,
    naming: &str,
    name: impl Fn(usize) -> String,
    control: &Control,
) -> Result<String> {
    let flows = problem.terminals.len() as u64 * problem.neighbours.entries().len() as u64;
    control.check_memory(flows.saturating_mul(FLOW_BYTES), "export a model with fewer people")?;
    let has_way_out = problem.reachable();
    let nodes = || (1..problem.costs.len()).filter(|&node| has_way_out[node]);
    let names = Vec::from_iter(["out".to_owned()].into_iter().chain((1..problem.costs.len()).map(name)));
    let near = |node: usize| problem.neighbours[node].iter().map(|&near| near as usize);
    let arcs = || nodes().flat_map(|head| near(head).map(move |tail| (tail, head)));
    let name = |kind: &str, (tail, head): (usize, usize)| format!("{kind}_{}_to_{}", names[tail], names[head]);

    let paid = arcs().filter(|&(_, head)| problem.costs[head] > 0);
    let mut lp = Lp::minimize(
        &[VALUE, naming, VARIABLES].join("\n"),
        0,
        paid.map(|arc| (problem.costs[arc.1] as i64, name("use", arc))),
    );
    for (number, &room) in (1..).zip(&problem.terminals) {
        if control.should_stop() {
            return Err(stopped("the model was written"));
        }
        let flow = format!("flow{number}");
        for node in nodes() {
            let inflow = near(node).map(|tail| (1, name(&flow, (tail, node))));
            let outflow = near(node).filter(|&head| head != 0).map(|head| (-1, name(&flow, (node, head))));
            lp.equal(format!("keep{number}_{}", names[node]), inflow.chain(outflow), i64::from(node == room as usize));
        }
        for arc in arcs() {
            lp.at_least(name(&format!("carry{number}"), arc), [(1, name("use", arc)), (-1, name(&flow, arc))], 0);
        }
    }
    let in_model = arcs().filter(|&(_, head)| !problem.terminals.is_empty() || problem.costs[head] > 0);
    Ok(lp.finish(in_model.map(|arc| name("use", arc))))
}
