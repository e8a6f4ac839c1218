//! The grid view of a building. It gives cells their names and kinds, and no claim rests on it.
//!
//! A zone takes the cells whose centres it holds, and the smallest lies on top. A solid takes enough cells that no step
//! passes through it, however thin it is.

use floorsight_base::sort::SortOn;
use floorsight_building::{self as exact, Building, Floor, Solid, SolidKind};
use floorsight_geometry::{Point, Rect, Region};
use rustc_hash::FxHashMap;

use super::Sources;
use crate::error::Result;
use crate::formats::builder::legend::asking;
use crate::formats::builder::work::Work;
use crate::formats::builder::{Checked, Part, PlanBuilder, doorway, whole_cells};
use crate::formats::numbers::resampled_cell_count;
use crate::formats::symbol_map::{Twins, define, plain_spelling, spare_symbols};
use crate::formats::text::quoted;
use crate::plan::scan::{self, TOLERANCE};
use crate::plan::{Density, Kind, Plan, Symbol, View, to_micrometre};

/// The side of a cell unless the plan says. It doubles while the view would have more cells than [`USUAL_CELLS`].
const CELL_SIZE: f64 = 0.25;
const USUAL_CELLS: usize = 4_000_000;

/// Lays the grid of `plan` over `building`, gives it a legend, and returns the cells of each floor.
pub(super) fn paint(
    builder: &PlanBuilder,
    building: &Building,
    sources: &[Sources],
    plan: &mut Plan,
) -> Checked<Vec<View>> {
    frame(builder, building, plan)?;
    let mut known = FxHashMap::default();
    for (part, text) in Part::items("zone", &builder.zones).filter_map(|(part, it)| Some((part, it.symbol.as_ref()?))) {
        if ["#", "+", "=", " ", "@"].contains(&text.as_str()) {
            return Err(part.refuse("symbol", format!("{} is a built-in symbol, and stands for no zone", quoted(text))));
        }
        if let std::collections::hash_map::Entry::Vacant(entry) = known.entry(plain_spelling(text)) {
            define(&mut plan.legend, Symbol::new(text, Kind::Floor)).map_err(|error| part.blame("symbol", error))?;
            entry.insert(if text == "." { Symbol::FLOOR } else { plan.legend.len() as u16 - 1 });
        }
    }
    let mut spare = spare_symbols(&plan.legend).filter(|text| text.starts_with(char::is_alphabetic));
    let mut add = |legend: &mut Vec<Symbol>, symbol: Symbol| {
        legend.push(Symbol { text: spare.next().unwrap_or_default(), listed: true, ..symbol });
        legend.len() as u16 - 1
    };
    let mut symbols = Vec::new();
    for (floor, sources) in building.floors.iter().zip(sources) {
        let zones = floor.zones.iter().zip(&sources.zones).map(|(zone, &at)| {
            let symbol = zone_symbol(zone, builder.zones[at].density.clone());
            match zone.symbol.as_ref().map(|text| known[&plain_spelling(text)]) {
                Some(id) => {
                    let own = &mut plan.legend[usize::from(id)];
                    if !own.listed {
                        *own = Symbol { text: own.text.clone(), listed: true, ..symbol };
                    }
                    id
                }
                None if symbol == Symbol::new("", Kind::Floor) => Symbol::FLOOR,
                None => add(&mut plan.legend, symbol),
            }
        });
        let zones = Vec::from_iter(zones);
        let doors = floor.doors.iter().zip(&sources.doors).map(|(door, &at)| {
            let symbol = Symbol {
                name: door.name.clone(),
                cost: door.cost,
                clear: door.sight == exact::Sight::Clear,
                separate: builder.doors[at].separate == Some(true),
                facing: door.asks.task.and_then(|_| Some(floor.thresholds(door).first()?.1)).or(door.asks.facing),
                ..asking(Kind::Door, &door.asks, builder.doors[at].density.clone())
            };
            if symbol == Symbol::new("", Kind::Door) { Symbol::DOOR } else { add(&mut plan.legend, symbol) }
        });
        symbols.push((zones, Vec::from_iter(doors)));
    }
    let mut painter = Painter { twins: Twins::new(&plan.legend), plan, building, work: Work::default() };
    let view = |(floor, (zones, doors)): (&Floor, (Vec<u16>, Vec<u16>))| painter.floor(floor, zones, &doors);
    building
        .floors
        .iter()
        .zip(symbols)
        .map(view)
        .collect::<Result<_>>()
        .map_err(|error| Part::Top.blame("cell_size", error))
}

