//! The walks that a barrier must watch, and those that some cameras miss.
//!
//! A walk says the most if few poses watch it. So those that are handed out follow the edges of the triangles, where one
//! along a wall is the cheapest, and they keep as far from the cameras' views as they can.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::{PI, TAU};

use floorsight_base::partition::Partition;
use floorsight_geometry::{Line, Mosaic, Point, Region, Vec2};

use super::field::{Field, Footing};
use super::terrain::{Patch, Terrain};
use super::{Course, End, Stopped};
use crate::Control;
use crate::ground::SLIVER;

/// The metres by which walks keep clear of views, if any can.
const MARGINS: [f64; 2] = [0.3, 0.04];
/// A metre away from the walls costs as much as this many along them.
const IN_THE_OPEN: f64 = 3.0;
/// The most walks for one set of cameras that fail, and in all.
const MOST_AT_ONCE: usize = 6;
const MOST_GAPS: usize = 12;
/// Two walks differ if their first or their last points are this many metres apart.
const APART: f64 = 1.5;
/// How far the line that is swept may stray from a walk.
const STRAY: f64 = 0.001;
/// The corners of the polygon around the walker.
const CORNERS: u32 = 32;

/// All walks between two sets of places, each of which `depth` cameras must see.
pub struct Beat<'a> {
    /// The place of the course's floor in the building.
    pub floor: usize,
    pub depth: u8,
    pub course: Course<'a>,
    start: Region,
    goal: Region,
    watchable: Region,
    /// The same without its slivers, as all that is watched is.
    inner: Region,
}

/// A walk that too few cameras see.
pub(crate) struct Gap {
    pub line: Vec<Point>,
    /// No others do.
    pub seen_by: Vec<usize>,
}

impl<'a> Beat<'a> {
    pub fn new(mut course: Course<'a>, floor: usize, [starts, goals]: [&[End]; 2], depth: u8) -> Self {
        // Doors stop no one, and cost nothing here.
        course.doors.clear();
        let watchable = course.watchable(starts.iter().chain(goals));
        let (start, goal, inner) = (course.reach(starts), course.reach(goals), watchable.offset_mitred(-SLIVER));
        Self { floor, depth, course, start, goal, watchable, inner }
    }

    /// Whether walls alone allow no walk.
    pub fn is_walled_off(&self) -> bool {
        weak_sets(&self.terrain(&[]), 1).is_empty()
    }

    /// Whether one who walks along `line` touches any ground on which a camera could watch them.
    pub fn can_be_watched(&self, line: &[Point]) -> bool {
        !self.swept(line).offset_mitred(-2.0 * STRAY).is_empty()
    }

    /// What each of the `served` regions holds of the ground on which a walker can be watched.
    pub fn watched(&self, served: &[&Region], control: &Control) -> Vec<Region> {
        control.map(served.len(), served.len() > 8, |view| Course::watched(served[view], &self.watchable))
    }

    fn terrain(&self, views: &[Region]) -> Terrain {
        Terrain::new(&self.course, std::slice::from_ref(&self.start), &self.goal, views)
    }

    /// For each camera, a short walk that none of the others sees, if there is one.
    pub fn openings(&self, watched: &[Region], control: &Control) -> Result<Vec<Option<Vec<Point>>>, Stopped> {
        let terrain = self.terrain(&Vec::from_iter(watched.iter().map(|it| self.course.exposure(it))));
        let past = |camera: usize| {
            let is_open = |patch: &Patch| patch.views.iter().all(|&view| view == camera);
            if !has_walk(&terrain, &terrain.flood(is_start, is_open)) {
                return Ok(None);
            }
            let footing = |patch: &Patch| if is_open(patch) { Footing::Unseen } else { Footing::Shut };
            Ok(Field::new(&terrain, footing, Vec::new(), control)?.route_from_any(&is_start).map(|route| route.line))
        };
        control.map(watched.len(), true, past).into_iter().collect()
    }

    /// Some walks that fewer than `depth` cameras see, or none if there is none. Each camera has a `served` region.
    pub(crate) fn gaps(&self, served: &[&Region], control: &Control) -> Vec<Gap> {
        let watched = self.watched(served, control);
        let with = |margin: f64| {
            let terrain =
                self.terrain(&Vec::from_iter(watched.iter().map(|it| it.offset(self.course.radius + margin))));
            let past = |failed: Vec<usize>| {
                let lines = along_walls(&terrain, |patch| patch.views.iter().all(|view| failed.contains(view)));
                lines.into_iter().map(move |line| Gap { line, seen_by: failed.clone() })
            };
            Vec::from_iter(weak_sets(&terrain, self.depth).into_iter().flat_map(past).take(MOST_GAPS))
        };
        let exact = with(0.0);
        if exact.is_empty() || watched.is_empty() {
            return exact;
        }
        MARGINS.into_iter().map(with).find(|gaps| !gaps.is_empty()).unwrap_or(exact)
    }

    /// All the ground on which one who walks along `line` can be watched, and up to 3 mm more.
    pub(crate) fn swept(&self, line: &[Point]) -> Region {
        let (line, radius) = (straightened(line), self.course.radius + STRAY);
        let outer = radius / (PI / f64::from(CORNERS)).cos();
        let around = |at: Point| {
            (0..CORNERS).map(move |it| at + Vec2::from_angle(TAU * f64::from(it) / f64::from(CORNERS)) * outer)
        };
        let strip = |leg: &[Point]| {
            let side = (leg[1] - leg[0]).normalize().turn_90() * outer;
            vec![leg[0] - side, leg[1] - side, leg[1] + side, leg[0] + side]
        };
        let strips = line.windows(2).filter(|leg| leg[0] != leg[1]).map(strip);
        Region::of_rings(line.iter().map(|&at| around(at).collect()).chain(strips)).intersection(&self.inner)
    }
}

