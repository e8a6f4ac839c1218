//! Casts the views of a plan's cameras and mounts, within the limits on time and memory.
//!
//! The size of a model is known only once its cells are merged. Merging the cameras cast so far gives a part of
//! that size which can only grow, so a model is refused as soon as that part is too large, and never on a guess.

use std::time::Duration;

use super::classes::Classes;
use super::items::Items;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::lists::Lists;
use crate::plan::{Camera, Cell, Plan};
use crate::sight::{Views, most_poses};

/// The model and the solver's copies of it take about this much for each item of each pose.
const ENTRY_BYTES: u64 = 40;
/// The same for each pose, with its sectors.
const POSE_BYTES: u64 = 64;
/// Classes, items and counts of watchers take this much for each cell of the grid.
const CELL_BYTES: u64 = 16;
/// Lists number their entries in 32 bits, and the last round of casting must still fit.
const MOST_ENTRIES: u64 = 3 << 30;
/// Casting of less than this many cells, some milliseconds' worth, is never cut short.
const SMALL_WORK: usize = 1 << 20;
/// How long a stopped run may go on, to find what its cameras see.
pub(crate) const OVERTIME: Duration = Duration::from_millis(60);

const ADVICE: &str = "use a coarser --cell-size or --step, a shorter --range or fewer mounts";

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
    let poses = own_poses.fold(mount_poses, u64::saturating_add);
    let fixed_bytes = poses.saturating_mul(POSE_BYTES).saturating_add(plan.grid.len() as u64 * CELL_BYTES);
    check_size(fixed_bytes, poses, control)?;

    let mut views = Views::new(plan);
    plan.cameras.iter().for_each(|camera| views.add(camera, held(camera)));
    mounts.iter().for_each(|&cell| views.add(&Camera::new(cell), false));
    let mut classes = Classes::new(plan.grid.len());
    let (mut plain_entries, mut next_check) = (0, 0);
    while views.cast_count() < views.camera_count() {
        if views.work() > SMALL_WORK && control.should_stop() {
            views.forget_uncast();
            plan.cameras.iter().skip(views.cast_count()).for_each(|camera| views.add(camera, true));
            cast_all(&mut views, &control.overtime(OVERTIME))?;
            return Ok((views, None));
        }
        let (first_camera, first_sector) = (views.cast_count(), views.sectors().len());
        views.cast_more(control);
        (first_sector..views.sectors().len()).for_each(|sector| classes.split(&views.sectors()[sector]));
        plain_entries += entries(&views, views.sectors(), first_camera);
        let at_most = bytes(&views, plain_entries) + fixed_bytes;
        if views.work() > next_check && check_size(at_most, plain_entries, control).is_err() {
            check_items(&views, &Items::new(&views, classes.clone()), fixed_bytes, control)?;
            next_check = (views.work() * 3 / 2).min(MOST_ENTRIES as usize);
        }
    }
    let items = Items::new(&views, classes);
    check_items(&views, &items, fixed_bytes, control)?;
    Ok((views, Some(items)))
}

/// Casts the cameras that are left, until `control` stops it.
pub(super) fn cast_all(views: &mut Views, control: &Control) -> Result<()> {
    let small = views.work() + SMALL_WORK;
    while views.cast_count() < views.camera_count() && (views.work() < small || !control.should_stop()) {
        views.cast_more(control);
        check_part(views, bytes(views, 0), 0, 0, control)?;
    }
    Ok(())
}

/// The entries of `by_sector` in all poses of the cameras cast, from `first_camera` on.
fn entries(views: &Views, by_sector: &Lists, first_camera: usize) -> u64 {
    let sectors = (first_camera..views.cast_count()).flat_map(|camera| views.sectors_of(camera));
    sectors.map(|(sector, poses)| by_sector.range(sector).len() as u64 * u64::from(poses)).sum()
}

fn bytes(views: &Views, entries: u64) -> u64 {
    4 * views.work() as u64 + ENTRY_BYTES * entries
}

fn check_items(views: &Views, items: &Items, fixed_bytes: u64, control: &Control) -> Result<()> {
    let entries = entries(views, &items.by_sector, 0);
    check_part(views, bytes(views, entries), fixed_bytes, entries, control)
}

/// Refuses if the cameras cast so far are already too much. The size that it names is scaled up to all cameras.
fn check_part(views: &Views, bytes: u64, fixed_bytes: u64, entries: u64, control: &Control) -> Result<()> {
    let entries = entries.max(views.work() as u64);
    check_size(fixed_bytes + bytes, entries, control).or_else(|_| {
        let scale = views.camera_count().max(1) as f64 / views.cast_count().max(1) as f64;
        check_size(fixed_bytes.saturating_add((bytes as f64 * scale) as u64), entries, control)
    })
}

fn check_size(bytes: u64, entries: u64, control: &Control) -> Result<()> {
    control.check_memory(bytes, ADVICE)?;
    if entries > MOST_ENTRIES {
        return Err(Error::limit("the model has more than the limit of 3 billion entries").with_help(ADVICE));
    }
    Ok(())
}
