//! What a DXF says of a block only by way of handles.

use kurbo::{Affine, Point, Rect};
use rustc_hash::FxHashMap;

use super::tags::Record;
use crate::formats::vector::linework::corners;

/// For each nameless copy of a dynamic block, by its key, the name of that block.
pub(super) fn originals<'a>(tables: &[Record<'a>]) -> FxHashMap<String, &'a str> {
    let blocks = tables.iter().filter(|record| record.kind() == "BLOCK_RECORD");
    let names = FxHashMap::from_iter(blocks.clone().map(|block| (block.text(5), block.text(2))));
    let copies = blocks.filter(|block| block.text(2).starts_with('*') && !block.text(1005).is_empty());
    copies.filter_map(|copy| Some((copy.text(2).to_lowercase(), *names.get(copy.text(1005))?))).collect()
}

/// The closed line of each clip in its block's coordinates, by the handle of the dictionary of the block's reference.
pub(super) fn clips<'a>(objects: &[Record<'a>]) -> FxHashMap<&'a str, Vec<Point>> {
    let owners = FxHashMap::from_iter(objects.iter().map(|object| (object.text(5), object.text(330))));
    let clip = |filter: &Record<'a>| {
        // The first of two matrices of 3 by 4 undoes the placing that the block had when it was clipped.
        let numbers = Vec::from_iter(filter.each(40).map(|tag| tag.number));
        let [a, c, _, e, b, d, _, f, ..] = *numbers.last_chunk::<24>()?;
        let ring = match filter.points(10)[..] {
            [] | [_] => return None,
            [one, other] => corners(Rect::from_points(one, other)),
            ref points => [points, &points[..1]].concat(),
        };
        let owner = *owners.get(filter.text(330)).filter(|owner| !owner.is_empty())?;
        Some((owner, ring.into_iter().map(|at| Affine::new([a, b, c, d, e, f]) * at).collect()))
    };
    objects
        .iter()
        .filter(|object| object.kind() == "SPATIAL_FILTER" && object.has_flag(71, 1))
        .filter_map(clip)
        .collect()
}
