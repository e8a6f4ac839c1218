//! Checks the rates and the free lines of the quote, and the hubs.

use super::building::floor_of;
use super::models::hundredths;
use super::{Checked, Part, PlanBuilder};
use crate::formats::numbers::Bounds;
use crate::formats::text::quoted;
use crate::plan::Plan;

impl PlanBuilder {
    /// Gives `plan` its units and the terms of its quote.
    pub(super) fn give_terms(&self, plan: &mut Plan) -> Checked<()> {
        if let Some(terms) = &self.quote {
            let rates = [
                ("days", terms.days),
                ("cable_price", terms.cable_price),
                ("margin", terms.margin),
                ("tax", terms.tax),
            ];
            rates.into_iter().try_for_each(|(key, rate)| Part::Quote.setting(key, rate).map(drop))?;
        }
        for (part, item) in Part::items("item", &self.items) {
            if item.name.trim().is_empty() {
                return Err(part.refuse("name", "a line of the quote needs a name"));
            }
            part.setting("count", item.count)?;
            hundredths(part, "price", Some(item.price.abs()))?;
        }
        (plan.units, plan.terms, plan.items) = (self.units.unwrap_or_default(), self.quote.clone(), self.items.clone());
        Ok(())
    }

    pub(super) fn check_hubs(&self, plan: &Plan) -> Checked<()> {
        for (part, hub) in Part::items("hub", &self.hubs) {
            floor_of(plan, part, &hub.floor)?;
            part.number("height", hub.height, Bounds::WIDTH)?;
            let reached = plan.site.iter().try_for_each(|site| site.within_reach(hub.at, "the hub").map(drop));
            reached.map_err(|error| part.blame("at", error))?;
        }
        Ok(())
    }
}

/// Warnings about a quote that is unlikely to come out as it was meant.
pub(super) fn doubts(plan: &Plan) -> impl Iterator<Item = String> {
    let (has_hubs, terms) = (plan.hubs().next().is_some(), plan.terms.clone().unwrap_or_default());
    let level = plan.floors.iter().skip(1).find(|(_, floor)| has_hubs && floor.elevation.is_none()).map(|(name, _)| {
        format!("floor {} has no `elevation`, so no cable to another floor climbs any height", quoted(name))
    });
    let no_hub = (terms.cable_price.is_some() && !has_hubs)
        .then(|| "the quote has a `cable_price`, but the plan has no [[hub]], so it bills no cable".to_owned());
    let shares = [("margin", terms.margin), ("tax", terms.tax)].into_iter().filter_map(|(key, rate)| {
        let rate = rate.filter(|&rate| rate > 0.0 && rate < 1.0)?;
        Some(format!("`{key}` is a percentage, so {rate} means {rate}%"))
    });
    level.into_iter().chain(no_hub).chain(shares)
}
