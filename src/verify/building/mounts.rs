//! Checks where a camera that was added or moved hangs, and that its model may be there and be set so.

use floorsight_base::sort::SortOn;
use floorsight_building::{Camera, Model, Optics, Pole, Zone};

use super::edges::dot;
use super::scene::Scene;
use crate::error::Result;
use crate::verify::require;

/// Mounts are rounded to the millimetre, so one that is this near to a line may be on either side of it.
const ROUNDING: f64 = 0.002;

impl Scene<'_> {
    fn pole_of(&self, camera: &Camera) -> Option<&Pole> {
        self.floor.poles.iter().find(|pole| pole.at.distance(camera.at) < ROUNDING)
    }

    /// The zones that hold `camera` for certain, smallest first, and those on whose outline it is.
    fn zones_of(&self, camera: &Camera) -> [Vec<&Zone>; 2] {
        let (mut inside, mut on_edge) = (Vec::new(), Vec::new());
        for (zone, layer) in self.floor.zones.iter().zip(&self.layers) {
            if layer.area.borders(dot(camera.at), ROUNDING) {
                on_edge.push(zone);
            } else if layer.area.contains(camera.at) {
                inside.push(zone);
            }
        }
        inside.sort_on(|one| one.region.area());
        [inside, on_edge]
    }

    /// Checks that `camera`, which is one of `all`, is on a mount that has room for it.
    pub(super) fn check_mount(&self, name: &str, camera: &Camera, all: &[Camera]) -> Result<()> {
        let (floor, height, [inside, on_edge]) =
            (self.floor, camera.optics.height.unwrap_or(0.0), self.zones_of(camera));
        let fails = |holds: bool, why: &str| require(holds, || format!("{name} at {} {why}", self.spot(camera.at)));
        let sharing =
            all.iter().filter(|other| other.floor == camera.floor && other.at.distance(camera.at) < 5e-4).count();
        fails(sharing <= self.pole_of(camera).map_or(1, |pole| pole.cameras), "is one camera too many there")?;
        fails(!inside.iter().any(|zone| zone.is_private()), "stands in a private zone")?;
        if self.pole_of(camera).is_some() {
            return Ok(());
        }
        let around = || inside.iter().chain(&on_edge);
        fails(
            around().next().is_some() && inside.iter().all(|zone| zone.mount != Some(false)),
            "is where none may be",
        )?;
        fails(floor.ceiling.is_none_or(|ceiling| height <= ceiling), "is above the ceiling")?;
        let standoff = floor.rules.standoff;
        let is_inside = floor.solids.iter().any(|solid| solid.height >= height && solid.region.contains(camera.at));
        let is_tight = self.solids.any_within(dot(camera.at), standoff - 0.01, |solid| solid.height >= height);
        fails(!is_inside && !is_tight, "is too near to something solid")?;
        let is_held = if floor.zones.iter().any(|zone| zone.mount == Some(true)) {
            around().any(|zone| zone.mount == Some(true))
        } else {
            around().any(|zone| zone.ceiling_mounts.unwrap_or(floor.rules.ceiling_mounts))
                || self.solids.any_within(dot(camera.at), 1.5 * standoff + 0.01, |it| it.mount && it.height >= height)
        };
        fails(is_held, "hangs on nothing")
    }

    /// Checks that a new `camera` is one of `model`, at the height and in the weather that go with its mount.
    pub(super) fn check_model(&self, name: &str, camera: &Camera, model: &Model) -> Result<()> {
        let ([inside, on_edge], own) = (self.zones_of(camera), camera.optics);
        let is_alike = Optics { height: own.height, tilt: own.tilt, ..model.optics } == own;
        require(is_alike, || format!("{name} has other optics than its model"))?;
        check_settings(name, camera, &model.optics)?;
        let is_sheltered = model.optics.outdoor || inside.iter().all(|zone| !zone.outdoor);
        require(is_sheltered, || format!("{name} is out of doors, but its model is not made for that"))?;
        let stated = self.pole_of(camera).and_then(|pole| pole.height).or(inside.iter().find_map(|zone| zone.height));
        let allowed = on_edge.iter().filter_map(|zone| zone.height).map(Some).chain([stated.or(model.optics.height)]);
        let under_ceiling = |height: Option<f64>| Some(height?.min(self.floor.ceiling?));
        let mut allowed = allowed.flat_map(|height| [height, under_ceiling(height).or(height)]);
        require(allowed.any(|height| height == own.height), || {
            format!("{name} does not hang at the height of its mount")
        })
    }
}

/// Checks that a camera with `optics` can be set as `camera` is.
pub(super) fn check_settings(name: &str, camera: &Camera, optics: &Optics) -> Result<()> {
    require((1..=optics.heads).contains(&camera.heads.len()), || format!("{name} has {} heads", camera.heads.len()))?;
    camera.heads.iter().try_for_each(|head| {
        require((optics.fov[0]..=optics.fov[1]).contains(&head.fov), || {
            format!("{name} cannot zoom to {}°", head.fov)
        })?;
        let is_flat = camera.optics.height.and(optics.vertical_fov).is_none();
        let may_tilt = is_flat || optics.tilt.map_or(head.tilt.abs() <= 90.0, |stated| stated == head.tilt);
        require(may_tilt, || format!("{name} may not be tilted by {}°", head.tilt))
    })
}
