//! Pose dominance.
//!
//! Turning a camera from pose `p` to pose `q` saves `cost(p) - cost(q)` for certain, and loses at
//! most the weight that `p` sees and `q` does not. When the saving covers the loss, and `q` spends
//! no more of the budget, some optimum avoids `p`. Poses go one at a time, each in favour of one
//! that is still live, so equal poses never remove each other. Costs O(poses × entries) a camera.

use super::problem::ListedProblem;
use crate::control::Effort;

/// Returns which poses stay, and moves `layout` off the others at no loss.
pub(super) fn undominated(problem: &ListedProblem, layout: &mut [u32], effort: &Effort) -> Vec<bool> {
    // Without a budget no pose can spend, and so none in `layout` does.
    let mut live: Vec<bool> =
        (0..problem.pose_count()).map(|pose| problem.budget > 0 || !problem.spends(pose)).collect();
    let mut seen_by = vec![u32::MAX; problem.weights.len()];
    for (camera, chosen) in layout.iter_mut().enumerate() {
        for better in problem.poses_of(camera) {
            if !live[better] || effort.is_stopped() {
                continue;
            }
            for &item in &problem.poses[better] {
                seen_by[item as usize] = better as u32;
            }
            for pose in problem.poses_of(camera) {
                let protected = !live[pose] || pose == better || problem.idle_pose(camera) == Some(pose);
                let Some(mut saving) = problem.costs[pose].checked_sub(problem.costs[better]).filter(|_| !protected)
                else {
                    continue;
                };
                let mut visited = 1;
                let covered = problem.poses[pose].iter().all(|&item| {
                    visited += 1;
                    let loss = if seen_by[item as usize] == better as u32 { 0 } else { problem.weights[item as usize] };
                    saving.checked_sub(loss).map(|left| saving = left).is_some()
                });
                effort.spend(2 * visited);
                if covered {
                    live[pose] = false;
                    if *chosen == pose as u32 {
                        *chosen = better as u32;
                    }
                }
            }
        }
    }
    live
}
