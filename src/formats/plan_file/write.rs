//! A plan as a new, commented plan file.

use std::fmt::Write;
use std::path::Path;

use toml_edit::{InlineTable, Key, Value};

use super::new_key;
use crate::formats::builder::{CameraEntry, LegendEntry, ModelEntry, PlanBuilder};
use crate::plan::{Density, Must, Plan, Settings, Shape};

/// A longer list of points is broken into lines.
const POINTS_PER_LINE: usize = 6;

const MAP_NOTE: &str = "\
# . floor   # wall   + door   = glass (seen through, not walked)   @ a person   space: outside
# Rows and columns count from 0 at the top left. Edit the map in any text editor.";

const SHAPE_NOTE: &str = "
# Shapes are in metres, with x to the right and y up. They are painted in this order, and a later one wins.
# . floor   # wall   + door   = glass (seen through, not walked)   @ a person   space: outside
";

const LEGEND_SAMPLE: &str = "\
# Symbols of your own, to paint on the map:
# V = { kind = \"floor\", name = \"vault\", weight = 10, must = \"see\" }
# m = { kind = \"floor\", mount = true }   # `place` then adds cameras only there
# D = { kind = \"door\", cost = 5 }
";

type Keys = Vec<(&'static str, Value)>;

/// The whole text, in the oldest version that can say it. Writing to a string cannot fail.
pub(in crate::formats) fn write(plan: &Plan) -> String {
    let builder = plan.to_builder();
    let is_new = new_key(&builder).is_some() || builder.legend.iter().any(|(_, entry)| entry.mount == Some(false));
    let mut out = format!("# A floorsight plan.\nversion = {}\n", if is_new { 2 } else { 1 });
    _ = writeln!(out, "cell_size = {}   # metres per cell", number(plan.cell_size));
    if let Some(origin) = builder.origin {
        _ = writeln!(out, "origin = {}   # x and y of the lower left corner", numbers(&origin));
    }
    if let Some(size) = builder.size {
        _ = writeln!(out, "size = {}   # width and height in metres", numbers(&size));
    }
    builder.currency.iter().for_each(|currency| _ = writeln!(out, "currency = {}", Value::from(currency)));
    if let Some(rows) = &builder.map {
        _ = writeln!(out, "\n{MAP_NOTE}\nmap = {}", map(rows));
    }
    if let Some(drawing) = &builder.drawing {
        _ = writeln!(out, "\n[drawing]   # shown under every picture\nfile = {}", file_name(&drawing.file));
        drawing.page.iter().for_each(|page| _ = writeln!(out, "page = {page}"));
        _ = writeln!(out, "bounds = {}   # left, bottom, right, top", numbers(&drawing.bounds));
    }
    defaults_and_cameras(&mut out, &builder);
    out += "\n[legend]\n";
    for (symbol, entry) in &builder.legend {
        _ = writeln!(out, "{} = {}", Key::new(symbol), InlineTable::from_iter(legend_keys(entry)));
    }
    out += LEGEND_SAMPLE;
    if !builder.shapes.is_empty() {
        out += SHAPE_NOTE;
    }
    builder.shapes.iter().for_each(|shape| block(&mut out, "[shape]", shape_keys(shape)));
    out
}

fn defaults_and_cameras(out: &mut String, builder: &PlanBuilder) {
    *out += "\n[defaults]   # for every camera\n";
    let defaults = &builder.defaults;
    let settings = [
        ("fov", defaults.fov, 90, "degrees"),
        ("range", defaults.range, 12, "metres; unlimited without it"),
        ("step", defaults.step, 15, "degrees between the headings tried"),
    ];
    for (key, value, sample, note) in settings {
        _ = match value {
            Some(value) => writeln!(out, "{key} = {}   # {note}", number(value)),
            None => writeln!(out, "# {key} = {sample}   # {note}"),
        };
    }
    if defaults.mounts.is_some() {
        *out += "mounts = \"ceiling\"\n";
    }
    let others = setting_keys(Settings { fov: None, range: None, step: None, ..defaults.settings() });
    for (key, value) in others.chain(defaults.density.as_ref().map(|asked| ("density", density(asked)))) {
        _ = writeln!(out, "{key} = {value}");
    }
    for (name, model) in &builder.models {
        block(out, &format!("model.{}", Key::new(name)), model_keys(model));
    }
    if builder.cameras.is_empty() {
        let place = if builder.map.is_some() { "row = 3\n# col = 1" } else { "at = [1.2, 3.5]" };
        *out += "\n# A block like this adds a camera:\n# [[camera]]\n# name = \"lobby\"\n";
        _ = writeln!(out, "# {place}\n# heading = 60   # degrees clockwise from up");
    }
    builder.cameras.iter().for_each(|camera| block(out, "[camera]", camera_keys(camera)));
}

fn block(out: &mut String, name: &str, keys: Keys) {
    _ = writeln!(out, "\n[{name}]");
    keys.iter().for_each(|(key, value)| _ = writeln!(out, "{key} = {value}"));
}

fn map(rows: &str) -> String {
    if rows.contains("'''") || rows.ends_with('\'') {
        format!("\"\"\"\n{}\"\"\"", rows.replace('\\', "\\\\").replace('"', "\\\""))
    } else {
        format!("'''\n{rows}'''")
    }
}

/// A whole number without its decimal point.
pub(super) fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { Value::from(value as i64) } else { Value::from(value) }
}

