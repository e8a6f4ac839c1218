//! What is left of each shape while later ones are laid over it.

use floorsight_geometry::{Line, Point, Rect, Region};

use super::rooms::Rooms;
use super::spans::{self, ALONG};
use crate::formats::builder::building::THICKNESS;
use crate::plan::{DoorEntry, Sight, SolidEntry, WindowEntry, ZoneEntry};

/// The thickness of a line that has no width.
pub(super) const HAIRLINE: f64 = 0.02;
/// A door reaches this far into the wall on each side of its line, and finds a wall that is this near.
const DOOR_DEPTH: f64 = 0.6;
const DOOR_REACH: f64 = 0.045;
/// The thickest wall that a door is cut through.
const THICKEST: f64 = 50.0;
/// A wall that covers less of an opening only meets it.
const JAMB: f64 = 0.05;

/// The entry of an item, the shape that it comes from unless the plan had it already, and where it lies.
pub(super) struct Layer<Entry> {
    pub(super) entry: Entry,
    pub(super) shape: Option<usize>,
    pub(super) region: Region,
    /// The centre lines of the region, if it is made of lines.
    pub(super) runs: Option<Vec<Vec<Point>>>,
    /// Whether it lies where its entry says.
    pub(super) is_whole: bool,
}

#[derive(Clone)]
pub(super) enum Opening {
    Door(DoorEntry),
    Window(WindowEntry),
}

/// One floor as the shapes so far have left it.
#[derive(Default)]
pub(super) struct Layers {
    /// Each entry with whether it is an obstacle.
    pub(super) solids: Vec<Layer<(SolidEntry, bool)>>,
    pub(super) openings: Vec<Layer<Opening>>,
    /// They go on under the solids.
    pub(super) zones: Vec<Layer<ZoneEntry>>,
    /// Whether cameras may be added there. They add no ground.
    pub(super) marks: Vec<Layer<bool>>,
    pub(super) people: Vec<(usize, Point)>,
    /// All zones together.
    pub(super) floor: Region,
    /// Those of the floor and the solids as they are, once they have been asked for.
    rooms: Option<Rooms>,
}

/// `region` without the slivers that rounding leaves.
pub(super) fn substantial(region: &Region) -> Vec<Region> {
    let mut parts = region.parts();
    parts.retain(|part| 2.0 * part.area() > ALONG * part.perimeter() || !part.offset_mitred(-ALONG / 4.0).is_empty());
    parts
}

pub(super) fn is_nothing(region: &Region) -> bool {
    substantial(region).is_empty()
}

pub(super) fn stroke(runs: &[Vec<Point>], thickness: f64) -> Region {
    Region::union_all(&Vec::from_iter(runs.iter().map(|run| Region::stroke(run, thickness))))
}

impl<Entry> Layer<Entry> {
    pub(super) fn meets(&self, region: &Region) -> bool {
        self.region.bounds().overlaps(region.bounds()) && !is_nothing(&self.region.intersection(region))
    }

    /// Takes `region` out of it.
    pub(super) fn cut(&mut self, region: &Region) {
        if self.meets(region) {
            (self.region, self.runs, self.is_whole) = (self.region.difference(region), None, false);
        }
    }

    /// Keeps only what lies in `region`.
    pub(super) fn clip(&mut self, region: &Region) {
        if !is_nothing(&self.region.difference(region)) {
            (self.region, self.runs, self.is_whole) = (self.region.intersection(region), None, false);
        }
    }

    /// As [`Self::cut`], but lines stay lines if that is the same. A hairline is cut only where its centre line is.
    fn cut_lines(&mut self, region: &Region, thickness: f64, least: f64) {
        let Some(runs) = self.runs.as_ref().filter(|_| self.meets(region)) else { return self.cut(region) };
        let left = Vec::from_iter(runs.iter().flat_map(|run| spans::outside(run, region, least)));
        let (lines, exact) = (stroke(&left, thickness), self.region.difference(region));
        if thickness > HAIRLINE && !(is_nothing(&lines.difference(&exact)) && is_nothing(&exact.difference(&lines))) {
            return self.cut(region);
        }
        (self.is_whole, self.region) = (self.is_whole && left == *runs, lines);
        self.runs = Some(left);
    }
}

