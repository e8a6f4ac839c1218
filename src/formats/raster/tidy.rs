//! Clearing what an image shows but a floor does not have: lettering, specks, and the hollows of walls.

use fixedbitset::FixedBitSet;

use floorsight_geometry::raster::{Flood, Mask, along};

/// What stands alone in a drawing and is under this many metres is a letter, a dash or a speck.
pub(super) const MARK: f64 = 0.48;

/// What stands alone in a scan and is under this many metres is the leg of a chair, or noise.
pub(super) const SPECK: f64 = 0.101;

/// Space that no ray met, with floor all around, is floor up to this many square metres.
const UNSCANNED: f64 = 0.25;

/// A mark is a pillar, and stays, if it is this many metres each way and fills most of its box.
const PILLAR: f64 = 0.2;

/// Sealed floor under this many square metres is the inside of a wall or a thing, or noise.
const POCKET: f64 = 1.5;

/// Floor that lies apart, and is under this many square metres and a fiftieth of all, is no building.
const ISLAND: f64 = 10.0;

/// Nor is a larger one under a fiftieth, if more than this many metres of its edge have no wall.
const DOORWAY: f64 = 3.0;

/// Marks of a scan that lie at most this many metres apart, or this many pixels, belong together.
const DASH_GAP: f64 = 0.16;
const WIDEST_DASH_GAP: f64 = 6.0;

/// Joins each row of small marks that is longer than any mark, and joins it to the walls at its ends. A laser that
/// meets a wall at a glancing angle leaves such dashes. `scale` is metres per pixel.
pub(super) fn join_dashes(mask: &mut Mask, scale: f64) {
    let mut dashes = mask.clone();
    erase_marks(&mut dashes, scale, MARK);
    dashes.solid.iter_mut().zip(&mask.solid).for_each(|(kept, &solid)| *kept = solid && !*kept);
    let reach = (DASH_GAP / scale).min(WIDEST_DASH_GAP) + 1.0;
    let mut joints = FixedBitSet::with_capacity(mask.solid.len());
    for start in 0..dashes.solid.len() {
        if !std::mem::take(&mut dashes.solid[start]) {
            continue;
        }
        let (mut row, mut next) = (vec![start], 0);
        while let Some(&at) = row.get(next) {
            row.extend(mask.disc(mask.centre(at), reach).filter(|&near| std::mem::take(&mut dashes.solid[near])));
            next += 1;
        }
        if mask.extent(&row) * scale > 1.5 * MARK {
            for from in row.iter().map(|&at| mask.centre(at)) {
                let ends = mask.disc(from, reach).filter(|&near| mask.solid[near]).map(|near| mask.centre(near));
                joints.extend(ends.flat_map(|to| along(from, to)).filter_map(|point| mask.index(point)));
            }
        }
    }
    joints.ones().for_each(|at| mask.solid[at] = true);
}

/// Erases the marks that stand alone and are under `size` metres, at `scale` metres per pixel, and counts them.
pub(super) fn erase_marks(mask: &mut Mask, scale: f64, size: f64) -> usize {
    let (mut flood, mut erased) = (Flood::by_corners(mask.width, mask.height), 0);
    let mut pixels = Vec::new();
    for start in 0..mask.solid.len() {
        if !mask.solid[start] {
            continue;
        }
        let (mut left, mut right, mut bottom) = (usize::MAX, 0, 0);
        let (top, mut is_small) = (start / mask.width, true);
        pixels.clear();
        let visit = |at: usize| {
            if is_small {
                (left, right) = (left.min(at % mask.width), right.max(at % mask.width));
                bottom = bottom.max(at / mask.width);
                is_small = ((right - left).max(bottom - top) + 1) as f64 * scale < size;
                pixels.push(at);
            }
        };
        if !flood.spread(start, |at| mask.solid[at], visit) || !is_small {
            continue;
        }
        let (wide, tall) = (right - left + 1, bottom - top + 1);
        let is_pillar = wide.min(tall) as f64 * scale >= PILLAR && 4 * pixels.len() >= 3 * wide * tall;
        if !is_pillar {
            pixels.iter().for_each(|&at| mask.solid[at] = false);
            erased += 1;
        }
    }
    erased
}

/// Erases the small pieces of `mask` in which the laser `hit` nothing. They are what lay between its rays.
pub(super) fn erase_unscanned(mask: &mut Mask, hit: &Mask, scale: f64) {
    let is_unscanned =
        |piece: &Vec<usize>| (piece.len() as f64) * scale * scale < UNSCANNED && !piece.iter().any(|&at| hit.solid[at]);
    Vec::from_iter(mask.pieces().filter(is_unscanned)).iter().for_each(|piece| mask.set(piece, false));
}

/// Fills the slits of `floor` that are under `width` pixels wide, but not the corners of its rooms.
pub(super) fn fill_slits(floor: &mut Mask, width: f64) {
    if width < 2.0 {
        return;
    }
    let wide = floor.wider_than(width.round());
    let narrow = floor.like(|at| floor.solid[at] && !wide.solid[at]);
    // Where a tenth of all the floor is this narrow, it is the floor's own shape.
    if narrow.pixels().count() * 10 < wide.pixels().count() {
        narrow.pieces().filter(|piece| narrow.extent(piece) >= width).for_each(|piece| floor.set(&piece, false));
    }
}

/// Fills the pockets of `floor` that are too small to be rooms, unless a pixel of theirs `is_open` to a way in.
pub(super) fn fill_pockets(floor: &mut Mask, scale: f64, is_open: impl Fn(usize) -> bool) {
    // Where a tenth of all the floor is this small, such a piece may well be a room.
    let least = (POCKET / (scale * scale)).min(floor.pixels().count() as f64 / 10.0);
    let mut flood = Flood::by_sides(floor.width, floor.height);
    for start in 0..floor.solid.len() {
        let piece = flood.part(start, |at| floor.solid[at]);
        if (piece.len() as f64) < least && !piece.iter().any(|&at| is_open(at)) {
            floor.set(&piece, false);
        }
    }
}

/// Adds to the `outside` what stands in it and holds next to none of the `floor`: a title, a compass, a scale bar.
pub(super) fn clear_margins(outside: &mut Mask, floor: &Mask, scale: f64) {
    let (built, shore) = (outside.like(|at| !outside.solid[at]), outside.grown(1.0));
    let little = floor.pixels().count() as f64 / 50.0;
    for piece in built.pieces() {
        let open = piece.iter().filter(|&&at| floor.solid[at] && shore.solid[at]).count();
        let least = if open as f64 * scale > DOORWAY { little } else { little.min(ISLAND / (scale * scale)) };
        outside.set(&piece, (piece.iter().filter(|&&at| floor.solid[at]).count() as f64) < least);
    }
}
