//! From a sheet in metres, whose groups have their uses, to a building.
//!
//! The sheet is first turned so that most walls are level or upright, which makes the result the same however the
//! building lies. Walls keep the drawing's own coordinates. A fine grid only judges what the lines imply: which
//! spaces are the inside of a wall, and which are indoors.

mod doors;
mod field;
mod fixtures;
mod frame;
mod furniture;
mod openings;
mod pillars;
mod solid;
mod spaces;
mod symbols;
mod walls;
mod zones;

use floorsight_geometry::Region;
use floorsight_geometry::near::along;
use kurbo::{Affine, Line, Point, Rect};

use self::doors::Swung;
use self::field::Field;
use self::openings::Openings;
pub(super) use self::solid::drawn;
use self::walls::Walls;
pub(super) use self::zones::name_by_labels;
use super::groups::Uses;
use super::linework::{Ink, Linework, Mark, bounds, corners, is_closed};
use super::names::Use;
use super::{SWUNG, swings, titles};
use crate::error::{Error, Result};
use crate::formats::outline::{Found, Traced};
use crate::formats::text::counted;
use crate::message::Hint;

/// In metres: the longest building.
const LONGEST: f64 = 5000.0;

/// In metres: lines this close together make one symbol of a camera or a person.
const FIGURE: f64 = 0.15;

/// In metres: a longer one is a cable or a field of view.
const LARGEST_FIGURE: f64 = 2.0;

/// In metres: with larger pixels, doors and small rooms are missed.
const COARSE: f64 = 0.15;

/// How to find the outside.
pub(super) struct Limits {
    /// The part of the sheet that was kept.
    pub(super) crop: Option<Rect>,
    pub(super) gap: Option<f64>,
}

