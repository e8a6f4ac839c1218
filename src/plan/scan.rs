//! Scan conversion: the cells that a line or an area takes. Every shape of every format becomes cells here.
//!
//! Points are `[x, y]` in cells, and a cell is `[x, y]` too. What lies on a border belongs to the greater cell, or to
//! the last one at the grid's edge. Each routine costs the cells that it takes plus the lanes that its edges cross.

use std::ops::{Range, RangeInclusive};

/// What rounding forgives, in cells.
pub(crate) const TOLERANCE: f64 = 1e-9;

pub(crate) type Point = [f64; 2];

/// The cell that holds `place` in a lane of `count`. It is -1 or `count` beyond the ends.
pub(crate) fn holder(place: f64, count: usize) -> i64 {
    let end = count as f64;
    if (place - end).abs() <= TOLERANCE {
        count as i64 - 1
    } else {
        (place + TOLERANCE).floor().clamp(-1.0, end) as i64
    }
}

/// The cells, of `count` in a lane, that hold some of the stretch between two places.
fn holders(one: f64, other: f64, count: usize) -> RangeInclusive<i64> {
    holder(one.min(other), count).max(0)..=holder(one.max(other), count).min(count as i64 - 1)
}

/// The cells, of `count` in a lane, whose centres lie in `stretch`.
pub(crate) fn centres(stretch: Range<f64>, count: usize) -> Range<usize> {
    let first_from = |place: f64| ((place - 0.5 - TOLERANCE).ceil() as usize).min(count);
    first_from(stretch.start)..first_from(stretch.end)
}

/// The cells whose centres lie in `stretch`, or else the one that holds its middle.
pub(crate) fn taken(stretch: Range<f64>, count: usize) -> Range<usize> {
    let (covered, middle) = (centres(stretch.clone(), count), stretch.start.midpoint(stretch.end));
    if !covered.is_empty() || !(0..count as i64).contains(&holder(middle, count)) {
        return covered;
    }
    let cell = holder(middle, count) as usize;
    cell..cell + 1
}

/// The least and the greatest value of `points` along `axis`.
pub(crate) fn extent(points: &[Point], axis: usize) -> Range<f64> {
    let values = || points.iter().map(|point| point[axis]);
    values().fold(f64::INFINITY, f64::min)..values().fold(f64::NEG_INFINITY, f64::max)
}

/// Each point with the next, and the last with the first if the outline `is_closed`.
pub(crate) fn edges(points: &[Point], is_closed: bool) -> impl Iterator<Item = [Point; 2]> {
    let ends = points.iter().skip(1).chain(points.first().filter(|_| is_closed));
    points.iter().zip(ends).map(|(&from, &to)| [from, to])
}

/// The square of the distance from `point` to a segment.
pub(crate) fn squared_distance(point: Point, [from, to]: [Point; 2]) -> f64 {
    let ([dx, dy], [x, y]) = ([to[0] - from[0], to[1] - from[1]], [point[0] - from[0], point[1] - from[1]]);
    let share = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (x - share * dx).powi(2) + (y - share * dy).powi(2)
}

/// Takes each cell that a segment passes through, joined by their sides, and each whose centre is within `radius`.
/// A cell may be taken twice.
pub(crate) fn line(ends: [Point; 2], radius: f64, size: [usize; 2], mut take: impl FnMut([usize; 2])) {
    let [left, right] = if ends[0][0] <= ends[1][0] { ends } else { [ends[1], ends[0]] };
    let height = |x: f64| match x {
        _ if x >= right[0] => right[1],
        _ if x <= left[0] => left[1],
        _ => left[1] + (x - left[0]) / (right[0] - left[0]) * (right[1] - left[1]),
    };
    let (first, last) = (holder(left[0], size[0]), holder(right[0], size[0]));
    for col in holders(left[0], right[0], size[0]) {
        let enters = if col == first { left[1] } else { height(col as f64) };
        let leaves = if col == last { right[1] } else { height(col as f64 + 1.0) };
        holders(enters, leaves, size[1]).for_each(|row| take([col as usize, row as usize]));
    }
    // A centre that is nearer than half a cell lies in a cell that the segment passes through.
    let reach = radius + TOLERANCE;
    for col in if reach < 0.5 { 0..0 } else { centres(left[0] - reach..right[0] + reach + 1.0, size[0]) } {
        let x = col as f64 + 0.5;
        let (one, other) = (if x - reach <= left[0] { left[1] } else { height(x - reach) }, height(x + reach));
        let near = centres(one.min(other) - reach..one.max(other) + reach + 1.0, size[1]);
        let within = near.filter(|&row| squared_distance([x, row as f64 + 0.5], ends) <= reach * reach);
        within.for_each(|row| take([col, row]));
    }
}

/// Calls `visit` with each lane of centres that runs `along` an axis, of `lanes`, and a stretch of it that lies within
/// some outlines. An outline that is not closed gives a point for each crossing.
fn stretches(
    outlines: &[impl AsRef<[Point]>],
    is_closed: bool,
    along: usize,
    lanes: usize,
    mut visit: impl FnMut(usize, Range<f64>),
) {
    let side = 1 - along;
    let mut crossings = Vec::new();
    for [from, to] in outlines.iter().flat_map(|points| edges(points.as_ref(), is_closed)) {
        for lane in centres(from[side].min(to[side])..from[side].max(to[side]), lanes) {
            let share = ((lane as f64 + 0.5 - from[side]) / (to[side] - from[side])).clamp(0.0, 1.0);
            crossings.push((lane, from[along] + share * (to[along] - from[along])));
        }
    }
    crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    for ends in crossings.chunks(if is_closed { 2 } else { 1 }) {
        visit(ends[0].0, ends[0].1..ends[ends.len() - 1].1);
    }
}