impl Layers {
    /// Takes all that is solid out of `region`.
    pub(super) fn clear(&mut self, region: &Region) {
        for solid in &mut self.solids {
            solid.cut_lines(region, solid.entry.0.thickness.unwrap_or(THICKNESS), 0.0);
        }
        self.cover_openings(region);
    }

    fn cover_openings(&mut self, region: &Region) {
        self.openings.iter_mut().for_each(|opening| opening.cut_lines(region, HAIRLINE, JAMB));
        self.rooms = None;
    }

    pub(super) fn add_solid(&mut self, solid: Layer<(SolidEntry, bool)>) {
        self.cover_openings(&solid.region);
        self.solids.push(solid);
    }

    pub(super) fn add_opening(&mut self, opening: Layer<Opening>) {
        self.cover_openings(&opening.region);
        self.openings.push(opening);
    }

    /// Takes `region` out of the floor.
    pub(super) fn erase(&mut self, region: &Region) {
        self.zones.iter_mut().for_each(|zone| zone.cut(region));
        (self.floor, self.rooms) = (self.floor.difference(region), None);
    }

    /// Lays a zone in place of the earlier ones. They stay under it wherever that changes nothing that is asked.
    pub(super) fn add_zone(&mut self, zone: Layer<ZoneEntry>) {
        let keys = |entry: &ZoneEntry| ZoneEntry { area: Vec::new(), holes: None, ..entry.clone() };
        let (own, plain) = (keys(&zone.entry), ZoneEntry::default());
        for earlier in self.zones.iter_mut().filter(|earlier| earlier.shape.is_some() && earlier.meets(&zone.region)) {
            let its = keys(&earlier.entry);
            let only_names = own != plain && ZoneEntry { name: None, symbol: None, ..its.clone() } == plain;
            if !(its == plain || its == own || only_names && is_nothing(&zone.region.difference(&earlier.region))) {
                earlier.cut(&zone.region);
            }
        }
        if !is_nothing(&zone.region.difference(&self.floor)) {
            (self.floor, self.rooms) = (self.floor.union(&zone.region), None);
        }
        self.zones.push(zone);
    }

    /// All that takes up floor, with each opening as thick as `thickness`.
    pub(super) fn solid(&self, thickness: f64) -> Region {
        let openings = Vec::from_iter(self.openings.iter().flat_map(|it| &it.runs).map(|runs| stroke(runs, thickness)));
        Region::union_all(self.solids.iter().map(|solid| &solid.region).chain(&openings))
    }

    /// The room around the first of `points` that is on free floor, with gaps under `gap` closed.
    pub(super) fn room(&mut self, points: [Point; 2], gap: f64) -> Option<Region> {
        let rooms = self.rooms.take().unwrap_or_else(|| Rooms::new(&self.floor.difference(&self.solid(HAIRLINE)), gap));
        let rooms = self.rooms.insert(rooms);
        points.into_iter().find_map(|point| rooms.at(point))
    }

    /// The walls within `margin` of `line`.
    fn walls_near(&self, line: Line, margin: f64, counts: impl Fn(&SolidEntry) -> bool) -> Region {
        let window = Region::rect(Rect::from_points(line.p0, line.p1).inflate(margin, margin));
        let walls = self.solids.iter().filter(|solid| counts(&solid.entry.0));
        Region::union_all(&Vec::from_iter(walls.map(|solid| solid.region.intersection(&window))))
    }

    /// The two faces of the wall that most of `line` lies in or within `reach` of, in metres to its left.
    fn faces(line: Line, walls: &Region, reach: f64) -> Option<[f64; 2]> {
        let left = (line.p1 - line.p0).normalize().turn_90() * THICKEST;
        let probe = |share: f64| {
            let start = line.p0.lerp(line.p1, share);
            let spans = spans::inside(Line::new(start - left, start + left), walls).into_iter();
            let away = |[from, to]: &[f64; 2]| from.max(-to).max(0.0);
            let near = spans.map(|span| span.map(|at| at - THICKEST)).filter(|span| away(span) <= reach);
            near.min_by(|one, other| away(one).total_cmp(&away(other)))
        };
        let found = Vec::from_iter([0.25, 0.5, 0.75].into_iter().filter_map(probe));
        let thinnest = found.iter().min_by(|one, other| (one[1] - one[0]).total_cmp(&(other[1] - other[0])));
        thinnest.copied().filter(|_| found.len() > 1)
    }

