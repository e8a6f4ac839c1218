//! Writes the plan file, and an uploaded drawing beside it. Nothing on the disk is replaced unless the page knows it.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::description::{Description, FROM, TEXT, without_files};
use super::documents::{Document, Documents, Id, last_part, require_plain};
use super::refusal::{Refusal, Result};
use super::{Host, stamp};
use crate::formats::preview::format_of;
use crate::{Format, Plan, Reading};

#[derive(Deserialize)]
pub(super) struct Save {
    id: Id,
    name: String,
    plan: Description,
    /// Of the file that may be replaced.
    stamp: Option<String>,
}

impl Save {
    /// Replies with the new stamp, or else with that of the file that is in the way, as `conflict`.
    pub(super) fn reply(self, documents: &Documents) -> Result<Value> {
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
                return Ok(json!({ "conflict": found }));
            }
            let write = |name: &str, bytes: &[u8]| {
                host.write(name, bytes).map_err(|cause| Refusal::io(&format!("save {name}"), &cause))
            };
            drawings.iter().try_for_each(|(name, bytes)| write(name, bytes))?;
            write(&name, text.as_bytes())?;
            document.move_to(&name);
            Ok(json!({ "stamp": stamp(text.as_bytes()), "drawing": drawings.keys().next() }))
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

/// The name of the plan's drawing, and those of its floors'.
fn drawing_files(keys: &mut Map<String, Value>) -> impl Iterator<Item = &mut String> {
    let drawings = keys.iter_mut().flat_map(|(key, value)| match (key.as_str(), value) {
        ("drawing", drawing) => vec![drawing],
        ("floor", Value::Object(floors)) => floors.values_mut().filter_map(|floor| floor.get_mut("drawing")).collect(),
        _ => Vec::new(),
    });
    drawings.filter_map(|drawing| if let Value::String(file) = drawing.get_mut("file")? { Some(file) } else { None })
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
    let (stem, ending) = own.split_at(own.rfind('.').unwrap_or(own.len()));
    *file = own.clone();
    for number in 2.. {
        match content(host, file)? {
            None => return Ok(Some((file.clone(), upload.0.to_vec()))),
            Some(there) if there[..] == upload.0[..] => break,
            Some(_) => *file = format!("{stem}-{number}{ending}"),
        }
    }
    Ok(None)
}

/// What the command would save if it read `plan` and made this `change`.
pub(super) fn rewritten(plan: Description, change: impl FnOnce(&Plan) -> Plan) -> Result<Description> {
    let (_, reading) = written(plan.0)?;
    Description::of(&reading.plan_file(&change(&reading.plans[0]))?)
}

/// The plan file, in the version that it had unless its keys need a later one, and how it reads.
pub(super) fn written(keys: Map<String, Value>) -> Result<(String, Reading)> {
    let old = keys.get(TEXT).and_then(Value::as_str).unwrap_or_default();
    let origin = |list: &str, place: usize| usize::try_from(keys.get(list)?[place][FROM].as_u64()?).ok();
    let text = Description(keys.clone()).builder()?.laid_over(old, &origin)?;
    let reading = crate::read(text.as_bytes(), &without_files().format(Format::Plan))?;
    Ok((text, reading))
}
