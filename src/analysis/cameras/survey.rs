//! Casts the views of a plan's cameras and mounts, within the limits on time and memory.

use super::classes::Classes;
use super::items::Items;
use super::lenses;
use super::size::{Allowance, Counts, Purpose};
use crate::control::Control;
use crate::control::reserves::OVERTIME;
use crate::error::Result;
use crate::plan::{Camera, Fleet, Plan};
use crate::sight::{Rule, Views, most_poses};

/// Casting of less than this many cells, some milliseconds' worth, is never cut short.
const SMALL_WORK: usize = 1 << 20;

/// The views of the plan's own cameras, then of the mounts of `fleet`. Unless the run was stopped first, also their items and the
/// bytes that are left for a search.
///
/// A stopped survey has the plan's own cameras, but perhaps not all of them cast.
pub(super) fn survey<'a>(
    plan: &'a Plan,
    fleet: Fleet,
    held: impl Fn(&Camera) -> bool,
    control: &Control,
) -> Result<(Views<'a>, Option<(Items, u64)>)> {
    let allowance = allowance(plan, &fleet, &held, control)?;
    let mut views = Views::of(plan, fleet, Rule::Serve, held);
    let mut classes = Classes::new(plan.grid.len());
    while views.cast_count() < views.camera_count() {
        let first_sector = views.sectors().len();
        if !cast_round(&mut views, &allowance, control)? {
            views.forget_uncast();
            plan.cameras.iter().skip(views.cast_count()).for_each(|camera| views.add(camera, true));
            cast_all(&mut views, &control.overtime(OVERTIME))?;
            return Ok((views, None));
        }
        (first_sector..views.sectors().len()).for_each(|sector| classes.split(&views.sectors()[sector]));
    }
    let items = Items::new(&views, classes);
    let spare = allowance.check(&views, Counts::of(&views, &items))?;
    Ok((views, Some((items, spare))))
}

/// What the same cameras and mounts watch, within the same limits, unless the run is stopped first.
pub(super) fn survey_watch<'a>(
    plan: &'a Plan,
    fleet: Fleet,
    held: impl Fn(&Camera) -> bool,
    control: &Control,
) -> Result<Option<Views<'a>>> {
    let allowance = allowance(plan, &fleet, &held, control)?;
    let mut views = Views::of(plan, fleet, Rule::Watch, held);
    while views.cast_count() < views.camera_count() && cast_round(&mut views, &allowance, control)? {}
    Ok((views.cast_count() == views.camera_count()).then_some(views))
}

/// Refuses what shows to be too much or too vague before anything is cast.
fn allowance<'a>(
    plan: &'a Plan,
    fleet: &Fleet,
    held: impl Fn(&Camera) -> bool,
    control: &'a Control,
) -> Result<Allowance<'a>> {
    lenses::check(plan, fleet)?;
    let own_poses = plan.cameras.iter().map(|camera| if held(camera) { 1 } else { most_poses(plan, camera) });
    let stands = (fleet.mounts.len() + fleet.makes.iter().map(|make| make.owners.len()).sum::<usize>()) as u64;
    let mount_poses = fleet.makes.iter().map(|make| most_poses(plan, &make.camera).saturating_mul(stands));
    let heads = plan.cameras.len() as u64 + stands * fleet.makes.len() as u64;
    let purpose = if stands == 0 { Purpose::Aiming } else { Purpose::Placing };
    Allowance::new(plan, purpose, [heads, own_poses.chain(mount_poses).fold(0, u64::saturating_add)], control)
}

/// Casts the cameras that are left, until `control` stops it.
pub(super) fn cast_all(views: &mut Views, control: &Control) -> Result<()> {
    let allowance = Allowance::new(views.plan(), Purpose::Looking, [views.camera_count() as u64; 2], control)?;
    while views.cast_count() < views.camera_count() && cast_round(views, &allowance, control)? {}
    Ok(())
}

/// Casts some more cameras, and says whether to go on. Once the work is no longer small, it looks at what is to come.
fn cast_round(views: &mut Views, allowance: &Allowance, control: &Control) -> Result<bool> {
    let was_small = views.work() <= SMALL_WORK;
    views.cast_more(control);
    allowance.check(views, Counts::so_far(views))?;
    if views.work() <= SMALL_WORK || views.cast_count() == views.camera_count() {
        return Ok(true);
    }
    if was_small {
        allowance.check_sample(views)?;
    }
    Ok(!control.should_stop())
}
