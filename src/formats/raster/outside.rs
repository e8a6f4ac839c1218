//! The paper around a building.
//!
//! A square as wide as the gap slides in from beyond the image. It cannot pass a narrower opening, and all that
//! it can cover is outside: a morphological opening, kept to the part that is joined to the edge. Nooks of the
//! outer wall that it cannot enter are outside too. Costs O(pixels), whatever the gap.
//!
//! Unless a gap is given, wider squares are tried too. What one of them cannot cover is a hall behind a wide opening,
//! if little of its edge is open. Short pieces of ink, such as the letters of a title, close no hall.

use floorsight_geometry::raster::{Flood, Mask, around};

/// The square's side is measured in about this many steps, so fine pixels are pooled.
const STEPS: f64 = 32.0;

/// Pixels are also pooled until they are no more than this.
const MOST_PIXELS: f64 = 8e6;

/// In metres: openings under this width are closed, unless another is given.
pub(super) const DEFAULT_GAP: f64 = 2.0;

/// The wider squares in metres, each with the share of a hall's edge that may be open.
const WIDER: [(f64, f64); 3] = [(4.0, 0.15), (7.0, 0.13), (12.0, 0.1)];

/// Halls and leaks are looked for on pixels of about this many metres.
pub(super) const COARSE: f64 = 0.25;

/// What `sweep` finds around `walls` of `scale` metres per pixel: with the `given` gap, or else without the halls.
pub(super) fn without_halls(sweep: fn(&Mask, f64) -> Mask, walls: &Mask, given: Option<f64>, scale: f64) -> Mask {
    let mut outside = sweep(walls, given.unwrap_or(DEFAULT_GAP) / scale);
    if given.is_some() {
        return outside;
    }
    let (mut long, pool) = (walls.clone(), (COARSE / scale).ceil());
    walls.pieces().filter(|piece| walls.extent(piece) * scale < DEFAULT_GAP).for_each(|piece| long.set(&piece, false));
    // Most drawings have no such hall, which coarse pixels show at little cost.
    let [taken, coarse] = [&outside, &long].map(|mask| pooled(mask, pool as usize, 0));
    if leave_halls(&mut taken.like(|at| taken.solid[at] && !coarse.solid[at]), &coarse, scale * pool) {
        leave_halls(&mut outside, &long, scale);
    }
    outside
}

/// Takes the halls out of `outside`, and says whether it had any.
fn leave_halls(outside: &mut Mask, walls: &Mask, scale: f64) -> bool {
    let mut is_found = false;
    for (gap, open_share) in WIDER {
        let still = self::outside(walls, gap / scale);
        let mut flood = Flood::by_sides(walls.width, walls.height);
        for start in 0..walls.solid.len() {
            let is_spared = |at: usize| outside.solid[at] && !still.solid[at];
            if !is_spared(start) {
                continue;
            }
            let hall = flood.part(start, is_spared);
            let beside = || hall.iter().flat_map(|&at| around(at, walls.width, walls.solid.len(), false));
            let open = beside().filter(|&near| still.solid[near]).count() as f64;
            // Furniture lengthens the edge, so it counts for no more than that of a long room.
            let edge = (beside().filter(|&near| !is_spared(near)).count() as f64).min(8.0 * (hall.len() as f64).sqrt());
            if open <= open_share * edge && hall.len() as f64 * scale * scale >= 2.0 * gap {
                outside.set(&hall, false);
                is_found = true;
            }
        }
    }
    is_found
}

