//! The lines that are walls, and the pixels that they and the space between their faces take.

use floorsight_base::sort::SortOn;
use floorsight_geometry::near::{Facing, Near, along};
use floorsight_geometry::raster::Mask;
use kurbo::{Line, Point, Rect};

use super::field::Field;
use crate::error::{Error, Result};
use crate::formats::vector::label::Label;
use crate::formats::vector::linework::{Ink, Mark, bounds, segments};
use crate::formats::vector::looks::{PAPER, THICKNESS, faced_length};
use crate::formats::vector::scale::weighted_median;
use crate::message::Hint;

/// The most pixels that drawing the walls may go over.
const MAX_WORK: f64 = 3e8;

/// The most straight pieces of wall.
const MAX_SEGMENTS: usize = 300_000;

/// The most places where they cross.
const MAX_CROSSINGS: usize = 300_000;

/// In metres: a shorter line is no face of a wall, and two that are nearer are one.
const SHORTEST_FACE: f64 = 0.03;
const NEAREST_FACE: f64 = 0.005;

/// In metres: a thing that stands alone is a wall if it is this long, or is a column of up to this side.
const SHORTEST_WALL: f64 = 2.5;
const WIDEST_COLUMN: f64 = 1.2;

/// A line under this many metres is a step of a small curve. What stands alone is furniture if most of its lines are
/// such, and this many.
const STEP: f64 = 0.1;
const FEWEST_STEPS: usize = 60;

/// In metres: the most that a building's walls are usually thick. No more lines are measured to tell.
const MASONRY: f64 = 1.1;
const MOST_MEASURED: usize = 2000;

/// In metres: the most that a filled wall is thick on average.
const THICKEST_FILL: f64 = 1.5;

pub(super) struct Walls {
    pub(super) marks: Vec<Mark>,
    pub(super) near: Near,
    /// The spaces between two faces.
    pub(super) strips: Vec<[Point; 4]>,
    /// The pixels of the lines, and of the core.
    pub(super) ink: Mask,
    /// The pixels between the lines that are known to be wall.
    pub(super) core: Mask,
    clearances: Vec<f32>,
    pub(super) field: Field,
}

pub(super) fn pen_width(mark: &Mark) -> f64 {
    if let Ink::Pen { width, .. } = mark.ink { width } else { 0.0 }
}

/// Whether `mark` is a fill of wall, and not of the room that its outline encloses.
pub(super) fn is_solid(mark: &Mark) -> bool {
    let area: f64 = mark.segments().map(|line| (line.p0 - mark.lines[0][0]).cross(line.p1 - line.p0) / 2.0).sum();
    let thickness = 2.0 * area.abs() / mark.segments().map(|line| line.length()).sum::<f64>();
    matches!(mark.ink, Ink::Fill { grey } if grey < PAPER) && (mark.lines.len() > 1 || thickness < THICKEST_FILL)
}

/// Takes out the boxes, circles and triangles that are drawn closely around `labels`, whether or not their lines are joined.
pub(super) fn drop_tags(marks: &mut Vec<Mark>, labels: &[Label]) {
    let is_small = |extent: &Rect| extent.size().max_side() < SHORTEST_WALL;
    let pieces = marks.iter().filter(|mark| bounds(mark.points()).is_some_and(|extent| is_small(&extent)));
    let near = Near::new(pieces.flat_map(Mark::segments).collect(), 0.5);
    // A box has two level sides of the same reach, one just above the label and one just below.
    let around = |label: &Label| {
        let sides =
            near.within(label.at, 1.6 * label.height).map(|id| Rect::from_points(near.lines[id].p0, near.lines[id].p1));
        let level: Vec<Rect> =
            sides.filter(|side| side.height() < 0.01 && (side.x0..side.x1).contains(&label.at.x)).collect();
        let is_over = |top: &Rect, bottom: &Rect| {
            let is_alike = (top.x0 - bottom.x0).abs() + (top.x1 - bottom.x1).abs() < 0.02;
            is_alike && bottom.y0 < label.at.y - 0.3 * label.height && top.y0 > label.at.y + 0.3 * label.height
        };
        level
            .iter()
            .find_map(|top| Some(top.union(*level.iter().find(|bottom| is_over(top, bottom))?).inflate(0.02, 0.02)))
    };
    let mut boxes: Vec<Rect> = labels.iter().filter(|label| label.height < 1.0).filter_map(around).collect();
    // The bubble of a detail and the triangle of a revision hold a few characters.
    let keys = labels.iter().filter(|label| label.text.trim().len() <= 6).map(|label| Line::new(label.at, label.at));
    let keys = Near::new(keys.collect(), 1.0);
    let is_ring = |line: &[Point]| line.len() > 3 && line[0].distance(line[line.len() - 1]) < 0.01;
    for mark in marks.iter().filter(|mark| is_ring(&mark.lines[0])) {
        let Some(extent) = bounds(mark.points()).filter(is_small) else { continue };
        let (centre, radius) = (extent.center(), extent.size().max_side() / 2.0);
        let is_round = mark.points().all(|point| (point.distance(centre) - radius).abs() < 0.05 * radius);
        if (is_round || mark.lines[0].len() == 4) && keys.within(centre, 0.8 * radius).next().is_some() {
            boxes.push(extent.inflate(0.02, 0.02));
        }
    }
    let centres = Near::new(boxes.iter().map(|tag| Line::new(tag.center(), tag.center())).collect(), 1.0);
    marks.retain(|mark| {
        let is_in_box =
            |extent: Rect| centres.within(extent.center(), SHORTEST_WALL).any(|id| boxes[id].contains_rect(extent));
        !bounds(mark.points()).filter(is_small).is_some_and(is_in_box)
    });
}