pub(super) fn numbers(values: &[f64]) -> Value {
    values.iter().copied().map(number).collect()
}

/// With forward slashes, which every system reads.
pub(super) fn file_name(file: &Path) -> Value {
    file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").into()
}

fn points(points: &[[f64; 2]]) -> Value {
    let mut list: toml_edit::Array = points.iter().map(|point| numbers(point)).collect();
    if points.len() > POINTS_PER_LINE {
        list.iter_mut().step_by(POINTS_PER_LINE).for_each(|point| point.decor_mut().set_prefix("\n  "));
        list.set_trailing("\n");
    }
    list.into()
}

fn given<const N: usize>(keys: [(&'static str, Option<Value>); N]) -> Keys {
    keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

fn setting_keys(settings: Settings) -> impl Iterator<Item = (&'static str, Value)> {
    settings.by_key().into_iter().filter_map(|(key, value)| Some((key, number(value?))))
}

fn density(density: &Density) -> Value {
    match density {
        Density::Number(pixels) => number(*pixels),
        Density::Name(name) => name.into(),
    }
}

pub(super) fn model_keys(model: &ModelEntry) -> Keys {
    setting_keys(model.settings()).chain(model.price.map(|price| ("price", number(price)))).collect()
}

pub(super) fn camera_keys(camera: &CameraEntry) -> Keys {
    let own = given([
        ("name", camera.name.as_deref().map(Value::from)),
        ("model", camera.model.as_deref().map(Value::from)),
        ("row", camera.row.map(|row| i64::from(row).into())),
        ("col", camera.col.map(|col| i64::from(col).into())),
        ("at", camera.at.map(|point| numbers(&point))),
        ("type", camera.ray_type.map(Value::from)),
        ("heading", camera.heading.map(number)),
        ("fixed", camera.fixed.map(Value::from)),
        ("movable", camera.movable.map(Value::from)),
    ]);
    own.into_iter().chain(setting_keys(camera.settings())).collect()
}

fn legend_keys(entry: &LegendEntry) -> Keys {
    given([
        ("kind", Some(entry.kind.word().into())),
        ("name", entry.name.as_deref().map(Value::from)),
        ("weight", entry.weight.map(Value::from)),
        ("cost", entry.cost.map(Value::from)),
        ("must", entry.must.map(|must| if must == Must::Hide { "hide" } else { "see" }.into())),
        ("views", entry.views.map(Value::from)),
        ("density", entry.density.as_ref().map(density)),
        ("facing", entry.facing.map(number)),
        ("clear", entry.clear.map(Value::from)),
        ("mount", entry.mount.map(Value::from)),
        ("person", entry.person.map(Value::from)),
        ("separate", entry.separate.map(Value::from)),
    ])
}

fn shape_keys(shape: &Shape) -> Keys {
    given([
        ("symbol", shape.symbol.as_deref().map(Value::from)),
        ("mount", shape.mount.map(Value::from)),
        ("line", shape.line.as_deref().map(points)),
        ("width", shape.width.map(number)),
        ("area", shape.area.as_deref().map(points)),
        ("room", shape.room.map(|point| numbers(&point))),
        ("floor_only", shape.floor_only.map(Value::from)),
    ])
}
