//! One floor of a building as the page draws it, and what the cameras see there. Places are in the plan's metres.

use std::collections::BTreeSet;

use floorsight_building::{Building, Floor, Sight, SolidKind, Source, Survey, TaskView};
use floorsight_geometry::Region;
use serde_json::{Value, json};

use super::spaces::findings;
use crate::{Plan, PlanBuilder};

/// What the page shows of a building with nothing in it.
const BLANK: [f64; 4] = [0.0, 0.0, 30.0, 20.0];

/// In metres: the room that is left around the items.
const MARGIN: f64 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Storey<'a> {
    pub(super) building: &'a Building,
    pub(super) place: usize,
}

impl<'a> Storey<'a> {
    /// The floor called `name`, or else the first.
    pub(super) fn of(building: &'a Building, name: &str) -> Self {
        let place = building.floors.iter().position(|floor| floor.name.as_deref() == Some(name));
        Self { building, place: place.unwrap_or(0) }
    }

    pub(super) fn floor(self) -> &'a Floor {
        &self.building.floors[self.place]
    }

    /// The rings of all `regions`, to the millimetre. They are filled by the non-zero rule, so they may overlap.
    pub(super) fn rings<'b>(self, regions: impl IntoIterator<Item = &'b Region>) -> Vec<Vec<[f64; 2]>> {
        let corner = |point| self.building.to_map(point).map(|metres| (metres * 1e3).round() / 1e3 + 0.0);
        regions.into_iter().flat_map(Region::rings).map(|ring| ring.into_iter().map(corner).collect()).collect()
    }

    /// All that no camera changes. `items` are those of the plan.
    pub(super) fn outline(self, key: &str, items: &PlanBuilder) -> Value {
        let (building, floor) = (self.building, self.floor());
        let solids = |layer: &str| {
            let own = floor.solids.iter().filter(|solid| match solid.kind {
                SolidKind::Door(_) => layer == "door",
                SolidKind::Obstacle => layer == "obstacle",
                SolidKind::Wall if solid.sight == Sight::Solid => layer == "wall",
                SolidKind::Wall | SolidKind::Window => layer == "glass",
            });
            self.rings(own.map(|solid| &solid.region))
        };
        let layers = json!({
            "ground": self.rings([&floor.ground]), "private": self.rings(floor.private.iter().map(|(_, ground)| ground)),
            "outdoor": self.rings(floor.zones.iter().filter(|zone| zone.outdoor).map(|zone| &zone.region)),
            "wall": solids("wall"), "glass": solids("glass"), "door": solids("door"), "obstacle": solids("obstacle"),
        });
        let rooms = floor.zones.iter().enumerate().filter_map(|(place, zone)| {
            // A name keeps clear of the zones within its own.
            let bounds = zone.region.bounds();
            let inner = floor
                .zones
                .iter()
                .map(|other| &other.region)
                .filter(|other| other.bounds() != bounds && bounds.contains_rect(other.bounds()));
            let free = zone.region.difference(&Region::union_all(inner));
            let at = building.to_map(free.inner_point().or_else(|| zone.region.inner_point())?);
            Some(json!({ "place": place, "at": at, "width": bounds.width() }))
        });
        let bounds = floor.bounds.inflate(MARGIN, MARGIN);
        let corners = [(bounds.x0, bounds.y0), (bounds.x1, bounds.y1)].map(|corner| building.to_map(corner.into()));
        let (findings, more_findings) = findings(self, items);
        json!({
            "key": key, "box": if floor.bounds.is_zero_area() { &BLANK } else { corners.as_flattened() },
            "floors": Vec::from_iter(building.floors.iter().filter_map(|floor| floor.name.as_deref())),
            "is_empty": building.floors.iter().all(|floor| floor.ground.is_empty()),
            "layers": layers, "rooms": Value::from_iter(rooms), "findings": findings, "more_findings": more_findings,
        })
    }

    /// What the `survey` of `plan` has found, with a stand for each camera, and the view of that in `focus`.
    pub(super) fn sight(self, plan: &Plan, survey: &Survey, focus: Option<usize>) -> Value {
        let stands = survey.cameras.iter().zip(&survey.views).map(|(camera, view)| {
            let heads =
                camera.heads.iter().map(|head| json!({ "heading": head.heading, "fov": head.fov, "tilt": head.tilt }));
            let own = Self { place: camera.floor, ..self };
            json!({
                "at": self.building.to_map(camera.at), "heads": Value::from_iter(heads),
                "seen_area": view.served.area(), "alone_area": view.alone_area,
                "masks": BTreeSet::from_iter(view.masks.iter().map(|mask| own.zone_name(mask.zone))),
            })
        });
        let shown = focus
            .filter(|&camera| survey.cameras[camera].floor == self.place)
            .map(|camera| &survey.views[camera].served);
        let (here, total) = (&survey.floors[self.place], survey.total);
        let missed = here.demands.iter().filter(|demand| !demand.holds).map(|demand| &demand.missed);
        let views = json!({
            "seen": self.rings([&here.seen]), "blind": self.rings(here.blind.iter().map(|(area, _)| area)),
            "view": self.rings(shown), "missed": self.rings(missed),
            "exposed": self.rings(here.zones.iter().map(|zone| &zone.exposed)),
        });
        let share = json!({
            "percent": percent(total.seen_weight, total.weight), "area": total.area, "weight": 100.0 * total.weight,
        });
        let zones =
            (0..survey.floors.len()).flat_map(|place| Self { place, ..self }.zones(plan, survey, place == self.place));
        json!({ "cameras": Value::from_iter(stands), "views": views, "floor": share, "zones": Value::from_iter(zones) })
    }

    fn zone_name(self, zone: usize) -> String {
        self.floor().zones[zone].title().map_or_else(|| format!("Zone {}", zone + 1), str::to_owned)
    }

    /// Each zone, and each door that must be seen.
    fn zones(self, plan: &Plan, survey: &Survey, is_shown: bool) -> Vec<Value> {
        let (floor, found) = (self.floor(), &survey.floors[self.place]);
        let seen_by = |source: Source| {
            let (_, demand) = floor.demands.iter().zip(&found.demands).find(|(demand, _)| demand.source == source)?;
            let TaskView { camera, distance, side, down, density } = demand.task?;
            let camera = plan.place_in_file(camera);
            Some(json!({ "camera": camera, "distance": distance, "side": side, "down": down, "density": density }))
        };
        let zones = floor.zones.iter().zip(&found.zones).enumerate().map(|(place, (zone, found))| {
            json!({
                "name": self.zone_name(place), "seen_by": seen_by(Source::Zone(place)),
                "must": zone.asks.must.map(|must| format!("{must:?}").to_lowercase()), "is_met": found.holds,
                "place": is_shown.then_some(place), "area": found.amount.area,
                "percent": percent(found.amount.seen_area, found.amount.area),
            })
        });
        let doors = floor.demands.iter().zip(&found.demands).filter_map(|(demand, found)| {
            let Source::Door(place) = demand.source else { return None };
            let area = demand.sides[found.side].area();
            Some(json!({
                "name": floor.doors[place].name.clone().unwrap_or_else(|| format!("Door {}", place + 1)),
                "seen_by": seen_by(demand.source),
                "must": "see", "is_met": found.holds, "area": area, "percent": percent(area - found.missed.area(), area),
            }))
        });
        zones.chain(doors).collect()
    }
}

/// Slivers of rounding do not keep a share from being all or nothing.
fn percent(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { (1e5 * part / whole).round() / 1e3 } else { 0.0 }
}
