//! The plan file: a [`PlanBuilder`] in TOML. This module adds the versions, and the place in the text of each fault.

mod document;
#[cfg(feature = "editor")]
mod forms;
mod overlay;
#[cfg(test)]
mod schema;
mod style;
mod tree;
mod upgrade;
mod values;
mod version;
mod write;

use self::document::{Document, Step};
use self::version::VERSION;
pub(super) use self::write::write;
use super::builder::{Detail, Fault, Part, PlanBuilder};
use super::text::span_in;
use super::{Format, Reading};
use crate::error::{Error, Result};

/// `adjust` may change what the file says, and warn, before it is built. The drawing's name is left as it is written.
pub(super) fn read(
    text: &str,
    adjust: impl FnOnce(&mut PlanBuilder, &mut Vec<String>) -> Result<()>,
) -> Result<Reading> {
    let document = Document::split(text)?;
    let mut builder = document.parse()?;
    if let Some(version) = builder.version.filter(|&version| version < 1) {
        let error = Error::input(format!("there is no version {version}; the first is 1"));
        return Err(document.point(error, &[Step::Key("version")]));
    }
    let mut warnings = Vec::new();
    let had_shapes = builder.has_loose_shapes();
    builder.migrate(&mut warnings).map_err(|fault| locate(&document, &builder, None, *fault))?;
    adjust(&mut builder, &mut warnings)?;
    let map = builder.map.as_deref().map(|own| document.map.as_ref().map_or(own, |(_, rows)| rows));
    let plan = builder.assemble(map, &mut warnings).map_err(|fault| locate(&document, &builder, map, *fault))?;
    Ok(Reading { is_upgraded: had_shapes && plan.is_building(), ..Reading::new(Format::Plan, vec![plan], warnings) })
}

/// What `text` says, as it is written: neither upgraded nor checked.
#[cfg(feature = "editor")]
pub(crate) fn description(text: &str) -> Result<PlanBuilder> {
    let document = Document::split(text)?;
    let builder = document.parse()?;
    Ok(PlanBuilder { map: document.map.map(|(_, rows)| rows.into()).or(builder.map), ..builder })
}

/// Refuses a `text` that [`read`] would refuse for its size, so that no such file is written.
fn check_size(text: &str) -> Result<()> {
    Document::split(text).map(drop)
}

/// The way from the top of the file to `key` of `part`.
fn path<'a>(builder: &'a PlanBuilder, part: Part, key: &'a str) -> Vec<Step<'a>> {
    let mut path = match part {
        Part::Top => vec![],
        Part::Defaults => vec![Step::Key("defaults")],
        Part::Quote => vec![Step::Key("quote")],
        Part::Drawing(None) => vec![Step::Key("drawing")],
        Part::Drawing(Some(at)) => vec![Step::Key("floor"), Step::Key(&builder.floors[at].0), Step::Key("drawing")],
        Part::Floor(at) if key.is_empty() => vec![Step::Key("floor"), Step::Name(&builder.floors[at].0)],
        Part::Floor(at) => vec![Step::Key("floor"), Step::Key(&builder.floors[at].0)],
        Part::Symbol(at) if key.is_empty() => vec![Step::Key("legend"), Step::Name(&builder.legend[at].0)],
        Part::Symbol(at) => vec![Step::Key("legend"), Step::Key(&builder.legend[at].0)],
        Part::Model(at) if key.is_empty() => vec![Step::Key("model"), Step::Name(&builder.models[at].0)],
        Part::Model(at) => vec![Step::Key("model"), Step::Key(&builder.models[at].0)],
        Part::Item(kind, at) => vec![Step::Key(kind), Step::Item(at)],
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
            let other = document.point(Error::input(""), &path(builder, Part::Item("camera", rival), key));
            let line = other.location().map_or(0, |at| at.line);
            error = error.with_help(format!("a cell holds one camera, and the other is on line {line}"));
        }
    }
    document.point(error, &steps)
}
