//! The rules that a camera of a design may break, once it has been moved by hand or the job has changed around it.

use floorsight_building::{self as exact, Floor, Source, Survey, Zone};
use floorsight_geometry::Point;
use serde::Serialize;

use super::wiring::LONGEST_CABLE;
use super::{Wiring, called};
use crate::analysis::building::stands_in;
use crate::plan::{Camera, Plan};

/// Mounts are rounded to the millimetre, so one that is this near to the outline of a zone may be on either side of it.
const ROUNDING: f64 = 0.002;
/// A camera that is this near to a pole takes one of its places.
const ON_POLE: f64 = 0.02;

/// A rule that one camera breaks.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CameraFault {
    /// The camera's place among the cameras, from 0.
    pub camera: usize,
    /// The rule.
    pub rule: CameraRule,
    /// One sentence that names the camera, with no capital and no full stop. It may hold users' text.
    pub message: String,
}

/// How a camera can be at fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CameraRule {
    /// It is proposed, and has no price though other models have one.
    OffSale,
    /// It is proposed where there is nothing to hang it on, or where the plan allows no camera.
    NoMount,
    /// It is proposed out of doors, and is not made for that.
    Weather,
    /// It stands in a private zone.
    InPrivateZone,
    /// It has a zone that must be hidden in its picture.
    SeesPrivateZone,
    /// Its cable is over 90 m long.
    LongCable,
}

impl CameraRule {
    /// Whether breaking it leaves no answer, though the search itself does not mind it.
    pub(crate) fn rules_out(self) -> bool {
        !matches!(self, Self::SeesPrivateZone | Self::LongCable)
    }
}

/// How far from a pole a camera on `floor` may be and still hang on it. From a wall it is half as far again, for corners.
pub(crate) fn bracket(floor: &Floor) -> f64 {
    floor.rules.standoff + 0.12
}

/// What each of `cameras` breaks in `plan`. What they look into is known from their `survey`.
pub(crate) fn camera_faults(plan: &Plan, cameras: &[Camera], survey: Option<&Survey>) -> Vec<CameraFault> {
    let mut faults = Vec::new();
    let mut add = |camera: usize, rule, words: String| {
        faults.push(CameraFault { camera, rule, message: format!("{} {words}", called(plan, &cameras[camera])) });
    };
    let proposed = || cameras.iter().enumerate().filter(|(_, camera)| camera.is_proposed());
    for (place, camera) in proposed().filter(|(_, camera)| plan.has_prices() && plan.price_of(camera).is_none()) {
        let model = camera.model.map(|model| format!("its model \"{}\" is not for sale", plan.models[model].name));
        add(place, CameraRule::OffSale, format!("is proposed, but {}", model.as_deref().unwrap_or("has no model")));
    }
    let Some(building) = plan.building() else {
        let is_mount = plan.mount_rule();
        for (place, _) in proposed().filter(|(_, camera)| !plan.index(camera.cell).is_some_and(&is_mount)) {
            add(place, CameraRule::NoMount, "is on no mount".to_owned());
        }
        return faults;
    };
    // One run may keep new cameras out of some rooms, and those that are there hang no worse for it.
    let stated = plan.stated.as_ref().and_then(|stated| stated.site.as_ref()).map_or(building, |site| &site.building);
    let stands = Vec::from_iter(cameras.iter().map(|camera| plan.building_camera(camera)));
    let minds_weather = plan.models.iter().any(|model| model.outdoor.is_some());
    for (place, (camera, stand)) in cameras.iter().zip(&stands).enumerate() {
        let (floor, is_proposed) = (&building.floors[camera.floor], camera.is_proposed());
        let zone = |zone: usize| floor.called(Source::Zone(zone));
        let is_barred =
            |&at: &usize| stands_in(floor, at, stand.at) || is_proposed && is_within(&floor.zones[at], stand.at);
        if let Some(at) = floor.private.iter().map(|&(at, _)| at).find(is_barred) {
            add(place, CameraRule::InPrivateZone, format!("stands in {}, where no camera may", zone(at)));
        } else if let Some(why) = is_proposed.then(|| off_mount(&stated.floors[camera.floor], stand, &stands)).flatten()
        {
            add(place, CameraRule::NoMount, format!("is on no mount: {why}"));
        }
        let is_sheltered =
            !is_proposed || !minds_weather || camera.model.and_then(|it| plan.models[it].outdoor) == Some(true);
        if !is_sheltered && floor.zones.iter().any(|zone| zone.outdoor && is_within(zone, stand.at)) {
            add(place, CameraRule::Weather, "is out of doors, but its model is not made for that".to_owned());
        }
        for &at in survey.iter().flat_map(|survey| &survey.views[place].breaches) {
            add(place, CameraRule::SeesPrivateZone, format!("looks into {}, which must stay private", zone(at)));
        }
    }
    let Some(Wiring { cables, hubs, .. }) = Wiring::of(plan, cameras) else { return faults };
    for cable in cables.iter().filter(|cable| cable.is_too_long) {
        let ([length, most], hub) =
            ([cable.length, LONGEST_CABLE].map(|it| plan.units.length(it)), &hubs[cable.hub].name);
        let words = format!("needs {length} of cable to the nearest hub, \"{hub}\", and {most} is the most that works");
        add(cable.camera, CameraRule::LongCable, words);
    }
    faults
}

fn is_within(zone: &Zone, at: Point) -> bool {
    zone.region.contains(at) && zone.region.nearest_on_edge(at).is_some_and(|edge| edge.distance(at) > ROUNDING)
}

/// Why `camera`, which is one of `all`, cannot hang where it is, if it cannot. Anywhere along a wall will do.
fn off_mount(floor: &Floor, camera: &exact::Camera, all: &[exact::Camera]) -> Option<String> {
    let (at, height) = (camera.at, camera.optics.height.unwrap_or(0.0));
    let sharing =
        |pole: Point| all.iter().filter(|it| it.floor == camera.floor && it.at.distance(pole) < ON_POLE).count();
    let poles = || floor.poles.iter().filter(|pole| pole.at.distance(at) <= bracket(floor));
    if let Some(pole) = poles().find(|pole| pole.at.distance(at) < ON_POLE && sharing(pole.at) > pole.cameras) {
        return Some(format!("its pole carries {}, and has {}", pole.cameras, sharing(pole.at)));
    }
    if poles().any(|pole| pole.cameras > 0) {
        return None;
    }
    if let Some(zone) = floor.zones.iter().position(|zone| zone.mount == Some(false) && is_within(zone, at)) {
        return Some(format!("{} takes no cameras", floor.called(Source::Zone(zone))));
    }
    let is_over = |counts: &dyn Fn(&Zone) -> bool| {
        floor.zones.iter().any(|zone| counts(zone) && zone.region.distance(at) <= ROUNDING)
    };
    if floor.zones.iter().any(|zone| zone.mount == Some(true)) {
        return (!is_over(&|zone| zone.mount == Some(true))).then(|| "it is in no zone that takes cameras".to_owned());
    }
    let mut walls = floor.solids.iter().filter(|solid| solid.mount && solid.height >= height);
    let is_held = is_over(&|zone| zone.ceiling_mounts.unwrap_or(floor.rules.ceiling_mounts))
        || walls.any(|wall| wall.region.distance(at) <= 1.5 * bracket(floor));
    (!is_held).then(|| "there is no wall or pole to hang it on".to_owned())
}
