//! What `import` says about the plan that it made.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;
use floorsight_building::{Building, Floor, SolidKind};
use floorsight_geometry::raster::Flood;
use floorsight_geometry::{Point, Region};

use super::words::{count, percent};
use crate::formats::Reading;
use crate::formats::census::{Census, areas_of};
use crate::message::Message;
use crate::plan::{Kind, Plan, to_micrometre};

impl Reading {
    /// How the input was taken: lines on the size, the scale and the content of the first plan.
    pub fn summary(&self) -> Vec<Message> {
        let plan = &self.plans[0];
        let Contents { size, floor, doors, people, apart } =
            plan.building().map_or_else(|| Contents::of_grid(plan), |building| Contents::of_building(plan, building));
        let others = [(doors, "door"), (people, "person"), (plan.cameras.len(), "camera")];
        let others = others.map(|(number, noun)| count(number, noun)).join(", ");
        let lines = [format!("Read the {} format: {size}.", self.format), format!("{floor}; {others}.")];
        let verdict = (!self.doubts().is_empty()).then(|| {
            "This import looks wrong, as the warnings say. Questions are answered only about a plan that is saved from it.".into()
        });
        lines.iter().chain(&self.notes).chain(&apart).chain(&verdict).map(|line| Message::new(line)).collect()
    }
}

/// What a summary says of a plan.
struct Contents {
    size: String,
    floor: String,
    doors: usize,
    people: usize,
    /// Floor that cannot be walked to from the rest is often a doorway that was read as closed.
    apart: Option<String>,
}

impl Contents {
    fn of_grid(plan: &Plan) -> Self {
        let (census, units, unit) = (Census::of(plan), plan.units, plan.units.symbol());
        let [wide, deep] = [plan.cols, plan.rows].map(|cells| cells as f64 * plan.cell_size);
        let share = |kind| percent(100.0 * census.area(kind) / (wide * deep));
        let others = [(Kind::Wall, "wall"), (Kind::Glass, "glass"), (Kind::Outside, "outside")].into_iter();
        let others = others.filter(|&(kind, _)| census.area(kind) > 0.0);
        let others: String = others.map(|(kind, name)| format!(", {} {name}", share(kind))).collect();
        let (rows, cols) = (count(plan.rows, "row"), count(plan.cols, "column"));
        Self {
            size: format!(
                "{rows} and {cols} of {} {unit} cells, {} by {} {unit}",
                to_micrometre(units.of_metres(plan.cell_size)),
                units.number(wide),
                units.number(deep)
            ),
            floor: format!("{} floor ({}){others}", share(Kind::Floor), units.area(census.area(Kind::Floor))),
            doors: plan.doors().len(),
            people: plan.people.len(),
            apart: apart(areas_of_grid(plan), |start| format!("starts at {}", plan.cell(start))),
        }
    }

    fn of_building(plan: &Plan, building: &Building) -> Self {
        let (floors, units, unit) = (&building.floors, plan.units, plan.units.symbol());
        let sum = |number: fn(&Floor) -> usize| floors.iter().map(number).sum::<usize>();
        let bounds = floors.iter().fold(floors[0].bounds, |all, floor| all.union(floor.bounds));
        let storeys = if floors.len() > 1 { format!(", on {}", count(floors.len(), "floor")) } else { String::new() };
        let kinds = [(SolidKind::Wall, "wall"), (SolidKind::Obstacle, "obstacle"), (SolidKind::Window, "window")];
        let solids = kinds.into_iter().filter_map(|(kind, noun)| {
            let number = floors.iter().flat_map(|floor| &floor.solids).filter(|solid| solid.kind == kind).count();
            (number > 0).then(|| format!(", {}", count(number, noun)))
        });
        let (area, zones) =
            (units.area(Census::of(plan).area(Kind::Floor)), count(sum(|floor| floor.zones.len()), "zone"));
        let place = |part: Region| {
            let [x, y] =
                building.to_map(part.inner_point().unwrap_or(Point::ZERO)).map(|metres| units.of_metres(metres));
            format!("lies around x {x:.1} {unit}, y {y:.1} {unit}")
        };
        Self {
            size: format!(
                "a building of {:.1} by {:.1} {unit}{storeys}",
                units.of_metres(bounds.width()),
                units.of_metres(bounds.height())
            ),
            floor: format!("{area} of floor in {zones}{}", solids.collect::<String>()),
            doors: sum(|floor| floor.doors.len()),
            people: sum(|floor| floor.people.len()),
            apart: floors.iter().find_map(|floor| {
                let name = floor.name.as_ref().filter(|_| floors.len() > 1).map(|name| format!(", on {name}"));
                apart(areas_of(floor), |part| place(part) + &name.unwrap_or_default())
            }),
        }
    }
}

/// What looks wrong in a map of a format that is taken as it is written, and so is not warned of when it is read.
#[cfg(feature = "cli")]
pub(crate) fn suspicion(reading: &Reading) -> Option<Message> {
    let suspicion = Census::of(&reading.plans[0]).suspicion(reading.format);
    suspicion.filter(|_| !reading.format.is_interpreted()).map(|suspicion| Message::new(&suspicion))
}

/// A sentence on the `areas` that no doorway joins, if there are several. `place` says where one is.
fn apart<T>(mut areas: Vec<(f64, T)>, place: impl FnOnce(T) -> String) -> Option<String> {
    areas.sort_on(|area| Reverse(area.0));
    let (number, all) = (count(areas.len(), "area"), areas.iter().map(|&(area, _)| area).sum::<f64>());
    let mut areas = areas.into_iter();
    let (share, next) = (percent(100.0 * areas.next()?.0 / all), place(areas.next()?.1));
    Some(format!("The floor is in {number} that no doorway joins. The largest has {share} of it, and the next {next}."))
}

/// The cells of floor in each area, and its first.
fn areas_of_grid(plan: &Plan) -> Vec<(f64, usize)> {
    let mut flood = Flood::by_sides(plan.cols, plan.rows);
    let kind = |at| plan.symbol(at).kind;
    let area = |start| {
        let (mut cells, is_walked) = (0, |at| matches!(kind(at), Kind::Floor | Kind::Door));
        flood.spread(start, is_walked, |at| cells += u32::from(kind(at) == Kind::Floor)).then(|| (cells.into(), start))
    };
    (0..plan.grid.len()).filter(|&at| kind(at) == Kind::Floor).filter_map(area).collect()
}
