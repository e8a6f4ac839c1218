//! Checks each answer of a report.

use super::can_check;
use crate::analysis::{Report, ReportOptions};
use crate::error::Result;
use crate::plan::Plan;

/// Checks each answer of `report`, as the function of its name does. Cameras that [have no witness](can_check) are left out.
///
/// # Errors
///
/// At the first that does not match its witness.
pub fn report(plan: &Plan, options: &ReportOptions, report: &Report) -> Result<()> {
    report
        .aim
        .iter()
        .filter(|answer| can_check(answer))
        .try_for_each(|answer| super::aim(plan, &report.aiming, answer))?;
    let placed = report.place.iter().filter(|answer| can_check(answer));
    options.place.iter().zip(placed).try_for_each(|(options, answer)| super::place(plan, options, answer))?;
    let guarded = report.guard.iter().filter(|answer| can_check(&answer.layout));
    options.guard.iter().zip(guarded).try_for_each(|(options, answer)| super::guard(plan, options, answer))?;
    report.escape.iter().try_for_each(|answer| super::escape(plan, &options.doors(), answer))?;
    let proposed = report.cameras().map_or_else(|| plan.clone(), |cameras| cameras.applied_to(plan));
    options
        .routes(plan)
        .iter()
        .zip(&report.sneak)
        .try_for_each(|(options, answer)| super::sneak(&proposed, options, answer))
}
