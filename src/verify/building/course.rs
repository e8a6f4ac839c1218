//! The walker as a disc: whether a line is a walk, who sees it, and a search for walks on a lattice.
//!
//! The search keeps a little further from walls and views than it must. So it may miss a walk through a tight gap, but
//! every walk that it finds is a true one.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use floorsight_building::walks::End;
use floorsight_building::{Camera, Solid, SolidKind};
use floorsight_geometry::{Line, Point, Rect, Region};

use super::edges::{Area, Edges, dot};
use super::eye::Eye;
use super::scene::Scene;
use super::survey::points_for;
use crate::error::Result;
use crate::verify::require;

/// One who climbs crosses what is lower than this.
const CLIMBED: f64 = 1.2;
/// A route may graze a wall or a view by this much, and stop twice as far short of its end.
const GRAZE: f64 = 0.002;
/// The lattice has at most about this many nodes, and they are at least this far apart.
const MOST_NODES: f64 = 60_000.0;
const LEAST_STEP: f64 = 0.04;

pub(super) struct Course<'a> {
    pub(super) scene: &'a Scene<'a>,
    radius: f64,
    barriers: Area,
    /// For each camera, the ground on which it sees a walker.
    watched: Vec<Area>,
    outlines: Edges<usize>,
    /// The lattice: what it covers, the metres between its nodes, and the nodes in a row.
    frame: Rect,
    step: f64,
    width: usize,
    /// For each node, the cameras whose views end near it, or `None` if a barrier does.
    nodes: Vec<OnceCell<Option<Vec<usize>>>>,
}

impl<'a> Course<'a> {
    /// For a walker who climbs nothing and whom nobody watches.
    pub(super) fn plain(scene: &'a Scene<'a>, body: f64) -> Self {
        Self::new(scene, body, 0.0, Vec::new())
    }

    /// For one who climbs, and whom `cameras` watch on the floor at `level`, but not on the ground that is `free`.
    pub(super) fn watched(
        scene: &'a Scene<'a>,
        body: f64,
        (cameras, level): (&[Camera], usize),
        free: &Region,
    ) -> Result<Self> {
        let (floor, need) = (scene.floor, &scene.floor.rules.need);
        let low = Region::union_all(floor.solids.iter().filter(|it| it.height < CLIMBED).map(|it| &it.region));
        let watchable = floor.ground.union(&low.difference(&barriers(scene, CLIMBED))).difference(free);
        let ground = Area::of(&watchable);
        let view = |(place, camera): (usize, &Camera)| {
            if camera.floor != level {
                return Ok(Area::of(&Region::default()));
            }
            // The polygon is a witness like any other. Its slivers, which rounding leaves, watch nobody.
            let (view, eyes) =
                (floor.served(camera, need).intersection(&watchable).offset_mitred(-1e-4), Eye::all(camera));
            let watches = |step, at| ground.contains(at) && scene.serves(&eyes, step, at, need);
            let (name, points) = (format!("camera {}", place + 1), points_for(cameras.len()) / 2);
            scene.check_region((&name, &view), (camera.at, points), watches).map(|()| Area::of(&view))
        };
        Ok(Self::new(scene, body, CLIMBED, cameras.iter().enumerate().map(view).collect::<Result<_>>()?))
    }

    fn new(scene: &'a Scene<'a>, body: f64, climbed: f64, watched: Vec<Area>) -> Self {
        let (radius, around) = ((body / 2.0).max(0.0025), scene.floor.bounds.inflate(body, body));
        let step = (around.area() / MOST_NODES).sqrt().max(around.size().max_side() / 2e3).max(LEAST_STEP);
        let frame = around.inflate(3.0 * step, 3.0 * step);
        let [width, height] = [frame.width(), frame.height()].map(|metres| (metres / step) as usize + 1);
        let outlines = watched.iter().enumerate().flat_map(|(camera, view)| view.edges().map(move |it| (it, camera)));
        let (outlines, barriers) = (outlines.collect(), Area::of(&barriers(scene, climbed)));
        Self {
            scene,
            radius,
            barriers,
            watched,
            outlines,
            frame,
            step,
            width,
            nodes: vec![OnceCell::new(); width * height],
        }
    }

    /// Checks that the walker can go along `line`, and that it ends at one of `goals`.
    pub(super) fn follow(&self, line: &[Point], goals: &[End]) -> Result<()> {
        require(self.is_at(line.last(), goals), || "a route does not reach its goal".to_owned())?;
        legs(line).try_for_each(|leg| {
            let is_blocked = self.barriers.is_near(leg, self.radius - GRAZE);
            require(!is_blocked, || format!("a route is blocked after {}", self.scene.spot(leg.p0)))
        })
    }

    pub(super) fn is_at(&self, point: Option<&Point>, ends: &[End]) -> bool {
        let ([near, far], scene) = ([-3.0, 3.0].map(|grazes| self.radius + grazes * GRAZE), self.scene);
        let is_at = |&point: &Point, end: &End| match end {
            End::Outside => {
                let mut built = scene.layers.iter().map(|layer| &layer.area).chain([&scene.solid]);
                near <= 0.0 || !built.any(|area| area.is_near(dot(point), near))
            }
            End::Ground(ground) => ground.distance(point) <= far,
            End::Point(own) => own.distance(point) <= far,
        };
        point.is_some_and(|point| ends.iter().any(|end| is_at(point, end)))
    }

    /// Whether `line` may start for someone at `point`, who first steps to where the disc fits.
    pub(super) fn starts_near(&self, line: &[Point], point: Point) -> bool {
        let leeway = if self.fits_freely(point) { GRAZE } else { self.radius + 1.0 + GRAZE };
        line.first().is_some_and(|first| first.distance(point) <= leeway)
    }

