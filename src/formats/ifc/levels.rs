//! Which storeys are floors that people walk on. Models also have storeys for foundations, ceilings and roofs.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;

use super::median;
use super::model::{Class, Model, Thing};
use crate::error::{Error, Result};

const MAX_STOREYS: usize = 1000;

/// In metres: the least height of a room.
pub(super) const HEADROOM: f64 = 2.0;

/// In metres: a door or a space that starts further from a storey says nothing of it. Two floors are this far apart.
const STEP: f64 = 1.0;

pub(super) struct Level<'a> {
    pub(super) name: String,
    /// How high its floor lies among the things.
    pub(super) z: f64,
    pub(super) elevation: f64,
    pub(super) spaces: Vec<&'a Thing>,
}

/// The storeys that doors, spaces or walls stand on, from the lowest.
pub(super) fn of(model: &Model) -> Result<Vec<Level<'_>>> {
    if model.storeys.len() > MAX_STOREYS {
        return Err(Error::limit("the IFC passes the limit of 1,000 storeys"));
    }
    // Some programs place all storeys alike, and give only their elevations.
    let is_flat = model.storeys.len() > 1 && model.storeys.iter().all(|storey| storey.z == model.storeys[0].z);
    let mut levels = Vec::from_iter(model.storeys.iter().map(|storey| Level {
        name: storey.name.clone(),
        z: storey.z + storey.elevation.filter(|_| is_flat).unwrap_or(0.0),
        elevation: storey.elevation.unwrap_or(storey.z),
        spaces: Vec::new(),
    }));
    let feet = |is_chosen: fn(&Thing) -> bool| {
        Vec::from_iter(model.things.iter().filter(|it| is_chosen(it)).map(|it| it.heights.start))
    };
    let rooms = feet(|thing| matches!(thing.class, Class::Door | Class::Space));
    let walls = feet(|thing| {
        matches!(thing.class, Class::Wall | Class::Column) && thing.heights.end - thing.heights.start >= HEADROOM
    });
    let votes = |levels: &[Level], feet: &[f64]| {
        let mut votes = vec![Vec::new(); levels.len()];
        feet.iter().for_each(|&z| nearest(levels, z, STEP).into_iter().for_each(|at| votes[at].push(z)));
        votes
    };
    if rooms.iter().chain(&walls).all(|&z| nearest(&levels, z, STEP).is_none()) {
        let lowest = rooms.iter().copied().reduce(f64::min).or(walls.iter().copied().reduce(f64::min));
        levels = Vec::from_iter(lowest.map(|z| Level { name: String::new(), z, elevation: 0.0, spaces: Vec::new() }));
    }
    let ballots = votes(&levels, &rooms).into_iter().zip(votes(&levels, &walls));
    let mut candidates = Vec::from_iter(ballots.zip(levels));
    candidates.sort_on(|((rooms, walls), _)| Reverse((rooms.len(), walls.len())));
    let mut kept = Vec::new();
    for ((rooms, walls), level) in candidates {
        // The finished floor is where the doors stand, which may be above the storey's own level.
        let (z, apart) = median(rooms.iter().copied()).map_or((level.z, HEADROOM), |z| (z, STEP));
        if rooms.len() + walls.len() > 0 && nearest(&kept, z, apart).is_none() {
            kept.push(Level { z, ..level });
        }
    }
    kept.sort_on(|one| one.z);
    for space in model.things.iter().filter(|thing| thing.class == Class::Space) {
        nearest(&kept, space.heights.start, HEADROOM).into_iter().for_each(|at| kept[at].spaces.push(space));
    }
    Ok(kept)
}

fn nearest(levels: &[Level], z: f64, reach: f64) -> Option<usize> {
    let gap = |at: usize| (levels[at].z - z).abs();
    (0..levels.len()).filter(|&at| gap(at) < reach).min_by(|&a, &b| gap(a).total_cmp(&gap(b)))
}
