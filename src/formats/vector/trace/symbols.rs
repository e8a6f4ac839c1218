//! Symbols without an arc: sliding and folding doors, sills and windows. Lines that touch are one symbol.

use std::collections::BTreeMap;

use floorsight_geometry::near::{Near, PARALLEL, along};
use kurbo::{Affine, Line, Point, Rect, Vec2};

use super::doors::{TOUCH, fit};
use super::walls::Walls;
use crate::formats::vector::linework::bounds;
use crate::partition::Partition;

/// In metres: the narrowest and the widest opening, and the deepest symbol that lies within its wall.
const NARROWEST: f64 = 0.45;
const WIDEST: f64 = 40.0;
const DEEPEST: f64 = 0.65;

/// In metres: how far a sliding door that is drawn half open may be from its jamb.
const SLIDE: f64 = 1.0;

/// In metres: how far the view is open from a window in an outer wall.
const VIEW: f64 = 12.0;

pub(super) struct Symbol {
    pub(super) lines: Vec<Line>,
    /// From the frame in which its longest line is level.
    turn: Affine,
    /// In that frame, with the longer side level.
    extent: Rect,
}

/// Gathers the lines that come within `reach` of one another.
pub(super) fn gather(lines: Vec<Line>, reach: f64) -> Vec<Symbol> {
    let near = Near::new(lines, 0.25);
    let mut same = Partition::new(near.lines.len());
    for (id, line) in (0..).zip(&near.lines) {
        [line.p0, line.p1]
            .into_iter()
            .flat_map(|end| near.within(end, reach))
            .for_each(|other| _ = same.join(id, other as u32));
    }
    let mut symbols: BTreeMap<u32, Vec<Line>> = BTreeMap::new();
    (0..).zip(&near.lines).for_each(|(id, &line)| symbols.entry(same.find(id)).or_default().push(line));
    symbols.into_values().map(Symbol::new).collect()
}

impl Symbol {
    fn new(lines: Vec<Line>) -> Self {
        let longest = lines.iter().map(|line| line.p1 - line.p0).max_by(|a, b| a.hypot2().total_cmp(&b.hypot2()));
        Self::turned(lines, longest.unwrap_or(Vec2::new(1.0, 0.0)).atan2())
    }

    fn turned(lines: Vec<Line>, angle: f64) -> Self {
        let extent = |angle: f64| {
            bounds(lines.iter().flat_map(|line| [line.p0, line.p1]).map(|end| Affine::rotate(-angle) * end))
        };
        let is_upright = extent(angle).is_some_and(|extent| extent.height() > extent.width());
        let angle = if is_upright { angle + std::f64::consts::FRAC_PI_2 } else { angle };
        Self { turn: Affine::rotate(angle), extent: extent(angle).unwrap_or_default(), lines }
    }

    pub(super) fn centre(&self) -> Point {
        self.turn * self.extent.center()
    }

    /// The line along its middle.
    pub(super) fn axis(&self) -> Line {
        let y = self.extent.center().y;
        self.turn * Line::new((self.extent.x0, y), (self.extent.x1, y))
    }

    fn depth(&self) -> f64 {
        self.extent.height()
    }