/// Sets the rows, the columns and the origin: those that the plan states, grown by whole cells to hold the building.
fn frame(builder: &PlanBuilder, building: &Building, plan: &mut Plan) -> Checked<()> {
    let anchor = builder.origin.unwrap_or_default();
    // Walls may stick out of a frame that is stated, as they do when their centre lines are its edges.
    let held = |floor: &Floor| match builder.size {
        Some(_) => floor.zones.iter().map(|zone| zone.region.bounds()).collect(),
        None => Vec::from_iter(Some(floor.bounds).filter(|bounds| *bounds != Rect::ZERO)),
    };
    let shift = building.origin - Point::new(anchor[0], anchor[1]).to_vec2();
    let stated = builder.size.map(|[width, height]| Rect::new(0.0, 0.0, width, height));
    let all = building.floors.iter().flat_map(held).map(|bounds| (bounds + shift).inset(-1e-5)).chain(stated);
    let all = all.reduce(|all, one| all.union(one)).unwrap_or_default();
    let mut cell_size = builder.cell_size.unwrap_or(CELL_SIZE);
    loop {
        let low = [all.x0, all.y0].map(|metres| (metres / cell_size + TOLERANCE).floor());
        let [cols, rows] = [0, 1].map(|axis| whole_cells([all.x1, all.y1][axis] / cell_size - low[axis]));
        let stacked = rows.saturating_mul(building.floors.len());
        if builder.cell_size.is_none() && stacked.saturating_mul(cols) > USUAL_CELLS {
            cell_size *= 2.0;
            continue;
        }
        resampled_cell_count(stacked, cols).map_err(|error| Part::Top.blame("cell_size", error))?;
        let origin = [0, 1].map(|axis| to_micrometre(anchor[axis] + low[axis] * cell_size));
        (plan.rows, plan.cols, plan.cell_size, plan.origin) = (rows, cols, cell_size, Some(origin));
        return Ok(());
    }
}

fn zone_symbol(zone: &exact::Zone, density: Option<Density>) -> Symbol {
    let weight = if zone.is_private() { 0 } else { zone.weight.unwrap_or(1) };
    Symbol { name: zone.name.clone(), weight, ..asking(Kind::Floor, &zone.asks, density) }
}

struct Painter<'a> {
    plan: &'a mut Plan,
    building: &'a Building,
    twins: Twins<usize>,
    work: Work,
}

impl Painter<'_> {
    fn floor(&mut self, floor: &Floor, zone_symbols: Vec<u16>, doors: &[u16]) -> Result<View> {
        self.plan.grid = vec![Symbol::OUTSIDE; self.plan.rows * self.plan.cols];
        let mut mount_marks = Vec::new();
        let mut zones = Vec::from_iter(floor.zones.iter().zip(zone_symbols.iter().copied()));
        zones.sort_on(|(zone, id)| (*id != Symbol::FLOOR, zone.is_private(), -(zone.region.area() * 1e6) as i64));
        for (zone, id) in zones {
            let (rings, mut cells) = (self.rings(&zone.region)?, Vec::new());
            scan::rings(&rings, self.size(), |row, cols| {
                cells.extend(cols.map(|col| self.plan.index_from_below([col, row])));
            });
            if cells.is_empty() {
                let middle = zone.region.inner_point().map(|point| self.plan.cell_at(self.in_cells(point)));
                cells.extend(middle.and_then(|cell| self.plan.index(cell)));
            }
            self.fill(&cells, id)?;
            if let Some(mount) = if zone.is_private() { Some(false) } else { zone.mount } {
                mount_marks.resize(self.plan.grid.len(), None);
                cells.iter().for_each(|&at| mount_marks[at] = Some(mount && mount_marks[at] != Some(false)));
            }
        }
        let hides =
            |solid: &Solid| solid.sight == exact::Sight::Solid && solid.height >= floor.rules.need.target_height;
        let mut solids = Vec::from_iter(&floor.solids);
        solids.sort_on(|solid| (solid.kind != SolidKind::Window, hides(solid)));
        for solid in solids {
            let is_door = matches!(solid.kind, SolidKind::Door(_));
            let cells = self.solid(&solid.region)?;
            self.fill(&cells, if is_door || hides(solid) { Symbol::WALL } else { Symbol::GLASS })?;
        }
        for (door, &id) in floor.doors.iter().zip(doors) {
            let (ends, mut line) = ([door.line.p0, door.line.p1].map(|end| self.in_cells(end)), Vec::new());
            scan::line(ends, 0.0, self.size(), |cell| line.push(self.plan.index_from_below(cell)));
            let cells = doorway::cut(self.plan, &ends, line, &mut self.work)?;
            let id = doorway::own_symbol(self.plan, id, &cells, &mut self.twins)?;
            self.fill(&cells, id)?;
        }
        Ok(View { grid: std::mem::take(&mut self.plan.grid), mount_marks, zone_symbols })
    }

    fn solid(&mut self, region: &Region) -> Result<Vec<usize>> {
        let (size, mut cells) = (self.size(), Vec::new());
        for part in region.parts() {
            let rings = self.rings(&part)?;
            scan::obstacle(&rings, true, size, |cell| cells.push(self.plan.index_from_below(cell)));
        }
        Ok(cells)
    }

    fn fill(&mut self, cells: &[usize], id: u16) -> Result<()> {
        cells.iter().for_each(|&at| self.plan.grid[at] = id);
        self.work.spend(cells.len())
    }

    fn rings(&mut self, region: &Region) -> Result<Vec<Vec<scan::Point>>> {
        let rings = self.plan.rings_in_cells(self.building, region);
        rings.iter().try_for_each(|ring| self.work.spend_on_area(ring, self.plan.rows))?;
        Ok(rings)
    }

    fn in_cells(&self, point: Point) -> scan::Point {
        self.plan.in_cells(self.building.to_map(point))
    }

    fn size(&self) -> [usize; 2] {
        [self.plan.cols, self.plan.rows]
    }
}
