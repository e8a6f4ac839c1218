//! How much of an answer rests on its grid: the same cameras on a finer grid of the same floor.
//!
//! Coverage falls there for three reasons. A camera at the centre of a cell stands off its wall, and misses the strip
//! behind it. Wall cells hide floor that nobody was asked to see. And a search favours views that only just reach the
//! centres of cells. Some of that is won back by moving each added camera, within its own cell, to the corner from
//! which it adds the most. The answer on the plan's own grid stays as it is.

use std::time::Duration;

use serde::Serialize;

use super::{AimOptions, CameraAnswer, Status, aim};
use crate::control::Control;
use crate::control::reserves::{FINER_OVERTIME, SETTLING};
use crate::formats::Reading;
use crate::plan::{Camera, Cell, Kind, Must, Plan};
use crate::sight::seen_cells;

/// The most parts that a cell's side is split into, and the most cells that this may give.
const MOST_PARTS: usize = 4;
const MOST_CELLS: usize = 3_000_000;

/// A greater loss, in points of percentage, is worth a warning.
#[cfg(feature = "render")]
const TOLERATED_LOSS: f64 = 2.0;

/// What the cameras of an answer see on a finer grid.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finer {
    /// Metres.
    pub cell_size: f64,
    /// The share of the floor's weight that is seen.
    pub percent: f64,
    /// Where each camera stands for this, in metres.
    pub positions: Vec<[f64; 2]>,
    /// The same two on the plan's own grid.
    #[serde(skip)]
    pub(crate) coarse_size: f64,
    #[serde(skip)]
    pub(crate) coarse_percent: f64,
}

impl Finer {
    /// Checks `answer` to `plan`, which is the plan of `reading`. `None` if that has no more detail than the plan or
    /// the answer has no cones, and if the check does not fit in the limits.
    pub fn of(reading: &Reading, plan: &Plan, answer: &CameraAnswer, control: &Control) -> Option<Self> {
        let parts = parts(reading, plan)?;
        if answer.cameras.is_empty() || plan.cameras.iter().any(|camera| camera.ray_type.is_some()) {
            return None;
        }
        let mut fine = reading.split(plan, parts)?;
        // Which camera of the answer each of `fine` is. One with no floor near it there sees nothing.
        let mut places = Vec::new();
        let mut positions = Vec::new();
        for (place, camera) in answer.applied_to(plan).cameras.into_iter().enumerate() {
            positions.push(camera.at.unwrap_or(plan.centre(camera.cell)));
            if let Some(cell) = free_floor_near(&fine, positions[place], parts) {
                fine.cameras.push(Camera { cell, at: None, ..camera });
                places.push(place);
            }
        }
        let homes: Vec<_> =
            places.iter().map(|&place| answer.cameras[place].added.then_some(positions[place])).collect();
        settle(&mut fine, &homes, plan.cell_size, &control.share_of_time(0.7).at_most(SETTLING));
        for (camera, place) in fine.cameras.iter().zip(places) {
            let (spot, aimed) = (fine.centre(camera.cell), &answer.cameras[place]);
            if aimed.added && plan.cell_at(plan.in_cells(spot)) == aimed.cell() {
                positions[place] = spot;
            }
        }
        let kept = aim(&fine, &AimOptions::new().keep(true), &control.silent().overtime(FINER_OVERTIME)).ok()?;
        matches!(kept.status, Status::Optimal | Status::Infeasible).then_some(Self {
            cell_size: fine.cell_size,
            percent: kept.coverage.floor.percent,
            positions,
            coarse_size: plan.cell_size,
            coarse_percent: answer.coverage.floor.percent,
        })
    }

    /// About how long [`Self::of`] takes.
    pub fn time_needed(reading: &Reading, plan: &Plan) -> Duration {
        parts(reading, plan)
            .map_or(Duration::ZERO, |parts| Duration::from_nanos(800 * (parts * parts * plan.grid.len()) as u64))
    }

    #[cfg(feature = "render")]
    pub(crate) fn is_much_lower(&self) -> bool {
        self.coarse_percent - self.percent > TOLERATED_LOSS
    }

    /// `answer` with each camera's position where this check has it.
    #[cfg(feature = "render")]
    pub(crate) fn positioned(&self, answer: &CameraAnswer) -> CameraAnswer {
        let mut answer = answer.clone();
        for (camera, &position) in answer.cameras.iter_mut().zip(&self.positions) {
            camera.position = camera.position.and(Some(position));
        }
        answer
    }

    /// The `plan` with `answer` applied, and the added cameras where this check has them if it is made of shapes.
    pub fn applied(&self, answer: &CameraAnswer, plan: &Plan) -> Plan {
        let mut applied = answer.applied_to(plan);
        let added = applied.cameras.iter_mut().zip(&self.positions).skip(plan.cameras.len());
        added.filter(|_| plan.is_shapes_alone()).for_each(|(camera, &position)| camera.at = Some(position));
        applied
    }
}

fn parts(reading: &Reading, plan: &Plan) -> Option<usize> {
    (2..=reading.most_parts(plan).min(MOST_PARTS)).rfind(|parts| parts * parts * plan.grid.len() <= MOST_CELLS)
}

fn is_free_floor(plan: &Plan, cell: Cell) -> bool {
    plan.kind(cell) == Kind::Floor && plan.cameras.iter().all(|camera| camera.cell != cell)
}

