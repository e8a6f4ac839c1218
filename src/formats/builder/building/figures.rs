//! Checks the points of a building's items, and makes regions of them.

use floorsight_geometry::near::signed_area;
use floorsight_geometry::{Line, Point, Rect, Region, Vec2};

use crate::error::Error;
use crate::formats::builder::{Checked, Detail, Part, PlanBuilder};
use crate::formats::numbers::Bounds;
use crate::plan::scan::edges;
use crate::plan::{REACH, SolidEntry};

/// The most points of all items together.
const MOST_POINTS: usize = 500_000;
/// The thickness of a line that states none.
pub(in crate::formats::builder) const THICKNESS: f64 = 0.1;
/// The least width of a door or a window.
const NARROWEST: f64 = 0.01;
/// A loop in a ring that is smaller than this, in square metres and as a share of the ring, comes from rounding.
const LOOP: f64 = 0.01;
/// The crossing of a longer ring is not looked for.
const MOST_SEARCHED: usize = 5_000;

/// Some points, and the key that they are under.
type Listed<'a> = (Part, &'static str, &'a [[f64; 2]]);

fn lists(builder: &PlanBuilder) -> Vec<Listed<'_>> {
    let mut lists: Vec<Listed> = Vec::new();
    for (kind, solids) in [("wall", &builder.walls), ("obstacle", &builder.obstacles)] {
        for (part, solid) in Part::items(kind, solids) {
            lists.extend(solid.line.iter().map(|line| (part, "line", &line[..])));
            lists.extend(solid.area.iter().map(|area| (part, "area", &area[..])));
            lists.extend(solid.holes.iter().flatten().map(|hole| (part, "holes", &hole[..])));
        }
    }
    for (part, zone) in Part::items("zone", &builder.zones) {
        lists.push((part, "area", &zone.area));
        lists.extend(zone.holes.iter().flatten().map(|hole| (part, "holes", &hole[..])));
    }
    lists.extend(Part::items("door", &builder.doors).map(|(part, door)| (part, "line", &door.line[..])));
    lists.extend(Part::items("window", &builder.windows).map(|(part, window)| (part, "line", &window.line[..])));
    lists.extend(Part::items("pole", &builder.poles).map(|(part, it)| (part, "at", std::slice::from_ref(&it.at))));
    lists.extend(Part::items("person", &builder.people).map(|(part, it)| (part, "at", std::slice::from_ref(&it.at))));
    lists
}

/// Measures points from the middle of a building.
#[derive(Clone, Copy)]
pub(in crate::formats::builder) struct Ruler(pub(in crate::formats::builder) Vec2);

impl Ruler {
    /// Checks every point of `builder`, and finds their middle.
    pub(in crate::formats::builder) fn of(builder: &PlanBuilder) -> Checked<Self> {
        let (lists, mut count) = (lists(builder), 0);
        let blame = |(part, key, _): Listed, item, error| {
            part.blame_in(key, if ["line", "area"].contains(&key) { Detail::Item(item) } else { Detail::None }, error)
        };
        let points =
            || lists.iter().flat_map(|&list| list.2.iter().enumerate().map(move |(item, &at)| (list, item, at)));
        for (list, item, [x, y]) in points() {
            Bounds::PLACE.check("x", x).and(Bounds::PLACE.check("y", y)).map_err(|error| blame(list, item, error))?;
            count += 1;
            if count > MOST_POINTS {
                let error = Error::limit(format!("the building passes the limit of {MOST_POINTS} points"));
                return Err(blame(list, item, error));
            }
        }
        super::crossings::require_few(builder)?;
        let dots = points().map(|(.., [x, y])| Rect::new(x, y, x, y));
        let bounds = dots.reduce(|all, one| all.union(one)).unwrap_or_default();
        if bounds.size().max_side() <= 2.0 * REACH - 1.0 {
            return Ok(Self(bounds.center().round().to_vec2()));
        }
        let [middle_x, middle_y] = [0, 1].map(|axis| {
            let mut places = Vec::from_iter(points().map(|(.., at)| at[axis]));
            *places.select_nth_unstable_by(count / 2, f64::total_cmp).1
        });
        let away = |[x, y]: [f64; 2]| (x - middle_x).hypot(y - middle_y);
        let farthest = points().max_by(|one, other| away(one.2).total_cmp(&away(other.2)));
        farthest.map_or(Ok(Self(Vec2::ZERO)), |(list, item, at @ [x, y])| {
            let (far, most) = ((away(at) / 1000.0).round(), 2.0 * REACH / 1000.0);
            let message = format!("[{x}, {y}] is {far} km from the rest of the building, which may span {most} km");
            Err(blame(
                list,
                item,
                Error::limit(message).with_help("lengths are in metres, unless they name their unit"),
            ))
        })
    }

    pub(in crate::formats::builder) fn point(self, [x, y]: [f64; 2]) -> Point {
        Point::new(x, y) - self.0
    }

