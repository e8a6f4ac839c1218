//! Where the plan's grid lies on the drawing.
//!
//! The face of a wall takes each cell that it passes through, and so hides a strip of floor up to a cell wide. No
//! camera is asked to see that strip, or can stand on it. So the grid is shifted to where the strips are narrowest.

use kurbo::{Line, Point, Rect};

use super::{point, to_millimetre};
use crate::formats::PlanBuilder;
use crate::formats::flood::Flood;
use crate::formats::vector::DEFAULT_CELL_SIZE;
use crate::message::Hint;
use crate::plan::scan::extent;
use crate::plan::{Kind, Plan};

/// In metres: the least outside that is kept around a building.
const BORDER: f64 = 0.5;

/// The shifts that are tried within a cell of the default size.
const SHIFTS: u32 = 25;

/// In metres: how far from a face the floor is looked for.
const PROBE: f64 = 0.1;

/// A part of a plan is a building of its own if it has this share of the cells of the largest.
const BUILDING: f64 = 0.25;

/// An empty plan around `extent` that suits the `faces` of its walls, cut to `crop`.
pub(super) fn grid(extent: Rect, crop: Option<Rect>, faces: &[Line], is_floor: impl Fn(Point) -> bool) -> PlanBuilder {
    let around = extent.inflate(BORDER, BORDER);
    let shift = kurbo::Vec2::new(best_shift(0, faces, &is_floor), best_shift(1, faces, &is_floor));
    let whole = (around - shift).scale_from_origin(2.0).expand().scale_from_origin(0.5) + shift;
    let area = crop.map_or(whole, |crop| whole.intersect(crop));
    let mut builder = PlanBuilder::new();
    (builder.origin, builder.size) =
        (Some(point(area.origin())), Some([area.width(), area.height()].map(to_millimetre)));
    builder
}

/// Where along `axis` a border between cells hides the least floor behind the `faces` that lie across it.
fn best_shift(axis: usize, faces: &[Line], is_floor: impl Fn(Point) -> bool) -> f64 {
    let shift = |step: u32| f64::from(step) * DEFAULT_CELL_SIZE / f64::from(SHIFTS);
    let mut hidden = [0.0; SHIFTS as usize];
    for face in faces.iter().filter(|face| (point(face.p0)[axis] - point(face.p1)[axis]).abs() < 0.01) {
        let probe = if axis == 0 { kurbo::Vec2::new(PROBE, 0.0) } else { kurbo::Vec2::new(0.0, PROBE) };
        let [before, after] = [-probe, probe].map(|way| f64::from(u8::from(is_floor(face.midpoint() + way))));
        for (step, area) in (0..).zip(&mut hidden) {
            let into_cell = (point(face.p0)[axis] - shift(step) + 1e-6).rem_euclid(DEFAULT_CELL_SIZE);
            *area += face.length() * (before * into_cell + after * (DEFAULT_CELL_SIZE - into_cell));
        }
    }
    // Of shifts that hide the same but for rounding, the first is the roundest.
    shift((0..SHIFTS).min_by_key(|&step| (hidden[step as usize] * 100.0).round() as u64).unwrap_or(0))
}

/// A warning if `plan` holds several buildings, which on one sheet are usually the floors of one.
pub(in crate::formats::vector) fn several_buildings(plan: &Plan) -> Option<String> {
    let mut flood = Flood::by_corners(plan.cols, plan.rows);
    let is_built = |at: usize| plan.symbol(at).kind != Kind::Outside;
    let parts: Vec<_> =
        (0..plan.grid.len()).map(|at| flood.part(at, is_built)).filter(|part| !part.is_empty()).collect();
    let largest = parts.iter().max_by_key(|part| part.len())?;
    let count = parts.iter().filter(|part| part.len() as f64 >= BUILDING * largest.len() as f64).count();
    (count > 1).then(|| {
        let centres: Vec<_> = largest.iter().map(|&at| plan.centre(plan.cell(at))).collect();
        let [x, y] = [0, 1].map(|axis| extent(&centres, axis));
        let edges = [(x.start - 1.0).floor(), (y.start - 1.0).floor(), (x.end + 1.0).ceil(), (y.end + 1.0).ceil()];
        let crop = Hint::Crop.set(edges.map(|edge| edge.to_string()).join(","));
        format!("the drawing holds {count} separate buildings or floors; {crop} keeps the largest")
    })
}
