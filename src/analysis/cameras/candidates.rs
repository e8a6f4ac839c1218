//! All that `guard` needs to know of cameras: the poses that it may choose from, and the way back to an answer.

use super::faults::Faults;
use super::finding::CameraVerdict;
use super::problem::CameraProblem;
use super::size::advice;
use super::survey::{survey, survey_watch};
use super::tally::Loss;
use super::{SURVEY_SHARE, conclude, held_views, today};
use crate::analysis::CameraAnswer;
use crate::barrier::{LEAST_SPARE, Pose};
use crate::control::Control;
use crate::control::footprints::{BARRIER_ENTRY_BYTES, BARRIER_POSE_BYTES, NEED_BYTES};
use crate::control::reserves::OVERTIME;
use crate::error::Result;
use crate::lists::Lists;
use crate::plan::{Camera, Fleet, Plan, Unit};
use crate::sight::{Rule, Views};

/// The poses of the plan's cameras and of its mounts that see no hidden cell. A layout is a list of them.
pub(in crate::analysis) struct Candidates<'a> {
    /// What they watch.
    views: Views<'a>,
    /// The number of each pose in `views`.
    numbers: Vec<u32>,
    /// The plan's cameras come first, in order, and each has a pose.
    pub(in crate::analysis) poses: Vec<Pose>,
    /// For each pose the items that it serves and that must be seen, and for each item by how many cameras.
    pub(in crate::analysis) needs: Lists,
    pub(in crate::analysis) demands: Vec<u8>,
    /// The bytes that are left for a search.
    pub(in crate::analysis) spare: u64,
}

impl<'a> Candidates<'a> {
    /// `None` if `control` stops the run before they are known.
    pub(in crate::analysis) fn new(plan: &'a Plan, control: &Control) -> Result<Option<Self>> {
        let (control, is_held) = (&control.share_of_time(SURVEY_SHARE), |camera: &Camera| camera.fixed);
        let fleet = Fleet::new(plan, true, false);
        // What is served only matters to the zones' rules.
        let has_rules = plan.legend.iter().any(|symbol| symbol.must.is_some());
        let (mut rules, mut views) = (None, None);
        if has_rules {
            let (serving, Some((items, _))) = survey(plan, fleet.clone(), is_held, control)? else { return Ok(None) };
            rules = Some(Rules::new(&CameraProblem::new(&serving, items, Unit::Money), control)?);
            views = plan.watches_what_it_serves().then_some(serving);
        }
        let Some(views) = views.map_or_else(|| survey_watch(plan, fleet, is_held, control), |views| Ok(Some(views)))?
        else {
            return Ok(None);
        };
        let Rules { allowed, needs, demands } = rules.unwrap_or_else(|| Rules::none(&views));
        let bytes = bytes(&views, allowed.entries().len(), needs.entries().len());
        control.check_memory(bytes + LEAST_SPARE, &advice())?;
        let pose = |(camera, pose): (usize, u32)| Pose {
            camera: camera as u32,
            price: views.make(camera, pose).and_then(|make| views.fleet().makes[make].price).unwrap_or(0),
            sectors: views.sectors_seen(camera, pose),
        };
        let (poses, numbers) = (each_pose(&allowed).map(pose).collect(), allowed.entries().to_vec());
        Ok(Some(Self { views, numbers, poses, needs, demands, spare: control.memory_budget() - bytes }))
    }

    /// The cells that are watched in each sector, by their indices in the grid.
    pub(in crate::analysis) fn sectors(&self) -> &Lists {
        self.views.sectors()
    }

    /// Whether `pose` leaves a camera of the plan as it is.
    pub(in crate::analysis) fn is_today(&self, pose: u32) -> bool {
        let (camera, pose) = self.locate(pose);
        self.views.today(camera) == Some(pose)
    }

    /// A name for `pose` in an LP file. A model goes by its place in the plan, from 1.
    #[cfg(feature = "cli")]
    pub(in crate::analysis) fn name(&self, pose: u32) -> String {
        let ((camera, pose), views) = (self.locate(pose), &self.views);
        let (cell, is_added) = (views.cell(camera), views.make(camera, pose).is_some());
        let model = views.specimen(camera, pose).model.filter(|_| is_added).map(|model| format!("_{}", model + 1));
        let verb = if is_added { "add" } else { "aim" };
        let zoom = views.specimen(camera, pose).settings.fov.filter(|_| is_added).map(|fov| format!("_z{fov}"));
        let tilt = views.specimen(camera, pose).settings.tilt.filter(|_| is_added).map(|tilt| format!("_t{tilt}"));
        let make = String::from_iter([model, zoom, tilt].into_iter().flatten());
        format!("{verb}_{}_{}_{}{make}", cell.row, cell.col, views.heading(camera, pose))
    }

