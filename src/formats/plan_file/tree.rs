//! A description as a tree of keys and values, in the order of its fields. Writing knows plans only in this form.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use serde::Serialize;
use toml_edit::{InlineTable, Value};

use crate::error::{Error, Result};
use crate::formats::PlanBuilder;

/// The keys by which an item that has changed is known again, the surest first.
const MARKS: [&[&str]; 5] = [&["name"], &["at"], &["row", "col"], &["line"], &["area"]];

pub(super) fn of(builder: &PlanBuilder) -> Result<Value> {
    let mut text = String::new();
    builder.serialize(toml::ser::ValueSerializer::new(&mut text)).map_err(Error::bug)?;
    super::check_size(&text)?;
    text.parse().map_err(Error::bug)
}

pub(super) fn get<'a>(table: Option<&'a Value>, key: &str) -> Option<&'a Value> {
    table?.as_inline_table()?.get(key)
}

pub(super) fn entries(table: Option<&Value>) -> impl Iterator<Item = (&str, &Value)> {
    table.and_then(Value::as_inline_table).into_iter().flat_map(InlineTable::iter)
}

pub(super) fn items(list: Option<&Value>) -> Vec<&Value> {
    list.and_then(Value::as_array).into_iter().flatten().collect()
}

pub(super) fn is_list_of_tables(value: &Value) -> bool {
    value.as_array().and_then(|list| list.get(0)).is_some_and(Value::is_inline_table)
}

/// Whether two values mean the same. The order of keys does not matter, and the last digit of a long number may be
/// lost on the way through JSON.
pub(super) fn is_same(one: Option<&Value>, other: Option<&Value>) -> bool {
    match (one, other) {
        (Some(Value::Float(one)), Some(Value::Float(other))) => {
            one.value() == other.value() || (one.value() - other.value()).abs() <= 1e-15 * one.value().abs()
        }
        (Some(Value::Integer(one)), Some(Value::Integer(other))) => one.value() == other.value(),
        (Some(Value::Boolean(one)), Some(Value::Boolean(other))) => one.value() == other.value(),
        (Some(Value::String(one)), Some(Value::String(other))) => one.value() == other.value(),
        (Some(Value::Array(one)), Some(Value::Array(other))) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_same(Some(one), Some(other)))
        }
        (Some(Value::InlineTable(one)), Some(Value::InlineTable(other))) => {
            one.len() == other.len() && one.iter().all(|(key, value)| is_same(Some(value), other.get(key)))
        }
        _ => one.is_none() && other.is_none(),
    }
}

/// For each of the `new` items, the place of the `old` one that it is likely to be: an equal one, else one with the
/// same mark, else the one in its place. No two share one.
pub(super) fn origins(old: &[&Value], new: &[&Value]) -> Vec<Option<usize>> {
    let (mut origins, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for keys in [&[][..]].into_iter().chain(MARKS) {
        let mark = |item: &Value| -> Option<String> {
            let values = keys.iter().map(|key| get(Some(item), key)).chain(keys.is_empty().then_some(Some(item)));
            values.map(|value| Some(value?.clone().decorated("", " ").to_string())).collect()
        };
        let mut free = FxHashMap::<_, VecDeque<_>>::default();
        for place in (0..old.len()).filter(|&place| !is_taken[place]) {
            mark(old[place]).into_iter().for_each(|mark| free.entry(mark).or_default().push_back(place));
        }
        for (origin, item) in origins.iter_mut().zip(new).filter(|(origin, _)| origin.is_none()) {
            if !free.is_empty() {
                *origin = mark(item).and_then(|mark| free.get_mut(&mark)?.pop_front());
                origin.iter().for_each(|&place| is_taken[place] = true);
            }
        }
    }
    let in_its_place = |place: usize| is_taken.get(place).is_some_and(|taken| !taken).then_some(place);
    origins.into_iter().enumerate().map(|(place, origin)| origin.or(in_its_place(place))).collect()
}
