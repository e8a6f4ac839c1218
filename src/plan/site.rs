//! The geometry of a plan that is a building, beside the items that it was made of and its grid view.

use std::path::PathBuf;
use std::sync::Arc;

use floorsight_base::sort::SortOn;
use floorsight_building::{Building, Items};
use floorsight_geometry::{Line, Point, Region};

use super::{Cell, DoorEntry, Drawing, HubEntry, Kind, PersonEntry, Plan, PoleEntry, SolidEntry};
use super::{WindowEntry, ZoneEntry, scan};
use crate::error::{Error, Result};

/// Nothing of a building lies more metres from its middle along an axis. The geometry reaches a little farther.
pub(crate) const REACH: f64 = 0.9 * floorsight_geometry::REACH;

/// All that a building has and a grid has not.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Site {
    pub(crate) building: Arc<Building>,
    pub(crate) entries: Entries,
    /// What each floor of the building was made of.
    pub(crate) items: Vec<Items>,
    pub(crate) views: Vec<View>,
}

/// What a plan file says of a building, so that it can be saved as it was given.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Entries {
    pub(crate) cell_size: Option<f64>,
    pub(crate) origin: Option<[f64; 2]>,
    pub(crate) size: Option<[f64; 2]>,
    pub(crate) walls: Vec<SolidEntry>,
    pub(crate) doors: Vec<DoorEntry>,
    pub(crate) windows: Vec<WindowEntry>,
    pub(crate) obstacles: Vec<SolidEntry>,
    pub(crate) zones: Vec<ZoneEntry>,
    pub(crate) poles: Vec<PoleEntry>,
    pub(crate) hubs: Vec<HubEntry>,
    pub(crate) people: Vec<PersonEntry>,
}

/// The cells of one floor. All floors share their rows, columns and legend.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct View {
    pub(crate) grid: Vec<u16>,
    pub(crate) mount_marks: Vec<Option<bool>>,
    /// The place in the legend of each of the floor's zones.
    pub(crate) zone_symbols: Vec<u16>,
}

impl Site {
    /// Makes the building anew from its items, with room for views from each point of `extent`.
    fn rebuild(&mut self, extent: &[Point]) -> Result<()> {
        let (origin, rules) = (self.building.origin, self.building.floors[0].rules);
        let building = Building::new(origin, self.items.clone(), rules, extent);
        self.building = Arc::new(building.map_err(|fault| Error::bug(fault.message))?);
        Ok(())
    }

    /// `point` as the building measures it. `what` is as in "the camera".
    pub(crate) fn within_reach(&self, point @ [x, y]: [f64; 2], what: &str) -> Result<Point> {
        let own = self.building.from_map(point);
        if own.x.abs() <= REACH && own.y.abs() <= REACH {
            return Ok(own);
        }
        let middle = self.building.origin;
        Err(Error::input(format!("{what} at [{x}, {y}] is over {} km from the building", REACH / 1000.0))
            .with_help(format!("the middle of the building is at [{}, {}]", middle.x, middle.y)))
    }

    /// Where on `floor` a person at `point` stands, which must be on its ground.
    pub(crate) fn standing_room(&self, floor: usize, point @ [x, y]: [f64; 2]) -> Result<Point> {
        let (at, floor) = (self.within_reach(point, "the person")?, &self.building.floors[floor]);
        if floor.ground.contains(at) {
            return Ok(at);
        }
        let place = if floor.solid.contains(at) { "inside something solid" } else { "in no zone" };
        let help = match floor.ground.offset_mitred(-0.02).nearest_on_edge(at) {
            Some(near) => {
                let [x, y] = self.building.to_map(near).map(|metres| (metres * 100.0).round() / 100.0);
                format!("the nearest ground is at [{x}, {y}]")
            }
            None => "the floor has no ground, so give it a [[zone]]".to_owned(),
        };
        Err(Error::input(format!("the person at [{x}, {y}] is {place}")).with_help(help))
    }
}

