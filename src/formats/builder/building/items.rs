//! Checks the keys of each item of a building.

use floorsight_building::{self as exact, Asks, Door, Pole, Solid, SolidKind, Zone};
use floorsight_geometry::Line;

use super::figures::Ruler;
use crate::formats::builder::{Checked, Part, legend, models};
use crate::formats::numbers::Bounds;
use crate::plan::{Demands, DoorEntry, Mounts, Must, Plan, PoleEntry, Sight, SolidEntry, Task, WindowEntry, ZoneEntry};
use crate::plan::{MAX_WEIGHT, normal_heading};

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

pub(super) fn door(plan: &Plan, ruler: Ruler, part: Part, entry: &DoorEntry) -> Checked<Door> {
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
        asks: asks(plan, part, &demands)?,
        into: entry.into.clone(),
    })
}

pub(super) fn zone(plan: &Plan, ruler: Ruler, part: Part, entry: &ZoneEntry) -> Checked<Zone> {
    Ok(Zone {
        name: entry.name.clone(),
        symbol: entry.symbol.clone(),
        region: ruler.area(part, &entry.area, entry.holes.as_deref())?,
        outdoor: entry.outdoor == Some(true),
        weight: part.count("weight", entry.weight, 0..=MAX_WEIGHT)?,
        asks: asks(plan, part, &entry.demands())?,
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

fn asks(plan: &Plan, part: Part, demands: &Demands) -> Checked<Asks> {
    legend::check_demands(part, demands)?;
    let model = |name: &String| models::find(plan, part, "models", name);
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
        views: demands.views.map(|views| views as u8),
        single: demands.single,
        models: demands.models.as_ref().map(|names| names.iter().map(model).collect()).transpose()?,
        density: demands.density.as_ref().and_then(|density| density.pixels_per_metre()),
        facing: demands.facing.map(normal_heading),
        max_side: demands.max_side,
        max_down: demands.max_down,
        target_height: demands.target_height,
    })
}
