//! What one row offers: a model for each of its lenses, or the reason why it offers none.

use unicode_normalization::UnicodeNormalization;

use super::cells::{Cells, Fault, Read};
use super::figures::Span;
use super::headings::Key;
use super::number;
use super::optics::{self, Optics};
use crate::formats::builder::ModelEntry;
use crate::formats::numbers::Bounds;

/// What a row of sums opens with.
const TOTALS: [&str; 9] = ["total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt", "합계", "소계"];

/// A model as the list has it.
#[derive(Debug, Clone, Default)]
pub(super) struct Offer {
    pub(super) name: String,
    /// As in "row 4".
    pub(super) place: String,
    pub(super) part_number: Option<String>,
    pub(super) optics: Optics,
    /// Its keys other than those of its optics.
    pub(super) rest: ModelEntry,
    pub(super) currency: Option<String>,
    /// Why it is not for sale, although its table has prices.
    pub(super) unsold: Option<String>,
    /// Why it is left out, unless the plan has a model of this name.
    pub(super) lack: Option<&'static str>,
}

fn tidy(name: &str) -> String {
    name.split(|letter: char| letter.is_whitespace() || letter.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
        .nfc()
        .collect()
}

/// The name of a row's model, or else its first words.
pub(super) fn name(cells: Cells) -> String {
    let own = cells.all(Key::Name).chain(cells.all(Key::PartNumber)).next();
    tidy(own.map_or("", |cell| cell.raw))
}

/// The offers of a row. A value that it can do without, and that cannot be right, goes to `unused`.
pub(super) fn of(cells: Cells, unused: &mut Vec<Fault>) -> Read<Vec<Offer>> {
    let (table, row, name) = (cells.table, cells.row, name(cells));
    let first = row.filled().next().unwrap_or("");
    let is_total = TOTALS.contains(&first.trim_end_matches(':').to_lowercase().as_str());
    if is_total || row.filled().count() == 1 && number::split(first).is_none() && name.is_empty() {
        return Err(cells.fault("it is no model"));
    }
    table.sheet.require_width(row, table.width()).map_err(|cause| Fault { at: table.width(), cause })?;
    if name.is_empty() {
        return Err(cells.fault("it has no name"));
    }
    let has_own_angle = cells.first(Key::Fov).is_some();
    let words: &[Key] =
        if has_own_angle { &[Key::Category, Key::Name] } else { &[Key::Category, Key::Name, Key::Description] };
    let lenses = optics::of(cells);
    let has_angle = lenses.as_ref().map_or(true, |lenses| lenses[0].fov.is_some());
    if has_angle && words.iter().any(|&key| cells.is_accessory(key)) {
        return Err(cells.fault("it is no camera"));
    }
    let lenses = lenses?;
    let mut optional = |value: Read<Option<f64>>| value.unwrap_or_else(|fault| (unused.push(fault), None).1);
    let most = |key, noun, units, limit: f64| {
        // Under "PoE" a number is a class or a standard.
        let found =
            cells.amount(key, noun, units).or_else(|fault| if key == Key::Watts { Ok(None) } else { Err(fault) })?;
        match found.filter(|(cell, _)| cell.column.heading.text != "poe" || cell.text.contains('w')) {
            Some((cell, [_, most])) if most > limit => Err(cell.fault(noun, &format!("is over {limit}"))),
            found => Ok(found.map(|(_, [_, most])| most).filter(|&most| most > 0.0)),
        }
    };
    let watts = optional(most(Key::Watts, "power", &[("w", 1.0)][..], 500.0));
    let mbps = optional(most(Key::Mbps, "bit rate", &[("mbps", 1.0), ("kbps", 1e-3)][..], 200.0));
    let mut rest = ModelEntry {
        height: optional(cells.setting(Key::Height, "mounting height", [0.0, 30.0])),
        target_height: optional(cells.setting(Key::TargetHeight, "target height", [0.0, 30.0])),
        tilt: optional(cells.setting(Key::Tilt, "tilt", [-90.0, 90.0])),
        step: optional(cells.setting(Key::Step, "step", [0.01, 360.0])),
        outdoor: cells.outdoor(),
        watts,
        mbps,
        ..ModelEntry::default()
    };
    let install = cells.money(Key::Install, "price of installing")?;
    let (mut currency, mut unsold) = (None, None);
    match cells.money(Key::Price, "price") {
        Ok(Some((price, own))) if price > 0.0 => (rest.price, currency) = (Some(price), own),
        Ok(_) => unsold = table.has(Key::Price).then(|| "it has no price".to_owned()),
        Err(fault) => unsold = Some(fault.cause),
    }
    if let Some((own, other)) = currency.as_ref().zip(install.as_ref().and_then(|install| install.1.as_ref()))
        && super::currency::differ(own, other)
    {
        return Err(cells.fault(format!("its price is in {own}, but that of installing in {other}")));
    }
    rest.install = install.map(|(sum, _)| sum);
    if rest.price.zip(rest.install).is_some_and(|(price, install)| price + install > Bounds::PRICE.most) {
        return Err(cells.fault(format!("its price and that of installing together pass {}", Bounds::PRICE.most)));
    }
    let is_plain = !table.has(Key::Resolution) && !table.has(Key::Detect) && !table.has(Key::Description);
    let is_one_of_several = lenses.len() > 1;
    let offer = |optics: Optics| Offer {
        name: optics
            .focal
            .filter(|_| is_one_of_several)
            .map_or(name.clone(), |focal| format!("{name} {}", length(focal))),
        place: table.sheet.row_name(row),
        part_number: cells.first(Key::PartNumber).map(|cell| tidy(cell.raw)).filter(|part| *part != name),
        lack: match optics {
            Optics { fov: None, focal: Some(Span(2.0.., _)), .. } => {
                Some("it has a focal length, but neither an angle of view nor the sensor's size")
            }
            Optics { fov: None, .. } => Some("it has no horizontal angle of view"),
            Optics { pixels: None, detect: None, .. } if !is_plain => Some("it has no resolution"),
            _ => None,
        },
        optics,
        rest: rest.clone(),
        currency: currency.clone(),
        unsold: unsold.clone(),
    };
    Ok(lenses.into_iter().map(offer).collect())
}

fn spelt(Span(least, most): Span) -> String {
    if least == most { least.to_string() } else { format!("{least}-{most}") }
}

fn length(focal: Span) -> String {
    format!("{} mm", spelt(focal))
}

impl Offer {
    /// What may tell it from other offers of its name, the best first.
    pub(super) fn marks(&self) -> [Option<String>; 4] {
        let Optics { focal, fov, pixels, .. } = self.optics;
        [
            focal.map(length),
            self.part_number.clone(),
            fov.map(|fov| spelt(fov) + "°"),
            pixels.map(|pixels| format!("{pixels} px")),
        ]
    }
}
