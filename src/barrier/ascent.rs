//! Dual ascent: walks that share out the poses' prices, and a barrier of the poses that they pay for.
//!
//! A walk is found that no paid pose watches. It pays as much as the cheapest pose that watches it still lacks, to all
//! that watch it, and so on until no walk is left. Every barrier watches each walk, and no pose is paid more than its
//! price, so no barrier costs less than all that the walks paid. With walks along a wall this is Dijkstra's method on
//! chains of views, and between two walls, with views that are each in one piece, the bound is exact.
//!
//! The paid poses are then dropped in reverse order, unless that opens a walk. One flood from the start serves for all.

use fixedbitset::FixedBitSet;

use super::ground::Walk;
use super::incidence::Incidence;
use super::wall_following::WallFollower;
use crate::control::Control;

/// The cost of a pose that may not be used.
pub(super) const BANNED: u64 = u64::MAX;

/// A walk, the poses that watch it, and what it paid each.
pub(super) struct Rung {
    pub(super) walk: Walk,
    pub(super) watchers: Vec<u32>,
    pub(super) paid: u64,
}

/// One ascent.
pub(super) struct Ascent<'a> {
    incidence: &'a Incidence<'a>,
    /// What each pose still lacks.
    pub(super) unpaid: Vec<u64>,
    pub(super) rungs: Vec<Rung>,
    /// The walls, and the spots on which a given or a paid pose watches the body.
    shut: Vec<bool>,
    done_sectors: FixedBitSet,
    done_cells: FixedBitSet,
    /// The spots in the order in which they were shut.
    trail: Vec<u32>,
    /// The paid poses that shut any spot, each with its first place in `trail`.
    order: Vec<(u32, usize)>,
}

impl<'a> Ascent<'a> {
    /// Begins with the `given` poses in place, and a cost for each pose.
    pub(super) fn new(incidence: &'a Incidence<'a>, given: &[u32], costs: Vec<u64>) -> Self {
        let (ground, sectors) = (incidence.problem.ground, incidence.problem.sectors.len());
        let spots = ground.body.spot_count();
        let mut ascent = Self {
            incidence,
            unpaid: costs,
            rungs: Vec::new(),
            shut: (0..spots).map(|spot| ground.is_wall(spot)).collect(),
            done_sectors: FixedBitSet::with_capacity(sectors),
            done_cells: FixedBitSet::with_capacity(spots),
            trail: Vec::new(),
            order: Vec::new(),
        };
        given.iter().for_each(|&pose| ascent.watch(pose));
        ascent.order.clear();
        ascent
    }

    /// Goes on until no walk is left, and says whether that was reached. Poses that are paid at once are put in the
    /// order of `rank`, and the first is the likeliest to stay.
    pub(super) fn climb(&mut self, mut follower: WallFollower, rank: impl Fn(u32) -> u64, control: &Control) -> bool {
        while let Some(walk) = follower.walk(|spot| !self.shut[spot]) {
            let watchers = self.incidence.watchers(&walk);
            let paid = watchers.iter().map(|&pose| self.unpaid[pose as usize]).min().unwrap_or(BANNED);
            if paid == BANNED || control.should_stop() {
                self.rungs.push(Rung { walk, watchers, paid: 0 });
                return false;
            }
            let mut full = Vec::new();
            for &pose in &watchers {
                let unpaid = &mut self.unpaid[pose as usize];
                *unpaid -= if *unpaid == BANNED { 0 } else { paid };
                full.extend((*unpaid == 0).then(|| (rank(pose), pose)));
            }
            full.sort_unstable();
            full.into_iter().for_each(|(_, pose)| self.watch(pose));
            self.rungs.push(Rung { walk, watchers, paid });
        }
        true
    }

    /// What the walks paid.
    pub(super) fn height(&self) -> u64 {
        self.rungs.iter().map(|rung| rung.paid).sum()
    }

    fn watch(&mut self, pose: u32) {
        let (problem, first) = (self.incidence.problem, self.trail.len());
        for sector in problem.sectors_of(pose).filter(|&sector| !self.done_sectors.put(sector as usize)) {
            let cells = problem.sectors[sector as usize].iter().filter_map(|&cell| problem.ground.spot_of(cell));
            for spot in cells.filter(|&cell| !self.done_cells.put(cell)).flat_map(|cell| problem.ground.body.over(cell))
            {
                if !std::mem::replace(&mut self.shut[spot], true) {
                    self.trail.push(spot as u32);
                }
            }
        }
        self.order.extend((self.trail.len() > first).then_some((pose, first)));
    }

    /// After a climb that left no walk: paid poses that leave none with the given ones, and of which none can be
    /// spared. The last to be paid comes first. They may share a camera.
    pub(super) fn barrier(mut self) -> Vec<u32> {
        let (problem, ground) = (self.incidence.problem, self.incidence.problem.ground);
        let mut flood = Flood { reached: vec![false; self.shut.len()], spots: Vec::new() };
        let mut pinned = vec![false; self.shut.len()];
        let mut barrier = Vec::new();
        flood.spread(&self, &ground.rim);
        while let Some((pose, first)) = self.order.pop() {
            let opened: Vec<u32> = self.trail.drain(first..).filter(|&spot| !pinned[spot as usize]).collect();
            opened.iter().for_each(|&spot| self.shut[spot as usize] = false);
            if flood.spread(&self, &opened) {
                barrier.push(pose);
                for spot in problem.watched(pose).flat_map(|cell| ground.body.over(cell)) {
                    (self.shut[spot], pinned[spot]) = (true, true);
                }
            }
        }
        barrier
    }
}

/// The spots that can be reached from a start.
struct Flood {
    reached: Vec<bool>,
    spots: Vec<u32>,
}

impl Flood {
    /// Takes in what the spots that were `opened` lead to. If a goal is among that, says so and stays as it was.
    fn spread(&mut self, ascent: &Ascent, opened: &[u32]) -> bool {
        let (ground, before) = (ascent.incidence.problem.ground, self.spots.len());
        for spot in opened.iter().map(|&spot| spot as usize).filter(|&spot| !ascent.shut[spot]) {
            if ground.is_start(spot) || ground.body.neighbours(spot).iter().any(|&near| self.reached[near]) {
                self.reached[spot] = true;
                self.spots.push(spot as u32);
            }
        }
        let mut next = before;
        while let Some(&spot) = self.spots.get(next) {
            if ground.is_goal(spot as usize) {
                self.spots.drain(before..).for_each(|spot| self.reached[spot as usize] = false);
                return true;
            }
            for near in ground.body.neighbours(spot as usize) {
                if !ascent.shut[near] && !self.reached[near] && !ground.is_start(near) {
                    self.reached[near] = true;
                    self.spots.push(near as u32);
                }
            }
            next += 1;
        }
        false
    }
}
