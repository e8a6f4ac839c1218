//! The incidence matrix of poses and items, with weights in fixed point and each sector stored as runs of items.
//!
//! A camera with one pose and no choice is left out, with the items that it satisfies. Adding up the multipliers of
//! every pose then costs one pass over the runs of the sectors, whatever the number of headings.

use std::ops::Range;

use super::core::{Core, Fixed, Items, Pose};
use super::runs::{ItemRun, Joiner, Runs, Sums};
use crate::control::Control;
use crate::cover::branch_and_cut::penalty;
use crate::cover::{Choice, Model};

/// The bits of the sum of all weights in fixed point, if it has no more as a whole number.
const WEIGHT_BITS: u32 = 44;
/// A job for one thread has about this many entries or runs.
const BATCH: usize = 1 << 17;

/// A camera that has a choice.
pub(super) struct Camera {
    /// Its number in the model.
    number: usize,
    /// Its sectors in the model, and where they begin in the matrix.
    sectors: Range<u32>,
    first_sector: usize,
    pub(super) poses: Range<usize>,
    /// All that it can see lies among these items.
    pub(super) span: Range<usize>,
}

pub(super) struct Matrix<'a> {
    model: &'a Model<'a>,
    pub(super) items: Items,
    /// A weight of 1 in fixed point.
    pub(super) unit: Fixed,
    /// The most blind weight that a layout can leave and still meet every demand.
    pub(super) total: u64,
    /// The prices here are the model's divided by this.
    pub(super) price_divisor: u64,
    pub(super) poses: Vec<Pose>,
    pub(super) cameras: Vec<Camera>,
    /// The number of each pose in the model.
    origins: Vec<u32>,
    sectors: Runs,
    /// The poses of the cameras that are left out.
    settled: Choice,
}

