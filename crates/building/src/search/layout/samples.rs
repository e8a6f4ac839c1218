//! Sample points of a part in blocks of 64, and which of them are in sight from each mount.
//!
//! A mount is cast once for all products, when a search first looks at it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fastrand::Rng;
use floorsight_base::sort::SortOn;
use floorsight_geometry::{Locator, Point, Rect, Region, Vec2};
use multiversion::multiversion;
use rustc_hash::FxHashMap;

use crate::search::catalogue::{Catalogue, Kind, Pose};
use crate::search::part::Part;

/// A part has about this many points at most.
const MOST_POINTS: f64 = 2e6;
/// How far inside its outline a point of a duty lies.
const INSET: f64 = 3e-4;

#[repr(align(64))]
pub(super) struct Block {
    x: [f32; 64],
    y: [f32; 64],
    pub centre: [f32; 2],
    pub radius: f32,
    /// That of each point.
    pub weight: f32,
    /// A bit for each point.
    pub all: u64,
    pub layer: u32,
    pub grade: u32,
}

impl Block {
    pub fn point(&self, bit: u32) -> [f32; 2] {
        [self.x[bit as usize], self.y[bit as usize]]
    }

    /// A bit for each point whose step from `eye` passes `test`.
    #[inline(always)]
    fn select(&self, eye: [f32; 2], test: impl Fn([f32; 2]) -> bool) -> u64 {
        let half = |first: usize| {
            let mut bits = 0_u32;
            for bit in 0..32 {
                bits |= u32::from(test([self.x[first + bit] - eye[0], self.y[first + bit] - eye[1]])) << bit;
            }
            u64::from(bits)
        };
        half(0) | half(32) << 32
    }
}

/// The points of a block that are in sight.
#[derive(Debug, Clone, Copy)]
pub(super) struct Seen {
    pub block: u32,
    /// None is nearer.
    pub distance: f32,
    pub points: u64,
}

pub(super) struct Cast {
    pub eye: [f32; 2],
    /// The blocks with weight, nearest first.
    pub ground: Vec<Seen>,
    /// The blocks of duties, in order.
    pub duties: Vec<Seen>,
}

pub(super) struct Samples<'a> {
    pub catalogue: &'a Catalogue<'a>,
    pub part: &'a Part,
    /// The point that single-precision coordinates are measured from.
    origin: Vec2,
    pub blocks: Vec<Block>,
    /// The first block of each layer, and last the number of blocks.
    pub starts: Vec<usize>,
    reaches: Vec<f64>,
    casts: FxHashMap<u32, OnceLock<Cast>>,
    /// The work that casting has taken, and the bytes that it holds.
    pub cast_work: AtomicU64,
    pub cast_bytes: AtomicU64,
}

impl<'a> Samples<'a> {
    /// Takes points about `spacing` apart. The layers of duties also get their outlines and their `witnesses`.
    pub fn new(
        catalogue: &'a Catalogue<'a>,
        part: &'a Part,
        spacing: f64,
        witnesses: &[Vec<Point>],
        rng: &mut Rng,
    ) -> Self {
        let bounds = part.layers.iter().map(|layer| layer.region.bounds()).reduce(|all, one| all.union(one));
        let origin = bounds.unwrap_or_default().center().to_vec2();
        let area: f64 = part.layers.iter().map(|layer| layer.region.area()).sum();
        let spacing = spacing.max((area / MOST_POINTS).sqrt());
        let (mut blocks, mut starts) = (Vec::new(), vec![0]);
        for (place, layer) in part.layers.iter().enumerate() {
            let mut points = match layer.duty {
                None => scatter(&layer.region, spacing.min((layer.region.area() / 50.0).sqrt()), rng),
                Some(duty) => duty_points(&layer.region, duty.single, spacing, rng),
            };
            points.extend(&witnesses[place]);
            let weight = (layer.weight * layer.region.area() / points.len() as f64) as f32;
            let mut points = Vec::from_iter(points.into_iter().map(|point| narrow(point - origin)));
            pack(&mut points, &mut |points| {
                let at = |bit: usize| points[bit.min(points.len() - 1)];
                let bounds = around(points);
                let centre = narrow(bounds.center());
                blocks.push(Block {
                    x: std::array::from_fn(|bit| at(bit)[0]),
                    y: std::array::from_fn(|bit| at(bit)[1]),
                    centre,
                    radius: points.iter().map(|&point| distance(point, centre)).fold(0.0, f32::max) + 1e-3,
                    weight,
                    all: u64::MAX >> (64 - points.len()),
                    layer: place as u32,
                    grade: layer.grade as u32,
                });
            });
            starts.push(blocks.len());
        }
        let casts = part.all_mounts(catalogue).map(|mount| (mount, OnceLock::new())).collect();
        let (reaches, (cast_work, cast_bytes)) = (part.reaches(catalogue), Default::default());
        Self { catalogue, part, origin, blocks, starts, reaches, casts, cast_work, cast_bytes }
    }

