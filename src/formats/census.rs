//! How much of a plan is of each kind, and what in that suggests a map was misread.

use floorsight_building::{Floor, SolidKind};
use floorsight_geometry::Region;

use super::Format;
use crate::message::Hint;
use crate::plan::{Kind, Plan};

/// In square metres: less floor than this is a gap among walls, and no area of its own.
const LEAST_AREA: f64 = 0.25;

/// The square metres of each kind. All that is solid in a building counts as wall.
pub(crate) struct Census([f64; 5]);

impl Census {
    pub(crate) fn of(plan: &Plan) -> Self {
        let (mut areas, cell) = ([0.0; 5], plan.cell_size.powi(2));
        if let Some(building) = plan.building() {
            let sum = |area: fn(&Floor) -> f64| building.floors.iter().map(area).sum::<f64>();
            let (floor, walls) = (sum(|floor| floor.ground.area()), sum(|floor| floor.solid.area()));
            let sheets = (building.floors.len() * plan.rows * plan.cols) as f64 * cell;
            for (kind, area) in [(Kind::Floor, floor), (Kind::Wall, walls), (Kind::Outside, sheets - floor - walls)] {
                areas[kind as usize] = area.max(0.0);
            }
            return Self(areas);
        }
        for run in plan.grid.chunk_by(|left, right| left == right) {
            areas[plan.legend[usize::from(run[0])].kind as usize] += run.len() as f64;
        }
        Self(areas.map(|cells| cells * cell))
    }

    pub(crate) fn area(&self, kind: Kind) -> f64 {
        self.0[kind as usize]
    }

    /// What looks wrong in a plan that was read from `format`, and what may help.
    pub(crate) fn suspicion(&self, format: Format) -> Option<String> {
        let (floor, walls) = (self.area(Kind::Floor), self.area(Kind::Wall));
        let [threshold, gap, legend] = [Hint::Threshold, Hint::Gap, Hint::Legend].map(Hint::named);
        let (finding, image_help) = if walls == 0.0 {
            ("the map has no walls", format!("; if its lines are pale, raise {threshold}"))
        } else if floor == 0.0 && self.area(Kind::Outside) < walls / 10.0 {
            (
                "the map has no floor",
                format!("; walls must be dark on light paper, so invert a blueprint, or lower {threshold}"),
            )
        } else if floor == 0.0 {
            ("the map has no floor", format!("; if the outer wall has wide openings, raise {gap}, and check the scale"))
        } else if (format == Format::Image || format.is_vector()) && floor < walls {
            ("the map has more wall than floor", format!("; check {threshold}, {gap} and the scale"))
        } else if floor * 50.0 < walls {
            ("nearly all of the map is wall", String::new())
        } else {
            return None;
        };
        let help = match format {
            Format::Image => image_help,
            Format::Ros => "; check negate, mode and free_thresh".to_owned(),
            Format::Tiled | Format::Text => format!("; check {legend}"),
            Format::Dxf | Format::Dwg | Format::Pdf | Format::Svg => format!("; check the scale, {legend} and {gap}"),
            _ => String::new(),
        };
        Some(format!("{finding}{help}"))
    }
}

/// The square metres of each area, and its ground.
pub(crate) fn areas_of(floor: &Floor) -> Vec<(f64, Region)> {
    let doors = floor.solids.iter().filter(|solid| matches!(solid.kind, SolidKind::Door(_)));
    // Rooms meet only to the millimetre.
    let joined = Region::union_all(doors.map(|door| &door.region).chain([&floor.ground])).offset_mitred(2e-3);
    let parts = joined.parts().into_iter().map(|part| part.intersection(&floor.ground));
    parts.map(|part| (part.area(), part)).filter(|&(area, _)| area >= LEAST_AREA).collect()
}
