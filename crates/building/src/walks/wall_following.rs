//! Walks that keep to the walls and away from each other, so that few poses watch one and fewer watch two.
//!
//! They follow the sides of the triangles, by Dijkstra's method. A side costs more if it is not along a wall, and more for
//! each earlier walk that came near it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use floorsight_base::lists::Lists;
use floorsight_base::partition::Partition;
use floorsight_geometry::{Mosaic, Point};
use rustc_hash::{FxHashMap, FxHashSet};

use super::terrain::{Patch, Terrain};

/// A metre away from the walls costs as much as this many along them.
const IN_THE_OPEN: f64 = 3.0;
/// What each earlier walk through the same square adds to that factor, and the metres of such a square.
const TRODDEN: f64 = 6.0;
const SQUARE: f64 = 2.0;
const MOST_WALKS: usize = 8;
/// A walk is new if this share of its squares are.
const NEW: f64 = 0.25;

fn square(point: Point) -> [i32; 2] {
    [point.x, point.y].map(|metres| (metres / SQUARE).floor() as i32)
}

/// A few different walks over the faces that `is_open`, and at least one if there is any.
pub(super) fn along_walls(terrain: &Terrain, is_open: impl Fn(&Patch) -> bool) -> Vec<Vec<Point>> {
    let (mosaic, sides) = (&terrain.mosaic, 3 * terrain.mosaic.triangle_count());
    let reached = terrain.flood(|patch| patch.goal, is_open);
    let is_open = |side: usize| reached[mosaic.face(side / 3)];
    let open = Vec::from_iter((0..sides).filter(|&side| is_open(side)));
    // A node is the start of a side, together with those that open triangles join it to around the same point.
    let mut same = Partition::new(sides);
    for &side in &open {
        if let Some(twin) = mosaic.twin(side).filter(|&twin| is_open(twin)) {
            same.join(side as u32, Mosaic::next(twin) as u32);
        }
    }
    let nodes = Vec::from_iter((0..sides as u32).map(|side| same.find(side)));
    let ends = |side: usize| [nodes[side], nodes[Mosaic::next(side)]];
    let links = open.iter().filter(|&&side| mosaic.twin(side).is_none_or(|twin| !is_open(twin) || side < twin));
    let links = Lists::grouped(sides, links.flat_map(|&side| ends(side).map(|node| (node, side as u32))));
    let mut is_start = vec![false; sides];
    open.iter().for_each(|&side| is_start[nodes[side] as usize] |= !terrain.patch(side / 3).starts.is_empty());
    let goals = Vec::from_iter(open.iter().filter(|&&side| terrain.patch(side / 3).goal).map(|&side| nodes[side]));

    let (mut walks, mut trodden) = (Vec::new(), FxHashMap::<[i32; 2], f64>::default());
    while walks.len() < MOST_WALKS {
        let cost = |side: usize| {
            let (line, is_at_wall) =
                (mosaic.side(side), mosaic.twin(side).is_some_and(|it| terrain.patch(it / 3).barred));
            let factor =
                if is_at_wall { 1.0 } else { IN_THE_OPEN } + trodden.get(&square(line.midpoint())).unwrap_or(&0.0);
            ((line.p1 - line.p0).hypot2().sqrt() * factor * 1e5) as u64 + 1
        };
        let (mut onward, mut queue) =
            (vec![None; sides], BinaryHeap::from_iter(goals.iter().map(|&it| Reverse((0, it, it)))));
        let start = loop {
            let Some(Reverse((distance, node, next))) = queue.pop() else { return walks };
            if onward[node as usize].is_none() {
                onward[node as usize] = Some(next);
                if is_start[node as usize] {
                    break node;
                }
                let others = links[node as usize].iter().map(|&side| (side as usize, ends(side as usize)));
                let others = others.map(|(side, [one, other])| (side, one ^ other ^ node));
                let others = others.filter(|&(_, other)| onward[other as usize].is_none());
                queue.extend(others.map(|(side, other)| Reverse((distance + cost(side), other, node))));
            }
        };
        let nodes = std::iter::successors(Some(start), |&node| onward[node as usize].filter(|&next| next != node));
        let line = Vec::from_iter(nodes.map(|node| mosaic.side(node as usize).p0));
        let squares = FxHashSet::from_iter(line.windows(2).map(|leg| square(leg[0].midpoint(leg[1]))));
        let new = squares.iter().filter(|square| !trodden.contains_key(*square)).count();
        if !walks.is_empty() && new as f64 <= NEW * squares.len() as f64 {
            break;
        }
        squares.into_iter().for_each(|square| *trodden.entry(square).or_default() += TRODDEN);
        walks.push(line);
    }
    walks
}
