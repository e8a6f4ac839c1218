//! Puts the walls together: the borders between rooms, and the bands that stand out from them into a room.

use floorsight_geometry::raster::{Mask, Place, along, distance};

use super::bands::{add_bands, straight};
use super::borders::{Borders, Run};
use super::ink::{HOLLOW, Ink};
use super::rooms::{Rooms, Weight};
use super::signs::erase_signs;
use super::{BAND, HALF_WALL, LONG_BAND, REACH, Style, Tracing};

/// Fills in the walls and windows of `tracing`, and adds the doors that have no swing.
pub(super) fn trace(ink: &Ink, weights: &[Weight], rooms: &Rooms, outside: &Mask, tracing: &mut Tracing) {
    let is_solid = tracing.style == Style::Solid;
    let enclosed = ink.dark.like(|at| !rooms.clear.solid[at] && weights[at] == Weight::Paper);
    let by_things = enclosed.grown(ink.pixels(HOLLOW + HALF_WALL));
    let mut borders = Borders::new(rooms, weights, &by_things, is_solid, ink);
    let near = borders.heavy.grown(ink.pixels(HALF_WALL));
    let source = if is_solid { &ink.solid } else { &ink.bodies };
    let mut walls = near.like(|at| borders.heavy.solid[at] || near.solid[at] && source.solid[at]);
    // A wall has a room's own paper on both sides. The edge of a bed has the bed on one.
    let free_bands = by_things.like(|at| ink.bodies.solid[at] && !by_things.solid[at]);
    let bands = if is_solid { ink.solid.clone() } else { straight(ink, &free_bands, BAND) };
    add_bands(ink, &bands, outside, is_solid, &mut walls);
    if is_solid || borders.has_line_walls {
        add_bands(
            ink,
            &light_partitions(ink, &borders, &by_things, &rooms.outdoors, &walls),
            outside,
            false,
            &mut walls,
        );
    }
    walls.pixels().for_each(|at| borders.thin.solid[at] = false);
    let mut lines = walls.like(|_| false);
    for run in borders.thin.pieces() {
        match borders.judge(&run, ink, &walls, is_solid) {
            Run::Wall => lines.set(&run, true),
            Run::Window => tracing.glass.set(&run, true),
            Run::Door(ends) => tracing.doors.push(ends),
            Run::Nothing => {}
        }
    }
    lines.grown(1.0).pixels().for_each(|at| walls.solid[at] = true);
    tracing.glass = tracing.glass.grown(1.0);
    hang_doors(ink, &mut walls, tracing);
    erase_signs(&mut walls, tracing, ink.scale);
    tracing.walls = walls;
}

/// The long partitions that are drawn lighter than the `walls`, and that no border is sure of.
fn light_partitions(ink: &Ink, borders: &Borders, by_things: &Mask, outdoors: &Mask, walls: &Mask) -> Mask {
    let judged = walls.like(|at| outdoors.solid[at] || borders.thin.solid[at] && !borders.doubtful.solid[at]);
    let (judged, beside_walls) = (judged.grown(ink.pixels(HOLLOW)), walls.grown(ink.pixels(HALF_WALL)));
    let is_free = |at: usize| !by_things.solid[at] && !judged.solid[at] && !beside_walls.solid[at];
    let light = walls.like(|at| is_free(at) && (ink.bodies.solid[at] || borders.has_line_walls && ink.dark.solid[at]));
    // A line is widened, so that one of the directions that are tried stays on it, and then grown back to the walls.
    let long = straight(ink, &light.grown(ink.pixels(HALF_WALL / 2.0)), LONG_BAND).grown(ink.pixels(HOLLOW));
    long.like(|at| long.solid[at] && (ink.bodies.solid[at] || borders.has_line_walls && ink.dark.solid[at]))
}

/// Keeps the doors that have a wall or a window at both ends, and closes the gaps that their frames leave.
fn hang_doors(ink: &Ink, walls: &mut Mask, tracing: &mut Tracing) {
    let jamb = |end: Place| {
        let near = walls.disc(end, ink.pixels(REACH)).filter(|&at| walls.solid[at] || tracing.glass.solid[at]);
        near.map(|at| walls.centre(at)).min_by_key(|&point| distance(point, end).to_bits())
    };
    let (mut middles, mut frames) = (walls.like(|_| false), Vec::new());
    tracing.doors.retain(|&[from, to]| {
        let middle = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
        // A line beside a swing is its threshold.
        let Some((one, other)) = jamb(from).zip(jamb(to)).filter(|_| !middles.holds(middle)) else { return false };
        walls.disc(middle, ink.pixels(2.0 * REACH)).for_each(|at| middles.solid[at] = true);
        frames.extend(along(one, from).chain(along(to, other)).flat_map(|point| walls.disc(point, 1.0)));
        true
    });
    walls.set(&frames, true);
}
