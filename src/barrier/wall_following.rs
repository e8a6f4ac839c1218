//! The walk that keeps a hand on the wall.
//!
//! Where one obstacle reaches from the start to the goal, a walk along it meets only the views that touch it. Every
//! barrier has one of those, and few others are met, so no walk says more. With no such obstacle, the shortest walk is
//! taken, and the views that meet it make one.

use fixedbitset::FixedBitSet;

use super::ground::{Ground, NONE, Walk};

/// Which hand stays on the wall.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Hand {
    Left,
    Right,
}

/// Finds one walk after another while more and more spots are shut.
pub(super) struct WallFollower<'a> {
    ground: &'a Ground,
    /// The quarter turns clockwise from straight on to the wall.
    towards_wall: usize,
    /// The steps from the rim that this search has followed, by spot and direction, and the same as a list.
    tried: FixedBitSet,
    tried_steps: Vec<usize>,
    /// Where each spot lies in the walk at hand.
    places: Vec<u32>,
    /// The place in the rim where the last walk was found. The next is looked for there first.
    last_found: usize,
}

impl<'a> WallFollower<'a> {
    pub(super) fn new(ground: &'a Ground, hand: Hand, first_try: usize) -> Self {
        let spots = ground.body.spot_count();
        Self {
            ground,
            towards_wall: if hand == Hand::Left { 3 } else { 1 },
            tried: FixedBitSet::with_capacity(4 * spots),
            tried_steps: Vec::new(),
            places: vec![NONE; spots],
            last_found: first_try % ground.rim.len().max(1),
        }
    }

    /// A walk over the spots that `is_open` allows, which no wall is among, if there is any.
    pub(super) fn walk(&mut self, is_open: impl Fn(usize) -> bool + Copy) -> Option<Walk> {
        let ground = self.ground;
        self.tried_steps.drain(..).for_each(|step| self.tried.remove(step));
        for place in (self.last_found..ground.rim.len()).chain(0..self.last_found) {
            let start = ground.rim[place] as usize;
            for (way, near) in ground.body.neighbours(start).into_iter().enumerate() {
                let is_new = is_open(start) && is_open(near) && !ground.is_start(near) && !self.tried[4 * start + way];
                if is_new && let Some(walk) = self.follow(start, way, is_open) {
                    self.last_found = place;
                    return Some(walk);
                }
            }
        }
        ground.shortest(is_open)
    }

    /// Steps from `start` in the direction `way`, and then follows the edge of what is shut or a start, up to a goal or
    /// once around. The walk begins where a start was last touched, and has no loops.
    fn follow(&mut self, start: usize, way: usize, is_open: impl Fn(usize) -> bool) -> Option<Walk> {
        let (ground, mut walk) = (self.ground, Walk::new());
        let (mut spot, mut facing) = (ground.body.neighbours(start)[way], (way + 2) % 4);
        let found = loop {
            let near = ground.body.neighbours(spot)[facing];
            if !is_open(near) {
                facing = (facing + 4 - self.towards_wall) % 4;
            } else if ground.is_start(near) {
                let step = 4 * near + (facing + 2) % 4;
                if self.tried.put(step) {
                    break false;
                }
                self.tried_steps.push(step);
                self.cut(&mut walk, 0);
                [near, spot].into_iter().for_each(|spot| self.visit(&mut walk, spot));
                facing = (facing + 4 - self.towards_wall) % 4;
            } else {
                self.visit(&mut walk, near);
                (spot, facing) = (near, (facing + self.towards_wall) % 4);
            }
            if ground.is_goal(spot) {
                break true;
            }
        };
        walk.iter().for_each(|&spot| self.places[spot as usize] = NONE);
        found.then_some(walk)
    }

    fn visit(&mut self, walk: &mut Walk, spot: usize) {
        match self.places[spot] {
            NONE => {
                self.places[spot] = walk.len() as u32;
                walk.push(spot as u32);
            }
            place => self.cut(walk, place as usize + 1),
        }
    }

    fn cut(&mut self, walk: &mut Walk, length: usize) {
        walk.drain(length..).for_each(|spot| self.places[spot as usize] = NONE);
    }
}
