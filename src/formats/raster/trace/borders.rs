//! What each border between two rooms is: a wall, a window, a door with no swing, or just a line on the floor.

use std::ops::RangeInclusive;

use floorsight_geometry::raster::{Mask, Place, bearing, distance, moved};
use rustc_hash::FxHashMap;

use super::ink::Ink;
use super::rooms::{Border, OUTSIDE, Rooms, Weight};
use super::{HALF_WALL, LONG_BAND, REACH};

/// The widths in metres of a door that has no swing, and of a window.
const SLIDING: RangeInclusive<f64> = 0.6..=2.0;
const WINDOW: RangeInclusive<f64> = 0.4..=6.0;

/// Under this many metres, an opening between two rooms is a door, however many lines cross it.
const NARROW: f64 = 1.2;

/// The pixels of the borders between rooms, sorted.
pub(super) struct Borders {
    /// As heavy as the drawing's walls.
    pub(super) heavy: Mask,
    pub(super) thin: Mask,
    /// Next to the outside.
    outer: Mask,
    /// Between rooms that also meet on bare paper, and so may be one room with a thing in it.
    pub(super) doubtful: Mask,
    /// Whether the drawing has partitions that are single lines.
    pub(super) has_line_walls: bool,
}

/// What a run of thin border is.
pub(super) enum Run {
    Wall,
    Window,
    Door([Place; 2]),
    Nothing,
}

/// The metres of the border between two rooms.
#[derive(Default)]
struct Lengths {
    bare: f64,
    inked: f64,
    /// Of the inked ones: those along furniture, on a single line, on a band, and on a door.
    furnished: f64,
    line: f64,
    band: f64,
    door: f64,
}

impl Lengths {
    fn add(&mut self, weight: Weight, is_furnished: bool, metres: f64) {
        match weight {
            Weight::Paper => return self.bare += metres,
            Weight::Faint | Weight::Line => self.line += metres,
            Weight::Clutter => {}
            Weight::Band | Weight::LongBand | Weight::Solid => self.band += metres,
            Weight::Door => self.door += metres,
        }
        self.inked += metres;
        self.furnished += if is_furnished { metres } else { 0.0 };
    }

    /// Whether it has a way through. A narrower gap is a flaw of the drawing.
    fn is_open(&self) -> bool {
        self.bare > REACH
    }

    /// Whether it is the edge of a bed or a desk that narrows a room.
    fn is_furniture(&self) -> bool {
        self.is_open() && 3.0 * self.furnished > 2.0 * self.inked && self.inked < 2.0 * LONG_BAND
    }

    /// Whether it is a single line that is too long for a door.
    fn is_line(&self) -> bool {
        self.line > *SLIDING.end() && self.line > 3.0 * self.band
    }
}

impl Borders {
    /// `by_things` holds what is near the inside of a piece of furniture.
    pub(super) fn new(rooms: &Rooms, weights: &[Weight], by_things: &Mask, is_solid: bool, ink: &Ink) -> Self {
        let mut lengths = FxHashMap::<_, Lengths>::default();
        for &Border { at, rooms } in &rooms.borders {
            lengths.entry(rooms).or_default().add(weights[at], by_things.solid[at], ink.scale);
        }
        // A line across a room is a dimension or the edge of a carpet, unless such lines hold doors or are the rule.
        let indoors = || lengths.iter().filter(|(rooms, _)| rooms[0] != OUTSIDE).map(|(_, lengths)| lengths);
        let has_line_walls = indoors().any(|lengths| lengths.is_line() && lengths.door > REACH)
            || indoors().map(|lengths| lengths.line - 3.0 * lengths.band).sum::<f64>() >= 0.0;
        let [mut heavy, mut thin, mut outer, mut doubtful] = [(); 4].map(|()| ink.dark.like(|_| false));
        for &Border { at, rooms } in &rooms.borders {
            let (lengths, is_outer) = (&lengths[&rooms], rooms[0] == OUTSIDE);
            if !is_outer && (lengths.is_furniture() || lengths.is_line() && !has_line_walls) {
                continue;
            }
            let is_doubtful = lengths.is_open() && !is_outer;
            let least = match is_solid {
                _ if is_doubtful => Weight::LongBand,
                true => Weight::Solid,
                false => Weight::Clutter,
            };
            match weights[at] {
                Weight::Door => continue,
                Weight::Paper if lengths.is_open() => continue,
                weight if weight >= least => heavy.solid[at] = true,
                _ => thin.solid[at] = true,
            }
            outer.solid[at] |= is_outer;
            doubtful.solid[at] |= is_doubtful;
        }
        Self { heavy, thin, outer, doubtful, has_line_walls }
    }

