//! The cables from the cameras to the hubs, what each hub must carry, and the storage for the recordings.

use floorsight_building::{Building, SolidKind};
use floorsight_geometry::Vec2;
use serde::Serialize;

use crate::plan::{Camera, Plan, to_micrometre};

/// What is added to a cable for bends and ends.
const SLACK: f64 = 1.1;
/// The longest run of twisted pair, in metres.
pub(super) const LONGEST_CABLE: f64 = 90.0;
/// What a megabit a second fills in a day.
const GIGABYTES: f64 = 10.8;
const USUAL_DAYS: f64 = 30.0;

/// How the cameras of a design are connected and recorded.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Wiring {
    /// One for each proposed camera, if there is a hub.
    pub cables: Vec<Cable>,
    /// In the order of the plan. Each takes the cameras that are nearest to it, the existing ones too.
    pub hubs: Vec<HubLoad>,
    /// The metres of all cables.
    pub cable_length: f64,
    /// The megabits a second that all cameras send.
    pub mbps: f64,
    /// For how many days recordings are kept.
    pub days: f64,
    /// The gigabytes that those take.
    pub storage: f64,
    /// How many cameras are left out of `mbps` and `storage`, since no model gives their bit rate.
    pub unrated: usize,
}

/// The cable of one camera.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Cable {
    /// The camera's place among the cameras, from 0.
    pub camera: usize,
    /// The hub's place among the hubs, from 0.
    pub hub: usize,
    /// In metres: along the building's axes, up and down, and a tenth more, rounded up to a whole metre or foot.
    pub length: f64,
    /// The x and y of the camera, of the turn and of the hub.
    pub line: [[f64; 2]; 3],
    #[serde(skip)]
    pub(crate) is_too_long: bool,
}

/// What one switch or recorder must carry.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct HubLoad {
    /// Its name, or else as in `Hub 2`.
    pub name: String,
    /// The name of its floor, if the building names its floors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<String>,
    /// Its x and y.
    pub position: [f64; 2],
    /// Its cameras.
    pub channels: usize,
    /// What they draw.
    pub watts: f64,
    /// How many of them are left out of `watts`, since no model gives their power.
    pub unrated: usize,
    #[serde(skip)]
    pub(crate) level: usize,
}

impl Plan {
    /// The cables, hubs and storage for its cameras as they stand, if it has a hub or a camera with a bit rate.
    pub fn wiring(&self) -> Option<Wiring> {
        Wiring::of(self, &self.cameras)
    }
}

impl Wiring {
    pub(super) fn of(plan: &Plan, cameras: &[Camera]) -> Option<Self> {
        let rates = Vec::from_iter(cameras.iter().filter_map(|camera| plan.models[camera.model?].mbps));
        let (hubs, cables) = plan.building().map(|building| connect(plan, building, cameras)).unwrap_or_default();
        if hubs.is_empty() && rates.is_empty() {
            return None;
        }
        let mbps = to_micrometre(rates.iter().sum()) + 0.0;
        let days = plan.terms.as_ref().and_then(|terms| terms.days).unwrap_or(USUAL_DAYS);
        Some(Self {
            cable_length: to_micrometre(cables.iter().map(|cable| cable.length).sum()) + 0.0,
            cables,
            hubs,
            mbps,
            days,
            storage: to_micrometre(mbps * GIGABYTES * days),
            unrated: cameras.len() - rates.len(),
        })
    }

    /// The cable of the camera at `place`, if it has one.
    #[cfg(feature = "render")]
    pub(crate) fn cable(&self, place: usize) -> Option<&Cable> {
        self.cables.binary_search_by_key(&place, |cable| cable.camera).ok().map(|at| &self.cables[at])
    }
}

fn connect(plan: &Plan, building: &Building, cameras: &[Camera]) -> (Vec<HubLoad>, Vec<Cable>) {
    let load = |(place, (level, hub)): (usize, (usize, &crate::plan::HubEntry))| {
        let (floor, name) = (&building.floors[level], hub.name.clone().unwrap_or_else(|| format!("Hub {}", place + 1)));
        let load =
            HubLoad { name, floor: floor.name.clone(), position: hub.at, channels: 0, watts: 0.0, unrated: 0, level };
        (load, (building.from_map(hub.at), floor.elevation + hub.height.unwrap_or(0.0)))
    };
    let ((mut hubs, spots), mut cables): ((Vec<_>, Vec<_>), _) =
        (plan.hubs().enumerate().map(load).unzip(), Vec::new());
    if hubs.is_empty() {
        return (hubs, cables);
    }
    let axis = axis(building);
    for (place, camera) in cameras.iter().enumerate() {
        let stand = plan.building_camera(camera);
        let height = building.floors[camera.floor].elevation + stand.optics.height.unwrap_or(0.0);
        let runs = spots.iter().enumerate().map(|(hub, &(at, own_height))| {
            let way = at - stand.at;
            (hub, SLACK * (way.dot(axis).abs() + way.cross(axis).abs() + (height - own_height).abs()))
        });
        let Some((hub, run)) = runs.min_by(|one, other| one.1.total_cmp(&other.1)) else { continue };
        let (load, watts) = (&mut hubs[hub], camera.model.and_then(|model| plan.models[model].watts));
        load.channels += 1;
        load.watts = to_micrometre(load.watts + watts.unwrap_or(0.0));
        load.unrated += usize::from(watts.is_none());
        let (end, units) = (spots[hub].0, plan.units);
        // Both ways round are as long, so the one that turns in a room is shown.
        let (along, zones) = (axis * (end - stand.at).dot(axis), &building.floors[camera.floor].zones);
        let turns = [stand.at + along, end - along];
        let turn = turns.into_iter().find(|&at| zones.iter().any(|zone| !zone.outdoor && zone.region.contains(at)));
        cables.extend(camera.is_proposed().then(|| Cable {
            camera: place,
            hub,
            length: to_micrometre((units.of_metres(run) - 1e-4).ceil().max(1.0) * units.size()),
            line: [stand.at, turn.unwrap_or(turns[0]), end].map(|at| building.to_map(at)),
            is_too_long: run > LONGEST_CABLE + 1e-4,
        }));
    }
    (hubs, cables)
}

/// The direction that the most metres of wall run along or across. Without walls, the outlines of the zones count.
fn axis(building: &Building) -> Vec2 {
    let floors = || building.floors.iter();
    let walls = floors().flat_map(|floor| &floor.solids).filter(|solid| solid.kind == SolidKind::Wall);
    let mut regions = Vec::from_iter(walls.map(|wall| &wall.region));
    if regions.is_empty() {
        regions.extend(floors().flat_map(|floor| &floor.zones).map(|zone| &zone.region));
    }
    // For each whole degree, the metres and the longest edge.
    let mut bins = [(0.0, Vec2::ZERO); 90];
    for way in regions.into_iter().flat_map(|region| region.edges()).map(|edge| edge.p1 - edge.p0) {
        let bin = &mut bins[way.atan2().to_degrees().round().rem_euclid(90.0) as usize];
        *bin = (bin.0 + way.length(), if way.length() > bin.1.length() { way } else { bin.1 });
    }
    let most = bins.into_iter().rev().max_by(|one, other| one.0.total_cmp(&other.0)).filter(|bin| bin.0 > 0.0);
    most.map_or(Vec2::new(1.0, 0.0), |(_, way)| way.normalize())
}