/// Whether the lines cross too often for their outline to be worked out.
fn is_tangle(near: &Near) -> bool {
    let parts = |line: Line, other: Line| {
        let [one, two] = [other.p0, other.p1].map(|end| (line.p1 - line.p0).cross(end - line.p0) / line.length());
        one.min(two) < -NEAREST_FACE && one.max(two) > NEAREST_FACE
    };
    let pairs =
        near.lines.iter().flat_map(|&line| near.around(line, 0.0).into_iter().map(move |id| (line, near.lines[id])));
    pairs.filter(|&(line, other)| parts(line, other) && parts(other, line)).nth(2 * MAX_CROSSINGS).is_some()
}

/// How far apart the faces of a wall may be. That is further if most walls are of thick masonry.
fn thickest(near: &Near) -> f64 {
    let long = near.lines.iter().filter(|line| line.length() > 2.0 * MASONRY).take(MOST_MEASURED);
    let apart = |&line: &Line| {
        let facings = near.beside(line, THICKNESS.start..MASONRY).into_iter();
        let along = facings.filter(|facing| facing.to - facing.from > line.length() / 8.0);
        (along.map(|facing| facing.offset.abs()).fold(f64::INFINITY, f64::min), line.length())
    };
    let usual = weighted_median(long.map(apart).collect()).filter(|usual| (THICKNESS.end..MASONRY).contains(usual));
    usual.map_or(THICKNESS.end, |usual| 1.2 * usual)
}

/// The spaces between `line` and the nearest lines that run beside it. Those lines have theirs to the further ones.
fn strips(near: &Near, line: Line, thickest: f64) -> Vec<[Point; 4]> {
    if line.length() < SHORTEST_FACE {
        return Vec::new();
    }
    let (mut facings, mut kept) = (near.beside(line, NEAREST_FACE..thickest), Vec::<Facing>::new());
    // A thick wall is told from a doorway in it by its length, and a short stub from a column beside a wall by its depth.
    let shortest =
        |apart: f64| if apart < THICKNESS.end { (apart / 3.0).clamp(SHORTEST_FACE, 0.1) } else { 2.0 * apart };
    facings.retain(|facing| facing.to - facing.from >= shortest(facing.offset.abs()));
    facings.sort_on(|facing| facing.offset.abs());
    for facing in facings {
        let hides = |nearer: &Facing| {
            nearer.offset * facing.offset > 0.0 && nearer.from <= facing.from + 1e-3 && nearer.to >= facing.to - 1e-3
        };
        kept.extend((!kept.iter().any(hides)).then_some(facing));
    }
    kept.into_iter().map(|facing| facing.strip(line)).collect()
}

impl Walls {
    pub(super) fn draw(field: Field, marks: Vec<Mark>) -> Result<Self> {
        let work = |mark: &Mark| match mark.ink {
            Ink::Pen { width, .. } => {
                mark.segments().map(|line| (line.length() + width) * (2.0 * width + field.pixel)).sum()
            }
            Ink::Fill { .. } => {
                let filled = bounds(mark.points()).map_or(0.0, |extent| extent.area() / 50.0);
                filled + mark.segments().map(|line| 10.0 * line.length() * field.pixel).sum::<f64>()
            }
        };
        let lines: Vec<Line> = marks.iter().flat_map(Mark::segments).collect();
        let is_small =
            lines.len() <= MAX_SEGMENTS && marks.iter().map(work).sum::<f64>() / field.pixel.powi(2) <= MAX_WORK;
        let Some(near) = is_small.then(|| Near::new(lines, 0.5)).filter(|near| !is_tangle(near)) else {
            let error =
                Error::limit("the walls pass the limit of 300,000 lines, or are drawn over one another too often");
            return Err(error.with_help(format!(
                "name fewer groups as walls with {}, or keep a part with {}",
                Hint::Legend.named(),
                Hint::Crop.named()
            )));
        };
        let (mut ink, mut core) = (field.blank(), field.blank());
        for mark in &marks {
            mark.segments().for_each(|line| field.stroke(&mut ink, line, pen_width(mark)));
            if is_solid(mark) {
                field.fill(&mut core, &mark.lines);
            }
        }
        let thickest = thickest(&near);
        let strips = Vec::from_iter(near.lines.iter().flat_map(|&line| strips(&near, line, thickest)));
        strips.iter().for_each(|strip| field.fill(&mut core, &[strip]));
        ink.add(&core);
        let clearances = field.distances(&ink);
        Ok(Self { marks, near, strips, ink, core, clearances, field })
    }

