//! Carries the walls of a drawing on through its doors and windows, which then lie on their middle.
//!
//! A wall that runs on is one line to pick, and has none of the ragged corners of its jambs.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use floorsight_base::sort::SortOn;
use floorsight_geometry::near::Near;
use floorsight_geometry::raster::{Flood, Mask, Place, along, bearing, distance, moved};
use floorsight_geometry::{Affine, Line, Point, simplified};

use super::trace::Tracing;

/// Metres beyond the end of an opening at which its wall is measured.
const JAMBS: [f64; 3] = [0.08, 0.14, 0.2];

/// How far to the side of an opening its wall may start, and how thick it may be, in metres.
const ASIDE: f64 = 0.15;
const THICKEST: f64 = 0.9;

/// An opening follows a face of a wall that is within this many metres, and this many radians of its own way.
const BESIDE: f64 = 0.5;
const ASKEW: f64 = 0.3;

/// The metres that glass may stray from a straight pane, and the least width of one.
const BOW: f64 = 0.15;
const PANE: f64 = 0.3;

/// Walls without gaps, and the ends of the openings in them.
pub(super) struct Walled {
    pub(super) solid: Mask,
    pub(super) doors: Vec<[Place; 2]>,
    pub(super) windows: Vec<[Place; 2]>,
}

impl Walled {
    /// Walls with no openings.
    pub(super) fn plain(solid: Mask) -> Self {
        Self { solid, doors: Vec::new(), windows: Vec::new() }
    }

    /// What a `tracing` shows at `scale` metres per pixel.
    pub(super) fn new(Tracing { walls, glass, doors, .. }: &Tracing, scale: f64) -> Self {
        let mut walled = Self::plain(walls.clone());
        let outline = walls.region(1.5, Affine::scale(scale));
        let faces = outline.edges().map(|edge| Affine::scale(1.0 / scale) * edge);
        let faces = Near::new(faces.collect(), BESIDE / scale);
        let bridge = |ends| Bridge::over(squared(ends, &faces, scale), walls, scale);
        for &ends in doors {
            let bridge = bridge(ends);
            if !bridge.is_some_and(|bridge| bridge.is_held) {
                Bridge { ends, thickness: 3.0, reach: 1.5, is_held: false }.paint(&mut walled.solid);
            }
            walled.doors.push(bridge.map_or(ends, |bridge| bridge.paint(&mut walled.solid)));
        }
        let bare = glass.like(|at| glass.solid[at] && !walls.solid[at]);
        let mut flood = Flood::by_corners(bare.width, bare.height);
        for piece in bare.pieces() {
            let start = bare.index(bare.ends(&piece)[0]).unwrap_or(piece[0]);
            let path = flood.outwards(start, |at| bare.solid[at]).into_iter().map(|at| bare.centre(at));
            let path = simplified(&Vec::from_iter(path.map(|[x, y]| Point::new(x, y))), (BOW / scale).max(3.0));
            let panes = Vec::from_iter(path.windows(2).map(|ends| [ends[0], ends[1]].map(|end| [end.x, end.y])));
            let mut is_replaced = false;
            for &ends in panes.iter().filter(|&&[from, to]| distance(from, to) * scale >= PANE) {
                let bridge = bridge(ends).filter(|bridge| bridge.is_held);
                is_replaced = panes.len() == 1 && bridge.is_some();
                walled.windows.push(bridge.map_or(ends, |bridge| bridge.paint(&mut walled.solid)));
            }
            if !is_replaced {
                walled.solid.set(&piece, true);
            }
        }
        walled
    }
}

