//! Casts the views of a plan's cameras and mounts, within the limits on time and memory.

use std::time::Duration;

use super::classes::Classes;
use super::items::Items;
use super::size::{Allowance, Counts, Purpose};
use crate::control::Control;
use crate::error::Result;
use crate::plan::{Camera, Cell, Plan};
use crate::sight::{Views, most_poses};

/// Casting of less than this many cells, some milliseconds' worth, is never cut short.
const SMALL_WORK: usize = 1 << 20;
/// How long a stopped run may go on, to find what its cameras see.
pub(crate) const OVERTIME: Duration = Duration::from_millis(40);

/// The views of the plan's own cameras, then of `mounts`. Unless the run was stopped first, also their items and the
/// bytes that are left for a search.
///
/// A stopped survey has the plan's own cameras, but perhaps not all of them cast.
pub(super) fn survey<'a>(
    plan: &'a Plan,
    mounts: &[Cell],
    held: impl Fn(&Camera) -> bool,
    control: &Control,
) -> Result<(Views<'a>, Option<(Items, u64)>)> {
    let own_poses = plan.cameras.iter().map(|camera| if held(camera) { 1 } else { most_poses(plan, camera) });
    let mount_poses = most_poses(plan, &Camera::new(Cell::new(0, 0))).saturating_mul(mounts.len() as u64);
    let counts = [(plan.cameras.len() + mounts.len()) as u64, own_poses.fold(mount_poses, u64::saturating_add)];
    let purpose = if mounts.is_empty() { Purpose::Aiming } else { Purpose::Placing };
    let allowance = Allowance::new(plan, purpose, counts, control)?;
    let mut views = Views::new(plan);
    plan.cameras.iter().for_each(|camera| views.add(camera, held(camera)));
    mounts.iter().for_each(|&cell| views.add(&Camera::new(cell), false));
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
