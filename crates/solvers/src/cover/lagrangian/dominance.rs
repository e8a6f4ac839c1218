//! Leaving out, in a small model, each pose that sees no more than another of its camera and costs no less.
//!
//! Multipliers have 24 bits, so where one item outweighs another a million times, lines cannot tell the light items
//! apart and the tree tries nearly every layout. Most poses of a small floor see the same few items, or none.

use fixedbitset::FixedBitSet;

use super::Start;
use crate::cover::{Model, Run, Technique};

/// The most bits of all poses in a small model. A larger one would take longer to compare than it gains.
const MOST_BITS: usize = 1 << 16;

/// Whether each pose is to be searched. For every budget, some optimum has only such poses, and so has `start`.
pub(super) fn live_poses(model: &Model, start: Start, run: &Run) -> Vec<bool> {
    let mut live = start.live.map_or_else(|| vec![true; model.poses.len()], <[bool]>::to_vec);
    if model.poses.len() * model.weights.len().max(64) > MOST_BITS || !run.techniques.allow(Technique::Dominance) {
        return live;
    }
    let views = Vec::from_iter((0..live.len()).map(|pose| FixedBitSet::from_iter(model.items(pose))));
    for (camera, &optional) in model.optional.iter().enumerate() {
        // Of equal poses the first stays.
        for pose in model.poses_of(camera).rev() {
            let is_as_good = |other: usize| {
                other != pose
                    && live[other]
                    && model.prices[other] <= model.prices[pose]
                    && views[pose].is_subset(&views[other])
            };
            live[pose] &= !(optional && views[pose].is_clear() || model.poses_of(camera).any(is_as_good));
        }
    }
    start.choice.into_iter().flat_map(|choice| model.chosen(choice)).for_each(|pose| live[pose] = true);
    live
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::control::{Control, Techniques};
    use crate::lists::Lists;

    #[test]
    fn a_pose_stays_only_if_it_is_the_start_or_none_of_its_camera_is_as_good() {
        let mut sectors = Lists::default();
        [&[][..], &[0], &[0, 1], &[2]].into_iter().for_each(|items| sectors.push(items.iter().copied()));
        let mut model = Model::new(vec![1, 1_000_000_000, 1], vec![0; 3], &sectors);
        let mut camera = |optional, poses: &[(u32, u32)]| {
            poses.iter().for_each(|&(sector, price)| model.add_pose([sector..sector + 1, 0..0, 0..0], price));
            model.end_camera(optional);
        };
        camera(true, &[(0, 1), (1, 2), (2, 3), (2, 3), (1, 3), (3, 9)]);
        camera(false, &[(0, 0), (0, 0)]);
        let control = Control::new();
        let live = |choice| {
            let live = live_poses(&model, Start { choice, ..Start::default() }, &Run::new(&control, Techniques::ALL));
            Vec::from_iter((0..live.len()).filter(|&pose| live[pose]))
        };
        assert_eq!(live(None), [1, 2, 5, 6]);
        assert_eq!(live(Some(&vec![Some(4), Some(1)])), [1, 2, 4, 5, 6, 7]);
    }
}