impl Plan {
    /// Whether its truth is geometry in metres. Its cells are then only a view of that.
    pub fn is_building(&self) -> bool {
        self.site.is_some()
    }

    pub(crate) fn building(&self) -> Option<&Building> {
        self.site.as_ref().map(|site| &*site.building)
    }

    /// The same plan with the cells, the people and the drawing of another of its floors.
    pub(crate) fn on_floor(&self, floor: usize) -> Self {
        let mut plan = self.clone();
        plan.show_floor(floor);
        plan
    }

    /// The place of the floor of this `name`, or without one of the first.
    pub(crate) fn floor_called(&self, name: Option<&str>) -> Result<usize> {
        let Some(name) = name else { return Ok(0) };
        self.floors.iter().position(|(own, _)| own == name).ok_or_else(|| {
            let names = crate::message::joined(self.floors.iter().map(|(own, _)| format!("\"{own}\"")), 12);
            let help = if self.floors.is_empty() { "it names no floors".to_owned() } else { format!("it has {names}") };
            Error::input(format!("the plan has no floor called \"{name}\"")).with_help(help)
        })
    }

    /// The floor that its cells are of.
    pub(crate) fn view_floor(&self) -> usize {
        self.floor
    }

    /// The places in the grid view of the cells whose centres `region` of the building holds.
    pub(crate) fn cells_in(&self, region: &Region) -> Vec<usize> {
        let mut cells = Vec::new();
        if let Some(building) = self.building() {
            scan::rings(&self.rings_in_cells(building, region), [self.cols, self.rows], |row, cols| {
                cells.extend(cols.map(|col| self.index_from_below([col, row])));
            });
        }
        cells
    }

    /// The outlines and holes of a `region` of `building`, [in cells](Self::in_cells).
    pub(crate) fn rings_in_cells(&self, building: &Building, region: &Region) -> Vec<Vec<scan::Point>> {
        let ring = |corners: Vec<Point>| corners.into_iter().map(|at| self.in_cells(building.to_map(at))).collect();
        region.rings().map(ring).collect()
    }

    pub(crate) fn show_floor(&mut self, floor: usize) {
        let Some(site) = self.site.clone() else { return };
        let View { grid, mount_marks, .. } = site.views[floor].clone();
        (self.floor, self.grid, self.mount_marks) = (floor, grid, mount_marks);
        self.people = site.building.floors[floor].people.iter().map(|&at| self.cell_for(&site, floor, at)).collect();
        self.people.sort_unstable();
        self.people.dedup();
    }

    /// The symbol that stands for a zone of a floor in the grid view and in results.
    pub(crate) fn zone_symbol(&self, floor: usize, zone: usize) -> &str {
        self.site.as_ref().map_or("", |site| &self.legend[usize::from(site.views[floor].zone_symbols[zone])].text)
    }

    /// The drawing of one of its floors.
    pub(crate) fn drawing_of(&self, floor: usize) -> Option<&Drawing> {
        let own = self.floors.get(floor).and_then(|(_, entry)| entry.drawing.as_ref());
        own.or(self.drawing.as_ref().filter(|_| floor == 0))
    }

    /// All of its drawings.
    pub(crate) fn drawings_mut(&mut self) -> impl Iterator<Item = &mut Drawing> {
        self.drawing.iter_mut().chain(self.floors.iter_mut().filter_map(|(_, floor)| floor.drawing.as_mut()))
    }

    /// Each file that it names, and whether that is a "drawing" or the "logo".
    pub(crate) fn files_mut(&mut self) -> impl Iterator<Item = (&mut PathBuf, &'static str)> {
        let floors = self.floors.iter_mut().filter_map(|(_, floor)| floor.drawing.as_mut());
        let drawings = self.drawing.iter_mut().chain(floors).map(|drawing| (&mut drawing.file, "drawing"));
        drawings.chain(self.terms.iter_mut().filter_map(|terms| Some((terms.logo.as_mut()?, "logo"))))
    }

