//! Checks that the cameras of an answer are the ones that it saves, and that its figures are those of their survey.

use std::collections::BTreeSet;

use floorsight_building::{Amount, Camera, Must, Source, Survey};
use floorsight_geometry::Region;

use super::edges::dot;
use super::mounts::check_settings;
use super::survey::{self, require_close};
use super::{Premises, not_a_building};
use crate::analysis::{AimedCamera, CameraAnswer, Coverage, Head, Share, Target, Zone, hundredths};
use crate::error::{Error, ErrorKind, Result};
use crate::plan;
use crate::verify::layout::check_bill;
use crate::verify::{require, require_equal};

/// The square metres of the largest blind patch that complete coverage may leave.
const PATCH: f64 = 1e-4;

/// What a question may do with the cameras of the plan that are not fixed.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::verify) enum Leeway {
    Keep,
    /// It aims those that have no heading.
    Unaimed,
    Aim,
    /// It also adds and moves cameras. Unless it is to `keep` the proposed ones, it drops them.
    Add {
        keep: bool,
    },
}

/// What the cameras of an answer come to.
pub(super) struct Outcome {
    pub(super) cameras: Vec<Camera>,
    /// The price of the proposed ones in hundredths, or without prices their number.
    pub(super) cost: u64,
    /// Whether every `must` holds, and every proposed camera has a price and a mount.
    pub(super) holds: bool,
}

fn survey_of(coverage: &Coverage) -> Result<&Survey> {
    coverage.survey.as_deref().ok_or_else(not_a_building)
}

