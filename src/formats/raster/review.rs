//! Whether the outside of a drawing looks right. It may have leaked in through a wide opening, or have been kept out
//! by the frame of the sheet.

use std::ops::Range;

use floorsight_geometry::raster::{Flood, Mask};

use super::outside::mark_outside;
use super::resample::Lattice;
use crate::formats::census::Census;
use crate::message::Hint;
use crate::plan::scan::extent;
use crate::plan::{Kind, Plan, Symbol};

/// The gaps in metres that are tried in looking for a leak.
const WIDER_GAPS: [f64; 3] = [3.0, 5.0, 8.0];

/// Says how much of `plan` the outside took, through openings of `walls` from `gap` metres, and warns if that
/// looks wrong.
pub(super) fn describe_outside(
    plan: &Plan,
    walls: &Mask,
    gap: f64,
    notes: &mut Vec<String>,
    warnings: &mut Vec<String>,
) {
    let census = Census::of(plan);
    let [floor, outside] = [Kind::Floor, Kind::Outside].map(|kind| census.area(kind));
    let leak = Leak::of(plan, walls, gap);
    let between = if leak.area < 0.5 { "none".to_owned() } else { format!("{:.0} m²", leak.area) };
    notes.push(format!("The outside took {outside:.0} m², {between} of it between walls ({}).", Hint::Gap.named()));
    if leak.is_likely(floor) {
        warnings.push(format!(
            "the outside may have leaked in: it took {between} between walls, and left {floor:.0} m² of floor; \
             if those are rooms, try {}",
            Hint::Gap.set(leak.gap)
        ));
    }
    warnings.extend(within_frame(plan).map(|[left, bottom, right, top]| {
        format!(
            "the line around the sheet was taken for a wall; if it is a frame, try {}",
            Hint::Crop.set(format!("{left},{bottom},{right},{top}"))
        )
    }));
}

/// The bounds in metres of a building that stands free within a line around nearly all of the sheet, if one does.
fn within_frame(plan: &Plan) -> Option<[f64; 4]> {
    let mut flood = Flood::by_corners(plan.cols, plan.rows);
    let pieces = (0..plan.grid.len()).map(|start| flood.part(start, |at| !is_open(plan, at)));
    let boxed = |piece: Vec<usize>| {
        let centres: Vec<_> = piece.iter().map(|&at| plan.centre(plan.cell(at))).collect();
        (piece.len(), [0, 1].map(|axis| extent(&centres, axis)))
    };
    let mut pieces: Vec<_> = pieces.filter(|piece| piece.len() > plan.cols.min(plan.rows)).map(boxed).collect();
    let sheet = [plan.cols, plan.rows].map(|cells| cells as f64 * plan.cell_size);
    let is_around =
        |spans: &[Range<f64>; 2]| (0..2).all(|axis| spans[axis].end - spans[axis].start > 0.85 * sheet[axis]);
    let (frame, _) = pieces.swap_remove(pieces.iter().position(|(_, spans)| is_around(spans))?);
    let (_, [x, y]) = pieces.into_iter().max_by_key(|&(cells, _)| cells).filter(|&(cells, _)| 2 * cells > frame)?;
    Some([(x.start - 1.0).floor(), (y.start - 1.0).floor(), (x.end + 1.0).ceil(), (y.end + 1.0).ceil()])
}

fn is_open(plan: &Plan, at: usize) -> bool {
    matches!(plan.symbol(at).kind, Kind::Floor | Kind::Outside)
}

/// The outside that would be floor if wider openings counted as closed.
struct Leak {
    /// Square metres.
    area: f64,
    /// A gap in metres that keeps the outside from most of it.
    gap: f64,
}

impl Leak {
    /// The leak of a `plan` whose outside came through openings from `gap` metres.
    fn of(plan: &Plan, walls: &Mask, gap: f64) -> Self {
        let lattice = Lattice::new((plan.cols as u32, plan.rows as u32), plan.cell_size, plan.cell_size);
        let with = |&gap: &f64| {
            let mut grid: Vec<u16> =
                walls.solid.iter().map(|&solid| if solid { Symbol::WALL } else { Symbol::FLOOR }).collect();
            lattice.iter().for_each(|lattice| mark_outside(walls, lattice, gap, &mut grid));
            let won = grid.iter().zip(&plan.grid).filter(|&ids| ids == (&Symbol::FLOOR, &Symbol::OUTSIDE));
            Self { area: won.count() as f64 * plan.cell_size.powi(2), gap }
        };
        let leaks: Vec<Self> = WIDER_GAPS.iter().filter(|&&wider| wider > gap).map(with).collect();
        let most = leaks.iter().map(|leak| leak.area).fold(0.0, f64::max);
        leaks.into_iter().find(|leak| leak.area >= 0.8 * most).unwrap_or(Self { area: 0.0, gap })
    }

    /// Whether it is more than the yards and recesses of a building with this much `floor` would explain.
    fn is_likely(&self, floor: f64) -> bool {
        self.area > (0.15 * floor).max(4.0)
    }
}