/// The clear pixels that are outside the building, with its nooks, if openings under `gap` pixels count as closed.
pub(super) fn outside(mask: &Mask, gap: f64) -> Mask {
    let sweep = Sweep::new(mask, gap);
    let mut outside = sweep.paper_on(mask);
    // Pooling thickens the walls, so the paper goes on for a few steps over the clear pixels beside it.
    let beside = |at| around(at, mask.width, mask.solid.len(), false);
    let mut shore = if sweep.pool > 1 { Vec::from_iter(outside.pixels()) } else { Vec::new() };
    for _ in 0..2 * (sweep.pool - 1) {
        let is_new = |&at: &usize| !mask.solid[at] && !std::mem::replace(&mut outside.solid[at], true);
        shore = shore.into_iter().flat_map(beside).filter(is_new).collect();
    }
    // A nook is on average no deeper than half of the square.
    let mut flood = Flood::by_sides(mask.width, mask.height);
    for start in 0..mask.solid.len() {
        let piece = flood.part(start, |at| !mask.solid[at] && !outside.solid[at]);
        let inner_sides = |&at: &usize| beside(at).filter(|&near| !outside.solid[near]).count();
        let mouth = 4 * piece.len() - piece.iter().map(inner_sides).sum::<usize>();
        outside.set(&piece, 2 * piece.len() <= mouth * sweep.side * sweep.pool);
    }
    outside
}

/// The pixels around the building, if openings under `gap` pixels count as closed.
pub(super) fn paper_around(mask: &Mask, gap: f64) -> Mask {
    Sweep::new(mask, gap).paper_on(mask)
}

/// Where the square went, on pooled pixels.
struct Sweep {
    pool: usize,
    side: usize,
    paper: Mask,
}

impl Sweep {
    fn new(mask: &Mask, gap: f64) -> Self {
        let gap = gap.min(mask.width.min(mask.height) as f64 + 1.0);
        let pool = (gap / STEPS).floor().max((mask.solid.len() as f64 / MOST_PIXELS).sqrt().ceil()) as usize;
        let side = ((gap / pool as f64 - 1e-6).ceil() as usize).max(1);
        let ink = pooled(mask, pool, side / 2 + 1);
        Self { pool, side, paper: swept(&ink, side) }
    }

    /// The paper, on the pixels of `mask`.
    fn paper_on(&self, mask: &Mask) -> Mask {
        let pooled = |pixel: usize| pixel / self.pool + self.side / 2 + 1;
        let columns: Vec<usize> = (0..mask.width).map(pooled).collect();
        let rows = (0..mask.height).map(|y| &self.paper.solid[pooled(y) * self.paper.width..]);
        Mask { solid: rows.flat_map(|row| columns.iter().map(|&x| row[x])).collect(), ..*mask }
    }
}

/// `mask` with each square of `pool` pixels as one that is solid if any was, and a free `margin` around it.
pub(super) fn pooled(mask: &Mask, pool: usize, margin: usize) -> Mask {
    let [width, height] = [mask.width, mask.height].map(|pixels| pixels.div_ceil(pool) + 2 * margin);
    let mut solid = vec![false; width * height];
    for (y, row) in mask.solid.chunks(mask.width).enumerate() {
        for (target, pixels) in solid[(y / pool + margin) * width + margin..].iter_mut().zip(row.chunks(pool)) {
            *target |= pixels.contains(&true);
        }
    }
    Mask { width, height, solid }
}

/// The pixels that a square of `side` can cover when it comes from the edge and touches no ink.
fn swept(ink: &Mask, side: usize) -> Mask {
    let (before, after) = (side / 2, (side - 1) / 2);
    let centres = spread(ink, before, after).joined_to_edge(false);
    spread(&centres, after, before)
}

/// Sets each pixel that has a set one up to `before` above or left of it and `after` below or right.
fn spread(mask: &Mask, before: usize, after: usize) -> Mask {
    let along_rows_and_transpose = |mask: &Mask| {
        let mut solid = vec![false; mask.solid.len()];
        for (y, row) in mask.solid.chunks(mask.width).enumerate() {
            let mut done = 0;
            for x in (0..mask.width).filter(|&x| row[x]) {
                let end = (x + before + 1).min(mask.width);
                (x.saturating_sub(after).max(done)..end).for_each(|x| solid[x * mask.height + y] = true);
                done = end;
            }
        }
        Mask { width: mask.height, height: mask.width, solid }
    };
    along_rows_and_transpose(&along_rows_and_transpose(mask))
}
