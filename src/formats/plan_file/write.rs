//! A plan as a new, commented plan file.

use std::borrow::Cow;
use std::fmt::Write;

use rustc_hash::FxHashMap;
use toml_edit::{InlineTable, Key, Value};

use super::VERSION;
use crate::formats::symbol_map::spare_symbols;
use crate::plan::{Camera, Kind, Must, Plan, Settings, Symbol};

const MAP_NOTE: &str = "\
# . floor   # wall   + door   = glass (seen through, not walked)   @ a person   space: outside
# Rows and columns count from 0 at the top left. Edit the map in any text editor.";

const CAMERA_SAMPLE: &str = "
# A block like this adds a camera:
# [[camera]]
# name = \"lobby\"
# row = 3
# col = 1
# heading = 60   # degrees clockwise from up
";

const LEGEND_SAMPLE: &str = "\
# Symbols of your own, to paint on the map:
# V = { kind = \"floor\", name = \"vault\", weight = 10, must = \"see\" }
# m = { kind = \"floor\", mount = true }   # `place` then adds cameras only there
# D = { kind = \"door\", cost = 5 }
";

/// The whole text. Writing to a string cannot fail.
pub(in crate::formats) fn write(plan: &Plan) -> String {
    let plan = with_people_drawn(plan);
    let mut out = format!("# A floorsight plan.\nversion = {VERSION}\n");
    _ = writeln!(out, "cell_size = {}   # metres per cell", number(plan.cell_size));
    if let Some([x, y]) = plan.origin {
        _ = writeln!(out, "origin = [{}, {}]   # x and y of the lower left corner", number(x), number(y));
    }
    _ = writeln!(out, "\n{MAP_NOTE}\nmap = {}\n\n[defaults]   # for every camera", map(&plan));
    let samples = [(90, "degrees"), (12, "metres; unlimited without it"), (15, "degrees between the headings tried")];
    for ((key, value), (sample, note)) in settings(plan.defaults).into_iter().zip(samples) {
        _ = match value {
            Some(value) => writeln!(out, "{key} = {}   # {note}", number(value)),
            None => writeln!(out, "# {key} = {sample}   # {note}"),
        };
    }
    if plan.cameras.is_empty() {
        out += CAMERA_SAMPLE;
    }
    for camera in &plan.cameras {
        out += "\n[[camera]]\n";
        camera_keys(camera).for_each(|(key, value)| _ = writeln!(out, "{key} = {value}"));
    }
    out += "\n[legend]\n";
    let built_in = Symbol::built_in();
    for symbol in plan.legend.iter().filter(|symbol| !built_in.contains(symbol)) {
        _ = writeln!(out, "{} = {}", Key::new(&symbol.text), legend_entry(symbol));
    }
    out + LEGEND_SAMPLE
}

/// `plan` with a symbol for each person who was added after it was read.
fn with_people_drawn(plan: &Plan) -> Cow<'_, Plan> {
    let mut drawn = Cow::Borrowed(plan);
    let mut twins = FxHashMap::default();
    let built_in = Symbol::built_in();
    if [Symbol::FLOOR, Symbol::PERSON].map(usize::from).iter().all(|&id| plan.legend.get(id) == built_in.get(id)) {
        twins.insert(Symbol::FLOOR, Symbol::PERSON);
    }
    let mut spare = spare_symbols(&plan.legend);
    for at in plan.people.iter().filter_map(|&cell| plan.index(cell)).filter(|&at| !plan.symbol(at).person) {
        let drawn = drawn.to_mut();
        drawn.grid[at] = *twins.entry(plan.grid[at]).or_insert_with(|| {
            let text = spare.next().unwrap_or_default();
            drawn.legend.push(Symbol { text, person: true, listed: true, ..plan.symbol(at).clone() });
            (drawn.legend.len() - 1) as u16
        });
    }
    drawn
}

fn map(plan: &Plan) -> String {
    let mut rows = String::with_capacity(plan.grid.len() + plan.rows);
    for row in plan.grid.chunks(plan.cols) {
        rows.extend(row.iter().map(|&id| plan.legend[usize::from(id)].text.as_str()));
        rows.push('\n');
    }
    if rows.contains("'''") {
        format!("\"\"\"\n{}\"\"\"", rows.replace('\\', "\\\\").replace('"', "\\\""))
    } else {
        format!("'''\n{rows}'''")
    }
}

/// A whole number without its decimal point.
pub(super) fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { Value::from(value as i64) } else { Value::from(value) }
}

pub(super) fn settings(settings: Settings) -> [(&'static str, Option<f64>); 3] {
    [("fov", settings.fov), ("range", settings.range), ("step", settings.step)]
}

pub(super) fn camera_keys(camera: &Camera) -> impl Iterator<Item = (&'static str, Value)> {
    let own = [
        ("name", camera.name.as_deref().map(Value::from)),
        ("row", Some(i64::from(camera.cell.row).into())),
        ("col", Some(i64::from(camera.cell.col).into())),
        ("type", camera.ray_type.map(|ray_type| i64::from(ray_type.number()).into())),
        ("heading", camera.heading.map(number)),
        ("fixed", camera.fixed.then(|| true.into())),
    ];
    let cone = settings(camera.settings).map(|(key, value)| (key, value.map(number)));
    own.into_iter().chain(cone).filter_map(|(key, value)| Some((key, value?)))
}

fn legend_entry(symbol: &Symbol) -> InlineTable {
    let plain = Symbol::new("", symbol.kind);
    let kind = match symbol.kind {
        Kind::Floor => "floor",
        Kind::Wall => "wall",
        Kind::Door => "door",
        Kind::Glass => "glass",
        Kind::Outside => "outside",
    };
    let is_hidden = symbol.must == Some(Must::Hide);
    let keys: [(&str, Option<Value>); 8] = [
        ("kind", Some(kind.into())),
        ("name", symbol.name.as_deref().map(Value::from)),
        ("weight", (symbol.weight != plain.weight && !is_hidden).then(|| (symbol.weight as i64).into())),
        ("cost", (symbol.cost != plain.cost).then(|| (symbol.cost as i64).into())),
        ("must", symbol.must.map(|_| if is_hidden { "hide" } else { "see" }.into())),
        ("mount", symbol.mount.then(|| true.into())),
        ("person", symbol.person.then(|| true.into())),
        ("separate", symbol.separate.then(|| true.into())),
    ];
    keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}
