//! A goal in terms of curves of cost against blind weight.

use super::frontier::{Curve, Joined, Limits};
use super::{Goal, Hindrance};

/// A layout sees this share of the weight more than is asked, so that a count on sample points agrees that it is enough.
const SPARE: f64 = 2e-4;
/// A blind weight within this share of the weight of its bound is proven. An answer claims a little less.
const PROVEN: f64 = 9e-4;
/// The first steps aim at a bound of this share of the best cost.
const FIRST_AIM: f64 = 0.85;
/// A later step aims to close one part in this many of the gap, so that the bound rises all the while.
const STEPS: u64 = 12;
/// The same for a bound on the blind weight.
const BLIND_STEPS: f64 = 4.0;
/// More than any layout costs.
pub(super) const ENDLESS: u64 = u64::MAX / 4;

#[derive(Debug, Clone, Copy)]
pub(super) struct Target {
    pub goal: Goal,
    /// That of the whole building.
    pub weight: f64,
}

/// How far the search for a target has come.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Standing {
    /// The best layout: its place in the joined curve, its cost and its blind weight.
    pub best: Option<(usize, u64, f64)>,
    /// As that of a [`Found`](super::Found).
    pub bound: Option<f64>,
}

impl Standing {
    /// How much less a layout might leave blind, where the bound is a blind weight.
    pub fn gap(&self) -> Option<f64> {
        Some(self.best?.2 - self.bound?)
    }

    pub fn is_much_better_than(&self, earlier: &Self) -> bool {
        match (self.best, earlier.best) {
            (Some(now), Some(then)) => now.1 < then.1 || now.2 < 0.99 * then.2,
            (now, _) => now.is_some(),
        }
    }
}

/// Joins `curves` as far as they matter to `targets`, and up to `cost`.
pub(super) fn join(curves: impl IntoIterator<Item = Curve>, targets: &[Target], cost: u64, are_bounds: bool) -> Joined {
    let blind = targets.iter().map(|target| target.most_blind_of_interest(are_bounds)).fold(0.0, f64::max);
    Joined::new(curves.into_iter().collect(), Limits { cost, blind, are_bounds })
}

impl Target {
    pub fn budget(&self) -> u64 {
        match self.goal {
            Goal::Cheapest { .. } => ENDLESS,
            Goal::LeastBlind { budget } => budget.min(ENDLESS),
        }
    }

    /// The share of the weight that may stay blind, or 0 if less is always better.
    pub fn blind_share(&self) -> f64 {
        match self.goal {
            Goal::Cheapest { share } => 1.0 - share,
            Goal::LeastBlind { .. } => 0.0,
        }
    }

    /// The most that a layout which meets a coverage leaves blind.
    fn allowed(&self) -> f64 {
        (self.blind_share() + 1e-9) * self.weight
    }

    /// The most that a layout of ours leaves blind.
    fn accepted(&self) -> f64 {
        let share = self.blind_share();
        self.allowed() - SPARE.min(share / 20.0).min((1.0 - share) / 20.0) * self.weight
    }

    fn most_blind_of_interest(&self, are_bounds: bool) -> f64 {
        match self.goal {
            Goal::Cheapest { .. } if are_bounds => self.allowed(),
            Goal::Cheapest { .. } => 2.0 * self.allowed() + 0.02 * self.weight,
            Goal::LeastBlind { .. } => f64::INFINITY,
        }
    }

    /// No dearer bound matters, given the best of the `layouts` at `place`.
    pub fn most_cost_of_interest(&self, layouts: &Curve, place: Option<usize>) -> u64 {
        match self.goal {
            Goal::Cheapest { .. } => place.map_or(ENDLESS, |place| layouts.0[place].cost),
            Goal::LeastBlind { .. } => place.map_or(ENDLESS, |_| self.budget()),
        }
    }

    /// The place of the best of the `layouts`.
    pub fn place_in(&self, layouts: &Curve) -> Option<usize> {
        match self.goal {
            Goal::Cheapest { .. } => layouts.place_reaching(self.accepted()),
            // No camera is bought for a sliver.
            Goal::LeastBlind { budget } => {
                layouts.place_reaching(layouts.0[layouts.place_within(budget)?].blind + 1e-5 * self.weight)
            }
        }
    }

