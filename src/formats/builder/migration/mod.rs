//! From a plan of shapes with no map to a building.
//!
//! The shapes are laid in their order, once, and what is left of each becomes items whose order means nothing. A shape
//! that no later one changes keeps its numbers.

mod entries;
mod layers;
mod rooms;
mod spans;

use floorsight_geometry::near::signed_area;
use floorsight_geometry::{Line, Point, Rect, Region, Vec2};

use self::layers::{HAIRLINE, Layer, Layers, Opening, is_nothing, stroke};
use super::shapes::{self, Figure};
use super::{Checked, LegendEntry, Part, PlanBuilder, whole_cells};
use crate::formats::numbers::Bounds;
use crate::plan::{DoorEntry, Kind, REACH, Shape, Sight, SolidEntry, WindowEntry, ZoneEntry};

/// A plan with more shapes stays a grid.
const MOST_SHAPES: usize = 20_000;

/// Where an item of a building came from.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::formats) struct Origin {
    /// The key of its list, and its place there.
    pub(in crate::formats) item: (&'static str, usize),
    /// The place of the shape that it came from.
    pub(in crate::formats) shape: usize,
}

/// The work in hand.
struct Migration<'a> {
    builder: &'a PlanBuilder,
    /// The point that the layers are measured from.
    middle: Vec2,
    /// The grid that the shapes were painted on, if the plan states it.
    frame: Option<Rect>,
    cell_size: f64,
    layers: Layers,
    warnings: &'a mut Vec<String>,
}

impl PlanBuilder {
    /// Whether it has no map, and something that only painting gave a meaning to.
    pub(in crate::formats) fn has_loose_shapes(&self) -> bool {
        self.map.is_none() && !(self.shapes.is_empty() && self.legend.is_empty())
    }

    /// The grid that `size` states, in whole cells.
    pub(super) fn frame(&self) -> Option<Rect> {
        let ([left, bottom], cell_size) = (self.origin.unwrap_or_default(), self.cell_size.unwrap_or(1.0));
        let [width, height] = self.size?.map(|metres| whole_cells(metres / cell_size) as f64 * cell_size);
        Some(Rect::new(left, bottom, left + width, bottom + height))
    }

    /// Around its frame and its shapes.
    fn extent(&self) -> Option<Rect> {
        let points = self.shapes.iter().flat_map(|it| it.line.iter().chain(&it.area).flatten().chain(&it.room));
        let zoned = self.zones.iter().flat_map(|zone| &zone.area);
        points.chain(zoned).map(|&[x, y]| Rect::new(x, y, x, y)).chain(self.frame()).reduce(|all, one| all.union(one))
    }

    /// Why its shapes can only be painted on a grid, if so.
    pub(super) fn reason_for_grid(&self) -> Option<&'static str> {
        let reasons = [
            (self.cameras.iter().any(|camera| camera.ray_type.is_some()), "a camera has a `type`"),
            (self.shapes.len() > MOST_SHAPES, "it has over 20000 shapes"),
            (self.extent().is_some_and(|all| all.size().max_side() > 1.9 * REACH), "it spans over 17 km"),
        ];
        reasons
            .into_iter()
            .find(|&(holds, _)| holds && self.size.is_some() && self.first_item().is_none())
            .map(|it| it.1)
    }

    /// Turns its shapes into the items of a building, unless it is a grid.
    pub(in crate::formats) fn migrate(&mut self, warnings: &mut Vec<String>) -> Checked<()> {
        if !self.has_loose_shapes() || self.reason_for_grid().is_some() {
            return Ok(());
        }
        self.check_frame()?;
        let legend = self.symbols()?;
        let figures = shapes::check(&legend, &self.shapes)?;
        let middle = self.extent().unwrap_or_default().center().round().to_vec2();
        for (part, shape) in Part::items("shape", &self.shapes) {
            let mut points = shape.line.iter().chain(&shape.area).flatten();
            if let Some([x, y]) = points.find(|[x, y]| (x - middle.x).abs().max((y - middle.y).abs()) > REACH) {
                return Err(part.refuse("", format!("[{x}, {y}] is too far from the rest of the building")));
            }
            part.number("width", shape.width.filter(|&width| width > HAIRLINE), Bounds::THICKNESS)?;
        }
        let (frame, cell_size) = (self.frame().map(|frame| frame - middle), self.cell_size.or(self.size.map(|_| 1.0)));
        let layers = Layers::default();
        let mut work =
            Migration { builder: self, middle, frame, cell_size: cell_size.unwrap_or(0.25), layers, warnings };
        work.lay_items()?;
        for (at, (id, figure)) in figures.into_iter().enumerate() {
            let symbol = id.map(|id| &legend[usize::from(id)]).map(|symbol| {
                let listed = self.legend.iter().find(|(text, _)| *text == symbol.text).map(|(_, entry)| entry.clone());
                let plain = LegendEntry { person: symbol.person.then_some(true), ..LegendEntry::new(symbol.kind) };
                (listed.as_ref().map(|_| symbol.text.as_str()), listed.unwrap_or(plain))
            });
            work.lay(at, symbol, figure);
        }
        *self = Self { cell_size, ..work.finish() };
        self.pin_cameras();
        Ok(())
    }
}