    pub fn eye(&self, mount: u32) -> [f32; 2] {
        narrow(self.catalogue.mounts[mount as usize].at - self.origin)
    }

    /// Frees the casts.
    pub fn forget(&mut self) {
        self.casts.values_mut().for_each(|cast| *cast = OnceLock::new());
        self.cast_bytes = AtomicU64::new(0);
    }

    pub fn cast(&self, mount: u32) -> &Cast {
        self.casts[&mount].get_or_init(|| self.cast_anew(mount))
    }

    fn cast_anew(&self, mount: u32) -> Cast {
        let (floor, at, eye) =
            (self.part.floor(self.catalogue), self.catalogue.mounts[mount as usize].at, self.eye(mount));
        let height = self.catalogue.mounts[mount as usize].hanging.height;
        let (mut cast, mut work) = (Cast { eye, ground: Vec::new(), duties: Vec::new() }, 0);
        let mut outlines = Vec::<(_, Vec<[[f32; 2]; 2]>)>::new();
        let reach = self.reaches.iter().copied().fold(0.0, f64::max);
        for (place, layer) in self.part.layers.iter().enumerate() {
            let near = (self.starts[place]..self.starts[place + 1]).filter_map(|number| {
                let block = &self.blocks[number];
                let distance = distance(block.centre, eye) - block.radius;
                (f64::from(distance) < self.reaches[place]).then_some(Seen {
                    block: number as u32,
                    distance,
                    points: 0,
                })
            });
            let mut near = Vec::from_iter(near);
            if near.is_empty() {
                continue;
            }
            let key = (layer.need.target_height, layer.need.facing.map(|facing| (facing, layer.need.max_side)));
            let known = outlines.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
                let (edges, booleans) = floor.sight_edges(at, height, &layer.need, reach);
                work += 3000 + edges.len() * (150 + 2000 * booleans);
                outlines.push((
                    key,
                    edges.iter().map(|edge| [narrow(edge.p0 - at.to_vec2()), narrow(edge.p1 - at.to_vec2())]).collect(),
                ));
                outlines.len() - 1
            });
            work += 2 * (self.starts[place + 1] - self.starts[place]) + near.len() * (60 + 2 * outlines[known].1.len());
            within(&outlines[known].1, eye, &self.blocks, &mut near);
            near.retain(|seen| seen.points != 0);
            if layer.duty.is_some() { &mut cast.duties } else { &mut cast.ground }.extend(near);
        }
        cast.ground.sort_on(|one| one.distance);
        cast.ground.shrink_to_fit();
        self.cast_work.fetch_add(work as u64, Relaxed);
        self.cast_bytes.fetch_add(((cast.ground.len() + cast.duties.len()) * size_of::<Seen>()) as u64, Relaxed);
        cast
    }
}

/// Calls `visit` with each block of `seen` and those of its `wanted` points that `pose` serves. Returns the work.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt", "x86_64+avx2+bmi2+fma+popcnt"))]
pub(super) fn scan(
    blocks: &[Block],
    (eye, seen): ([f32; 2], &[Seen]),
    (kind, pose): (&Kind, &Pose),
    wanted: impl Fn(usize) -> u64,
    mut visit: impl FnMut(usize, u64),
) -> usize {
    let mut work = 2 * seen.len();
    for seen in seen {
        let (number, wanted) = (seen.block as usize, seen.points & wanted(seen.block as usize));
        if wanted == 0 {
            continue;
        }
        let (block, mut served) = (&blocks[number], 0);
        let step = [block.centre[0] - eye[0], block.centre[1] - eye[1]];
        for aim in &pose.aims[..kind.optics.heads] {
            let (beam, way) =
                (kind.beams(aim.setting)[block.grade as usize], kind.headings[usize::from(aim.heading)].way);
            work += 4;
            if seen.distance <= beam.far && !beam.passes(step, block.radius, way) {
                served |= block.select(eye, |step| beam.holds(step, way));
                work += 16;
            }
        }
        if served & wanted != 0 {
            visit(number, served & wanted);
        }
    }
    work
}

