//! How much memory a question takes, and the refusal of one that is too large.
//!
//! What is needed follows from a few counts, which only grow as more cameras are cast. So a question is refused once
//! a part of it is too large, or, to save the wait, when a sample shows that it is. Either way the refusal names one
//! figure, from a count of its own that depends on the plan alone and errs upwards: a run with that limit goes through.

use super::classes::Classes;
use super::items::Items;
use crate::control::Control;
use crate::control::footprints::{CELL_BYTES, POSE_BYTES};
use crate::cover::{self, Extent};
use crate::error::{Error, Result};
use crate::message::Hint;
use crate::plan::{Kind, Plan};
use crate::sight::{Rule, Views};

/// Lists number their entries in 32 bits, a run takes two, and the last round of casting must still fit.
const MOST_ENTRIES: u64 = 3 << 29;
/// The cells and sectors that a first look at the cameras may cast, and those of the count that a refusal rests on.
const GLANCE: u64 = 1 << 20;
const CENSUS: u64 = 1 << 25;
/// A sample has at least this many cameras.
const LEAST_SAMPLE: usize = 8;

/// How to make a model smaller.
pub(super) fn advice() -> String {
    let [cell_size, step, range] = [Hint::CellSize, Hint::Step, Hint::Range].map(Hint::named);
    format!("use a coarser {cell_size} or {step}, a shorter {range} or fewer mounts")
}

/// What is asked of the views.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Looking,
    Aiming,
    Placing,
}

/// The memory limit, and what is known of a question before anything is cast.
pub(super) struct Allowance<'a> {
    plan: &'a Plan,
    purpose: Purpose,
    /// A mount counts once for each make.
    cameras: u64,
    poses: u64,
    control: &'a Control,
}

/// What some cameras see.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Counts {
    /// The sectors, and the cells in them.
    work: u64,
    /// The cells of all poses.
    listed: u64,
    items: u64,
}

impl Counts {
    /// Those of the cameras cast so far, as far as they are known without a look at each.
    pub(super) fn so_far(views: &Views) -> Self {
        Self { work: views.work() as u64, ..Self::default() }
    }

    /// Those of all cameras, once they are cast and merged.
    pub(super) fn of(views: &Views, items: &Items) -> Self {
        let listed = (0..views.cast_count()).map(|camera| listed(views, camera)).sum();
        Self { listed, items: items.losses.len() as u64, ..Self::so_far(views) }
    }
}

impl<'a> Allowance<'a> {
    /// Refuses if this many poses are too much, whatever they see.
    pub(super) fn new(
        plan: &'a Plan,
        purpose: Purpose,
        [cameras, poses]: [u64; 2],
        control: &'a Control,
    ) -> Result<Self> {
        if poses > MOST_ENTRIES / 16 {
            return Err(Error::limit("the model has more than the limit of 100 million poses").with_help(advice()));
        }
        let allowance = Self { plan, purpose, cameras, poses, control };
        // Even a sample would need a dial, so this figure is for cameras that see everything.
        if POSE_BYTES * poses / cameras.max(1) > control.memory_budget().max(1 << 24) {
            let cells = plan.grid.len() as u64;
            let most = Counts { work: cameras * (cells + 5) + 2 * poses, listed: poses * cells, items: cells + 1 };
            return Err(allowance.refusal(most, Counts::default()));
        }
        Ok(allowance)
    }

    /// The bytes that stay taken during the search, and the least that the search needs.
    fn needs(&self, counts: Counts) -> [u64; 2] {
        let views = CELL_BYTES * self.plan.grid.len() as u64 + POSE_BYTES * self.poses + 4 * counts.work;
        // A camera sees an item once at most, and has at most two sectors for each pose and two more.
        let entries = counts.work.min(self.cameras.saturating_mul(counts.items + 5).saturating_add(2 * self.poses));
        let listed = counts.listed.min(self.poses.saturating_mul(counts.items));
        let extent = Extent { items: counts.items, entries, poses: self.poses, listed };
        match self.purpose {
            Purpose::Looking => [views, 0],
            purpose => {
                [views + 4 * entries + 32 * counts.items, cover::least_memory(extent, purpose == Purpose::Placing)]
            }
        }
    }

