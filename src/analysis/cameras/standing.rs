//! What cameras see as they stand, kept from one edit to the next, so that a change costs only the changed cameras.

use super::describe::{counts_doors, coverage, least};
use super::extras::unseen_doors;
use super::lenses;
use super::survey::cast_all;
use crate::analysis::{Coverage, UnseenDoor};
use crate::control::Control;
use crate::error::Result;
use crate::plan::{Camera, Fleet, Kind, Plan};
use crate::sight::{Rule, Views};

/// The views of some cameras on one floor. A camera without a heading sees nothing.
#[derive(Default)]
pub(crate) struct Standing {
    views: Vec<View>,
    /// For each cell, the number of cameras that serve it.
    watchers: Vec<u32>,
}

struct View {
    camera: Camera,
    floor: Vec<u32>,
    /// The cells of the doors that must be seen, and are.
    doors: Vec<u32>,
}

impl View {
    fn cells(&self) -> impl Iterator<Item = usize> {
        self.floor.iter().chain(&self.doors).map(|&index| index as usize)
    }
}

impl Standing {
    /// Takes on the cameras of `plan`, which is in all else the plan of the last call. An error changes nothing.
    pub(crate) fn follow(&mut self, plan: &Plan) -> Result<()> {
        let is_changed =
            |&(place, camera): &(usize, &Camera)| self.views.get(place).is_none_or(|old| old.camera != *camera);
        let changed: Vec<_> = plan.cameras.iter().enumerate().filter(is_changed).collect();
        if plan.cameras.iter().any(|camera| camera.heading.is_some()) {
            lenses::check(plan, &Fleet::default())?;
        }
        let mut cast = Views::new(plan, Rule::Serve);
        changed.iter().for_each(|(_, camera)| cast.add(camera, true));
        cast_all(&mut cast, &Control::new())?;
        self.watchers.resize(plan.grid.len(), 0);
        let counts_doors = counts_doors(plan);
        let mut gone = self.views.split_off(plan.cameras.len().min(self.views.len()));
        for (number, (place, camera)) in changed.into_iter().enumerate() {
            let parts = cast.today(number).map(|pose| cast.parts(cast.sectors(), number, pose));
            let mut floor = parts.unwrap_or_default().concat();
            let is_door = |index: &mut u32| plan.symbol(*index as usize).kind == Kind::Door;
            let doors = if counts_doors { floor.extract_if(.., is_door).collect() } else { Vec::new() };
            let view = View { camera: camera.clone(), floor, doors };
            view.cells().for_each(|index| self.watchers[index] += 1);
            match self.views.get_mut(place) {
                Some(old) => gone.push(std::mem::replace(old, view)),
                None => self.views.push(view),
            }
        }
        gone.iter().flat_map(View::cells).for_each(|index| self.watchers[index] -= 1);
        Ok(())
    }

    /// The floor that the camera at `place` serves, as indices into the grid, in no order.
    pub(crate) fn seen(&self, place: usize) -> &[u32] {
        self.views.get(place).map_or(&[], |view| &view.floor)
    }

    /// How much of that no other camera serves.
    pub(crate) fn alone(&self, place: usize) -> usize {
        self.seen(place).iter().filter(|&&index| self.watchers[index as usize] == 1).count()
    }

    pub(crate) fn coverage(&self, plan: &Plan) -> Coverage {
        let views = self.views.iter().map(|view| (&view.camera, view.camera.cell, view.cells()));
        coverage(plan, &self.watchers, least(plan, &self.watchers, views), false)
    }

    /// The doors that must be seen, and are not.
    pub(crate) fn missed_doors(&self, plan: &Plan) -> Vec<UnseenDoor> {
        let mut unseen = unseen_doors(plan, plan.doors(), |index| self.watchers[index] > 0);
        unseen.retain(|door| door.must.is_some());
        unseen
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{AimOptions, aim};
    use crate::testing::plans::{add_cameras, add_must_zones, make_real, random_floor, shuffled_floor};
    use crate::testing::trials;

    #[test]
    fn after_any_edits_it_gives_what_casting_every_camera_anew_does() {
        trials(300, |rng| {
            let (mut plan, mut standing) = (random_floor(rng, 7, 9), Standing::default());
            add_must_zones(rng, &mut plan);
            add_cameras(rng, &mut plan, 5);
            make_real(rng, &mut plan);
            let all = plan.cameras.clone();
            for _ in 0..6 {
                let free = shuffled_floor(rng, &plan)
                    .into_iter()
                    .find(|&cell| plan.cameras.iter().chain(&all).all(|it| it.cell != cell));
                match (rng.u8(..4), rng.usize(..=plan.cameras.len())) {
                    (_, place) if place == plan.cameras.len() => plan.cameras.clone_from(&all),
                    (0, place) => _ = plan.cameras.remove(place),
                    (1, place) => plan.cameras[place].cell = free.unwrap_or(plan.cameras[place].cell),
                    (_, place) => plan.cameras[place].heading = Some(90.0 * f64::from(rng.u8(..4))),
                }
                standing.follow(&plan).unwrap();
                let mut aimed = plan.clone();
                aimed.cameras.retain(|camera| camera.heading.is_some());
                let mut anew = aim(&aimed, &AimOptions::new().keep(true), &Control::new()).unwrap();
                anew.unseen_doors.retain(|door| door.must.is_some());
                assert_eq!(
                    (standing.coverage(&plan), standing.missed_doors(&plan)),
                    (anew.coverage, anew.unseen_doors)
                );
                let places = (0..plan.cameras.len()).filter(|&place| plan.cameras[place].heading.is_some());
                let counts = places.map(|place| (standing.seen(place).len() as u64, standing.alone(place) as u64));
                assert!(counts.eq(anew.cameras.iter().map(|camera| (camera.seen_cells, camera.alone_cells))));
            }
        });
    }
}
