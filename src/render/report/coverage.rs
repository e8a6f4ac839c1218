//! The report's tables of what is seen and missed: zones, doors and blind areas.

use maud::Markup;
use rustc_hash::FxHashMap;

use super::moment::Moment;
use super::table::Column::{Number, Plain, Words};
use super::table::{Entry, square_metres, table};
use crate::analysis::{Coverage, Zone};
use crate::plan::{Must, Plan, Symbol};
use crate::render::picture::{LETTERS, is_shown_zone};
use crate::render::words::{self, position, whole};

/// What each zone asks and what it gets. The proposal also shows the share that is seen `today`.
pub(super) fn zones(plan: &Plan, moment: &Moment, today: Option<&Coverage>) -> Option<(String, Markup)> {
    let (coverage, today) = (&moment.answer?.coverage, today.filter(|_| !moment.is_today));
    let symbols = plan.legend.iter().filter(|symbol| is_shown_zone(symbol));
    let symbols: FxHashMap<&str, &Symbol> = symbols.map(|symbol| (&*symbol.text, symbol)).collect();
    let zones = coverage.zones.iter().enumerate();
    let shown: Vec<_> = zones.filter_map(|(place, zone)| Some((place, zone, *symbols.get(&*zone.symbol)?))).collect();
    if shown.is_empty() {
        return None;
    }
    let is_weighted = shown.iter().any(|(_, zone, symbol)| symbol.weight != 1 && zone.must != Some(Must::Hide));
    let rows = shown.iter().map(|&(place, zone, symbol)| {
        let views = zone.least_views.map(|least| format!(", {least} of {} views", symbol.views));
        [
            symbol.title().into(),
            square_metres(plan, zone.share.cells),
            if is_weighted { whole(symbol.weight).into() } else { Entry::default() },
            rule(symbol).into(),
            zone.density.map(|asked| words::density(plan, asked, "")).unwrap_or_default().into(),
            zone.least_density.map(|least| plan.units.density(least)).unwrap_or_default().into(),
            today.map_or_else(Entry::default, |today| words::percent_seen(&today.zones[place].share).into()),
            (words::percent_seen(&zone.share) + &views.unwrap_or_default()).into(),
            outcome(zone),
        ]
    });
    let columns = [
        Words("Zone"),
        Number(&plan.units.label("Area (m²)")),
        Number("Weight"),
        Words("Must"),
        Plain("Density asked"),
        Number("Gets at least"),
        Number("Seen today"),
        Number(if today.is_some() { "Seen as proposed" } else { "Seen" }),
        Plain("Rule"),
    ];
    let mut remark = "What each zone asks for, and what it gets.".to_owned();
    if words::asks_density(plan) {
        remark += " Floor counts as seen only at the density asked, and the least that it gets is of that floor.";
    }
    remark.extend(
        plan.default_density().map(|asked| format!(" All other floor asks for {}.", words::density(plan, asked, ""))),
    );
    remark.extend(is_weighted.then_some(" A cell counts as many times as its weight."));
    Some((remark, table(columns, rows, shown.len())))
}

/// Ends the sentence "it must".
fn rule(symbol: &Symbol) -> String {
    let often = if symbol.views > 1 { format!(" by {} cameras", symbol.views) } else { String::new() };
    let front = if symbol.facing.is_some() { " from the front" } else { "" };
    match symbol.must {
        Some(Must::See) => format!("be seen{often}{front}"),
        Some(Must::Mask) => "be masked".to_owned(),
        Some(Must::Hide) => "stay private".to_owned(),
        None if front.is_empty() => String::new(),
        None => format!("count only{front}"),
    }
}

fn outcome(zone: &Zone) -> Entry {
    match zone.holds() {
        Some(true) => "holds".into(),
        Some(false) => Entry::alarm("fails"),
        None => zone.must.map_or("", |_| "undecided").into(),
    }
}

pub(super) fn unseen_doors(plan: &Plan, moment: &Moment) -> Option<(String, Markup)> {
    let doors =
        &moment.answer.filter(|answer| words::minds_doors(plan) && !answer.unseen_doors.is_empty())?.unseen_doors;
    let rows = doors.iter().map(|door| {
        let (place, rooms) = match door.line {
            Some([from, to]) => {
                (plan.units.point([0, 1].map(|axis| from[axis].midpoint(to[axis]))), door.rooms.join(", "))
            }
            None => (words::place(plan, door.cells[door.cells.len() / 2]), words::door_rooms(plan, &door.cells)),
        };
        [
            place.into(),
            door.floor.as_deref().unwrap_or_default().into(),
            door.name.as_deref().unwrap_or_default().into(),
            rooms.into(),
            door.must.map_or_else(Entry::default, |_| Entry::alarm("fails: it must be seen")),
        ]
    });
    let density = if words::asks_density(plan) { " at the density asked" } else { "" };
    let part = if plan.is_building() { "the spot in front of" } else { "any part of" };
    let remark = format!("No camera sees {part} these doors{density}.");
    Some((
        remark,
        table([Plain("Place"), Words("Floor"), Words("Name"), Words("Rooms"), Plain("Rule")], rows, doors.len()),
    ))
}

pub(super) fn blind_areas(plan: &Plan, moment: &Moment) -> Option<(String, Markup)> {
    let coverage = &moment.answer?.coverage;
    if coverage.blind_areas.is_empty() || coverage.floor.partial {
        return None;
    }
    let weighted = words::is_weighted(&coverage.floor);
    // The cells of a plan of shapes mean nothing to its reader.
    let by_cells = |text: String| if plan.is_shapes_alone() { Entry::default() } else { text.into() };
    let rows = coverage.blind_areas.iter().zip(LETTERS).map(|(area, letter)| {
        let [first, last] = area.bounds;
        let [wide, deep] =
            [last.col - first.col, last.row - first.row].map(|cells| f64::from(cells + 1) * plan.cell_size);
        [
            letter.into(),
            words::room_name(plan, area.at).into(),
            by_cells(area.at.to_string()),
            position(plan, area.at).into(),
            by_cells(words::span(first.row, last.row)),
            by_cells(words::span(first.col, last.col)),
            if plan.is_shapes_alone() {
                format!("{} by {}", plan.units.number(wide), plan.units.number(deep)).into()
            } else {
                Entry::default()
            },
            square_metres(plan, area.cells),
            if weighted { whole(area.weight).into() } else { Entry::default() },
        ]
    });
    let columns = [
        Plain("Area"),
        Words("Room"),
        Plain("Around"),
        Plain(&plan.units.label("x, y (m)")),
        Plain("Rows"),
        Plain("Columns"),
        Plain(&plan.units.label("Extent (m)")),
        Number(&plan.units.label("Size (m²)")),
        Number("Weight"),
    ];
    Some(("The largest that the cameras leave, lettered as on the floor.".to_owned(), table(columns, rows, 0)))
}
