//! `sneak`, `escape` and `guard` on a building: the floor and the places that are meant, and walks as answers give them.

mod escape;
mod guard;
mod sneak;

use fixedbitset::FixedBitSet;
use floorsight_building::walks::{Course, End, USUAL_BODY, WIDEST_BODY, length};
use floorsight_building::{Building, Floor};
use floorsight_geometry::{Point, Region};

pub(in crate::analysis) use self::escape::escape;
#[cfg(feature = "cli")]
pub(in crate::analysis) use self::escape::escape_lp;
pub(in crate::analysis) use self::guard::guard;
#[cfg(feature = "cli")]
pub(in crate::analysis) use self::guard::guard_lp;
pub(in crate::analysis) use self::sneak::sneak;
use super::coverage::cell_of;
use super::design::building_of;
use super::faults::on_floor;
use crate::analysis::walker::zones_called;
use crate::analysis::{BodySize, Landmark, MapPoint, Place, Track, Walker};
use crate::error::{Error, Result};
use crate::message::Hint;
use crate::plan::{Cell, Plan};

/// A point to walk from or to lies within this many metres of the building's items.
const FARTHEST: f64 = 5.0;

/// A walker on one floor of a plan.
struct Scene<'a> {
    plan: &'a Plan,
    building: &'a Building,
    level: usize,
    floor: &'a Floor,
    body: f64,
}

/// What each of `places` is on the floor of a building that has the name `floor`.
pub(crate) fn ends(plan: &Plan, floor: Option<&str>, places: &[Place]) -> Result<Vec<End>> {
    Scene::new(plan, floor, BodySize::default())?.ends(places, "the place")
}

impl<'a> Scene<'a> {
    fn new(plan: &'a Plan, floor: Option<&str>, body: BodySize) -> Result<Self> {
        let (building, level, body) = (building_of(plan)?, plan.floor_called(floor)?, body.checked(USUAL_BODY)?);
        if body > WIDEST_BODY {
            return Err(Error::limit(format!("a body of {body} m is above the limit of {WIDEST_BODY} m"))
                .with_help(format!("give a smaller {}, in metres", Hint::Body.named())));
        }
        Ok(Self { plan, building, level, floor: &building.floors[level], body })
    }

    /// `what` is as in "the start".
    fn ends(&self, places: &[Place], what: &str) -> Result<Vec<End>> {
        let end = |place: &Place| match place {
            Place::Outside => Ok(End::Outside),
            Place::Cell(cell) => {
                self.plan.on_floor(self.level).require_floor(*cell, what)?;
                Ok(End::Point(self.building.from_map(self.plan.centre(*cell))))
            }
            Place::Point(point) => self.point(*point, what).map(End::Point),
            Place::Zone(name) => self.zone(name, what).map(End::Ground),
        };
        places.iter().map(end).collect()
    }

    fn point(&self, point: MapPoint, what: &str) -> Result<Point> {
        let (at, floor) = (self.building.from_map(point.into()), self.floor);
        let fault = match floor.bounds.inflate(FARTHEST, FARTHEST).contains(at) {
            true if floor.ground.contains(at) || !floor.solid.contains(at) => return Ok(at),
            true => "inside something solid".to_owned(),
            false => format!("over {FARTHEST} m from the building"),
        };
        let help = match floor.ground.offset_mitred(-0.02).nearest_on_edge(at).filter(|near| near.is_finite()) {
            Some(near) => format!("the nearest ground is at {}", self.landmark(near, None)),
            None => "give a point on the ground, `outside`, or a zone's name".to_owned(),
        };
        Err(Error::input(format!("{what} {point} is {fault}")).with_help(help))
    }

