//! Checks the answers of `guard`.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::building::Premises;
use super::cameras::{check_layout, check_status};
use super::layout::rules_hold;
use super::sight::{served, watched};
use super::walker::Walker;
use super::{require, require_equal};
use crate::analysis::{Areas, GuardAnswer, GuardOptions, Status};
use crate::error::Result;
use crate::plan::{Camera, Cell, Must, Plan};

/// Checks an answer of [`guard`](crate::guard): its layout as [`place`](super::place) does, and by searches of its own
/// that no walk is seen too rarely, which cameras' failure opens one, and whether walls alone allow any.
///
/// The `walk` of an infeasible answer is checked against every pose of every camera and mount. The walks of a
/// `conflict` are only checked to be walks. It takes a search of the floor for each camera, and at depth 3 for each pair.
///
/// In a building the searches are on a lattice, at most 200 of them, and `walk` too is only checked to be a walk.
///
/// # Errors
///
/// With [`ErrorKind::Verification`](crate::ErrorKind::Verification), naming the first thing that does not hold.
pub fn guard(plan: &Plan, options: &GuardOptions, answer: &GuardAnswer) -> Result<()> {
    let (layout, from) = (&answer.layout, options.starts());
    require_equal("the question", (&answer.from, &answer.to, answer.depth), (&from, &options.to, options.depth))?;
    require(layout.cameras.iter().all(|camera| camera.moved_from.is_none()), || "guarding moved a camera".to_owned())?;
    if let Some(premises) = Premises::of(plan) {
        check_status(layout.status, layout.value, layout.lower_bound, 0)?;
        return premises.check_guard(options, answer);
    }
    let plan = &*plan.for_adding(options.keep);
    let (serving, (cost, may_be_bought)) = check_layout(plan, false, layout)?;
    let (walker, watchers) = (Walker::new(plan, options.body, answer.body_cells)?, serving.watching());
    let ends = [&Areas::new(plan, &from, "the start")?, &Areas::new(plan, &options.to, "the goal")?];
    let counts = |cell: Cell| !ends.iter().any(|areas| walker.is_in(areas, cell));
    let seen_by = walker.stands().map(|at| (at, walker.seen_by(&watchers, at, counts))).collect();
    let floor =
        Floor { walker, ends, seen_by, starts: walker.stands().filter(|&at| walker.is_at(ends[0], at)).collect() };
    require_equal("whether walls allow no walk", answer.walled_off, floor.search(|_| true).is_ok())?;

    if layout.value.is_some() {
        require_equal("the value", layout.value, (may_be_bought && rules_hold(plan, &serving)).then_some(cost))?;
        floor.check_depth(&BTreeSet::new(), options.depth, &mut FxHashSet::default())?;
    }
    let failures = if layout.value.is_some() { layout.cameras.len() } else { 0 };
    require_equal("the number of cameras that may fail", answer.if_fails.len(), failures)?;
    for (camera, path) in answer.if_fails.iter().enumerate() {
        let is_true = match path {
            Some(path) => walker.follow(path, ends)?.iter().flat_map(|at| &floor.seen_by[at]).all(|&it| it == camera),
            None => floor.search(|other| other == camera).is_ok(),
        };
        require(is_true, || format!("the answer is wrong about what opens if camera {} fails", camera + 1))?;
    }

    let has_witness = answer.walk.is_some() || !answer.conflict.is_empty();
    let has_rules = plan.legend.iter().any(|symbol| symbol.must.is_some());
    let fits = if layout.status == Status::Infeasible {
        has_witness || has_rules || !may_be_bought || answer.walled_off
    } else {
        !has_witness && !answer.walled_off
    };
    require(fits, || format!("the status {:?} does not go with the walks that cannot be seen", layout.status))?;
    answer.conflict.iter().try_for_each(|path| walker.follow(path, ends).map(drop))?;
    answer.walk.iter().try_for_each(|path| {
        let cells = walker.follow(path, ends)?.into_iter().flat_map(|at| walker.under(at)).filter(|&cell| counts(cell));
        let cameras = possible_watchers(plan, &cells.collect());
        require(cameras < options.depth, || format!("{cameras} cameras could see the walk that is said to be too few"))
    })
}

