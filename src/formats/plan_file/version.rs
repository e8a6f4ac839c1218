//! The version of a plan file. It only tells a floorsight that lacks some of the keys to upgrade.

use toml_edit::Value;

use super::tree::{entries, get, items};

/// The newest version of the format.
pub(super) const VERSION: i64 = 3;

/// The settings of a camera that versions 1 and 2 brought.
const SETTINGS: [&str; 2] = ["fov range step", "pixels detect height target_height vertical_fov tilt"];

/// The other keys that they brought to each kind of table. Any key that is not listed is of the newest version.
const KEYS: [(&str, [&str; 2]); 7] = [
    ("", ["version cell_size origin map defaults camera legend", "size drawing currency model shape"]),
    ("defaults", ["", "mounts density"]),
    ("camera", ["name row col heading fixed type", "at model movable"]),
    ("legend", ["kind name weight must mount person cost separate", "views density facing clear"]),
    ("model", ["", "price"]),
    ("drawing", ["", "file page bounds"]),
    ("shape", ["", "symbol mount line width area room floor_only"]),
];

/// The oldest version that has every key of `plan`, and understands its value.
pub(super) fn least(plan: &Value) -> i64 {
    if get(Some(plan), "map").is_none() && items(get(Some(plan), "shape")).is_empty() {
        return VERSION;
    }
    let of_key = |(key, value)| {
        let tables = match key {
            "defaults" | "drawing" => vec![value],
            "legend" | "model" => entries(Some(value)).map(|(_, entry)| entry).collect(),
            "camera" | "shape" => items(Some(value)),
            _ => Vec::new(),
        };
        tables.into_iter().map(|table| of_table(key, table)).fold(1, i64::max)
    };
    entries(Some(plan)).map(of_key).fold(of_table("", plan), i64::max)
}

fn of_table(kind: &str, table: &Value) -> i64 {
    let own = KEYS.iter().find(|known| known.0 == kind).map_or([""; 2], |known| known.1);
    let settings = if ["defaults", "camera", "model"].contains(&kind) { SETTINGS } else { [""; 2] };
    let is_door = get(Some(table), "kind").and_then(Value::as_str) == Some("door");
    let of_key = |(key, value): (&str, &Value)| {
        let brought = |&at: &usize| own[at].split(' ').chain(settings[at].split(' ')).any(|known| known == key);
        match (key, value) {
            (_, Value::Array(list)) if list.is_empty() => 1,
            (_, Value::InlineTable(keys)) if keys.is_empty() => 1,
            ("fov" | "vertical_fov", Value::Array(_)) => VERSION,
            ("must", _) if value.as_str() == Some("mask") => VERSION,
            ("must", _) if is_door => 2,
            ("mount", _) if value.as_bool() == Some(false) => 2,
            _ => (0..2).find(brought).map_or(VERSION, |at| at as i64 + 1),
        }
    };
    entries(Some(table)).map(of_key).fold(1, i64::max)
}
