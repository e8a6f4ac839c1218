//! With the doors shut, a building falls into parts that no camera sees across, and each is a problem of its own.

use floorsight_base::partition::Partition;
use floorsight_geometry::{Locator, Region};

use super::candidates::Candidates;
use crate::walks::Intrusions;

/// Ground that must have no blind patch.
pub(super) struct Piece {
    pub floor: usize,
    /// Its place among the needs of the candidates.
    pub need: usize,
    pub region: Region,
}

/// Some sites, and all that they alone can serve.
#[derive(Default)]
pub(super) struct Part<'a> {
    /// Rising.
    pub sites: Vec<u32>,
    pub pieces: Vec<Piece>,
    /// Each by its floor and its place there.
    pub demands: Vec<(usize, usize)>,
    pub intrusions: Option<&'a Intrusions<'a>>,
}

/// The parts of which anything is asked: the demands, and the walks of the `intrusions` or else all ground that has weight.
pub(super) fn parts<'a>(candidates: &Candidates, intrusions: Option<&'a Intrusions<'a>>) -> Vec<Part<'a>> {
    let (floors, targets) = (&candidates.building.floors, candidates.building.target_height());
    let top = candidates.sites.iter().filter_map(|site| site.height).fold(targets, f64::max);
    let mut rooms = Vec::new();
    for (place, floor) in floors.iter().enumerate() {
        let is_walked = intrusions.is_some_and(|intrusions| intrusions.floor == place);
        let spaces = if is_walked { vec![Region::rect(floor.frame)] } else { floor.spaces(top) };
        rooms.extend(spaces.into_iter().map(|space| (place, space)));
    }
    let rooms_of =
        |floor: usize| (0..).zip(&rooms).filter(move |(_, room)| room.0 == floor).map(|(at, it)| (at, &it.1));
    let mut same = Partition::new(rooms.len());
    let mut parts = Vec::from_iter(rooms.iter().map(|_| Part::default()));
    for (place, floor) in floors.iter().enumerate() {
        for (number, demand) in floor.demands.iter().enumerate() {
            let meets = |(_, room): &(u32, &Region)| demand.sides.iter().any(|it| !it.intersection(room).is_empty());
            let touched = Vec::from_iter(rooms_of(place).filter(meets).map(|(room, _)| room));
            touched.windows(2).for_each(|pair| _ = same.join(pair[0], pair[1]));
            parts[touched.first().map_or(0, |&room| room as usize)].demands.push((place, number));
        }
        for piece in floor.pieces.iter().filter(|piece| intrusions.is_none() && piece.weight > 0.0) {
            for (room, space) in rooms_of(place) {
                let (need, region) = (candidates.place_of(&piece.need), piece.region.intersection(space));
                parts[room as usize].pieces.extend((!region.is_empty()).then_some(Piece {
                    floor: place,
                    need,
                    region,
                }));
            }
        }
        if intrusions.is_some_and(|intrusions| intrusions.floor == place) {
            rooms_of(place).for_each(|(room, _)| parts[room as usize].intrusions = intrusions);
        }
    }
    let locators = Vec::from_iter(rooms.iter().map(|(_, space)| Locator::new(space)));
    let may_move =
        |site: u32| candidates.rack(site).first().is_some_and(|&rig| candidates.rigs[rig as usize].owner.is_some());
    let is_one = (0..).zip(&candidates.sites).any(|(place, site)| site.spot.is_some() && may_move(place));
    for (place, site) in (0..).zip(&candidates.sites) {
        let holds = |(room, space): &(u32, &Region)| {
            space.bounds().contains(site.at) && locators[*room as usize].contains(site.at)
        };
        parts[rooms_of(site.floor).find(holds).map_or(0, |(room, _)| room as usize)].sites.push(place);
    }
    for room in (1..rooms.len()).rev() {
        let first = if is_one { 0 } else { same.find(room as u32) as usize };
        if first != room {
            let Part { sites, pieces, demands, intrusions } = std::mem::take(&mut parts[room]);
            let whole = &mut parts[first];
            whole.sites.extend(sites);
            whole.pieces.extend(pieces);
            whole.demands.extend(demands);
            whole.intrusions = whole.intrusions.or(intrusions);
        }
    }
    parts.retain(|part| !part.pieces.is_empty() || !part.demands.is_empty() || part.intrusions.is_some());
    parts.iter_mut().for_each(|part| part.sites.sort_unstable());
    parts
}