impl<'a> Matrix<'a> {
    /// The matrix of the `live` poses, of which each camera that is not optional has one.
    pub(super) fn new(model: &'a Model<'a>, live: &[bool], control: &Control) -> Self {
        let price_divisor = crate::divisor::common_unit(model.prices.iter().map(|&price| price.into())) as u32;
        let (mut poses, mut origins, mut cameras) = (Vec::new(), Vec::new(), Vec::<Camera>::new());
        let mut settled: Choice = vec![None; model.camera_count()];
        for (number, &optional) in model.optional.iter().enumerate() {
            let first = origins.len();
            origins.extend(model.poses_of(number).filter(|&pose| live[pose]).map(|pose| pose as u32));
            if !optional && origins.len() == first + 1 {
                settled[number] = origins.pop().map(|pose| pose - model.poses_of(number).start as u32);
            } else if origins.len() > first {
                let camera = cameras.len() as u32;
                let pose =
                    |&origin: &u32| Pose { camera, price: model.prices[origin as usize] / price_divisor, optional };
                poses.extend(origins[first..].iter().map(pose));
                let parts = origins[first..].iter().flat_map(|&pose| &model.poses[pose as usize]);
                let hull = |all: Range<u32>, part: Range<u32>| all.start.min(part.start)..all.end.max(part.end);
                let sectors = parts.filter(|part| !part.is_empty()).cloned().reduce(hull).unwrap_or(0..0);
                let first_sector = cameras.last().map_or(0, |last| last.first_sector + last.sectors.len());
                cameras.push(Camera { number, sectors, first_sector, poses: first..origins.len(), span: 0..0 });
            }
        }
        let (items, ranks, total, shift) = open_items(model, &settled);
        let sectors = as_runs(model, &cameras, &ranks, control);
        for camera in &mut cameras {
            let own = camera.first_sector..camera.first_sector + camera.sectors.len();
            let spans = own
                .filter_map(|sector| Some(sectors[sector].first()?[0] as usize..sectors[sector].last()?[1] as usize));
            camera.span = spans.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end)).unwrap_or(0..0);
        }
        Self {
            model,
            items,
            unit: 1 << shift,
            total,
            price_divisor: price_divisor.into(),
            poses,
            cameras,
            origins,
            sectors,
            settled,
        }
    }

    /// The work of adding up the multipliers of every pose.
    pub(super) fn size(&self) -> usize {
        self.sectors.size() + 4 * (self.sectors.len() + self.poses.len()) + self.items.len()
    }

    /// All the runs that `camera` can see.
    pub(super) fn within_sight(&self, camera: &Camera) -> &[ItemRun] {
        self.sectors.joined(camera.first_sector..camera.first_sector + camera.sectors.len())
    }

    /// The sectors of `pose`, counted from its camera's first.
    fn parts(&self, camera: &Camera, pose: usize) -> impl Iterator<Item = Range<usize>> {
        let parts = self.model.poses[self.origins[pose] as usize].iter().filter(|part| !part.is_empty());
        parts.map(|part| (part.start - camera.sectors.start) as usize..(part.end - camera.sectors.start) as usize)
    }

    /// The runs of `pose`, sector by sector.
    pub(super) fn runs_of(&self, pose: u32) -> impl Iterator<Item = &ItemRun> {
        let camera = &self.cameras[self.poses[pose as usize].camera as usize];
        let runs =
            |part: Range<usize>| self.sectors.joined(camera.first_sector + part.start..camera.first_sector + part.end);
        self.parts(camera, pose as usize).flat_map(runs)
    }

    /// The worth (the sum of multipliers) of each pose of `camera`, when `worth` gives that of a sector. `running` is
    /// scratch space.
    #[inline]
    pub(super) fn worths_of_camera(
        &self,
        camera: &Camera,
        worth: impl Fn(&[ItemRun]) -> u64,
        running: &mut Vec<u64>,
    ) -> impl Iterator<Item = u64> {
        let mut sum = 0u64;
        running.clear();
        running.push(0);
        running.extend((0..camera.sectors.len()).map(|sector| {
            sum = sum.wrapping_add(worth(&self.sectors[camera.first_sector + sector]));
            sum
        }));
        let of_part = |part: Range<usize>| running[part.end].wrapping_sub(running[part.start]);
        camera.poses.clone().map(move |pose| self.parts(camera, pose).map(of_part).sum())
    }

    /// The sum of `values` over the items of each pose. All values together are below 2^63.
    pub(super) fn worths(&self, values: &[u64], control: &Control) -> Vec<u64> {
        let sums = Sums::of(values.iter().copied());
        let batches: Vec<&[Camera]> =
            self.cameras.chunks(self.cameras.len() * BATCH / self.size().max(1) + 1).collect();
        let sum_batch = |batch: usize| {
            let (mut worths, mut running) = (Vec::new(), Vec::new());
            for camera in batches[batch] {
                worths.extend(self.worths_of_camera(camera, |runs| sums.over(runs), &mut running));
            }
            worths
        };
        control.map(batches.len(), batches.len() > 2, sum_batch).concat()
    }

    /// The core of `poses`, which rise. The runs of those in an `earlier` core are not joined again.
    pub(super) fn core(&self, poses: Vec<u32>, earlier: Option<&Core>) -> Core {
        let (mut runs, mut joiner) = (Runs::default(), Joiner::new(self.items.len()));
        for &pose in &poses {
            let known = earlier.and_then(|core| Some(core.runs_of(core.find(pose)?)));
            runs.push(known.unwrap_or_else(|| joiner.join(self.runs_of(pose).copied())));
        }
        let facts = poses.iter().map(|&pose| self.poses[pose as usize]).collect();
        Core::new(self.items.clone(), facts, runs, vec![0; poses.len()], poses)
    }

    /// About the bytes that a core takes for each pose.
    pub(super) fn pose_bytes(&self) -> u64 {
        let sample = (0..self.poses.len() as u32).step_by(self.poses.len() / 61 + 1);
        let runs: usize = sample.clone().map(|pose| self.runs_of(pose).count()).sum();
        (100 + 8 * runs / sample.len().max(1)) as u64
    }

    /// What `layout` spends and what it loses.
    pub(super) fn evaluate(&self, layout: &[u32]) -> (u64, Fixed) {
        let spent = layout.iter().map(|&pose| u64::from(self.poses[pose as usize].price)).sum();
        (spent, self.items.loss(layout.iter().flat_map(|&pose| self.runs_of(pose))))
    }

    /// The poses of `choice` that are in the matrix.
    pub(super) fn layout(&self, choice: &Choice) -> Vec<u32> {
        let poses = self.model.chosen(choice).filter_map(|pose| self.origins.binary_search(&(pose as u32)).ok());
        poses.map(|pose| pose as u32).collect()
    }

    pub(super) fn choice(&self, layout: &[u32]) -> Choice {
        let mut choice = self.settled.clone();
        for &pose in layout {
            let number = self.cameras[self.poses[pose as usize].camera as usize].number;
            choice[number] = Some(self.origins[pose as usize] - self.model.poses_of(number).start as u32);
        }
        choice
    }
}

