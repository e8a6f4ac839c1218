//! The room that marks and labels have taken, so that no label covers another or leaves the picture.

use rustc_hash::FxHashMap;

/// A place in pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

/// An upright rectangle in pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Rectangle {
    pub(super) left: f64,
    pub(super) top: f64,
    pub(super) right: f64,
    pub(super) bottom: f64,
}

impl Rectangle {
    pub(super) fn around(centre: Point, width: f64, height: f64) -> Self {
        let (left, top) = (centre.x - width / 2.0, centre.y - height / 2.0);
        Self { left, top, right: left + width, bottom: top + height }
    }

    fn meets(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    fn holds(self, inner: Self) -> bool {
        self.left <= inner.left && inner.right <= self.right && self.top <= inner.top && inner.bottom <= self.bottom
    }

    /// The squares of a coarse grid that it touches.
    fn squares(self) -> impl Iterator<Item = (i32, i32)> {
        let span = |from: f64, to: f64| (from / 32.0).floor() as i32..=(to / 32.0).floor() as i32;
        span(self.left, self.right).flat_map(move |x| span(self.top, self.bottom).map(move |y| (x, y)))
    }
}

pub(super) struct Space {
    bounds: Rectangle,
    taken: FxHashMap<(i32, i32), Vec<Rectangle>>,
}

impl Space {
    pub(super) fn new(bounds: Rectangle) -> Self {
        Self { bounds, taken: FxHashMap::default() }
    }

    pub(super) fn is_free(&self, wanted: Rectangle) -> bool {
        !wanted.squares().filter_map(|square| self.taken.get(&square)).flatten().any(|other| other.meets(wanted))
    }

    pub(super) fn take(&mut self, rectangle: Rectangle) {
        rectangle.squares().for_each(|square| self.taken.entry(square).or_default().push(rectangle));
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
        let footprint = |centre| Rectangle::around(centre, width + 1.0, height + 1.0);
        let mut places = (clearance == 0.0).then_some(anchor).into_iter().chain(around);
        let centre = places.find(|&centre| self.bounds.holds(footprint(centre)) && self.is_free(footprint(centre)))?;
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
        let bounds = Rectangle { left: 0.0, top: 0.0, right: 300.0, bottom: 200.0 };
        trials(100, |rng| {
            let mut space = Space::new(bounds);
            let mut placed: Vec<Rectangle> = Vec::new();
            for _ in 0..60 {
                let anchor = Point { x: rng.f64() * 300.0, y: rng.f64() * 200.0 };
                let size = (10.0 + rng.f64() * 90.0, 16.0);
                if let Some(centre) = space.place(anchor, f64::from(rng.u8(..12)), rng.f64() * 360.0, size) {
                    let label = Rectangle::around(centre, size.0, size.1);
                    assert!(bounds.holds(label) && !placed.iter().any(|other| other.meets(label)));
                    placed.push(label);
                }
            }
            assert!(placed.len() >= 15);
        });
    }
}
