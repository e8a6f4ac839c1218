//! From a sheet in metres, whose groups have their uses, to a plan of shapes.
//!
//! Walls keep the drawing's own lines. What the lines only imply, the inside of a wall and the floor, is found on a
//! fine grid and outlined.

mod doors;
mod field;
mod layout;
mod openings;
mod outline;
mod spaces;
mod symbols;
mod walls;
mod zones;

use kurbo::{Line, Point, Rect};

use self::doors::Swung;
use self::field::Field;
pub(super) use self::layout::several_buildings;
use self::openings::Openings;
use self::outline::{joined, outlines, simplified};
use self::walls::Walls;
use self::zones::Extent;
use super::groups::{Uses, listed};
use super::names::{Use, is_washroom};
use super::sheet::{Mark, Sheet, bounds, is_closed};
use super::swings::Swing;
use crate::error::{Error, Result};
use crate::formats::flood::around;
use crate::formats::near::along;
use crate::formats::symbol_map::spare_symbols;
use crate::formats::text::{counted, quoted};
use crate::formats::{CameraEntry, LegendEntry, PlanBuilder};
use crate::message::Hint;
use crate::plan::{Kind, Shape, Symbol};

/// In metres: the longest building.
const LONGEST: f64 = 5000.0;

/// In pixels: the width of a wall's line, which hides where outlines that were found on pixels miss it.
const SEAM: f64 = 2.5;

/// In metres: lines this close together make one symbol of a camera or a person.
const FIGURE: f64 = 0.15;

/// In metres: a longer one is a cable or a field of view.
const LARGEST_FIGURE: f64 = 2.0;

/// In metres: with larger pixels, walls grow thick and doorways close.
const COARSE: f64 = 0.15;

/// How to find the outside.
pub(super) struct Limits {
    /// The part of the sheet that was kept.
    pub(super) crop: Option<Rect>,
    pub(super) gap: Option<f64>,
}

