//! Building for a form, which shows a fault at the field of its key, where a text has a line and a column.

use super::document::Step;
use crate::error::Error;
use crate::formats::builder::{Fault, PlanBuilder};
use crate::message::Message;
use crate::plan::Plan;

/// A refusal, and the keys and the places in lists that lead to the value at fault.
type Keyed = (Error, Vec<String>);

impl PlanBuilder {
    /// Why it cannot be built.
    pub(crate) fn fault(&self) -> Option<Keyed> {
        self.assemble(self.map.as_deref(), &mut Vec::new()).err().map(|fault| self.keyed(*fault))
    }

    /// A `floor` that is built already, with these cameras in place of its own, and the warnings about them.
    pub(crate) fn cameras_on(&self, floor: Plan) -> Result<(Plan, Vec<Message>), Keyed> {
        let mut warnings = Vec::new();
        let plan = self.furnish(floor, &mut warnings).map_err(|fault| self.keyed(*fault))?;
        Ok((plan, warnings.iter().map(|warning| Message::new(warning)).collect()))
    }

    fn keyed(&self, fault: Fault) -> Keyed {
        let steps = super::path(self, fault.part, fault.key).into_iter().map(|step| match step {
            Step::Key(key) | Step::Name(key) => key.to_owned(),
            Step::Item(item) => item.to_string(),
        });
        (fault.error, steps.filter(|step| !step.is_empty()).collect())
    }
}
