//! Checks the polygons of what is served, point by point, and then the areas that are measured on them.

use fastrand::Rng;
use floorsight_building::{Amount, FloorSurvey};
use floorsight_geometry::{Point, Region, Vec2};

use super::edges::Area;
use super::eye::firmly;
use super::scene::{Asked, Scene};
use super::survey::{Viewer, require_close};
use crate::error::Result;
use crate::verify::require;

impl Scene<'_> {
    /// Checks that `claimed` is where a camera `serves`, at about `count` points in it, on its rim and around `eye`.
    pub(super) fn check_region(
        &self,
        (what, claimed): (&str, &Region),
        (eye, count): (Point, usize),
        serves: impl Fn(Vec2, Point) -> bool,
    ) -> Result<()> {
        let (area, rng) = (Area::of(claimed), &mut Rng::with_seed(1));
        let mut points = [area.samples(count / 4, rng), area.rim(count / 2, rng)].concat();
        let reach = self.floor.bounds.size().max_side();
        points.extend((0..count / 4).map(|_| eye + Vec2::from_angle(7.0 * rng.f64()) * reach.powf(rng.f64())));
        points.into_iter().try_for_each(|point| {
            let is_claimed = area.contains(point);
            let is_wrong = firmly(point, |step, at| serves(step, at) != is_claimed && area.contains(at) == is_claimed);
            let verb = if is_claimed { "does not see" } else { "sees" };
            require(!is_wrong, || format!("{what} {verb} {}, against what the answer says", self.spot(point)))
        })
    }

    /// Checks the ground that one camera is said to serve.
    pub(super) fn check_view(&self, viewer: &Viewer, count: usize) -> Result<()> {
        let serves = |step, at| self.asked(at).is_some_and(|asked| self.serves(&viewer.eyes, step, at, &asked.need));
        self.check_region((&viewer.name, &viewer.view.served), (viewer.camera.at, count), serves)
    }

    /// Checks that the floor's pieces are its ground with the right weights, at about `count` points.
    pub(super) fn check_weights(&self, count: usize) -> Result<()> {
        let pieces = Vec::from_iter(self.floor.pieces.iter().map(|piece| (Area::of(&piece.region), piece.weight)));
        let areas = || self.layers.iter().map(|layer| &layer.area).chain(pieces.iter().map(|piece| &piece.0));
        let (each, rng) = ((count / areas().count().max(1) / 2).max(8), &mut Rng::with_seed(1));
        let claimed = |point| pieces.iter().find(|(area, _)| area.contains(point)).map(|(_, weight)| *weight);
        let is_wrong = |_, point| claimed(point) != self.asked(point).map(|Asked { weight, .. }| weight);
        areas().flat_map(|area| [area.samples(each, rng), area.rim(each, rng)].concat()).try_for_each(|point| {
            require(!firmly(point, is_wrong), || format!("the ground at {} has the wrong weight", self.spot(point)))
        })
    }

    /// Checks the areas of a floor and its zones against the views of its `viewers`.
    pub(super) fn check_areas(&self, viewers: &[&Viewer], survey: &FloorSurvey) -> Result<()> {
        let seen = Region::union_all(viewers.iter().map(|viewer| &viewer.view.served));
        let pieces = Vec::from_iter(self.floor.pieces.iter().map(|piece| (piece, piece.region.intersection(&seen))));
        let check = |what: &str, given: Amount, zone: Option<&Region>| {
            let size = |region: &Region| zone.map_or_else(|| region.area(), |zone| region.intersection(zone).area());
            let mut sums = [0.0; 4];
            for (piece, seen) in pieces.iter().filter(|(piece, _)| zone.is_some() || piece.weight > 0.0) {
                let (area, seen) = (size(&piece.region), size(seen));
                sums = [sums[0] + area, sums[1] + seen, sums[2] + piece.weight * area, sums[3] + piece.weight * seen];
            }
            let heaviest = pieces.iter().map(|(piece, _)| piece.weight).fold(1.0, f64::max);
            let slack = 1e-3 + 1e-4 * sums[0];
            require_close(&format!("the area of {what}"), given.area, sums[0], slack)?;
            require_close(&format!("the area that is seen of {what}"), given.seen_area, sums[1], slack)?;
            require_close(&format!("the weight of {what}"), given.weight, sums[2], slack * heaviest)?;
            require_close(&format!("the weight that is seen of {what}"), given.seen_weight, sums[3], slack * heaviest)
        };
        check("the floor", survey.total, None)?;
        // Each zone costs a boolean with the whole floor, so of many only some are measured.
        let zones = self.floor.zones.iter().zip(&survey.zones).enumerate().step_by(survey.zones.len() / 16 + 1);
        zones.filter(|(_, (zone, _))| !zone.is_private()).try_for_each(|(place, (zone, given))| {
            check(&self.floor.called(floorsight_building::Source::Zone(place)), given.amount, Some(&zone.region))
        })
    }
}