/// The free floor cell that holds `point`, or else the nearest within `reach` cells.
fn free_floor_near(plan: &Plan, point: [f64; 2], reach: usize) -> Option<Cell> {
    let middle = plan.cell_at(plan.in_cells(point));
    let steps = || -(reach as i32)..=reach as i32;
    let mut offsets: Vec<_> = steps().flat_map(|down| steps().map(move |right| (down, right))).collect();
    offsets.sort_by_key(|(down, right)| down * down + right * right);
    let mut cells = offsets.into_iter().map(|(down, right)| Cell::new(middle.row + down, middle.col + right));
    cells.find(|&cell| is_free_floor(plan, cell))
}

/// Moves each camera that has a home to the best corner of the square of `side` around that, while there is time.
fn settle(fine: &mut Plan, homes: &[Option<[f64; 2]>], side: f64, control: &Control) {
    let view = |fine: &Plan, place: usize, cell: Cell| -> Vec<usize> {
        let camera = Camera { cell, ..fine.cameras[place].clone() };
        let seen = camera.heading.into_iter().flat_map(|heading| seen_cells(fine, &camera, heading));
        seen.filter_map(|cell| fine.index(cell)).collect()
    };
    if homes.iter().all(Option::is_none) {
        return;
    }
    let mut watchers = vec![0u32; fine.grid.len()];
    let in_time = |_: &usize| !control.should_stop();
    for place in (0..homes.len()).take_while(in_time) {
        view(fine, place, fine.cameras[place].cell).into_iter().for_each(|at| watchers[at] += 1);
    }
    let reach = (side - fine.cell_size) / 2.0;
    for place in (0..homes.len()).take_while(in_time) {
        let (Some([x, y]), here) = (homes[place], fine.cameras[place].cell) else { continue };
        let now = view(fine, place, here);
        now.iter().for_each(|&at| watchers[at] -= 1);
        let corners = [[x - reach, y - reach], [x - reach, y + reach], [x + reach, y - reach], [x + reach, y + reach]];
        let corners = corners
            .map(|corner| fine.cell_at(fine.in_cells(corner)))
            .into_iter()
            .filter(|&cell| is_free_floor(fine, cell));
        // The zones' rules come before the weight.
        let worth = |seen: &[usize]| {
            let alone = || seen.iter().filter(|&&at| watchers[at] == 0).map(|&at| fine.symbol(at));
            let ruled = |must| alone().filter(|symbol| symbol.must == Some(must)).count();
            (std::cmp::Reverse(ruled(Must::Hide)), ruled(Must::See), alone().map(|symbol| symbol.weight).sum::<u64>())
        };
        let tried = corners.map(|cell| (cell, view(fine, place, cell))).chain([(here, now)]);
        let (cell, seen) = tried.max_by_key(|(_, seen)| worth(seen)).unwrap_or((here, Vec::new()));
        seen.into_iter().for_each(|at| watchers[at] += 1);
        fine.cameras[place].cell = cell;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::trials;
    use crate::{PlaceOptions, PlanBuilder, ReadOptions, Shape, place, read, verify};

    /// A room with a partition, on cells that do not fit it.
    fn room(rng: &mut fastrand::Rng) -> Reading {
        let (near, far, x) = (0.5 + rng.f64() / 2.0, 5.0 + rng.f64(), 2.0 + 2.0 * rng.f64());
        let outline = [[near, near], [far, near], [far, far], [near, far], [near, near]];
        let shapes =
            vec![Shape::area(".", outline), Shape::line("#", outline), Shape::line("#", [[x, near], [3.0, 4.0]])];
        let mut builder = PlanBuilder::new();
        (builder.size, builder.cell_size, builder.shapes) = (Some([7.0; 2]), Some(0.5), shapes);
        builder.build().unwrap()
    }

    #[test]
    fn the_saved_plan_gives_the_same_share_on_both_grids_and_moving_loses_nothing() {
        let mut gain = 0.0;
        trials(25, |rng| {
            let (reading, control) = (room(rng), Control::new().threads(1));
            let plan = &reading.plans[0];
            let answer = place(plan, &PlaceOptions::cameras(2), &control).unwrap();
            let finer = Finer::of(&reading, plan, &answer, &control).unwrap();
            let share = |saved: &Plan, cell_size| {
                let text = reading.plan_file(saved).unwrap();
                let plan = read(text.as_bytes(), &ReadOptions::new().cell_size(cell_size)).unwrap().plans.remove(0);
                let options = AimOptions::new().keep(true);
                let kept = aim(&plan, &options, &control).unwrap();
                verify::aim(&plan, &options, &kept).unwrap();
                kept.coverage.floor.percent
            };
            let saved = finer.applied(&answer, plan);
            assert_eq!([share(&saved, 0.5), share(&saved, 0.125)], [answer.coverage.floor.percent, finer.percent]);
            let at_centres = share(&answer.applied_to(plan), 0.125);
            assert!(finer.percent >= at_centres);
            gain += finer.percent - at_centres;
        });
        assert!(gain > 25.0, "{gain}");
    }

    #[test]
    fn a_plain_map_has_nothing_finer() {
        let reading = read(b"#...", &ReadOptions::new()).unwrap();
        let answer = place(&reading.plans[0], &PlaceOptions::cameras(1), &Control::new()).unwrap();
        assert_eq!(Finer::of(&reading, &reading.plans[0], &answer, &Control::new()), None);
    }
}
