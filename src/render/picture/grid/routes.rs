//! People and their routes: the doors that they open, where they are watched, and who is trapped.

use std::cmp::Reverse;
use std::fmt::Write;

use fixedbitset::FixedBitSet;
use floorsight_base::sort::SortOn;
use rustc_hash::FxHashSet;

use super::outline::Region;
use crate::analysis::{EscapeAnswer, OpenedDoor, Place, SneakAnswer};
use crate::plan::{Cell, Direction, Kind, Plan};
use crate::render::picture::badges::{self, arrowhead, cross, person};
use crate::render::picture::list::{Figure, round};
use crate::render::picture::paint::{Colour, Paint, Stroke};
use crate::render::picture::palette::{self, GREEN, INK, ORANGE, RED, WHITE};
use crate::render::picture::scene::{Label, Level, Look, Scene, tag};
use crate::render::walks::middle;
use crate::render::words;

/// Beyond this many, the labels of doors or people would hide the floor.
const MOST_LABELS: usize = 120;

/// Routes whose lines take more path data than this are drawn as the cells that they pass.
const MOST_ROUTE_BYTES: usize = 1 << 20;

/// Beyond this many marks of one kind, they are thinned out to about this many pixels apart.
const MOST_MARKS: usize = 20_000;
const MARK_SPACING: f64 = 6.0;

/// Whether a path of `paths` leaves the grid of `plan`.
pub(in crate::render) fn leave_grid<'a>(plan: &Plan, paths: impl Iterator<Item = &'a Option<Vec<Cell>>>) -> bool {
    paths.flatten().flatten().any(|&cell| plan.index(cell).is_none())
}

