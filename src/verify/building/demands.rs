//! Checks the verdict on each zone and door that must be seen.

use fastrand::Rng;
use floorsight_base::sort::SortOn;
use floorsight_building::{DemandSurvey, FloorSurvey, Must, Need, Source, TaskView};
use floorsight_geometry::{Point, Vec2};

use super::edges::{Area, dot};
use super::eye::firmly;
use super::scene::{Layer, Scene, thresholds};
use super::survey::Viewer;
use crate::error::Result;
use crate::verify::{require, require_equal};

/// The points that are tried in a zone, and as many again on its rim.
const POINTS: usize = 600;
/// Those points cannot all miss this share of a zone.
const SURELY_FOUND: f64 = 0.05;

impl Scene<'_> {
    pub(super) fn check_demands(&self, viewers: &[&Viewer], survey: &FloorSurvey) -> Result<()> {
        let floor = self.floor;
        let all = (0..floor.zones.len()).map(Source::Zone).chain((0..floor.doors.len()).map(Source::Door));
        let sources = Vec::from_iter(all.filter(|&source| floor.asks(source).must == Some(Must::See)));
        require_equal("the number of things that must be seen", survey.demands.len(), sources.len())?;
        for ((source, verdict), demand) in sources.into_iter().zip(&survey.demands).zip(&floor.demands) {
            let in_front;
            let sides = match source {
                Source::Zone(place) => &self.layers[place..=place],
                Source::Door(place) => {
                    in_front = thresholds(floor, &floor.doors[place]);
                    &in_front[..]
                }
            };
            let called = floor.called(source);
            // The rim of the floor's own polygon is where the clearance ends.
            let rims = Vec::from_iter(demand.sides.iter().map(Area::of));
            let points = Vec::from_iter(sides.iter().map(|side| self.to_be_seen(side, &rims, viewers)));
            let tried = || sides.iter().zip(&points).filter(|(_, points)| !points.is_empty());
            if verdict.holds {
                let misses = tried().map(|(side, points)| self.miss(side, points, viewers, verdict, true));
                if let Some(&[point, ..]) = misses.collect::<Option<Vec<Point>>>().as_deref() {
                    require(false, || format!("{called} is said to be seen, but {} is not", self.spot(point)))?;
                }
                if let (Some(task), [side], [points]) = (verdict.task, sides, &points[..]) {
                    let viewer = viewers.iter().find(|viewer| viewer.place == task.camera);
                    let is_true = viewer.is_some_and(|viewer| self.is_view_of(viewer, side, points, task));
                    require(is_true, || format!("camera {} does not see {called} as is said", task.camera + 1))?;
                }
            } else {
                let size = demand.sides.iter().map(|side| side.area()).fold(0.0, f64::max);
                let is_slight = !verdict.missed.is_empty() && verdict.missed.area() < SURELY_FOUND * size;
                let mut ample = tried().filter(|(_, points)| points.len() >= POINTS / 2);
                let fails = ample.all(|(side, points)| self.miss(side, points, viewers, verdict, false).is_some());
                require(is_slight || fails, || format!("{called} is seen, but is said not to be"))?;
            }
        }
        Ok(())
    }

    /// Whether `viewer` serves all `points` of `side`, at none of them worse than `task` says.
    fn is_view_of(&self, viewer: &Viewer, side: &Layer, points: &[Point], task: TaskView) -> bool {
        let own = side.asks.over(self.floor.rules.need);
        let (max_side, max_down) = (task.side.unwrap_or(0.0) + 1e-3, task.down + 1e-3);
        let need = Need { density: own.density.min(task.density), max_side, max_down, ..own };
        points.iter().all(|&point| {
            viewer.camera.at.distance(point) <= task.distance + 1e-3
                && !firmly(point, |step, at| !self.serves(&viewer.eyes, step, at, &need))
        })
    }

    /// Points of `side` that are clear of all solids: in it, near its `rims`, and near the edges of views.
    fn to_be_seen(&self, side: &Layer, rims: &[Area], viewers: &[&Viewer]) -> Vec<Point> {
        let (rng, bounds) = (&mut Rng::with_seed(1), side.area.bounds());
        let mut points = [side.area.samples(POINTS / 2, rng), side.area.rim(POINTS / 2, rng)].concat();
        rims.iter().for_each(|rim| points.extend([rim.samples(POINTS, rng), rim.rim(POINTS, rng)].concat()));
        let near = Vec::from_iter(viewers.iter().filter(|viewer| viewer.view.served.bounds().overlaps(bounds)));
        near.iter().for_each(|viewer| points.extend(Area::of(&viewer.view.served).rim(4 * POINTS / near.len(), rng)));
        // The arcs around a corner are chords, which may lie a little outside them.
        let clearance = 1.01 * self.floor.rules.clearance + 0.003;
        points.retain(|&at| {
            side.area.contains(at) && !side.area.borders(dot(at), 0.003) && !self.solid.is_near(dot(at), clearance)
        });
        points
    }

    /// One of `points` that shows that `side` is not served as it asks. With `is_firm`, edges of views show nothing.
    fn miss(
        &self,
        side: &Layer,
        points: &[Point],
        viewers: &[&Viewer],
        verdict: &DemandSurvey,
        is_firm: bool,
    ) -> Option<Point> {
        let (asks, mut need) = (&side.asks, side.asks.over(self.floor.rules.need));
        let is_admitted = |viewer: &&&Viewer| {
            asks.models.as_ref().is_none_or(|models| viewer.camera.model.is_some_and(|model| models.contains(&model)))
        };
        let mut viewers = Vec::from_iter(viewers.iter().filter(is_admitted));
        let centre = side.area.bounds().center();
        viewers.sort_on(|viewer| viewer.camera.at.distance(centre));
        let misses = |viewer: &Viewer, point: Point, need: &Need| match is_firm {
            true => firmly(point, |step, at| !self.serves(&viewer.eyes, step, at, need)),
            false => !self.serves(&viewer.eyes, Vec2::ZERO, point, need),
        };
        let too_few = |need: &Need, views: usize| {
            if asks.single != Some(true) {
                let seeing = |point| viewers.iter().filter(|viewer| !misses(viewer, point, need)).take(views).count();
                return points.iter().copied().find(|&point| seeing(point) < views);
            }
            let own = Vec::from_iter(viewers.iter().map(|viewer| points.iter().find(|&&at| misses(viewer, at, need))));
            let is_short = own.iter().filter(|miss| miss.is_none()).count() < views;
            is_short.then(|| own.into_iter().flatten().next().copied().unwrap_or(points[0]))
        };
        too_few(&need, asks.views.unwrap_or(1).into()).or_else(|| {
            need.density = verdict.least_density? * (1.0 - 1e-6);
            too_few(&need, 1)
        })
    }
}