pub(super) fn trace(
    sheet: &Sheet,
    uses: &Uses,
    swings: &[Swing],
    limits: &Limits,
    warnings: &mut Vec<String>,
) -> Result<PlanBuilder> {
    let gap = limits.gap.map(|gap| gap.min(100.0));
    let draw = |marks: Vec<Mark>| {
        let glass = uses.marks(sheet, &[Use::Glass]).filter(|mark| !uses.by_looks || uses.is_given(mark.group));
        let extent = extent(&marks, glass)?;
        let field = Field::over(extent.inflate(spaces::margin(gap), spaces::margin(gap)));
        Ok((extent, field, Walls::draw(field, marks)?))
    };
    let mut marks = without_strays(uses.marks(sheet, &[Use::Wall]).cloned().collect(), warnings);
    // A pen draws more than walls, which a layer of walls does not.
    let is_mixed = uses.by_looks || marks.iter().all(|mark| uses.names[mark.group] == sheet.groups[mark.group].style);
    if is_mixed {
        walls::drop_tags(&mut marks, &sheet.labels);
    }
    let (mut extent, mut field, mut walls) = draw(marks)?;
    let swung = Swung::find(&walls, swings, |swing| matches!(uses.of[swing.group], Use::Door | Use::Opening));
    if is_mixed {
        (extent, field, walls) = draw(walls.weeded(&swung.doors, |line| swung.is_leaf(line)))?;
    }
    let openings = Openings::find(sheet, uses, &walls, &swung, is_mixed);
    let mut solid: Vec<bool> = walls.ink.iter().zip(&walls.core).map(|(ink, core)| ink | core).collect();
    let cuts = limits.crop.map(|crop| cuts(crop, &walls)).unwrap_or_default();
    openings.barriers().chain(cuts.iter().copied()).for_each(|line| field.stroke(&mut solid, line, 0.0));
    let (clearances, names) = (field.distances(|at| solid[at]), zones::names(sheet, uses));
    let mut core = walls.core.clone();
    // What is left of a room that the crop cuts may be narrow, and have neither door nor label.
    let stretches = cuts.iter().flat_map(|&cut| along(cut, 0.5).zip(along(cut, 0.5).skip(1)));
    let ways_in: Vec<Line> = stretches.map(|(from, to)| Line::new(from, to)).chain(openings.doors.clone()).collect();
    let labels = Vec::from_iter(names.iter().map(|name| name.at));
    spaces::fill_hollows(field, &solid, &clearances, &mut core, &ways_in, &labels);
    solid.iter_mut().zip(&core).for_each(|(solid, core)| *solid |= core);
    let mut floor = spaces::floor(field, &solid, &clearances, gap);
    let rooms = zones::outlines(sheet, uses, extent);
    let mut drawn = field.blank();
    rooms.iter().filter(|room| walls.line(room)).for_each(|room| field.fill(&mut drawn, &room.lines[0]));
    (0..floor.len()).for_each(|at| floor[at] |= drawn[at] && !solid[at]);
    if field.pixel > COARSE {
        let pixel = to_millimetre(field.pixel);
        warnings.push(format!(
            "the drawing is so large that it is traced to {pixel} m only; {} keeps a part",
            Hint::Crop.named()
        ));
    }

    let mut builder = layout::grid(extent, limits.crop, &walls.near.lines, |at| floor[field.index(at)]);
    let touches = |mask: &[bool], at: usize| around(at, field.size[0], mask.len(), false).any(|near| mask[near]);
    // The floor reaches under the walls, but for the pixels of their outer faces.
    let outside: Vec<bool> = solid.iter().zip(&floor).map(|(solid, floor)| !solid && !floor).collect();
    let footprint = Vec::from_iter(
        (0..floor.len()).map(|at| floor[at] || solid[at] && (!touches(&outside, at) || touches(&floor, at))),
    );
    builder.shapes.extend(outlines(field, &footprint).iter().map(|corners| Shape::area(".", points(corners))));
    let yards = uses.marks(sheet, &[Use::Outside]).filter(|mark| is_closed(&mark.lines[0]));
    builder.shapes.extend(yards.map(|mark| Shape::area(" ", points(&joined(&mark.lines)))));
    let filled = Vec::from_iter((0..core.len()).map(|at| core[at] || walls.ink[at] && touches(&core, at)));
    builder.shapes.extend(outlines(field, &filled).iter().map(|corners| Shape::area("#", points(corners))));
    let seam = SEAM * field.pixel;
    builder.shapes.extend(walls.faces(&core, seam).iter().map(|(line, width)| stroke("#", line, *width)));
    builder.shapes.extend(openings.shapes(seam));
    warnings.extend(add_zones(&mut builder, zones::find(&rooms, uses, &names, field, &floor, &clearances)));
    let figures = |kind| {
        let is_small = |mark: &&Mark| {
            bounds(mark.points()).is_some_and(|own| own.size().max_side() < LARGEST_FIGURE && field.holds(own.center()))
        };
        symbols::gather(uses.marks(sheet, &[kind]).filter(is_small).flat_map(Mark::segments).collect(), FIGURE)
    };
    let dot =
        |figure: &symbols::Symbol| Shape { floor_only: Some(true), ..Shape::line("@", points(&[figure.centre(); 2])) };
    builder.shapes.extend(figures(Use::Person).iter().map(dot));
    builder.cameras = figures(Use::Camera).iter().map(|figure| CameraEntry::at(point(figure.centre()))).collect();
    Ok(builder)
}

/// To the millimetre.
fn point(at: Point) -> [f64; 2] {
    [at.x, at.y].map(to_millimetre)
}

fn to_millimetre(metres: f64) -> f64 {
    (metres * 1e3).round() / 1e3
}

fn points(line: &[Point]) -> Vec<[f64; 2]> {
    line.iter().copied().map(point).collect()
}

fn stroke(symbol: &str, line: &[Point], width: f64) -> Shape {
    Shape { width: Some(to_millimetre(width)), ..Shape::line(symbol, points(&simplified(line, 0.005))) }
}

