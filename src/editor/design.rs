//! The design as it stands, in the page's words: its price, its bill, its cables, its faults and its changes.

use floorsight_building::Survey;
use serde::{Deserialize, Serialize};

use super::description::Description;
use super::refusal::{Result, labelled};
use super::wording::{Figures, MOST_ROWS, Mood, Said};
use crate::analysis::{Change, Quote, QuoteLine, Wiring, camera_faults};
use crate::render::words::{change_in_price, count, decimal, price, recording};
use crate::{Plan, Units};

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Design {
    /// What the client pays, or why that is not known.
    pub(super) price: String,
    /// Whether all is well, in a few words.
    health: Said,
    faults: Vec<Flaw>,
    bill: Option<Figures>,
    /// What is left to the installer.
    proceeds: Option<String>,
    hubs: Option<Figures>,
    /// The cable and the storage that it takes.
    wiring: Option<String>,
    /// Those of the floor that is shown.
    cables: Vec<[[f64; 2]; 3]>,
}

/// A rule that the design breaks.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Flaw {
    /// Its place in the plan.
    camera: Option<usize>,
    text: String,
}

impl Design {
    /// `seen` is the share of the floor in words, and `unmet` names the demands that fail.
    pub(super) fn of(plan: &Plan, survey: Option<&Survey>, storey: usize, seen: &str, unmet: &[&str]) -> Self {
        let (quote, wiring, currency) = (plan.quote(), plan.wiring(), plan.currency.as_deref());
        let of_cameras = camera_faults(plan, &plan.cameras, survey).into_iter();
        let of_cameras =
            of_cameras.map(|it| Flaw { camera: Some(plan.place_in_file(it.camera)), text: labelled(&it.message) });
        let of_demands = unmet.iter().map(|name| Flaw { camera: None, text: format!("{name} is not seen as asked") });
        let mut faults = Vec::from_iter(of_cameras.chain(of_demands.filter(|_| !plan.cameras.is_empty())));
        let health = match (plan.cameras.len(), faults.len()) {
            (0, _) => Mood::Plain.says("no cameras yet"),
            (cameras, 0) => Mood::Plain.says(format!("{}, {seen} seen", count(cameras, "camera"))),
            (_, faults) => Mood::Poor.says(count(faults, "problem")),
        };
        faults.truncate(MOST_ROWS);
        let sums = quote.as_ref().and_then(|quote| quote.sums);
        let unknown = if quote.is_some() { "No total" } else { "No prices" };
        let cables = wiring.iter().flat_map(|it| &it.cables).filter(|it| plan.cameras[it.camera].floor == storey);
        Self {
            price: sums.map_or(unknown.to_owned(), |sums| price(sums.total, currency)),
            health,
            faults,
            bill: quote.as_ref().and_then(|quote| bill(plan, quote)),
            proceeds: sums
                .filter(|_| plan.margin() > 0.0)
                .map(|sums| format!("You earn {}", price(sums.subtotal - sums.cost, currency))),
            hubs: wiring.as_ref().and_then(hubs),
            wiring: wiring.as_ref().map(|wiring| needs(plan.units, wiring)),
            cables: cables.map(|cable| cable.line).collect(),
        }
    }
}

fn bill(plan: &Plan, quote: &Quote) -> Option<Figures> {
    let line = |line: &QuoteLine| {
        let total = line.total.map_or_else(|| Mood::Poor.says("not for sale"), |total| quote.in_column(total).into());
        [line.title().into(), line.amount().into(), total]
    };
    let sums = quote.sum_rows(plan).into_iter().filter(|_| !quote.lines.is_empty());
    let sums = sums.map(|(name, money)| [name, String::new(), quote.in_column(money)].map(Said::from));
    Figures::new(["", "Count", "Price"], quote.lines.iter().map(line).chain(sums))
}

fn hubs(wiring: &Wiring) -> Option<Figures> {
    let rows = wiring.hubs.iter().map(|hub| {
        let watts = match hub.unrated {
            0 => format!("{} W", decimal(hub.watts)),
            unrated if unrated == hub.channels => "not known".to_owned(),
            _ => format!("over {} W", decimal(hub.watts)),
        };
        [hub.name.clone(), hub.channels.to_string(), watts]
    });
    Figures::new(["", "Cameras", "Power"], rows)
}

fn needs(units: Units, wiring: &Wiring) -> String {
    let cable = (!wiring.cables.is_empty()).then(|| format!("{} of cable.", units.length(wiring.cable_length)));
    Vec::from_iter(cable.into_iter().chain(recording(wiring))).join(" ")
}

#[derive(Deserialize)]
pub(super) struct Compare {
    plan: Description,
    earlier: Description,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Comparison {
    /// A clause for each, and last the change in price.
    changes: Vec<String>,
}

impl Compare {
    pub(super) fn reply(self) -> Result<Comparison> {
        let (plan, earlier) = (&self.plan.build()?.plans[0], &self.earlier.build()?.plans[0]);
        let changes = plan.changes_from(earlier);
        let told = |it: &Change| format!("{} {}: {}", it.change.word(), it.name, it.message);
        let is_changed = !changes.cameras.is_empty() || changes.total_before != changes.total;
        let total = change_in_price(plan, &changes).filter(|_| is_changed);
        Ok(Comparison { changes: changes.cameras.iter().map(told).chain(total).collect() })
    }
}
