//! Checks the entries of the legend, and the keys that they share with the zones and doors of a building.

use super::{Checked, LegendEntry, Part};
use crate::error::Error;
use crate::formats::numbers::Bounds;
use crate::formats::text::{closest, quoted};
use crate::plan::{Demands, Density, Kind, MAX_WEIGHT, Must, NAMED_DENSITIES, Symbol, normal_heading};

pub(super) fn symbol(part: Part, text: &str, entry: &LegendEntry) -> Checked<Symbol> {
    check_uses(part, entry)?;
    let plain = Symbol::new(text, entry.kind);
    let weight = part.count("weight", entry.weight, 0..=MAX_WEIGHT)?.unwrap_or(plain.weight);
    Ok(Symbol {
        name: entry.name.clone(),
        weight: if entry.must == Some(Must::Hide) { 0 } else { weight },
        cost: part.count("cost", entry.cost, 0..=MAX_WEIGHT)?.unwrap_or(plain.cost),
        must: entry.must,
        views: entry.views.unwrap_or(1) as u8,
        density: entry.density.clone(),
        facing: entry.facing.map(normal_heading),
        clear: entry.clear == Some(true),
        mount: entry.mount == Some(true),
        no_mount: entry.mount == Some(false),
        person: entry.person == Some(true),
        separate: entry.separate == Some(true),
        listed: true,
        ..plain
    })
}

/// Refuses a key that would mean nothing.
fn check_uses(part: Part, entry: &LegendEntry) -> Checked<()> {
    let (is_floor, is_door) = (entry.kind == Kind::Floor, entry.kind == Kind::Door);
    let [floor, door] = [(is_floor, "kind = \"floor\""), (is_door, "kind = \"door\"")];
    let either = (is_floor || is_door, "kind = \"floor\" or \"door\"");
    if entry.must == Some(Must::Mask) {
        let error = Error::input("must = \"mask\" is only for a zone of a building");
        return Err(
            part.blame("must", error.with_help("write must = \"hide\" to keep these cells out of every picture"))
        );
    }
    part.require_uses([
        ("must", entry.must.is_some(), either),
        ("must", entry.must == Some(Must::Hide), (is_floor, "floor if it is \"hide\"")),
        ("density", entry.density.is_some(), either),
        ("facing", entry.facing.is_some(), either),
        ("weight", entry.weight.is_some(), floor),
        ("cost", entry.cost.is_some(), door),
        ("mount", entry.mount.is_some(), floor),
        ("person", entry.person.is_some(), floor),
        ("separate", entry.separate.is_some(), door),
        ("clear", entry.clear.is_some(), door),
    ])?;
    check_demands(part, &entry.demands())
}

/// Checks all but the names of the models.
pub(super) fn check_demands(part: Part, demands: &Demands) -> Checked<()> {
    let in_view = (!demands.is_private(), "what may be seen: a blurred view of a hidden zone is still a view");
    let seen = (demands.must_be_seen(), "must = \"see\"");
    part.require_uses([
        ("task", demands.task.is_some(), in_view),
        ("views", demands.views.is_some(), seen),
        ("single", demands.single.is_some(), seen),
        ("models", demands.models.is_some(), seen),
        ("density", demands.density.is_some(), in_view),
        ("facing", demands.facing.is_some(), in_view),
        ("max_side", demands.max_side.is_some(), in_view),
        ("max_down", demands.max_down.is_some(), in_view),
        ("target_height", demands.target_height.is_some(), in_view),
    ])?;
    if demands.models.as_ref().is_some_and(Vec::is_empty) {
        let error = Error::input("`models` is empty, so no camera would count");
        return Err(part.blame("models", error.with_help("name the models that count, or leave the key out")));
    }
    part.count("views", demands.views, 1..=3)?;
    density(part, demands.density.as_ref())?;
    part.number("facing", demands.facing, Bounds::HEADING)?;
    part.setting("max_side", demands.max_side)?;
    part.setting("max_down", demands.max_down)?;
    part.setting("target_height", demands.target_height).map(drop)
}

pub(super) fn density(part: Part, density: Option<&Density>) -> Checked<Option<Density>> {
    let number = density.and_then(Density::pixels_per_metre);
    if let (Some(Density::Name(name)), None) = (density, number) {
        let names = NAMED_DENSITIES.map(|(name, _)| name);
        let help = match closest(name, names.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("write pixels per metre as a number with no quotes, or one of {}", names.join(", ")),
        };
        return Err(part.blame("density", Error::input(format!("unknown density {}", quoted(name))).with_help(help)));
    }
    part.number("density", number, Bounds::DENSITY)?;
    Ok(density.cloned())
}
