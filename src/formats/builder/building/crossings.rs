//! The limit on how often the lines of a floor cross. Geometry costs more with each crossing, however few the points.

use floorsight_base::sort::SortOn;
use floorsight_geometry::{Line, Rect};
use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::formats::builder::{Checked, Part, PlanBuilder};
use crate::plan::crosses;
use crate::plan::scan::edges;

const MOST_CROSSINGS: usize = 50_000;
/// The count ends after this many pairs of lines on a floor. A tangle passes the limit long before.
const MOST_PAIRS: usize = 20_000_000;

pub(super) fn require_few(builder: &PlanBuilder) -> Checked<()> {
    let solids = builder.walls.iter().chain(&builder.obstacles);
    let solids = solids.flat_map(|it| it.line.iter().chain(&it.area).map(|points| (&it.floor, points)));
    let zones = builder.zones.iter().map(|zone| (&zone.floor, &zone.area));
    let shapes = builder.shapes.iter().flat_map(|it| it.line.iter().chain(&it.area)).map(|points| (&None, points));
    let mut floors = FxHashMap::<_, Vec<(Rect, Line)>>::default();
    for (floor, points) in solids.chain(zones).chain(shapes) {
        let lines = edges(points, false).map(|[from, to]| Line::new((from[0], from[1]), (to[0], to[1])));
        floors.entry(floor).or_default().extend(lines.map(|line| (Rect::from_points(line.p0, line.p1), line)));
    }
    for lines in floors.values_mut() {
        lines.sort_on(|line| line.0.x0);
        let lines = &lines[..];
        let pairs = lines.iter().enumerate().flat_map(|(at, &(bounds, line))| {
            lines[at + 1..].iter().take_while(move |other| other.0.x0 <= bounds.x1).map(move |other| (line, other.1))
        });
        if pairs.take(MOST_PAIRS).filter(|&(one, other)| crosses(one, other)).nth(MOST_CROSSINGS).is_some() {
            let error =
                Error::limit(format!("the lines of a floor cross over {MOST_CROSSINGS} times, which is the limit"));
            return Err(Part::Top.blame("", error.with_help("check that the points of each item are in their order")));
        }
    }
    Ok(())
}
