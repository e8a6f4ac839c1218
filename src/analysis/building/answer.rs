//! From what a search found to an answer, with its value, its bound and how far it is proven.

use floorsight_building::Survey;
use floorsight_building::search::{Found, Goal};

use super::Design;
use super::coverage::{self, weight};
use crate::analysis::cameras::{Faults, percent};
use crate::analysis::{AimedCamera, CameraAnswer, Coverage, CurvePoint, Status};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::plan::{CameraStatus, Unit, money};

/// A blind weight counts as proven if its bound is within this share of all weight.
const PROVEN_WITHIN: f64 = 0.001;

/// How far an answer is proven, with its value and its bound.
type Figures = (Status, Option<u64>, Option<u64>);

impl Design<'_> {
    /// The answer with the cameras that were `found` for `goal`.
    pub(in crate::analysis) fn answer(&self, found: Found, goal: Goal, control: &Control) -> Result<CameraAnswer> {
        let survey = Survey::new(self.job.building, found.cameras.clone(), &control.retyped());
        if found.meets && !survey.holds() {
            return Err(Error::bug("the search's cameras do not meet the zones' rules"));
        }
        let blind = survey.total.weight - survey.total.seen_weight;
        self.conclude(&Found { blind, ..found }, goal, survey, control)
    }

    /// The answer with the cameras as they are.
    pub(super) fn as_it_stands(&self, control: &Control) -> Result<CameraAnswer> {
        let cameras = Vec::from_iter(self.job.cameras.iter().map(|(camera, _)| camera.clone()));
        let survey = Survey::new(self.job.building, cameras.clone(), &control.retyped());
        let (meets, blind) = (survey.holds(), survey.total.weight - survey.total.seen_weight);
        let found = Found { cameras, cost: 0, blind, meets, bound: meets.then_some(blind), hindrances: Vec::new() };
        self.conclude(&found, Goal::LeastBlind { budget: 0 }, survey, control)
    }

    /// `cameras`, which are those of the job and then the added ones, and what they see.
    pub(in crate::analysis) fn describe(
        &self,
        cameras: Vec<floorsight_building::Camera>,
        control: &Control,
    ) -> (Vec<AimedCamera>, Coverage) {
        let survey = Survey::new(self.job.building, cameras, &control.retyped());
        (self.cameras(&survey), coverage::coverage(self.plan, self.job.building, survey))
    }

    fn conclude(&self, found: &Found, goal: Goal, survey: Survey, control: &Control) -> Result<CameraAnswer> {
        let (plan, building, cameras) = (self.plan, self.job.building, self.cameras(&survey));
        let ((status, value, lower_bound), mut faults) = (self.figures(found, goal)?, Faults::default());
        if !found.meets {
            self.explain(&mut faults, found, goal, &survey, &cameras);
        }
        let (reason, at_fault) = faults.into_parts();

        let (masks, unseen_doors) = (self.masks(&survey, &cameras), coverage::unseen_doors(plan, building, &survey));
        let blackout = super::blackout::blackout(building, &survey);
        let coverage = coverage::coverage(plan, building, survey);
        let before = self.before(&coverage, control);
        let answer = CameraAnswer::new(status, [value, lower_bound], cameras, coverage);
        Ok(CameraAnswer { reason, at_fault, before, masks, blackout, unseen_doors, ..answer }.priced(plan))
    }

    fn figures(&self, found: &Found, goal: Goal) -> Result<Figures> {
        if let Goal::Cheapest { .. } = goal {
            let bound = found.bound.map(|bound| (bound - 1e-6).ceil() as u64);
            let [value, bound] = [found.meets.then_some(found.cost), bound].map(|cost| Some(cost? + self.kept_cost()));
            return Ok((Status::of_search(value, bound)?, value, bound));
        }
        let (blind, total) = (found.blind, self.job.building.weight());
        let (value, slack) = (found.meets.then(|| weight(total) - weight(total - blind)), PROVEN_WITHIN * total);
        let is_proven = found.meets && found.bound.is_some_and(|bound| (blind - bound).abs() <= slack);
        let bound = found.bound.map(|bound| if bound == blind { value.unwrap_or(0) } else { weight(bound) });
        if is_proven {
            // The two are measured apart, so within the slack either may be the greater.
            return Ok((Status::Optimal, value, bound.min(value)));
        }
        Ok((Status::of_search(value, bound)?, value, bound))
    }

    /// What the existing cameras see today, if any has a heading. That may be what the answer's cameras see `now`.
    fn before(&self, now: &Coverage, control: &Control) -> Option<Coverage> {
        let mut cameras = self.plan.building_cameras();
        let proposed =
            cameras.iter_mut().zip(&self.plan.cameras).filter(|(_, own)| own.status != CameraStatus::Existing);
        proposed.for_each(|(camera, _)| camera.heads.clear());
        if cameras.iter().all(|camera| camera.heads.is_empty()) {
            return None;
        }
        if now.survey.as_ref().is_some_and(|survey| survey.cameras == cameras) {
            return Some(now.clone());
        }
        let survey = Survey::new(self.job.building, cameras, &control.retyped());
        Some(coverage::coverage(self.plan, self.job.building, survey))
    }

    /// The point of a curve for what was `found` with added cameras that cost at most `budget`.
    pub(super) fn point(&self, budget: u64, found: &Found) -> Result<CurvePoint> {
        let (status, value, lower_bound) = self.figures(found, Goal::LeastBlind { budget })?;
        let total = weight(self.job.building.weight());
        let [percent, percent_bound] =
            [value, lower_bound].map(|blind| Some(percent(total.saturating_sub(blind?), total)));
        let added = value.map_or(0, |_| found.cameras.len() - self.job.cameras.len());
        let (cameras, budget) = match self.unit {
            Unit::Cameras => (budget as usize, None),
            Unit::Money => (added, Some(money(budget + self.kept_cost()))),
        };
        Ok(CurvePoint { cameras, budget, status, value, lower_bound, percent, percent_bound })
    }
}
