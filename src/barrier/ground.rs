//! Where the walker can go, and the shortest walk between the two places.

use crate::plan::Body;

/// The spots that a walker stands on, from a start to a goal.
pub(crate) type Walk = Vec<u32>;

/// Stands for no spot, pose or camera.
pub(crate) const NONE: u32 = u32::MAX;

/// The floor as a walker finds it.
#[derive(Debug, Clone)]
pub(crate) struct Ground {
    pub(super) body: Body,
    /// For the body on each spot: [`Self::WALL`] alone, or any of [`Self::START`] and [`Self::GOAL`].
    marks: Vec<u8>,
    /// For each cell of the plan's grid its spot, or [`NONE`] if watching it does not count.
    spots: Vec<u32>,
    /// The starts that a walk can use: those that are a goal, or beside a spot that is no start.
    pub(super) rim: Vec<u32>,
}

impl Ground {
    pub(crate) const WALL: u8 = 1;
    pub(crate) const START: u8 = 2;
    pub(crate) const GOAL: u8 = 4;

    /// `marks` are those of the cells, by their spots. `spots` has the spot of each cell of the plan's grid.
    pub(crate) fn new(body: Body, mut marks: Vec<u8>, spots: impl Iterator<Item = usize>) -> Self {
        let spots = spots.map(|spot| if marks[spot] == 0 { spot as u32 } else { NONE }).collect();
        body.gather(&mut marks, |one, other| one | other);
        marks.iter_mut().filter(|mark| **mark & Self::WALL != 0).for_each(|mark| *mark = Self::WALL);
        let mut ground = Self { body, marks, spots, rim: Vec::new() };
        let leads_on = |near: usize| !ground.is_wall(near) && !ground.is_start(near);
        let is_rim = |spot: usize| ground.is_goal(spot) || body.neighbours(spot).into_iter().any(leads_on);
        let starts = (0..body.spot_count()).filter(|&spot| ground.is_start(spot) && is_rim(spot));
        ground.rim = starts.map(|spot| spot as u32).collect();
        ground
    }

    pub(super) fn is_wall(&self, spot: usize) -> bool {
        self.marks[spot] == Self::WALL
    }

    pub(super) fn is_start(&self, spot: usize) -> bool {
        self.marks[spot] & Self::START != 0
    }

    pub(super) fn is_goal(&self, spot: usize) -> bool {
        self.marks[spot] & Self::GOAL != 0
    }

    /// The spot of a cell of the plan's grid, if watching it counts.
    pub(crate) fn spot_of(&self, cell: u32) -> Option<usize> {
        Some(self.spots[cell as usize]).filter(|&spot| spot != NONE).map(|spot| spot as usize)
    }

    /// A shortest walk over the spots that are no wall and that `is_open` allows.
    pub(crate) fn shortest(&self, is_open: impl Fn(usize) -> bool) -> Option<Walk> {
        let mut came_from = vec![NONE; self.marks.len()];
        let mut queue: Vec<u32> = self.rim.iter().copied().filter(|&spot| is_open(spot as usize)).collect();
        queue.iter().for_each(|&spot| came_from[spot as usize] = spot);
        let mut next = 0;
        while let Some(&spot) = queue.get(next) {
            if self.is_goal(spot as usize) {
                let back = |&spot: &u32| Some(came_from[spot as usize]).filter(|&before| before != spot);
                let mut walk: Walk = std::iter::successors(Some(spot), back).collect();
                walk.reverse();
                return Some(walk);
            }
            for near in self.body.neighbours(spot as usize) {
                if self.marks[near] & (Self::WALL | Self::START) == 0 && came_from[near] == NONE && is_open(near) {
                    came_from[near] = spot;
                    queue.push(near as u32);
                }
            }
            next += 1;
        }
        None
    }
}
