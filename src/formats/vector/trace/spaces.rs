//! Tells the spaces between the lines apart: the hollow of a wall, the floor, and the outside.
//!
//! A disc rolls in from beyond the drawing, and what it cannot cover is a pocket. A pocket is indoors if little of
//! its edge is open. Ever larger discs are tried, so a wide gap in the outer wall does not let the outside in.

use floorsight_geometry::raster::around;
use kurbo::{Line, Point};

use super::field::{Field, NO_SPACE};

/// The widths of the discs in metres, each with the share of a pocket's edge that may be open.
const DISCS: [(f64, f64); 4] = [(2.0, 0.3), (4.0, 0.15), (7.0, 0.13), (12.0, 0.1)];

/// In metres: a space that is no wider than this is the inside of a wall. If nothing leads into it or names it,
/// it may be as wide as a pier.
const HOLLOW: f32 = 0.5;
const PIER: f32 = 1.5;

/// Where walls are drawn with two faces, a single line is not a wall around a room but the outline of one, up to this
/// many metres thick.
pub(super) const BUTTRESS: f32 = 3.5;

/// How far the field must reach beyond the walls, in metres.
pub(super) fn margin(gap: Option<f64>) -> f64 {
    gap.unwrap_or(DISCS[DISCS.len() - 1].0) / 2.0 + 1.0
}

/// Adds to `core` the spaces that `solid` seals and that are too narrow to be rooms. `doors` lead into rooms, and
/// `labels` lie in them.
pub(super) fn fill_hollows(
    field: Field,
    solid: &[bool],
    clearances: &[f32],
    core: &mut [bool],
    doors: &[Line],
    labels: &[Point],
) {
    let (spaces, count) = field.spaces(|at| !solid[at]);
    let (mut widths, mut limits) = (vec![0.0_f32; count], vec![PIER; count]);
    for (&space, &clearance) in spaces.iter().zip(clearances).filter(|(space, _)| **space != NO_SPACE) {
        widths[space as usize] = widths[space as usize].max(2.0 * clearance - field.pixel as f32);
    }
    let beside = |door: &Line| {
        let (middle, across) = (door.midpoint(), (door.p1 - door.p0).normalize().turn_90());
        [-0.5, -0.25, 0.25, 0.5].map(|metres| middle + across * metres)
    };
    for point in doors.iter().flat_map(beside).chain(labels.iter().copied()) {
        limits.get_mut(spaces[field.index(point)] as usize).into_iter().for_each(|limit| *limit = HOLLOW);
    }
    let mut fill = |is_wall: &dyn Fn(usize) -> bool| {
        core.iter_mut()
            .zip(&spaces)
            .for_each(|(is_core, &space)| *is_core |= space != NO_SPACE && is_wall(space as usize));
        core.to_vec()
    };
    let core = fill(&|space| widths[space] <= limits[space]);
    let is_doubtful = |space: usize| limits.get(space) == Some(&PIER) && (PIER..=BUTTRESS).contains(&widths[space]);
    let lone_lines = solid.iter().zip(&core).filter(|&(&solid, &core)| solid && !core).count();
    if (0..count).any(is_doubtful) && core.iter().filter(|&&core| core).count() > 2 * lone_lines {
        // Along the edge of each space: how much more of it has just a line behind it than a wall.
        let (to_core, mut votes) = (field.distances(|at| core[at]), vec![0_i64; count]);
        for at in (0..spaces.len())
            .filter(|&at| is_doubtful(spaces[at] as usize) && clearances[at] < 1.1 * field.pixel as f32)
        {
            votes[spaces[at] as usize] += if to_core[at] > 3.0 * field.pixel as f32 { 1 } else { -1 };
        }
        fill(&|space| votes[space] > 0);
    }
}

/// The pixels that are indoors and not `solid`. With a `gap`, just the openings under that width count as closed.
pub(super) fn floor(field: Field, solid: &[bool], clearances: &[f32], gap: Option<f64>) -> Vec<bool> {
    let discs = gap.map_or(DISCS.to_vec(), |gap| vec![(gap, DISCS[0].1)]);
    let mut floor = field.blank();
    for (width, open_share) in discs {
        let radius = (width / 2.0) as f32;
        let centres = field.flood().reach_from_edge(|at| !solid[at] && !floor[at] && clearances[at] >= radius);
        let reach = field.distances(|at| centres[at]);
        let is_covered = |at: usize| !solid[at] && reach[at] <= radius;
        let (pockets, count) = field.spaces(|at| !solid[at] && !is_covered(at));
        // For each pocket, the pixels' sides that are open, and all those on its edge.
        let mut edges = vec![[0.0; 2]; count];
        for (at, &pocket) in pockets.iter().enumerate().filter(|(_, pocket)| **pocket != NO_SPACE) {
            for near in around(at, field.size[0], solid.len(), false).filter(|&near| pockets[near] != pocket) {
                edges[pocket as usize][0] += f64::from(u8::from(!solid[near]));
                edges[pocket as usize][1] += 1.0;
            }
        }
        for (is_floor, &pocket) in floor.iter_mut().zip(&pockets) {
            *is_floor |= edges.get(pocket as usize).is_some_and(|[open, all]| *open <= open_share * all);
        }
    }
    floor
}
