//! The lines that are walls, and the pixels that they and the space between their faces take.

use kurbo::{Line, Point, Rect};

use super::field::Field;
use super::outline::joined;
use crate::error::{Error, Result};
use crate::formats::vector::groups::{THICKNESS, faced_length};
use crate::formats::vector::near::Near;
use crate::formats::vector::sheet::{Ink, Label, Mark, bounds, is_closed, segments};

/// The most pixels that drawing the walls may go over.
const MAX_WORK: f64 = 3e8;

/// The most straight pieces of wall.
const MAX_SEGMENTS: usize = 300_000;

/// In metres: a shorter line is no face of a wall.
const SHORTEST_FACE: f64 = 0.1;

/// In metres: a thing that stands alone is a wall if it is this long, or is a column of up to this side.
const SHORTEST_WALL: f64 = 2.5;
const WIDEST_COLUMN: f64 = 1.2;

pub(super) struct Walls {
    pub(super) marks: Vec<Mark>,
    pub(super) near: Near,
    /// The pixels of the lines.
    pub(super) ink: Vec<bool>,
    /// The pixels between them that are known to be wall.
    pub(super) core: Vec<bool>,
    clearances: Vec<f32>,
    field: Field,
}

pub(super) fn pen_width(mark: &Mark) -> f64 {
    if let Ink::Pen { width, .. } = mark.ink { width } else { 0.0 }
}

/// Takes out the boxes and bubbles that are drawn closely around `labels`.
pub(super) fn drop_tags(marks: &mut Vec<Mark>, labels: &[Label]) {
    let near = Near::new(labels.iter().map(|label| Line::new(label.at, label.at)).collect(), 1.0);
    marks.retain(|mark| {
        let small = bounds(mark.points())
            .filter(|extent| is_closed(&mark.lines[0]) && extent.size().max_side() < SHORTEST_WALL);
        let frames =
            |extent: Rect, label: &Label| extent.contains(label.at) && extent.size().min_side() < 4.0 * label.height;
        !small.is_some_and(|extent| near.within(extent.center(), SHORTEST_WALL).any(|id| frames(extent, &labels[id])))
    });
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
        if lines.len() > MAX_SEGMENTS || marks.iter().map(work).sum::<f64>() / field.pixel.powi(2) > MAX_WORK {
            let error =
                Error::limit("the walls pass the limit of 300,000 lines, or are drawn over one another too often");
            return Err(error.with_help("name fewer groups as walls with --legend, or keep a part with --crop"));
        }
        let (mut ink, mut core) = (field.blank(), field.blank());
        for mark in &marks {
            mark.segments().for_each(|line| field.stroke(&mut ink, line, pen_width(mark)));
            if matches!(mark.ink, Ink::Fill { .. }) {
                field.fill(&mut core, &joined(&mark.lines));
            }
        }
        let near = Near::new(lines, 0.5);
        for &line in near.lines.iter().filter(|line| line.length() >= SHORTEST_FACE) {
            // The strips to the nearest lines hold those to all the others, between them.
            let mut facings = near.beside(line, field.pixel..THICKNESS.end);
            facings.sort_by(|a, b| (a.offset.abs() / (a.to - a.from)).total_cmp(&(b.offset.abs() / (b.to - b.from))));
            let long = facings.iter().take(32).filter(|facing| facing.to - facing.from >= SHORTEST_FACE);
            long.for_each(|facing| field.fill(&mut core, &facing.strip(line)));
        }
        let clearances = field.distances(|at| ink[at] || core[at]);
        Ok(Self { marks, near, ink, core, clearances, field })
    }

    /// About how far `point` is from a wall, in metres.
    pub(super) fn clearance(&self, point: Point) -> f64 {
        (f64::from(self.clearances[self.field.index(point)]) - self.field.pixel / 2.0).max(0.0)
    }

    /// The marks of walls that were told by their looks, without what only shares their pen: door `leaves`, tags,
    /// tables and the sheet's frame. A building is known by its `doors`, or else by its length of wall.
    pub(super) fn weeded(&self, doors: &[Line], is_leaf: impl Fn(Line) -> bool) -> Vec<Mark> {
        let field = self.field;
        let mut solid = field.blank();
        doors.iter().for_each(|&door| field.stroke(&mut solid, door, 0.4));
        let (parts, count) = field.spaces(|at| solid[at] || self.clearances[at] < 0.1 + field.pixel as f32);
        let part_at = |point: Point| parts[field.index(point)] as usize;
        let (mut extents, mut worth) = (vec![None::<Rect>; count], vec![0.0; count]);
        for &line in &self.near.lines {
            let (part, own) = (part_at(line.p0), Rect::from_points(line.p0, line.p1));
            extents[part] = Some(extents[part].map_or(own, |others| others.union(own)));
            if doors.is_empty() {
                worth[part] += faced_length(&self.near, line) + 0.05 * line.length();
            }
        }
        doors.iter().for_each(|door| worth[part_at(door.midpoint())] += 1.0);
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
            worth[part] >= least || encloses || is_on_site && (long >= SHORTEST_WALL || is_column)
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
