//! `guard` on a building.

use floorsight_building::search::Goal;
use floorsight_building::walks::{Course, End, Intrusions, Stopped};
use floorsight_building::witness::{self, Barrier};
use floorsight_geometry::{Point, Region};

use super::super::{Design, Leeway};
use super::Scene;
use crate::analysis::cameras::stopped;
use crate::analysis::guard::unseen_walks;
use crate::analysis::{GuardAnswer, GuardOptions};
use crate::control::Control;
use crate::control::reserves::LAST_ROUTES;
use crate::error::Result;
use crate::plan::{Plan, Unit};

/// The value is that of a coverage goal, and no share is asked for.
const GOAL: Goal = Goal::Cheapest { share: 0.0 };

struct Question<'a> {
    scene: Scene<'a>,
    design: Design<'a>,
    starts: Vec<End>,
    goals: Vec<End>,
    intrusions: Intrusions<'a>,
}

impl<'a> Question<'a> {
    fn new(plan: &'a Plan, options: &GuardOptions) -> Result<Self> {
        options.check()?;
        let scene = Scene::new(plan, options.floor.as_deref(), options.body)?;
        let (starts, goals) = (scene.ends(&options.starts(), "the start")?, scene.ends(&options.to, "the goal")?);
        let design = Design::new(plan, Leeway::Add { keep: options.keep, moves: false }, Unit::Money)?;
        let course = Course::new(scene.floor, scene.body, true);
        let intrusions = Intrusions::new(course, scene.level, [&starts, &goals], options.depth as u8);
        Ok(Self { scene, design, starts, goals, intrusions })
    }

    /// Why no choice of cameras sees all of `walks`.
    fn reason(&self, walks: &[Vec<Point>]) -> String {
        let has_rules = !self.scene.floor.demands.is_empty() || !self.scene.floor.private.is_empty();
        let ends = |walk: &Vec<Point>| {
            [walk[0], walk[walk.len() - 1]].map(|at| self.scene.landmark(at, None).in_units(self.scene.plan.units))
        };
        let is_bare = matches!(walks, [walk] if !self.intrusions.can_be_watched(walk));
        unseen_walks(&Vec::from_iter(walks.iter().map(ends)), is_bare, self.intrusions.depth.into(), has_rules)
    }
}

pub(in crate::analysis) fn guard(plan: &Plan, options: &GuardOptions, control: &Control) -> Result<GuardAnswer> {
    let question @ Question { scene, design, starts, goals, intrusions } = &Question::new(plan, options)?;
    let Barrier { found, walks } = design.showing(GOAL, control, |control, show| {
        witness::guard(&design.job, intrusions, &control.share_of_time(0.95).retyped(), show)
    })?;
    let finishing = &control.overtime(LAST_ROUTES).retyped();
    let served = |camera: usize| match &found.cameras[camera] {
        camera if camera.floor == scene.level => intrusions.course.served(camera),
        _ => Region::default(),
    };
    let served = control.map(found.cameras.len(), found.cameras.len() > 8, served);
    let watched = intrusions.watched(&Vec::from_iter(&served), finishing);
    let mut layout = design.answer(found, GOAL, control)?;
    if !walks.is_empty() {
        (layout.reason, layout.at_fault) = (Some(question.reason(&walks)), Vec::new());
    }
    let openings = layout.value.map_or(Ok(Vec::new()), |_| intrusions.openings(&watched, finishing));
    let openings = openings.map_err(|Stopped| stopped("the walks past a camera that fails were found"))?;
    let walker = scene.walker(&intrusions.course, [starts, goals], Region::union_all(&watched));
    let paths = Vec::from_iter(walks.iter().map(|walk| scene.path(walk)));
    let (walk, conflict) = if let [path] = &paths[..] { (Some(path.clone()), Vec::new()) } else { (None, paths) };
    Ok(GuardAnswer {
        layout,
        from: options.starts(),
        to: options.to.clone(),
        depth: options.depth,
        body_cells: 1,
        if_fails: openings.iter().map(|walk| walk.as_deref().map(|walk| scene.path(walk))).collect(),
        walk,
        conflict,
        walled_off: intrusions.is_walled_off(),
        narrow_doors: walker.too_narrow.iter().map(|door| scene.cell_of(door)).collect(),
        if_fails_tracks: openings.iter().map(|walk| walk.as_deref().map(|walk| scene.track(walk))).collect(),
        unseen_tracks: walks.iter().map(|walk| scene.track(walk)).collect(),
        barrier: scene.bits(&walker.watched),
        walker: Some(walker),
    })
}

#[cfg(feature = "cli")]
pub(in crate::analysis) fn guard_lp(plan: &Plan, options: &GuardOptions, control: &Control) -> Result<String> {
    const LEGEND: &str = "\
Each row is a walk that must be watched or a point that must be served. They are those that the search found, so the
optimum is a lower bound, and is the value of an answer that was proven.
aimC_H_N is 1 if the Cth camera faces H degrees, and add_X_Y_H_N if one is added at X and Y centimetres, with m for
minus. N only tells names apart. Poses that others can replace are left out.";
    let Question { scene, design, intrusions, .. } = Question::new(plan, options)?;
    let name = |own: Option<usize>, camera: &floorsight_building::Camera| {
        let [x, y] = scene.building.to_map(camera.at).map(|metres| format!("{:.0}", metres * 100.0).replace('-', "m"));
        let heading = camera.heads.first().map_or(0.0, |head| head.heading.abs());
        own.map_or_else(|| format!("add_{x}_{y}_{heading}"), |own| format!("aim{}_{heading}", own + 1))
    };
    let comment = format!("The value is {}.\n{LEGEND}", crate::analysis::guard::value_in_words(plan));
    let model = witness::guard_lp(&design.job, &intrusions, &comment, name, &control.silent().retyped())?;
    model.ok_or_else(|| stopped("the model was built").with_help("allow more time or memory, or offer fewer models"))
}