    pub fn standing(&self, layouts: &Curve, place: Option<usize>, bounds: &Curve, is_possible: bool) -> Standing {
        let bound = match self.goal {
            Goal::Cheapest { .. } => bounds.place_reaching(self.allowed()).map(|place| bounds.0[place].cost as f64),
            Goal::LeastBlind { budget } => bounds.place_within(budget).map(|place| bounds.0[place].blind),
        };
        Standing {
            best: place.map(|place| (place, layouts.0[place].cost, layouts.0[place].blind)),
            bound: bound.filter(|_| is_possible),
        }
    }

    pub fn is_settled(&self, standing: &Standing) -> bool {
        match (self.goal, standing.best, standing.bound) {
            (_, _, None) => true,
            (_, None, _) => false,
            (Goal::Cheapest { .. }, Some((_, cost, _)), Some(bound)) => bound >= cost as f64,
            (Goal::LeastBlind { .. }, Some((_, _, blind)), Some(bound)) => blind - bound <= PROVEN * self.weight,
        }
    }

    /// The value of the best layout and its bound, as they are shown: costs, or weighted square decimetres.
    pub fn figures(&self, standing: &Standing) -> (Option<u64>, u64) {
        let bound = standing.bound.unwrap_or(0.0);
        match self.goal {
            Goal::Cheapest { .. } => (standing.best.map(|best| best.1), bound as u64),
            Goal::LeastBlind { .. } => {
                (standing.best.map(|best| (100.0 * best.2).ceil() as u64), (100.0 * bound) as u64)
            }
        }
    }

    /// The most that a better layout costs.
    pub fn total(&self, standing: &Standing) -> u64 {
        match (self.goal, standing.best) {
            (Goal::Cheapest { .. }, Some((_, cost, _))) => cost.saturating_sub(1),
            _ => self.budget(),
        }
    }

    /// The cost that is worth a try, if the layouts of a `rough` curve truly leave `overfit` more blind.
    pub fn guess(&self, rough: &Curve, overfit: f64) -> u64 {
        match self.goal {
            Goal::Cheapest { .. } => {
                rough.place_reaching(self.accepted() - overfit).map_or(ENDLESS, |place| rough.0[place].cost)
            }
            Goal::LeastBlind { .. } => self.budget(),
        }
    }

    /// A budget, and the blind weight that the `bounds` should pass within it. Unless `is_last`, it is a step on the way.
    pub fn purpose(&self, standing: &Standing, bounds: &Curve, is_last: bool) -> (u64, f64) {
        let total = self.total(standing);
        match self.goal {
            Goal::Cheapest { .. } => {
                let least =
                    bounds.place_reaching(self.allowed()).map_or(total, |place| bounds.0[place].cost).min(total);
                let step = (least + (total - least) / STEPS).max((total as f64 * FIRST_AIM) as u64).min(total);
                (if is_last || total == ENDLESS { total } else { step }, self.allowed())
            }
            Goal::LeastBlind { .. } => {
                let proof = standing.best.map_or(f64::INFINITY, |best| best.2 - PROVEN * self.weight);
                let least = bounds.blind_within(total);
                (total, if is_last || least >= proof { proof } else { least + (proof - least) / BLIND_STEPS })
            }
        }
    }

    /// The weight that tidying may lose, without missing the goal or its proof.
    pub fn slack(&self, standing: &Standing) -> f64 {
        let (Some((_, _, blind)), bound) = (standing.best, standing.bound.unwrap_or(0.0)) else { return 0.0 };
        let left = match self.goal {
            Goal::Cheapest { .. } => self.accepted() - blind,
            Goal::LeastBlind { .. } if self.is_settled(standing) => bound + PROVEN * self.weight - blind,
            Goal::LeastBlind { .. } => f64::INFINITY,
        };
        left.clamp(0.0, SPARE * self.weight)
    }

    /// Why the `bounds` rule the goal out, if they do and can tell.
    pub fn hindrance(&self, standing: &Standing, bounds: &Curve) -> Option<Hindrance> {
        let (first, last) = bounds.0.first().zip(bounds.0.last()).filter(|_| standing.bound.is_none())?;
        match self.goal {
            Goal::Cheapest { .. } => {
                (last.blind > self.allowed()).then(|| Hindrance::Reach { share: 1.0 - last.blind / self.weight })
            }
            Goal::LeastBlind { budget } => (first.cost > budget).then_some(Hindrance::Budget { cost: first.cost }),
        }
    }
}
