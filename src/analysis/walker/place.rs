//! The places that a walk starts and ends at.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::formats::plain_spelling;
use crate::formats::text::closest;
use crate::plan::{Body, Cell, Kind, Plan, Units, pair_with_unit};

/// How many zones an error lists.
const MOST_LISTED: usize = 12;

/// Where a walk starts or ends. In JSON it is `"outside"`, `{"cell": [row, col]}`, `{"point": [x, y]}` or `{"zone": "name"}`.
///
/// ```
/// use floorsight::{Cell, Place};
///
/// assert_eq!("outside".parse(), Ok(Place::Outside));
/// assert_eq!("3,14".parse(), Ok(Place::Cell(Cell::new(3, 14))));
/// assert_eq!("3.5,2m".parse(), Ok(Place::point(3.5, 2.0)));
/// assert_eq!("pharmacy".parse(), Ok(Place::zone("pharmacy")));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Place {
    /// Every outside cell, and all beyond the grid.
    Outside,
    /// One floor cell.
    Cell(Cell),
    /// The floor with this symbol or, if there is none, with this name. Case matters only where it tells names apart.
    Zone(String),
    /// A point of a building.
    Point(MapPoint),
}

/// An x and a y in metres, kept to the micrometre. In JSON it is `[x, y]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(into = "[f64; 2]")]
pub struct MapPoint([i64; 2]);

impl MapPoint {
    /// The point at `x` and `y`. One that is not a number lies beyond every plan.
    pub fn new(x: f64, y: f64) -> Self {
        Self([x, y].map(|metres| if metres.is_nan() { i64::MAX } else { (metres * 1e6).round() as i64 }))
    }
}

impl From<MapPoint> for [f64; 2] {
    fn from(point: MapPoint) -> Self {
        point.0.map(|micrometres| micrometres as f64 / 1e6)
    }
}

impl MapPoint {
    /// To two decimals, as in `(3.5, 2) m`.
    pub(super) fn in_units(self, units: Units) -> String {
        let [x, y] = self.0.map(|micrometres| units.of_metres(micrometres as f64 / 1e4).round() / 100.0 + 0.0);
        format!("({x}, {y}) {}", units.symbol())
    }
}

impl fmt::Display for MapPoint {
    /// To the centimetre, as in `(3.5, 2) m`.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.in_units(Units::Metres))
    }
}

impl Plan {
    /// Adds a person at each of `places`, which are cells or points, on the `floor` of that name or else the first.
    ///
    /// # Errors
    ///
    /// If there is no such floor, or if nobody can stand at one of the places.
    pub fn add_people(&mut self, floor: Option<&str>, places: &[Place]) -> Result<()> {
        let shown = self.floor;
        self.show_floor(self.floor_called(floor)?);
        let added = places.iter().try_for_each(|place| match *place {
            Place::Point(point) => self.add_person_at(point.into()),
            Place::Cell(cell) => self.add_person(cell),
            _ => Err(Error::input(format!(
                "a person stands on a cell or at a point such as 3.5,2m, and {place} is neither"
            ))),
        });
        self.show_floor(shown);
        added
    }
}

impl Place {
    /// The zone with this symbol or name.
    pub fn zone(name: impl Into<String>) -> Self {
        Self::Zone(name.into())
    }

    /// The point of a building at `x` and `y`, in metres.
    pub fn point(x: f64, y: f64) -> Self {
        Self::Point(MapPoint::new(x, y))
    }

    /// As it is displayed, but with a point in `units`.
    pub(crate) fn in_units(&self, units: Units) -> String {
        if let Self::Point(point) = self { point.in_units(units) } else { self.to_string() }
    }

    /// As in `the outside or "store"`.
    pub(crate) fn any_of(places: &[Self], units: Units) -> String {
        let mut names: Vec<String> = places.iter().map(|place| place.in_units(units)).collect();
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
    }

