//! What a layout costs when some cameras are owned, and a matching of those that it leaves over to free places.

use crate::cover::{Choice, Model};

/// The owned cameras of one make. Each must stand somewhere, and only those beyond them cost anything.
#[derive(Debug, Clone)]
pub struct Supply {
    /// The optional cameras of the model on which they stand today.
    pub homes: Vec<usize>,
    /// What one more costs, if more can be had.
    pub price: Option<u32>,
}

/// An optional camera of the model, and the make that stands on it.
pub(super) type Pair = (usize, usize);

/// Where each make can stand.
pub(super) struct Matching<'a> {
    model: &'a Model<'a>,
    pub(super) places_of: Vec<Vec<usize>>,
}

impl Model<'_> {
    /// The make of a pose, counted over all cameras.
    pub(super) fn make(&self, pose: usize) -> Option<usize> {
        self.makes[pose].map(|make| make as usize)
    }

    /// The first pose of a `pair`, counted from its camera's first.
    pub(super) fn pose_of(&self, (camera, make): Pair) -> Option<u32> {
        self.poses_of(camera).position(|pose| self.make(pose) == Some(make)).map(|pose| pose as u32)
    }

    pub(super) fn pairs(&self, choice: &Choice) -> Vec<Pair> {
        let pair = |(camera, pose): (usize, &Option<u32>)| {
            Some((camera, self.make(self.poses_of(camera).start + (*pose)? as usize)?))
        };
        choice.iter().enumerate().filter_map(pair).collect()
    }

    /// How many of `pairs` are of each make.
    pub(super) fn counts(&self, pairs: &[Pair]) -> Vec<usize> {
        let mut counts = vec![0; self.supplies.len()];
        pairs.iter().for_each(|&(_, make)| counts[make] += 1);
        counts
    }

    /// What must be bought for `pairs`, unless that cannot be had.
    pub(super) fn cost(&self, pairs: &[Pair]) -> Option<u64> {
        let cost = |(count, supply): (usize, &Supply)| match count.saturating_sub(supply.homes.len()) {
            0 => Some(0),
            more => Some(more as u64 * u64::from(supply.price?)),
        };
        self.counts(pairs).into_iter().zip(&self.supplies).map(cost).sum()
    }

    /// Whether all owned cameras can stand somewhere at once.
    pub fn can_place_owned(&self) -> bool {
        Matching::new(self).match_rest(&[]).is_some()
    }
}

impl<'a> Matching<'a> {
    pub(super) fn new(model: &'a Model<'a>) -> Self {
        let mut places_of = vec![Vec::new(); model.supplies.len()];
        for camera in 0..model.camera_count() {
            model.poses_of(camera).filter_map(|pose| model.make(pose)).for_each(|make| {
                if places_of[make].last() != Some(&camera) {
                    places_of[make].push(camera);
                }
            });
        }
        Self { model, places_of }
    }

    /// Places for the owned cameras that `pairs` leave over, at home where that is free. `None` if there are none.
    ///
    /// This is a matching by augmenting paths.
    pub(super) fn match_rest(&self, pairs: &[Pair]) -> Option<Vec<Pair>> {
        let model = self.model;
        let (mut taken, mut matched) = (vec![false; model.camera_count()], vec![None; model.camera_count()]);
        pairs.iter().for_each(|&(camera, _)| taken[camera] = true);
        let mut unmatched = Vec::new();
        for (make, (count, supply)) in model.counts(pairs).into_iter().zip(&model.supplies).enumerate() {
            let mut free = supply.homes.iter().filter(|&&home| !taken[home] && model.pose_of((home, make)).is_some());
            for _ in count..supply.homes.len() {
                free.next().map_or_else(|| unmatched.push(make), |&home| matched[home] = Some(make));
            }
        }
        let all = unmatched
            .into_iter()
            .all(|make| self.augment(make, &taken, &mut matched, &mut vec![false; self.places_of.len()]));
        all.then(|| matched.into_iter().enumerate().filter_map(|(camera, make)| Some((camera, make?))).collect())
    }

    fn augment(&self, make: usize, taken: &[bool], matched: &mut [Option<usize>], tried: &mut [bool]) -> bool {
        if std::mem::replace(&mut tried[make], true) {
            return false;
        }
        let places_of = || self.places_of[make].iter().copied().filter(|&camera| !taken[camera]);
        let free = places_of().find(|&camera| matched[camera].is_none());
        let found = free.or_else(|| {
            places_of().find(|&at| matched[at].is_some_and(|other| self.augment(other, taken, matched, tried)))
        });
        found.map(|camera| matched[camera] = Some(make)).is_some()
    }

    /// `choice` with the owned cameras that it leaves over.
    pub(super) fn complete(&self, mut choice: Choice) -> Option<Choice> {
        for pair in self.match_rest(&self.model.pairs(&choice))? {
            choice[pair.0] = self.model.pose_of(pair);
        }
        Some(choice)
    }
}
