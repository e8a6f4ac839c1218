//! What a plan must have for an answer about it to mean anything.

use super::Question;
use crate::error::{Error, Result};
use crate::formats::Reading;
use crate::message::Hint;
use crate::plan::{Kind, Must, Plan, Symbol};

impl Question {
    pub(super) fn require_premises(&self, reading: &Reading, plan: &Plan) -> Result<()> {
        if let Some(scale) = reading.scale.as_ref().filter(|scale| !scale.is_supported) {
            let options =
                format!("give the scale with {}, or the width with {}", Hint::Scale.named(), Hint::Width.named());
            return Err(Error::input(format!("the scale is not known. {}", scale.sentence)).with_help(options));
        }
        let has = |wanted: &dyn Fn(&Symbol) -> bool| (0..plan.grid.len()).any(|index| wanted(plan.symbol(index)));
        if !has(&|symbol| symbol.kind == Kind::Floor) {
            return Err(Error::input("the plan has no floor, so there is nothing to ask about")
                .with_help("look at how it was read, with `floorsight import FILE --preview check.png`"));
        }
        let places = matches!(self, Self::Place(_)) || matches!(self, Self::Report(options) if options.place.is_some());
        let counts = |symbol: &Symbol| symbol.kind == Kind::Floor && symbol.weight > 0;
        let is_asked = |symbol: &Symbol| symbol.must.is_some_and(|must| must == Must::See || !places);
        if (places || matches!(self, Self::Aim(_))) && !has(&|symbol| counts(symbol) || is_asked(symbol)) {
            return Err(Error::input("none of the floor counts: all of it is private or has a weight of 0")
                .with_help("give some floor a `weight` above 0, or `must = \"see\"`"));
        }
        Ok(())
    }
}
