//! All the doors and windows of a sheet, joined to their walls.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;
use floorsight_geometry::Region;
use floorsight_geometry::near::Near;
use kurbo::Line;

use super::doors::{Swung, distinct, hung};
use super::solid::drawn;
use super::symbols::{self, Symbol};
use super::walls::Walls;
use crate::formats::vector::groups::Uses;
use crate::formats::vector::linework::{Linework, Mark, segments};
use crate::formats::vector::names::Use;

/// In metres: lines this close together are one symbol, and a frame this wide is made up with wall.
const SYMBOL: f64 = 0.06;
const JAMB: f64 = 0.35;

/// In metres: the narrowest window, and the widest space between two lines of glass that is glass too.
const PANE: f64 = 0.2;
const GLAZING: f64 = 0.3;

pub(super) struct Openings {
    pub(super) doors: Vec<Line>,
    windows: Vec<Symbol>,
    /// Glass that is not one flat window, as it is drawn.
    screens: Vec<Line>,
    /// Bits of wall from the ends of doors and windows to the walls that they stop short of.
    jambs: Vec<Line>,
}

impl Openings {
    /// With `is_mixed`, windows are looked for among those that nothing names.
    pub(super) fn find(linework: &Linework, uses: &Uses, walls: &Walls, swung: &Swung, is_mixed: bool) -> Self {
        let is_on_site = |line: &Line| walls.field.holds(line.p0) && walls.field.holds(line.p1);
        let lines = |kind| Vec::from_iter(uses.marks(linework, &[kind]).flat_map(Mark::segments).filter(is_on_site));
        let unexplained = |mut lines: Vec<Line>| {
            lines.retain(|&line| !swung.explains(line));
            lines
        };
        let (mut doors, mut glass) = (swung.doors.clone(), symbols::gather(lines(Use::Glass), SYMBOL));
        doors.sort_on(|door| Reverse(door.length()));
        let (windows, others): (Vec<_>, Vec<_>) =
            symbols::gather(unexplained(lines(Use::Opening)), SYMBOL).into_iter().partition(Symbol::looks_like_window);
        glass.extend(windows);
        if glass.is_empty() && is_mixed {
            glass = symbols::gather(unexplained(symbols::panes(walls, lines(Use::Unknown).into_iter())), 0.3);
        }
        let plain = symbols::gather(unexplained(lines(Use::Door)), SYMBOL);
        doors.extend(others.iter().chain(&plain).filter_map(|symbol| symbol.doorway(walls)));
        let glazing = Near::new(glass.iter().flat_map(|symbol| symbol.lines.clone()).collect(), 0.5);
        let (windows, screens): (Vec<_>, Vec<_>) =
            glass.into_iter().partition(|symbol| symbol.is_flat() && symbol.axis().length() >= PANE);
        let screens = screens.into_iter().flat_map(|symbol| symbol.lines).collect();
        let mut openings =
            Self { doors: hung(distinct(doors, 0.45), walls, &glazing), windows, screens, jambs: Vec::new() };
        openings.jambs = openings.jambs(walls);
        openings
    }

    fn glass(&self) -> impl Iterator<Item = Line> {
        let frames = self.windows.iter().flat_map(|window| Vec::from_iter(segments(&window.outline())));
        frames.chain(self.screens.iter().copied())
    }

    fn jambs(&self, walls: &Walls) -> Vec<Line> {
        let spans = Near::new(self.doors.iter().copied().chain(self.windows.iter().map(Symbol::axis)).collect(), 1.0);
        let screens = Near::new(self.screens.clone(), 0.5);
        let mut jambs = Vec::new();
        for (own, end) in spans.lines.iter().enumerate().flat_map(|(id, line)| [(id, line.p0), (id, line.p1)]) {
            let others =
                spans.within(end, JAMB).filter(|&id| id != own).flat_map(|id| [spans.lines[id].p0, spans.lines[id].p1]);
            let neighbour = others
                .filter(|other| other.distance(end) <= JAMB)
                .min_by(|a, b| a.distance(end).total_cmp(&b.distance(end)));
            let feet = [walls.near.nearest(end, JAMB).or_else(|| screens.nearest(end, JAMB)), neighbour];
            jambs.extend(
                feet.into_iter().flatten().filter(|foot| foot.distance(end) > 1e-3).map(|foot| Line::new(end, foot)),
            );
        }
        jambs
    }

    /// The lines that shut the openings.
    pub(super) fn barriers(&self) -> impl Iterator<Item = Line> {
        self.glass().chain(self.doors.iter().chain(&self.jambs).copied())
    }

    pub(super) fn windows(&self) -> Vec<Line> {
        let mut windows = Vec::from_iter(self.windows.iter().map(Symbol::axis));
        windows.sort_on(|window| Reverse((window.length() * 100.0).round() as u64));
        distinct(windows, 0.9)
    }

    /// The glass that is no window.
    pub(super) fn screens(&self) -> Region {
        let lines = Vec::from_iter(self.screens.iter().map(|line| drawn(&[line.p0, line.p1], 0.0)));
        Region::union_all(&lines).closed(GLAZING)
    }

    /// What the doors and windows take up as they are drawn.
    pub(super) fn region(&self) -> Region {
        let frames = Region::of_rings(self.windows.iter().map(|window| window.outline().to_vec()));
        let lines = self.doors.iter().chain(&self.jambs).copied().chain(self.windows.iter().map(Symbol::axis));
        Region::union_all(&Vec::from_iter(lines.map(|line| drawn(&[line.p0, line.p1], 0.0)).chain([frames])))
    }
}
