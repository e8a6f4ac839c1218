//! What `import` says about the plan that it made.

use super::words::{count, decimal, percent};
use crate::formats::Reading;
use crate::formats::census::Census;
use crate::formats::flood::Flood;
use crate::message::Message;
use crate::plan::{Kind, Plan};

impl Reading {
    /// How the input was taken: lines on the size, the scale and the content of the first plan.
    pub fn summary(&self) -> Vec<Message> {
        let plan = &self.plans[0];
        let census = Census::of(plan);
        let [wide, deep] = [plan.cols, plan.rows].map(|cells| decimal(cells as f64 * plan.cell_size));
        let share = |kind| percent(100.0 * census.cells(kind) as f64 / plan.grid.len() as f64);
        let others = [(Kind::Wall, "wall"), (Kind::Glass, "glass"), (Kind::Outside, "outside")].into_iter();
        let others =
            others.filter(|&(kind, _)| census.cells(kind) > 0).map(|(kind, name)| format!(", {} {name}", share(kind)));
        let mut lines = vec![
            format!(
                "Read the {} format: {} and {} of {} m cells, {wide} by {deep} m.",
                self.format,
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
        lines.extend(self.notes.iter().cloned());
        lines.extend(separate_areas(plan, census.cells(Kind::Floor)));
        lines.iter().map(|line| Message::new(line)).collect()
    }
}

/// What looks wrong in a map of a format that is taken as it is written, and so is not warned of when it is read.
#[cfg(feature = "cli")]
pub(crate) fn suspicion(reading: &Reading) -> Option<Message> {
    let suspicion = Census::of(&reading.plans[0]).suspicion(reading.format);
    suspicion.filter(|_| !reading.format.is_interpreted()).map(|suspicion| Message::new(&suspicion))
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
