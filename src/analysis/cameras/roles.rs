//! Which of a layout's cameras are the plan's own, and which must be bought.
//!
//! A pose says only what make stands on a cell. Movable cameras fill the places of their make: each its own cell if that
//! is one, and else the nearest. The places that are left over are added cameras.

use super::tally::Tally;
use crate::plan::Unit;

/// The cameras of the views that have a pose, by what they stand for.
pub(super) struct Roles {
    /// Where each of the plan's cameras stands, unless it is switched off.
    pub(super) own: Vec<Option<usize>>,
    pub(super) added: Vec<usize>,
}

impl Tally<'_> {
    /// The make that stands at `camera`, unless it is empty or holds a camera that cannot move.
    pub(super) fn make(&self, camera: usize) -> Option<usize> {
        self.views.make(camera, self.poses()[camera]?)
    }

    /// Whether the plan's `camera` is switched on, on its own cell.
    pub(super) fn is_at_home(&self, camera: usize) -> bool {
        self.poses()[camera].is_some()
            && self.make(camera).is_none_or(|make| Some(make) == self.views.fleet().make_of(camera))
    }

    pub(super) fn roles(&self) -> Roles {
        let (views, plan) = (self.views, self.views.plan());
        let mut own: Vec<_> = (0..plan.cameras.len()).map(|camera| self.is_at_home(camera).then_some(camera)).collect();
        let is_other = |&camera: &usize| self.poses()[camera].is_some() && own.get(camera).is_none_or(Option::is_none);
        let mut added: Vec<usize> = (0..self.poses().len()).filter(is_other).collect();
        for (make, owners) in views.fleet().makes.iter().map(|make| &make.owners).enumerate() {
            for &owner in owners {
                let distance = |place: usize| plan.distance(views.cell(owner), views.cell(added[place]));
                let places =
                    (0..added.len()).filter(|&place| own[owner].is_none() && self.make(added[place]) == Some(make));
                if let Some(nearest) = places.min_by(|&one, &other| distance(one).total_cmp(&distance(other))) {
                    own[owner] = Some(added.remove(nearest));
                }
            }
        }
        added.sort_by_key(|&camera| views.cell(camera));
        Roles { own, added }
    }

    /// How many cameras of each make stand beyond those that the plan owns.
    pub(super) fn surplus(&self) -> Vec<u64> {
        let makes = &self.views.fleet().makes;
        let mut counts = vec![0u64; makes.len()];
        (0..self.poses().len()).filter_map(|camera| self.make(camera)).for_each(|make| counts[make] += 1);
        counts.iter().zip(makes).map(|(count, make)| count.saturating_sub(make.owners.len() as u64)).collect()
    }

    /// What the added cameras cost.
    pub(super) fn cost(&self, unit: Unit) -> u64 {
        let makes = self.surplus().into_iter().zip(&self.views.fleet().makes);
        makes.map(|(count, make)| count * u64::from(make.cost(unit).unwrap_or(0))).sum()
    }
}
