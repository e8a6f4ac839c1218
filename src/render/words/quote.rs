//! A quote, its changes, its storage and what its masks take in plain words.

use super::models::price_in_column;
use super::{count, decimal, percent, price};
use crate::analysis::{CameraAnswer, ChangeKind, Changes, LineKind, Quote, QuoteLine, Wiring};
use crate::plan::Plan;

impl CameraAnswer {
    /// Its quote, unless that is empty or is for the nearest miss of a search. A design that fails keeps its price.
    pub(crate) fn offer(&self) -> Option<&Quote> {
        self.quote.as_ref().filter(|quote| self.is_design() && !quote.lines.is_empty())
    }
}

impl Quote {
    /// A sum of `money` for one of its columns.
    pub(crate) fn in_column(&self, money: f64) -> String {
        let figures = self.lines.iter().flat_map(|line| [line.price, line.total]).chain([self.sums.map(|it| it.tax)]);
        price_in_column(money, self.currency.as_deref(), figures.flatten().any(|money| money.fract() != 0.0))
    }

    /// The sums under its lines, each with its name. The last is the total.
    pub(crate) fn sum_rows(&self, plan: &Plan) -> Vec<(String, f64)> {
        let Some(sums) = self.sums else { return Vec::new() };
        let taxed = [("Subtotal".to_owned(), sums.subtotal), (format!("Tax, {}%", plan.tax()), sums.tax)];
        taxed.into_iter().filter(|_| plan.tax() > 0.0).chain([("Total".to_owned(), sums.total)]).collect()
    }

    /// Whether it says more than the bill of the cameras does.
    pub(crate) fn has_extras(&self, plan: &Plan) -> bool {
        plan.margin() + plan.tax() > 0.0 || !self.lines.iter().all(QuoteLine::is_of_cameras)
    }
}

impl QuoteLine {
    pub(crate) fn title(&self) -> String {
        if self.kind == LineKind::Install { format!("Installation of {}", self.name) } else { self.name.clone() }
    }

    /// As in "3" and "126 m".
    pub(crate) fn amount(&self) -> String {
        self.unit.map_or_else(|| self.count.to_string(), |unit| format!("{} {}", self.count, unit.symbol()))
    }
}

impl ChangeKind {
    pub(crate) fn word(self) -> &'static str {
        ["added", "replaced", "moved", "turned", "installed", "removed"][self as usize]
    }
}

/// What has become of the total, as one sentence. It tells no cost.
pub(crate) fn change_in_price(plan: &Plan, changes: &Changes) -> Option<String> {
    let sum = |money: f64| price(money, plan.currency.as_deref());
    plan.has_prices().then(|| match changes.total_before.zip(changes.total) {
        Some((before, now)) if before == now => format!("The total stays at {}.", sum(now)),
        Some((before, now)) => {
            let way = if now > before { "rises" } else { "falls" };
            format!("The total {way} by {}, from {} to {}.", sum((now - before).abs()), sum(before), sum(now))
        }
        None => "The two totals cannot be compared: a camera has no price, or the currencies differ.".to_owned(),
    })
}

/// The area that `answer` sees only through masks, if there is any.
pub(crate) fn blacked_out(answer: &CameraAnswer) -> Option<String> {
    let lost = answer.blackout.as_ref().filter(|lost| lost.area >= 0.005)?;
    let units = answer.coverage.floor.units;
    Some(format!("{} {}²", decimal((units.of_area(lost.area) * 10.0).ceil() / 10.0), units.symbol()))
}

/// What the masks of `answer` take from its share, and then from what must be seen, each as a sentence if they do.
pub(crate) fn blackout(answer: &CameraAnswer) -> [Option<String>; 2] {
    let Some(lost) = &answer.blackout else { return [None, None] };
    let left = percent(lost.percent) + if super::is_weighted(&answer.coverage.floor) { " by weight" } else { "" };
    let share = blacked_out(answer)
        .map(|area| format!("Masks black out people on {area} that counts as seen. With them set, {left} is seen."));
    let names = crate::message::joined(lost.zones.iter(), 8);
    let musts = format!("A mask blacks out part of what must be seen: {names}. Move that camera, or check it on site.");
    [share, (!lost.zones.is_empty()).then_some(musts)]
}

/// As in "650 GB" and "1.95 TB", rounded up.
pub(crate) fn storage(gigabytes: f64) -> String {
    match (gigabytes - 1e-6).ceil() {
        whole @ ..1000.0 => format!("{} GB", whole + 0.0),
        whole => format!("{} TB", decimal((whole / 10.0).ceil() / 100.0)),
    }
}

/// What the recordings take, as a sentence or two, if any camera's bit rate is known.
pub(crate) fn recording(wiring: &Wiring) -> Option<String> {
    let (days, rate, size) = (decimal(wiring.days), decimal(wiring.mbps), storage(wiring.storage));
    let unrated = format!(" That leaves out {} whose bit rate is not known.", count(wiring.unrated, "camera"));
    let (noun, unrated) =
        (if wiring.days == 1.0 { "day" } else { "days" }, if wiring.unrated > 0 { &unrated } else { "" });
    (wiring.mbps > 0.0).then(|| format!("Recording {days} {noun} at {rate} Mbit/s takes {size}.{unrated}"))
}