/// How many times an outline crosses a row of centres, which is what [`area`] holds in memory.
pub(crate) fn crossings(corners: &[Point], rows: usize) -> usize {
    edges(corners, true).map(|[from, to]| centres(from[1].min(to[1])..from[1].max(to[1]), rows).len()).sum()
}

/// Takes the cells whose centres an outline holds, by the even-odd rule, as a row and a run of columns.
pub(crate) fn area(corners: &[Point], size: [usize; 2], take: impl FnMut(usize, Range<usize>)) {
    rings(&[corners], size, take);
}

/// As [`area`], for outlines with holes.
pub(crate) fn rings(outlines: &[impl AsRef<[Point]>], size: [usize; 2], mut take: impl FnMut(usize, Range<usize>)) {
    stretches(outlines, true, 0, size[1], |row, stretch| take(row, centres(stretch, size[0])));
}

/// As [`rings`], for something that is in the way however thin it is. Where it crosses a row or a column of centres
/// between two of them, it takes the cell at the crossing, so that no step passes through it.
pub(crate) fn obstacle(
    outlines: &[impl AsRef<[Point]>],
    is_closed: bool,
    size: [usize; 2],
    mut take: impl FnMut([usize; 2]),
) {
    let mut is_seen = false;
    for along in [0, 1] {
        stretches(outlines, is_closed, along, size[1 - along], |lane, stretch| {
            is_seen = true;
            taken(stretch, size[along]).for_each(|cell| take(if along == 0 { [cell, lane] } else { [lane, cell] }));
        });
    }
    let [x, y] = [0, 1].map(|axis| extent(outlines[0].as_ref(), axis)).map(|extent| extent.start.midpoint(extent.end));
    if !is_seen && let Some(cell) = taken(x..x, size[0]).zip(taken(y..y, size[1])).next() {
        take(cell.into());
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use fastrand::Rng;

    use super::*;
    use crate::testing::trials;

    const SIZE: [usize; 2] = [9, 7];

    fn cells_where(is_taken: impl Fn(Point) -> bool) -> BTreeSet<[usize; 2]> {
        let all = (0..SIZE[0]).flat_map(|x| (0..SIZE[1]).map(move |y| [x, y]));
        all.filter(|cell| is_taken(cell.map(|low| low as f64 + 0.5))).collect()
    }

    fn anywhere(rng: &mut Rng) -> Point {
        [rng.f64() * 13.0 - 2.0, rng.f64() * 11.0 - 2.0]
    }

    fn cells_of_line(ends: [Point; 2], radius: f64) -> BTreeSet<[usize; 2]> {
        let mut cells = BTreeSet::new();
        line(ends, radius, SIZE, |cell| _ = cells.insert(cell));
        cells
    }

    #[test]
    fn a_line_takes_the_squares_that_it_meets_and_the_centres_within_its_radius() {
        trials(2000, |rng| {
            let ([from, to], radius) = ([anywhere(rng), anywhere(rng)], rng.f64() * 2.0);
            let meets = |centre: Point| {
                let times =
                    |axis: usize| [-0.5, 0.5].map(|side| (centre[axis] + side - from[axis]) / (to[axis] - from[axis]));
                let ([a, b], [c, d]) = (times(0), times(1));
                a.min(b).max(c.min(d)).max(0.0) <= a.max(b).min(c.max(d)).min(1.0)
            };
            let expected = cells_where(|centre| meets(centre) || squared_distance(centre, [from, to]).sqrt() <= radius);
            assert_eq!(cells_of_line([from, to], radius), expected);
        });
    }

    #[test]
    fn a_border_belongs_to_the_cell_above_or_to_the_right_or_to_the_last() {
        let cells = |ends| Vec::from_iter(cells_of_line(ends, 0.0));
        assert_eq!(cells([[0.3 / 0.1, 1.0], [3.0, 2.0]]), [[3, 1], [3, 2]]);
        assert_eq!(cells([[8.0, 7.0], [9.0, 7.0]]), [[8, 6]]);
        assert_eq!(cells([[0.5, 0.5], [1.5, 1.5]]), [[0, 0], [0, 1], [1, 1]]);
        assert_eq!(cells([[0.5, 1.5], [1.5, 0.5]]), [[0, 1], [1, 0], [1, 1]]);
    }

    #[test]
    fn an_area_takes_the_centres_that_a_ray_finds_inside() {
        trials(2000, |rng| {
            let on_halves = rng.bool();
            let corner = |_| anywhere(rng).map(|place| if on_halves { (place * 2.0).round() / 2.0 } else { place });
            let corners: Vec<Point> = (0..6).map(corner).collect();
            let holds = |[x, y]: Point| {
                let crossed = edges(&corners, true).filter(|[a, b]| (a[1] <= y) != (b[1] <= y));
                crossed.filter(|[a, b]| a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) > x + 1e-9).count() % 2 == 1
            };
            let mut cells = BTreeSet::new();
            area(&corners, SIZE, |row, cols| cells.extend(cols.map(|col| [col, row])));
            assert_eq!(cells, cells_where(holds));
        });
    }
}
