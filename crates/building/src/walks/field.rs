//! One search from the goal, which leaves the best route from everywhere.
//!
//! This is Dijkstra's method on (watched length, door cost, length), between a few points on each side of each
//! triangle. Whether there is an unseen route, and the least door cost of one, depend only on which triangles are
//! joined, and so are exact. The lengths are near the least once the route is pulled taut.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::PI;

use floorsight_geometry::{Mosaic, Point};

use super::Stopped;
use super::taut::Taut;
use super::terrain::{Patch, Terrain};
use crate::Control;

/// A side has a point for this many metres, up to the most.
const SPACING: f64 = 0.7;
const MOST_POINTS: usize = 6;

/// What a face is to the walker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Footing {
    Shut,
    Watched,
    Unseen,
}

/// The cost of a route, compared field by field. Lengths are in micrometres, rounded up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    watched: u64,
    door_cost: u64,
    length: u64,
}

/// A walk to the goal.
#[derive(Debug, Clone, PartialEq)]
pub struct Route {
    /// The start, each turn and the end of the walker's middle.
    pub line: Vec<Point>,
    /// The doors that it touches, in rising order.
    pub doors: Vec<usize>,
    pub is_unseen: bool,
}

/// A point on a side, which belongs to that side's triangle.
struct Node {
    at: Point,
    side: usize,
    /// The cost from here, and the next node, which at the goal is this one.
    onward: Option<(Key, usize)>,
}

pub(super) struct Field<'a> {
    terrain: &'a Terrain,
    /// For each face.
    footing: Vec<Footing>,
    /// For each door.
    tolls: Vec<u64>,
    nodes: Vec<Node>,
    /// Where the nodes of each side begin.
    firsts: Vec<usize>,
}

impl<'a> Field<'a> {
    /// Barred faces are shut, whatever their `footing`.
    pub fn new(
        terrain: &'a Terrain,
        footing: impl Fn(&Patch) -> Footing,
        tolls: Vec<u64>,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let footing = terrain.patches.iter().map(|it| if it.barred { Footing::Shut } else { footing(it) }).collect();
        let mut field = Self { terrain, footing, tolls, nodes: Vec::new(), firsts: vec![0] };
        for side in 0..3 * terrain.mosaic.triangle_count() {
            if field.footing_of(side / 3) != Footing::Shut {
                let line = terrain.mosaic.side(side);
                let count = ((line.length() / SPACING).ceil() as usize).clamp(1, MOST_POINTS);
                // They crowd towards the ends, since a short route passes close to corners.
                let share = |point: usize| (1.0 - (PI * (point as f64 + 0.5) / count as f64).cos()) / 2.0;
                field.nodes.extend((0..count).map(|it| Node {
                    at: line.p0.lerp(line.p1, share(it)),
                    side,
                    onward: None,
                }));
            }
            field.firsts.push(field.nodes.len());
        }
        field.search(control).map(|()| field)
    }

    fn footing_of(&self, triangle: usize) -> Footing {
        self.footing[self.terrain.mosaic.face(triangle)]
    }

    fn nodes_of(&self, side: usize) -> std::ops::Range<usize> {
        self.firsts[side]..self.firsts[side + 1]
    }

    /// `key` with the way between two points of `triangle` added.
    fn walked(&self, key: Key, triangle: usize, from: Point, to: Point) -> Key {
        let length = ((to - from).hypot2().sqrt() * 1e6) as u64 + 1;
        let watched = if self.footing_of(triangle) == Footing::Watched { length } else { 0 };
        Key { watched: key.watched + watched, length: key.length + length, ..key }
    }

    /// `key` with the tolls added for coming into `triangle` while the doors that are `paid` are touched already.
    fn tolled(&self, key: Key, triangle: usize, paid: &[usize]) -> Key {
        let doors = self.terrain.patch(triangle).doors.iter().filter(|door| !paid.contains(door));
        Key { door_cost: key.door_cost + doors.map(|&door| self.tolls[door]).sum::<u64>(), ..key }
    }

