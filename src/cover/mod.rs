//! Choose a pose for each camera so that the least weight stays unseen. Knows nothing of grids.

#[cfg(feature = "cli")]
mod lp;
mod model;

pub(crate) use model::{Choice, Goal, Model, Outcome};

use crate::control::Control;

/// Solves `model` for `goal`, until it is proven or `control` stops it.
pub(crate) fn solve(model: &Model, goal: Goal, control: &Control) -> Outcome {
    let options = |camera: usize| {
        let unused = model.optional[camera].then_some(None);
        unused.into_iter().chain((0..model.poses_of(camera).len() as u32).map(Some)).collect::<Vec<_>>()
    };
    let options: Vec<_> = (0..model.camera_count()).map(options).collect();
    let mut digits = vec![0; options.len()];
    let mut best = Outcome { value: None, bound: Some(0), choice: options.iter().map(|poses| poses[0]).collect() };
    loop {
        let choice: Choice = digits.iter().zip(&options).map(|(&digit, poses)| poses[digit]).collect();
        let used = choice.iter().zip(&model.optional).filter(|&(pose, &optional)| optional && pose.is_some()).count();
        let value = model.blind_weight(&choice).and_then(|blind| match goal {
            Goal::LeastBlind { budget } => (used <= budget).then_some(blind),
            Goal::FewestCameras { max_blind } => (blind <= max_blind).then_some(used as u64),
        });
        if value.is_some_and(|value| best.value.is_none_or(|best| value < best)) {
            (best.value, best.choice) = (value, choice);
        }
        let Some(next) = (0..digits.len()).find(|&camera| digits[camera] + 1 < options[camera].len()) else {
            return Outcome { bound: best.value, ..best };
        };
        digits[..next].fill(0);
        digits[next] += 1;
        if control.should_stop() {
            return best;
        }
    }
}