    /// About how far `point` is from a wall, in metres.
    pub(super) fn clearance(&self, point: Point) -> f64 {
        (f64::from(self.clearances[self.field.index(point)]) - self.field.pixel / 2.0).max(0.0)
    }

    /// Whether the walls run along a third of the outline of `room`, which is then indoors however open they are.
    pub(super) fn line(&self, room: &Mark) -> bool {
        let step = room.segments().map(|line| line.length()).sum::<f64>() / 200.0;
        let votes = room
            .segments()
            .flat_map(|line| along(line, step))
            .map(|point| if self.clearance(point) < 0.3 { 2 } else { -1 });
        votes.sum::<i64>() >= 0
    }

    /// The marks of walls that were told by their looks, without what only shares their pen: door `leaves`, tags,
    /// tables and the sheet's frame. A building is known by its `doors`, or else by its length of wall.
    pub(super) fn weeded(&self, doors: &[Line], is_leaf: impl Fn(Line) -> bool) -> Vec<Mark> {
        let field = self.field;
        let mut solid = self.ink.like(|at| self.clearances[at] < 0.1 + field.pixel as f32);
        doors.iter().for_each(|&door| field.stroke(&mut solid, door, 0.4));
        let parts = solid.parts(true);
        let (count, parts) = (parts.count, parts.labels());
        let part_at = |point: Point| parts[field.index(point)] as usize;
        let (mut extents, mut worth) = (vec![None::<Rect>; count], vec![0.0; count]);
        let mut counts = vec![[0_usize; 2]; count];
        for &line in &self.near.lines {
            counts[part_at(line.p0)][usize::from(line.length() < STEP)] += 1;
            let (part, own) = (part_at(line.p0), Rect::from_points(line.p0, line.p1));
            extents[part] = Some(extents[part].map_or(own, |others| others.union(own)));
            if doors.is_empty() {
                worth[part] += faced_length(&self.near, line) + 0.05 * line.length();
            }
        }
        // A door that lies off the field is in no part.
        doors.iter().for_each(|door| worth.get_mut(part_at(door.midpoint())).into_iter().for_each(|own| *own += 1.0));
        let least =
            worth.iter().fold(0.0, |most, &own| f64::max(most, own)) * if doors.is_empty() { 0.3 } else { 0.02 };
        let buildings = (0..count).filter(|&part| worth[part] >= least).filter_map(|part| extents[part]);
        let site = buildings.reduce(|all, one| all.union(one)).unwrap_or_default();
        let is_kept = |part: usize| {
            let Some(extent) = extents[part] else { return false };
            let (long, short) = (extent.size().max_side(), extent.size().min_side());
            let is_column = (0.15..WIDEST_COLUMN).contains(&long) && long < 1.5 * short;
            // A wall that no door joins to the rest may still stand well outside it, as an outer wall does.
            let encloses = extent.contains_rect(site) && self.is_built(extent, |point| part_at(point) == part);
            let is_on_site = site.inflate(1.0, 1.0).contains(extent.center()) && extent.area() <= 1.5 * site.area();
            let [straight, steps] = counts[part];
            let is_furniture = steps >= FEWEST_STEPS.max(straight);
            worth[part] >= least || encloses || is_on_site && (long >= SHORTEST_WALL && !is_furniture || is_column)
        };
        let kept: Vec<bool> = (0..count).map(is_kept).collect();
        let mut marks = Vec::new();
        for mark in self.marks.iter().filter(|mark| kept[part_at(mark.lines[0][0])]) {
            if !mark.segments().any(&is_leaf) {
                marks.push(mark.clone());
            } else if matches!(mark.ink, Ink::Pen { .. }) {
                let others = segments(&mark.lines[0]).filter(|&line| !is_leaf(line));
                marks.extend(others.map(|line| Mark { lines: vec![vec![line.p0, line.p1]], ..*mark }));
            }
        }
        marks
    }

    /// Whether most of the lines of a part are faces of walls, which those of a sheet's frame are not.
    fn is_built(&self, extent: Rect, holds: impl Fn(Point) -> bool) -> bool {
        let own =
            self.near.lines.iter().filter(|line| holds(line.p0) && line.length() > extent.size().min_side() / 10.0);
        own.map(|&line| faced_length(&self.near, line) - 0.8 * line.length()).sum::<f64>() > 0.0
    }
}
