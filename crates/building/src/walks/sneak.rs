//! The least-watched routes past given cameras.

use floorsight_base::partition::Partition;
use floorsight_base::sort::SortOn;
use floorsight_geometry::{Point, Region};
use rustc_hash::FxHashMap;

use super::field::{Field, Footing};
use super::terrain::{Patch, Terrain};
use super::{Course, End, Route, Stopped};
use crate::{Camera, Control};

/// An opening that leaves the walker's middle less than this is an error of rounding.
const NARROWEST: f64 = 1e-4;

/// An outer door, or a stretch of the building's edge that is open.
#[derive(Debug, Clone)]
pub struct WayIn {
    pub door: Option<usize>,
    pub at: Point,
    /// The best that comes in here and does not go out again.
    pub route: Option<Route>,
}

/// An unbroken part of a route that one camera sees.
#[derive(Debug, Clone)]
pub struct Stretch {
    pub camera: usize,
    pub line: Vec<Point>,
}

pub struct Sneak {
    /// For each start, the route with the least watched length, then the least door cost, then the least length.
    pub routes: Vec<Option<Route>>,
    /// If the outside is a start: the outer doors in the floor's order, and then the openings.
    pub ways_in: Vec<WayIn>,
    /// The ground that any camera watches.
    pub watched: Region,
    terrain: Terrain,
}

impl Sneak {
    /// `cameras` has `None` for one on another floor. Any number of `starts` costs one search, or two with the outside.
    pub fn new(
        course: &Course,
        cameras: &[Option<&Camera>],
        [starts, goals]: [&[End]; 2],
        control: &Control,
    ) -> Result<Self, Stopped> {
        // A walk leaves its start at once and ends where it touches its goal, so what is watched there never counts.
        // The start of another walk is ground like any other, though.
        let watchable = course.watchable(goals.iter().chain(starts.iter().filter(|_| starts.len() == 1)));
        let view = |camera: usize| {
            cameras[camera].map(|it| Course::watched(&course.served(it), &watchable)).unwrap_or_default()
        };
        let watched = control.map(cameras.len(), true, view);
        let views = control.map(cameras.len(), true, |camera| course.exposure(&watched[camera]));
        let layer = |start: &End| course.reach([start].into_iter().filter(|start| matches!(start, End::Ground(_))));
        let terrain = Terrain::new(course, &Vec::from_iter(starts.iter().map(layer)), &course.reach(goals), &views);
        let field = |indoors: bool| {
            let footing = |patch: &Patch| match patch {
                _ if indoors && patch.outside => Footing::Shut,
                _ if patch.views.is_empty() => Footing::Unseen,
                _ => Footing::Watched,
            };
            Field::new(&terrain, footing, course.floor.doors.iter().map(|door| door.cost).collect(), control)
        };
        let anywhere = field(false)?;
        let route = |start: usize| match &starts[start] {
            _ if control.should_stop() => Err(Stopped),
            End::Outside => Ok(anywhere.route_from_any(&|patch| patch.outside)),
            End::Ground(_) => Ok(anywhere.route_from_any(&|patch| patch.starts.contains(&start))),
            End::Point(point) => Ok(terrain.stand(*point).and_then(|point| anywhere.route_from_point(point))),
        };
        let routes = control.map(starts.len(), true, route).into_iter().collect::<Result<_, _>>()?;
        let ways_in =
            if starts.contains(&End::Outside) { ways_in(course, &terrain, &field(true)?) } else { Vec::new() };
        Ok(Self { routes, ways_in, watched: Region::union_all(&watched), terrain })
    }

    /// The metres of `route` on which the walker is watched, and what each camera sees of it, in the order of walking.
    pub fn sightings(&self, route: &Route) -> (f64, Vec<Stretch>) {
        let (mut metres, mut stretches, mut open) = (0.0, Vec::<Stretch>::new(), Vec::<usize>::new());
        let line = if route.line.len() == 1 { &vec![route.line[0]; 2] } else { &route.line };
        for leg in line.windows(2).filter(|_| !route.is_unseen) {
            for (face, shares) in self.terrain.stays(leg[0], leg[1]) {
                let (views, [from, to]) = (&self.terrain.patches[face].views, shares.map(|it| leg[0].lerp(leg[1], it)));
                metres += if views.is_empty() { 0.0 } else { from.distance(to) };
                open.retain(|&stretch| views.contains(&stretches[stretch].camera));
                for &camera in views {
                    match open.iter().find(|&&stretch| stretches[stretch].camera == camera) {
                        Some(&stretch) if shares[0] == 0.0 => stretches[stretch].line.push(to),
                        Some(&stretch) => stretches[stretch].line.last_mut().into_iter().for_each(|last| *last = to),
                        None => {
                            open.push(stretches.len());
                            stretches.push(Stretch { camera, line: vec![from, to] });
                        }
                    }
                }
            }
        }
        (metres, stretches)
    }
}

/// The sides that lead in from the outside, grouped by their door or else by where they join, each with its route.
fn ways_in(course: &Course, terrain: &Terrain, indoors: &Field) -> Vec<WayIn> {
    let mosaic = &terrain.mosaic;
    let leads_in = |&side: &usize| {
        let (here, beyond) = (terrain.patch(side / 3), terrain.patch(mosaic.twin(side).unwrap_or(side) / 3));
        !here.barred && !here.outside && !beyond.barred && beyond.outside
    };
    let rim = Vec::from_iter((0..3 * mosaic.triangle_count()).filter(leads_in));
    let door = |side: usize| terrain.patch(side / 3).doors.first().copied();
    let (mut same, mut met) = (Partition::new(rim.len()), FxHashMap::default());
    for (place, &side) in (0..).zip(&rim) {
        for end in [mosaic.side(side).p0, mosaic.side(side).p1] {
            same.join(place, *met.entry(door(side).ok_or([end.x, end.y].map(f64::to_bits))).or_insert(place));
        }
    }
    let mut groups = Vec::from_iter((0..).zip(&rim).map(|(place, &side)| (same.find(place), side)));
    groups.sort_unstable();
    let way_in = |group: &[(u32, usize)]| {
        let sides = group.iter().map(|&(_, side)| side);
        let widest = sides.clone().map(|side| mosaic.side(side)).max_by(|a, b| a.length().total_cmp(&b.length()))?;
        let (door, route) = (door(group[0].1), indoors.route_from(sides, &|_| false));
        let of_opening = route.as_ref().map_or(widest.midpoint(), |route| route.line[0]);
        let at = door.map_or(of_opening, |door| course.floor.doors[door].line.midpoint());
        (widest.length() > NARROWEST).then_some(WayIn { door, at, route })
    };
    let mut ways = Vec::from_iter(groups.chunk_by(|one, other| one.0 == other.0).filter_map(way_in));
    ways.sort_on(|way| (way.door.is_none(), way.door, ((way.at.x * 1e3) as i64, (way.at.y * 1e3) as i64)));
    ways
}
