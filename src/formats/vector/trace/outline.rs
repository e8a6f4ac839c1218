//! From pixels back to the corners of areas.

use kurbo::{Line, Point};

use super::field::Field;
use crate::formats::near::distance;

/// How far an outline may stray from the pixels' edges, in pixels.
const SLACK: f64 = 0.9;

/// One outline for each connected part of `mask`, whose edge pixels must be clear.
pub(super) fn outlines(field: Field, mask: &[bool]) -> Vec<Vec<Point>> {
    let width = field.size[0];
    let (parts, count) = field.spaces(|at| mask[at]);
    let (mut rings, mut is_followed) = (vec![Vec::new(); count], field.blank());
    for start in width..mask.len() {
        if mask[start] && !mask[start - width] && !is_followed[start] {
            let ring = simplified(&follow(field, mask, start, &mut is_followed), SLACK * field.pixel);
            rings[parts[start] as usize].extend((ring.len() > 3).then_some(ring));
        }
    }
    let mut areas: Vec<Vec<Point>> = rings.iter().map(|rings| joined(rings)).filter(|area| !area.is_empty()).collect();
    areas.iter_mut().for_each(|corners| _ = corners.pop());
    areas
}

/// Closed `rings` as one outline that encloses the same by the even-odd rule: each is reached from the first by a
/// line that is gone along twice.
pub(super) fn joined(rings: &[Vec<Point>]) -> Vec<Point> {
    let Some((first, others)) = rings.split_first() else { return Vec::new() };
    first.iter().chain(others.iter().flat_map(|ring| ring.iter().chain(&first[..1]))).copied().collect()
}

/// The corners met in walking along the lower edge of `start` and on, with the set pixels on the left.
fn follow(field: Field, mask: &[bool], start: usize, is_followed: &mut [bool]) -> Vec<Point> {
    let width = field.size[0];
    // Right, up, left and down, and the corner of a pixel at which a walk along it that way ends.
    let steps = [1, width as isize, -1, -(width as isize)];
    let ends = [[1, 0], [1, 1], [0, 1], [0, 0]];
    let is_set = |at: usize| mask.get(at) == Some(&true);
    let (mut at, mut way, mut corners) = (start, 0, Vec::new());
    loop {
        is_followed[at] |= way == 0;
        let ahead = at.wrapping_add_signed(steps[way]);
        let round_the_corner = ahead.wrapping_add_signed(steps[(way + 3) % 4]);
        if is_set(ahead) && !is_set(round_the_corner) {
            at = ahead;
        } else {
            corners.push(field.in_metres([(at % width + ends[way][0]) as f64, (at / width + ends[way][1]) as f64]));
            (at, way) = if is_set(ahead) { (round_the_corner, (way + 3) % 4) } else { (at, (way + 1) % 4) };
        }
        if (at, way) == (start, 0) {
            corners.push(corners[0]);
            return corners;
        }
    }
}

/// `line` without the points that lie within `slack` of what is left, by the method of Douglas and Peucker.
pub(super) fn simplified(line: &[Point], slack: f64) -> Vec<Point> {
    /// A longer stretch is halved first, which bounds the time on a spiral.
    const LONGEST: usize = 4096;
    let (mut kept, mut stretches) = (vec![line[0]], vec![(0, line.len() - 1)]);
    while let Some((first, last)) = stretches.pop() {
        let strays = (first + 1..last).map(|at| (distance(line[at], Line::new(line[first], line[last])), at));
        let split = if last - first > LONGEST {
            Some((f64::MAX, first.midpoint(last)))
        } else {
            strays.max_by(|a, b| a.0.total_cmp(&b.0))
        };
        match split.filter(|&(stray, _)| stray > slack) {
            Some((_, at)) => stretches.extend([(at, last), (first, at)]),
            None => kept.push(line[last]),
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use kurbo::Rect;

    use super::*;
    use crate::testing::trials;

    #[test]
    fn outlines_fill_as_their_pixels_away_from_the_edges() {
        trials(100, |rng| {
            let field = Field::over(Rect::new(0.0, 0.0, 4.0, 4.0));
            let (mut mask, mut again) = (field.blank(), field.blank());
            field.fill(
                &mut mask,
                &Vec::from_iter((0..9).map(|_| Point::new(0.2 + 3.6 * rng.f64(), 0.2 + 3.6 * rng.f64()))),
            );
            outlines(field, &mask).iter().for_each(|corners| field.fill(&mut again, corners));
            let depths = [true, false].map(|side| field.distances(|at| mask[at] == side));
            assert!(
                (0..mask.len())
                    .all(|at| mask[at] == again[at] || f64::from(depths[0][at] + depths[1][at]) < 2.0 * field.pixel)
            );
        });
    }
}