    fn zone(&self, name: &str, what: &str) -> Result<Region> {
        let called = |level: usize| {
            let zones = self.building.floors[level].zones.iter().enumerate();
            let zones =
                zones.map(|(place, zone)| Some((self.plan.zone_symbol(level, place), zone.name.as_deref(), true)));
            zones_called(&Vec::from_iter(zones), name, what, "X,Ym")
        };
        let chosen = called(self.level).map_err(|error| {
            let Some(level) = (0..self.building.floors.len()).find(|&level| called(level).is_ok()) else {
                return error;
            };
            let floor = self.building.floors[level].name.as_deref().unwrap_or_default();
            Error::input(format!("{what} \"{name}\" is{}", on_floor(self.building, level)))
                .with_help(format!("a walk stays on one floor; give {}", Hint::Floor.set(floor)))
        })?;
        let zones = self.floor.zones.iter().zip(chosen).filter(|(_, is_chosen)| *is_chosen);
        let ground = Region::union_all(zones.map(|(zone, _)| &zone.region)).difference(&self.floor.solid);
        if ground.is_empty() {
            return Err(Error::input(format!("{what} \"{name}\" lies wholly in walls and obstacles")));
        }
        Ok(ground)
    }

    /// The walker of an answer, who is seen on the `watched` ground.
    fn walker(&self, course: &Course, [starts, goals]: [&[End]; 2], watched: Region) -> Walker {
        let door =
            |door: usize| self.landmark(self.floor.doors[door].line.midpoint(), self.floor.doors[door].name.as_deref());
        Walker {
            floor: self.floor.name.clone(),
            body: self.body,
            too_narrow: course.narrow_doors().into_iter().map(door).collect(),
            level: self.level,
            units: self.plan.units,
            watched,
            starts: End::ground(starts),
            goals: End::ground(goals),
        }
    }

    fn landmark(&self, at: Point, name: Option<&str>) -> Landmark {
        Landmark { at: self.building.to_map(at), name: name.map(str::to_owned) }
    }

    /// A point with the name of its room.
    fn in_room(&self, at: Point) -> Landmark {
        self.landmark(at, self.floor.room_at(at))
    }

    fn track(&self, line: &[Point]) -> Track {
        Track { line: line.iter().map(|&at| self.building.to_map(at)).collect(), length: millimetres(length(line)) }
    }

    fn cell(&self, at: Point) -> Cell {
        cell_of(self.plan, self.building, at)
    }

    fn cell_of(&self, landmark: &Landmark) -> Cell {
        self.cell(self.building.from_map(landmark.at))
    }

    /// The first cell, each turn and the last of the steps over the grid view that follow `line`.
    fn path(&self, line: &[Point]) -> Vec<Cell> {
        let cell = |at: Point| self.plan.cell_at(self.plan.in_cells(self.building.to_map(at)));
        let mut path = vec![cell(line[0])];
        for leg in line.windows(2) {
            let count = (leg[0].distance(leg[1]) / self.plan.cell_size).ceil().max(1.0) as u32;
            for to in (1..=count).map(|step| cell(leg[0].lerp(leg[1], f64::from(step) / f64::from(count)))) {
                for next in [Cell::new(path[path.len() - 1].row, to.col), to] {
                    let goes_on = |a: i32, b: i32, c: i32| a == b && b == c;
                    match path[..] {
                        [.., last] if last == next => {}
                        [.., a, b] if goes_on(a.row, b.row, next.row) || goes_on(a.col, b.col, next.col) => {
                            path.pop();
                            path.extend((a != next).then_some(next));
                        }
                        _ => path.push(next),
                    }
                }
            }
        }
        path
    }

    /// The cells of the grid view that `metres` of walking reach into, and at least one.
    fn cells(&self, metres: f64) -> u64 {
        ((metres / self.plan.cell_size).ceil() as u64).max(1)
    }

    /// A bit for each cell of the grid view whose centre `region` holds.
    fn bits(&self, region: &Region) -> FixedBitSet {
        let mut bits = FixedBitSet::with_capacity(self.plan.grid.len());
        bits.extend(self.plan.cells_in(region));
        bits
    }
}

fn millimetres(metres: f64) -> f64 {
    (metres * 1e3).round() / 1e3
}