    /// Its cells in `plan`. `what` is as in "the start".
    pub(crate) fn area(&self, plan: &Plan, what: &str) -> Result<Area> {
        match self {
            Self::Outside => Ok(Area::Outside),
            Self::Cell(cell) => plan.require_floor(*cell, what).map(|()| Area::Cells(vec![*cell])),
            Self::Zone(name) => zone_cells(plan, name, what).map(Area::Cells),
            Self::Point(point) => Err(Error::input(format!("{what} {point} is in metres, but the plan is a grid"))
                .with_help("give ROW,COL, `outside`, or a zone's name")),
        }
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl FromStr for Place {
    type Err = Error;

    /// Reads `outside`, `ROW,COL` with or without brackets, `X,Ym` in that or another unit, or else a zone.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let pair = text.trim_start_matches(['(', '[']).trim_end_matches([')', ']']).split_once(',');
        let is_number = |text: &str| text.trim().parse::<f64>().is_ok_and(f64::is_finite);
        let bare = text.replace(['(', ')'], "");
        if let Some([x, y]) = bare.split_once(',').and_then(|(x, y)| pair_with_unit(x, y)) {
            return Ok(Self::point(x, y));
        }
        match pair.filter(|(row, col)| is_number(row) && is_number(col)) {
            Some((row, col)) => match (row.trim().parse(), col.trim().parse()) {
                (Ok(row), Ok(col)) => Ok(Self::Cell(Cell::new(row, col))),
                _ => Err(Error::input(
                    "a cell is a row and a column in whole numbers, such as 3,14; a point in metres is written 3.5,14m",
                )),
            },
            None if text.is_empty() => Err(Error::input("a place is `outside`, ROW,COL, or a zone's name or symbol")),
            None if text.eq_ignore_ascii_case("outside") => Ok(Self::Outside),
            None => Ok(Self::zone(text)),
        }
    }
}

impl fmt::Display for Place {
    /// As in a sentence: `the outside`, `(3, 14)` or `"pharmacy"`.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outside => out.write_str("the outside"),
            Self::Cell(cell) => cell.fmt(out),
            Self::Point(point) => point.fmt(out),
            Self::Zone(name) => write!(out, "\"{name}\""),
        }
    }
}

/// Which of `zones` are meant by `name`. Each has its symbol, its name, and whether an error is to list it. `point` says
/// how a single point is written.
pub(in crate::analysis) fn zones_called(
    zones: &[Option<(&str, Option<&str>, bool)>],
    name: &str,
    what: &str,
    point: &str,
) -> Result<Vec<bool>> {
    let wanted = plain_spelling(name);
    let matching = |rule: usize| {
        let matches = |(symbol, name, _): (&str, Option<&str>, bool)| {
            let name = name.map(|name| plain_spelling(name.trim()));
            match rule {
                0 => plain_spelling(symbol) == wanted,
                1 => name.is_some_and(|name| name == wanted),
                _ => name.is_some_and(|name| name.to_lowercase() == wanted.to_lowercase()),
            }
        };
        Some(Vec::from_iter(zones.iter().map(|zone| zone.is_some_and(matches)))).filter(|chosen| chosen.contains(&true))
    };
    (0..3).find_map(matching).ok_or_else(|| {
        let listed = zones.iter().flatten().filter(|(.., is_listed)| *is_listed);
        let mut names: Vec<&str> = listed.map(|(symbol, name, _)| name.unwrap_or(symbol)).collect();
        names.dedup();
        let help = match closest(name, names.iter().copied()) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None if names.is_empty() => format!("the plan has no zones; give {point} or `outside`"),
            None => {
                let listed: Vec<_> = names.iter().take(MOST_LISTED).map(|name| format!("\"{name}\"")).collect();
                let more = if names.len() > MOST_LISTED { " and more" } else { "" };
                format!("give {point}, `outside`, or one of {}{more}", listed.join(", "))
            }
        };
        Error::input(format!("{what} \"{name}\" is no zone of the plan")).with_help(help)
    })
}

fn zone_cells(plan: &Plan, name: &str, what: &str) -> Result<Vec<Cell>> {
    let floor = plan.legend.iter().map(|symbol| Some(symbol).filter(|symbol| symbol.kind == Kind::Floor));
    let zones = floor.map(|symbol| symbol.map(|symbol| (&*symbol.text, symbol.name.as_deref(), symbol.is_zone())));
    let chosen = zones_called(&Vec::from_iter(zones), name, what, "ROW,COL")?;
    let indices = (0..plan.grid.len()).filter(|&index| chosen[usize::from(plan.grid[index])]);
    let cells: Vec<Cell> = indices.map(|index| plan.cell(index)).collect();
    if cells.is_empty() {
        return Err(Error::input(format!("{what} \"{name}\" is in the legend, but on no cell of the plan")));
    }
    Ok(cells)
}

/// The cells of a place.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Area {
    Outside,
    /// Floor, row by row, and at least one cell.
    Cells(Vec<Cell>),
}

/// The cells of several places.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Areas {
    pub(crate) outside: bool,
    /// Row by row.
    pub(crate) floor: Vec<Cell>,
}

impl Areas {
    /// `what` is as in "the goal".
    pub(crate) fn new(plan: &Plan, places: &[Place], what: &str) -> Result<Self> {
        let mut areas = Self::default();
        for place in places {
            match place.area(plan, what)? {
                Area::Outside => areas.outside = true,
                Area::Cells(cells) => areas.floor.extend(cells),
            }
        }
        areas.floor.sort();
        areas.floor.dedup();
        Ok(areas)
    }

    /// `mark` if the outside is among them, or else no mark.
    pub(in crate::analysis) fn outside_mark(&self, mark: u8) -> u8 {
        if self.outside { mark } else { 0 }
    }

    /// Adds `mark` to the spots of their floor.
    pub(in crate::analysis) fn mark_floor(&self, body: Body, marks: &mut [u8], mark: u8) {
        self.floor.iter().for_each(|&cell| marks[body.spot(cell)] |= mark);
    }
}