/// Finds the points of the `near` blocks that lie in an odd number of the triangles between `eye` and the `edges`.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt", "x86_64+avx2+bmi2+fma+popcnt"))]
fn within(edges: &[[[f32; 2]; 2]], eye: [f32; 2], blocks: &[Block], near: &mut [Seen]) {
    let cross = |one: [f32; 2], other: [f32; 2]| one[0] * other[1] - one[1] * other[0];
    let discs = Vec::from_iter(
        near.iter()
            .map(|seen| &blocks[seen.block as usize])
            .map(|block| ([block.centre[0] - eye[0], block.centre[1] - eye[1]], block.radius)),
    );
    for &[from, to] in edges.iter().filter(|[from, to]| cross(*from, *to) != 0.0) {
        let [from, to] = if cross(from, to) > 0.0 { [from, to] } else { [to, from] };
        let (side, area) = ([to[0] - from[0], to[1] - from[1]], cross(from, to));
        let lengths = [from, to, side].map(|step| distance(step, [0.0; 2]));
        for (seen, &(centre, radius)) in near.iter_mut().zip(&discs) {
            if (cross(from, centre) >= -radius * lengths[0])
                & (cross(to, centre) <= radius * lengths[1])
                & (cross(centre, side) <= area + radius * lengths[2])
            {
                let block = &blocks[seen.block as usize];
                let is_inside =
                    |step| (cross(from, step) >= 0.0) & (cross(to, step) < 0.0) & (cross(step, side) <= area);
                seen.points ^= block.select(eye, is_inside) & block.all;
            }
        }
    }
}

fn narrow(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}

pub(super) fn distance(one: [f32; 2], other: [f32; 2]) -> f32 {
    ((one[0] - other[0]).powi(2) + (one[1] - other[1]).powi(2)).sqrt()
}

fn around(points: &[[f32; 2]]) -> Rect {
    let wide = |point: &[f32; 2]| Point::new(point[0].into(), point[1].into());
    points.iter().fold(Rect::from_points(wide(&points[0]), wide(&points[0])), |all, point| all.union_pt(wide(point)))
}

/// Halves `points` across their longer side until at most 64 are left together.
fn pack(points: &mut [[f32; 2]], block: &mut impl FnMut(&[[f32; 2]])) {
    if points.len() <= 64 {
        return points.chunks(64).for_each(block);
    }
    let (bounds, middle) = (around(points), points.len().div_ceil(128) * 64);
    let axis = usize::from(bounds.height() > bounds.width());
    points.select_nth_unstable_by(middle, |one, other| one[axis].total_cmp(&other[axis]));
    let (low, high) = points.split_at_mut(middle);
    pack(low, block);
    pack(high, block);
}

/// One random point in each square of a lattice, so that no view can line up with them, and one at least.
fn scatter(region: &Region, spacing: f64, rng: &mut Rng) -> Vec<Point> {
    let pieces = region.parts();
    let spacing =
        spacing.max((pieces.iter().map(|piece| piece.bounds().area()).sum::<f64>() / MOST_POINTS / 4.0).sqrt());
    let mut points = Vec::new();
    for piece in pieces {
        let (bounds, locator) = (piece.bounds(), Locator::new(&piece));
        for row in 0..(bounds.height() / spacing).ceil() as u32 {
            for column in 0..(bounds.width() / spacing).ceil() as u32 {
                let point =
                    bounds.origin() + Vec2::new(f64::from(column) + rng.f64(), f64::from(row) + rng.f64()) * spacing;
                points.extend(locator.contains(point).then_some(point));
            }
        }
    }
    if points.is_empty() { Vec::from_iter(region.inner_point()) } else { points }
}

/// The corners of `region`, and points along its edges and inside it. One camera that must see it all needs few.
fn duty_points(region: &Region, is_single: bool, spacing: f64, rng: &mut Rng) -> Vec<Point> {
    let sparse = (region.area() / 16.0).sqrt();
    let spacing = if is_single { sparse } else { spacing.min(sparse / 2.0) };
    let inset = region.offset_mitred(-INSET);
    let mut points = scatter(if inset.is_empty() { region } else { &inset }, spacing, rng);
    for edge in inset.edges() {
        let steps = (edge.length() / spacing).ceil().min(1e4);
        points.extend((0..steps as u32).map(|step| edge.p0.lerp(edge.p1, f64::from(step) / steps)));
    }
    points
}
