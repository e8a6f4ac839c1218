//! Tells the spaces between the lines apart: the hollow of a wall, the floor, and the outside.
//!
//! A disc rolls in from beyond the drawing, and what it cannot cover is a pocket. A pocket is indoors if little of
//! its edge is open. Ever larger discs are tried, so a wide gap in the outer wall does not let the outside in.

use floorsight_geometry::raster::Mask;
use kurbo::{Line, Point};

use super::field::Field;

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
    solid: &Mask,
    clearances: &[f32],
    core: &mut Mask,
    doors: &[Line],
    labels: &[Point],
) {
    let parts = solid.parts(false);
    let (spaces, count) = (parts.labels(), parts.count);
    let widths = Vec::from_iter(parts.greatest(clearances).iter().map(|widest| 2.0 * widest - field.pixel as f32));
    let mut limits = vec![PIER; count];
    let beside = |door: &Line| {
        let (middle, across) = (door.midpoint(), (door.p1 - door.p0).normalize().turn_90());
        [-0.5, -0.25, 0.25, 0.5].map(|metres| middle + across * metres)
    };
    for point in doors.iter().flat_map(beside).chain(labels.iter().copied()) {
        limits.get_mut(spaces[field.index(point)] as usize).into_iter().for_each(|limit| *limit = HOLLOW);
    }
    parts.paint(&Vec::from_iter((0..count).map(|space| widths[space] <= limits[space])), core);
    let is_doubtful = |space: usize| limits.get(space) == Some(&PIER) && (PIER..=BUTTRESS).contains(&widths[space]);
    let mut both = solid.clone();
    both.add(core);
    let lone_lines = both.count() - core.count();
    if (0..count).any(is_doubtful) && core.count() > 2 * lone_lines {
        // Along the edge of each space: how much more of it has just a line behind it than a wall.
        let (to_core, mut votes) = (field.distances(core), vec![0_i64; count]);
        let beside_solid = (0..spaces.len()).filter(|&at| clearances[at] < 1.1 * field.pixel as f32);
        for at in beside_solid.filter(|&at| is_doubtful(spaces[at] as usize)) {
            votes[spaces[at] as usize] += if to_core[at] > 3.0 * field.pixel as f32 { 1 } else { -1 };
        }
        parts.paint(&Vec::from_iter(votes.iter().map(|&votes| votes > 0)), core);
    }
}

/// The pixels that are indoors and not `solid`. With a `gap`, just the openings under that width count as closed.
pub(super) fn floor(field: Field, solid: &Mask, clearances: &[f32], gap: Option<f64>) -> Mask {
    let discs = gap.map_or(DISCS.to_vec(), |gap| vec![(gap, DISCS[0].1)]);
    solid.pockets(clearances, field.pixel, &discs)
}