struct Floor<'a> {
    walker: Walker<'a>,
    ends: [&'a Areas; 2],
    /// The cameras that watch the walker, wherever it fits.
    seen_by: FxHashMap<Cell, BTreeSet<usize>>,
    starts: Vec<Cell>,
}

impl Floor<'_> {
    /// Walks wherever all cameras that watch `have_failed`. Returns the others that stopped it, or else the goal reached.
    fn search(&self, have_failed: impl Fn(usize) -> bool) -> std::result::Result<BTreeSet<usize>, Cell> {
        let (mut stack, mut stoppers) = (self.starts.clone(), BTreeSet::new());
        let mut met: FxHashSet<Cell> = stack.iter().copied().collect();
        while let Some(at) = stack.pop() {
            if !self.seen_by[&at].iter().all(|&camera| have_failed(camera)) {
                stoppers.extend(self.seen_by[&at].iter().filter(|&&camera| !have_failed(camera)));
            } else if self.walker.is_at(self.ends[1], at) {
                return Err(at);
            } else {
                stack.extend(self.walker.steps(at).filter(|&near| met.insert(near)));
            }
        }
        Ok(stoppers)
    }

    /// Checks that no walk opens when the cameras `failed` and any others do, fewer than `depth` in all.
    fn check_depth(&self, failed: &BTreeSet<usize>, depth: usize, done: &mut FxHashSet<BTreeSet<usize>>) -> Result<()> {
        let stoppers = self.search(|camera| failed.contains(&camera));
        require(stoppers.is_ok(), || format!("a walk is seen by no cameras but those at the places {failed:?}"))?;
        for camera in stoppers.into_iter().flatten().filter(|_| failed.len() + 1 < depth) {
            let more: BTreeSet<usize> = failed.iter().copied().chain([camera]).collect();
            if done.insert(more.clone()) {
                self.check_depth(&more, depth, done)?;
            }
        }
        Ok(())
    }
}

/// The cameras and mounts that watch any of `cells` in some pose that sees no hidden cell.
fn possible_watchers(plan: &Plan, cells: &FxHashSet<Cell>) -> usize {
    let is_hidden = |cell: &Cell| plan.index(*cell).is_some_and(|index| plan.symbol(index).must == Some(Must::Hide));
    let can_watch = |camera: &Camera| {
        let (lens, turns) = (plan.lens(camera), !camera.fixed);
        let step = if camera.ray_type.is_some() { 90.0 } else { lens.step };
        let distance = |cell: &Cell| f64::from(cell.row - camera.cell.row).hypot(f64::from(cell.col - camera.cell.col));
        let is_near = camera.ray_type.is_some() || cells.iter().any(|cell| distance(cell) <= lens.reach + 1.0);
        let headings = (0..).map(|steps| f64::from(steps) * step).take_while(|&heading| turns && heading < 360.0);
        is_near
            && headings.chain(camera.heading).any(|heading| {
                watched(plan, camera, heading).iter().any(|cell| cells.contains(cell))
                    && !served(plan, camera, heading).iter().any(is_hidden)
            })
    };
    let mut models: Vec<_> =
        (0..plan.models.len()).filter(|&model| plan.models[model].price.is_some()).map(Some).collect();
    models.extend(models.is_empty().then_some(None));
    let on_mount = |&cell: &Cell| models.iter().any(|&model| can_watch(&Camera { model, ..Camera::new(cell) }));
    plan.cameras.iter().filter(|camera| can_watch(camera)).count()
        + plan.free_mounts().into_iter().filter(on_mount).count()
}
