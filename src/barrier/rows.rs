//! The covering problem over the walks that are known, for the camera solver.
//!
//! Its items are the walks and the needs. Poses that meet the same rows form a class, and a pose is left out if as many
//! others as any row demands are no dearer and meet all that it does. That is safe if those others are free to be
//! chosen, so each stands for a camera of its own. This asks less than the plan does, and the bound holds. Once a
//! choice takes two poses of a camera, that camera is *pinned*: from then on it is modelled as it is, and replaces no
//! other.

use super::BarrierProblem;
use super::ground::NONE;
use crate::control::Control;
use crate::cover::{self, Goal, Model};
use crate::lists::Lists;

/// The comparisons of classes that one model may take. Past them, only equal poses are left out.
const MOST_COMPARISONS: u64 = 1 << 26;

#[derive(Default)]
struct Class {
    /// Rising.
    rows: Vec<u32>,
    size: u32,
    /// While a row is added: how many members meet it, and the class that they go to.
    meeting: u32,
    heir: u32,
}

/// Rows that every answer meets.
pub(super) struct Rows<'a> {
    problem: &'a BarrierProblem<'a>,
    pub(super) demands: Vec<u8>,
    classes: Vec<Class>,
    class_of: Vec<u32>,
    pinned: Vec<bool>,
    /// The entries of all classes.
    entries: u64,
}

/// The cheapest poses that were found to meet the rows, and the bound.
pub(super) struct Proposal {
    /// Two may be of one camera.
    pub(super) poses: Option<Vec<u32>>,
    /// `None` if no choice meets the rows.
    pub(super) bound: Option<u64>,
}

impl<'a> Rows<'a> {
    /// The needs of `problem`, which are the first rows.
    pub(super) fn new(problem: &'a BarrierProblem<'a>) -> Self {
        let (poses, cameras) = (problem.poses.len(), problem.camera_count());
        let mut pinned = vec![false; cameras];
        problem.poses.iter().for_each(|pose| pinned[pose.camera as usize] |= pose.price == 0);
        let classes = vec![Class { size: poses as u32, ..Class::default() }];
        let mut rows = Self { problem, demands: Vec::new(), classes, class_of: vec![0; poses], pinned, entries: 0 };
        problem
            .needs
            .transposed(problem.demands.len())
            .iter()
            .zip(problem.demands)
            .for_each(|(poses, &demand)| rows.add(poses, demand));
        rows
    }

