//! What the lines of the walls make solid, on the drawing's own coordinates.
//!
//! That is the fills, the broad pens, the space between two faces, and the sealed hollows. A line that borders none of
//! these is a thin wall of its own.

use floorsight_geometry::Region;
use kurbo::Point;

use super::spaces::BUTTRESS;
use super::walls::{Walls, is_solid, pen_width};
use crate::formats::outline::Solid;
use crate::formats::vector::linework::segments;
use crate::formats::vector::looks::BROAD_PEN;

/// In metres: how far a wall may lie from its lines.
pub(super) const TOLERANCE: f64 = 0.005;

/// In metres: the least thickness of a line, and the widest gap that is a slip of the pen.
pub(super) const THINNEST: f64 = 0.02;
const SLIP: f64 = 0.06;

/// In metres: a sealed space that is narrower on average is the inside of a wall.
const SLIT: f64 = 0.15;

/// A line as a thin wall. Its ends are square, so that two lines make a whole corner.
pub(in crate::formats::vector) fn drawn(line: &[Point], width: f64) -> Region {
    let (mut points, width, last) = (line.to_vec(), width.max(THINNEST), line.len() - 1);
    if line[0] != line[last] {
        points[0] += (line[0] - line[1]).normalize() * width / 2.0;
        points[last] += (line[last] - line[last - 1]).normalize() * width / 2.0;
    }
    Region::stroke(&points, width)
}

/// The solid of `walls`. A space that they and what is `shut` enclose is solid too, if its deepest point `is_wall`.
pub(super) fn of(walls: &Walls, shut: &Region, is_wall: impl Fn(Point) -> bool) -> Region {
    let fills = walls.marks.iter().filter(|mark| is_solid(mark)).map(|mark| Region::even_odd(&mark.lines));
    let pens = walls.marks.iter().flat_map(|mark| mark.lines.iter().map(|line| (line.clone(), pen_width(mark))));
    let (broad, fine): (Vec<_>, Vec<_>) = pens.partition(|(_, width)| *width >= BROAD_PEN);
    let broad = broad.iter().map(|(line, width)| Region::stroke(line, *width));
    let strips = Region::of_rings(walls.strips.iter().map(|strip| strip.to_vec()));
    let core = Solid::new(Region::union_all(&Vec::from_iter(fills.chain(broad).chain([strips]))), TOLERANCE);
    let lone = uncovered(&fine, &core);
    let seals = lone.iter().map(|(line, _)| drawn(line, SLIP));
    let sealed = Region::union_all(&Vec::from_iter(seals.chain([core.region.union(shut).offset_mitred(SLIP / 2.0)])));
    let mut hollows = Region::rect(sealed.bounds().inflate(10.0, 10.0)).difference(&sealed).parts();
    hollows.retain(|space| match 2.0 * space.area() / space.perimeter() {
        width if width < SLIT => true,
        width => width < f64::from(BUTTRESS) && space.inner_point().is_some_and(&is_wall),
    });
    let core = Solid::new(core.region.union(&Region::union_all(&hollows).offset_mitred(SLIP / 2.0)), TOLERANCE);
    let lines = Vec::from_iter(uncovered(&lone, &core).iter().map(|(line, width)| drawn(line, *width)));
    Region::union_all(lines.iter().chain([&core.region])).closed(SLIP)
}

/// The stretches of `lines`, each with its width, that lie neither in `core` nor along it.
fn uncovered(lines: &[(Vec<Point>, f64)], core: &Solid) -> Vec<(Vec<Point>, f64)> {
    let mut stretches: Vec<(Vec<Point>, f64)> = Vec::new();
    for (line, width) in lines {
        for piece in
            segments(line).flat_map(|piece| core.uncovered(piece, TOLERANCE)).filter(|piece| piece.length() > 1e-4)
        {
            match stretches.last_mut() {
                Some((last, own)) if own == width && last[last.len() - 1].distance(piece.p0) < 1e-5 => {
                    last.push(piece.p1)
                }
                _ => stretches.push((vec![piece.p0, piece.p1], *width)),
            }
        }
    }
    stretches
}