    fn points(self, part: Part, key: &'static str, points: &[[f64; 2]], fewest: usize) -> Checked<Vec<Point>> {
        if points.len() < fewest {
            return Err(part.refuse(key, format!("`{key}` needs at least {fewest} points, but has {}", points.len())));
        }
        Ok(points.iter().map(|&point| self.point(point)).collect())
    }

    /// The line of a door or a window.
    pub(in crate::formats::builder) fn opening(self, part: Part, line: &[[f64; 2]]) -> Checked<Line> {
        let &[from, to] = line else {
            return Err(part.refuse("line", format!("`line` must have two points, but has {}", line.len())));
        };
        let line = Line::new(self.point(from), self.point(to));
        if line.length() < NARROWEST - 1e-6 {
            let error = Error::input(format!("the {} is under 1 cm wide", part.noun()));
            return Err(part.blame("line", error.with_help("give the two ends of the opening, along its wall")));
        }
        Ok(line)
    }

    /// The floor that a wall or an obstacle takes up.
    pub(in crate::formats::builder) fn solid(self, part: Part, entry: &SolidEntry) -> Checked<Region> {
        let thickness = part.number("thickness", entry.thickness, Bounds::THICKNESS)?;
        match (&entry.line, &entry.area) {
            (Some(_), None) if entry.holes.is_some() => Err(part.refuse("holes", "`holes` is only for an area")),
            (Some(line), None) => {
                let region = Region::stroke(&self.points(part, "line", line, 2)?, thickness.unwrap_or(THICKNESS));
                let error = Error::input(format!("the {} has no length", part.noun()));
                let help = "give two different points, or an `area` for a pillar";
                if region.is_empty() { Err(part.blame("line", error.with_help(help))) } else { Ok(region) }
            }
            (None, Some(_)) if thickness.is_some() => Err(part.refuse("thickness", "`thickness` is only for a line")),
            (None, Some(area)) => self.area(part, area, entry.holes.as_deref()),
            _ => Err(part.refuse("", format!("the {} needs either a `line` or an `area`", part.noun()))),
        }
    }

    pub(in crate::formats::builder) fn area(
        self,
        part: Part,
        outline: &[[f64; 2]],
        holes: Option<&[Vec<[f64; 2]>]>,
    ) -> Checked<Region> {
        let whole = self.ring(part, "area", outline)?;
        let hole = |(item, ring): (usize, &Vec<[f64; 2]>)| {
            let at_item = |mut fault: Box<super::Fault>| {
                fault.detail = Detail::Item(item);
                fault
            };
            let hole = self.ring(part, "holes", ring).map_err(at_item)?;
            if hole.intersection(&whole).is_empty() && hole.area() > LOOP {
                return Err(at_item(part.refuse("holes", format!("hole {} lies outside the area", item + 1))));
            }
            Ok(hole)
        };
        let holes = holes.into_iter().flatten().enumerate().map(hole).collect::<Checked<Vec<_>>>()?;
        let region = whole.difference(&Region::union_all(&holes));
        if region.is_empty() { Err(part.refuse("holes", "the holes leave nothing of the area")) } else { Ok(region) }
    }

    fn ring(self, part: Part, key: &'static str, corners: &[[f64; 2]]) -> Checked<Region> {
        let ring = self.points(part, key, corners, 3)?;
        let region = Region::polygon(&ring, &[]);
        if region.is_empty() {
            return Err(part.refuse(key, "the corners lie on one line, so they hold no area"));
        }
        // The shoelace formula counts each point as often as the ring winds around it, and the region counts it once.
        let wound = signed_area(&ring).abs();
        if (wound - region.area()).abs() <= LOOP * region.area().min(1.0) + 1e-5 * region.perimeter() {
            return Ok(region);
        }
        let place = crossing(corners).map(|[x, y]| format!(" at [{x}, {y}]")).unwrap_or_default();
        let error = Error::input(format!("the outline crosses itself{place}"));
        Err(part.blame(key, error.with_help("list the corners in their order around the area")))
    }
}

/// A point at which two sides of a ring cross, to the centimetre.
fn crossing(corners: &[[f64; 2]]) -> Option<[f64; 2]> {
    let side = |[from, to]: [[f64; 2]; 2]| (Point::new(from[0], from[1]), Vec2::new(to[0] - from[0], to[1] - from[1]));
    let sides = Vec::from_iter(edges(corners, true).take(MOST_SEARCHED).map(side));
    let mut pairs = sides.iter().enumerate().flat_map(|(at, one)| sides[..at].iter().map(move |other| (one, other)));
    pairs.find_map(|(&(start, way), &(other_start, other_way))| {
        let shares = [other_way, way].map(|along| (other_start - start).cross(along) / way.cross(other_way));
        let at = start + way * shares[0];
        let is_inside = shares.iter().all(|share| (1e-9..1.0 - 1e-9).contains(share));
        is_inside.then(|| [at.x, at.y].map(|metres| (metres * 100.0).round() / 100.0))
    })
}
