//! Looks along rays from each camera for private ground that the answer does not own up to.

use floorsight_building::{Must, Source};
use floorsight_geometry::{Line, Point, Vec2};

use super::edges::{Area, Edges};
use super::eye::{Eye, Screens, firmly, unit};
use super::scene::Scene;
use super::survey::Viewer;
use crate::error::Result;
use crate::verify::require;

/// The heights at which a private zone is looked at. It reaches from the floor up to 2 m.
const HEIGHTS: [f64; 7] = [1.999, 1.7, 1.4, 1.1, 0.8, 0.4, 0.001];
/// Where a ray is looked at between two outlines, as shares of that stretch.
const SHARES: [f64; 7] = [0.0, 1.0, 0.5, 0.25, 0.75, 0.1, 0.9];
/// How far inside a zone's outline the first and the last of those points lie.
const INSET: f64 = 0.01;
/// A mask is found on bearings of its own, so it may end this share of the picture short of a point on another.
const FRINGE: f64 = 0.01;

/// The private ground of a floor.
pub(super) struct Private {
    outlines: Edges<usize>,
    zones: Vec<usize>,
}

impl Private {
    pub(super) fn of(scene: &Scene) -> Self {
        let is_private = |&place: &usize| matches!(scene.layers[place].asks.must, Some(Must::Hide | Must::Mask));
        let zones = Vec::from_iter((0..scene.floor.zones.len()).filter(is_private));
        let outline = |&place: &usize| {
            let ground = scene.floor.zones[place].region.difference(&scene.floor.solid);
            Vec::from_iter(ground.edges().map(|edge| (edge, place)))
        };
        Self { outlines: zones.iter().flat_map(outline).collect(), zones }
    }
}

impl Scene<'_> {
    /// Checks along about `rays` rays that every view of `viewer` into a private zone has a mask over it, and is listed as
    /// a breach if the zone must be hidden and the doors are shut.
    pub(super) fn check_privacy(&self, private: &Private, viewer: &Viewer, rays: usize) -> Result<()> {
        let (eye, frame) = (viewer.camera.at, self.floor.frame);
        let height = viewer.camera.optics.height.unwrap_or(self.floor.rules.need.target_height);
        let around = Vec::from_iter(private.zones.iter().filter(|&&zone| self.layers[zone].area.contains(eye)));
        // A small zone may lie between two of the even rays.
        let towards = private.zones.iter().map(|&zone| (self.layers[zone].area.bounds().center() - eye).normalize());
        let even = (0..rays).map(|ray| unit(360.0 * (ray as f64 + 0.37) / rays as f64));
        for way in even.chain(towards).filter(|way| way.is_finite() && !private.zones.is_empty()) {
            let ray = self.until_walled(eye, way, height.max(2.0), frame.width() + frame.height());
            let mut crossings = private.outlines.crossings(ray);
            crossings.splice(0..0, around.iter().map(|&&zone| (0.0, zone)));
            for (at, &(start, zone)) in crossings.iter().enumerate() {
                let end = crossings[at + 1..].iter().find(|next| next.1 == zone).map_or(1.0, |next| next.0);
                let [near, far] = [start * ray.length() + INSET, end * ray.length() - INSET];
                let points = SHARES.map(|share| eye + way * (near + share * (far - near)));
                if near < far && self.is_ground_of(zone, points[2]) {
                    points.into_iter().try_for_each(|point| self.check_glimpse(viewer, height, zone, point))?;
                }
            }
        }
        Ok(())
    }

    fn is_ground_of(&self, zone: usize, point: Point) -> bool {
        self.layers[zone].area.contains(point) && !self.solid.contains(point)
    }

    /// The ray from `eye` up to the first opaque wall of `height`, or else for `most` metres.
    fn until_walled(&self, eye: Point, way: Vec2, height: f64, most: f64) -> Line {
        let mut length = 8.0;
        loop {
            let (ray, mut nearest) = (Line::new(eye, eye + way * length), 1.0_f64);
            self.solids.any_crossed(ray, |share, solid| {
                if solid.height >= height && Screens::DoorsOpen.include(solid.sight, solid.kind) {
                    nearest = nearest.min(share);
                }
                false
            });
            if nearest < 1.0 || length >= most {
                return Line::new(eye, eye + way * length * nearest);
            }
            length *= 4.0;
        }
    }

    fn check_glimpse(&self, viewer: &Viewer, height: f64, zone: usize, point: Point) -> Result<()> {
        let (view, called) = (viewer.view, || self.floor.called(Source::Zone(zone)));
        let is_kept = self.layers[zone].asks.must == Some(Must::Hide) && !view.breaches.contains(&zone);
        for ((head, eye), up) in viewer.eyes.iter().enumerate().flat_map(|eye| HEIGHTS.map(|up| (eye, up))) {
            let Some([x, y]) = eye.pixel(point, up) else { continue };
            let shows =
                |screens| firmly(point, |step, at| self.shows(screens, (eye.moved(step), height), zone, (at, up)));
            let is_masked = view.masks.iter().any(|mask| {
                let [left, top, right, bottom] = mask.part;
                (mask.head, mask.zone) == (head, zone)
                    && (left - FRINGE..=right + FRINGE).contains(&x)
                    && (top - FRINGE..=bottom + FRINGE).contains(&y)
            });
            require(!(is_kept && shows(Screens::DoorsShut)), || {
                format!(
                    "{} looks into {} at {}, which is said to stay private",
                    viewer.name,
                    called(),
                    self.spot(point)
                )
            })?;
            require(is_masked || !shows(Screens::DoorsOpen), || {
                format!("{} has no mask over its view into {} at {}", viewer.name, called(), self.spot(point))
            })?;
        }
        Ok(())
    }

    /// Whether a point of `zone` is in the picture and in sight of an eye. Each comes with its height.
    fn shows(&self, screens: Screens, (eye, height): (Eye, f64), zone: usize, (point, up): (Point, f64)) -> bool {
        eye.pixel(point, up).is_some()
            && self.is_clear(screens, (eye.at, height), (point, up))
            && self.is_ground_of(zone, point)
    }

    /// Checks that the ground of `zone` that is said to be `exposed` is in a picture at some height.
    pub(super) fn check_exposed(&self, viewers: &[&Viewer], zone: usize, exposed: &Area) -> Result<()> {
        let is_shown = |step: Vec2, point: Point| {
            let mut eyes = viewers.iter().flat_map(|viewer| &viewer.eyes).map(|eye| eye.moved(step));
            let shows =
                |eye: Eye, up| self.shows(Screens::DoorsShut, (eye, eye.height.unwrap_or(up)), zone, (point, up));
            eyes.any(|eye| [0.0, 1.0, 2.0].into_iter().any(|up| shows(eye, up)))
        };
        exposed.samples(64, &mut fastrand::Rng::with_seed(1)).into_iter().try_for_each(|point| {
            require(!firmly(point, |step, at| exposed.contains(at) && !is_shown(step, at)), || {
                format!("no camera looks into {} at {}", self.floor.called(Source::Zone(zone)), self.spot(point))
            })
        })
    }
}