impl Migration<'_> {
    fn point(&self, [x, y]: [f64; 2]) -> Point {
        Point::new(x, y) - self.middle
    }

    fn points(&self, points: &[[f64; 2]]) -> Vec<Point> {
        let mut points = Vec::from_iter(points.iter().map(|&point| self.point(point)));
        points.dedup_by(|one, other| one.distance(*other) < spans::ALONG);
        points
    }

    /// The centre of the cell that holds `point`.
    fn cell_centre(&self, point: Point) -> Point {
        let corner = self.frame.map_or(Point::ZERO - self.middle, |frame| frame.origin());
        corner + (((point - corner) / self.cell_size).floor() + Vec2::new(0.5, 0.5)) * self.cell_size
    }

    /// Where the shape at `at` lies. A line is at least `thickness` wide.
    fn outline(&mut self, at: usize, figure: Figure, thickness: f64) -> Layer<()> {
        let (region, runs, is_whole) = match figure {
            Figure::Line { points, width } => match self.points(points) {
                dot if dot.len() == 1 => {
                    let side = width.max(thickness);
                    (Region::rect(Rect::from_center_size(dot[0], (side, side))), None, false)
                }
                run => (Region::stroke(&run, width.max(thickness)), Some(vec![run]), true),
            },
            Figure::Area(corners) => {
                let ring = self.points(corners);
                let wound = signed_area(&ring);
                let region = Region::even_odd(&[ring]);
                let is_simple = region.rings().count() == 1 && (wound.abs() - region.area()).abs() < 1e-3;
                (region, None, is_simple)
            }
            Figure::Room(point) => {
                let own = self.point(point);
                let room = self.layers.room([own, self.cell_centre(own)], self.cell_size);
                self.warnings.extend(room.is_none().then(|| shapes::no_room(at, point)));
                (room.unwrap_or_default(), None, false)
            }
        };
        Layer { entry: (), shape: Some(at), region, runs, is_whole }
    }

    /// Lays the shape at `at`. Its `symbol` comes with its text if the plan's own legend lists it.
    fn lay(&mut self, at: usize, symbol: Option<(Option<&str>, LegendEntry)>, figure: Figure) {
        let shape = &self.builder.shapes[at];
        // A line that only says where cameras hang must reach the mounts, which stand off the wall.
        let thickness = if symbol.is_some() { HAIRLINE } else { self.cell_size.max(0.25) };
        let mut outline = self.outline(at, figure, thickness);
        let keeps_solids = shape.floor_only == Some(true) || shape.room.is_some();
        let kind = symbol.as_ref().map(|(_, entry)| entry.kind);
        if keeps_solids && (outline.runs.is_none() || kind == Some(Kind::Floor)) {
            outline.clip(&self.layers.floor);
        }
        let region = outline.region.clone();
        if is_nothing(&region) {
            return;
        }
        if shape.mount.is_some() || symbol.as_ref().is_some_and(|(_, entry)| entry.mount.is_some()) {
            let others = self.layers.marks.iter_mut().filter(|mark| Some(mark.entry) != shape.mount);
            others.for_each(|mark| mark.cut(&region));
        }
        let is_as_given = outline.is_whole && shape.area.is_some();
        let mark = |entry| Layer { entry, shape: Some(at), region: region.clone(), runs: None, is_whole: is_as_given };
        self.layers.marks.extend(shape.mount.map(mark));
        let Some((text, entry)) = symbol else { return };
        self.layers.people.retain(|&(_, person)| !region.contains(person));
        match entry.kind {
            Kind::Floor => self.lay_floor(shape, text, &entry, outline, keeps_solids),
            Kind::Wall | Kind::Glass => self.lay_solid(shape, &entry, outline, keeps_solids),
            Kind::Door => self.lay_door(at, &entry, outline),
            Kind::Outside => {
                self.layers.erase(&region);
                if !keeps_solids {
                    self.layers.clear(&region);
                }
            }
        }
    }

    fn lay_floor(
        &mut self,
        shape: &Shape,
        text: Option<&str>,
        entry: &LegendEntry,
        mut outline: Layer<()>,
        keeps_solids: bool,
    ) {
        let is_dot = shape.line.as_ref().is_some_and(|line| self.points(line).len() == 1);
        if entry.person == Some(true) && is_dot {
            return self.layers.people.extend(outline.shape.map(|at| (at, outline.region.centroid())));
        }
        if !keeps_solids {
            self.layers.clear(&outline.region);
        }
        self.frame.into_iter().for_each(|frame| outline.clip(&Region::rect(frame)));
        let symbol = text.filter(|text| !["#", "+", "=", " ", "@"].contains(text)).map(str::to_owned);
        let LegendEntry { name, weight, mount, person, .. } = entry.clone();
        let area = shape.area.clone().unwrap_or_default();
        let entry = ZoneEntry { name, symbol, area, weight, mount, person, ..ZoneEntry::asking(entry.demands()) };
        let is_whole = outline.is_whole && shape.area.is_some();
        self.layers.add_zone(Layer { entry, shape: outline.shape, region: outline.region, runs: None, is_whole });
    }

    fn lay_solid(&mut self, shape: &Shape, entry: &LegendEntry, outline: Layer<()>, keeps_solids: bool) {
        let Layer { shape: at, mut region, mut runs, mut is_whole, .. } = outline;
        let (name, sight) = (entry.name.clone(), (entry.kind == Kind::Glass).then_some(Sight::Clear));
        let thickness = runs.as_ref().map(|_| shape.width.unwrap_or(0.0).max(HAIRLINE));
        let panes = segments(&runs).filter(|_| sight.is_some() && !keeps_solids);
        let (windows, others): (Vec<Line>, Vec<Line>) = panes.partition(|&pane| self.layers.is_in_wall(pane));
        if !windows.is_empty() {
            let window = Opening::Window(WindowEntry { name: name.clone(), sight, ..WindowEntry::default() });
            windows.into_iter().for_each(|pane| self.layers.add_opening(opening(window.clone(), at, pane)));
            let left = Vec::from_iter(others.into_iter().map(|pane| vec![pane.p0, pane.p1]));
            (region, runs, is_whole) = (stroke(&left, thickness.unwrap_or(HAIRLINE)), Some(left), false);
        }
        let is_furniture = sight.is_some() && runs.is_none();
        if is_furniture && !keeps_solids {
            self.layers.clear(&region);
        }
        let (line, area) = (shape.line.clone(), shape.area.clone());
        let entry = (SolidEntry { name, line, thickness, area, sight, ..SolidEntry::default() }, is_furniture);
        self.layers.add_solid(Layer { entry, shape: at, region, runs, is_whole });
    }

    fn lay_door(&mut self, at: usize, entry: &LegendEntry, outline: Layer<()>) {
        let LegendEntry { name, cost, separate, clear, .. } = entry.clone();
        let sight = (clear == Some(true)).then_some(Sight::Clear);
        let facing = entry.facing.filter(|_| entry.task.is_none());
        let door =
            Opening::Door(DoorEntry { name, cost, separate, sight, facing, ..DoorEntry::asking(entry.demands()) });
        let mut lines = Vec::from_iter(segments(&outline.runs));
        if lines.is_empty() {
            let cell = Rect::from_center_size(outline.region.centroid(), (self.cell_size, self.cell_size));
            let is_dot = self.builder.shapes[at].line.is_some();
            lines.extend(self.layers.axis(&if is_dot { Region::rect(cell) } else { outline.region }));
        }
        for line in lines {
            let (line, passage) = self.layers.seat(line, self.cell_size / 2.0);
            if let Some(region) = passage {
                self.layers.clear(&region);
                self.layers.add_zone(Layer {
                    entry: ZoneEntry::default(),
                    shape: Some(at),
                    region,
                    runs: None,
                    is_whole: false,
                });
            }
            let door = opening(door.clone(), Some(at), line);
            // A door is cut through a wall, but not through an obstacle.
            let crossed = self.layers.solids.iter_mut().filter(|it| it.shape.is_some() && it.meets(&door.region));
            crossed.for_each(|solid| solid.entry.1 = false);
            self.layers.add_opening(door);
        }
    }
}

fn segments(runs: &Option<Vec<Vec<Point>>>) -> impl Iterator<Item = Line> {
    runs.iter().flatten().flat_map(|run| run.windows(2)).map(|ends| Line::new(ends[0], ends[1]))
}

fn opening(entry: Opening, shape: Option<usize>, line: Line) -> Layer<Opening> {
    let run = vec![line.p0, line.p1];
    Layer { entry, shape, region: Region::stroke(&run, HAIRLINE), runs: Some(vec![run]), is_whole: false }
}
