//! Checks the keys of each item of a building.

use floorsight_building::{self as exact, Door, Pole, Solid, SolidKind, Zone};
use floorsight_geometry::Line;

use super::figures::Ruler;
use crate::formats::builder::{Checked, Part, legend};
use crate::formats::numbers::Bounds;
use crate::plan::{DoorEntry, MAX_WEIGHT, Mounts, PoleEntry, Sight, SolidEntry, WindowEntry, ZoneEntry};

/// How many cameras a pole carries unless it says, and at most.
const POLE_CAMERAS: [u64; 2] = [4, 64];

fn sight(sight: Sight) -> exact::Sight {
    match sight {
        Sight::Solid => exact::Sight::Solid,
        Sight::Glass => exact::Sight::Glass,
        Sight::Clear => exact::Sight::Clear,
    }
}

pub(super) fn solid(ruler: Ruler, part: Part, kind: SolidKind, entry: &SolidEntry) -> Checked<Solid> {
    let sight = sight(entry.sight.unwrap_or(Sight::Solid));
    Ok(Solid {
        kind,
        name: entry.name.clone(),
        region: ruler.solid(part, entry)?,
        height: part.number("height", entry.height, Bounds::LENGTH)?.unwrap_or(f64::INFINITY),
        sight,
        mount: entry.mount.unwrap_or(kind == SolidKind::Wall && sight == exact::Sight::Solid),
    })
}

pub(super) fn window(ruler: Ruler, part: Part, entry: &WindowEntry) -> Checked<(Line, exact::Sight)> {
    Ok((ruler.opening(part, &entry.line)?, sight(entry.sight.unwrap_or(Sight::Glass))))
}

pub(super) fn door(models: &[&str], ruler: Ruler, part: Part, entry: &DoorEntry) -> Checked<Door> {
    let demands = entry.demands();
    part.require_uses([
        ("must", demands.is_private(), (false, "\"see\" on a door")),
        ("into", entry.into.is_some(), (demands.must_be_seen(), "a door with a `task` or must = \"see\"")),
        ("facing", entry.facing.is_some(), (entry.task.is_none(), "a door without a `task`: people face away from it")),
    ])?;
    Ok(Door {
        name: entry.name.clone(),
        line: ruler.opening(part, &entry.line)?,
        sight: sight(entry.sight.unwrap_or(Sight::Solid)),
        cost: part.count("cost", entry.cost, 0..=MAX_WEIGHT)?.unwrap_or(1),
        asks: legend::asks(part, &demands, models)?,
        into: entry.into.clone(),
    })
}

pub(super) fn zone(models: &[&str], ruler: Ruler, part: Part, entry: &ZoneEntry) -> Checked<Zone> {
    Ok(Zone {
        name: entry.name.clone().filter(|name| !name.trim().is_empty()),
        symbol: entry.symbol.clone(),
        region: ruler.area(part, &entry.area, entry.holes.as_deref())?,
        outdoor: entry.outdoor == Some(true),
        weight: part.count("weight", entry.weight, 0..=MAX_WEIGHT)?,
        asks: legend::asks(part, &entry.demands(), models)?,
        mount: entry.mount,
        ceiling_mounts: entry.mounts.map(|mounts| mounts == Mounts::Ceiling),
        height: part.number("height", entry.height, Bounds::WIDTH)?,
    })
}

pub(super) fn pole(ruler: Ruler, part: Part, entry: &PoleEntry) -> Checked<Pole> {
    Ok(Pole {
        at: ruler.point(entry.at),
        height: part.number("height", entry.height, Bounds::LENGTH)?,
        cameras: part.count("cameras", entry.cameras, 0..=POLE_CAMERAS[1])?.unwrap_or(POLE_CAMERAS[0]) as usize,
    })
}