    fn search(&mut self, control: &Control) -> Result<(), Stopped> {
        let (terrain, mut queue, mut settled) = (self.terrain, BinaryHeap::new(), 0_u32);
        for (place, node) in self.nodes.iter_mut().enumerate().filter(|(_, node)| terrain.patch(node.side / 3).goal) {
            node.onward = Some((Key::default(), place));
            queue.push(Reverse((Key::default(), place)));
        }
        while let Some(Reverse((key, node))) = queue.pop() {
            let Node { at, side, onward } = self.nodes[node];
            if onward.is_some_and(|(best, _)| best < key) {
                continue;
            }
            settled += 1;
            if settled.is_multiple_of(1 << 16) && control.should_stop() {
                return Err(Stopped);
            }
            let mut offer = |nodes: &mut [Node], earlier: usize, key: Key| {
                if nodes[earlier].onward.is_none_or(|(best, _)| key < best) {
                    nodes[earlier].onward = Some((key, node));
                    queue.push(Reverse((key, earlier)));
                }
            };
            if let Some(twin) = terrain.mosaic.twin(side).filter(|&twin| !self.nodes_of(twin).is_empty()) {
                let key = self.tolled(key, side / 3, &terrain.patch(twin / 3).doors);
                offer(&mut self.nodes, self.firsts[twin + 1] - 1 - (node - self.firsts[side]), key);
            }
            let next = Mosaic::next(side);
            for earlier in self.nodes_of(next).chain(self.nodes_of(Mosaic::next(next))) {
                let key = self.walked(key, side / 3, self.nodes[earlier].at, at);
                offer(&mut self.nodes, earlier, key);
            }
        }
        Ok(())
    }

    /// The best route from any point of `sides`. Its start may then move over the faces that are a `start`.
    pub fn route_from(&self, sides: impl Iterator<Item = usize>, start: &dyn Fn(&Patch) -> bool) -> Option<Route> {
        let key = |node: usize| Some((self.tolled(self.nodes[node].onward?.0, self.nodes[node].side / 3, &[]), node));
        let (key, first) = sides.flat_map(|side| self.nodes_of(side)).filter_map(key).min()?;
        Some(self.route(None, first, key, start))
    }

    /// The best route from any face that is a `start`.
    pub fn route_from_any(&self, start: &dyn Fn(&Patch) -> bool) -> Option<Route> {
        self.route_from((0..self.firsts.len() - 1).filter(|side| start(self.terrain.patch(side / 3))), start)
    }

    /// The best route from `point`.
    pub fn route_from_point(&self, point: Point) -> Option<Route> {
        let triangle = self.terrain.mosaic.locate(point)?;
        let key =
            |node: usize| Some((self.walked(self.nodes[node].onward?.0, triangle, point, self.nodes[node].at), node));
        let (key, first) = (self.firsts[3 * triangle]..self.firsts[3 * triangle + 3]).filter_map(key).min()?;
        Some(self.route(Some(point), first, key, &|_| false))
    }

    fn route(&self, point: Option<Point>, first: usize, key: Key, start: &dyn Fn(&Patch) -> bool) -> Route {
        let next = |&node: &usize| self.nodes[node].onward.map(|(_, next)| next).filter(|&next| next != node);
        let nodes = Vec::from_iter(std::iter::successors(Some(first), next).map(|node| &self.nodes[node]));
        let paid = Vec::from_iter(nodes.iter().flat_map(|node| &self.terrain.patch(node.side / 3).doors));
        let is_unseen = key.watched == 0;
        let footing = |face: usize| match self.footing[face] {
            Footing::Watched if is_unseen => Footing::Shut,
            footing if self.terrain.patches[face].doors.iter().all(|it| self.tolls[*it] == 0 || paid.contains(&it)) => {
                footing
            }
            _ => Footing::Shut,
        };
        let mut line = Vec::from_iter(point.into_iter().chain(nodes.iter().map(|node| node.at)));
        line.dedup_by(|one, other| one.distance(*other) < 1e-9);
        let line = Taut { terrain: self.terrain, footing: &footing, start }.pulled(line);
        let legs = line
            .windows(2)
            .map(|leg| (leg[0], leg[1]))
            .chain([(line[0], line[0])].into_iter().take(usize::from(line.len() == 1)));
        let faces =
            legs.flat_map(|(from, to)| self.terrain.stays(from, to)).map(|(face, _)| &self.terrain.patches[face]);
        let mut doors = Vec::from_iter(faces.flat_map(|patch| patch.doors.iter().copied()));
        doors.sort_unstable();
        doors.dedup();
        Route { line, doors, is_unseen }
    }
}
