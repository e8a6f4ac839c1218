//! How much memory a model takes, and the refusal of one that is too large.
//!
//! The size is known only once the cells are merged, but merging some of the cameras gives a part of it that can
//! only grow. So a model is refused when a part is already too large, or, to save the wait, when a small sample
//! spread over all cameras shows that it is far too large.

use super::classes::Classes;
use super::items::Items;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::lists::Lists;
use crate::plan::Plan;
use crate::sight::Views;

/// The model and the solver's copies of it take about this much for each item of each pose.
const ENTRY_BYTES: u64 = 40;
/// The same for each pose, with its sectors.
const POSE_BYTES: u64 = 64;
/// Classes, items and counts of watchers take this much for each cell of the grid.
const CELL_BYTES: u64 = 16;
/// Lists number their entries in 32 bits, and the last round of casting must still fit.
const MOST_ENTRIES: u64 = 3 << 30;
/// A sample has this many cameras, or fewer if they see more than `SAMPLE_WORK` cells.
const SAMPLE_SIZES: std::ops::RangeInclusive<usize> = 4..=32;
const SAMPLE_WORK: usize = 1 << 22;

const ADVICE: &str = "use a coarser --cell-size or --step, a shorter --range or fewer mounts";

/// The memory limit, and what is taken from it before anything is cast.
pub(super) struct Room<'a> {
    control: &'a Control,
    taken: u64,
}

impl<'a> Room<'a> {
    /// Refuses if the grid and this many poses are too much, whatever they see.
    pub(super) fn new(plan: &Plan, poses: u64, control: &'a Control) -> Result<Self> {
        let room = Self {
            control,
            taken: poses.saturating_mul(POSE_BYTES).saturating_add(plan.grid.len() as u64 * CELL_BYTES),
        };
        room.check(0, poses)?;
        Ok(room)
    }

    fn check(&self, bytes: u64, entries: u64) -> Result<()> {
        self.control.check_memory(self.taken.saturating_add(bytes), ADVICE)?;
        if entries > MOST_ENTRIES {
            return Err(Error::limit("the model has more than the limit of 3 billion entries").with_help(ADVICE));
        }
        Ok(())
    }

    /// Refuses if the cameras cast so far, with `entries` in their poses, are already too much.
    ///
    /// The size that it names is scaled up to all cameras.
    pub(super) fn check_part(&self, views: &Views, entries: u64) -> Result<()> {
        let (bytes, entries) = (bytes(views.work() as u64, entries), entries.max(views.work() as u64));
        let scale = views.camera_count().max(1) as f64 / views.cast_count().max(1) as f64;
        self.check(bytes, entries).or_else(|_| self.check((bytes as f64 * scale) as u64, entries))
    }

    pub(super) fn check_items(&self, views: &Views, items: &Items) -> Result<()> {
        self.check_part(views, (0..views.cast_count()).map(|camera| entries(views, &items.by_sector, camera)).sum())
    }

    /// Refuses if a sample of the cameras shows that their views, and their model if there is to be one, take
    /// half as much again as there is room for. Too few cameras are not worth a sample.
    pub(super) fn check_sample(&self, views: &Views, with_model: bool) -> Result<()> {
        let count = views.camera_count();
        let size = (count / 16).min(*SAMPLE_SIZES.end());
        if size < *SAMPLE_SIZES.start() {
            return Ok(());
        }
        let mut sample = Views::new(views.plan());
        while sample.cast_count() < size && (sample.cast_count() < *SAMPLE_SIZES.start() || sample.work() < SAMPLE_WORK)
        {
            // Multiples of the golden ratio are spread evenly, wherever they end.
            let share = ((sample.cast_count() + 1) as f64 * 0.618_033_988_749_895).fract();
            sample.add_like(views, (share * count as f64) as usize);
            sample.cast_more(self.control);
        }
        let far_too_large = |bytes: u64| self.check(bytes / 3 * 2, 0).is_err();
        let mut estimate = scaled_up(&sample, with_model.then_some(sample.sectors()), count);
        if with_model && far_too_large(estimate) {
            let mut classes = Classes::new(views.plan().grid.len());
            sample.sectors().iter().for_each(|sector| classes.split(sector));
            estimate = scaled_up(&sample, Some(&Items::new(&sample, classes).by_sector), count);
        }
        if far_too_large(estimate) { self.check(estimate, 0) } else { Ok(()) }
    }
}

/// The bytes of `count` cameras like those of `sample`. The largest quarter may be chance, and counts as the next.
fn scaled_up(sample: &Views, items: Option<&Lists>, count: usize) -> u64 {
    let bytes_of = |camera: usize| {
        let cells: usize = sample.sectors_of(camera).map(|(sector, _)| sample.sectors().range(sector).len()).sum();
        bytes(cells as u64, items.map_or(0, |items| entries(sample, items, camera)))
    };
    let mut sizes: Vec<u64> = (0..sample.cast_count()).map(bytes_of).collect();
    sizes.sort_unstable();
    let cap = sizes[(sizes.len() * 3 / 4).max(1) - 1];
    (sizes.iter().map(|&size| size.min(cap)).sum::<u64>() / sizes.len() as u64).saturating_mul(count as u64)
}

/// The entries of `by_sector` in all poses of `camera`.
pub(super) fn entries(views: &Views, by_sector: &Lists, camera: usize) -> u64 {
    views.sectors_of(camera).map(|(sector, poses)| by_sector.range(sector).len() as u64 * u64::from(poses)).sum()
}

fn bytes(cells: u64, entries: u64) -> u64 {
    4 * cells + ENTRY_BYTES * entries
}
