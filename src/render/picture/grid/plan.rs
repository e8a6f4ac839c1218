//! What the plan itself holds: floor, walls, doors, glass, zones and mounts, and the cells at fault.

use super::outline::Region;
use super::shading::MOST_SIDES;
use crate::plan::{Cell, Kind, Must, Symbol};
use crate::render::picture::frame::FINE_SCALE;
use crate::render::picture::lettering::width;
use crate::render::picture::list::Figure;
use crate::render::picture::paint::Paint;
use crate::render::picture::palette::{self, PURPLE, RED};
use crate::render::picture::scene::{Label, Level, Scene};
use crate::render::words;

/// From this many pixels per cell, single cells can be told apart and get a grid.
const GRID_SCALE: f64 = 7.0;
/// Beyond this many, small marks at fault hide the floor more than they help.
const MOST_RINGS: usize = 40;

impl Scene<'_> {
    /// Sorts the cells into `count` regions: each goes to the one that `choose` gives for its index, if any.
    pub(super) fn regions(&self, count: usize, choose: impl Fn(usize) -> Option<usize>) -> Vec<Region> {
        let mut regions: Vec<Region> = (0..count).map(|_| Region::default()).collect();
        for row in 0..self.plan.rows {
            for col in 0..self.plan.cols {
                if let Some(chosen) = choose(row * self.plan.cols + col) {
                    regions[chosen].push(Cell::new(row as i32, col as i32));
                }
            }
        }
        regions
    }

    /// Draws floor, walls, doors and glass.
    pub(in crate::render) fn building(&mut self) -> &mut Self {
        let walls = (0..self.plan.grid.len()).filter(|&index| self.plan.symbol(index).kind == Kind::Wall).count();
        let heavy = self.frame.scale < FINE_SCALE || 5 * walls > 2 * self.plan.grid.len();
        let wall = match heavy {
            _ if self.has_drawing => palette::PALE_WALL,
            true => palette::LIGHT_WALL,
            false => palette::WALL,
        };
        self.building_in(palette::FLOOR, wall)
    }

    pub(in crate::render::picture) fn building_in(&mut self, floor: Paint, wall: Paint) -> &mut Self {
        let plan = self.plan;
        let glass = if self.has_drawing { palette::PALE_GLASS } else { palette::GLASS };
        let kinds = [
            (Kind::Floor, Level::Floor, floor, "floor"),
            (Kind::Glass, Level::Building, glass, "glass or furniture"),
            (Kind::Wall, Level::Building, wall, "wall"),
            (Kind::Door, Level::Building, palette::DOOR, "door"),
        ];
        let place: Vec<_> = plan.legend.iter().map(|symbol| kinds.iter().position(|k| k.0 == symbol.kind)).collect();
        let regions = self.regions(kinds.len(), |index| place[usize::from(plan.grid[index])]);
        for (region, (_, level, paint, key)) in regions.iter().zip(kinds) {
            let edge = if self.frame.scale < FINE_SCALE { 0.0 } else { self.frame.scale / 4.0 };
            self.area(level, region, paint.thinned(edge), key);
        }
        let (rows, cols) = (plan.rows, plan.cols);
        if self.frame.scale >= GRID_SCALE && !self.has_drawing {
            let across = (1..rows).map(|row| format!("M0 {row}h{cols}"));
            let lines: String = across.chain((1..cols).map(|col| format!("M{col} 0v{rows}"))).collect();
            self.path(Level::Grid, format!("M0 0{lines}"), palette::GRID);
        }
        self.path(Level::Grid, format!("M0 0h{cols}v{rows}H0z"), palette::BORDER);
        self
    }

    /// Outlines and names each zone. A symbol that only marks mounts or people is no zone to a reader.
    pub(in crate::render) fn zones(&mut self) -> &mut Self {
        let plan = self.plan;
        let shown: Vec<bool> = plan.legend.iter().map(is_shown_zone).collect();
        if !shown.contains(&true) {
            return self;
        }
        let is_busy = self.has_drawing || words::has_real_cameras(plan);
        let regions = self.regions(shown.len(), |index| Some(usize::from(plan.grid[index])).filter(|&id| shown[id]));
        let mut cells = vec![0.0_f64; shown.len()];
        plan.grid.iter().for_each(|&id| cells[usize::from(id)] += 1.0);
        // Zones that are too intricate together are drawn as one area for each paint.
        let is_merged = regions.iter().map(Region::sides).sum::<usize>() > MOST_SIDES;
        if is_merged {
            let looks: Vec<_> = plan.legend.iter().map(|symbol| zone_paint(symbol, is_busy)).collect();
            let firsts: Vec<_> = looks.iter().map(|look| looks.iter().position(|other| other == look)).collect();
            let first =
                |index: usize| Some(usize::from(plan.grid[index])).filter(|&id| shown[id]).and_then(|id| firsts[id]);
            for (region, (paint, key)) in self.regions(looks.len(), first).iter().zip(looks) {
                self.area(Level::Zones, region, paint, key);
            }
        }
        for ((region, symbol), cells) in regions.iter().zip(&plan.legend).zip(cells) {
            let Some(heart) = region.heart() else { continue };
            let (paint, key) = zone_paint(symbol, is_busy);
            if !is_merged {
                self.area(Level::Zones, region, paint, key);
            }
            // The names of many small rooms would hide the drawing.
            let fits =
                |name: &String| paint != palette::ROOM || width(name, 12.0) <= 1.3 * cells.sqrt() * self.frame.scale;
            if let Some(name) = self.name(symbol.name.as_deref()).or_else(|| self.name(Some(&symbol.text))).filter(fits)
            {
                let footnote = Some(format!("zone {name} at {}", words::place(plan, heart)));
                self.label(Label { footnote, ..Label::new(self.frame.centre(heart), 0.0, name, PURPLE) });
            }
        }
        self
    }

    /// Marks the mounts that the plan lists, if cells are large enough to tell apart.
    pub(in crate::render) fn mounts(&mut self) -> &mut Self {
        let plan = self.plan;
        if self.frame.scale >= GRID_SCALE && plan.legend.iter().any(|symbol| symbol.mount) {
            let square = |cell: &Cell| format!("M{}.35 {}.35h.3v.3h-.3z", cell.col, cell.row);
            let squares: String = plan.free_mounts().iter().map(square).collect();
            if !squares.is_empty() {
                self.path(Level::Grid, &squares, palette::MOUNT);
                self.key(Figure::path("M-3-3h6v6h-6z", palette::MOUNT), "free mount");
            }
        }
        self
    }

    /// Crosses out `cells`. Where they are too small to notice, they get a ring as well.
    pub(in crate::render) fn at_fault(&mut self, cells: &[Cell]) -> &mut Self {
        self.area(Level::Routes, &Region::of(cells.to_vec()), palette::AT_FAULT, "requirement fails here");
        if self.frame.scale < GRID_SCALE && cells.len() <= MOST_RINGS {
            let ring = Figure::disc(9.0, Paint::line(RED, 1.5));
            cells.iter().for_each(|&cell| self.mark(self.frame.centre(cell), 9.0, ring.clone()));
        }
        self
    }
}

pub(in crate::render) fn is_shown_zone(symbol: &Symbol) -> bool {
    let special = symbol.must.is_some() || symbol.weight != 1 || symbol.density.is_some() || symbol.facing.is_some();
    symbol.is_zone() && (special || symbol.name.is_some() && !symbol.mount && !symbol.person)
}

/// On a floor that `is_busy` with a drawing or bands, a zone that only has a name is one of many rooms, and is outlined lightly.
fn zone_paint(symbol: &Symbol, is_busy: bool) -> (Paint, &'static str) {
    match symbol.must {
        Some(Must::See) => (palette::MUST_SEE, "zone that must be seen"),
        Some(Must::Hide | Must::Mask) => (palette::MUST_HIDE, "zone that must stay private"),
        None if is_busy && symbol.weight == 1 && symbol.density.is_none() => (palette::ROOM, "room"),
        None => (palette::ZONE, "zone"),
    }
}
