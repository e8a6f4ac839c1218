//! The walks that a barrier must watch, and those that some cameras miss.
//!
//! A walk says the most if few poses watch it. So those that are handed out keep to the walls, and as far from the
//! cameras' views as they can.

use floorsight_geometry::{Point, Rect, Region, simplified};

use super::course::CHORDS;
use super::field::{Field, Footing};
use super::terrain::{Patch, Terrain};
use super::wall_following::along_walls;
use super::{Course, End, Stopped};
use crate::Control;
use crate::ground::SLIVER;

/// The metres by which walks keep clear of views, if any can.
const WIDE_MARGIN: f64 = 0.3;
const NARROW_MARGIN: f64 = 0.04;
/// The most walks that are handed out at once.
const MOST_GAPS: usize = 12;
/// How far the line that is swept may stray from a walk.
const STRAY: f64 = 0.0015;

/// All walks between two sets of places, each of which `depth` cameras must see.
pub struct Intrusions<'a> {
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

impl<'a> Intrusions<'a> {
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
        !self.swept(line).offset_mitred(-3.0 * STRAY).is_empty()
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
        let roomy = with(WIDE_MARGIN);
        if !roomy.is_empty() {
            return roomy;
        }
        let exact = with(0.0);
        (!exact.is_empty()).then(|| with(NARROW_MARGIN)).filter(|gaps| !gaps.is_empty()).unwrap_or(exact)
    }

    /// All the ground on which one who walks along `line` can be watched, and up to 4 mm more.
    pub(crate) fn swept(&self, line: &[Point]) -> Region {
        let dot = |at: Point| Region::rect(Rect::from_center_size(at, (STRAY, STRAY)));
        let path = Region::stroke(&simplified(line, STRAY), SLIVER).union(&dot(line[0]));
        path.offset(self.course.radius + STRAY + CHORDS).intersection(&self.inner)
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