/// The `ends` of an opening, turned about its middle to lie along or across the longest of the `faces` beside them.
fn squared([from, to]: [Place; 2], faces: &Near, scale: f64) -> [Place; 2] {
    let (way, half) = (bearing(from, to), distance(from, to) / 2.0);
    let near = [from, to].into_iter().flat_map(|[x, y]| faces.within(Point::new(x, y), BESIDE / scale));
    let turn = |face: Line| ((face.p1 - face.p0).atan2() - way + FRAC_PI_4).rem_euclid(FRAC_PI_2) - FRAC_PI_4;
    let in_line = |&face: &Line| turn(face).abs() <= ASKEW && half * turn(face).abs() * scale <= BOW;
    let longest = near.map(|id| faces.lines[id]).filter(in_line).max_by(|a, b| a.length().total_cmp(&b.length()));
    let middle = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
    longest.map_or([from, to], |face| [-half, half].map(|far| moved(middle, way + turn(face), far)))
}

/// The piece of wall that an opening takes the place of. Lengths are in pixels.
#[derive(Clone, Copy)]
struct Bridge {
    ends: [Place; 2],
    thickness: f64,
    /// How far it goes on past each end.
    reach: f64,
    /// Whether it meets a wall at both ends.
    is_held: bool,
}

impl Bridge {
    /// Continues the wall that runs on beyond one end of an opening, or both.
    fn over([from, to]: [Place; 2], walls: &Mask, scale: f64) -> Option<Self> {
        let way = bearing(from, to);
        let aside = |place: Place, pixels: f64| moved(place, way + FRAC_PI_2, pixels);
        let beyond = |end: usize, metres: f64| moved([from, to][end], way, [-1.0, 1.0][end] * (metres / scale + 1.0));
        // The middle and the thickness of the wall at a place.
        let section = |place: Place| {
            let steps = |metres: f64| (1..=(4.0 * (metres / scale + 1.0)) as u32).map(|step| f64::from(step) / 4.0);
            let start = steps(ASIDE).flat_map(|far| [far, -far]).find(|&far| walls.holds(aside(place, far)))?;
            let face = |sign: f64| {
                let clear = steps(THICKEST).find(|far| !walls.holds(aside(place, start + sign * far)))?;
                Some(start + sign * (clear - 0.125))
            };
            let (low, high) = (face(-1.0)?, face(1.0)?);
            ((high - low) * scale <= THICKEST).then_some((low.midpoint(high), high - low))
        };
        let [one, other] = [0, 1].map(|end| {
            let mut sections = Vec::from_iter(JAMBS.iter().filter_map(|&metres| section(beyond(end, metres))));
            sections.sort_on(|section| section.1);
            sections.get(sections.len() / 2).copied()
        });
        let (middles, thickness) = match (one, other) {
            (Some(one), Some(other)) if (one.1 - other.1).abs() <= 2.0 && (one.0 - other.0).abs() * scale <= ASIDE => {
                ([one.0, other.0], one.1.min(other.1))
            }
            _ => {
                let thinner = one.into_iter().chain(other).min_by(|one, other| one.1.total_cmp(&other.1))?;
                ([thinner.0; 2], thinner.1)
            }
        };
        let meets = |end: usize| {
            let jambs = [0.0].into_iter().chain(JAMBS);
            jambs.into_iter().find(|&metres| walls.holds(aside(beyond(end, metres), middles[end])))
        };
        let met = [0, 1].map(meets);
        let reach = met.iter().flatten().fold(0.0, |most, metres| metres.max(most)) / scale + 1.0;
        let ends = [aside(from, middles[0]), aside(to, middles[1])];
        Some(Self { ends, thickness: thickness.max(1.5), reach, is_held: met.iter().all(Option::is_some) })
    }

    /// Adds it to `solid`, and gives its ends.
    fn paint(self, solid: &mut Mask) -> [Place; 2] {
        let ([from, to], half) = (self.ends, self.thickness / 2.0);
        let (way, length) = (bearing(from, to), distance(from, to));
        let (sin, cos) = way.sin_cos();
        for place in along(from, to) {
            for at in solid.disc(place, half + self.reach + 1.0) {
                let [x, y] = [0, 1].map(|axis| solid.centre(at)[axis] - from[axis]);
                let is_beside = (-self.reach..=length + self.reach).contains(&(x * cos + y * sin));
                solid.solid[at] |= is_beside && (y * cos - x * sin).abs() <= half;
            }
        }
        self.ends
    }
}
