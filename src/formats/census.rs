//! How much of a plan is of each kind, and what in that suggests a map was misread.

use super::Format;
use crate::message::Hint;
use crate::plan::{Kind, Plan};

/// The cells of each kind.
pub(crate) struct Census([usize; 5]);

impl Census {
    pub(crate) fn of(plan: &Plan) -> Self {
        let mut counts = [0; 5];
        for run in plan.grid.chunk_by(|left, right| left == right) {
            counts[plan.legend[usize::from(run[0])].kind as usize] += run.len();
        }
        Self(counts)
    }

    pub(crate) fn cells(&self, kind: Kind) -> usize {
        self.0[kind as usize]
    }

    /// What looks wrong in a plan that was read from `format`, and what may help.
    pub(crate) fn suspicion(&self, format: Format) -> Option<String> {
        let (floor, walls) = (self.cells(Kind::Floor), self.cells(Kind::Wall));
        let [threshold, gap, cell_size, legend] =
            [Hint::Threshold, Hint::Gap, Hint::CellSize, Hint::Legend].map(Hint::named);
        let (finding, image_help) = if walls == 0 {
            ("the map has no walls", format!("; if its lines are pale, raise {threshold}"))
        } else if floor == 0 && self.cells(Kind::Outside) == 0 {
            (
                "the map has no floor",
                format!("; walls must be dark on light paper, so invert a blueprint, or lower {threshold}"),
            )
        } else if floor == 0 {
            ("the map has no floor", format!("; if the outer wall has wide openings, raise {gap}, and check the scale"))
        } else if (format == Format::Image || format.is_vector()) && floor < walls {
            (
                "the map has more wall than floor",
                format!("; check {threshold}, {gap} and the scale, or lower {cell_size}"),
            )
        } else if floor * 50 < walls {
            ("nearly all of the map is wall", String::new())
        } else {
            return None;
        };
        let help = match format {
            Format::Image => image_help,
            Format::Ros => "; check negate, mode and free_thresh".to_owned(),
            Format::Tiled | Format::Text => format!("; check {legend}"),
            Format::Dxf | Format::Pdf | Format::Svg => format!("; check the scale, {legend} and {gap}"),
            _ => String::new(),
        };
        Some(format!("{finding}{help}"))
    }
}
