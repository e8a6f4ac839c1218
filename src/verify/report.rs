//! Checks each answer of a report.

use crate::analysis::{AimOptions, EscapeOptions, Report, ReportOptions};
use crate::error::Result;
use crate::plan::Plan;

/// Checks each answer of `report`, as the function of its name does.
///
/// # Errors
///
/// At the first that does not match its witness.
pub fn report(plan: &Plan, options: &ReportOptions, report: &Report) -> Result<()> {
    report.aim.iter().try_for_each(|answer| super::aim(plan, &AimOptions::new(), answer))?;
    options.place.iter().zip(&report.place).try_for_each(|(options, answer)| super::place(plan, options, answer))?;
    options.guard.iter().zip(&report.guard).try_for_each(|(options, answer)| super::guard(plan, options, answer))?;
    let everyone = EscapeOptions::new().everyone(options.everyone);
    report.escape.iter().try_for_each(|answer| super::escape(plan, &everyone, answer))?;
    let proposed = report.cameras().map_or_else(|| plan.clone(), |cameras| cameras.applied_to(plan));
    options
        .routes(plan)
        .iter()
        .zip(&report.sneak)
        .try_for_each(|(options, answer)| super::sneak(&proposed, options, answer))
}
