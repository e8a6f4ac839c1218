//! Changes the text of a plan file to mean an edited plan. What was not edited keeps its comments and its layout.

use serde_json::{Map, Value as Json};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::description::{FROM, TEXT, is_same, keys_of};
use super::refusal::Result;
use crate::Error;

/// New keys are written in this order, and then the others.
const FIRST_KEYS: [&str; 8] = ["kind", "symbol", "name", "model", "row", "col", "at", "must"];

/// A path below which every new table is written on one line.
const INLINE: &[&str] = &["legend", ""];

/// `text` with the `keys` of a [`Description`](super::description::Description) in place of its own.
pub(super) fn merge(text: &str, keys: &Map<String, Json>) -> Result<String> {
    let mut document: DocumentMut = text.replace("\r\n", "\n").parse().map_err(Error::bug)?;
    let mut loose = String::new();
    merge_table(document.as_table_mut(), &Json::Object(keys_of(text)?), keys, &[], &mut loose);
    let merged = document.to_string() + loose.trim_end_matches('\n') + if loose.is_empty() { "" } else { "\n" };
    if !is_same(&Json::Object(keys_of(&merged)?), &Json::Object(keys.clone())) {
        return Err(Error::bug("the saved text would not mean the plan").into());
    }
    let is_windows = text.split_once('\n').is_some_and(|(first_line, _)| first_line.ends_with('\r'));
    Ok(if is_windows { merged.replace('\n', "\r\n") } else { merged })
}

/// `path` leads to `table`, whose keys are `old`. `loose` takes the comments that are left with nothing to stand before.
fn merge_table(table: &mut dyn TableLike, old: &Json, new: &Map<String, Json>, path: &[&str], loose: &mut String) {
    for key in old.as_object().into_iter().flat_map(Map::keys).filter(|&key| !new.contains_key(key)) {
        table.remove(key);
    }
    for (key, value) in in_order(new).filter(|&(key, value)| !is_same(&old[key], value)) {
        let path = [path, &[key]].concat();
        match (table.get_mut(key), value) {
            (Some(item), Json::Object(keys)) if item.is_table_like() => {
                let is_inline = item.is_inline_table();
                // What lies in an inline table is inline too, however deep.
                let path = if is_inline { INLINE } else { &path[..] };
                item.as_table_like_mut().into_iter().for_each(|inner| merge_table(inner, &old[key], keys, path, loose));
                item.as_inline_table_mut().into_iter().for_each(InlineTable::fmt);
            }
            (Some(Item::ArrayOfTables(blocks)), Json::Array(items)) => merge_blocks(blocks, &old[key], items, loose),
            (Some(Item::Value(Value::Array(list))), Json::Array(items)) if items.iter().any(Json::is_object) => {
                merge_list(list, &old[key], items, loose);
            }
            (Some(Item::Value(own)), _) => {
                let decor = own.decor().clone();
                *own = inline(value);
                *own.decor_mut() = decor;
            }
            _ => _ = table.insert(key, fresh(value, &path)),
        }
    }
}

fn in_order(keys: &Map<String, Json>) -> impl Iterator<Item = (&str, &Json)> {
    let given = keys.iter().filter(|&(key, value)| key != TEXT && key != FROM && !value.is_null());
    let mut given = Vec::from_iter(given.map(|(key, value)| (key.as_str(), value)));
    given.sort_by_key(|(key, _)| FIRST_KEYS.iter().position(|first| first == key).unwrap_or(FIRST_KEYS.len()));
    given.into_iter()
}

/// Takes what `item` came from out of `olds`, so that no two items share it.
fn source<T>(olds: &mut [Option<T>], item: &Json) -> Option<(usize, T)> {
    let place = usize::try_from(item[FROM].as_u64()?).ok()?;
    Some((place, olds.get_mut(place)?.take()?))
}

