//! From the items of a plan to the geometry of its building.

mod crossings;
mod figures;
mod items;
mod view;

use std::sync::Arc;

use floorsight_building::{Building, Items, Need, Rules, SolidKind, Source};
use floorsight_geometry::Region;
use rustc_hash::FxHashSet;

pub(super) use self::figures::{Ruler, THICKNESS};
use super::{Checked, Fault, Part, PlanBuilder};
use crate::error::Error;
use crate::formats::numbers::Bounds;
use crate::formats::text::{closest, quoted};
use crate::plan::{Entries, FloorEntry, Mounts, Plan, Site, Symbol};

const MOST_FLOORS: usize = 200;
/// The most items of all kinds together.
const MOST_ITEMS: usize = 30_000;

/// The entries that the zones and the doors of one floor come from, by their places in the plan.
#[derive(Clone, Default)]
struct Sources {
    zones: Vec<usize>,
    doors: Vec<usize>,
}

impl PlanBuilder {
    /// Each kind of item, and how many there are of it.
    fn item_counts(&self) -> [(&'static str, usize); 8] {
        [
            ("wall", self.walls.len()),
            ("door", self.doors.len()),
            ("window", self.windows.len()),
            ("obstacle", self.obstacles.len()),
            ("zone", self.zones.len()),
            ("pole", self.poles.len()),
            ("hub", self.hubs.len()),
            ("person", self.people.len()),
        ]
    }

    /// Adds a `floor` called `name`, with the walls, openings, obstacles, zones, people and cameras of `items` on it.
    pub(in crate::formats) fn add_floor(&mut self, name: &str, floor: FloorEntry, items: Self) {
        macro_rules! put {
            ($($kind:ident),*) => {$(
                for mut item in items.$kind {
                    item.floor = Some(name.to_owned()).filter(|_| !self.floors.is_empty());
                    self.$kind.push(item);
                }
            )*};
        }
        put!(walls, doors, windows, obstacles, zones, people, cameras);
        self.floors.push((name.to_owned(), floor));
    }

    /// Something that only a building has.
    pub(super) fn first_item(&self) -> Option<Part> {
        let item = self.item_counts().into_iter().find(|&(_, count)| count > 0).map(|(kind, _)| Part::Item(kind, 0));
        item.or(self.floors.first().map(|_| Part::Floor(0)))
    }

    /// A plan with the building and its grid view, and no cameras yet.
    pub(super) fn erect(&self) -> Checked<Plan> {
        let mut plan = Plan::new(1, 1, vec![Symbol::OUTSIDE], Symbol::built_in());
        self.equip(&mut plan)?;
        if self.item_counts().iter().map(|(_, count)| count).sum::<usize>() > MOST_ITEMS {
            return Err(
                Part::Top.blame("", Error::limit(format!("the building passes the limit of {MOST_ITEMS} items")))
            );
        }
        let mut floors = self.empty_floors()?;
        plan.floors.clone_from(&self.floors);
        let ruler = Ruler::of(self)?;
        let sources = self.fill(&plan, ruler, &mut floors)?;
        let building = Building::new(ruler.0, floors.clone(), rules(&plan), &[]).map_err(|fault| {
            let part = match fault.item {
                Source::Zone(place) => Part::Item("zone", sources[fault.floor].zones[place]),
                Source::Door(place) => Part::Item("door", sources[fault.floor].doors[place]),
            };
            part.blame(fault.key, Error::input(fault.message).with_help(fault.help))
        })?;
        let views = view::paint(self, &building, &sources, &mut plan)?;
        let site = Site { building: Arc::new(building), entries: self.entries(), items: floors, views };
        for (part, person) in Part::items("person", &self.people) {
            let floor = floor_of(&plan, part, &person.floor)?;
            site.standing_room(floor, person.at).map_err(|error| part.blame("at", error))?;
        }
        plan.site = Some(Arc::new(site));
        plan.show_floor(0);
        self.check_hubs(&plan).map(|()| plan)
    }

    fn empty_floors(&self) -> Checked<Vec<Items>> {
        let (mut floors, mut names) = (Vec::new(), FxHashSet::default());
        for (at, (name, entry)) in self.floors.iter().enumerate() {
            let part = Part::Floor(at);
            if at == MOST_FLOORS {
                return Err(part.blame("", Error::limit(format!("the plan passes the limit of {MOST_FLOORS} floors"))));
            }
            if name.trim().is_empty() || !names.insert(name) {
                return Err(part.refuse("", "a floor needs a name of its own"));
            }
            if at == 0 && entry.drawing.is_some() && self.drawing.is_some() {
                return Err(part.refuse("drawing", "the first floor has a drawing already, under [drawing]"));
            }
            entry.drawing.iter().try_for_each(|drawing| super::check_drawing(Part::Drawing(Some(at)), drawing))?;
            floors.push(Items {
                name: Some(name.clone()),
                elevation: part.number("elevation", entry.elevation, Bounds::PLACE)?.unwrap_or(0.0),
                ceiling: part.number("ceiling", entry.ceiling, Bounds::LENGTH)?,
                ..Items::default()
            });
        }
        floors.resize_with(floors.len().max(1), Items::default);
        Ok(floors)
    }

    /// Puts each item on its floor.
    fn fill(&self, plan: &Plan, ruler: Ruler, floors: &mut [Items]) -> Checked<Vec<Sources>> {
        let (mut sources, models) = (vec![Sources::default(); floors.len()], self.model_names());
        let solids = [("wall", SolidKind::Wall, &self.walls), ("obstacle", SolidKind::Obstacle, &self.obstacles)];
        for (key, kind, entries) in solids {
            for (part, entry) in Part::items(key, entries) {
                floors[floor_of(plan, part, &entry.floor)?].solids.push(items::solid(ruler, part, kind, entry)?);
            }
        }
        for (part, entry) in Part::items("window", &self.windows) {
            floors[floor_of(plan, part, &entry.floor)?].windows.push(items::window(ruler, part, entry)?);
        }
        for (at, (part, entry)) in Part::items("door", &self.doors).enumerate() {
            let floor = floor_of(plan, part, &entry.floor)?;
            floors[floor].doors.push(items::door(&models, ruler, part, entry)?);
            sources[floor].doors.push(at);
        }
        for (part, entry) in Part::items("pole", &self.poles) {
            floors[floor_of(plan, part, &entry.floor)?].poles.push(items::pole(ruler, part, entry)?);
        }
        for (part, entry) in Part::items("person", &self.people) {
            floors[floor_of(plan, part, &entry.floor)?].people.push(ruler.point(entry.at));
        }
        for (at, (part, entry)) in Part::items("zone", &self.zones).enumerate() {
            let (floor, zone) = (floor_of(plan, part, &entry.floor)?, items::zone(&models, ruler, part, entry)?);
            if entry.person == Some(true) {
                let free = zone.region.difference(&Region::union_all(floors[floor].solids.iter().map(|it| &it.region)));
                let middle = free.inner_point().ok_or_else(|| part.refuse("person", "the zone has no ground"))?;
                floors[floor].people.push(middle);
            }
            floors[floor].zones.push(zone);
            sources[floor].zones.push(at);
        }
        Ok(sources)
    }

    fn entries(&self) -> Entries {
        Entries {
            cell_size: self.cell_size,
            origin: self.origin,
            size: self.size,
            walls: self.walls.clone(),
            doors: self.doors.clone(),
            windows: self.windows.clone(),
            obstacles: self.obstacles.clone(),
            zones: self.zones.clone(),
            poles: self.poles.clone(),
            hubs: self.hubs.clone(),
            people: self.people.clone(),
        }
    }
}

fn rules(plan: &Plan) -> Rules {
    let (plain, stated) = (Rules::default(), plan.margins);
    Rules {
        need: Need {
            density: plan.default_density().unwrap_or(0.0),
            facing: None,
            max_side: stated.max_side.unwrap_or(plain.need.max_side),
            max_down: stated.max_down.unwrap_or(plain.need.max_down),
            target_height: plan.defaults.target_height.unwrap_or(plain.need.target_height),
        },
        standoff: stated.standoff.unwrap_or(plain.standoff),
        spacing: stated.spacing.unwrap_or(plain.spacing),
        clearance: stated.clearance.unwrap_or(plain.clearance),
        ceiling_mounts: plan.mounts == Mounts::Ceiling,
    }
}

/// The place of the floor that `part` names, or of the first.
pub(super) fn floor_of(plan: &Plan, part: Part, name: &Option<String>) -> Checked<usize> {
    let Some(name) = name else { return Ok(0) };
    let names = || plan.floors.iter().map(|(name, _)| name.as_str());
    names().position(|known| known == name).ok_or_else(|| {
        let help = match closest(name, names()) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => format!("add a table [floor.{}]", toml_edit::Key::new(name)),
        };
        part.blame("floor", Error::input(format!("there is no floor {}", quoted(name))).with_help(help))
    })
}