    /// What a `run` of [`Self::thin`] is, beside the `walls` that are known.
    pub(super) fn judge(&self, run: &[usize], ink: &Ink, walls: &Mask, is_solid: bool) -> Run {
        let is_mostly = |mask: &Mask| 2 * run.iter().filter(|&&at| mask.solid[at]).count() > run.len();
        let [from, to] = walls.ends(run);
        let (length, way) = ((distance(from, to) + 1.0) * ink.scale, bearing(from, to));
        let has_wall = |point: Place| walls.disc(point, ink.pixels(0.1).max(2.0)).any(|at| walls.solid[at]);
        let beyond =
            |metres: f64| [moved(from, way, -ink.pixels(metres)), moved(to, way, ink.pixels(metres))].map(has_wall);
        let is_in_wall = beyond(0.0) == [true; 2];
        let is_straight = bulge(run, [from, to], walls) * ink.scale <= HALF_WALL + 0.02 * length;
        let is_faint = is_mostly(&ink.marks) && !is_mostly(&ink.dark) && !is_mostly(&ink.bodies);
        let is_window = WINDOW.contains(&length) && is_in_wall;
        let is_doubtful = is_mostly(&self.doubtful);
        if let Some(ends) = swing_between_walls(run, ink, walls).filter(|_| !is_doubtful && !is_mostly(&ink.bodies)) {
            return Run::Door(ends);
        }
        if is_mostly(&self.outer) {
            let is_glass = is_window && (is_solid || is_straight) || is_faint;
            return if is_glass { Run::Window } else { Run::Wall };
        }
        if is_in_wall && is_straight && beyond(REACH) != [false; 2] {
            let is_single = !is_mostly(&ink.bodies);
            if SLIDING.contains(&length) && (is_single || length < NARROW && !is_doubtful) {
                return Run::Door([from, to]);
            } else if is_window && beyond(REACH) == [true; 2] && is_solid {
                return Run::Window;
            }
        }
        let is_partition = is_straight && length >= LONG_BAND && beyond(0.0) != [false; 2];
        let is_wall = !is_faint && (is_partition || !is_doubtful) || length < *SLIDING.start() && is_in_wall;
        if is_wall { Run::Wall } else { Run::Nothing }
    }
}

/// How many pixels `run` strays from the line through two points.
fn bulge(run: &[usize], [from, to]: [Place; 2], frame: &Mask) -> f64 {
    let aside = |point| distance(from, point) * (bearing(from, point) - bearing(from, to)).sin().abs();
    run.iter().map(|&at| aside(frame.centre(at))).fold(0.0, f64::max)
}

/// The opening that `run` closes, if it leaves the walls a door's width apart and swings out about as far. That is a
/// door whose arc is too rough to be found, or is drawn as a straight line.
fn swing_between_walls(run: &[usize], ink: &Ink, walls: &Mask) -> Option<[Place; 2]> {
    let is_held = |&at: &usize| walls.disc(walls.centre(at), 2.0).any(|near| walls.solid[near]);
    let held: Vec<usize> = run.iter().copied().filter(is_held).collect();
    let ends @ [from, to] = (!held.is_empty()).then(|| walls.ends(&held))?;
    let width = distance(from, to);
    (SLIDING.contains(&(width * ink.scale)) && (0.4..1.2).contains(&(bulge(run, ends, walls) / width))).then_some(ends)
}
