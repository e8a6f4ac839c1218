//! A plan file's own text with new headings, cameras and settings, and all else as its author left it.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::document::Document;
use super::write::{camera_keys, number, settings};
use crate::plan::{Camera, Plan};

/// `text` changed to mean `plan`. `None` if `plan` differs from it in more than those things.
pub(in crate::formats) fn rewrite(text: &str, plan: &Plan) -> Option<String> {
    let old = super::read(text).ok()?.plans.pop()?;
    let document = Document::split(text).ok()?;
    let mut edited: DocumentMut = document.rest.parse().ok()?;
    if plan.cell_size != old.cell_size {
        set(edited.as_table_mut(), "cell_size", plan.cell_size);
    }
    for ((key, value), (_, old_value)) in settings(plan.defaults).into_iter().zip(settings(old.defaults)) {
        if value != old_value {
            set(edited.entry("defaults").or_insert_with(toml_edit::table).as_table_like_mut()?, key, value?);
        }
    }
    for (index, camera) in plan.cameras.iter().enumerate() {
        let cameras = edited.entry("camera").or_insert_with(|| ArrayOfTables::new().into());
        match old.cameras.get(index) {
            Some(old) if old.heading == camera.heading => {}
            Some(_) => set(cameras.get_mut(index)?.as_table_like_mut()?, "heading", camera.heading?),
            None => append(cameras, camera)?,
        }
    }
    let mut rewritten = edited.to_string();
    if text.split_once('\n').is_some_and(|(first_line, _)| first_line.ends_with('\r')) {
        rewritten = rewritten.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    let stand_in = Document::split(&rewritten).ok()?.map?.0;
    rewritten.replace_range(stand_in, &text[document.map?.0]);
    (super::read(&rewritten).ok()?.plans[0] == *plan).then_some(rewritten)
}

/// Sets a number, keeping the spaces and the comment around the old one.
fn set(table: &mut dyn TableLike, key: &str, value: f64) {
    let mut value = number(value);
    if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
        return;
    }
    // In `{ col = 1 }` the last space belongs to the last value, and would come before the new comma.
    if let Some(last) = table.iter_mut().last().and_then(|(_, item)| item.as_value_mut())
        && last.decor().suffix().and_then(|suffix| suffix.as_str()) == Some(" ")
    {
        last.decor_mut().set_suffix("");
    }
    table.insert(key, value.into());
}

/// Adds `camera` in the style of the others: a `[[camera]]` block, or an entry of a list.
fn append(cameras: &mut Item, camera: &Camera) -> Option<()> {
    if let Some(blocks) = cameras.as_array_of_tables_mut() {
        blocks.push(Table::from_iter(camera_keys(camera)));
        return Some(());
    }
    let list = cameras.as_array_mut()?;
    let indent = list.iter().last().and_then(|last| {
        let prefix = last.decor().prefix()?.as_str()?;
        Some(prefix[prefix.rfind('\n')?..].to_owned())
    });
    let entry = Value::from_iter(camera_keys(camera));
    match indent {
        Some(indent) => {
            // A comment after the last comma belongs to the entry before the new one.
            let trailing = list.trailing().as_str().unwrap_or_default().to_owned();
            let (comment, closing) = trailing.split_at(trailing.rfind('\n').unwrap_or(0));
            list.push_formatted(entry.decorated(format!("{comment}{indent}"), ""));
            list.set_trailing(closing);
        }
        None => list.push(entry),
    }
    Some(())
}
