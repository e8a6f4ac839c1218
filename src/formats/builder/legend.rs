//! Checks the entries of the legend, and the keys that they share with the zones and doors of a building.

use floorsight_building::{self as exact, Asks};

use super::{Checked, LegendEntry, Part, models};
use crate::error::Error;
use crate::formats::numbers::Bounds;
use crate::formats::text::{closest, quoted};
use crate::plan::{Demands, Density, Kind, MAX_WEIGHT, Must, NAMED_DENSITIES, Symbol, Task, normal_heading};

/// `models` are the names of the plan's models.
pub(super) fn symbol(part: Part, text: &str, entry: &LegendEntry, models: &[&str]) -> Checked<Symbol> {
    check_uses(part, entry)?;
    let mut asks = asks(part, &entry.demands(), models)?;
    if asks.task.is_some() && asks.facing.is_none() {
        let error = Error::input(format!("the symbol {} has a task but no `facing`", quoted(text)));
        return Err(part.blame("task", error.with_help("give the heading in which people or vehicles there face")));
    }
    asks.spell_out_task();
    let plain = asking(entry.kind, &asks, entry.density.clone());
    let weight = part.count("weight", entry.weight, 0..=MAX_WEIGHT)?.unwrap_or(plain.weight);
    Ok(Symbol {
        text: text.to_owned(),
        name: entry.name.clone(),
        weight: if plain.is_private() { 0 } else { weight },
        cost: part.count("cost", entry.cost, 0..=MAX_WEIGHT)?.unwrap_or(plain.cost),
        clear: entry.clear == Some(true),
        mount: entry.mount == Some(true),
        no_mount: entry.mount == Some(false),
        person: entry.person == Some(true),
        separate: entry.separate == Some(true),
        listed: true,
        ..plain
    })
}

/// A symbol with no text yet, which `asks` this. Its `density` is as the plan writes it.
pub(super) fn asking(kind: Kind, asks: &Asks, density: Option<Density>) -> Symbol {
    Symbol {
        must: asks.must.map(|must| match must {
            exact::Must::See => Must::See,
            exact::Must::Hide => Must::Hide,
            exact::Must::Mask => Must::Mask,
        }),
        task: asks.task.map(|task| match task {
            exact::Task::Face => Task::Face,
            exact::Task::Plate => Task::Plate,
        }),
        views: asks.views.unwrap_or(1),
        single: asks.single == Some(true),
        models: asks.models.clone(),
        density: density.or(asks.density.map(Density::Number)),
        facing: asks.facing,
        max_side: asks.max_side,
        max_down: asks.max_down,
        target_height: asks.target_height,
        ..Symbol::new("", kind)
    }
}

/// Refuses a key that would mean nothing.
fn check_uses(part: Part, entry: &LegendEntry) -> Checked<()> {
    let (is_floor, is_door) = (entry.kind == Kind::Floor, entry.kind == Kind::Door);
    let [floor, door] = [(is_floor, "kind = \"floor\""), (is_door, "kind = \"door\"")];
    let either = (is_floor || is_door, "kind = \"floor\" or \"door\"");
    let demands = entry.demands();
    part.require_uses([
        ("must", entry.must.is_some(), either),
        ("must", demands.is_private(), (is_floor, "floor if it is \"hide\" or \"mask\"")),
        ("task", entry.task.is_some(), either),
        ("density", entry.density.is_some(), either),
        ("facing", entry.facing.is_some(), either),
        ("target_height", entry.target_height.is_some(), either),
        ("max_side", entry.max_side.is_some(), (entry.facing.is_some(), "a symbol with a `facing`")),
        ("max_down", entry.max_down.is_some(), (entry.facing.is_some(), "a symbol with a `facing`")),
        ("weight", entry.weight.is_some(), floor),
        ("cost", entry.cost.is_some(), door),
        ("mount", entry.mount.is_some(), floor),
        ("person", entry.person.is_some(), floor),
        ("separate", entry.separate.is_some(), door),
        ("clear", entry.clear.is_some(), door),
    ])
}

/// `models` are the names of the plan's models.
pub(super) fn asks(part: Part, demands: &Demands, models: &[&str]) -> Checked<Asks> {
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
    let model = |name: &String| models::find(models, part, "models", name);
    Ok(Asks {
        must: demands.must.map(|must| match must {
            Must::See => exact::Must::See,
            Must::Hide => exact::Must::Hide,
            Must::Mask => exact::Must::Mask,
        }),
        task: demands.task.map(|task| match task {
            Task::Face => exact::Task::Face,
            Task::Plate => exact::Task::Plate,
        }),
        views: part.count("views", demands.views, 1..=3)?.map(|views| views as u8),
        single: demands.single,
        models: demands.models.as_ref().map(|names| names.iter().map(model).collect()).transpose()?,
        density: density(part, demands.density.as_ref())?.and_then(|density| density.pixels_per_metre()),
        facing: part.number("facing", demands.facing, Bounds::HEADING)?.map(normal_heading),
        max_side: part.setting("max_side", demands.max_side)?,
        max_down: part.setting("max_down", demands.max_down)?,
        target_height: part.setting("target_height", demands.target_height)?,
    })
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
