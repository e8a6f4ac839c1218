//! The model of `guard` in the LP format.

use super::{GuardOptions, Question};
use crate::analysis::cameras::{Candidates, stopped};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::plan::Plan;

const LEGEND: &str = "\
aim_R_C_H is 1 if the camera at row R and column C faces H degrees, and add_R_C_H if one is added there. A last
number is the model's place in the plan. Poses that see a hidden cell are left out.
watch_R_C is at most the number of cameras that watch that cell. seen_R_C is a potential: 0 where a walk starts and
1 where it ends, and it rises only by what watches the walker there. So it is 1 only if every walk to it is seen.
Rows and columns beyond the top and the left of the grid are written with m for minus.";

/// The question of [`guard`](crate::guard) as one compact model in the LP format, with a potential on each cell. In a
/// building it is the covering model on the walks that the search found.
///
/// # Errors
///
/// As for `guard`, if the depth on a grid is not 1, and if `control` stops the run before the model is built.
pub fn guard_lp(plan: &Plan, options: &GuardOptions, control: &Control) -> Result<String> {
    if plan.is_building() {
        return crate::analysis::building::walks::guard_lp(plan, options, control);
    }
    let plan = &*plan.for_adding(options.keep);
    let question = Question::new(plan, options)?;
    if options.depth > 1 {
        return Err(Error::input("only depth 1 has a compact model to export")
            .with_help("a potential cannot tell two cameras from one that sees a walk twice"));
    }
    let candidates = Candidates::new(plan, control)?.ok_or_else(|| stopped("the model was built"))?;
    question.problem(&candidates).to_lp(
        &format!("The value is {}.\n{LEGEND}", value_in_words(plan)),
        |pose| candidates.name(pose),
        control,
    )
}

pub(in crate::analysis) fn value_in_words(plan: &Plan) -> &'static str {
    if plan.has_prices() { "the price of the cameras added, in hundredths" } else { "the number of cameras added" }
}
