//! The covering problem as a mixed-integer model, for other solvers to check.

use super::{Goal, Model};
use crate::lists::Lists;
use crate::lp::Lp;

impl Model<'_> {
    /// The model in the LP format. Its optimum is the value that [`solve`](super::solve) proves for `goal`.
    ///
    /// `name` gives the variable of a camera's pose, counted from the camera's first.
    pub fn to_lp(&self, goal: Goal, comment: &str, name: impl Fn(usize, usize) -> String) -> String {
        let cameras = 0..self.camera_count();
        let poses = cameras.clone().flat_map(|camera| (0..self.poses_of(camera).len()).map(move |pose| (camera, pose)));
        let names: Vec<String> = poses.map(|(camera, pose)| name(camera, pose)).collect();
        let pairs = (0..names.len())
            .flat_map(|pose| self.parts(pose).into_iter().flatten().map(move |&item| (item, pose as u32)));
        let watchers = Lists::grouped(self.weights.len(), pairs);
        let may_be_missed = (0..self.weights.len()).filter(|&item| self.demands[item] == 0);
        let (never_seen, open): (Vec<_>, Vec<_>) = may_be_missed.partition(|&item| watchers[item].is_empty());
        let constant: u64 = never_seen.iter().map(|&item| self.weights[item]).sum();
        let blind = open.iter().map(|&item| (self.weights[item] as i64, format!("blind_{item}")));
        let poses_of = |camera: usize| names[self.poses_of(camera)].iter().map(|name| (1, name));
        let added =
            self.prices.iter().zip(&names).filter(|&(&price, _)| price > 0).map(|(&price, name)| (price.into(), name));

        // The owned cameras all stand somewhere, so what they would cost is a constant.
        let owned = self.supplies.iter().map(|supply| supply.homes.len() as i64 * i64::from(supply.price.unwrap_or(0)));
        let credit: i64 = owned.sum();

        let mut lp;
        match goal {
            Goal::LeastBlind { budget } => {
                lp = Lp::minimize(comment, constant as i64, blind);
                if self.optional.contains(&true) {
                    lp.at_most("budget", added, budget as i64 + credit);
                }
            }
            Goal::Cheapest { max_blind } => {
                lp = Lp::minimize(comment, -credit, added);
                lp.at_most("coverage", blind, max_blind as i64 - constant as i64);
            }
        }
        for (make, supply) in self.supplies.iter().enumerate().filter(|(_, supply)| !supply.homes.is_empty()) {
            let poses =
                names.iter().zip(&self.makes).filter(|(_, of)| **of == Some(make as u32)).map(|(name, _)| (1, name));
            let (name, count) = (format!("owned_{make}"), supply.homes.len() as i64);
            if supply.price.is_some() { lp.at_least(name, poses, count) } else { lp.equal(name, poses, count) }
        }
        for camera in cameras {
            if self.optional[camera] {
                lp.at_most(format!("mount_{camera}"), poses_of(camera), 1);
            } else {
                lp.equal(format!("camera_{camera}"), poses_of(camera), 1);
            }
        }
        for (item, poses) in watchers.iter().enumerate() {
            if self.demands[item] > 0 || !poses.is_empty() {
                let missed = format!("blind_{item}");
                let ways =
                    poses.iter().map(|&pose| &names[pose as usize]).chain((self.demands[item] == 0).then_some(&missed));
                lp.at_least(format!("see_{item}"), ways.map(|name| (1, name)), self.demands[item].max(1).into());
            }
        }
        lp.finish(&names)
    }
}