impl Premises<'_> {
    /// Checks an answer of `aim` or `place`.
    pub(in crate::verify) fn check_answer(&self, target: Target, leeway: Leeway, answer: &CameraAnswer) -> Result<()> {
        let (Outcome { cost, holds, .. }, survey) = (self.check_layout(leeway, answer)?, survey_of(&answer.coverage)?);
        let (floor, added) = (answer.coverage.floor, answer.cameras.iter().filter(|camera| camera.added).count());
        let Amount { weight, seen_weight, .. } = survey.total;
        // Whether the goal is met within rounding, and whether it is met with room to spare.
        let (value, [is_met, is_well_met]) = match target {
            Target::Cameras(count) => (floor.weight.saturating_sub(floor.seen_weight), [added <= count; 2]),
            Target::Budget(money) => (floor.weight.saturating_sub(floor.seen_weight), [cost <= hundredths(money); 2]),
            Target::Coverage(100.0..) => {
                (cost, [1.01, 0.01].map(|patches| self.largest_blind(survey) <= patches * PATCH))
            }
            Target::Coverage(percent) => {
                (cost, [-1e-9, 1e-3].map(|more| seen_weight >= (percent / 100.0 + more) * weight))
            }
        };
        let meets = holds && if answer.value.is_some() { is_met } else { is_well_met };
        require_equal("the value", answer.value, meets.then_some(value))
    }

    /// The square metres of the largest connected patch with weight that no view holds.
    fn largest_blind(&self, survey: &Survey) -> f64 {
        let patches = self.building.floors.iter().enumerate().flat_map(|(place, floor)| {
            let views = survey.views.iter().zip(&survey.cameras).filter(|(_, camera)| camera.floor == place);
            let ground = Region::union_all(floor.pieces.iter().filter(|it| it.weight > 0.0).map(|it| &it.region));
            // Where a view ends at a slanted wall, rounding leaves a long sliver between them.
            ground.difference(&Region::union_all(views.map(|(view, _)| &view.served))).offset_mitred(-1e-4).parts()
        });
        patches.map(|patch| patch.area()).fold(0.0, f64::max)
    }

    /// Checks all of `answer` that does not depend on its goal.
    pub(super) fn check_layout(&self, leeway: Leeway, answer: &CameraAnswer) -> Result<Outcome> {
        let (plan, survey) = (self.plan, survey_of(&answer.coverage)?);
        let cameras = self.check_cameras(leeway, &answer.cameras, &answer.coverage)?;
        let masks = survey
            .views
            .iter()
            .enumerate()
            .flat_map(|(camera, view)| view.masks.iter().map(move |mask| (camera, mask.head, mask.part)));
        let given = answer.masks.iter().flat_map(|mask| mask.parts.iter().map(|it| (mask.camera, it.head, it.part)));
        require_equal("the masks", Vec::from_iter(given), masks.collect())?;
        require_equal("whether there is a reason", answer.reason.is_some(), answer.value.is_none())?;
        let mut today = plan.building_cameras();
        today.iter_mut().zip(&plan.cameras).filter(|(_, own)| own.is_proposed()).for_each(|(it, _)| it.heads.clear());
        let has_heading = today.iter().any(|camera| !camera.heads.is_empty());
        require_equal("whether there is a coverage before", answer.before.is_some(), has_heading)?;
        let before = answer.before.iter().filter(|before| **before != answer.coverage || today != cameras);
        before.into_iter().try_for_each(|before| self.check_coverage(&today, before))?;

        let zones_hold =
            answer.coverage.zones.iter().chain(&answer.coverage.doors).all(|zone| zone.holds() != Some(false));
        let (cost, may_be_bought) = check_bill(plan, answer)?;
        Ok(Outcome { cameras, cost, holds: zones_hold && may_be_bought })
    }

    /// Checks that `given` are cameras that the question allows, and that `coverage` is theirs. Returns them.
    pub(super) fn check_cameras(
        &self,
        leeway: Leeway,
        given: &[AimedCamera],
        coverage: &Coverage,
    ) -> Result<Vec<Camera>> {
        let plan = self.plan;
        let saved = Vec::from_iter(given.iter().enumerate().map(|(place, aimed)| aimed.in_plan(plan, place)));
        let cameras = Vec::from_iter(saved.iter().map(|camera| plan.building_camera(camera)));
        let is_dropped = |own: &plan::Camera| leeway == Leeway::Add { keep: false } && own.is_proposed() && !own.fixed;
        let staying = (0..plan.cameras.len()).filter(|&place| !is_dropped(&plan.cameras[place])).map(Some);
        let kept = given.iter().filter(|aimed| !aimed.added).map(|aimed| aimed.plan_index);
        require_equal("the cameras of the plan that stay", Vec::from_iter(kept), staying.collect())?;
        let names = BTreeSet::from_iter(given.iter().filter(|aimed| aimed.added).flat_map(|aimed| &aimed.name));
        let added = given.iter().filter(|aimed| aimed.added).count();
        require(names.len() == added, || "a new camera has no name of its own".to_owned())?;
        let for_sale =
            if added > 0 && matches!(leeway, Leeway::Add { .. }) { plan.models_for_sale()? } else { Vec::new() };
        for (place, (aimed, camera)) in given.iter().zip(&cameras).enumerate() {
            let (name, scene) = (format!("camera {}", place + 1), &self.scenes[camera.floor]);
            self.check_saved(&name, aimed, (&saved[place], camera))?;
            let Some(own) = aimed.plan_index.filter(|_| !aimed.added).map(|place| &plan.cameras[place]) else {
                let model = for_sale.iter().find(|model| model.place == camera.model && saved[place].is_proposed());
                require(model.is_some(), || format!("{name} is none that may be added"))?;
                model.into_iter().try_for_each(|model| scene.check_model(&name, camera, model))?;
                scene.check_mount(&name, camera, &cameras)?;
                continue;
            };
            let was = plan.building_camera(own);
            let is_held = match leeway {
                Leeway::Keep => true,
                Leeway::Unaimed => !was.heads.is_empty(),
                Leeway::Aim => own.fixed,
                Leeway::Add { .. } => own.fixed || own.is_proposed() && !was.heads.is_empty(),
            };
            let is_alike = (was.model, own.status, was.optics.fov) == (camera.model, aimed.status, camera.optics.fov);
            require(is_alike && (!is_held || was.heads == camera.heads), || format!("{name} may not be changed so"))?;
            if was.heads != camera.heads {
                check_settings(&name, camera, &was.optics)?;
            }
            if (was.floor, was.optics.height) != (camera.floor, camera.optics.height)
                || was.at.distance(camera.at) > 1e-5
            {
                let may_move = own.movable && !is_held && matches!(leeway, Leeway::Add { .. });
                require(may_move, || format!("{name} may not move"))?;
                scene.check_mount(&name, camera, &cameras)?;
            }
        }
        self.check_coverage(&cameras, coverage)?;
        for (aimed, view) in given.iter().zip(&survey_of(coverage)?.views) {
            require_close("the area that a camera sees", aimed.seen_area, view.served.area(), 1e-4)?;
        }
        Ok(cameras)
    }

    /// Checks that a plan with the `saved` camera, which stands as `camera`, has what `aimed` says.
    fn check_saved(&self, name: &str, aimed: &AimedCamera, (saved, camera): (&plan::Camera, &Camera)) -> Result<()> {
        let (model, floor) =
            (camera.model.map(|model| &self.plan.models[model].name), &self.building.floors[camera.floor]);
        require_equal(
            &format!("the name, model, status, floor and height of {name}"),
            (&aimed.name, aimed.model.as_ref(), aimed.status, &aimed.floor, aimed.height),
            (&saved.name, model, saved.status, &floor.name, camera.optics.height),
        )?;
        let is_there =
            aimed.position.is_some_and(|position| self.building.from_map(position).distance(camera.at) < 1e-5);
        let first = aimed.fov.map(|fov| Head { heading: aimed.heading, tilt: aimed.tilt, fov });
        let heads = if aimed.head.is_empty() { first.as_slice() } else { &aimed.head };
        let is_tilted = camera.optics.height.and(camera.optics.vertical_fov).is_some();
        let is_set = |(given, own): (&Head, &floorsight_building::Head)| {
            ((given.heading - own.heading + 180.0).rem_euclid(360.0) - 180.0).abs() < 1e-9
                && (given.tilt, given.fov) == (is_tilted.then_some(own.tilt), own.fov)
        };
        let are_set = heads.len() == camera.heads.len() && heads.iter().zip(&camera.heads).all(is_set);
        require(is_there && are_set && heads.first() == first.as_ref(), || {
            format!("{name} is saved otherwise than it is shown")
        })
    }

    fn check_coverage(&self, cameras: &[Camera], coverage: &Coverage) -> Result<()> {
        let survey = survey_of(coverage)?;
        survey::check(&self.scenes, cameras, survey)?;
        check_share("the floor", &coverage.floor, survey.total)?;
        let (mut zones, mut doors) = (coverage.zones.iter(), coverage.doors.iter());
        let missing = || Error::new(ErrorKind::Verification, "a zone or a door is missing from the coverage");
        for (place, (scene, found)) in self.scenes.iter().zip(&survey.floors).enumerate() {
            let demands = || scene.floor.demands.iter().zip(&found.demands);
            let check = |source: Source, given: &Zone, holds: Option<bool>| {
                let (called, demand) = (scene.floor.called(source), demands().find(|it| it.0.source == source));
                let task = demand.and_then(|(_, verdict)| verdict.task);
                require_equal(&format!("whether {called} holds"), given.holds(), holds)?;
                require_equal(
                    &format!("the camera of {called}"),
                    given.seen_by.map(|it| it.camera),
                    task.map(|it| it.camera),
                )?;
                let densities = [
                    (given.least_density, demand.and_then(|(_, verdict)| verdict.least_density)),
                    (given.seen_by.map(|it| it.density), task.map(|it| it.density)),
                ];
                densities.into_iter().try_for_each(|(given, own)| {
                    require_close(&format!("the density of {called}"), given.unwrap_or(0.0), own.unwrap_or(0.0), 0.11)
                })
            };
            for (zone, (layer, own)) in scene.layers.iter().zip(&found.zones).enumerate() {
                let given = zones.next().ok_or_else(missing)?;
                let standing =
                    cameras.iter().filter(|camera| camera.floor == place && layer.asks.must == Some(Must::Mask));
                let mut standing = standing.filter(|camera| layer.area.is_near(dot(camera.at), 1e-3));
                // One that is on the very edge, or above an obstacle, may be counted either way.
                let is_deep = |camera: &Camera| {
                    !layer.area.borders(dot(camera.at), 1e-3) && !scene.solid.is_near(dot(camera.at), 1e-3)
                };
                let is_free =
                    standing.clone().next().is_none() || given.holds() == Some(true) && !standing.any(is_deep);
                check(Source::Zone(zone), given, own.holds.map(|holds| holds && is_free))?;
                if own.amount.area > PATCH {
                    check_share(&scene.floor.called(Source::Zone(zone)), &given.share, own.amount)?;
                }
            }
            for (demand, verdict) in demands().filter(|(demand, _)| matches!(demand.source, Source::Door(_))) {
                check(demand.source, doors.next().ok_or_else(missing)?, Some(verdict.holds))?;
            }
        }
        Ok(())
    }
}

fn check_share(what: &str, given: &Share, own: Amount) -> Result<()> {
    let (seen, all) = if own.weight > 0.0 { (own.seen_weight, own.weight) } else { (own.seen_area, own.area) };
    // A share that lacks only a rounding error of area is given as 100%.
    let is_whole = given.percent == 100.0 && own.area - own.seen_area <= PATCH.max(1e-5 * own.area);
    require_close(
        &format!("the percentage of {what}"),
        given.percent,
        if is_whole { 100.0 } else { 100.0 * seen / all },
        1e-6,
    )?;
    require_close(&format!("the area of {what}"), given.area, own.area, PATCH)?;
    require_close(&format!("the area that is seen of {what}"), given.seen_area, own.seen_area, PATCH)?;
    require_close(&format!("the weight of {what}"), given.weight as f64, 100.0 * own.weight, 1.0)?;
    require_close(&format!("the weight that is seen of {what}"), given.seen_weight as f64, 100.0 * own.seen_weight, 1.0)
}
