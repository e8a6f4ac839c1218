//! The signs that a drawing was misread, which show in the building whatever it was traced from.

use floorsight_building::{Building, Floor, SolidKind};
use floorsight_geometry::near::along;
use floorsight_geometry::{Locator, Region};

use super::Format;
use super::census::{Census, areas_of};
use crate::message::Hint;
use crate::plan::Plan;

/// In metres: a wall or a camera that is further from all floor belongs to a room that was lost.
const WALL_REACH: f64 = 1.5;
const CAMERA_REACH: f64 = 3.0;

/// No more than this share of the walls, or of the cameras, may lie so far.
const MOST_LOST: f64 = 0.4;

/// So many areas that no doorway joins are fragments, unless one on each floor has this share of it.
const FRAGMENTS: usize = 24;
const MAIN_SHARE: f64 = 0.5;

/// At about how many points the walls of a floor are tested.
const SAMPLES: f64 = 2000.0;

/// What looks wrong in the building of `plan`, which was read from `format`, and what to try.
pub(super) fn of(plan: &Plan, format: Format) -> Vec<String> {
    let Some(building) = plan.building() else { return Vec::new() };
    let mut zones = building.floors.iter().flat_map(|floor| &floor.zones).peekable();
    // The buildings of a site are solid, and its tracer has doubts of its own.
    if zones.peek().is_some() && zones.all(|zone| zone.outdoor) {
        return Vec::new();
    } else if let Some(suspicion) = Census::of(plan).suspicion(format) {
        return vec![suspicion];
    }
    // A model says what its walls and rooms are, so nothing else is taken for them.
    if format == Format::Ifc {
        return Vec::new();
    }
    let (gap, crop) = (Hint::Gap.named(), Hint::Crop.named());
    let lines = if format == Format::Image { Hint::Threshold.named() } else { Hint::Legend.named() };
    let mut doubts = Vec::new();
    let [lost, all] =
        building.floors.iter().map(lost_walls).fold([0.0; 2], |sum, own| [sum[0] + own[0], sum[1] + own[1]]);
    if lost > MOST_LOST * all {
        let share = (100.0 * lost / all).round();
        doubts.push(format!(
            "{share}% of the walls border no floor, so rooms are lost or other lines are taken for walls; \
             check the scale, raise {gap}, or try {lines} or {crop}"
        ));
    }
    if let Some(count) = building.floors.iter().find_map(fragments) {
        doubts.push(format!(
            "the floor is in {count} fragments that no doorway joins, so doors are missed or other lines are taken \
             for walls; check the scale, or try {lines} or {crop}"
        ));
    }
    let (astray, cameras) = (cameras_astray(plan, building), plan.cameras.len());
    if astray as f64 > MOST_LOST * cameras as f64 {
        doubts.push(format!("{astray} of {cameras} cameras are far from any floor; raise {gap}, or try {lines}"));
    }
    doubts
}

/// The metres of the faces of walls that are far from the ground of `floor`, and of all.
fn lost_walls(floor: &Floor) -> [f64; 2] {
    let walls = floor.solids.iter().filter(|solid| solid.kind == SolidKind::Wall).map(|solid| &solid.region);
    let all: f64 = walls.clone().map(Region::perimeter).sum();
    let (ground, step) = (Locator::new(&floor.ground), (all / SAMPLES).max(0.5));
    let lost = walls.flat_map(Region::edges).map(|edge| {
        let points = Vec::from_iter(along(edge, step));
        edge.length() * points.iter().filter(|&&at| !ground.is_near(at, WALL_REACH)).count() as f64
            / points.len() as f64
    });
    [lost.sum(), all]
}

fn fragments(floor: &Floor) -> Option<usize> {
    let areas = Vec::from_iter(areas_of(floor).into_iter().map(|(area, _)| area));
    let is_main = |area: &f64| *area >= MAIN_SHARE * floor.ground.area();
    (areas.len() >= FRAGMENTS && !areas.iter().any(is_main)).then_some(areas.len())
}

fn cameras_astray(plan: &Plan, building: &Building) -> usize {
    let distance =
        |camera| building.floors[plan.building_camera(camera).floor].ground.distance(plan.building_camera(camera).at);
    plan.cameras.iter().filter(|camera| distance(camera) > CAMERA_REACH).count()
}