impl Scene<'_> {
    /// Who gets out, who is trapped, and the sealed rooms.
    pub(in crate::render) fn escapees(&mut self, answer: &EscapeAnswer) -> &mut Self {
        let starts = |free: bool| {
            let routes = answer.routes.iter().filter(|route| route.path.is_some() == free);
            routes.map(|route| route.start).collect::<Vec<_>>()
        };
        let trapped = starts(false);
        let empty: Vec<Cell> =
            answer.sealed_rooms.iter().copied().filter(|at| trapped.binary_search(at).is_err()).collect();
        self.people(&starts(true)).stuck(&trapped, "trapped", true).stuck(&empty, "sealed room", false)
    }

    pub(in crate::render) fn ways_out(&mut self, answer: &EscapeAnswer) -> &mut Self {
        let paths: Vec<_> = answer.routes.iter().filter_map(|route| route.path.as_deref()).collect();
        self.routes(&paths, GREEN, None, "way out");
        self
    }

    /// The starts and the goal of the least-watched routes.
    pub(in crate::render) fn sneak_ends(&mut self, answer: &SneakAnswer) -> &mut Self {
        let starts = |reached: bool| {
            let routes = answer.routes.iter().filter(|route| route.path.is_some() == reached);
            routes
                .filter_map(|route| {
                    route.start.or_else(|| Some(middle(self.plan, answer.body_cells, route.path.as_ref()?)[0]))
                })
                .collect::<Vec<_>>()
        };
        let [reached, cut_off] = [true, false].map(starts);
        let zones: Vec<Place> = answer.routes.iter().filter_map(|route| route.zone.clone().map(Place::Zone)).collect();
        self.starts(&zones).goals(&answer.to);
        self.people(&reached).stuck(&cut_off, "no route", true)
    }

    /// The least-watched routes, with the stretches that a camera sees.
    pub(in crate::render) fn sneak_routes(&mut self, answer: &SneakAnswer) -> &mut Self {
        let (plan, paths) = (self.plan, answer.shown_paths(self.plan));
        let paths: Vec<_> = paths.iter().map(Vec::as_slice).collect();
        self.routes(&paths, INK, Some(&|cell| answer.is_watched(plan, cell)), "least-watched route");
        self
    }

    pub(in crate::render) fn people(&mut self, cells: &[Cell]) -> &mut Self {
        let radius = self.mark_radius(cells.len() * 2) * 0.9;
        let content = person(radius);
        for cell in self.apart(cells) {
            self.mark(self.frame.centre(cell), radius, content.clone());
            self.key(person(8.0), "person");
        }
        self
    }

    /// Numbers the plan's people, as the report's table of routes does.
    pub(in crate::render) fn people_numbers(&mut self) -> &mut Self {
        let people = &self.plan.people;
        let radius = self.mark_radius(people.len() * 2);
        for (index, &cell) in people.iter().enumerate().filter(|_| people.len() <= MOST_LABELS) {
            self.label(Label { firm: true, ..Label::new(self.frame.centre(cell), radius, words::person(index), INK) });
        }
        self
    }

    /// Of `cells`, the first in each square of a few pixels. More marks would only cover each other.
    fn apart(&self, cells: &[Cell]) -> Vec<Cell> {
        if cells.len() <= MOST_MARKS {
            return cells.to_vec();
        }
        let side = (MARK_SPACING / self.frame.scale).ceil() as i32;
        let mut taken = FxHashSet::default();
        cells.iter().copied().filter(|cell| taken.insert((cell.row / side, cell.col / side))).collect()
    }

    /// Crosses out the places with no way on, and calls each `word`. Those that hold a person are `filled`.
    fn stuck(&mut self, cells: &[Cell], word: &str, filled: bool) -> &mut Self {
        let radius = self.mark_radius(cells.len());
        for cell in self.apart(cells) {
            let at = self.frame.centre(cell);
            self.mark(at, radius, cross(radius, filled));
            self.key(cross(8.0, filled), word);
            if cells.len() <= MOST_LABELS / 10 {
                let look = if filled { Look::Filled } else { Look::Plate };
                self.label(Label { look, ..Label::new(at, radius, word.to_owned(), RED) });
            }
        }
        self
    }

    /// The doors to open, each with the number of people who pass it.
    pub(in crate::render) fn opened_doors(&mut self, answer: &EscapeAnswer) -> &mut Self {
        let doors = &answer.doors;
        let region = Region::of(doors.iter().flat_map(|door| door.cells.iter().copied()).collect());
        self.area(Level::Zones, &region, palette::OPENED_DOOR.thinned(self.frame.scale.max(1.0)), "door to open");
        let mut busiest: Vec<&OpenedDoor> = doors.iter().collect();
        busiest.sort_on(|door| Reverse(door.people));
        if doors.len() > MOST_LABELS {
            // Doors in a row have the same number, and one label can stand for them.
            busiest.dedup_by_key(|door| door.people);
            busiest.truncate(MOST_LABELS / 3);
        }
        for door in busiest {
            let text = match self.name(door.name.as_deref()).filter(|_| doors.len() <= MOST_LABELS / 4) {
                Some(name) => format!("{name} ×{}", door.people),
                None => format!("×{}", door.people),
            };
            let at = self.frame.centre(door.cells[door.cells.len() - 1]);
            // Along the wall that the door is in, where no route runs.
            let in_level_wall =
                !matches!(self.plan.kind(door.cells[0].step(Direction::Left)), Kind::Floor | Kind::Outside);
            let label = Label::new(at, self.frame.scale / 2.0 + 1.0, text, GREEN);
            self.label(Label { side: if in_level_wall { 90.0 } else { 180.0 }, ..label });
            self.key(tag("×2", GREEN, Look::Plate), "people through the door");
        }
        self
    }

    /// Draws `paths` as lines with an arrowhead. The cells of them that are `watched` become a thick band.
    pub(super) fn routes(
        &mut self,
        paths: &[&[Cell]],
        colour: Colour,
        watched: Option<&dyn Fn(Cell) -> bool>,
        key: &str,
    ) {
        if paths.is_empty() {
            return;
        }
        let (lines, steps) = merge(self.plan, paths);
        let width = (self.frame.scale / 5.0).clamp(if paths.len() > MOST_LABELS { 1.4 } else { 2.0 }, 3.0);
        self.key(badges::arrow(colour), key);
        if lines.len() > MOST_ROUTE_BYTES {
            // So many lines would run into each other.
            let walked = || steps.iter().map(|&[_, cell]| cell);
            let watched = walked().filter(|&cell| watched.is_some_and(|is_watched| is_watched(cell)));
            self.fill(Level::Routes, &Region::of(walked().collect()), Paint::solid(colour));
            return self.area(Level::Routes, &Region::of(watched.collect()), Paint::solid(ORANGE), "watched stretch");
        }
        self.line(&lines, Paint::line(WHITE.alpha(0xc0), width * 2.0).stroke(Stroke::Round));
        let band_width = (self.frame.scale * 0.45).clamp(width * 3.5, 20.0);
        let reach = (0.5 - band_width / 2.0 / self.frame.scale).max(0.0);
        let band = watched.map(|watched| watched_band(&steps, watched, reach));
        if let Some(band) = band.filter(|band| !band.is_empty()) {
            self.line(&band, Paint::line(ORANGE, band_width).stroke(Stroke::Square));
            self.key(badges::stretch(ORANGE, colour), "watched stretch");
        }
        self.line(&lines, Paint::line(colour, width).stroke(Stroke::Round));
        let mut ends = FxHashSet::default();
        for path in paths {
            if let [.., before, end] = path
                && ends.insert(*end)
            {
                let heading = f64::from(end.col - before.col).atan2(f64::from(before.row - end.row)).to_degrees();
                let head = arrowhead(heading, width * 3.6, colour, width * 1.5);
                self.add(Level::Headings, head.mark(self.frame.centre(*end)));
            }
        }
    }

    /// Strokes `path` through the cells' centres.
    fn line(&mut self, path: &str, paint: Paint) {
        self.add(Level::Routes, Figure::path(path, paint).moved((0.5, 0.5)));
    }
}

