//! The spaces that the walls of a building enclose, and those of them that are likely to be slips.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;
use floorsight_building::SolidKind;
use floorsight_geometry::Region;
use serde::{Deserialize, Serialize};

use super::building::{Rings, Storey};
use super::description::Description;
use super::findings::{MOST_LISTED, Slip};
use super::refusal::{Refusal, Result};
use super::saving::with_items;
use crate::PlanBuilder;

/// In metres. A centre line is drawn this far to each side, which closes the gaps that rounding leaves.
const HAIR: f64 = 0.004;

/// In square metres: a space with less ground is a shaft or a sliver, and no room.
const LEAST_ROOM: f64 = 1.0;

/// Asks for the outline of the space `at` a point.
#[derive(Deserialize)]
pub(super) struct Room {
    plan: Description,
    storey: String,
    at: [f64; 2],
}

impl Room {
    pub(super) fn reply(self) -> Result<Rings> {
        let (items, reading) = (self.plan.clone().builder()?, self.plan.build()?);
        let building = reading.plans[0].building().ok_or_else(|| Refusal::new("a map has no rooms"))?;
        let storey = Storey::of(building, &self.storey);
        let space = spaces(storey, &items).into_iter().find(|space| space.contains(building.from_map(self.at)));
        Ok(storey.rings(&space))
    }
}

/// Asks for the parts of an `area` that lie in no room.
#[derive(Deserialize)]
pub(super) struct Yard {
    plan: Description,
    storey: String,
    area: Vec<[f64; 2]>,
}

impl Yard {
    /// The outline and the holes of each.
    pub(super) fn reply(self) -> Result<Vec<Rings>> {
        let reading = self.plan.build()?;
        let plan = &reading.plans[0];
        let site = plan.site.as_ref().ok_or_else(|| Refusal::new("a map has no outdoor ground"))?;
        let storey = Storey::of(&site.building, &self.storey);
        let corners = self.area.iter().map(|&corner| site.within_reach(corner, "the ground"));
        let area = Region::polygon(&corners.collect::<crate::Result<Vec<_>>>()?, &[]);
        let rooms = storey.floor().zones.iter().filter(|zone| !zone.outdoor).map(|zone| &zone.region);
        let open = area.difference(&Region::union_all(rooms)).parts();
        let is_ground = |part: &&Region| part.difference(&storey.floor().solid).area() > LEAST_ROOM;
        Ok(open.iter().filter(is_ground).map(|part| storey.rings([part])).collect())
    }
}

/// Asks for the plan with the ground around its building, so many `metres` wide.
#[derive(Deserialize)]
pub(super) struct Grounds {
    plan: Description,
    metres: f64,
}

impl Grounds {
    pub(super) fn reply(self) -> Result<Description> {
        with_items(self.plan, |items| items.add_grounds(self.metres))
    }
}

/// A space that may be a slip.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Space {
    kind: Slip,
    /// What the plan calls it once it is marked as intended.
    key: String,
    at: [f64; 2],
    /// In square metres.
    size: f64,
    rings: Rings,
}

/// Each runs along the centre lines of its walls, so that it shares their corners, and along the faces of those
/// that are areas.
fn spaces(storey: Storey, items: &PlanBuilder) -> Vec<Region> {
    let (building, floor) = (storey.building, storey.floor());
    let points = |list: &[[f64; 2]]| Vec::from_iter(list.iter().map(|&point| building.from_map(point)));
    let stroke = |line: &[[f64; 2]]| Region::stroke(&points(line), 2.0 * HAIR);
    let walls = items.walls.iter().filter(|wall| storey.holds(&wall.floor)).map(|wall| {
        let holes = Vec::from_iter(wall.holes.iter().flatten().map(|hole| points(hole)));
        let area = |area: &Vec<[f64; 2]>| Region::polygon(&points(area), &holes).offset_mitred(HAIR);
        wall.area.as_ref().map_or_else(|| stroke(wall.line.as_deref().unwrap_or_default()), area)
    });
    let doors = items.doors.iter().map(|door| (&door.floor, &door.line));
    let openings = doors.chain(items.windows.iter().map(|window| (&window.floor, &window.line)));
    let drawn = walls.chain(openings.filter(|(name, _)| storey.holds(name)).map(|(_, line)| stroke(line)));
    let lines = Region::union_all(&Vec::from_iter(drawn));
    let mut spaces = Vec::from_iter(enclosed(storey, &lines).map(|space| space.offset_mitred(HAIR)));
    // Walls may meet with their faces while their centre lines do not.
    let built = floor.solids.iter().filter(|solid| solid.kind != SolidKind::Obstacle).map(|solid| &solid.region);
    for within in enclosed(storey, &Region::union_all(built)) {
        let Some(point) = within.inner_point() else { continue };
        let is_own = |space: &Region| space.contains(point) && space.area() < within.area() + 0.5 * within.perimeter();
        if !spaces.iter().any(is_own) {
            spaces.retain(|space| !space.contains(point));
            spaces.push(within);
        }
    }
    spaces
}

/// The parts of the plane that `barriers` cut off from the open air.
fn enclosed(storey: Storey, barriers: &Region) -> impl Iterator<Item = Region> + use<> {
    let (frame, bounds) = (storey.floor().frame, storey.floor().bounds.inflate(1.0, 1.0));
    Region::rect(frame).difference(barriers).parts().into_iter().filter(move |part| bounds.contains_rect(part.bounds()))
}

/// The largest spaces that lie in no zone or have no way out, and how many more there are.
pub(super) fn findings(storey: Storey, items: &PlanBuilder) -> (Vec<Space>, usize) {
    let floor = storey.floor();
    let unzoned = Region::rect(floor.frame).difference(&floor.ground).difference(&floor.solid);
    let is_hollow = |space: &Region| space.intersection(&unzoned).area() > LEAST_ROOM.max(0.5 * space.area());
    let hollow = spaces(storey, items).into_iter().filter(is_hollow).map(|space| (Slip::Hollow, space));
    let shut = floor.solids.iter().filter(|solid| matches!(solid.kind, SolidKind::Wall | SolidKind::Window));
    // An upper floor is left by its stairs, which the plan does not show.
    let sealed = enclosed(storey, &Region::union_all(shut.map(|solid| &solid.region))).filter(|_| storey.place == 0);
    let sealed = sealed.map(|part| part.intersection(&floor.ground)).filter(|ground| ground.area() > LEAST_ROOM);
    let mut found = Vec::from_iter(hollow.chain(sealed.map(|ground| (Slip::Sealed, ground))));
    found.sort_on(|one| Reverse(one.1.area()));
    let more = found.drain(found.len().min(MOST_LISTED)..).count();
    let listed = |(kind, space): &(Slip, Region)| {
        let at = storey.building.to_map(space.inner_point()?);
        let level = floor.name.as_ref().filter(|_| storey.place > 0).map(|name| format!(" on {name}"));
        let key = kind.key(format!("{:.1}, {:.1}{}", at[0], at[1], level.unwrap_or_default()));
        Some(Space { kind: *kind, key, at, size: space.area(), rings: storey.rings([space]) })
    };
    (found.iter().filter_map(listed).collect(), more)
}
