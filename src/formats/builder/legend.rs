//! Checks the entries of the legend.

use super::{Checked, LegendEntry, Part};
use crate::error::Error;
use crate::formats::numbers::Bounds;
use crate::formats::text::{closest, quoted};
use crate::plan::{Density, Kind, MAX_WEIGHT, Must, NAMED_DENSITIES, Symbol, normal_heading};

pub(super) fn symbol(part: Part, text: &str, entry: &LegendEntry) -> Checked<Symbol> {
    check_uses(part, entry)?;
    let amount = |key, value: Option<i64>, default, (least, most)| {
        let Some(value) = value else { return Ok(default) };
        let valid = u64::try_from(value).ok().filter(|value| (least..=most).contains(value));
        valid.ok_or_else(|| part.refuse(key, format!("{key} is {value}, but must be from {least} to {most}")))
    };
    let plain = Symbol::new(text, entry.kind);
    let weight = amount("weight", entry.weight, plain.weight, (0, MAX_WEIGHT))?;
    Ok(Symbol {
        name: entry.name.clone(),
        weight: if entry.must == Some(Must::Hide) { 0 } else { weight },
        cost: amount("cost", entry.cost, plain.cost, (0, MAX_WEIGHT))?,
        must: entry.must,
        views: amount("views", entry.views, 1, (1, 3))? as u8,
        density: density(part, entry.density.as_ref())?,
        facing: part.number("facing", entry.facing, Bounds::HEADING)?.map(normal_heading),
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
    let is_hidden = entry.must == Some(Must::Hide);
    let in_view = (!is_hidden, "what may be seen: a blurred view of a hidden zone is still a view");
    let uses = [
        ("must", entry.must.is_some(), either),
        ("must", is_hidden, (is_floor, "floor if it is \"hide\"")),
        ("views", entry.views.is_some(), (entry.must == Some(Must::See), "must = \"see\"")),
        ("density", entry.density.is_some(), either),
        ("density", entry.density.is_some(), in_view),
        ("facing", entry.facing.is_some(), either),
        ("facing", entry.facing.is_some(), in_view),
        ("weight", entry.weight.is_some(), floor),
        ("cost", entry.cost.is_some(), door),
        ("mount", entry.mount.is_some(), floor),
        ("person", entry.person.is_some(), floor),
        ("separate", entry.separate.is_some(), door),
        ("clear", entry.clear.is_some(), door),
    ];
    match uses.into_iter().find(|&(_, is_given, (fits, _))| is_given && !fits) {
        Some((key, _, (_, purpose))) => Err(part.refuse(key, format!("`{key}` is only for {purpose}"))),
        None => Ok(()),
    }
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
