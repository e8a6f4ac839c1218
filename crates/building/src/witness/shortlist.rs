//! The few rigs and sites that a first layout is sought among.

use floorsight_geometry::Rect;

use super::candidates::Candidates;
use super::headings::Dial;
use super::parts::Part;
use super::table::Table;

/// Up to this many rigs that turn, on all sites together, are all taken. In tests a small room goes the way of a floor.
const FEW: usize = if cfg!(test) { 16 } else { 400 };
/// Beyond that, at least one mount in this many is taken, unless they would be more than the most.
const LONGEST_STRIDE: usize = 4;
const MOST_SITES: usize = 3000;
/// The metres within which a rig for corners and closets is judged.
const CLOSE: f64 = 2.0;

/// Puts on `table` the plan's own cameras, and on some mounts the rigs that see the most for their cost. Says whether
/// that is all the candidates.
pub(super) fn admit(candidates: &Candidates, part: &Part, table: &mut Table) -> bool {
    let rig = |rig: u32| &candidates.rigs[rig as usize];
    let turning = |&site: &u32| candidates.rack(site).iter().filter(|&&it| rig(it).dial != Dial::STILL).count();
    let cells: usize = part.sites.iter().map(|&site| candidates.rack(site).len()).sum();
    if part.sites.iter().map(turning).sum::<usize>() <= FEW && cells <= 10 * MOST_SITES {
        part.sites.iter().for_each(|&site| table.admit(site, candidates.rack(site).iter().copied()));
        return true;
    }
    let (own, mounts): (Vec<u32>, Vec<u32>) =
        part.sites.iter().partition(|&&site| candidates.site(site).spot.is_none());
    own.into_iter().for_each(|site| table.admit(site, candidates.rack(site).iter().copied()));
    let at = |place: usize| candidates.site(mounts[place.min(mounts.len() - 1)]).at;
    let dots = (0..mounts.len()).map(|place| Rect::from_points(at(place), at(place)));
    let width = dots.reduce(|all, dot| all.union(dot)).map_or(0.0, |all| all.size().max_side()).max(4.0 * CLOSE);
    let width = if part.intrusions.is_some() { 4.0 * CLOSE } else { width };
    let largest = part.pieces.iter().max_by_key(|piece| piece.region.area().to_bits());
    let stride = (2 * mounts.len() / FEW).clamp(2, LONGEST_STRIDE).max(mounts.len().div_ceil(MOST_SITES));
    let mut picks: Vec<(&[u32], Vec<u32>)> = Vec::new();
    for (place, &site) in mounts.iter().enumerate() {
        let (back, on) = (at(place) - at(place.saturating_sub(1)), at(place + 1) - at(place));
        let is_corner = back.dot(on) <= 0.9 * back.length() * on.length();
        if place % stride != 0 && !(is_corner && stride <= LONGEST_STRIDE) {
            continue;
        }
        let rack = candidates.rack(site);
        let known = picks.iter().position(|(known, _)| std::ptr::eq(*known, rack)).unwrap_or_else(|| {
            let need =
                largest.map_or_else(|| candidates.place_of(&candidates.floor(site).rules.need), |piece| piece.need);
            let worth = |it: u32, reach: f64| {
                rig(it).apertures(need).iter().map(|head| head.area(reach)).sum::<f64>() / rig(it).cost.max(1) as f64
            };
            let best = |rigs: &[u32], reach| rigs.iter().rev().copied().max_by_key(|&it| worth(it, reach).to_bits());
            let makes = rack.chunk_by(|&one, &other| rig(one).owner == rig(other).owner);
            let mut rigs =
                Vec::from_iter(makes.flat_map(|rigs| [width, width / 3.0, CLOSE].map(|it| best(rigs, it))).flatten());
            rigs.sort_unstable();
            rigs.dedup();
            picks.push((rack, rigs));
            picks.len() - 1
        });
        table.admit(site, picks[known].1.iter().copied());
    }
    false
}