    /// Adds that `demand` cameras take one of `poses`.
    pub(super) fn add(&mut self, poses: &[u32], demand: u8) {
        let row = self.demands.len() as u32;
        self.demands.push(demand);
        let mut touched = Vec::new();
        for class in poses.iter().map(|&pose| self.class_of[pose as usize] as usize) {
            touched.extend((self.classes[class].meeting == 0).then_some(class));
            self.classes[class].meeting += 1;
        }
        for number in touched {
            let count = self.classes.len();
            let class = &mut self.classes[number];
            let size = std::mem::take(&mut class.meeting);
            if size == class.size {
                class.rows.push(row);
                class.heir = number as u32;
                self.entries += 1;
            } else {
                (class.size, class.heir) = (class.size - size, count as u32);
                let rows = [&class.rows[..], &[row]].concat();
                self.entries += rows.len() as u64;
                self.classes.push(Class { rows, size, ..Class::default() });
            }
        }
        for &pose in poses {
            self.class_of[pose as usize] = self.classes[self.class_of[pose as usize] as usize].heir;
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        8 * self.entries + 64 * self.classes.len() as u64
    }

    pub(super) fn of(&self, pose: u32) -> &[u32] {
        &self.classes[self.class_of[pose as usize] as usize].rows
    }

    /// Pins the cameras that have two of `poses`, and says whether there were any.
    pub(super) fn pin_shared(&mut self, poses: &[u32]) -> bool {
        let mut cameras: Vec<u32> = poses.iter().map(|&pose| self.problem.camera(pose)).collect();
        cameras.sort_unstable();
        let shared = cameras.windows(2).filter(|pair| pair[0] == pair[1]);
        shared.map(|pair| self.pinned[pair[0] as usize] = true).count() > 0
    }

    /// The poses of `live` that the model needs. Among equals the earlier are taken.
    fn undominated(&self, live: &[u32]) -> Vec<u32> {
        let problem = self.problem;
        let enough = usize::from(self.demands.iter().copied().max().unwrap_or(1));
        let members = Lists::grouped(self.classes.len(), live.iter().map(|&pose| (self.class_of[pose as usize], pose)));
        let mut order: Vec<usize> = (0..members.len())
            .filter(|&class| !members[class].is_empty() && !self.classes[class].rows.is_empty())
            .collect();
        order.sort_by_key(|&class| std::cmp::Reverse(self.classes[class].rows.len()));
        // For each row, a bit for each pose that is kept and meets it.
        let mut meeting: Vec<Vec<u64>> = vec![Vec::new(); self.demands.len()];
        let (mut kept, mut comparisons) = (Vec::<u32>::new(), 0);
        let (mut better, mut common) = (Vec::new(), Vec::new());
        for class in order {
            let rows = &self.classes[class].rows;
            better.clear();
            if comparisons < MOST_COMPARISONS {
                common.clone_from(&meeting[rows[0] as usize]);
                for words in rows[1..].iter().map(|&row| &meeting[row as usize]) {
                    common.truncate(words.len());
                    common.iter_mut().zip(words).for_each(|(word, other)| *word &= other);
                    comparisons += common.len() as u64 / 4;
                }
                for (at, &word) in common.iter().enumerate() {
                    let ones = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
                    let ones = ones.take_while(|&word| word != 0).map(|word| 64 * at + word.trailing_zeros() as usize);
                    better.extend(ones.map(|place| kept[place]));
                }
            }
            let mut members = members[class].to_vec();
            members.sort_by_key(|&pose| problem.price(pose));
            for pose in members {
                let (camera, mut others) = (problem.camera(pose), [NONE; 3]);
                let mut count = 0;
                let is_replaced =
                    better.iter().filter(|&&other| problem.price(other) <= problem.price(pose)).any(|&other| {
                        let other = problem.camera(other);
                        if !self.pinned[other as usize] && !others.contains(&other) {
                            others[count] = other;
                            count += 1;
                        }
                        count == enough || other == camera
                    });
                if !is_replaced {
                    for words in rows.iter().map(|&row| row as usize) {
                        meeting[words].resize(kept.len() / 64 + 1, 0);
                        meeting[words][kept.len() / 64] |= 1 << (kept.len() % 64);
                    }
                    kept.push(pose);
                    better.push(pose);
                }
            }
        }
        kept
    }

    /// Solves for the cheapest of the `live` poses that meet each row as often as `demands` says.
    pub(super) fn propose(&self, live: &[u32], demands: Vec<u8>, control: &Control) -> Proposal {
        if demands.iter().all(|&demand| demand == 0) {
            return Proposal { poses: Some(Vec::new()), bound: Some(0) };
        }
        let problem = self.problem;
        let mut poses = self.undominated(live);
        poses.sort_unstable_by_key(|&pose| problem.camera(pose));
        let mut sectors = Lists::default();
        poses.iter().for_each(|&pose| sectors.push(self.of(pose).iter().copied()));
        let is_one = |&one: &u32, &other: &u32| {
            problem.camera(one) == problem.camera(other) && self.pinned[problem.camera(one) as usize]
        };
        let (mut model, mut numbers) = (Model::new(vec![0; demands.len()], demands, &sectors), 0..);
        for camera in poses.chunk_by(is_one) {
            for (&pose, sector) in camera.iter().zip(&mut numbers) {
                model.add_pose([sector..sector + 1, 0..0, 0..0], problem.price(pose));
            }
            model.end_camera(true);
        }
        let outcome = cover::solve(&model, Goal::Cheapest { max_blind: 0 }, None, &control.silent().retyped());
        let chosen = poses.chunk_by(is_one).zip(&outcome.choice).filter_map(|(own, pose)| Some(own[(*pose)? as usize]));
        Proposal { poses: outcome.figures.value.map(|_| chosen.collect()), bound: outcome.figures.bound }
    }
}
