//! Casts the views of a plan's cameras and mounts, within the limits on time and memory.

use std::time::Duration;

use super::classes::Classes;
use super::items::Items;
use super::size::{Room, entries};
use crate::control::Control;
use crate::error::Result;
use crate::plan::{Camera, Cell, Plan};
use crate::sight::{Views, most_poses};

/// Casting of less than this many cells, some milliseconds' worth, is never cut short.
const SMALL_WORK: usize = 1 << 20;
/// How long a stopped run may go on, to find what its cameras see.
pub(crate) const OVERTIME: Duration = Duration::from_millis(40);

/// The views of the plan's own cameras, then of `mounts`, with their items unless the run was stopped first.
///
/// A stopped survey has the plan's own cameras, but perhaps not all of them cast.
pub(super) fn survey<'a>(
    plan: &'a Plan,
    mounts: &[Cell],
    held: impl Fn(&Camera) -> bool,
    control: &Control,
) -> Result<(Views<'a>, Option<Items>)> {
    let own_poses = plan.cameras.iter().map(|camera| if held(camera) { 1 } else { most_poses(plan, camera) });
    let mount_poses = most_poses(plan, &Camera::new(Cell::new(0, 0))).saturating_mul(mounts.len() as u64);
    let room = Room::new(plan, own_poses.fold(mount_poses, u64::saturating_add), control)?;
    let mut views = Views::new(plan);
    plan.cameras.iter().for_each(|camera| views.add(camera, held(camera)));
    mounts.iter().for_each(|&cell| views.add(&Camera::new(cell), false));
    let mut classes = Classes::new(plan.grid.len());
    let (mut unmerged_entries, mut next_check) = (0, 0);
    while views.cast_count() < views.camera_count() {
        let (first_camera, first_sector) = (views.cast_count(), views.sectors().len());
        if !cast_round(&mut views, &room, true, control)? {
            views.forget_uncast();
            plan.cameras.iter().skip(views.cast_count()).for_each(|camera| views.add(camera, true));
            cast_all(&mut views, &control.overtime(OVERTIME))?;
            return Ok((views, None));
        }
        (first_sector..views.sectors().len()).for_each(|sector| classes.split(&views.sectors()[sector]));
        let cast = first_camera..views.cast_count();
        unmerged_entries += cast.map(|camera| entries(&views, views.sectors(), camera)).sum::<u64>();
        if views.work() > next_check && room.check_part(&views, unmerged_entries).is_err() {
            room.check_items(&views, &Items::new(&views, classes.clone()))?;
            next_check = views.work() / 2 * 3;
        }
    }
    let items = Items::new(&views, classes);
    if room.check_part(&views, unmerged_entries).is_err() {
        room.check_items(&views, &items)?;
    }
    Ok((views, Some(items)))
}

/// Casts the cameras that are left, until `control` stops it.
pub(super) fn cast_all(views: &mut Views, control: &Control) -> Result<()> {
    let room = Room::new(views.plan(), views.camera_count() as u64, control)?;
    while views.cast_count() < views.camera_count() && cast_round(views, &room, false, control)? {}
    Ok(())
}

/// Casts some more cameras, and says whether to go on. Once the work is no longer small, it looks at what is to come.
fn cast_round(views: &mut Views, room: &Room, with_model: bool, control: &Control) -> Result<bool> {
    let was_small = views.work() <= SMALL_WORK;
    views.cast_more(control);
    room.check_part(views, 0)?;
    if views.work() <= SMALL_WORK {
        return Ok(true);
    }
    if was_small {
        room.check_sample(views, with_model)?;
    }
    Ok(!control.should_stop())
}
