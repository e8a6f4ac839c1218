//! The cameras that a route has to get past: at their own headings, and aimed first where they have none.

use fixedbitset::FixedBitSet;

use super::finding::approach;
use super::problem::CameraProblem;
use super::survey::{cast_all, survey};
use super::tally::{Loss, Poses, Tally};
use super::{held_views, stopped};
use crate::analysis::{AimedCamera, Coverage};
use crate::control::Control;
use crate::cover::{Goal, Model};
use crate::error::Result;
use crate::plan::{Fleet, Plan, Unit};
use crate::sight::{Rule, Views};

/// The polls that the solver gets: about a second of work, and the same work on every machine.
const AIMING_WORK: u64 = 10_000;

/// Every camera of a plan with a pose.
pub(in crate::analysis) struct Watch<'a> {
    /// What they watch, which may be more or less than they serve.
    views: Views<'a>,
    poses: Poses,
    /// The cells that any of them watches.
    pub(in crate::analysis) watched: FixedBitSet,
    pub(in crate::analysis) cameras: Vec<AimedCamera>,
    pub(in crate::analysis) coverage: Coverage,
}

impl<'a> Watch<'a> {
    /// Fails if `control` stops it, since the headings would then depend on the machine.
    pub(in crate::analysis) fn new(plan: &'a Plan, control: &Control) -> Result<Self> {
        let (views, items) = if plan.cameras.iter().all(|camera| camera.heading.is_some()) {
            (held_views(plan, Rule::Serve, control)?, None)
        } else {
            let (views, items) = survey(plan, Fleet::default(), |camera| camera.heading.is_some(), control)?;
            (views, Some(items.ok_or_else(|| stopped("the cameras were aimed"))?))
        };
        if views.cast_count() < views.camera_count() {
            return Err(stopped("the views of the cameras were found"));
        }
        let mut tally = Tally::new(&views, Loss::total(plan));
        if let Some((items, spare)) = items {
            aim_first(
                &CameraProblem::new(&views, items, Unit::Cameras),
                &mut tally,
                &control.clone().memory_limit(spare),
            )?;
        } else {
            tally.set_all((0..views.camera_count()).map(|camera| views.today(camera)));
        }
        let (poses, (cameras, coverage)) = (tally.poses().clone(), tally.describe(control));
        if plan.watches_what_it_serves() {
            return Ok(Self { views, poses, watched: coverage.seen.clone(), cameras, coverage });
        }
        let mut views = Views::new(plan, Rule::Watch);
        cameras.iter().enumerate().for_each(|(place, aimed)| views.add(&aimed.in_plan(plan, place), true));
        cast_all(&mut views, control)?;
        if views.cast_count() < views.camera_count() {
            return Err(stopped("the views of the cameras were found"));
        }
        let mut watched = FixedBitSet::with_capacity(plan.grid.len());
        watched.extend(views.sectors().entries().iter().map(|&index| index as usize));
        Ok(Self { poses: vec![Some(0); cameras.len()], views, watched, cameras, coverage })
    }

    /// Each pair of one of `cells`, by its index, and a camera that watches it, in rising order.
    pub(in crate::analysis) fn watchers_of(&self, cells: &FixedBitSet) -> Vec<(u32, u32)> {
        let mut pairs = Vec::new();
        for (camera, pose) in self.poses.iter().enumerate() {
            let seen = pose.iter().flat_map(|&pose| self.views.seen(camera, pose));
            seen.filter(|&index| cells[index]).for_each(|index| pairs.push((index as u32, camera as u32)));
        }
        pairs.sort_unstable();
        pairs
    }
}

/// Leaves in `tally` the best poses that a fixed amount of work finds, or the nearest miss if the `must` zones conflict.
fn aim_first(problem: &CameraProblem, tally: &mut Tally, control: &Control) -> Result<()> {
    let mut bound_of = |model: Model| {
        let fixed_work = control.silent().threads(1).work_limit(AIMING_WORK);
        approach(problem, &model, tally, Goal::LeastBlind { budget: 0 }, &fixed_work)
    };
    let bound = bound_of(problem.model(problem.demands_in_sight()));
    if bound.is_none() {
        // The proof of a conflict may come before any camera is aimed.
        bound_of(problem.lenient_model());
    }
    if bound != Some(tally.loss().weight) && control.should_stop() {
        return Err(stopped("the cameras were aimed"));
    }
    Ok(())
}
