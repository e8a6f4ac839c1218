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

const LEGEND: &str = "\
The value is the cost of the doors that let out everyone who has a way out.
A room or a door is named R_C by its first cell, at row R and column C. The outside is named out.
use_A_to_B is 1 if the tree, which grows from the outside, goes from A to B. It then pays for B.
flowN_A_to_B is the flow there to the Nth occupied room.";

/// The model that [`escape`](crate::escape) solves, in the LP format.
///
/// # Errors
///
/// If the model would pass the memory limit, or if `control` stops the run before it is written.
pub fn escape_lp(plan: &Plan, options: &EscapeOptions, control: &Control) -> Result<String> {
    let rooms = Question::new(plan, options, control)?.rooms;
    let problem = &rooms.problem;
    let flows = problem.terminals.len() as u64 * problem.neighbours.entries().len() as u64;
    control.check_memory(flows.saturating_mul(FLOW_BYTES), "export a model with fewer people")?;
    let has_way_out = problem.reachable();
    let nodes = || (1..problem.costs.len()).filter(|&node| has_way_out[node]);
    let cells = (1..problem.costs.len() as u32).map(|node| plan.cell(rooms.first_cell(node)));
    let names: Vec<String> =
        ["out".to_owned()].into_iter().chain(cells.map(|at| format!("{}_{}", at.row, at.col))).collect();
    let near = |node: usize| problem.neighbours[node].iter().map(|&near| near as usize);
    let arcs = || nodes().flat_map(|head| near(head).map(move |tail| (tail, head)));
    let name = |kind: &str, (tail, head): (usize, usize)| format!("{kind}_{}_to_{}", names[tail], names[head]);

    let paid = arcs().filter(|&(_, head)| problem.costs[head] > 0);
    let mut lp = Lp::minimize(LEGEND, 0, paid.map(|arc| (problem.costs[arc.1] as i64, name("use", arc))));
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
