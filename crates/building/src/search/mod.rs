//! The search for the best cameras in a building, with a bound that holds for the true area.
//!
//! The building falls into parts that no camera sees across (`part`). Each part gets two curves of cost against blind
//! weight: one of layouts that are known (`layout`), and one that no layout beats (`bound`). A knapsack joins those of
//! all parts (`frontier`), and says where more work would pay (`rounds`).

mod beam;
mod bound;
mod catalogue;
mod frontier;
mod job;
mod layout;
mod part;
mod rounds;
mod shares;
mod target;
#[cfg(test)]
mod tests;

use std::time::Duration;

use floorsight_base::error::Result;

use self::bound::Polar;
pub use self::bound::export;
use self::catalogue::Catalogue;
pub use self::job::{Found, Freedom, Goal, Hindrance, Job};
use self::layout::Layouts;
use self::part::{fixed, parts};
use self::rounds::{Search, Summary};
use self::target::{Standing, Target};
use crate::{Control, witness};

/// The share of the time for the rounds. The rest is for polishing the best layout.
const ROUNDS_SHARE: f64 = 0.92;
/// How long the nearest miss is sought once complete coverage is proven impossible.
const NEAREST_MISS: Duration = Duration::from_secs(2);
/// How long tidying may go on after the time is up.
const GRACE: Duration = Duration::from_millis(200);

/// Finds the best layout for `goal`, until it is proven, or nothing improves any more, or `control` stops it.
///
/// `show` gets each better layout that meets the goal, before it is tidied.
pub fn solve(job: &Job, goal: Goal, control: &Control, show: &(dyn Fn(&Found) + Sync)) -> Result<Found> {
    if goal != (Goal::Cheapest { share: 1.0 }) {
        return Ok(run(job, &[goal], control, show)?.remove(0));
    }
    // Shares of cells cannot tell whether a sliver is left, and witness points cannot tell how much is out of reach.
    let complete = witness::complete(job, control, show)?;
    if complete.bound.is_some() || !complete.hindrances.is_empty() {
        return Ok(complete);
    }
    let nearest =
        run(job, &[Goal::Cheapest { share: 0.9999 }], &control.silent().at_most(NEAREST_MISS), &|_| {})?.remove(0);
    Ok(Found { meets: false, bound: None, ..nearest })
}

/// The least blind weight for each of `budgets`, which rise. Only the last layout is tidied.
pub fn trace(job: &Job, budgets: &[u64], control: &Control) -> Result<Vec<Found>> {
    run(job, &Vec::from_iter(budgets.iter().map(|&budget| Goal::LeastBlind { budget })), control, &|_| {})
}

fn run(job: &Job, goals: &[Goal], control: &Control, show: &(dyn Fn(&Found) + Sync)) -> Result<Vec<Found>> {
    let weight = job.building.weight();
    let targets = Vec::from_iter(goals.iter().map(|&goal| Target { goal, weight }));
    let Some(&target) = targets.last() else { return Ok(Vec::new()) };
    let has_demands = job.building.floors.iter().any(|floor| !floor.demands.is_empty());
    // What demands cost is told even where it is over the budget.
    let catalogue = Catalogue::new(job, if has_demands { u64::MAX } else { target.budget() })?;
    let (parts, levels) = (parts(&catalogue), Polar::levels(&catalogue));
    let begun = control
        .map(parts.len(), catalogue.mounts.len() > 200, |part| Layouts::new(&catalogue, &parts[part], part as u64));
    let (layouts, stuck): (Vec<_>, Vec<_>) = begun.into_iter().unzip();
    let rounds = control.share_of_time(ROUNDS_SHARE);
    let mut search = Search::new(layouts, &parts, &catalogue, &targets, &rounds);
    let stuck = stuck.into_iter().flatten().filter_map(|product| Some(catalogue.own(product)?.camera));
    search.hindrances.extend(stuck.chain(intruders(&catalogue)).map(|camera| Hindrance::Intruder { camera }));
    search.find_hindrances(&rounds);
    search.plant_trees(&levels, control);
    search.measure_first(&rounds);
    let mut shown = None;
    search.run(&rounds, |search, summary| {
        let standing = &summary.standings[targets.len() - 1];
        let (value, bound) = target.figures(standing);
        control.report(value, bound);
        if standing.best.is_some() && shown.replace((value, bound)) != Some((value, bound)) {
            show(&search.best(summary, target, standing));
        }
    });
    if search.hindrances.is_empty() {
        search.polish(control);
    }
    if cfg!(debug_assertions) {
        search.audit();
    }
    let summary = search.summary();
    let mut all = Vec::from_iter(
        targets.iter().zip(&summary.standings).map(|(&target, standing)| search.best(&summary, target, standing)),
    );
    let standing = &summary.standings[targets.len() - 1];
    if let Some((place, ..)) = standing.best {
        let (slack, control) = (target.slack(standing), control.overtime(GRACE));
        let mut jobs = Vec::from_iter(
            search
                .layouts
                .iter_mut()
                .zip(summary.layouts.shares(place))
                .zip(&parts)
                .map(|job| (job, (Vec::new(), 0.0))),
        );
        control.for_each(&mut jobs, catalogue.mounts.len() > 200, |(((layouts, place), part), tidied)| {
            *tidied = layouts.tidied(*place, slack * part.weight / weight.max(1e-9), &control);
        });
        let (poses, blinds): (Vec<_>, Vec<f64>) = jobs.into_iter().map(|job| job.1).unzip();
        let last = &mut all[targets.len() - 1];
        *last = Found { meets: last.meets, bound: last.bound, ..search.found(poses.concat(), blinds.iter().sum()) };
    }
    Ok(all)
}

/// The fixed cameras that look into a zone that must be hidden.
fn intruders(catalogue: &Catalogue) -> Vec<usize> {
    let floors = catalogue.job.building.floors.iter().enumerate();
    let all = floors.flat_map(|(place, floor)| fixed(catalogue, place).into_iter().map(move |camera| (floor, camera)));
    let intrudes = |(floor, (_, camera)): &(&crate::Floor, (usize, &crate::Camera))| {
        let exposure = floor.exposure(camera.at, camera.optics.height);
        camera.lenses().any(|lens| !exposure.allows(&lens))
    };
    all.filter(intrudes).map(|(_, (place, _))| place).collect()
}

impl Search<'_> {
    /// The best layout for `target` or, if none meets it, the nearest miss.
    fn best(&self, summary: &Summary, target: Target, standing: &Standing) -> Found {
        let curve = &summary.layouts.curve;
        let mut found = match standing.best.map(|best| best.0).or(curve.place_within(target.budget())) {
            Some(place) => {
                let shares = self.layouts.iter().zip(summary.layouts.shares(place));
                self.found(
                    shares.flat_map(|(layouts, place)| layouts.exact.0[place].item.to_vec()),
                    curve.0[place].blind,
                )
            }
            None => {
                let mut left = target.budget();
                let miss = |layouts: &Layouts| layouts.nearest_miss(left);
                let mut poses = Vec::from_iter(self.layouts.iter().map(miss).flat_map(|layout| layout.to_vec()));
                poses.retain(|pose| left.checked_sub(self.catalogue.cost(pose)).inspect(|&rest| left = rest).is_some());
                self.found(poses, target.weight)
            }
        };
        found
            .hindrances
            .extend(target.hindrance(standing, &summary.bounds.curve).filter(|_| self.hindrances.is_empty()));
        Found { meets: standing.best.is_some() && self.hindrances.is_empty(), bound: standing.bound, ..found }
    }
}
