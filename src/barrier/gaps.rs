//! The walks that too few cameras watch.
//!
//! A walk is watched by fewer than `depth` cameras exactly if that many less one can fail and leave it unseen. Spots
//! that the same few cameras watch are merged into areas, and those that enough watch are as good as wall. On the small
//! graph that is left, the walker goes as far as it can, and each camera that stops it is then made to fail in turn.

use floorsight_base::sort::SortOn;
use rustc_hash::FxHashSet;

use super::ground::{Ground, NONE, Walk};
use crate::lists::Lists;

/// At most two cameras in rising order, filled up with [`NONE`], or [`Few::MANY`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Few([u32; 2]);

impl Few {
    const EMPTY: Self = Self([NONE; 2]);
    const MANY: Self = Self([NONE, 0]);

    pub(crate) fn only(camera: u32) -> Self {
        Self([camera, NONE])
    }

    pub(super) fn has(self, camera: u32) -> bool {
        self.0.contains(&camera)
    }

    fn len(self) -> u8 {
        if self == Self::MANY { 3 } else { u8::from(self.0[0] != NONE) + u8::from(self.0[1] != NONE) }
    }

    fn with(self, camera: u32) -> Self {
        match self.0 {
            _ if self == Self::MANY || self.has(camera) || camera == NONE => self,
            [one, NONE] => Self([one.min(camera), one.max(camera)]),
            _ => Self::MANY,
        }
    }

    fn and(self, other: Self) -> Self {
        if other == Self::MANY { other } else { self.with(other.0[0]).with(other.0[1]) }
    }
}

/// Who watches the body on each spot, as far as fewer than `depth` cameras do.
pub(crate) struct Gaps<'a> {
    ground: &'a Ground,
    depth: u8,
    by_spot: Vec<Few>,
    areas: Vec<Area>,
    borders: Lists,
}

struct Area {
    watchers: Few,
    has_start: bool,
    has_goal: bool,
}

impl<'a> Gaps<'a> {
    /// `views` has cameras with the spots of the cells that they watch. A camera may come more than once.
    pub(super) fn new(
        ground: &'a Ground,
        depth: u8,
        views: impl Iterator<Item = (u32, impl Iterator<Item = usize>)>,
    ) -> Self {
        let mut by_spot = vec![Few::EMPTY; ground.body.spot_count()];
        views.for_each(|(camera, cells)| cells.for_each(|cell| by_spot[cell] = by_spot[cell].with(camera)));
        ground.body.gather(&mut by_spot, Few::and);
        for (spot, watchers) in by_spot.iter_mut().enumerate() {
            if ground.is_wall(spot) || watchers.len() >= depth {
                *watchers = Few::MANY;
            }
        }
        let (mut areas, mut borders) = (Vec::new(), Vec::new());
        let mut area_of = vec![NONE; by_spot.len()];
        let (mut seeds, mut stack) = (ground.rim.clone(), Vec::new());
        while let Some(seed) = seeds.pop() {
            let (watchers, number) = (by_spot[seed as usize], areas.len() as u32);
            if watchers == Few::MANY || area_of[seed as usize] != NONE {
                continue;
            }
            let mut area = Area { watchers, has_start: false, has_goal: false };
            area_of[seed as usize] = number;
            stack.push(seed as usize);
            while let Some(spot) = stack.pop() {
                area.has_start |= ground.is_start(spot);
                area.has_goal |= ground.is_goal(spot);
                for near in ground.body.neighbours(spot).into_iter().filter(|&near| by_spot[near] != Few::MANY) {
                    match area_of[near] {
                        NONE if by_spot[near] == watchers => {
                            area_of[near] = number;
                            stack.push(near);
                        }
                        NONE => seeds.push(near as u32),
                        other if other != number => borders.push([number, other]),
                        _ => {}
                    }
                }
            }
            areas.push(area);
        }
        let borders = Lists::from_edges(areas.len(), borders.iter().copied());
        Self { ground, depth, by_spot, areas, borders }
    }

    /// Up to `most` sets of fewer than `depth` cameras whose failure opens a walk, smallest first. Empty if there is
    /// none.
    pub(crate) fn weak_sets(&self, most: usize) -> Vec<Few> {
        let (mut queue, mut known) = (vec![Few::EMPTY], FxHashSet::default());
        let (mut weak, mut next) = (Vec::new(), 0);
        while let Some(&failed) = queue.get(next).filter(|_| weak.len() < most) {
            next += 1;
            match self.in_the_way(failed) {
                None => weak.push(failed),
                Some(watchers) => {
                    let larger = watchers.into_iter().map(|watchers| failed.and(watchers));
                    queue.extend(larger.filter(|&larger| larger.len() < self.depth && known.insert(larger)));
                    queue[next..].sort_on(|failed| failed.len());
                }
            }
        }
        weak
    }

    /// The watchers of the areas at which the walker stops if the cameras `failed` do, or `None` if it gets through.
    fn in_the_way(&self, failed: Few) -> Option<Vec<Few>> {
        let mut met: Vec<bool> = self.areas.iter().map(|area| area.has_start).collect();
        let mut stack: Vec<u32> = (0..self.areas.len() as u32).filter(|&area| met[area as usize]).collect();
        let mut stops = Vec::new();
        while let Some(number) = stack.pop() {
            let area = &self.areas[number as usize];
            if failed.and(area.watchers) != failed {
                stops.push(area.watchers);
            } else if area.has_goal {
                return None;
            } else {
                let borders = self.borders[number as usize].iter();
                stack.extend(borders.filter(|&&near| !std::mem::replace(&mut met[near as usize], true)));
            }
        }
        Some(stops)
    }

    /// A shortest walk that none watches but the cameras that `failed`, which are fewer than `depth`.
    pub(crate) fn walk_past(&self, failed: Few) -> Option<Walk> {
        let is_open = |spot: usize| failed.and(self.by_spot[spot]) == failed;
        self.in_the_way(failed).is_none().then(|| self.ground.shortest(is_open))?
    }

    /// A walk that too few cameras watch, and among those the fewest.
    pub(crate) fn weakest_walk(&self) -> Option<Walk> {
        self.walk_past(*self.weak_sets(1).first()?)
    }
}