/// The items that still count once the `settled` poses are taken, the number of those before each item of the model,
/// their weight where none is required, and the bits after the point.
fn open_items(model: &Model, settled: &Choice) -> (Items, Vec<u32>, u64, u32) {
    let mut lacking: Vec<u8> = model.demands.iter().map(|&demand| demand.max(1)).collect();
    for item in model.chosen(settled).flat_map(|pose| model.items(pose)) {
        lacking[item] = lacking[item].saturating_sub(1);
    }
    let counts = |item: &usize| lacking[*item] > 0 && (model.demands[*item] > 0 || model.weights[*item] > 0);
    let open: Vec<usize> = (0..lacking.len()).filter(counts).collect();
    let mut ranks = vec![0; lacking.len() + 1];
    (0..lacking.len()).for_each(|item| ranks[item + 1] = ranks[item] + u32::from(counts(&item)));

    let mut plain: Vec<u64> =
        open.iter().filter(|&&item| model.demands[item] == 0).map(|&item| model.weights[item]).collect();
    let (total, middle) = (plain.iter().sum::<u64>(), plain.len() / 2);
    let common = if plain.is_empty() { 1 } else { *plain.select_nth_unstable(middle).1 };
    // The sizes of the required items must not pass what is left of 64 bits.
    let common = common.min((1 << 55) / (open.len() as u64 + 1)).max(1);
    let all = total + common * (open.len() - plain.len()) as u64;
    let shift = WEIGHT_BITS.saturating_sub((all + 1).ilog2() + 1);
    let scaled = |required: u64| {
        open.iter().map(|&item| if model.demands[item] > 0 { required } else { model.weights[item] } << shift).collect()
    };
    let demands = open.iter().map(|&item| lacking[item]).collect();
    (Items { weights: scaled(penalty(total)), demands, sizes: scaled(common) }, ranks, total, shift)
}

/// The sectors of `cameras`, with each item that counts numbered by its rank.
fn as_runs(model: &Model, cameras: &[Camera], ranks: &[u32], control: &Control) -> Runs {
    let entries = model.sectors.entries().len() + model.sectors.len();
    let batches: Vec<&[Camera]> = cameras.chunks(cameras.len() * BATCH / entries.max(1) + 1).collect();
    let mut all = Runs::default();
    // A few batches at a time, so that the runs are never held twice.
    for round in batches.chunks(32) {
        let join_batch = |batch: usize| {
            let (mut runs, mut joiner) = (Runs::default(), Joiner::new(ranks.len()));
            for sector in round[batch].iter().flat_map(|camera| camera.sectors.clone()) {
                let items = model.sectors[sector as usize].iter().map(|&item| item as usize);
                runs.push(joiner.join(items.map(|item| [ranks[item], ranks[item + 1]])));
            }
            runs
        };
        control.map(round.len(), true, join_batch).into_iter().for_each(|runs| all.append(runs));
    }
    all
}