    /// The closed line around it.
    pub(super) fn outline(&self) -> [Point; 5] {
        let Rect { x0, y0, x1, y1 } = self.extent;
        [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)].map(|corner| self.turn * Point::from(corner))
    }

    /// Whether it is long and thin, as what lies in a wall is.
    pub(super) fn is_flat(&self) -> bool {
        self.depth() <= DEEPEST && self.extent.width() >= 1.2 * self.depth()
    }

    /// A window has several lines from jamb to jamb, and none of the shorter panels of a sliding door.
    pub(super) fn looks_like_window(&self) -> bool {
        let way = (self.axis().p1 - self.axis().p0).normalize();
        let level = self.lines.iter().filter(|line| way.cross(line.p1 - line.p0).abs() < PARALLEL * line.length());
        let share = |line: &Line| line.length() / self.extent.width();
        let whole: Vec<f64> =
            level.clone().filter(|line| share(line) > 0.8).map(|line| way.cross(line.p0 - self.centre())).collect();
        let spread = whole.iter().copied().fold(f64::MIN, f64::max) - whole.iter().copied().fold(f64::MAX, f64::min);
        let has_panels = level.map(share).any(|share| (0.3..0.8).contains(&share));
        self.is_flat() && spread > TOUCH && (!has_panels || whole.len() >= 3)
    }

    /// The line across the opening that this symbol of a door stands in.
    pub(super) fn doorway(&self, walls: &Walls) -> Option<Line> {
        if !(NARROWEST..WIDEST).contains(&self.extent.width()) {
            return None;
        }
        if self.is_flat() && self.depth() < self.extent.width() / 3.0 {
            return Some(between_jambs(walls, self.axis()));
        }
        // Its leaves stand out into the room, so the opening is a side of it, in its own frame or in that of the wall.
        let wall = walls.near.within(self.centre(), self.extent.width()).map(|id| walls.near.lines[id]);
        let wall = wall.max_by(|a, b| a.length().total_cmp(&b.length()));
        let squared = wall.map(|wall| Self::turned(self.lines.clone(), (wall.p1 - wall.p0).atan2()));
        let sides = [Some(self), squared.as_ref()].into_iter().flatten().flat_map(|symbol| {
            let corners = symbol.outline();
            (0..4).map(move |side| Line::new(corners[side], corners[side + 1]))
        });
        let fits = sides.filter(|side| side.length() >= NARROWEST).map(|side| (fit(walls, side), side));
        fits.filter(|&(fit, _)| fit >= 3.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, side)| side)
    }
}

/// The gap in the walls that `panel` lies in or slides over. If it lies in none, `panel` itself.
fn between_jambs(walls: &Walls, panel: Line) -> Line {
    let way = (panel.p1 - panel.p0).normalize();
    let track = Line::new(panel.p0 - way * SLIDE, panel.p1 + way * SLIDE);
    let points: Vec<(Point, bool)> = along(track, 0.02).map(|point| (point, walls.clearance(point) > TOUCH)).collect();
    let gaps = points
        .chunk_by(|one, next| one.1 == next.1)
        .filter(|run| run[0].1)
        .map(|run| Line::new(run[0].0, run[run.len() - 1].0));
    let overlap = |gap: &Line| way.dot(gap.p1 - panel.p0).min(panel.length()) - way.dot(gap.p0 - panel.p0).max(0.0);
    let gap = gaps.filter(|gap| overlap(gap) > 0.2 * panel.length()).max_by(|a, b| overlap(a).total_cmp(&overlap(b)));
    let end = |found: Point, own: Point, out: Vec2| {
        if found.distance(own + out * SLIDE) < 1e-6 { own } else { found + out * TOUCH }
    };
    let line = gap.map(|gap| Line::new(end(gap.p0, panel.p0, -way), end(gap.p1, panel.p1, way)));
    line.filter(|line| line.length() >= NARROWEST).unwrap_or(panel)
}

/// The `lines` that look like the panes of windows: two or more side by side, which carry an outer wall on across a gap.
pub(super) fn panes(walls: &Walls, lines: impl Iterator<Item = Line>) -> Vec<Line> {
    let carries_on = |line: &Line| {
        let way = (line.p1 - line.p0).normalize();
        let is_wall =
            |step: f64| walls.clearance(line.p0 - way * step).max(walls.clearance(line.p1 + way * step)) < TOUCH;
        let inner = Line::new(line.p0 + way * 0.2, line.p1 - way * 0.2);
        line.length() >= NARROWEST
            && [0.05, 0.2, 0.35].into_iter().all(is_wall)
            && along(inner, 0.1).all(|point| walls.clearance(point) > TOUCH)
    };
    let looks_out = |line: &Line| {
        let (middle, across) = (line.midpoint(), (line.p1 - line.p0).normalize().turn_90());
        let view = |way: Vec2| along(Line::new(middle + way * 0.3, middle + way * VIEW), TOUCH);
        [across, -across].into_iter().any(|way| view(way).all(|point| walls.clearance(point) > TOUCH))
    };
    let near = Near::new(lines.filter(carries_on).filter(looks_out).collect(), 1.0);
    let has_twin = |&line: &Line| !near.beside(line, 0.01..0.18).is_empty();
    near.lines.iter().copied().filter(has_twin).collect()
}
