//! What a layout of one part truly sees, measured on polygons.

use floorsight_geometry::{Point, Region};
use rustc_hash::FxHashMap;

use crate::Camera;
use crate::search::catalogue::{Catalogue, Pose};
use crate::search::part::{Part, fixed};
use crate::survey::judge;

/// The views that are kept.
const MOST_VIEWS: usize = 4096;

pub(super) struct ExactMeasure<'a> {
    catalogue: &'a Catalogue<'a>,
    part: &'a Part,
    /// What a pose serves of each layer with weight.
    views: FxHashMap<Pose, Vec<Region>>,
}

impl<'a> ExactMeasure<'a> {
    pub fn new(catalogue: &'a Catalogue<'a>, part: &'a Part) -> Self {
        Self { catalogue, part, views: FxHashMap::default() }
    }

    fn learn(&mut self, poses: &[Pose]) {
        if self.views.len() > MOST_VIEWS.max(4 * poses.len()) {
            self.views.clear();
        }
        let (catalogue, part) = (self.catalogue, self.part);
        for pose in poses {
            self.views.entry(*pose).or_insert_with(|| {
                let (camera, layers) =
                    (catalogue.camera(pose), part.layers.iter().filter(|layer| layer.duty.is_none()));
                layers.map(|layer| part.floor(catalogue).served(&camera, &layer.need)).collect()
            });
        }
    }

    /// The weight that `layout` leaves blind.
    pub fn blind(&mut self, layout: &[Pose]) -> f64 {
        self.learn(layout);
        let layers = self.part.layers.iter().enumerate().filter(|(_, layer)| layer.duty.is_none());
        let seen = |place: usize| Region::union_all(layout.iter().map(|pose| &self.views[pose][place]));
        layers.map(|(place, layer)| layer.weight * layer.region.difference(&seen(place)).area()).sum::<f64>() + 0.0
    }

    /// The weight that goes blind, less what comes to be seen, if the camera at `place` of `layout` takes `pose`.
    pub fn loss(&mut self, layout: &[Pose], place: usize, pose: Pose) -> f64 {
        self.learn(&[layout, &[pose]].concat());
        let layers = self.part.layers.iter().enumerate().filter(|(_, layer)| layer.duty.is_none());
        let loss = layers.map(|(number, layer)| {
            let [old, new] = [layout[place], pose].map(|pose| &self.views[&pose][number]);
            let others =
                (0..layout.len()).filter(|&other| other != place).map(|other| &self.views[&layout[other]][number]);
            let alone = |view: &Region, but: &Region| {
                let change = view.difference(but).intersection(&layer.region);
                change
                    .difference(&Region::union_all(
                        others.clone().filter(|other| other.bounds().overlaps(change.bounds())),
                    ))
                    .area()
            };
            layer.weight * (alone(old, new) - alone(new, old))
        });
        loss.sum()
    }

    /// If `layout` leaves some demand unmet: points that lack a view, each with its layer.
    pub fn misses(&self, layout: &[Pose]) -> Option<Vec<(usize, Point)>> {
        let (floor, cameras) =
            (self.part.floor(self.catalogue), Vec::from_iter(layout.iter().map(|pose| self.catalogue.camera(pose))));
        let all: Vec<(usize, &Camera)> =
            cameras.iter().enumerate().chain(fixed(self.catalogue, self.part.floor)).collect();
        let mut misses = None::<Vec<_>>;
        for (number, demand) in self.part.demands.iter().map(|&place| &floor.demands[place]).enumerate() {
            let sides = judge(floor, demand, &demand.need, &all);
            if sides.iter().any(|side| side.holds) {
                continue;
            }
            let misses = misses.get_or_insert_default();
            for (place, layer) in self.part.layers.iter().enumerate() {
                let Some(duty) = layer.duty.filter(|duty| duty.demand == number) else { continue };
                let points = sides[duty.side].missed.parts().into_iter().filter_map(|patch| patch.inner_point());
                misses
                    .extend(points.filter(|&point| layer.region.contains(point)).take(32).map(|point| (place, point)));
            }
        }
        misses
    }
}
