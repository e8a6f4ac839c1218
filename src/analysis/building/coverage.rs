//! A survey as the coverage of an answer: its shares, zones, blind areas and unseen doors.

use std::cmp::Reverse;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use floorsight_base::sort::SortOn;
use floorsight_building::{self as building, Amount, Building, Floor, Source, Survey};
use floorsight_geometry::{Point, Region, Vec2};

use crate::analysis::cameras::{MOST_AREAS, as_runs, blind_cells, in_tenths};
use crate::analysis::{BlindArea, Coverage, Share, TaskView, UnseenDoor, Zone};
use crate::plan::{Cell, Kind, Must, Plan, Task};

/// Fewer square metres than this, or a smaller share, are an error of rounding.
const NO_AREA: f64 = 1e-4;
const NO_SHARE: f64 = 1e-5;

/// Weighted square metres as whole weighted square decimetres.
pub(super) fn weight(square_metres: f64) -> u64 {
    (square_metres * 100.0).round() as u64
}

/// To the square centimetre.
pub(super) fn square_metres(area: f64) -> f64 {
    (area * 1e4).round() / 1e4 + 0.0
}

/// The number of cells of the grid view that `area` would fill.
pub(super) fn cells(plan: &Plan, area: f64) -> u64 {
    (area / plan.cell_size.powi(2)).round() as u64
}

/// The cell of the grid view that holds `point`, or the nearest.
pub(super) fn cell_of(plan: &Plan, building: &Building, point: Point) -> Cell {
    let Cell { row, col } = plan.cell_at(plan.in_cells(building.to_map(point)));
    Cell::new(row.clamp(0, plan.rows as i32 - 1), col.clamp(0, plan.cols as i32 - 1))
}

/// The name of a zone or a door, or else its kind and its number.
pub(super) fn title(floor: &Floor, source: Source) -> String {
    let name = match source {
        Source::Zone(place) => floor.zones[place].title(),
        Source::Door(place) => floor.doors[place].name.as_deref(),
    };
    name.map_or_else(|| floor.called(source), str::to_owned)
}

/// What the zones and the doors of a coverage stand for, each with the place of its floor.
pub(super) fn sources(building: &Building) -> [Vec<(usize, Source)>; 2] {
    let floors = || building.floors.iter().enumerate();
    let zones = floors().flat_map(|(at, floor)| (0..floor.zones.len()).map(move |zone| (at, Source::Zone(zone))));
    let demands = floors().flat_map(|(at, floor)| floor.demands.iter().map(move |demand| (at, demand.source)));
    [zones.collect(), demands.filter(|(_, source)| matches!(source, Source::Door(_))).collect()]
}

pub(super) fn coverage(plan: &Plan, building: &Building, survey: Survey) -> Coverage {
    let [zones, doors] = sources(building).map(Vec::into_iter);
    let zone = |(floor, source)| zone(plan, building, &survey, floor, source);
    let mut seen = FixedBitSet::with_capacity(plan.grid.len());
    let in_view = plan.cells_in(&survey.floors[plan.view_floor()].seen);
    seen.extend(in_view.into_iter().filter(|&index| plan.symbol(index).kind == Kind::Floor));
    Coverage {
        floor: share(plan, survey.total),
        zones: zones.map(zone).collect(),
        doors: doors.map(zone).collect(),
        blind_areas: blind_areas(plan, building, &survey),
        blind_runs: as_runs(plan, &blind_cells(plan, &seen)),
        seen,
        cols: plan.cols,
        survey: Some(Arc::new(survey)),
    }
}

fn share(plan: &Plan, amount: Amount) -> Share {
    let Amount { area, seen_area, weight: all, seen_weight } = amount;
    let percent = match (area - seen_area < NO_AREA.max(NO_SHARE * area), all > 0.0) {
        (true, _) => 100.0,
        (false, true) => 100.0 * seen_weight / all,
        (false, false) => 100.0 * seen_area / area,
    };
    Share {
        cells: cells(plan, area),
        seen_cells: cells(plan, seen_area),
        area: square_metres(area),
        seen_area: square_metres(seen_area),
        weight: weight(all),
        seen_weight: weight(seen_weight),
        percent,
        partial: false,
        is_of_building: true,
        units: plan.units,
    }
}