    /// Each of its hubs, with the place of its floor.
    pub(crate) fn hubs(&self) -> impl Iterator<Item = (usize, &HubEntry)> {
        let hubs = self.site.iter().flat_map(|site| &site.entries.hubs);
        hubs.map(|hub| (self.floor_called(hub.floor.as_deref()).unwrap_or(0), hub))
    }

    /// The name by which an item refers to `floor`, which the first needs none of.
    pub(crate) fn floor_name(&self, floor: usize) -> Option<String> {
        self.floors.get(floor).filter(|_| self.floors.len() > 1).map(|(name, _)| name.clone())
    }

    /// The cell of the grid view that stands for `point`: the nearest floor cell on its side of the walls, if one is near.
    pub(crate) fn cell_for(&self, site: &Site, floor: usize, point: Point) -> Cell {
        let Cell { row, col } = self.cell_at(self.in_cells(site.building.to_map(point)));
        let own = Cell::new(row.clamp(0, self.rows as i32 - 1), col.clamp(0, self.cols as i32 - 1));
        let is_floor = |cell: &Cell| {
            self.index(*cell).is_some_and(|at| self.legend[usize::from(site.views[floor].grid[at])].kind == Kind::Floor)
        };
        let square = (-2..=2).flat_map(|down| (-2..=2).map(move |right| Cell::new(own.row + down, own.col + right)));
        let way = |cell| (cell, Line::new(point, site.building.from_map(self.centre(cell))));
        let mut near = Vec::from_iter(square.filter(is_floor).map(way));
        near.sort_on(|one| one.1.length());
        let is_open = |way: Line| !site.building.floors[floor].solid.edges().any(|edge| crosses(way, edge));
        near.iter().find(|(_, way)| is_open(*way)).or(near.first()).map_or(own, |(cell, _)| *cell)
    }

    /// Widens the space that views are cast in, if a camera stands at its edge or beyond.
    pub(crate) fn make_room_for_cameras(&mut self) -> Result<()> {
        let Some(building) = self.building() else { return Ok(()) };
        let points = Vec::from_iter(self.cameras.iter().map(|camera| building.from_map(self.point_of(camera))));
        let has_room =
            |(camera, &at): (&super::Camera, &Point)| building.floors[camera.floor].frame.inset(-3.0).contains(at);
        if self.cameras.iter().zip(&points).all(has_room) {
            return Ok(());
        }
        self.site.iter_mut().try_for_each(|site| Arc::make_mut(site).rebuild(&points))
    }

    /// Adds a person at `point`, in metres. On a grid they stand on the cell that holds it.
    ///
    /// # Errors
    ///
    /// If the point is not on the floor. The message names the nearest place that is.
    pub fn add_person_at(&mut self, point: [f64; 2]) -> Result<()> {
        let (floor, name) = (self.floor, self.floor_name(self.floor));
        let Some(site) = &mut self.site else { return self.add_person(self.cell_at(self.in_cells(point))) };
        let at = site.standing_room(floor, point)?;
        if site.items[floor].people.contains(&at) {
            return Ok(());
        }
        let site = Arc::make_mut(site);
        site.items[floor].people.push(at);
        site.entries.people.push(PersonEntry { floor: name, ..PersonEntry::at(point) });
        site.rebuild(&[])?;
        self.show_floor(floor);
        self.make_room_for_cameras()
    }
}

/// Whether the ends of each segment lie on both sides of the other.
pub(crate) fn crosses(one: Line, other: Line) -> bool {
    let straddles = |line: Line, across: Line| {
        let side = |point: Point| (across.p1 - across.p0).cross(point - across.p0);
        side(line.p0) * side(line.p1) < 0.0
    };
    straddles(one, other) && straddles(other, one)
}