    pub(super) fn fits_freely(&self, point: Point) -> bool {
        !self.scene.solid.is_near(dot(point), self.radius + GRAZE)
    }

    /// The cameras that see a walk along `line` for certain, and those that may.
    pub(super) fn watchers(&self, line: &[Point]) -> [BTreeSet<usize>; 2] {
        [self.radius - GRAZE, self.radius + GRAZE].map(|reach| {
            let sees = |&camera: &usize| legs(line).any(|leg| self.watched[camera].is_near(leg, reach));
            (0..self.watched.len()).filter(sees).collect()
        })
    }

    /// The doors that a walk along `line` touches for certain, and those that it may.
    pub(super) fn doors(&self, line: &[Point]) -> [BTreeSet<usize>; 2] {
        [self.radius - GRAZE, self.radius + 3.0 * GRAZE].map(|reach| {
            let mut doors = BTreeSet::new();
            for leg in legs(line) {
                self.scene.solids.any_within(leg, reach, |solid| {
                    doors.extend(if let SolidKind::Door(door) = solid.kind { Some(door) } else { None });
                    false
                });
            }
            doors
        })
    }

    fn point(&self, node: usize) -> Point {
        self.frame.origin() + ((node % self.width) as f64 * self.step, (node / self.width) as f64 * self.step)
    }

    fn nodes_near(&self, window: Rect, margin: f64) -> impl Iterator<Item = usize> {
        let Rect { x0, y0, x1, y1 } = window.inflate(margin, margin) - self.frame.origin().to_vec2();
        let [left, bottom, right, top] = [x0, y0, x1, y1].map(|metres| (metres / self.step) as usize);
        let rows = bottom..(top + 1).min(self.nodes.len() / self.width);
        rows.flat_map(move |row| (left..(right + 1).min(self.width)).map(move |column| row * self.width + column))
    }

    /// The nodes at which the walker is at one of `ends`.
    pub(super) fn nodes_at(&self, ends: &[End]) -> Vec<usize> {
        let reach = self.radius - GRAZE;
        let at = |end: &End| match end {
            End::Outside => vec![0],
            End::Ground(ground) => {
                let area = Area::of(&ground.offset_mitred(-GRAZE));
                self.nodes_near(area.bounds(), reach)
                    .filter(|&node| area.is_near(dot(self.point(node)), reach))
                    .collect()
            }
            End::Point(point) => {
                let near = self.nodes_near(Rect::from_points(*point, *point), reach);
                near.filter(|&node| self.point(node).distance(*point) < reach).collect()
            }
        };
        ends.iter().flat_map(at).collect()
    }

    /// The nodes beside `point` that the walker gets to from there in a straight line, and if need be `unseen`.
    pub(super) fn nodes_from(&self, point: Point, unseen: bool) -> Vec<usize> {
        let is_linked = |&node: &usize| {
            let mut in_the_way = self.watched.iter().filter(|_| unseen).chain([&self.barriers]);
            !in_the_way.any(|area| area.is_near(Line::new(point, self.point(node)), self.radius + GRAZE))
        };
        self.nodes_near(Rect::from_points(point, point), self.step).filter(is_linked).collect()
    }

    /// Walks from `starts` wherever only cameras that `have_failed` watch. Returns whether it reaches each node, and the
    /// other cameras that stop it.
    pub(super) fn flood(&self, starts: &[usize], have_failed: impl Fn(usize) -> bool) -> (Vec<bool>, BTreeSet<usize>) {
        // With this much room at two neighbours there is room on the way between them, so no outline is ever crossed.
        let room = (self.radius + GRAZE).hypot(self.step / 2.0);
        let look = |node: usize| {
            let (at, mut cameras) = (dot(self.point(node)), Vec::new());
            self.outlines.any_within(at, room, |&camera| {
                cameras.extend((!cameras.contains(&camera)).then_some(camera));
                false
            });
            (!self.barriers.borders(at, room)).then_some(cameras)
        };
        let (mut reached, mut stoppers, mut stack) = (vec![false; self.nodes.len()], BTreeSet::new(), Vec::new());
        let working = Vec::from_iter((0..self.watched.len()).filter(|&camera| !have_failed(camera)));
        for &start in starts {
            let is_inside = |area: &Area| area.contains(self.point(start));
            let is_free =
                || !is_inside(&self.barriers) && !working.iter().any(|&camera| is_inside(&self.watched[camera]));
            stack.extend((!reached[start] && is_free()).then_some(start));
            while let Some(node) = stack.pop() {
                let Some(cameras) = self.nodes[node].get_or_init(|| look(node)).as_ref().filter(|_| !reached[node])
                else {
                    continue;
                };
                if !cameras.iter().all(|&camera| have_failed(camera)) {
                    stoppers.extend(cameras.iter().filter(|&&camera| !have_failed(camera)));
                    continue;
                }
                reached[node] = true;
                // The ends of two rows are neighbours here, and both lie outside.
                let around = [node.wrapping_sub(self.width), node.wrapping_sub(1), node + 1, node + self.width];
                stack.extend(around.into_iter().filter(|&next| reached.get(next) == Some(&false)));
            }
        }
        (reached, stoppers)
    }
}

/// What stops one who crosses all that is lower than `climbed`.
fn barriers(scene: &Scene, climbed: f64) -> Region {
    let stops = |solid: &&Solid| solid.height >= climbed && !matches!(solid.kind, SolidKind::Door(_));
    Region::union_all(scene.floor.solids.iter().filter(stops).map(|solid| &solid.region))
}

/// A line of one point has one leg of no length.
fn legs(line: &[Point]) -> impl Iterator<Item = Line> {
    (0..line.len()).map(|at| Line::new(line[at.saturating_sub(1)], line[at]))
}
