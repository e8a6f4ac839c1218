//! One floor of a building as the page draws it, and what the cameras see there. Places are in the plan's metres.

use floorsight_building::{self as exact, Building, Floor, Sight, SolidKind, Source, Survey, TaskView};
use floorsight_geometry::{Point, Region, simplified};
use serde::Serialize;

use super::refusal::labelled;
use super::sight::{Aim, Focus, Seen, Shading, Stand, Views, Zone};
use super::spaces::{Space, findings};
use crate::analysis::building::why_unmet;
use crate::plan::Must;
use crate::render::fitting::{Fitting, least_density, numbers};
use crate::render::lens_svg;
use crate::{Plan, PlanBuilder};

pub(super) type Rings = Vec<Vec<[f64; 2]>>;

/// Of the demands that fail, so many say why.
const MOST_EXPLAINED: usize = 5;

/// What the page shows of a building with nothing in it.
const BLANK: [f64; 4] = [0.0, 0.0, 30.0, 20.0];

/// In metres: the room that is left around the items.
const MARGIN: f64 = 0.5;

/// In metres: how far the shading of all views may lie from their curves, which have far more corners than a page shows.
const SLACK: f64 = 0.002;
const DRAG_SLACK: f64 = 0.01;

/// All of one floor that no camera changes.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Building"))]
pub(super) struct Outline {
    key: String,
    /// Left, bottom, right and top.
    r#box: [f64; 4],
    /// The names of all floors.
    floors: Vec<String>,
    /// Whether no floor has ground.
    is_empty: bool,
    layers: Layers,
    rooms: Vec<Label>,
    findings: Vec<Space>,
    more_findings: usize,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Layers {
    ground: Rings,
    outdoor: Rings,
    ignored: Rings,
    private: Rings,
    obstacle: Rings,
    wall: Rings,
    glass: Rings,
    door: Rings,
}

/// Where the name of a zone goes.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "RoomLabel"))]
struct Label {
    /// Among the zones of its floor.
    place: usize,
    at: [f64; 2],
    width: f64,
}

/// What is asked about the camera that is selected.
#[derive(Clone, Copy)]
pub(super) struct Interest {
    /// Its place among the cameras that are not to be removed.
    pub(super) camera: Option<usize>,
    pub(super) head: usize,
    pub(super) is_dragging: bool,
}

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
    pub(super) fn rings<'b>(self, regions: impl IntoIterator<Item = &'b Region>) -> Rings {
        self.on_map(regions.into_iter().flat_map(Region::rings))
    }

    fn on_map(self, rings: impl Iterator<Item = Vec<Point>>) -> Rings {
        let corner = |point| self.building.to_map(point).map(|metres| (metres * 1e3).round() / 1e3 + 0.0);
        rings.map(|ring| ring.into_iter().map(corner).collect()).collect()
    }

    /// All that no camera changes. `items` are those of the plan.
    pub(super) fn outline(self, key: &str, items: &PlanBuilder) -> Outline {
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
        let ignored = floor.pieces.iter().filter(|piece| piece.weight == 0.0).map(|piece| &piece.region);
        let layers = Layers {
            ground: self.rings([&floor.ground]),
            outdoor: self.rings(floor.zones.iter().filter(|zone| zone.outdoor).map(|zone| &zone.region)),
            ignored: self.rings(ignored),
            private: self.rings(floor.private.iter().map(|(_, ground)| ground)),
            obstacle: solids("obstacle"),
            wall: solids("wall"),
            glass: solids("glass"),
            door: solids("door"),
        };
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
            Some(Label { place, at, width: bounds.width() })
        });
        let bounds = floor.bounds.inflate(MARGIN, MARGIN);
        let [[left, bottom], [right, top]] =
            [(bounds.x0, bounds.y0), (bounds.x1, bounds.y1)].map(|corner| building.to_map(corner.into()));
        let (findings, more_findings) = findings(self, items);
        Outline {
            key: key.to_owned(),
            r#box: if floor.bounds.is_zero_area() { BLANK } else { [left, bottom, right, top] },
            floors: building.floors.iter().filter_map(|floor| floor.name.clone()).collect(),
            is_empty: building.floors.iter().all(|floor| floor.ground.is_empty()),
            layers,
            rooms: rooms.collect(),
            findings,
            more_findings,
        }
    }

    /// What the `survey` of `plan` has found.
    pub(super) fn seen(self, plan: &Plan, survey: &Survey, interest: Interest) -> Seen {
        let stands = survey.cameras.iter().zip(&survey.views).map(|(camera, view)| {
            let optics = camera.optics;
            let aim = |&exact::Head { heading, tilt, fov }| Aim {
                heading,
                fov,
                tilt: optics.vertical_fov_at(fov).map(|_| tilt),
            };
            let zoom = (optics.fov[0] < optics.fov[1]).then_some(optics.fov);
            Stand::new(
                self.building.to_map(camera.at),
                camera.heads.iter().map(aim).collect(),
                zoom,
                view.served.area(),
            )
        });
        let shown = interest.camera.filter(|&camera| survey.cameras[camera].floor == self.place);
        let (here, total) = (&survey.floors[self.place], survey.total);
        let slack = if interest.is_dragging { DRAG_SLACK } else { SLACK };
        let rough = |ring: Vec<Point>| simplified(&ring, slack);
        let views = Views {
            seen: self.on_map(here.seen.rings().map(rough)),
            blind: self.on_map(here.blind.iter().flat_map(|(area, _)| area.rings()).map(rough)),
            view: self.rings(shown.map(|camera| &survey.views[camera].served)),
            missed: self.rings(here.demands.iter().filter(|demand| !demand.holds).map(|demand| &demand.missed)),
            exposed: self.rings(here.zones.iter().map(|zone| &zone.exposed)),
        };
        let mut reasons = if interest.is_dragging { 0 } else { MOST_EXPLAINED };
        let zones = (0..survey.floors.len()).flat_map(|place| Self { place, ..self }.zones(plan, survey, &mut reasons));
        Seen {
            stands: stands.collect(),
            shading: Shading { views: Some(views), ..Shading::default() },
            share: [percent(total.seen_weight, total.weight), total.area],
            zones: zones.collect(),
            focus: interest.camera.and_then(|camera| self.focus(plan, survey, camera, interest)),
        }
    }

    fn focus(self, plan: &Plan, survey: &Survey, camera: usize, interest: Interest) -> Option<Focus> {
        let fitting = Fitting::all(plan.units, self.building, survey).nth(camera)?;
        let head = fitting.camera.heads.len().checked_sub(1).map(|last| interest.head.min(last));
        let detail = if interest.is_dragging { 1.0 } else { 2.0 };
        let masked = fitting.masked_zones().join(", ");
        let room = Some(fitting.room()).filter(|room| !room.is_empty()).map(|room| format!("{room}, "));
        let about = [
            Some(Focus::sees(plan.units, fitting.view.served.area(), fitting.view.alone_area)),
            (!masked.is_empty()).then(|| format!("Its picture needs a mask over {masked}.")),
            (!interest.is_dragging).then(|| format!("Where: {}{}.", room.unwrap_or_default(), fitting.support())),
        ];
        Some(Focus {
            camera: plan.place_in_file(camera),
            lens: head.map(|head| lens_svg(fitting.floor, survey, [camera, head], detail)),
            about: about.into_iter().flatten().collect(),
        })
    }

    /// Each zone, and each door that must be seen. Up to so many `reasons` are given for those that fail.
    fn zones(self, plan: &Plan, survey: &Survey, reasons: &mut usize) -> Vec<Zone> {
        let (floor, found) = (self.floor(), &survey.floors[self.place]);
        let Some(entries) = plan.site.as_ref().map(|site| &site.entries) else { return Vec::new() };
        let zone_places = self.places(entries.zones.iter().map(|zone| &zone.floor));
        let door_places = self.places(entries.doors.iter().map(|door| &door.floor));
        let storey = plan.floor_name(self.place).map(|name| format!(", {name}")).unwrap_or_default();
        let has_cameras = survey.cameras.iter().any(|camera| camera.floor == self.place);
        let mut detail = |source: Source| {
            let place = floor.demands.iter().position(|demand| demand.source == source)?;
            let demand = &found.demands[place];
            if demand.holds || !has_cameras {
                return demand.task.map(|task| task_in_words(plan, task));
            }
            *reasons = reasons.checked_sub(1)?;
            why_unmet(plan, survey, self.place, place).map(|why| labelled(&why))
        };
        let mut all = Vec::new();
        for (place, (zone, found)) in floor.zones.iter().zip(&found.zones).enumerate() {
            let name = zone.title().map_or_else(|| format!("Zone {}", place + 1), str::to_owned) + &storey;
            let must = zone.asks.must.map(|must| match must {
                exact::Must::See => Must::See,
                exact::Must::Hide => Must::Hide,
                exact::Must::Mask => Must::Mask,
            });
            let share = [percent(found.amount.seen_area, found.amount.area), found.amount.area];
            let mut row = Zone::new(name, must.zip(found.holds), share, plan.units);
            (row.item, row.detail) = (Some(format!("zone/{}", zone_places[place])), detail(Source::Zone(place)));
            all.push(row);
        }
        for (demand, found) in floor.demands.iter().zip(&found.demands) {
            let (Source::Door(place), patch) = (demand.source, &demand.sides[found.side]) else { continue };
            let room =
                || floor.room_at(patch.centroid()).map_or(format!("Door {}", place + 1), |it| format!("Door to {it}"));
            let name = floor.doors[place].name.clone().unwrap_or_else(room) + &storey;
            let share = [percent(patch.area() - found.missed.area(), patch.area()), patch.area()];
            let mut row = Zone::new(name, Some((Must::See, found.holds)), share, plan.units);
            (row.item, row.detail) = (Some(format!("door/{}", door_places[place])), detail(demand.source));
            row.patch = self.rings([patch]);
            all.push(row);
        }
        all
    }

    /// Whether an item that names this `floor` is here.
    pub(super) fn holds(self, floor: &Option<String>) -> bool {
        if floor.is_some() { *floor == self.floor().name } else { self.place == 0 }
    }

    /// The places of those that are here, among items that name these `floors`.
    fn places<'b>(self, floors: impl Iterator<Item = &'b Option<String>>) -> Vec<usize> {
        floors.enumerate().filter(|(_, floor)| self.holds(floor)).map(|(place, _)| place).collect()
    }
}

/// As in "C02 at 8.7 m, 29° from the side, 10° from above, 418 px/m."
fn task_in_words(plan: &Plan, TaskView { camera, distance, side, down, density }: TaskView) -> String {
    let number = || numbers(plan.cameras.iter().map(|camera| camera.name.as_deref()))[camera];
    let name = plan.cameras[camera].name.clone().unwrap_or_else(|| format!("Camera {}", number()));
    let side = side.map(|side| format!(", {side:.0}° from the side")).unwrap_or_default();
    let density = if density > 0.0 { format!(", {}", least_density(plan.units, density)) } else { String::new() };
    format!("{name} at {}{side}, {down:.0}° from above{density}.", plan.units.length(distance))
}

/// Slivers of rounding do not keep a share from being all or nothing.
fn percent(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { (1e5 * part / whole).round() / 1e3 } else { 0.0 }
}