pub(super) fn trace(
    linework: &mut Linework,
    uses: &Uses,
    limits: &Limits,
    warnings: &mut Vec<String>,
) -> Result<Found> {
    let mut marks = without_strays(uses.marks(linework, &[Use::Wall]).cloned().collect(), warnings);
    // White only hides, unless the drawing is white on black.
    if marks.iter().any(|mark| mark.ink != Ink::WHITE) {
        marks.retain(|mark| mark.ink != Ink::WHITE);
    }
    // A pen draws more than walls, which a layer of walls does not.
    let is_mixed =
        uses.is_by_looks() || marks.iter().all(|mark| uses.names[mark.group] == linework.groups[mark.group].style);
    if is_mixed {
        walls::drop_tags(&mut marks, &linework.labels);
    }
    let place = frame::of(&marks);
    frame::enter(&mut marks, place);
    linework.transform(place.inverse());
    let (linework, mut swings) = (&*linework, swings::find(uses.marks(linework, &SWUNG)));
    let gap = limits.gap.map(|gap| gap.min(100.0));
    let draw = |marks: Vec<Mark>| {
        let glass = uses.marks(linework, &[Use::Glass]).filter(|mark| !uses.is_by_looks() || uses.is_given(mark.group));
        let extent = extent(&marks, glass)?;
        let field = Field::over(extent.inflate(spaces::margin(gap), spaces::margin(gap)));
        Ok((extent, field, Walls::draw(field, marks)?))
    };
    let (mut extent, mut field, mut walls) = draw(marks)?;
    if is_mixed {
        let lines = walls.marks.iter().flat_map(|mark| mark.segments().map(|line| (mark.group, line)));
        swings.extend(doors::chords(&walls, lines.collect()));
    }
    let swung = Swung::find(&walls, &swings, |swing| matches!(uses.of[swing.group], Use::Door | Use::Opening));
    if is_mixed {
        let mut marks = walls.weeded(&swung.doors, |line| swung.is_leaf(line));
        // A layer that the legend calls wall stays whole.
        let is_told = |mark: &Mark| uses.is_given(mark.group) && linework.groups[mark.group].style.is_empty();
        marks.retain(|mark| !is_told(mark));
        marks.extend(walls.marks.iter().filter(|&mark| is_told(mark)).cloned());
        let pillars = pillars::find(uses.marks(linework, &[Use::Unknown]));
        marks.extend(pillars.into_iter().filter(|pillar| extent.contains(pillar.lines[0][0])));
        (extent, field, walls) = draw(marks)?;
    }
    let openings = Openings::find(linework, uses, &walls, &swung, is_mixed);
    let mut solid = walls.ink.clone();
    let cuts = limits.crop.map(|crop| cuts(crop, &walls, place)).unwrap_or_default();
    openings.barriers().chain(cuts.iter().copied()).for_each(|line| field.stroke(&mut solid, line, 0.0));
    let (clearances, names) = (field.distances(&solid), zones::names(linework, uses));
    let mut core = walls.core.clone();
    // What is left of a room that the crop cuts may be narrow, and have neither door nor label.
    let stretches = cuts.iter().flat_map(|&cut| along(cut, 0.5).zip(along(cut, 0.5).skip(1)));
    let ways_in: Vec<Line> = stretches.map(|(from, to)| Line::new(from, to)).chain(openings.doors.clone()).collect();
    let labels = Vec::from_iter(names.iter().map(|name| name.at));
    spaces::fill_hollows(field, &solid, &clearances, &mut core, &ways_in, &labels);
    solid.add(&core);
    let mut floor = spaces::floor(field, &solid, &clearances, gap);
    let rooms = zones::outlines(linework, uses, extent);
    rooms.iter().filter(|room| walls.line(room)).for_each(|room| field.fill(&mut floor, &room.lines[..1]));
    floor.add(&solid);
    if field.pixel > COARSE {
        let crop = Hint::Crop.named();
        warnings.push(format!("the drawing is so large that doors and small rooms may be missed; {crop} keeps a part"));
    }

    let (glass, beyond) = (openings.screens(), limits.crop.map(|crop| beyond(crop, extent, place)).unwrap_or_default());
    let shut = Region::union_all([&openings.region(), &glass, &beyond]);
    let yards = uses.marks(linework, &[Use::Outside]).filter(|mark| is_closed(&mark.lines[0]));
    let traced = Traced {
        solid: solid::of(&walls, &shut, |at| solid.solid[field.index(at)]),
        glass,
        windows: openings.windows(),
        doors: openings.doors,
        indoors: field.region(&floor),
        roughness: field.pixel,
        outside: Region::union_all(&Vec::from_iter(yards.map(|mark| Region::even_odd(&mark.lines)).chain([beyond]))),
        tolerance: solid::TOLERANCE,
        ..Traced::default()
    };
    let mut layout = traced.layout();
    zones::name(&mut layout.rooms, &rooms, uses, &names, &fixtures::find(linework, uses, &walls));
    zones::open_porches(&mut layout);
    layout.spare_small_rooms();
    layout.obstacles = furniture::find(linework, uses, &layout.rooms);
    let figures = |kind| {
        let is_small = |mark: &&Mark| {
            bounds(mark.points()).is_some_and(|own| own.size().max_side() < LARGEST_FIGURE && field.holds(own.center()))
        };
        let lines = uses.marks(linework, &[kind]).filter(is_small).flat_map(Mark::segments).collect();
        symbols::gather(lines, FIGURE).into_iter().map(|figure| figure.centre()).collect()
    };
    (layout.people, layout.cameras) = (figures(Use::Person), figures(Use::Camera));
    Ok(Found { titles: titles::titles(&linework.labels), ..Found::new(layout, place) })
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
fn cuts(crop: Rect, walls: &Walls, place: Affine) -> Vec<Line> {
    let sides = [(crop.x0, true), (crop.x1, true), (crop.y0, false), (crop.y1, false)];
    let cut = |(side, is_upright): (f64, bool)| {
        let is_on_side = |point: &Point| (if is_upright { point.x } else { point.y } - side).abs() < 1e-3;
        bounds(walls.marks.iter().flat_map(Mark::points).map(|at| place * at).filter(is_on_side))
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
    lines.into_iter().map(|line| place.inverse() * line).collect()
}

/// What `crop` leaves out around the `extent` of the walls.
fn beyond(crop: Rect, extent: Rect, place: Affine) -> Region {
    let around = extent.inflate(10.0, 10.0);
    let kept = corners(crop.intersect(place.transform_rect_bbox(around)));
    let kept = Vec::from_iter(kept.into_iter().map(|corner| place.inverse() * corner));
    Region::rect(around).difference(&Region::polygon(&kept, &[]))
}
