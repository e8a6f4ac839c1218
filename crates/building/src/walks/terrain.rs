//! The triangles that a walk is found on, and what holds in each.

use floorsight_geometry::{Line, Mosaic, Point, Region, Vec2};

use super::Course;

/// A stay in a triangle that is shorter than this many metres is an error of rounding.
const GRAZE: f64 = 1e-7;
/// How far beyond the walker's radius it is moved to where it fits.
const FARTHEST_MOVE: f64 = 1.0;

/// What holds while the middle of the walker is on one face of the mosaic.
#[derive(Debug, Default)]
pub(super) struct Patch {
    /// The middle itself is in a barrier.
    buried: bool,
    pub barred: bool,
    pub outside: bool,
    pub goal: bool,
    /// Which of the starts, the doors and the views it touches, each in rising order.
    pub starts: Vec<usize>,
    pub doors: Vec<usize>,
    pub views: Vec<usize>,
}

pub(super) struct Terrain {
    pub mosaic: Mosaic,
    /// One for each face.
    pub patches: Vec<Patch>,
    /// The faces that each face shares a side with, but for the barred.
    pub neighbours: Vec<Vec<usize>>,
    radius: f64,
}

/// The length of a line through `points`.
pub fn length(points: &[Point]) -> f64 {
    points.windows(2).fold(0.0, |sum, leg| sum + leg[0].distance(leg[1]))
}

impl Terrain {
    /// The regions are those of the walker's middle.
    pub fn new(course: &Course, starts: &[Region], goal: &Region, views: &[Region]) -> Self {
        let single = [&course.barriers, &course.barred, &course.outside, goal];
        let layers = Vec::from_iter(single.into_iter().chain(starts).chain(&course.doors).chain(views));
        let mosaic = Mosaic::new(course.floor.frame, &layers);
        let patch = |face| {
            let (layers, mut first) = (mosaic.layers(face), single.len());
            let [buried, barred, outside, goal] = [0, 1, 2, 3].map(|layer| layers.contains(&layer));
            let [starts, doors, views] = [starts.len(), course.doors.len(), views.len()].map(|count| {
                first += count;
                layers
                    .iter()
                    .filter(|&&layer| layer < first)
                    .filter_map(|layer| layer.checked_sub(first - count))
                    .collect()
            });
            Patch { buried, barred, outside, goal, starts, doors, views }
        };
        let patches = Vec::from_iter((0..mosaic.face_count()).map(patch));
        let mut neighbours = vec![Vec::new(); patches.len()];
        for side in 0..3 * mosaic.triangle_count() {
            let (here, there) = (mosaic.face(side / 3), mosaic.face(mosaic.twin(side).unwrap_or(side) / 3));
            if here != there && !patches[here].barred && !patches[there].barred && !neighbours[here].contains(&there) {
                neighbours[here].push(there);
            }
        }
        Self { mosaic, patches, neighbours, radius: course.radius }
    }

    pub fn patch(&self, triangle: usize) -> &Patch {
        &self.patches[self.mosaic.face(triangle)]
    }

    /// Which faces are reached from those that are a `source`, over those that are `open` and not barred.
    pub fn flood(&self, source: impl Fn(&Patch) -> bool, open: impl Fn(&Patch) -> bool) -> Vec<bool> {
        let mut reached = Vec::from_iter(self.patches.iter().map(|it| !it.barred && source(it) && open(it)));
        let mut stack = Vec::from_iter((0..reached.len()).filter(|&face| reached[face]));
        while let Some(face) = stack.pop() {
            let near = self.neighbours[face].iter().filter(|&&near| open(&self.patches[near]));
            stack.extend(near.filter(|&&near| !std::mem::replace(&mut reached[near], true)));
        }
        reached
    }

    /// The faces that the way between two points passes, each with the shares of the way at which it comes and goes.
    pub fn stays(&self, from: Point, to: Point) -> impl Iterator<Item = (usize, [f64; 2])> {
        let (least, mut done) = ((GRAZE / from.distance(to)).min(0.25), 0.0);
        self.mosaic.trace(Line::new(from, to)).filter_map(move |(triangle, share)| {
            let is_long = share - done >= least;
            is_long.then(|| (self.mosaic.face(triangle), [std::mem::replace(&mut done, share), share]))
        })
    }

    /// Where the middle of a walker `at` a point is: there if it fits, or else at the nearest place on the same side of
    /// all barriers. A place that touches no door comes first.
    pub fn stand(&self, at: Point) -> Option<Point> {
        const DIRECTIONS: u32 = 64;
        let nearest = |fits: &dyn Fn(&Patch) -> bool| {
            if fits(self.patch(self.mosaic.locate(at)?)) {
                return Some(at);
            }
            let first_towards = |turn: u32| {
                let angle = std::f64::consts::TAU * f64::from(turn) / f64::from(DIRECTIONS);
                let (far, reach) =
                    (at + Vec2::from_angle(angle) * (self.radius + FARTHEST_MOVE), self.radius + FARTHEST_MOVE);
                let stays = self.stays(at, far).map(|(face, shares)| (&self.patches[face], shares));
                let mut stays = stays.skip_while(|stay| stay.0.buried).take_while(|stay| !stay.0.buried);
                let (_, [from, to]) = stays.find(|stay| fits(stay.0))?;
                Some(at.lerp(far, from.midpoint(to).min(from + 0.005 / reach)))
            };
            (0..DIRECTIONS).filter_map(first_towards).min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
        };
        // A longer move to get clear of a door might pass through it.
        let clear = nearest(&|patch| !patch.barred && patch.doors.is_empty());
        clear.filter(|point| point.distance(at) < 1.5 * self.radius + 0.1).or_else(|| nearest(&|patch| !patch.barred))
    }
}