/// A zone, or the ground in front of a door that must be seen.
fn zone(plan: &Plan, building: &Building, survey: &Survey, place: usize, source: Source) -> Zone {
    let (floor, found) = (&building.floors[place], &survey.floors[place]);
    let asks = floor.asks(source);
    let demand = floor.demands.iter().zip(&found.demands).find(|(demand, _)| demand.source == source);
    let (symbol, name, amount, verdict) = match source {
        Source::Zone(zone) => {
            let has_camera = || survey.cameras.iter().any(|it| it.floor == place && stands_in(floor, zone, it.at));
            let holds = found.zones[zone].holds.map(|holds| holds && !has_camera());
            (plan.zone_symbol(place, zone), &floor.zones[zone].name, found.zones[zone].amount, holds)
        }
        Source::Door(door) => {
            let area = demand.map_or(0.0, |(demand, found)| demand.sides[found.side].area());
            let seen_area = (area - demand.map_or(0.0, |(_, found)| found.missed.area())).max(0.0);
            let amount = Amount { area, seen_area, ..Amount::default() };
            ("+", &floor.doors[door].name, amount, demand.map(|(_, found)| found.holds))
        }
    };
    let is_private = matches!(asks.must, Some(building::Must::Hide | building::Must::Mask));
    let several = demand.filter(|(demand, _)| demand.views > 1);
    let mut share = share(plan, amount);
    if is_private && amount.seen_area == 0.0 {
        share.percent = 0.0;
    }
    Zone {
        symbol: symbol.to_owned(),
        name: name.clone(),
        floor: floor.name.clone(),
        must: asks.must.map(must),
        task: asks.task.map(|task| if task == building::Task::Face { Task::Face } else { Task::Plate }),
        verdict,
        share,
        density: Some(asks.over(floor.rules.need).density).filter(|&density| density > 0.0 && !is_private),
        least_density: demand.and_then(|(_, found)| found.least_density).map(in_tenths),
        views: several.map(|(demand, _)| demand.views.into()),
        least_views: several.map(|(_, found)| found.least_views.into()),
        seen_by: demand.and_then(|(_, found)| found.task).map(task_view),
    }
}

/// Whether a camera `at` a point stands in `zone`, whose views are to be masked.
pub(in crate::analysis) fn stands_in(floor: &Floor, zone: usize, at: Point) -> bool {
    floor.zones[zone].asks.must == Some(building::Must::Mask)
        && floor.private.iter().any(|(place, ground)| *place == zone && ground.contains(at))
}

fn must(must: building::Must) -> Must {
    match must {
        building::Must::See => Must::See,
        building::Must::Hide => Must::Hide,
        building::Must::Mask => Must::Mask,
    }
}

fn task_view(view: building::TaskView) -> TaskView {
    let degrees = |angle: f64| (angle * 10.0).round() / 10.0 + 0.0;
    TaskView {
        camera: view.camera,
        distance: (view.distance * 100.0).round() / 100.0,
        side: view.side.map(degrees),
        down: degrees(view.down),
        density: in_tenths(view.density),
    }
}

fn blind_areas(plan: &Plan, building: &Building, survey: &Survey) -> Vec<BlindArea> {
    let floors = building.floors.iter().zip(&survey.floors);
    let mut areas = Vec::from_iter(floors.flat_map(|(floor, found)| found.blind.iter().map(move |area| (floor, area))));
    areas.sort_on(|area| Reverse(area.1.1));
    let describe = |(floor, (region, heavy)): (&Floor, &(Region, f64))| {
        let (inside, bounds) = (region.inner_point()?, region.bounds());
        let corners = [Point::new(bounds.x0, bounds.y1), Point::new(bounds.x1, bounds.y0)];
        Some(BlindArea {
            floor: floor.name.clone(),
            room: floor.room_at(inside).map(str::to_owned),
            at: cell_of(plan, building, inside),
            position: Some(building.to_map(inside)),
            bounds: corners.map(|corner| cell_of(plan, building, corner)),
            cells: cells(plan, region.area()),
            area: square_metres(region.area()),
            weight: weight(*heavy),
        })
    };
    areas
        .into_iter()
        .take(MOST_AREAS)
        .filter(|(_, (region, _))| region.area() >= NO_AREA)
        .filter_map(describe)
        .collect()
}

pub(super) fn unseen_doors(plan: &Plan, building: &Building, survey: &Survey) -> Vec<UnseenDoor> {
    let doors = building.floors.iter().zip(&survey.floors).flat_map(|(floor, found)| {
        floor.doors.iter().zip(&found.doors_seen).filter(|(_, is_seen)| !**is_seen).map(move |(door, _)| (floor, door))
    });
    let describe = |(floor, door): (&Floor, &building::Door)| {
        let (middle, along) = (door.line.p0.midpoint(door.line.p1), (door.line.p1 - door.line.p0).normalize());
        let beside = [0.5, -0.5].map(|metres| floor.room_at(middle + Vec2::new(-along.y, along.x) * metres));
        let rooms = std::collections::BTreeSet::from_iter(beside.into_iter().flatten());
        UnseenDoor {
            name: door.name.clone(),
            cells: vec![cell_of(plan, building, middle)],
            must: door.asks.must.map(must),
            floor: floor.name.clone(),
            line: Some([door.line.p0, door.line.p1].map(|end| building.to_map(end))),
            rooms: rooms.into_iter().map(str::to_owned).collect(),
        }
    };
    doors.map(describe).collect()
}
