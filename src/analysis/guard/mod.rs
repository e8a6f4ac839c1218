//! `guard`: the cheapest cameras that see every walk between two places.

#[cfg(feature = "cli")]
mod export;
mod options;
#[cfg(test)]
mod tests;
mod tidy;

use fixedbitset::FixedBitSet;

#[cfg(feature = "cli")]
pub use self::export::guard_lp;
#[cfg(feature = "cli")]
pub(super) use self::export::value_in_words;
pub use self::options::GuardOptions;

use super::cameras::Candidates;
use super::walker::narrow_doors;
use super::{Areas, CameraAnswer, GuardAnswer, PlaceOptions, Status, place};
use crate::barrier::{self, BarrierProblem, Few, Ground, Obstacle, Walk};
use crate::control::Control;
use crate::control::reserves::OVERTIME;
use crate::error::Result;
use crate::plan::{Body, Cell, Kind, Plan};

/// Adds the fewest cameras, or with prices the cheapest, and aims the plan's own, so that every walk from one place to
/// the other passes a watched cell.
///
/// Cells of the two places do not count as watched: the walker must be seen on the way. It opens any door, doors still
/// block sight, and the `must` zones still hold. The plan's cameras stay where they are, and none is turned or added
/// for nothing. A run that `control` stops returns its best answer with a proven bound. If walls alone allow no
/// walk, the status is [`Status::Infeasible`], since cameras would prove nothing.
///
/// In a building the walker is a disc, and the barrier holds for every walk of the true geometry.
///
/// Preparing takes time in line with the cells that the mounts see. The proof can take exponential time, but is most
/// often quicker than that.
///
/// # Errors
///
/// If a place is no floor or no zone, if the depth is not from 1 to 3, if the body is wider than the plan, and as for
/// [`place`].
///
/// # Examples
///
/// ```
/// use floorsight::{Cell, Control, GuardOptions, ReadOptions, Status};
///
/// // A room with a hall on either side.
/// let text = "version = 1\nmap = '''\n###########\n+..+...+..+\n###########\n'''\n[defaults]\nrange = 1";
/// let plan = floorsight::read(text.as_bytes(), &ReadOptions::new())?.plans.remove(0);
/// let answer = floorsight::guard(&plan, &GuardOptions::new(Cell::new(1, 5)), &Control::new())?;
/// assert_eq!((answer.layout.status, answer.layout.value), (Status::Optimal, Some(2)));
/// assert!(answer.if_fails.iter().all(|walk| walk.is_some()));
/// # Ok::<(), floorsight::Error>(())
/// ```
pub fn guard(plan: &Plan, options: &GuardOptions, control: &Control) -> Result<GuardAnswer> {
    let search = if plan.is_building() { super::building::walks::guard } else { on_grid };
    let mut answer = search(plan, options, control)?;
    if answer.walled_off {
        let reason = format!("there is no way {} at all, so there is nothing to guard", answer.ends());
        let (status, reason) = (Status::Infeasible, Some(reason));
        answer.layout = CameraAnswer { status, value: None, lower_bound: None, reason, ..answer.layout };
        (answer.if_fails, answer.if_fails_tracks) = Default::default();
    }
    Ok(answer)
}

fn on_grid(plan: &Plan, options: &GuardOptions, control: &Control) -> Result<GuardAnswer> {
    let plan = plan.for_adding(options.keep);
    let answer = search(&plan, options, control)?;
    Ok(GuardAnswer { layout: answer.layout.with_kept(plan.cost_of(&plan.cameras)), ..answer })
}

fn search(plan: &Plan, options: &GuardOptions, control: &Control) -> Result<GuardAnswer> {
    let question = Question::new(plan, options)?;
    let Some(candidates) = Candidates::new(plan, control)? else {
        return Ok(question.answer(Candidates::no_answer(plan, control)?));
    };
    let problem = question.problem(&candidates);
    let show = |choice: &Vec<Option<u32>>, bound: u64| {
        let layout = tidy::with_all_own(plan, &candidates, &problem, choice.iter().flatten().copied().collect());
        let value = problem.price_of(&layout);
        candidates.answer(&layout, [value, bound.min(value)].map(Some), None, &control.silent().threads(1)).ok()
    };
    let outcome = control
        .showing(show, |control| barrier::solve(&problem, &control.leaving(OVERTIME).memory_limit(candidates.spare)));
    let found = outcome.layout.is_some();
    let mut layout = tidy::with_all_own(plan, &candidates, &problem, outcome.layout.unwrap_or_default());
    if found {
        tidy::turn_back(plan, &candidates, &problem, &mut layout, &control.overtime(OVERTIME));
    }
    let (figures, mut reason) =
        ([found.then(|| problem.price_of(&layout)), outcome.bound.as_ref().ok().copied()], None);
    if let Err(obstacle) = &outcome.bound {
        if let Some(answer) = zones_at_fault(plan, obstacle, control)? {
            return Ok(question.answer(answer));
        }
        reason = Some(question.reason(obstacle));
    }
    let mut answer = question.answer(candidates.answer(&layout, figures, reason, control)?);
    question.add_views(&mut answer, &problem, &layout);
    match &outcome.bound {
        Err(Obstacle::Walk(walk)) => answer.walk = Some(question.path(walk)),
        Err(Obstacle::Conflict(walks)) => answer.conflict = walks.iter().map(|walk| question.path(walk)).collect(),
        Ok(_) => {}
    }
    Ok(answer)
}

