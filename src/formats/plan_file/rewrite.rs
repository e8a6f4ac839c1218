//! A plan file's own text with new headings, cameras, models and settings, and all else as its author left it.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::document::Document;
use super::write::{camera_keys, file_name, model_keys, number, numbers};
use crate::formats::builder::{CameraEntry, model_entry};
use crate::plan::Plan;

/// `text` changed to mean `plan`. `None` if `plan` differs from it in more than those things.
pub(in crate::formats) fn rewrite(text: &str, plan: &Plan) -> Option<String> {
    let document = Document::split(text).ok()?;
    let old = document.parse().ok()?;
    let mut edited: DocumentMut = document.rest.parse().ok()?;
    let is_regridded = plan.cell_size != old.cell_size.unwrap_or(1.0);
    if is_regridded {
        set(edited.as_table_mut(), "cell_size", number(plan.cell_size));
    }
    if let Some((new, _)) = plan.drawing.as_ref().zip(old.drawing).filter(|(new, old)| new.file != old.file) {
        set(edited.get_mut("drawing")?.as_table_like_mut()?, "file", file_name(&new.file));
    }
    for ((key, value), (_, old_value)) in plan.defaults.by_key().into_iter().zip(old.defaults.settings().by_key()) {
        if value != old_value {
            set(edited.entry("defaults").or_insert_with(toml_edit::table).as_table_like_mut()?, key, number(value?));
        }
    }
    for (name, model) in plan.models.iter().map(|model| (&model.name, model_entry(model))) {
        if !old.models.iter().any(|old| (&old.0, &old.1) == (name, &model)) {
            let mut heading = Table::new();
            heading.set_implicit(true);
            let models = edited.entry("model").or_insert(heading.into()).as_table_like_mut()?;
            models.insert(name, Table::from_iter(model_keys(&model)).into());
            set(edited.as_table_mut(), "version", 2.into());
        }
    }
    if let Some(currency) = plan.currency.as_ref().filter(|_| old.currency.is_none()) {
        set(edited.as_table_mut(), "currency", currency.into());
    }
    let before = super::read(text, |builder, _| {
        builder.set_cell_size(plan.cell_size);
        builder.models = plan.models.iter().map(|model| (model.name.clone(), model_entry(model))).collect();
        Ok(())
    });
    let before = before.ok()?.plans.swap_remove(0);
    for (index, camera) in plan.cameras.iter().map(|camera| plan.camera_entry(camera)).enumerate() {
        let cameras = edited.entry("camera").or_insert_with(|| ArrayOfTables::new().into());
        let Some(old) = old.cameras.get(index) else {
            append(cameras, &camera)?;
            continue;
        };
        let table = cameras.get_mut(index)?.as_table_like_mut()?;
        let is_moved = before.cameras[index].cell != plan.cameras[index].cell;
        // A row and a column mean another place on another grid.
        if let Some(at) = camera.at.filter(|_| is_moved || is_regridded && old.at.is_none()) {
            _ = (table.remove("row"), table.remove("col"));
            set(table, "at", numbers(&at));
        } else if is_moved {
            table.remove("at");
            set(table, "row", i64::from(camera.row?).into());
            set(table, "col", i64::from(camera.col?).into());
        }
        if old.heading.map(crate::plan::normal_heading) != camera.heading {
            set(table, "heading", number(camera.heading?));
        }
    }
    let mut rewritten = edited.to_string();
    if text.split_once('\n').is_some_and(|(first_line, _)| first_line.ends_with('\r')) {
        rewritten = rewritten.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    if let Some((map, _)) = document.map {
        let stand_in = Document::split(&rewritten).ok()?.map?.0;
        rewritten.replace_range(stand_in, &text[map]);
    }
    (super::read(&rewritten, |_, _| Ok(())).ok()?.plans[0] == *plan).then_some(rewritten)
}

/// Sets a value, keeping the spaces and the comment around the old one.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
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
fn append(cameras: &mut Item, camera: &CameraEntry) -> Option<()> {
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
