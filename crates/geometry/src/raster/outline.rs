//! From pixels to polygons with straight sides and sharp corners.
//!
//! The edges of the pixels are followed into rings, and lines are fitted to them. A fitted line may cut off a bump, but
//! must not cut through a thin wall. So the mask is peeled once, in a way that parts nothing, and the centres of what
//! is left are linked into a net: the core. A side that would cross the core is split until it does not, as the
//! pixels' own edges never do. So each piece stays whole, and what it encloses stays enclosed.

use kurbo::{Affine, Point};

use super::sides::{Ring, Side, align};
use super::{Mask, Place, distance};
use crate::Region;
use crate::lattice::snap;

/// How near to the centre of a pixel of the core an outline may pass.
const MARGIN: f64 = 0.2;

/// The neighbours of a pixel, in order around it. Every other one shares a side with it.
const AROUND: [[isize; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

impl Mask {
    /// The solid pixels as polygons, whose sides stray about `slack` pixels at the most from theirs. A slack of 1
    /// removes the stairs of a slanted line, and more removes noise. `to_metres` maps the pixels, and may mirror them.
    ///
    /// No piece vanishes or parts, even where its pixels touch only at a corner. A hole or a gap that is narrower than
    /// twice the slack may close.
    pub fn region(&self, slack: f64, to_metres: Affine) -> Region {
        let snapped =
            |ring: Vec<Place>| Vec::from_iter(ring.into_iter().map(|[x, y]| snap(to_metres * Point::new(x, y))));
        let mut rings: Vec<_> = self.outlines(slack).into_iter().map(snapped).collect();
        if to_metres.determinant() < 0.0 {
            rings.iter_mut().for_each(|ring| ring.reverse());
        }
        Region::wound_by(&rings)
    }

    /// A ring of positive area around each piece, and one of negative area around each hole. They may overlap.
    fn outlines(&self, slack: f64) -> Vec<Vec<Place>> {
        let whole = self.joined_by_sides();
        let core = whole.peeled();
        let mut rings: Vec<_> = whole.rings().into_iter().map(|ring| (ring, Vec::new())).collect();
        rings.iter_mut().for_each(|(ring, sides)| *sides = ring.sides(slack));
        align(&mut rings, slack);
        rings.into_iter().map(|(ring, sides)| core.polygon(&ring, sides, slack)).collect()
    }

    fn has(&self, x: isize, y: isize) -> bool {
        (x as usize) < self.width && (y as usize) < self.height && self.at(y as usize, x as usize)
    }

    fn xy(&self, at: usize) -> [isize; 2] {
        [(at % self.width) as isize, (at / self.width) as isize]
    }

    /// With a pixel added wherever two touch only at a corner.
    fn joined_by_sides(&self) -> Self {
        let mut joined = self.clone();
        for at in self.pixels() {
            let [x, y] = self.xy(at);
            if [-1, 1].iter().any(|step| self.has(x + step, y + 1) && !self.has(x + step, y)) {
                joined.solid[at + self.width] = true;
            }
        }
        joined
    }

    /// Without one layer of pixels on each side, but for those that hold a piece together or are the last of it.
    fn peeled(&self) -> Self {
        let mut core = self.clone();
        for [right, down] in AROUND.into_iter().step_by(2) {
            let is_spare = |core: &Self, at: usize| {
                let [x, y] = core.xy(at);
                let near = |nth: usize| core.has(x + AROUND[nth % 8][0], y + AROUND[nth % 8][1]);
                // Yokoi's number: how many arms meet at the pixel.
                let arms = (0..8).step_by(2).filter(|&nth| near(nth) && !(near(nth + 1) && near(nth + 2)));
                !core.has(x + right, y + down) && arms.count() == 1
            };
            for at in Vec::from_iter(core.pixels().filter(|&at| is_spare(&core, at))) {
                core.solid[at] = !is_spare(&core, at);
            }
        }
        core
    }

    fn rings(&self) -> Vec<Ring> {
        let (mut rings, mut is_followed) = (Vec::new(), vec![false; self.solid.len()]);
        for start in self.pixels().filter(|&at| at < self.width || !self.solid[at - self.width]) {
            let ([mut x, mut y], [mut right, mut down], mut corners) = (self.xy(start), [1, 0], Vec::new());
            while [right, down] != [1, 0]
                || !std::mem::replace(&mut is_followed[y as usize * self.width + x as usize], true)
            {
                corners.push([x as f64, y as f64]);
                (x, y) = (x + right, y + down);
                let ahead = |side: isize| self.has(x + ((right - side * down) >> 1), y + ((down + side * right) >> 1));
                [right, down] = match (ahead(1), ahead(-1)) {
                    (false, _) => [-down, right],
                    (true, false) => [right, down],
                    (true, true) => [down, -right],
                };
            }
            rings.extend((!corners.is_empty()).then(|| Ring::new(corners)));
        }
        rings
    }

    /// Whether a segment passes between two solid centres that lie side by side, or nearly through one.
    fn is_cut_by(&self, from: Place, to: Place) -> bool {
        [[0, 1], [1, 0]].into_iter().any(|[axis, other]| {
            let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
            ((low - 0.5).ceil() as isize..=(high - 0.5).floor() as isize).any(|lane| {
                let share = if low == high { 0.0 } else { (lane as f64 + 0.5 - from[axis]) / (to[axis] - from[axis]) };
                let across = from[other] + share * (to[other] - from[other]) - 0.5;
                let has = |place: f64| {
                    if axis == 0 { self.has(lane, place as isize) } else { self.has(place as isize, lane) }
                };
                has(across.floor()) && has(across.ceil())
                    || has(across.round()) && (across - across.round()).abs() < MARGIN
            })
        })
    }

    /// The corners of a ring with these `sides`, clear of this core.
    fn polygon(&self, ring: &Ring, mut sides: Vec<Side>, slack: f64) -> Vec<Place> {
        loop {
            for side in &mut sides {
                let held = side.edges.clone().map(|edge| ring.pixel(edge)).filter(|&pixel| self.holds(pixel));
                let out = held.map(|pixel| side.measure(pixel)[1] + 1.1 * MARGIN).fold(0.0, f64::max);
                side.through = side.place([0.0, out]);
            }
            let count = sides.len();
            let joints: Vec<_> =
                (0..count).map(|at| self.joint(ring, &sides[at], &sides[(at + 1) % count], slack)).collect();
            let is_bad = |at: usize| {
                let ([last, start], [end, next]) = (joints[(at + count - 1) % count], joints[at]);
                [[last, start], [start, end], [end, next]].iter().any(|&[from, to]| self.is_cut_by(from, to))
            };
            let mut finer = Vec::with_capacity(count);
            for (at, side) in sides.iter().enumerate() {
                let halves = |turn: usize| [side.edges.start..turn, turn..side.edges.end].map(|edges| ring.fit(edges));
                let splits = is_bad(at).then(|| ring.turns(side.edges.clone()).map(halves)).into_iter().flatten();
                match splits.min_by(|[a, b], [c, d]| (a.1 + b.1).total_cmp(&(c.1 + d.1))) {
                    Some(halves) => finer.extend(halves.map(|(half, _)| half)),
                    None if is_bad(at) => finer.push(ring.fit(side.edges.clone()).0),
                    None => finer.push(side.clone()),
                }
            }
            if finer.len() == count && finer.iter().zip(&sides).all(|(new, old)| new.way == old.way) {
                let mut corners = joints.concat();
                corners.dedup_by(|one, other| distance(*one, *other) < 1e-6);
                let exact: Vec<Place> = ring.turns(0..ring.len() + 1).map(|edge| ring.corner(edge)).collect();
                // The outline of a speck may have slipped off it, or turned inside out.
                let is_sound = area(&corners) / area(&exact) > 0.3 && !(0..count).any(is_bad);
                return if is_sound { self.sharpened(corners, slack) } else { exact };
            }
            sides = finer;
        }
    }

    /// Where one side ends and the next starts: at the crossing of their lines if that is near, or else each on its own.
    fn joint(&self, ring: &Ring, one: &Side, next: &Side, slack: f64) -> [Place; 2] {
        let corner = ring.corner(next.edges.start);
        let reach = (2.0 * slack) as usize + 1;
        let tail = (one.edges.start..=one.edges.end).rev().take(reach).map(|edge| one.measure(ring.corner(edge))[0]);
        let head = (next.edges.start..=next.edges.end).take(reach).map(|edge| next.measure(ring.corner(edge))[0]);
        let (end, start) = (tail.fold(f64::MIN, f64::max), head.fold(f64::MAX, f64::min));
        let ends = [one.place([end, 0.0]), next.place([start, 0.0])];
        let is_near = |&place: &Place| {
            let is_on_both = one.measure(place)[0] > 0.0 && next.measure(place)[0] < 0.0;
            let is_bend =
                one.way[0] * next.way[0] + one.way[1] * next.way[1] > 0.7 && distance(ends[0], ends[1]) < slack;
            is_on_both
                && (distance(place, corner) <= 2.0 * slack || is_bend)
                && ends.iter().all(|&end| !self.is_cut_by(end, place))
        };
        one.crossing(next).filter(is_near).map_or(ends, |place| [place; 2])
    }

    /// Without the short sides that round a corner off, and the corners that are hardly any.
    fn sharpened(&self, corners: Vec<Place>, slack: f64) -> Vec<Place> {
        let line = |from: Place, to: Place| Side {
            edges: 0..0,
            through: from,
            way: [0, 1].map(|axis| (to[axis] - from[axis]) / distance(from, to)),
        };
        let mut ring = std::collections::VecDeque::from(corners);
        for _ in 0..2 * ring.len() {
            if ring.len() <= 4 {
                break;
            }
            let [a, b, c, d] = [0, 1, 2, 3].map(|at| ring[at]);
            let is_clear = |way: &[Place]| way.windows(2).all(|ends| !self.is_cut_by(ends[0], ends[1]));
            let is_sharper = |&tip: &Place| {
                let length = distance(b, c);
                length < (4.0 * slack).min(distance(a, b)).min(distance(c, d))
                    && distance(tip, b).max(distance(tip, c)) <= length + slack
                    && line(b, c).measure(tip)[1].abs() <= 1.2 * slack
                    && is_clear(&[a, tip, d])
            };
            let [along, out] = line(a, c).measure(b);
            if distance(a, b) < 1e-6 || out.abs() < 0.1 && (0.0..distance(a, c)).contains(&along) && is_clear(&[a, c]) {
                ring.remove(1);
            } else if let Some(tip) = line(a, b).crossing(&line(c, d)).filter(is_sharper) {
                ring.remove(1);
                ring[1] = tip;
            } else {
                ring.rotate_left(1);
            }
        }
        ring.into()
    }
}

fn area(ring: &[Place]) -> f64 {
    let next = ring.iter().cycle().skip(1);
    ring.iter().zip(next).map(|(from, to)| (from[0] - to[0]) * (from[1] + to[1])).sum::<f64>() / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::{Flood, along, moved, on_noise};

    fn is_inside(rings: &[Vec<Place>], [x, y]: Place) -> bool {
        let sides = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let crossed =
            sides.filter(|(a, b)| (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]));
        crossed.map(|(a, b)| if b[1] > a[1] { 1 } else { -1 }).sum::<i32>() > 0
    }

    #[test]
    fn outlines_of_noise_hold_every_piece_and_stay_near_the_pixels() {
        on_noise(1000, |rng, mask| {
            let (slack, whole) = (1.0 + rng.f64(), mask.joined_by_sides());
            let (rings, core) = (mask.outlines(slack), whole.peeled());
            let mut flood = Flood::by_sides(mask.width, mask.height);
            let parts: Vec<_> = core.pixels().map(|start| flood.part(start, |at| whole.solid[at])).collect();
            assert!(mask.pieces().all(|piece| parts.iter().any(|part| piece.iter().all(|at| part.contains(at)))));
            let mut flood = Flood::by_sides(mask.width, mask.height);
            let of_core = core.pixels().filter(|&start| flood.spread(start, |at| core.solid[at], |_| ()));
            assert_eq!(of_core.count(), parts.iter().filter(|part| !part.is_empty()).count());
            for at in core.pixels() {
                let linked = core.disc(core.centre(at), 1.0).filter(|&near| core.solid[near]);
                let mut links = linked.flat_map(|near| along(core.centre(at), core.centre(near)));
                assert!(links.all(|place| is_inside(&rings, place)));
            }
            let depths = [true, false].map(|solid| mask.distances_to(solid));
            for at in (0..mask.solid.len()).filter(|&at| is_inside(&rings, mask.centre(at)) != mask.solid[at]) {
                let [x, y] = mask.centre(at);
                let to_edge = x.min(y).min(mask.width as f64 - x).min(mask.height as f64 - y);
                assert!(f64::from(depths[0][at] + depths[1][at]).min(to_edge) <= 2.0 * slack + 1.0);
            }
        });
    }

    #[test]
    fn a_room_at_any_angle_has_about_eight_corners_however_thin_its_walls() {
        let mut corners = 0;
        for seed in 0..200 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (turn, thickness, blank) = (rng.f64() * 6.3, 1.0 + 5.0 * rng.f64(), Mask::blank(100, 100));
            let [cos, sin] = moved([0.0; 2], turn, 1.0);
            let mask = blank.like(|at| {
                let [x, y] = blank.centre(at).map(|place| place - 50.0);
                (0.0..thickness).contains(&((x * cos + y * sin).abs() - 30.0).max((y * cos - x * sin).abs() - 20.0))
            });
            let region = mask.region(1.0, Affine::scale_non_uniform(0.1, -0.1));
            let rings: Vec<_> = region.rings().collect();
            assert!(
                rings.len() == 2 && (Region::polygon(&rings[1], &[]).area() - 24.0).abs() < 1.2,
                "{seed}: {rings:?}"
            );
            corners += rings.concat().len();
        }
        assert!(corners <= 200 * 8 + 40, "{corners}");
    }
}