/// The rectangle around the walls, and the `glass` that is near them.
fn extent<'a>(walls: &[Mark], glass: impl Iterator<Item = &'a Mark>) -> Result<Rect> {
    let extent = bounds(walls.iter().flat_map(Mark::points)).ok_or_else(|| Error::input("the drawing has no walls"))?;
    let side = extent.size().max_side();
    if side > LONGEST {
        let error = Error::limit(format!("the building is {side:.0} m long, which passes the limit of 5 km"));
        return Err(error.with_help(format!(
            "check the scale, give {}, or keep a part with {}",
            Hint::Width.named(),
            Hint::Crop.named()
        )));
    }
    let near = glass.flat_map(Mark::points).filter(|&point| extent.inflate(side, side).contains(point));
    Ok(near.fold(extent, |all, point| all.union_pt(point)))
}

/// `marks` without the few that lie far from all the others, as a line left at a survey's origin does.
fn without_strays(mut marks: Vec<Mark>, warnings: &mut Vec<String>) -> Vec<Mark> {
    let middle = |axis: fn(Point) -> f64| {
        let mut places: Vec<f64> = marks.iter().flat_map(Mark::points).map(axis).collect();
        places.sort_by(f64::total_cmp);
        [places.len() / 10, places.len() - 1 - places.len() / 10].map(|at| places[at])
    };
    let ([left, right], [bottom, top], count) = (middle(|point| point.x), middle(|point| point.y), marks.len());
    let reach = (5.0 * (right - left).max(top - bottom)).max(200.0);
    let site = Rect::new(left, bottom, right, top).inflate(reach, reach);
    marks.retain(|mark| mark.points().all(|point| site.contains(point)));
    if marks.len() < count {
        let strays = counted(count - marks.len(), "wall line");
        warnings.push(format!(
            "left out {strays} over {reach:.0} m from the rest; {} chooses another part",
            Hint::Crop.named()
        ));
    }
    marks
}

/// Where the sides of `crop` cut through the building: from the first wall that each meets to the last.
fn cuts(crop: Rect, walls: &Walls) -> Vec<Line> {
    let sides = [(crop.x0, true), (crop.x1, true), (crop.y0, false), (crop.y1, false)];
    let cut = |(place, is_upright): (f64, bool)| {
        let is_on_side = |point: &Point| (if is_upright { point.x } else { point.y } - place).abs() < 1e-6;
        bounds(walls.marks.iter().flat_map(Mark::points).filter(is_on_side))
    };
    let met: Vec<Option<Rect>> = sides.into_iter().map(cut).collect();
    let mut lines: Vec<Line> =
        met.iter().flatten().map(|span| Line::new((span.x0, span.y0), (span.x1, span.y1))).collect();
    // If both sides of a corner cut the building, the corner is taken to lie in it.
    for (upright, level) in [(0, 2), (0, 3), (1, 2), (1, 3)] {
        if let (Some(one), Some(other)) = (met[upright], met[level]) {
            let corner = Point::new(sides[upright].0, sides[level].0);
            lines.extend([one, other].map(|span| Line::new(span.center(), corner)));
        }
    }
    lines
}

/// Returns a warning that names the washrooms, which get no camera and need none.
fn add_zones(builder: &mut PlanBuilder, zones: Vec<(String, Extent)>) -> Option<String> {
    let washrooms: Vec<String> = zones.iter().filter(|zone| is_washroom(&zone.0)).map(|zone| quoted(&zone.0)).collect();
    let letters = spare_symbols(&Symbol::built_in()).filter(|symbol| symbol.starts_with(char::is_alphabetic));
    for ((name, extent), symbol) in zones.into_iter().zip(letters) {
        builder.shapes.push(match extent {
            Extent::Area(corners) => Shape { floor_only: Some(true), ..Shape::area(&symbol, points(&corners)) },
            Extent::Room(inside) => Shape { floor_only: Some(true), ..Shape::room(&symbol, point(inside)) },
        });
        let (weight, mount) = is_washroom(&name).then_some((0, false)).unzip();
        builder.legend.push((symbol, LegendEntry { name: Some(name), weight, mount, ..LegendEntry::new(Kind::Floor) }));
    }
    (!washrooms.is_empty()).then(|| {
        let names = listed(washrooms.into_iter());
        format!("washrooms get no camera and do not count as floor to see ({names}); the plan's legend can change that")
    })
}
