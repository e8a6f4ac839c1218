//! Holds a layout to the true geometry, and finds rows that it fails.

use floorsight_geometry::{Locator, Point, Region, Vec2};
use rustc_hash::FxHashMap;

use super::candidates::{Candidates, Pose};
use super::parts::Part;
use super::row::{Row, Standing, Target};
use crate::ground::solid_parts;
use crate::survey::{self, shortages};
use crate::{Camera, Control, Demand};

/// A blind patch of fewer square metres than this may stay.
const SPECK: f64 = 0.9e-4;
/// How far inside its corner a witness lies.
const NUDGE: f64 = 0.004;
/// The most witnesses that one patch gets at its corners, and on a lattice.
const MOST_CORNERS: usize = 1000;
const MOST_ON_LATTICE: f64 = 300.0;
/// The least metres between the latter.
const LEAST_SPACING: f64 = 2.0;
/// The regions that are kept, beyond those of the layout at hand.
const MOST_KEPT: usize = 512;

pub(super) struct Judge<'a> {
    candidates: &'a Candidates<'a>,
    pub part: &'a Part<'a>,
    /// Where a pose meets a need.
    served: FxHashMap<(Pose, usize), Region>,
    /// For each side of a demand that one camera must serve alone, the points that have told poses apart.
    telling: FxHashMap<[usize; 3], Vec<Point>>,
}

/// A point that is well inside `patch`.
fn middle(patch: &Region) -> Point {
    let centroid = patch.centroid();
    let depth = |point: Point| patch.nearest_on_edge(point).map_or(0.0, |nearest| nearest.distance(point));
    let is_deep = patch.contains(centroid) && depth(centroid) > 0.3 * patch.area() / patch.perimeter();
    if is_deep { centroid } else { patch.inner_point().unwrap_or(centroid) }
}

/// Points just inside the corners of `patch` that are sharper than `widest` degrees.
fn corners(patch: &Region, widest: f64) -> Vec<Point> {
    let mut points = Vec::new();
    for ring in patch.rings() {
        for (place, &at) in ring.iter().enumerate() {
            let [back, on] = [ring.len() - 1, 1].map(|step| (ring[(place + step) % ring.len()] - at).normalize());
            if on.cross(back) > 0.0 && on.dot(back) > widest.to_radians().cos() {
                points.push(at + (on + back).normalize() * (NUDGE / ((1.0 - on.dot(back)) / 2.0).sqrt().max(0.1)));
            }
        }
    }
    points.retain(|&point| patch.contains(point));
    points.iter().copied().step_by(points.len().div_ceil(MOST_CORNERS).max(1)).collect()
}

/// Points of `patch` that are likely to be needed too: its corners, and a lattice over a large one.
fn hints(patch: &Region) -> Vec<Point> {
    let (mut points, bounds) = (corners(patch, 150.0), patch.bounds());
    let spacing = (bounds.area() / MOST_ON_LATTICE).sqrt().max(LEAST_SPACING);
    if patch.area() > spacing * spacing {
        let (locator, stops) =
            (Locator::new(patch), |metres: f64| (0..(metres / spacing).ceil() as u32).map(f64::from));
        let lattice = stops(bounds.height()).flat_map(|y| stops(bounds.width()).map(move |x| Vec2::new(x, y)));
        let lattice = lattice.map(|step| bounds.origin() + (step + Vec2::new(0.437, 0.521)) * spacing);
        points
            .extend(lattice.filter(|&point| locator.contains(point) && locator.nearest_within(point, NUDGE).is_none()));
    }
    points
}

impl<'a> Judge<'a> {
    pub fn new(candidates: &'a Candidates<'a>, part: &'a Part<'a>) -> Self {
        Self { candidates, part, served: FxHashMap::default(), telling: FxHashMap::default() }
    }

    /// Rows that `layout` fails, or none if it is an answer for the part.
    pub fn faults(&mut self, layout: &[Pose], control: &Control) -> Vec<Row> {
        let (candidates, part) = (self.candidates, self.part);
        if self.served.len() > MOST_KEPT + layout.len() * candidates.needs.len() {
            self.served.retain(|(pose, _), _| layout.contains(pose));
        }
        let mut rows = Vec::new();
        for floor in 0..candidates.building.floors.len() {
            let mut poses =
                Vec::from_iter(layout.iter().copied().filter(|pose| candidates.site(pose.site).floor == floor));
            poses.sort_unstable();
            rows.extend(self.blind(floor, &poses, control));
            for &(_, demand) in part.demands.iter().filter(|demand| demand.0 == floor) {
                rows.extend(self.unmet(floor, demand, &poses, control));
            }
            if let Some(intrusions) = part.intrusions.filter(|intrusions| intrusions.floor == floor) {
                let need = candidates.place_of(&candidates.building.floors[floor].rules.need);
                for gap in intrusions.gaps(&self.views(&poses, need, control), control) {
                    let spared =
                        (0..poses.len()).filter(|place| !gap.seen_by.contains(place)).map(|place| poses[place]);
                    let (views, spared) = (intrusions.depth, spared.collect());
                    let target = Target::Walk { sweeps: intrusions.swept(&gap.line), line: gap.line };
                    rows.push(Row { floor, target, need, views, demand: None, standing: Standing::Binding, spared });
                }
            }
        }
        rows
    }