/// The answer of `place`, which says why, if the `must` zones cannot hold whatever the walks.
fn zones_at_fault(plan: &Plan, obstacle: &Obstacle, control: &Control) -> Result<Option<CameraAnswer>> {
    if !matches!(obstacle, Obstacle::Conflict(walks) if walks.is_empty()) {
        return Ok(None);
    }
    let mut unmoved = plan.clone();
    unmoved.cameras.iter_mut().for_each(|camera| camera.movable = false);
    let answer = place(&unmoved, &PlaceOptions::coverage(0.0), &control.silent())?;
    Ok((answer.status == Status::Infeasible).then_some(answer))
}

/// Why there is no answer, from the first and the last place of each walk that shows it. One that `is_bare` passes
/// nothing to be seen on.
pub(super) fn unseen_walks(ends: &[[String; 2]], is_bare: bool, depth: usize, has_rules: bool) -> String {
    let often = ["", " with two cameras", " with three cameras"][depth - 1];
    let rules = if has_rules { " while the `must` zones hold" } else { "" };
    match ends {
        [] => "the `must` zones cannot all hold".to_owned(),
        [[from, to]] if is_bare => {
            format!("the walk from {from} to {to} has no floor between the two places to be seen on")
        }
        [[from, to]] => format!("no choice of cameras sees the walk from {from} to {to}{often}{rules}"),
        _ => format!("no choice of cameras sees {} walks at once{often}{rules}", ends.len()),
    }
}

/// A plan as the walker finds it.
struct Question<'a> {
    plan: &'a Plan,
    options: &'a GuardOptions,
    body: Body,
    ground: Ground,
}

impl<'a> Question<'a> {
    fn new(plan: &'a Plan, options: &'a GuardOptions) -> Result<Self> {
        options.check()?;
        plan.floor_called(options.floor.as_deref())?;
        let (starts, goals) =
            (Areas::new(plan, &options.starts(), "the start")?, Areas::new(plan, &options.to, "the goal")?);
        let body = options.body.on(plan)?;
        let outside = starts.outside_mark(Ground::START) | goals.outside_mark(Ground::GOAL);
        let mut marks = body.map(plan, [outside, Ground::WALL], |index| match plan.symbol(index).kind {
            Kind::Wall | Kind::Glass => Ground::WALL,
            Kind::Outside => outside,
            Kind::Floor | Kind::Door => 0,
        });
        starts.mark_floor(body, &mut marks, Ground::START);
        goals.mark_floor(body, &mut marks, Ground::GOAL);
        let ground = Ground::new(body, marks, (0..plan.grid.len()).map(|index| body.spot(plan.cell(index))));
        Ok(Self { plan, options, body, ground })
    }

    fn problem<'b>(&'b self, candidates: &'b Candidates) -> BarrierProblem<'b> {
        BarrierProblem {
            ground: &self.ground,
            depth: self.options.depth as u8,
            sectors: candidates.sectors(),
            poses: &candidates.poses,
            needs: &candidates.needs,
            demands: &candidates.demands,
        }
    }

    fn path(&self, walk: &Walk) -> Vec<Cell> {
        self.body.turns(walk.iter().map(|&spot| spot as usize))
    }

    fn reason(&self, obstacle: &Obstacle) -> String {
        let has_rules = self.plan.legend.iter().any(|symbol| symbol.must.is_some());
        let ends = |walk: &Walk| {
            let path = self.path(walk);
            [path[0], path[path.len() - 1]].map(|cell| cell.to_string())
        };
        let counts = |spot: usize| {
            let index = self.plan.index(self.body.cell(spot));
            index.is_some_and(|at| self.plan.symbol(at).kind == Kind::Floor && self.ground.spot_of(at as u32).is_some())
        };
        let (walks, is_bare) = match obstacle {
            Obstacle::Walk(walk) => {
                (std::slice::from_ref(walk), !walk.iter().flat_map(|&spot| self.body.under(spot as usize)).any(counts))
            }
            Obstacle::Conflict(walks) => (&walks[..], false),
        };
        unseen_walks(&Vec::from_iter(walks.iter().map(ends)), is_bare, self.options.depth, has_rules)
    }

    /// The answer with `layout`, as yet without any walk.
    fn answer(&self, layout: CameraAnswer) -> GuardAnswer {
        GuardAnswer {
            layout,
            from: self.options.starts(),
            to: self.options.to.clone(),
            depth: self.options.depth,
            body_cells: self.body.side,
            if_fails: Vec::new(),
            walk: None,
            conflict: Vec::new(),
            walled_off: self.ground.shortest(|_| true).is_none(),
            narrow_doors: narrow_doors(self.plan, self.body),
            walker: None,
            if_fails_tracks: Vec::new(),
            unseen_tracks: Vec::new(),
            barrier: FixedBitSet::new(),
        }
    }

    /// Adds what the poses of `layout` watch and, if they are an answer, what opens when each fails.
    fn add_views(&self, answer: &mut GuardAnswer, problem: &BarrierProblem, layout: &[u32]) {
        answer.barrier.grow(self.plan.grid.len());
        let watched = layout.iter().flat_map(|&pose| problem.watched(pose));
        answer.barrier.extend(watched.filter_map(|spot| self.plan.index(self.body.cell(spot))));
        if answer.layout.value.is_some() {
            let gaps = problem.gaps(layout, 2);
            let opened = layout.iter().map(|&pose| gaps.walk_past(Few::only(problem.camera(pose))));
            answer.if_fails = opened.map(|walk| Some(self.path(&walk?))).collect();
        }
    }
}
