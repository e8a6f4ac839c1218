//! What `import` says about the plan that it made.

use super::words::{count, decimal, percent};
use crate::formats::Reading;
use crate::formats::census::Census;
use crate::formats::flood::Flood;
use crate::plan::{Kind, Plan};

/// Lines on the size, the scale and the content of the first plan, and a warning that `reading` does not yet hold.
pub fn summary(reading: &Reading) -> (String, Option<String>) {
    let plan = &reading.plans[0];
    let census = Census::of(plan);
    let [wide, deep] = [plan.cols, plan.rows].map(|cells| decimal(cells as f64 * plan.cell_size));
    let share = |kind| percent(100.0 * census.cells(kind) as f64 / plan.grid.len() as f64);
    let others = [(Kind::Wall, "wall"), (Kind::Glass, "glass"), (Kind::Outside, "outside")].into_iter();
    let others =
        others.filter(|&(kind, _)| census.cells(kind) > 0).map(|(kind, name)| format!(", {} {name}", share(kind)));
    let mut lines = vec![
        format!(
            "Read the {} format: {} and {} of {} m cells, {wide} by {deep} m.",
            reading.format,
            count(plan.rows, "row"),
            count(plan.cols, "column"),
            plan.cell_size,
        ),
        format!(
            "{} floor ({} m²){}; {}, {}, {}.",
            share(Kind::Floor),
            decimal(census.cells(Kind::Floor) as f64 * plan.cell_size.powi(2)),
            others.collect::<String>(),
            count(plan.doors().len(), "door"),
            count(plan.people.len(), "person"),
            count(plan.cameras.len(), "camera"),
        ),
    ];
    lines.extend(reading.notes.iter().cloned());
    lines.extend(separate_areas(plan, census.cells(Kind::Floor)));
    let suspicion = census.suspicion(reading.format).filter(|_| !reading.format.is_interpreted());
    (lines.join("\n") + "\n", suspicion)
}

/// Floor that cannot be walked to from the rest is often a doorway that was read as closed.
fn separate_areas(plan: &Plan, floor: usize) -> Option<String> {
    let mut flood = Flood::by_sides(plan.cols, plan.rows);
    let kind = |at| plan.symbol(at).kind;
    let mut areas = Vec::new();
    for start in (0..plan.grid.len()).filter(|&at| kind(at) == Kind::Floor) {
        let mut cells = 0;
        let is_walked = |at| matches!(kind(at), Kind::Floor | Kind::Door);
        if flood.spread(start, is_walked, |at| cells += usize::from(kind(at) == Kind::Floor)) {
            areas.push((cells, start));
        }
    }
    areas.sort_by_key(|&(cells, _)| std::cmp::Reverse(cells));
    let [(largest, _), (_, second), ..] = areas[..] else { return None };
    Some(format!(
        "The floor is in {} that no doorway joins. The largest has {} of it, and the next starts at {}.",
        count(areas.len(), "area"),
        percent(100.0 * largest as f64 / floor as f64),
        plan.cell(second),
    ))
}
