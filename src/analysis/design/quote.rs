//! The itemised price of a design: its cameras, their installation, the cable and the free lines, with margin and tax.
//!
//! The price of one is rounded first, so every line and every sum can be checked by hand.

use serde::Serialize;

use super::Wiring;
use crate::plan::{Camera, Plan, Units};

/// The currencies that have no smaller coin.
const WHOLE_CURRENCIES: [&str; 5] = ["KRW", "JPY", "₩", "원", "円"];

/// What a design costs and what it sells for, in units of the currency.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Quote {
    /// The plan's currency.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<String>,
    /// The cameras model by model, each with its installation; then the cable; then the plan's free lines.
    pub lines: Vec<QuoteLine>,
    /// Its sums, unless a proposed camera is not for sale. In JSON its keys stand beside the others.
    #[serde(flatten)]
    pub sums: Option<Sums>,
}

/// The sums of a [`Quote`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Sums {
    /// What the cameras and their installation sell for. No proof covers the other lines.
    pub cameras: f64,
    /// What all lines cost the installer. A discount costs nothing.
    pub cost: f64,
    /// What all lines sell for.
    pub subtotal: f64,
    /// The tax on that.
    pub tax: f64,
    /// What the client pays.
    pub total: f64,
}

/// One line of a [`Quote`]. That of cameras which are not for sale has no `cost`, `price` or `total`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct QuoteLine {
    /// What it is for.
    pub kind: LineKind,
    /// The name of the model or of the free line.
    pub name: String,
    /// How many there are.
    pub count: f64,
    /// What the cable is counted in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<Units>,
    /// What one costs the installer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// What one sells for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<f64>,
    /// What all of them sell for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<f64>,
}

/// What a line of a quote is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LineKind {
    /// The proposed cameras of one model.
    Camera,
    /// Putting those up.
    Install,
    /// All cables to the hubs.
    Cable,
    /// A free line of the plan.
    Item,
}

impl Plan {
    /// The quote for its proposed cameras as they stand, if any model has a price.
    ///
    /// ```
    /// let text = "map = '#..#'\nmodel.dome.price = 75\nquote = { margin = 25, tax = 10 }\n\
    ///             camera = [{ row = 0, col = 1, model = 'dome', status = 'proposed' }]";
    /// let plan = floorsight::read(text.as_bytes(), &floorsight::ReadOptions::new())?.plans.remove(0);
    /// let sums = plan.quote().and_then(|quote| quote.sums).expect("the dome is for sale");
    /// assert_eq!((sums.cost, sums.subtotal, sums.total), (75.0, 100.0, 110.0));
    /// # Ok::<(), floorsight::Error>(())
    /// ```
    pub fn quote(&self) -> Option<Quote> {
        Quote::of(self, &self.cameras, self.wiring().as_ref())
    }

    /// The percentage of each selling price that is not cost.
    pub(crate) fn margin(&self) -> f64 {
        self.terms.as_ref().and_then(|terms| terms.margin).unwrap_or(0.0)
    }

    /// The percentage of tax.
    pub(crate) fn tax(&self) -> f64 {
        self.terms.as_ref().and_then(|terms| terms.tax).unwrap_or(0.0)
    }
}

impl Quote {
    pub(super) fn of(plan: &Plan, cameras: &[Camera], wiring: Option<&Wiring>) -> Option<Self> {
        if !plan.has_prices() {
            return None;
        }
        let is_whole = plan.currency.as_deref().is_some_and(|currency| WHOLE_CURRENCIES.contains(&currency));
        let coins = if is_whole { 1.0 } else { 100.0 };
        // Half a coin goes up, though binary fractions may put it just below.
        let round = |money: f64| (money * coins + money.signum() * 1e-6).round() / coins + 0.0;
        let line = |kind, name: &str, count: f64, cost: Option<f64>| {
            let cost = cost.map(round);
            let price = cost.map(|cost| if cost < 0.0 { cost } else { round(cost * 100.0 / (100.0 - plan.margin())) });
            let (unit, total) = ((kind == LineKind::Cable).then_some(plan.units), price.map(|one| round(one * count)));
            QuoteLine { kind, name: name.to_owned(), count, unit, cost: cost.map(|cost| cost.max(0.0)), price, total }
        };
        let mut counts = std::collections::BTreeMap::new();
        for camera in cameras.iter().filter(|camera| camera.is_proposed()) {
            *counts.entry(camera.model).or_insert(0.0) += 1.0;
        }
        let mut lines = Vec::new();
        for (model, count) in counts {
            let model = model.map(|model| &plan.models[model]);
            let (name, price) = (model.map_or("Camera of no model", |it| &it.name), model.and_then(|it| it.price));
            let install = price.and(model.and_then(|it| it.install)).filter(|&install| install > 0);
            let money = |hundredths: u32| f64::from(hundredths) / 100.0;
            lines.push(line(LineKind::Camera, name, count, price.map(|sum| money(sum - install.unwrap_or(0)))));
            lines.extend(install.map(|install| line(LineKind::Install, name, count, Some(money(install)))));
        }
        let cable = wiring.map(|wiring| plan.units.of_metres(wiring.cable_length).round()).filter(|&count| count > 0.0);
        if let Some((count, per_metre)) = cable.zip(plan.terms.as_ref().and_then(|terms| terms.cable_price)) {
            lines.push(line(LineKind::Cable, "Cable", count, Some(per_metre * plan.units.size())));
        }
        let items = plan.items.iter();
        lines.extend(items.map(|item| line(LineKind::Item, &item.name, item.count.unwrap_or(1.0), Some(item.price))));
        let sum = |part: &dyn Fn(&QuoteLine) -> Option<f64>| lines.iter().map(part).sum::<Option<f64>>().map(round);
        let sums = || {
            let subtotal = sum(&|line| line.total)?;
            let tax = round(subtotal * plan.tax() / 100.0);
            Some(Sums {
                cameras: sum(&|line| if line.is_of_cameras() { line.total } else { Some(0.0) })?,
                cost: sum(&|line| Some(round(line.cost? * line.count)))?,
                subtotal,
                tax,
                total: round(subtotal + tax),
            })
        };
        Some(Self { currency: plan.currency.clone(), sums: sums(), lines })
    }
}

impl QuoteLine {
    /// Whether it is part of the price that a search minimises.
    pub(crate) fn is_of_cameras(&self) -> bool {
        matches!(self.kind, LineKind::Camera | LineKind::Install)
    }
}
