//! Adds the offers of a list to the models of a plan.

use std::collections::BTreeMap;

use super::figures::Span;
use super::notes::{LEFT_OUT, NOT_FOR_SALE, Notes};
use super::offer::Offer;
use super::optics::{detect_by_pixels, tenths};
use super::picture::WIDESCREEN;
use super::{PriceList, currency};
use crate::error::{Error, Result};
use crate::formats::builder::{self, Defaults, ModelEntry, PlanBuilder, check_models};
use crate::formats::text::quoted;
use crate::plan::Plan;

impl PriceList {
    /// Adds the models to those of `builder`. Where both have a model and one of its keys, the list wins.
    pub(in crate::formats) fn add_to(&self, builder: &mut PlanBuilder, warnings: &mut Vec<String>) -> Result<()> {
        match (&builder.currency, &self.currency) {
            (Some(own), Some(listed)) if currency::differ(own, listed) => {
                let message = format!("the plan's currency is {}, but the price list is in {listed}", quoted(own));
                return Err(Error::input(message).with_help("change the plan's `currency`; no price is converted"));
            }
            (None, listed) => builder.currency.clone_from(listed),
            _ => {}
        }
        let (mut notes, models) = (self.notes.clone(), &mut builder.models);
        let places = BTreeMap::from_iter(models.iter().enumerate().map(|(at, (name, _))| (name.clone(), at)));
        // A price that the list does not confirm is stale.
        self.withdrawn.iter().filter_map(|name| places.get(name)).for_each(|&at| models[at].1.price = None);
        let mut is_used = false;
        for offer in &self.offers {
            let own = places.get(&offer.name).map(|&at| &mut models[at].1);
            let has_no_pixels = offer.optics.pixels.or(offer.optics.detect).is_none();
            let would_borrow = has_no_pixels && builder.defaults.pixels.or(builder.defaults.detect).is_some();
            match (own, offer.lack.or(would_borrow.then_some("it has no resolution"))) {
                (Some(own), _) if offer.optics.fov.is_none() => *own = offer.over(own),
                (Some(own), _) => *own = shielded(offer.over(own), &builder.defaults),
                (None, None) => {
                    models.push((offer.name.clone(), shielded(offer.over(&ModelEntry::default()), &builder.defaults)))
                }
                (None, Some(lack)) => {
                    notes.add(LEFT_OUT, lack, &offer.place, &offer.name);
                    continue;
                }
            }
            offer.unsold.iter().for_each(|cause| notes.add(NOT_FOR_SALE, cause, &offer.place, &offer.name));
            is_used = true;
        }
        // The order in which a saved plan gives them back.
        models.sort_by(|one, other| one.0.cmp(&other.0));
        // Where no model has a price, the default camera is added, which is on no list.
        if models.iter().all(|(_, model)| model.price.is_none()) {
            if self.has_prices || !is_used {
                return Err(nothing_for_sale(&notes));
            }
            warnings.push("the price list has no column of prices, so none of its models is ever added".into());
        }
        warnings.extend(notes.warnings());
        Ok(())
    }

    /// Gives the models to a `plan` whose format has none of its own.
    pub(in crate::formats) fn give_to(&self, plan: &mut Plan, warnings: &mut Vec<String>) -> Result<()> {
        let mut builder = PlanBuilder::new();
        builder.defaults = Defaults::of(plan.defaults);
        self.add_to(&mut builder, warnings)?;
        (plan.models, plan.currency) = (check_models(&builder.models).map_err(|fault| fault.error)?, builder.currency);
        warnings.extend(builder::doubts(plan));
        Ok(())
    }
}

fn nothing_for_sale(notes: &Notes) -> Error {
    let causes: String = notes.causes().take(4).map(|cause| format!("; {cause}")).collect();
    Error::input(format!("the price list has no camera that can be bought{causes}")).with_help(
        "a camera needs a price, a resolution, and its horizontal angle of view or its focal length and sensor size",
    )
}

impl Offer {
    /// Its keys, and those of the plan's `own` model that it does not outdate.
    fn over(&self, own: &ModelEntry) -> ModelEntry {
        let (optics, listed, mut own) = (&self.optics, &self.rest, own.clone());
        let ends = |Span(least, most)| ((least < most).then_some(least), Some(most));
        if let Some(fov) = optics.fov.map(ends).filter(|&fov| fov != (own.min_fov, own.fov)) {
            if own.fov.is_some() || fov.0.is_some() {
                (own.min_vertical_fov, own.vertical_fov, own.detect) = (None, None, None);
            }
            (own.min_fov, own.fov) = fov;
        }
        if let Some((least, most)) = optics.vertical_fov.map(ends) {
            let in_proportion =
                |(narrow, wide): (f64, f64)| least.or(most.map(|most| tenths(most * narrow / wide).max(0.1)));
            (own.min_vertical_fov, own.vertical_fov) = (own.min_fov.zip(own.fov).and_then(in_proportion), most);
        }
        if optics.pixels.zip(own.pixels).is_some_and(|(listed, own)| listed != own) {
            own.detect = None;
        }
        ModelEntry {
            pixels: optics.pixels.or(own.pixels),
            detect: optics.detect.or(own.detect),
            range: optics.range.or(own.range),
            heads: optics.heads.map(i64::from).or(own.heads).filter(|&heads| heads > 1),
            step: listed.step.or(own.step),
            height: listed.height.or(own.height),
            target_height: listed.target_height.or(own.target_height),
            tilt: listed.tilt.or(own.tilt),
            outdoor: listed.outdoor.or(own.outdoor),
            price: listed.price.or(own.price).filter(|_| self.unsold.is_none()),
            install: listed.install.or(own.install),
            watts: listed.watts.or(own.watts),
            mbps: listed.mbps.or(own.mbps),
            ..own
        }
    }
}

/// `model` with optics of its own wherever the `defaults` would lend it theirs.
fn shielded(mut model: ModelEntry, defaults: &Defaults) -> ModelEntry {
    let by_pixels = model.pixels.zip(model.fov).map(|(pixels, fov)| tenths(detect_by_pixels(pixels, fov)).max(0.1));
    model.detect = model.detect.or(defaults.detect.and(by_pixels));
    if model.vertical_fov.is_none() && defaults.vertical_fov.is_some() {
        let by_shape = |fov: Option<f64>| fov.map(|fov| tenths(fov * WIDESCREEN).clamp(0.1, 180.0));
        (model.min_vertical_fov, model.vertical_fov) = (by_shape(model.min_fov), by_shape(model.fov));
    }
    model
}
