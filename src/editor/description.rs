//! A plan as the page holds it: the keys of the plan file in JSON, so that a new key needs no code here.
//!
//! Two keys are the editor's own. `_text` is the file that the plan was read from, and `_from` is the place that a
//! shape or a camera had in it. With them, saving finds the comments.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::refusal::{Refusal, Result};
use crate::{Plan, PlanBuilder, ReadOptions, Reading};

pub(super) const TEXT: &str = "_text";
pub(super) const FROM: &str = "_from";

/// The page could not draw a larger grid while it is edited.
const MOST_CELLS: usize = 4_000_000;

/// Stands for TOML's `inf`, which JSON does not have.
const ENDLESS: f64 = 1e300;

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Description(pub(super) Map<String, Value>);

impl Description {
    /// Of the `text` of a plan file that has been read.
    pub(super) fn of(text: &str) -> Result<Self> {
        let mut keys = keys_of(text)?;
        for list in keys.values_mut().filter_map(Value::as_array_mut) {
            let tables = list.iter_mut().filter_map(Value::as_object_mut);
            tables.enumerate().for_each(|(place, table)| _ = table.insert(FROM.into(), place.into()));
        }
        keys.insert(TEXT.into(), text.into());
        Ok(Self(keys))
    }

    pub(super) fn builder(mut self) -> Result<PlanBuilder> {
        self.0.remove(TEXT);
        let items = self.0.values_mut().filter_map(Value::as_array_mut).flatten();
        items.filter_map(Value::as_object_mut).for_each(|table| _ = table.remove(FROM));
        PlanBuilder::deserialize(Value::Object(self.0))
            .map_err(|cause| Refusal::new(format!("malformed plan: {cause}")))
    }

    /// The plan, without its drawing.
    pub(super) fn build(mut self) -> Result<Reading> {
        self.0.remove("drawing");
        self.build_with(&ReadOptions::new())
    }

    pub(super) fn build_with(self, options: &ReadOptions) -> Result<Reading> {
        let builder = self.builder()?;
        let reading = builder.build_with(options).map_err(|error| builder.fault().unwrap_or((error, Vec::new())))?;
        require_editable(&reading.plans[0])?;
        Ok(reading)
    }
}

pub(super) fn require_editable(plan: &Plan) -> Result<()> {
    let (rows, cols) = (plan.rows(), plan.cols());
    if rows * cols > MOST_CELLS {
        let refusal = Refusal::new(format!("a grid of {rows} by {cols} passes the editor's limit of 4 million cells"));
        return Err(Refusal { path: vec!["cell_size".into()], ..refusal.with_help("give a larger cell size") });
    }
    Ok(())
}

/// The keys of a TOML `text`.
pub(super) fn keys_of(text: &str) -> Result<Map<String, Value>> {
    let table: toml::Table = text.replace("\r\n", "\n").parse().map_err(|cause| Refusal::new(format!("{cause}")))?;
    Ok(table.into_iter().map(|(key, value)| (key, to_json(value))).collect())
}

fn to_json(value: toml::Value) -> Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) => number.clamp(-ENDLESS, ENDLESS).into(),
        toml::Value::Boolean(truth) => truth.into(),
        toml::Value::Datetime(time) => time.to_string().into(),
        toml::Value::Array(items) => items.into_iter().map(to_json).collect(),
        toml::Value::Table(table) => table.into_iter().map(|(key, value)| (key, to_json(value))).collect(),
    }
}
