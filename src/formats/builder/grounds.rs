//! The ground around a building, as a zone in the open.

use floorsight_building::{Floor, SolidKind};
use floorsight_geometry::{Point, Region};

use super::PlanBuilder;
use crate::error::{Error, Result};
use crate::formats::numbers::Bounds;
use crate::formats::outline::{point, tidy_rings};
use crate::plan::{Plan, ZoneEntry};

const NAME: &str = "Grounds";

/// In metres: the most that the grounds reach from the building.
const WIDEST: f64 = 1000.0;

/// In metres: a narrower gap between two rooms lies within the building.
const SEAM: f64 = 0.1;

/// In metres: how far the outer edge may lie from where it should, for the sake of few corners.
const SLACK: f64 = 0.25;

impl PlanBuilder {
    /// Adds the ground within `metres` of the building as an outdoor zone called `Grounds`, in place of any that it
    /// added before. Cameras may then hang on the outer walls. It lies on the floor whose elevation is nearest to 0,
    /// and buildings that stand far apart get a zone each.
    ///
    /// ```
    /// use floorsight::{PlanBuilder, SolidEntry, ZoneEntry};
    ///
    /// let outline = [[0.0, 0.0], [6.0, 0.0], [6.0, 4.0], [0.0, 4.0], [0.0, 0.0]];
    /// let mut builder = PlanBuilder::new();
    /// builder.walls.push(SolidEntry::line(outline, 0.2));
    /// builder.zones.push(ZoneEntry::named("Hall", outline));
    /// builder.add_grounds(5.0)?;
    /// assert_eq!((builder.zones[1].outdoor, builder.zones[1].area[0]), (Some(true), [-5.1, -5.1]));
    /// # Ok::<(), floorsight::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the plan cannot be [built](Self::build), is a grid or has no building on that floor, or if `metres` is not
    /// above 0 and at most 1000. The plan is then left as it was.
    pub fn add_grounds(&mut self, metres: f64) -> Result<()> {
        let plan = self.reading()?.plans.remove(0);
        self.add_grounds_of(&plan, metres)
    }

    /// The same, where `plan` has been built from this.
    pub(in crate::formats) fn add_grounds_of(&mut self, plan: &Plan, metres: f64) -> Result<()> {
        if Bounds::LENGTH.check("the width of the grounds", metres)? > WIDEST {
            return Err(Error::limit(format!("grounds of {metres} m pass the limit of {WIDEST} m")));
        }
        let building = plan.building().ok_or_else(|| {
            Error::input("a grid cannot get grounds")
                .with_help("only a building in metres can; give an image its scale")
        })?;
        let floors = building.floors.iter().enumerate();
        let lowest = floors.min_by(|a, b| a.1.elevation.abs().total_cmp(&b.1.elevation.abs()));
        let (place, floor) = lowest.ok_or_else(|| Error::bug("a building has no floor"))?;
        let (rooms, built) = footprint(floor);
        let ring = |ring: &Vec<Point>| {
            Vec::from_iter(ring.iter().map(|&at| building.to_map(at)).map(|[x, y]| point(Point::new(x, y))))
        };
        let mut zones = Vec::new();
        // Recesses that are no wider than the grounds go with them, which leaves few corners.
        for part in built.offset_mitred(2.0 * metres).offset_mitred(-metres).filled().parts() {
            let Some(outline) = tidy_rings(&part, SLACK.min(metres / 4.0)) else { continue };
            let holes = rooms.intersection(&part).parts().into_iter().filter_map(|hole| tidy_rings(&hole, 1e-3));
            let holes = Vec::from_iter(holes.map(|rings| ring(&rings[0])));
            let name = if zones.is_empty() { NAME.to_owned() } else { format!("{NAME} ({})", zones.len() + 1) };
            zones.push(ZoneEntry {
                holes: (!holes.is_empty()).then_some(holes),
                outdoor: Some(true),
                floor: plan.floor_name(place).filter(|_| place > 0),
                ..ZoneEntry::named(name, ring(&outline[0]))
            });
        }
        if zones.is_empty() {
            return Err(Error::input("the ground floor has no rooms and no walls to put grounds around"));
        }
        // Grounds that replace others keep what was asked of those.
        let is_old = |zone: &ZoneEntry| zone.outdoor == Some(true) && zone.name.as_deref().is_some_and(is_grounds);
        let old = self.zones.iter().find(|zone| is_old(zone)).cloned();
        self.zones.retain(|zone| !is_old(zone));
        self.zones.extend(zones.into_iter().map(|new| match old.clone() {
            Some(old) => ZoneEntry { name: new.name, floor: new.floor, area: new.area, holes: new.holes, ..old },
            None => new,
        }));
        Ok(())
    }
}

fn is_grounds(name: &str) -> bool {
    name.strip_prefix(NAME).is_some_and(|rest| rest.is_empty() || rest.starts_with(" ("))
}

/// All that the indoor zones of `floor` enclose, and the same with their walls. Without such zones, the walls alone.
fn footprint(floor: &Floor) -> (Region, Region) {
    let rooms = Region::union_all(floor.zones.iter().filter(|zone| !zone.outdoor).map(|zone| &zone.region));
    let walls = floor.solids.iter().filter(|solid| solid.kind != SolidKind::Obstacle).map(|solid| &solid.region);
    let walls = Region::union_all(walls);
    if rooms.is_empty() {
        return (rooms, walls.filled());
    }
    // A fence far from the rooms is no part of the building.
    let built = rooms.union(&walls.intersection(&rooms.offset_mitred(1.0))).filled();
    // Rooms that are drawn to the faces of their walls are one building too.
    let between =
        built.offset_mitred(SEAM).offset_mitred(-SEAM).intersection(&rooms.offset_mitred(1.0).offset_mitred(-1.0));
    (rooms.union(&between).filled(), built)
}