/// Path data along the `steps` between watched cells, and for `reach` cells along those from one to an unwatched cell.
fn watched_band(steps: &[[Cell; 2]], watched: impl Fn(Cell) -> bool, reach: f64) -> String {
    let mut band = String::new();
    for &[one, other] in steps {
        let (from, to) = if watched(one) { (one, other) } else { (other, one) };
        if watched(from) {
            let length = if watched(to) { 1.0 } else { reach };
            let [right, down] = [to.col - from.col, to.row - from.row].map(|cells| round(f64::from(cells) * length));
            _ = write!(band, "M{} {}l{right} {down}", from.col, from.row);
        }
    }
    band
}

/// Path data through the cells' corners that has each step of `paths` once, and those steps. A start is a step
/// on the spot.
fn merge(plan: &Plan, paths: &[&[Cell]]) -> (String, Vec<[Cell; 2]>) {
    // A bit for the step down and the step right from each cell of the grid and of the ring around it.
    let mut drawn = FixedBitSet::with_capacity(2 * (plan.rows + 2) * (plan.cols + 2));
    let bit = |from: Cell, to: Cell| {
        let Cell { row, col } = from.min(to);
        2 * ((row + 1) as usize * (plan.cols + 2) + (col + 1) as usize) + usize::from(from.row == to.row)
    };
    let (mut lines, mut steps) = (String::new(), Vec::new());
    for path in paths {
        steps.extend(path.first().map(|&start| [start; 2]));
        let mut pen = None;
        for leg in path.windows(2) {
            let (down, right) = ((leg[1].row - leg[0].row).signum(), (leg[1].col - leg[0].col).signum());
            let mut at = leg[0];
            while at != leg[1] {
                let from = at;
                let next = |at: Cell| Cell::new(at.row + down, at.col + right);
                while at != leg[1] && !drawn.put(bit(at, next(at))) {
                    steps.push([at, next(at)]);
                    at = next(at);
                }
                if at == from {
                    at = next(at);
                    continue;
                }
                if pen.replace(at) != Some(from) {
                    _ = write!(lines, "M{} {}", from.col, from.row);
                }
                _ = if down == 0 { write!(lines, "H{}", at.col) } else { write!(lines, "V{}", at.row) };
            }
        }
    }
    (lines, steps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::Symbol;

    #[test]
    fn steps_that_routes_share_are_drawn_once() {
        let plan = Plan::new(3, 5, vec![Symbol::FLOOR; 15], Symbol::built_in());
        let path = |corners: &[(i32, i32)]| corners.iter().map(|&(row, col)| Cell::new(row, col)).collect::<Vec<_>>();
        let (first, second) = (path(&[(0, 1), (1, 1), (1, 3), (-1, 3)]), path(&[(1, 4), (1, -1)]));
        let (lines, steps) = merge(&plan, &[&first, &second]);
        assert_eq!(lines, "M1 0V1H3V-1M4 1H3M1 1H-1");
        assert_eq!(steps.len(), 2 + 8);
        let band = watched_band(&steps, |cell| cell.row == 1 && cell.col >= 3, 0.25);
        assert_eq!(band, "M3 1l-0.25 0M3 1l0 -0.25M4 1l0 0M4 1l-1 0");
    }
}
