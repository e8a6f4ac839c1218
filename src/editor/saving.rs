//! Writes the plan file, and an uploaded drawing beside it. Nothing on the disk is replaced unless the page knows it.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use toml_edit::{DocumentMut, Item};

use super::description::{Description, FROM, TEXT, without_files};
use super::documents::{Document, Documents, Id, last_part, numbered, require_plain};
use super::refusal::{Refusal, Result};
use super::{Host, stamp};
use crate::formats::preview::format_of;
use crate::{Error, Format, Plan, PlanBuilder, Reading};

#[derive(Deserialize)]
pub(super) struct Save {
    id: Id,
    name: String,
    plan: Description,
    /// Of the file that may be replaced.
    stamp: Option<String>,
}

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Saved {
    /// That of the new file, unless there is a conflict.
    stamp: Option<String>,
    /// The stamp of the file that is in the way.
    conflict: Option<String>,
    /// A file that was written beside it.
    drawing: Option<String>,
}

impl Save {
    pub(super) fn reply(self, documents: &Documents) -> Result<Saved> {
        let (Self { id, name, plan, stamp: known }, host) = (self, &*documents.host);
        require_plain(&name)?;
        plan.clone().build()?;
        documents.with(&id, |document| {
            let mut keys = plan.0;
            let mut drawings = BTreeMap::new();
            for file in drawing_files(&mut keys) {
                drawings.extend(place_drawing(host, document, file)?);
            }
            let (text, _) = written(keys)?;
            let old = content(host, &name)?;
            let is_plan = |bytes: &Vec<u8>| format_of(bytes, Path::new(&name), false) == Ok(Format::Plan);
            if !name.to_lowercase().ends_with(".toml") && !old.as_ref().is_some_and(is_plan) {
                return Err(Refusal::new(format!("{name} is not named as a plan")).with_help("end its name in .toml"));
            }
            if old.as_ref().is_some_and(|old| is_source(host, document, old)) {
                let refusal = Refusal::new(format!("{name} is a file that this plan is made from"));
                return Err(refusal.with_help("choose another name"));
            }
            if let Some(found) = old.map(|bytes| stamp(&bytes[..])).filter(|found| known.as_ref() != Some(found)) {
                return Ok(Saved { conflict: Some(found), ..Saved::default() });
            }
            let write = |name: &str, bytes: &[u8]| {
                host.write(name, bytes).map_err(|cause| Refusal::io(&format!("save {name}"), &cause))
            };
            drawings.iter().try_for_each(|(name, bytes)| write(name, bytes))?;
            write(&name, text.as_bytes())?;
            document.move_to(&name);
            Ok(Saved { stamp: Some(stamp(text.as_bytes())), conflict: None, drawing: drawings.into_keys().next() })
        })
    }
}

/// Whether `bytes` are those of a drawing or a map that `document` reads. Unlike a name, that holds through any link.
fn is_source(host: &dyn Host, document: &Document, bytes: &[u8]) -> bool {
    let holds = |file: &&PathBuf| host.read(file).is_ok_and(|own| own == bytes);
    document.allowed.iter().filter(holds).any(|file| format_of(bytes, file, false) != Ok(Format::Plan))
}

fn content(host: &dyn Host, name: &str) -> Result<Option<Vec<u8>>> {
    match host.read(Path::new(name)) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|cause| Refusal::io(&format!("read {name}"), &cause)),
    }
}

/// The name of the plan's drawing, those of its floors', and that of its logo.
fn drawing_files(keys: &mut Map<String, Value>) -> impl Iterator<Item = &mut String> {
    let files = keys.iter_mut().flat_map(|(key, value)| match (key.as_str(), value) {
        ("drawing", drawing) => vec![drawing.get_mut("file")],
        ("quote", quote) => vec![quote.get_mut("logo")],
        ("floor", Value::Object(floors)) => floors.values_mut().map(|it| it.pointer_mut("/drawing/file")).collect(),
        _ => Vec::new(),
    });
    files.filter_map(|file| if let Value::String(file) = file? { Some(file) } else { None })
}

/// Makes `file` name a drawing as it will lie beside the plan. Gives its name and bytes, if it is not there yet.
fn place_drawing(host: &dyn Host, document: &Document, file: &mut String) -> Result<Option<(String, Vec<u8>)>> {
    let own = last_part(file).to_owned();
    let Some(upload) = document.upload(Path::new(file)) else {
        // Once saved the plan is trusted, so what an upload named must not lead out of the folder.
        if !document.allowed.contains(Path::new(file)) {
            *file = own;
        }
        return Ok(None);
    };
    for name in numbered(&own) {
        *file = name;
        match content(host, file)? {
            None => return Ok(Some((file.clone(), upload.0.to_vec()))),
            Some(there) if there[..] == upload.0[..] => break,
            Some(_) => {}
        }
    }
    Ok(None)
}

/// What the command would save if it read `plan` and made this `change`.
pub(super) fn rewritten(plan: Description, change: impl FnOnce(&Plan) -> Plan) -> Result<Description> {
    let (_, reading) = written(plan.0)?;
    Description::of(&reading.plan_file(&change(&reading.plans[0]))?)
}

/// The same for a `change` to its items.
pub(super) fn with_items(
    plan: Description,
    change: impl FnOnce(&mut PlanBuilder) -> crate::Result<()>,
) -> Result<Description> {
    let mut items = plan.clone().builder()?;
    change(&mut items)?;
    let mut changed = items.build_with(&without_files())?;
    rewritten(plan, |_| changed.plans.remove(0))
}

/// The `text` of a plan, whose floors have the names that `floors` give them. A renamed floor so keeps its place.
fn with_floors_renamed(text: &str, floors: Option<&Map<String, Value>>) -> Result<String> {
    let Some(floors) = floors else { return Ok(text.to_owned()) };
    let mut document: DocumentMut = text.replace("\r\n", "\n").parse().map_err(Error::bug)?;
    let Some(tables) = document.get_mut("floor").and_then(Item::as_table_like_mut) else { return Ok(text.to_owned()) };
    let old = Vec::from_iter(tables.iter().map(|(name, _)| name.to_owned()));
    let new = |place: usize| floors.iter().find(|(_, floor)| floor[FROM] == place).map(|(name, _)| name);
    if old.iter().enumerate().all(|(place, name)| new(place).is_none_or(|new| new == name)) {
        return Ok(text.to_owned());
    }
    let taken = Vec::from_iter(old.iter().map(|name| tables.remove(name)));
    for (name, table) in taken.into_iter().enumerate().filter_map(|(place, table)| new(place).zip(table)) {
        tables.insert(name, table);
    }
    Ok(document.to_string().replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" }))
}

/// The plan file, in the version that it had unless its keys need a later one, and how it reads.
pub(super) fn written(keys: Map<String, Value>) -> Result<(String, Reading)> {
    let old = keys.get(TEXT).and_then(Value::as_str).unwrap_or_default();
    let old = &with_floors_renamed(old, keys.get("floor").and_then(Value::as_object))?;
    let origin = |list: &str, place: usize| usize::try_from(keys.get(list)?[place][FROM].as_u64()?).ok();
    let text = Description(keys.clone()).builder()?.laid_over(old, &origin)?;
    let reading = crate::read(text.as_bytes(), &without_files().format(Format::Plan))?;
    Ok((text, reading))
}
