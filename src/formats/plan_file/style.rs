//! How a value that is new to a file is laid out, and the comments of a new file.

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value};

use super::tree::{entries, is_list_of_tables};

/// A longer list of points is broken into lines.
const POINTS_PER_LINE: usize = 6;

/// A key of a new file, the lines above it and the remark beside it.
const NOTES: [(&str, &str, &str); 16] = [
    ("version", "# A floorsight plan.\n", ""),
    ("cell_size", "", "metres per cell"),
    ("origin", "", "x and y of the lower left corner"),
    ("size", "", "width and height in metres"),
    ("map", MAP_NOTE, ""),
    ("drawing", "\n", "shown under every picture"),
    ("drawing.bounds", "", "left, bottom, right, top"),
    ("defaults", "\n", "for every camera: fov, range, step, height and more"),
    ("defaults.fov", "", "degrees"),
    ("defaults.range", "", "metres; unlimited without it"),
    ("defaults.step", "", "degrees between the headings tried"),
    ("legend", LEGEND_NOTE, ""),
    ("defaults.height", "", "metres from the floor up to the cameras"),
    ("shape", SHAPE_NOTE, ""),
    ("wall", "\n# Lengths are in metres, with x to the right and y up. The order of items means nothing.\n\n", ""),
    ("zone", ZONE_NOTE, ""),
];

const MAP_NOTE: &str = "
# . floor   # wall   + door   = glass (seen through, not walked)   @ a person   space: outside
# Rows and columns count from 0 at the top left. Edit the map in any text editor.
";

const SHAPE_NOTE: &str = "
# Shapes are in metres, with x to the right and y up. They are painted in this order, and a later one wins.
# . floor   # wall   + door   = glass (seen through, not walked)   @ a person   space: outside

";

const ZONE_NOTE: &str = "
# The zones are the ground that counts, and they may overlap.
# A zone may have a weight, a density, must = \"see\", \"hide\" or \"mask\", or a task.

";

const LEGEND_NOTE: &str = "
# Symbols of your own, to paint on the map, go under [legend]:
# V = { kind = \"floor\", name = \"vault\", weight = 10, must = \"see\" }
# m = { kind = \"floor\", mount = true }   # `place` then adds cameras only there
# D = { kind = \"door\", cost = 5 }
";

/// A new file that says `plan`.
pub(super) fn new_file(plan: &Value) -> DocumentMut {
    let has_map = entries(Some(plan)).any(|(key, _)| key == "map");
    let is_shown = |key| key == "defaults" || key == "legend" && has_map;
    let shown = entries(Some(plan)).filter(|&(key, value)| !is_empty(value) || is_shown(key));
    let mut file = DocumentMut::from(Table::from_iter(shown.map(|(key, value)| (key, item(value, &[key])))));
    for (path, above, beside) in NOTES {
        let (table, key) = match path.split_once('.') {
            Some((table, key)) if file.contains_table(table) => (file[table].as_table_mut(), key),
            _ => (Some(file.as_table_mut()), path),
        };
        let Some((mut key, item)) = table.and_then(|table| table.get_key_value_mut(key)) else { continue };
        let beside = if beside.is_empty() { String::new() } else { format!("   # {beside}") };
        match item {
            Item::Value(value) => _ = (key.leaf_decor_mut().set_prefix(above), value.decor_mut().set_suffix(beside)),
            Item::Table(table) => *table.decor_mut() = toml_edit::Decor::new(above, beside),
            Item::ArrayOfTables(blocks) => blocks.iter_mut().take(1).for_each(|it| it.decor_mut().set_prefix(above)),
            Item::None => {}
        }
    }
    if !file.contains_key("camera") {
        let place = if has_map { "row = 3\n# col = 1" } else { "at = [1.2, 3.5]" };
        let head = "\n# A block like this adds a camera:\n# [[camera]]\n# name = \"lobby\"";
        file.set_trailing(format!("{head}\n# {place}\n# heading = 60   # degrees clockwise from up\n"));
    }
    file
}

pub(super) fn is_empty(value: &Value) -> bool {
    value.as_array().is_some_and(Array::is_empty) || value.as_inline_table().is_some_and(|table| table.is_empty())
}

/// `value` in the form that a plan file has at `path`: a block near the top, and else one line.
pub(super) fn item(value: &Value, path: &[&str]) -> Item {
    let block =
        |table| Table::from_iter(entries(Some(table)).map(|(key, value)| (key, item(value, &[path, &[key]].concat()))));
    match (value, path) {
        (Value::InlineTable(_), [_] | ["model" | "floor", _]) => {
            let mut block = block(value);
            block.set_implicit(!block.is_empty());
            block.into()
        }
        (Value::Array(list), [_]) if is_list_of_tables(value) => {
            ArrayOfTables::from_iter(list.iter().map(block)).into()
        }
        _ => inline(value).into(),
    }
}

pub(super) fn inline(value: &Value) -> Value {
    match value {
        Value::Float(number) if number.value().fract() == 0.0 && number.value().abs() < 1e15 => {
            (*number.value() as i64).into()
        }
        Value::Array(items) => {
            let mut list = Array::from_iter(items.iter().map(inline));
            if list.len() > POINTS_PER_LINE {
                list.iter_mut().step_by(POINTS_PER_LINE).for_each(|point| point.decor_mut().set_prefix("\n  "));
                list.set_trailing("\n");
            }
            list.into()
        }
        Value::InlineTable(keys) => keys.iter().map(|(key, value)| (key, inline(value))).collect(),
        _ => {
            let mut plain = value.clone();
            plain.decor_mut().clear();
            plain
        }
    }
}

/// The string of a map, with each row on a line.
pub(super) fn map(rows: &str) -> String {
    if rows.contains("'''") || rows.ends_with('\'') || rows.contains(|c: char| c.is_control() && c != '\n') {
        Value::from(rows).to_string()
    } else {
        format!("'''\n{rows}'''")
    }
}
