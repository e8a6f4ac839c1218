//! The cheapest cameras that leave no blind patch, or no unseen walk.
//!
//! Both ask endlessly many things, and a few of them decide the answer. A *row* is one: a witness point that must be
//! served, or a walk that must be watched. Every answer meets every row, so the cheapest cover of any rows is a lower
//! bound, and a cover that passes the true geometry is an answer. Rows are added where a cover fails, until the two meet
//! (Tozoni, de Rezende and de Souza, 2016).

mod candidates;
mod count;
mod cover;
mod headings;
mod judge;
mod parts;
mod row;
mod search;
mod shortlist;
mod table;
#[cfg(test)]
mod tests;
mod tidy;
mod weighting;

use std::time::Duration;

use floorsight_base::control::reserves::OVERTIME;
use floorsight_base::error::Result;
use floorsight_base::lp::Lp;
use floorsight_geometry::Point;

use self::candidates::{Candidates, Pose};
use self::row::Target;
use self::search::Search;
use crate::search::{Found, Hindrance, Job};
use crate::walks::Intrusions;
use crate::{Camera, Control};

/// The share of the time for the rounds. The rest is for tidying.
const ROUNDS_SHARE: f64 = 0.95;
/// The share of the time after which a run with no layout takes any, however dear.
const EARLY_SHARE: f64 = 0.5;
/// How long a run that is stopped may go on to get a first layout.
const FIRST_LAYOUT: Duration = Duration::from_secs(1);
/// How long writing a model may go on after the search.
const EXPORT_TIME: Duration = Duration::from_secs(5);

/// The end of a search for a barrier.
#[derive(Debug, Clone)]
pub struct Barrier {
    pub found: Found,
    /// If there is proven to be none: walks that cannot all be watched, unless the demands alone are at fault.
    pub walks: Vec<Vec<Point>>,
}

/// The cheapest cameras that meet every `must` and leave no blind patch over 1 cm². The bound is for complete coverage.
///
/// `show` gets each better layout. A run that is stopped goes on for a moment if it has none yet.
pub fn complete(job: &Job, control: &Control, show: &(dyn Fn(&Found) + Sync)) -> Result<Found> {
    run(job, None, control, show, |_, _, end| end.found)
}

/// The cheapest cameras that meet every `must` and watch every walk of `intrusions`.
pub fn guard(job: &Job, intrusions: &Intrusions, control: &Control, show: &(dyn Fn(&Found) + Sync)) -> Result<Barrier> {
    run(job, Some(intrusions), control, show, |_, _, end| end)
}

/// The model of [`guard`] on the rows that its search found, in the LP format, or `None` if it was stopped too early.
///
/// Its optimum is a lower bound, and the answer's value if that was proven. `name` gives the variable of a camera, which
/// is one of the job's if it has a place there.
pub fn guard_lp(
    job: &Job,
    intrusions: &Intrusions,
    comment: &str,
    name: impl Fn(Option<usize>, &Camera) -> String,
    control: &Control,
) -> Result<Option<String>> {
    run(job, Some(intrusions), &control.share_of_time(0.8), &|_| {}, |candidates, searches, _| {
        let models = searches.iter_mut().map(|search| search.model(&control.overtime(EXPORT_TIME)));
        let (models, mut number) = (models.collect::<Option<Vec<_>>>()?, 0..);
        let mut variable = |pose: Pose| {
            let owner = candidates.rig(pose).owner.map(|owner| owner as usize);
            format!("{}_{}", name(owner, &candidates.camera(pose)), number.next().unwrap_or_default())
        };
        let names = models.iter().map(|(columns, _)| Vec::from_iter(columns.list.iter().map(|it| variable(it.pose))));
        let names = Vec::from_iter(names);
        let costs = models.iter().flat_map(|(columns, _)| &columns.list).map(|column| column.cost as i64);
        let mut lp = Lp::minimize(comment, 0, costs.zip(names.iter().flatten()));
        for (part, (columns, demands)) in models.iter().enumerate() {
            columns.write(&mut lp, demands, &names[part], part);
        }
        Some(lp.finish(names.iter().flatten()))
    })
}