fn is_start(patch: &Patch) -> bool {
    !patch.starts.is_empty()
}

fn has_walk(terrain: &Terrain, reached: &[bool]) -> bool {
    terrain.patches.iter().zip(reached).any(|(patch, &reached)| reached && patch.goal)
}

/// Sets of fewer than `depth` cameras without which there is an unseen walk, each as small as any.
///
/// A walk that needs more cameras to fail leaves what can be reached so far, so only those at its edge are tried.
fn weak_sets(terrain: &Terrain, depth: u8) -> Vec<Vec<usize>> {
    let mut sets = vec![Vec::new()];
    for _ in 0..depth {
        let (mut weak, mut larger) = (Vec::new(), Vec::new());
        for failed in sets {
            let reached = terrain.flood(is_start, |patch| patch.views.iter().all(|view| failed.contains(view)));
            let is_at_edge = |&face: &usize| {
                is_start(&terrain.patches[face]) || terrain.neighbours[face].iter().any(|&near| reached[near])
            };
            let faces = (0..reached.len()).filter(is_at_edge);
            let mut cameras = Vec::from_iter(faces.flat_map(|face| terrain.patches[face].views.iter().copied()));
            cameras.sort_unstable();
            cameras.dedup();
            for camera in cameras.into_iter().filter(|camera| !failed.contains(camera)) {
                let place = failed.partition_point(|&other| other < camera);
                larger.push([&failed[..place], &[camera], &failed[place..]].concat());
            }
            weak.extend(has_walk(terrain, &reached).then_some(failed));
        }
        if !weak.is_empty() {
            return weak;
        }
        larger.sort_unstable();
        larger.dedup();
        sets = larger;
    }
    Vec::new()
}

/// A few different walks over the faces that `is_open`, and at least one if there is any.
fn along_walls(terrain: &Terrain, is_open: impl Fn(&Patch) -> bool) -> Vec<Vec<Point>> {
    let (mosaic, sides) = (&terrain.mosaic, 3 * terrain.mosaic.triangle_count());
    let is_open = |side: usize| !terrain.patch(side / 3).barred && is_open(terrain.patch(side / 3));
    // A node is the start of a side, together with those that open triangles join it to around the same point.
    let mut same = Partition::new(sides);
    for side in (0..sides).filter(|&side| is_open(side)) {
        if let Some(twin) = mosaic.twin(side).filter(|&twin| is_open(twin)) {
            same.join(side as u32, Mosaic::next(twin) as u32);
        }
    }
    let (mut links, mut ends) = (vec![Vec::new(); sides], vec![[false; 2]; sides]);
    for side in (0..sides).filter(|&side| is_open(side)) {
        let [from, to] = [side, Mosaic::next(side)].map(|side| same.find(side as u32) as usize);
        let is_at_wall = mosaic.twin(side).is_some_and(|twin| terrain.patch(twin / 3).barred);
        let cost = (mosaic.side(side).length() * if is_at_wall { 1e5 } else { IN_THE_OPEN * 1e5 }) as u64 + 1;
        links[from].push((to, cost));
        links[to].push((from, cost));
        let patch = terrain.patch(side / 3);
        ends[from] = [ends[from][0] || is_start(patch), ends[from][1] || patch.goal];
    }
    let mut walks: Vec<Vec<Point>> = Vec::new();
    for [source, target] in [[0, 1], [1, 0]] {
        let (mut before, mut taken) = (vec![None; sides], 0);
        let mut queue = BinaryHeap::from_iter((0..sides).filter(|&it| ends[it][source]).map(|it| Reverse((0, it, it))));
        while let Some(Reverse((cost, node, from))) = queue.pop().filter(|_| 2 * taken < MOST_AT_ONCE) {
            if before[node].is_some() {
                continue;
            }
            before[node] = Some(from);
            if !ends[node][target] {
                queue.extend(links[node].iter().map(|&(next, step)| Reverse((cost + step, next, node))));
                continue;
            }
            let nodes = std::iter::successors(Some(node), |&node| before[node].filter(|&from| from != node));
            let mut line = Vec::from_iter(nodes.map(|node| mosaic.side(node).p0));
            if source == 0 {
                line.reverse();
            }
            let ends = |line: &[Point]| [line[0], line[line.len() - 1]];
            let is_like = |other: &Vec<Point>| (0..2).all(|end| ends(other)[end].distance(ends(&line)[end]) < APART);
            if !walks.iter().any(is_like) {
                walks.push(line);
                taken += 1;
            }
        }
    }
    walks
}

/// `line` without the points that lie within [`STRAY`] of what is left (Douglas and Peucker).
fn straightened(line: &[Point]) -> Vec<Point> {
    let (mut kept, mut ahead, mut from) = (vec![line[0]], vec![line.len() - 1], 0);
    while let Some(&to) = ahead.last().filter(|&&to| to > from) {
        let chord = Line::new(line[from], line[to]);
        let stray = |place: usize| {
            let (way, step) = (chord.p1 - chord.p0, line[place] - chord.p0);
            (step - way * (step.dot(way) / way.hypot2().max(1e-18)).clamp(0.0, 1.0)).length()
        };
        match (from + 1..to).max_by_key(|&place| stray(place).to_bits()).filter(|&place| stray(place) > STRAY) {
            Some(place) => ahead.push(place),
            None => {
                kept.push(line[to]);
                from = to;
                ahead.pop();
            }
        }
    }
    kept
}