    /// Whether a pane along `line` lies in a wall, and so is a window. One that runs across a wall is none.
    pub(super) fn is_in_wall(&self, line: Line) -> bool {
        let walls = self.walls_near(line, 1.0, |wall| wall.sight != Some(Sight::Clear));
        Self::faces(line, &walls, DOOR_REACH).is_some_and(|[from, to]| to - from <= line.length().min(2.0 * DOOR_DEPTH))
            || spans::inside(line, &walls).iter().any(|[from, to]| to - from > 2.0 * DOOR_DEPTH)
    }

    /// Where a door along `line` goes: into a wall that it lies up to `reach` beside. In a wall that is thicker than a
    /// door cuts, also the passage that it needs.
    pub(super) fn seat(&self, line: Line, reach: f64) -> (Line, Option<Region>) {
        let walls = self.walls_near(line, THICKEST, |_| true);
        let is_between_jambs = [line.p0, line.p1].iter().all(|&end| walls.distance(end) <= DOOR_REACH);
        let Some([from, to]) = Self::faces(line, &walls, if is_between_jambs { DOOR_REACH } else { reach }) else {
            return (line, None);
        };
        let left = (line.p1 - line.p0).normalize().turn_90();
        let (middle, is_beside) = (line + left * from.midpoint(to), from.max(-to) > DOOR_REACH);
        let depth = if is_beside { (to - from) / 2.0 } else { to.max(-from) };
        let passage = (depth > DOOR_DEPTH + 1e-5).then(|| Region::stroke(&[middle.p0, middle.p1], to - from));
        (if is_beside { middle } else { line }, passage)
    }

    /// The line of a door that is drawn as `area`: the way across it that ends in walls, or else the longer one.
    pub(super) fn axis(&self, area: &Region) -> Option<Line> {
        let longest = area.edges().max_by(|one, other| one.length().total_cmp(&other.length()))?;
        let (along, middle) = ((longest.p1 - longest.p0).normalize(), area.centroid());
        let walls = self.walls_near(longest, area.bounds().size().max_side() + 1.0, |_| true);
        let ways = [along, along.turn_90()].map(|way| {
            let steps = || area.edges().map(|edge| way.dot(edge.p0 - middle));
            let [from, to] = [steps().fold(0.0, f64::min), steps().fold(0.0, f64::max)];
            let jambs = [from - 0.01, to + 0.01].iter().filter(|&&at| walls.distance(middle + way * at) < 0.1).count();
            (jambs, Line::new(middle + way * from, middle + way * to))
        });
        Some(if ways[1].0 > ways[0].0 { ways[1].1 } else { ways[0].1 })
    }

    /// Lengthens each wide line whose round end, which a shape has and a wall has not, was all that met another solid.
    pub(super) fn close_joints(&mut self) {
        for at in 0..self.solids.len() {
            let solid = &self.solids[at];
            let half = solid.entry.0.thickness.unwrap_or(0.0) / 2.0;
            let Some(runs) = solid.runs.as_ref().filter(|_| solid.shape.is_some() && solid.is_whole) else { continue };
            let (mut run, grown) = (runs[0].clone(), solid.region.offset_mitred(ALONG / 10.0));
            for _ in 0..2 {
                let (end, cap) = (run[0], Rect::from_center_size(run[0], (2.0 * half, 2.0 * half)));
                let near = self.solids.iter().filter(|other| other.region.bounds().overlaps(cap));
                let mut reached = near.filter(|other| other.region.distance(end) <= half);
                if reached.any(|other| other.region.intersection(&grown).is_empty()) {
                    run[0] = end + (end - run[1]).normalize() * half;
                }
                run.reverse();
            }
            if run != runs[0] {
                let solid = &mut self.solids[at];
                (solid.region, solid.is_whole) = (Region::stroke(&run, 2.0 * half), false);
                solid.runs = Some(vec![run]);
            }
        }
    }
}