    fn views(&mut self, poses: &[Pose], need: usize, control: &Control) -> Vec<&Region> {
        let candidates = self.candidates;
        let new = Vec::from_iter(poses.iter().copied().filter(|&pose| !self.served.contains_key(&(pose, need))));
        let view = |place: usize| {
            candidates.floor(new[place].site).served(&candidates.camera(new[place]), &candidates.needs[need])
        };
        self.served.extend(new.iter().map(|&pose| (pose, need)).zip(control.map(new.len(), new.len() > 8, view)));
        poses.iter().map(|&pose| &self.served[&(pose, need)]).collect()
    }

    /// Witnesses in each blind patch of `floor`.
    fn blind(&mut self, floor: usize, poses: &[Pose], control: &Control) -> Vec<Row> {
        let pieces = self.part.pieces.iter().filter(|piece| piece.floor == floor);
        let unseen = Vec::from_iter(pieces.map(|piece| {
            (piece.need, piece.region.difference(&Region::union_all(self.views(poses, piece.need, control))))
        }));
        let mut rows = Vec::new();
        for patch in solid_parts(&Region::union_all(unseen.iter().map(|(_, region)| region))) {
            if patch.area() < SPECK {
                continue;
            }
            let within = |unseen: &Region| solid_parts(&unseen.intersection(&patch)).into_iter();
            let shares = match &unseen[..] {
                [(need, _)] => vec![(*need, patch.clone())],
                _ => unseen.iter().flat_map(|(need, unseen)| within(unseen).map(|share| (*need, share))).collect(),
            };
            for (need, share) in shares {
                let hints = hints(&share).into_iter().map(|point| (point, Standing::Hint));
                rows.extend([(middle(&share), Standing::Binding)].into_iter().chain(hints).map(|(point, standing)| {
                    let target = Target::Points(vec![vec![point]]);
                    Row { floor, target, need, views: 1, demand: None, standing, spared: poses.to_vec() }
                }));
            }
        }
        rows
    }

    /// Witnesses of the demand at `place` on `floor`, unless it holds.
    fn unmet(&mut self, floor: usize, place: usize, poses: &[Pose], control: &Control) -> Vec<Row> {
        let (candidates, ground) = (self.candidates, &self.candidates.building.floors[floor]);
        let demand: &Demand = &ground.demands[place];
        let poses = Vec::from_iter(poses.iter().copied().filter(|&pose| demand.admits(candidates.rig(pose).model())));
        let cameras: Vec<Camera> = poses.iter().map(|&pose| candidates.camera(pose)).collect();
        let sides = survey::judge(ground, demand, &demand.need, &Vec::from_iter(cameras.iter().enumerate()));
        if sides.iter().any(|side| side.holds) {
            return Vec::new();
        }
        let need = candidates.place_of(&demand.need);
        let views = Vec::from_iter(self.views(&poses, need, control).into_iter().cloned());
        let serves = |camera: usize, list: &Vec<Point>| list.iter().all(|&point| views[camera].contains(point));
        let row = |mut lists: Vec<Vec<Point>>, mut standing: Standing| {
            let spared = |lists: &[Vec<Point>]| {
                let fails = |&camera: &usize| !lists.iter().any(|list| serves(camera, list));
                Vec::from_iter((0..poses.len()).filter(fails).map(|camera| poses[camera]))
            };
            if lists.len() > 1 && poses.len() - spared(&lists).len() >= demand.views.into() {
                // The two sides have enough cameras between them, so no row that allows for both rules this layout out.
                standing = Standing::Guess;
                lists.truncate(1);
            }
            let (spared, views) = (spared(&lists), demand.views);
            Row { floor, target: Target::Points(lists), need, views, demand: Some(place), standing, spared }
        };
        if demand.single {
            let list = |(side, region): (usize, &Region)| {
                let list = self.telling.entry([floor, place, side]).or_insert_with(|| {
                    corners(region, 170.0).into_iter().chain(region.parts().iter().map(middle)).collect()
                });
                for camera in (0..poses.len()).filter(|camera| !sides[side].cameras.contains(camera)) {
                    if serves(camera, list) {
                        list.extend(shortages(region, &views[camera..=camera], 1)[0].parts().iter().map(middle));
                    }
                }
                list.clone()
            };
            return vec![row(demand.sides.iter().enumerate().map(list).collect(), Standing::Binding)];
        }
        let witnesses = |side: &crate::DemandSurvey| {
            let patches = side.missed.parts();
            let middles = patches.iter().map(|patch| (middle(patch), Standing::Binding));
            Vec::from_iter(middles.chain(patches.iter().flat_map(hints).map(|point| (point, Standing::Hint))))
        };
        let witnesses = Vec::from_iter(sides.iter().map(witnesses));
        let of_each_side = |number: usize| {
            let lists = witnesses.iter().map(|side| vec![side[number % side.len()].0]).collect();
            let is_binding = witnesses.iter().all(|side| side[number % side.len()].1 == Standing::Binding);
            row(lists, if is_binding { Standing::Binding } else { Standing::Hint })
        };
        (0..witnesses.iter().map(Vec::len).max().unwrap_or(0)).map(of_each_side).collect()
    }
}
