//! The room that marks and labels have taken, so that no label covers another or leaves the picture.

use kurbo::{Point, Rect};
use rustc_hash::FxHashMap;

/// Whether two rectangles share more than an edge.
fn meet(one: Rect, other: Rect) -> bool {
    one.x0 < other.x1 && other.x0 < one.x1 && one.y0 < other.y1 && other.y0 < one.y1
}

/// The squares of a coarse grid that `rect` touches.
fn squares(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
    let span = |from: f64, to: f64| (from / 32.0).floor() as i32..=(to / 32.0).floor() as i32;
    span(rect.x0, rect.x1).flat_map(move |x| span(rect.y0, rect.y1).map(move |y| (x, y)))
}

pub(super) struct Space {
    bounds: Rect,
    taken: FxHashMap<(i32, i32), Vec<Rect>>,
}

impl Space {
    pub(super) fn new(bounds: Rect) -> Self {
        Self { bounds, taken: FxHashMap::default() }
    }

    pub(super) fn is_free(&self, wanted: Rect) -> bool {
        !squares(wanted).filter_map(|square| self.taken.get(&square)).flatten().any(|other| meet(*other, wanted))
    }

    pub(super) fn take(&mut self, rectangle: Rect) {
        squares(rectangle).for_each(|square| self.taken.entry(square).or_default().push(rectangle));
    }

    /// Takes room for a label on `anchor` or beside it, `clearance` away, and gives the label's centre. Sides towards
    /// `heading`, in degrees, are tried first.
    pub(super) fn place(&mut self, anchor: Point, clearance: f64, heading: f64, size: (f64, f64)) -> Option<Point> {
        let (width, height) = size;
        let beside = |gap: f64, turn: f64| {
            let (right, up) = (((heading / 90.0).round() * 90.0 + turn).to_radians()).sin_cos();
            let gap = if turn % 90.0 == 0.0 { gap } else { gap * 0.75 };
            Point { x: anchor.x + right.round() * (gap + width / 2.0), y: anchor.y - up.round() * (gap + height / 2.0) }
        };
        let turns = [0.0, 90.0, -90.0, 45.0, -45.0, 135.0, -135.0, 180.0];
        let around = [2.0, 8.0].into_iter().flat_map(|extra| turns.map(|turn| beside(clearance + extra, turn)));
        let footprint = |centre| Rect::from_center_size(centre, (width + 1.0, height + 1.0));
        let mut places = (clearance == 0.0).then_some(anchor).into_iter().chain(around);
        let centre =
            places.find(|&centre| self.bounds.contains_rect(footprint(centre)) && self.is_free(footprint(centre)))?;
        self.take(footprint(centre));
        Some(centre)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::trials;

    #[test]
    fn labels_neither_meet_nor_leave_the_picture() {
        let bounds = Rect::new(0.0, 0.0, 300.0, 200.0);
        trials(100, |rng| {
            let mut space = Space::new(bounds);
            let mut placed: Vec<Rect> = Vec::new();
            for _ in 0..60 {
                let anchor = Point { x: rng.f64() * 300.0, y: rng.f64() * 200.0 };
                let size = (10.0 + rng.f64() * 90.0, 16.0);
                if let Some(centre) = space.place(anchor, f64::from(rng.u8(..12)), rng.f64() * 360.0, size) {
                    let label = Rect::from_center_size(centre, size);
                    assert!(bounds.contains_rect(label) && !placed.iter().any(|other| meet(*other, label)));
                    placed.push(label);
                }
            }
            assert!(placed.len() >= 15);
        });
    }
}
