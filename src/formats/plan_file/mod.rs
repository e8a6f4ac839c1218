//! The plan file: a [`PlanBuilder`] in TOML. This module adds the versions, and the place in the text of each fault.

mod document;
#[cfg(feature = "cli")]
mod forms;
mod rewrite;
#[cfg(test)]
mod schema;
mod values;
mod write;

use self::document::{Document, Step};
pub(super) use self::rewrite::rewrite;
pub(super) use self::write::write;
use super::builder::{Detail, Fault, Part, PlanBuilder};
use super::text::{quoted, span_in};
use super::{Format, Reading};
use crate::error::{Error, Result};
use crate::plan::{Kind, Settings};

/// The newest version of the format.
const VERSION: i64 = 2;

/// `adjust` may change what the file says, and warn, before it is built. The drawing's name is left as it is written.
pub(super) fn read(
    text: &str,
    adjust: impl FnOnce(&mut PlanBuilder, &mut Vec<String>) -> Result<()>,
) -> Result<Reading> {
    let document = Document::split(text)?;
    let mut builder = document.parse()?;
    let mut warnings = settle_version(&document, &mut builder)?;
    adjust(&mut builder, &mut warnings)?;
    let map = builder.map.as_deref().map(|own| document.map.as_ref().map_or(own, |(_, rows)| rows));
    let plan = builder.assemble(map, &mut warnings).map_err(|fault| locate(&document, &builder, map, *fault))?;
    Ok(Reading::new(Format::Plan, vec![plan], warnings))
}

/// Refuses a `text` that [`read`] would refuse for its size, so that no such file is written.
pub(super) fn check_size(text: &str) -> Result<()> {
    Document::split(text).map(drop)
}

/// The first key of `builder` that version 1 does not have.
fn new_key(builder: &PlanBuilder) -> Option<(Part, &'static str)> {
    let keys = [
        builder.size.map(|_| (Part::Top, "size")),
        builder.drawing.as_ref().map(|_| (Part::Top, "drawing")),
        builder.shapes.first().map(|_| (Part::Top, "shape")),
        builder.currency.as_ref().map(|_| (Part::Top, "currency")),
        builder.models.first().map(|_| (Part::Top, "model")),
        builder.defaults.mounts.map(|_| (Part::Defaults, "mounts")),
        builder.defaults.density.as_ref().map(|_| (Part::Defaults, "density")),
        new_setting(builder.defaults.settings()).map(|key| (Part::Defaults, key)),
    ];
    let of_cameras = builder.cameras.iter().enumerate().flat_map(|(at, camera)| {
        let keys = [camera.at.map(|_| "at"), camera.model.as_ref().map(|_| "model"), camera.movable.map(|_| "movable")];
        keys.into_iter().chain([new_setting(camera.settings())]).flatten().map(move |key| (Part::Camera(at), key))
    });
    let of_symbols = builder.legend.iter().enumerate().flat_map(|(at, (_, entry))| {
        let keys = [
            entry.must.filter(|_| entry.kind == Kind::Door).map(|_| "must"),
            entry.views.map(|_| "views"),
            entry.density.as_ref().map(|_| "density"),
            entry.facing.map(|_| "facing"),
            entry.clear.map(|_| "clear"),
        ];
        keys.into_iter().flatten().map(move |key| (Part::Symbol(at), key))
    });
    keys.into_iter().flatten().chain(of_cameras).chain(of_symbols).next()
}

fn new_setting(settings: Settings) -> Option<&'static str> {
    let new = Settings { fov: None, range: None, step: None, ..settings };
    new.by_key().into_iter().find_map(|(key, value)| value.map(|_| key))
}

/// Holds a file to the keys of its version, and gives the warnings about them.
fn settle_version(document: &Document, builder: &mut PlanBuilder) -> Result<Vec<String>> {
    let version = builder.version.unwrap_or(1);
    if version < 1 {
        let error = Error::input(format!("there is no version {version}; the first is 1"));
        return Err(document.point(error, &[Step::Key("version")]));
    }
    if version > 1 {
        return Ok(Vec::new());
    }
    if let Some((part, key)) = new_key(builder) {
        let help =
            if builder.version.is_some() { "change the version to 2" } else { "add `version = 2` as the first line" };
        let whose = if key == "must" { " on a door" } else { "" };
        let error = Error::input(format!("`{key}`{whose} needs version 2 of the plan file")).with_help(help);
        return Err(document.point(error, &path(builder, part, key)));
    }
    let mut warnings = Vec::new();
    for (symbol, entry) in &mut builder.legend {
        // On any other kind the key is refused.
        if entry.kind == Kind::Floor && entry.mount.take_if(|mount| !*mount).is_some() {
            let symbol = quoted(symbol);
            warnings.push(format!(
                "version 1 ignores `mount = false` on {symbol}; with `version = 2` it keeps cameras off"
            ));
        }
    }
    Ok(warnings)
}

/// The way from the top of the file to `key` of `part`.
fn path<'a>(builder: &'a PlanBuilder, part: Part, key: &'a str) -> Vec<Step<'a>> {
    let mut path = match part {
        Part::Top => vec![],
        Part::Defaults => vec![Step::Key("defaults")],
        Part::Drawing => vec![Step::Key("drawing")],
        Part::Symbol(at) if key.is_empty() => vec![Step::Key("legend"), Step::Name(&builder.legend[at].0)],
        Part::Symbol(at) => vec![Step::Key("legend"), Step::Key(&builder.legend[at].0)],
        Part::Model(at) if key.is_empty() => vec![Step::Key("model"), Step::Name(&builder.models[at].0)],
        Part::Model(at) => vec![Step::Key("model"), Step::Key(&builder.models[at].0)],
        Part::Camera(at) => vec![Step::Key("camera"), Step::Item(at)],
        Part::Shape(at) => vec![Step::Key("shape"), Step::Item(at)],
    };
    path.push(Step::Key(key));
    path
}

fn locate(document: &Document, builder: &PlanBuilder, map: Option<&str>, fault: Fault) -> Error {
    let Fault { mut error, part, key, detail } = fault;
    let mut steps = path(builder, part, key);
    match detail {
        Detail::None => {}
        Detail::Item(item) => steps.push(Step::Item(item)),
        // Escapes in the string leave no slice of the text to point at.
        Detail::Symbol(bytes) => {
            if let Some(span) = map.and_then(|rows| span_in(document.text, &rows[bytes])) {
                return error.at(document.text, span, "not in the legend");
            }
        }
        Detail::Rival(rival) => {
            let other = document.point(Error::input(""), &path(builder, Part::Camera(rival), key));
            let line = other.location().map_or(0, |at| at.line);
            error = error.with_help(format!("a cell holds one camera, and the other is on line {line}"));
        }
    }
    document.point(error, &steps)
}