fn merge_blocks(blocks: &mut ArrayOfTables, old: &Json, items: &[Json], loose: &mut String) {
    let mut position = blocks.get(0).and_then(Table::position);
    let mut olds = Vec::from_iter(std::mem::take(blocks).into_iter().map(Some));
    // Comments that a blank line parts from a block are not about it, and stay where they are.
    let mut notes = Vec::from_iter(olds.iter_mut().flatten().map(take_notes)).into_iter();
    let mut passed = 0;
    for item in items {
        let (place, mut block) = source(&mut olds, item).unzip();
        let block = block.get_or_insert_with(|| {
            let mut block = Table::new();
            block.decor_mut().set_prefix("\n");
            block
        });
        let keys = item.as_object().cloned().unwrap_or_default();
        merge_table(block, place.map_or(&Json::Null, |place| &old[place]), &keys, INLINE, loose);
        let due = place.map_or(1, |place| place + 1).saturating_sub(passed);
        let before: String = notes.by_ref().take(due).collect();
        let own = block.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default().to_owned();
        block.decor_mut().set_prefix(before + &own);
        passed += due;
        // Blocks are written by their positions, and their order has a meaning.
        position = position.max(block.position());
        block.set_position(position);
        blocks.push(std::mem::take(block));
    }
    loose.extend(notes);
}

/// Takes the lines before `block` up to the last blank one.
fn take_notes(block: &mut Table) -> String {
    let prefix = block.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default().to_owned();
    let (notes, own) = prefix.split_at(prefix.rfind("\n\n").map_or(0, |at| at + 1));
    block.decor_mut().set_prefix(own);
    notes.to_owned()
}

/// As [`merge_blocks`], for a list such as `camera = [{ row = 1, col = 2 }]`.
fn merge_list(list: &mut Array, old: &Json, items: &[Json], loose: &mut String) {
    let prefix =
        |entry: &Value| entry.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default().to_owned();
    // The comment after an entry's comma is held by what comes next: the next entry, or the end of the list.
    let gaps = list.iter().map(prefix).chain(list.trailing().as_str().map(str::to_owned));
    let gaps = Vec::from_iter(gaps.map(|mut gap| (gap.drain(..gap.find('\n').unwrap_or(0)).collect::<String>(), gap)));
    let indent = gaps[0].1.rfind('\n').map_or(" ", |at| &gaps[0].1[at..]);
    let mut olds = Vec::from_iter(list.iter().cloned().map(Some));
    let mut remark = gaps[0].0.as_str();
    let on_own_line = |remark: &str, gap: &str| {
        [remark, if remark.is_empty() || gap.contains('\n') { "" } else { "\n" }, gap].concat()
    };
    list.clear();
    for item in items {
        let (place, entry) = source(&mut olds, item).unzip();
        let mut entry = entry.unwrap_or_else(|| inline(item));
        if let (Some(place), Some(table), Some(keys)) = (place, entry.as_inline_table_mut(), item.as_object())
            && !is_same(&old[place], item)
        {
            merge_table(table, &old[place], keys, INLINE, loose);
            table.fmt();
        }
        entry.decor_mut().set_prefix(on_own_line(remark, place.map_or(indent, |place| &gaps[place].1)));
        remark = place.and_then(|place| gaps.get(place + 1)).map_or("", |gap| &gap.0);
        list.push_formatted(entry);
    }
    list.set_trailing(on_own_line(remark, &gaps[gaps.len() - 1].1));
}

/// A new `value` in the style that the plan file has at `path`.
fn fresh(value: &Json, path: &[&str]) -> Item {
    let table = |keys: &Map<String, Json>| {
        Table::from_iter(in_order(keys).map(|(key, value)| (key, fresh(value, &[path, &[key]].concat()))))
    };
    match (value, path) {
        (Json::Object(keys), [_] | ["model", _]) => {
            let mut table = table(keys);
            table.set_implicit(path == ["model"] && !keys.is_empty());
            table.into()
        }
        (Json::Array(items), [_]) if items.iter().any(Json::is_object) => {
            ArrayOfTables::from_iter(items.iter().filter_map(Json::as_object).map(table)).into()
        }
        _ => inline(value).into(),
    }
}

fn inline(value: &Json) -> Value {
    match value {
        Json::Null => InlineTable::new().into(),
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Value::from),
        Json::String(text) => {
            let rows = text.contains('\n').then(|| format!("'''\n{text}'''").parse::<Value>().ok()).flatten();
            rows.filter(|rows| rows.as_str() == Some(text)).unwrap_or_else(|| text.into())
        }
        Json::Array(items) => items.iter().map(inline).collect(),
        Json::Object(keys) => in_order(keys).map(|(key, value)| (key, inline(value))).collect(),
    }
}