    fn locate(&self, pose: u32) -> (usize, u32) {
        (self.poses[pose as usize].camera as usize, self.numbers[pose as usize])
    }

    /// The answer for `layout`, which rises and has a pose for each of the plan's cameras. Its cameras are in the same
    /// order. A missing `bound` says that there is no answer, and `reason` why.
    pub(in crate::analysis) fn answer(
        &self,
        layout: &[u32],
        [value, bound]: [Option<u64>; 2],
        reason: Option<String>,
        control: &Control,
    ) -> Result<CameraAnswer> {
        let (plan, mut fleet) = (self.views.plan(), self.views.fleet().clone());
        let added = layout[plan.cameras.len()..].iter();
        fleet.mounts = added.map(|&pose| self.views.cell(self.locate(pose).0)).collect();
        let mut views = Views::of(plan, fleet, Rule::Serve, |camera| camera.fixed);
        views.cast_rest(control);
        let (mut tally, before) = today(&views, Loss::total(plan));
        tally.set_all(layout.iter().map(|&pose| Some(self.locate(pose).1)));
        let mut faults = Faults::default();
        reason.into_iter().for_each(|reason| faults.add(reason, []));
        let verdict = CameraVerdict { value, bound, faults, ..CameraVerdict::default() };
        conclude(&views, verdict, tally.describe(control), before, control)
    }

    /// The answer of a run that was stopped before any search: the plan's cameras as they stand.
    pub(in crate::analysis) fn no_answer(plan: &Plan, control: &Control) -> Result<CameraAnswer> {
        let views = held_views(plan, Rule::Serve, &control.overtime(OVERTIME))?;
        let (mut tally, before) = today(&views, Loss::total(plan));
        tally.set_all(plan.cameras.iter().map(|_| Some(0)));
        conclude(
            &views,
            CameraVerdict { bound: Some(0), ..CameraVerdict::default() },
            tally.describe(control),
            before,
            control,
        )
    }
}

/// The bytes that stay taken during the search, with this many `poses` and `needs` of poses.
fn bytes(views: &Views, poses: usize, needs: usize) -> u64 {
    BARRIER_ENTRY_BYTES * views.work() as u64 + BARRIER_POSE_BYTES * poses as u64 + NEED_BYTES * needs as u64
}

fn each_pose(allowed: &Lists) -> impl Iterator<Item = (usize, u32)> {
    allowed.iter().enumerate().flat_map(|(camera, poses)| poses.iter().map(move |&pose| (camera, pose)))
}

/// What the `must` zones ask of the poses.
struct Rules {
    /// For each camera, its poses that see no hidden cell. They need serve nothing.
    allowed: Lists,
    needs: Lists,
    demands: Vec<u8>,
}

impl Rules {
    fn none(views: &Views) -> Self {
        let (mut allowed, mut needs) = (Lists::default(), Lists::default());
        (0..views.camera_count()).for_each(|camera| allowed.push(views.poses(camera)));
        allowed.entries().iter().for_each(|_| needs.push([]));
        Self { allowed, needs, demands: Vec::new() }
    }

    /// A camera that cannot look away adds a need that no pose meets.
    fn new(problem: &CameraProblem, control: &Control) -> Result<Self> {
        let (views, plan) = (problem.views, problem.views.plan());
        let hidden = views.hidden_sectors();
        let (mut allowed, mut needs) = (Lists::default(), Lists::default());
        (0..plan.cameras.len()).for_each(|camera| allowed.push(problem.allowed[camera].iter().copied()));
        for camera in plan.cameras.len()..views.camera_count() {
            let looks_away = |&pose: &u32| views.parts(&hidden, camera, pose).iter().all(|part| part.is_empty());
            allowed.push(views.poses(camera).filter(looks_away));
        }
        let (mut demands, mut need_of) = (Vec::new(), Vec::new());
        for &demand in &problem.items.demands {
            need_of.push((demands.len() as u32, demand > 0));
            demands.extend((demand > 0).then_some(demand));
        }
        demands.extend(problem.prying.first().map(|_| 1));
        let by_sector = problem.items.by_sector.filter_map(|item| need_of[item as usize]);
        let met = || each_pose(&allowed).map(|(camera, pose)| views.parts(&by_sector, camera, pose));
        let count = met().flatten().map(<[u32]>::len).sum();
        control.check_memory(bytes(views, allowed.entries().len(), count) + LEAST_SPARE, &advice())?;
        met().for_each(|parts| needs.push(parts.into_iter().flatten().copied()));
        Ok(Self { allowed, needs, demands })
    }
}