    fn fits(&self, counts: Counts) -> bool {
        counts.work <= MOST_ENTRIES && self.needs(counts).iter().sum::<u64>() <= self.control.memory_budget()
    }

    /// The bytes that are left for the search, or a refusal if `counts`, of all or some of `views`, are too much.
    pub(super) fn check(&self, views: &Views, counts: Counts) -> Result<u64> {
        if self.fits(counts) {
            return Ok(self.control.memory_budget() - self.needs(counts)[0]);
        }
        Err(self.refusal(self.census(views, CENSUS)[1], counts))
    }

    /// Refuses if a sample of the cameras shows that they are too much.
    pub(super) fn check_sample(&self, views: &Views) -> Result<()> {
        if views.camera_count() < 16 * LEAST_SAMPLE || self.fits(self.census(views, GLANCE)[1]) {
            return Ok(());
        }
        let [least, most] = self.census(views, CENSUS);
        if self.fits(least) { Ok(()) } else { Err(self.refusal(most, least)) }
    }

    fn refusal(&self, estimate: Counts, known: Counts) -> Error {
        if known.work > MOST_ENTRIES {
            return Error::limit("the model has more than the limit of 1.6 billion entries").with_help(advice());
        }
        let bytes = |counts: Counts| self.needs(counts).iter().sum::<u64>();
        self.control.out_of_memory(bytes(estimate).max(bytes(known)), &advice())
    }

    /// The least and the most that all cameras are likely to see, from casting about `most_work` and keeping none of it.
    /// If that is enough for all, both are exact.
    fn census(&self, views: &Views, most_work: u64) -> [Counts; 2] {
        let count = views.camera_count();
        // Steps of the golden ratio are spread evenly wherever they end, and with no common factor they meet everyone.
        let is_coprime = |stride: &usize| {
            (2..=*stride).all(|factor| !stride.is_multiple_of(factor) || !count.is_multiple_of(factor))
        };
        let stride = ((0.618 * count as f64) as usize..).find(|stride| *stride > 0 && is_coprime(stride)).unwrap_or(1);
        let mut classes = (most_work == CENSUS).then(|| Classes::new(self.plan.grid.len()));
        let (mut samples, mut work) = (Vec::new(), 0);
        while samples.len() < count && (samples.len() < LEAST_SAMPLE || work < most_work) {
            let mut one = views.only((samples.len() + 1) * stride % count);
            one.cast_more(self.control);
            classes.iter_mut().for_each(|classes| one.sectors().iter().for_each(|sector| classes.split(sector)));
            samples.push([one.work() as u64, listed(&one, 0)]);
            work += one.work() as u64 + 200;
        }
        let [[least_work, most_work], [least_listed, most_listed]] =
            [0, 1].map(|which| scaled_up(&samples.iter().map(|sample| sample[which]).collect::<Vec<_>>(), count));
        let known_items =
            classes.map_or(0, |classes| Items::new(&Views::new(self.plan, Rule::Plain), classes).losses.len() as u64);
        let floor =
            || (0..self.plan.grid.len()).filter(|&index| self.plan.symbol(index).kind == Kind::Floor).count() as u64;
        let most_items =
            if samples.len() == count && known_items > 0 { known_items } else { floor().min(most_work) + 1 };
        [
            Counts { work: least_work, listed: least_listed, items: known_items },
            Counts { work: most_work, listed: most_listed, items: most_items },
        ]
    }
}

/// The least and the most that `count` numbers like those of `sample` are likely to add up to: four standard errors.
fn scaled_up(sample: &[u64], count: usize) -> [u64; 2] {
    let (sum, size, rest) = (sample.iter().sum::<u64>(), sample.len().max(1) as f64, (count - sample.len()) as f64);
    let mean = sum as f64 / size;
    let variance = sample.iter().map(|&number| (number as f64 - mean).powi(2)).sum::<f64>() / size;
    let error = 4.0 * (variance / size).sqrt() + 0.05 * mean;
    [mean - error, mean + error].map(|each| sum + (each * rest) as u64)
}

/// The cells in all poses of `camera`.
fn listed(views: &Views, camera: usize) -> u64 {
    views.sectors_of(camera).map(|(sector, poses)| views.sectors().range(sector).len() as u64 * u64::from(poses)).sum()
}