fn run<T>(
    job: &Job,
    intrusions: Option<&Intrusions>,
    control: &Control,
    show: &(dyn Fn(&Found) + Sync),
    finish: impl FnOnce(&Candidates, &mut [Search], Barrier) -> T,
) -> Result<T> {
    let candidates = &Candidates::new(job)?;
    let parts = parts::parts(candidates, intrusions);
    let intruders = (0..job.cameras.len()).filter(|&camera| candidates.rests[camera].is_empty());
    let intruders = Vec::from_iter(intruders.map(|camera| Hindrance::Intruder { camera }));
    // Several parts share the threads, and one takes them all.
    let own = &if parts.len() > 1 { control.silent().threads(1) } else { control.silent() };
    let sites: usize = parts.iter().map(|part| part.sites.len()).sum();
    let start = |part: usize| {
        let share = (parts[part].sites.len() + 1) as f64 / (sites + parts.len()) as f64;
        Search::new(candidates, &parts[part], (control.memory_budget() as f64 / 2.0 * share) as u64, own)
    };
    let mut searches = control.map(parts.len(), true, start);
    let is_possible = |searches: &[Search]| intruders.is_empty() && searches.iter().all(|it| it.bound.is_some());
    let lacks_layout = |search: &Search| search.best.is_none() && search.is_open();
    let (early, rounds) = (own.share_of_time(EARLY_SHARE), own.share_of_time(ROUNDS_SHARE));
    let (mut overtime, mut shown) = (None, None);
    while is_possible(&searches) && searches.iter().any(Search::is_open) {
        let (is_first, is_late) = (searches.iter().any(lacks_layout), early.should_stop());
        if is_late
            && rounds.should_stop()
            && (!is_first || overtime.get_or_insert_with(|| own.overtime(FIRST_LAYOUT)).should_stop())
        {
            break;
        }
        let mut due =
            Vec::from_iter(searches.iter_mut().filter(|it| if is_first { lacks_layout(it) } else { it.is_open() }));
        control
            .for_each(&mut due, true, |search| search.round(is_late && is_first, overtime.as_ref().unwrap_or(&rounds)));
        let found = standing(job, candidates, &searches);
        if let Some(bound) = found.bound.filter(|&bound| shown.replace((found.meets, found.cost, bound)) != shown) {
            control.report(found.meets.then_some(found.cost), bound as u64);
            found.meets.then(|| show(&found));
        }
    }
    let tidying = &own.overtime(2 * OVERTIME);
    control.for_each(&mut searches, true, |search| search.tidy(tidying));
    let (mut found, mut walks) = (standing(job, candidates, &searches), Vec::new());
    if !is_possible(&searches) {
        (found.meets, found.bound, found.hindrances) = (false, None, intruders);
    }
    for conflict in searches.iter().map(|search| &search.conflict).filter(|conflict| !conflict.is_empty()) {
        let (floor, demand) = (conflict[0].floor, conflict[0].demand);
        let alone = demand.filter(|_| conflict.iter().all(|row| (row.floor, row.demand) == (floor, demand)));
        found.hindrances.extend(alone.map(|demand| Hindrance::Demand { floor, demand }));
        for row in conflict {
            walks.extend(if let Target::Walk { line, .. } = &row.target { Some(line.clone()) } else { None });
        }
    }
    Ok(finish(candidates, &mut searches, Barrier { found, walks }))
}

/// The best layout of each part, or else its latest cover, together.
fn standing(job: &Job, candidates: &Candidates, searches: &[Search]) -> Found {
    let poses = Vec::from_iter(searches.iter().flat_map(|it| it.best.as_ref().unwrap_or(&it.latest)).copied());
    let mut poses = candidates.with_the_idle(&poses, 0..job.cameras.len() as u32);
    poses.sort_unstable();
    let mut cameras = Vec::from_iter(job.cameras.iter().map(|(camera, _)| camera.clone()));
    for &pose in &poses {
        match candidates.rig(pose).owner {
            Some(owner) => cameras[owner as usize] = candidates.camera(pose),
            None => cameras.push(candidates.camera(pose)),
        }
    }
    Found {
        blind: 0.0,
        cameras,
        cost: candidates.cost(&poses),
        meets: searches.iter().all(|search| search.best.is_some()),
        bound: searches.iter().map(|search| search.bound).sum::<Option<u64>>().map(|bound| bound as f64),
        hindrances: Vec::new(),
    }
}
