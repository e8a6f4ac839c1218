//! A plan as the page holds it: the keys of the plan file in JSON, so that a new key needs no code here.
//!
//! Two keys are the editor's own. `_text` is the file that the plan was read from, and `_from` is the place that an
//! item, a camera or a floor had in it. With them saving finds the comments, and the floors keep their order.

use std::collections::BTreeMap;

use floorsight_base::sort::SortOn;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::refusal::{Refusal, Result};
use crate::formats::plan_file;
use crate::{Error, Plan, PlanBuilder, ReadOptions, Reading};

pub(super) const TEXT: &str = "_text";
pub(super) const FROM: &str = "_from";

/// The keys that no search minds.
const TERMS: [&str; 5] = ["quote", "item", "hub", "units", "intended"];

/// The page could not draw a larger grid while it is edited.
const MOST_CELLS: usize = 4_000_000;

/// Stands for TOML's `inf`, which JSON does not have.
const ENDLESS: f64 = 1e300;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Plan"))]
pub(super) struct Description(pub(super) Map<String, Value>);

impl Description {
    /// Of the `text` of a plan file that has been read. Every length is in metres, whatever unit the text gives it.
    pub(super) fn of(text: &str) -> Result<Self> {
        let builder = plan_file::description(&text.replace("\r\n", "\n"))?;
        let table = toml::Table::try_from(&builder).map_err(Error::bug)?;
        let mut keys = Map::from_iter(table.into_iter().map(|(key, value)| (key, to_json(value))));
        for list in keys.values_mut().filter_map(Value::as_array_mut) {
            let tables = list.iter_mut().filter_map(Value::as_object_mut);
            tables.enumerate().for_each(|(place, table)| _ = table.insert(FROM.into(), place.into()));
        }
        // JSON sorts the names, and items that name no floor are on the first of the file.
        for (place, (name, _)) in builder.floors.iter().enumerate() {
            keys["floor"][name][FROM] = place.into();
        }
        keys.insert(TEXT.into(), text.into());
        Ok(Self(keys))
    }

    /// The list of the cameras of `plan`.
    pub(super) fn cameras_of(plan: &Plan) -> Option<Value> {
        toml::Value::try_from(plan.to_builder().cameras).ok().map(to_json)
    }

    /// It with the keys of `other` that no search minds, so that an answer about it still holds.
    pub(super) fn with_terms_of(mut self, mut other: Self) -> Self {
        self.0.retain(|key, _| !TERMS.contains(&key.as_str()));
        self.0.extend(TERMS.iter().filter_map(|&key| other.0.remove_entry(key)));
        self
    }

    pub(super) fn builder(mut self) -> Result<PlanBuilder> {
        self.0.remove(TEXT);
        let items = self.0.values_mut().filter_map(Value::as_array_mut).flatten();
        items.filter_map(Value::as_object_mut).for_each(|table| _ = table.remove(FROM));
        let floors = self.0.get_mut("floor").and_then(Value::as_object_mut).into_iter().flatten();
        let places =
            floors.map(|(name, floor)| (name.clone(), floor.as_object_mut().and_then(|keys| keys.remove(FROM))));
        let places = BTreeMap::from_iter(places);
        let mut builder = PlanBuilder::deserialize(Value::Object(self.0))
            .map_err(|cause| Refusal::new(format!("malformed plan: {cause}")))?;
        builder.floors.sort_on(|(name, _)| places[name].as_ref().and_then(Value::as_u64));
        Ok(builder)
    }

    /// The plan, whose drawings are not looked for.
    pub(super) fn build(self) -> Result<Reading> {
        self.build_with(&without_files())
    }

    pub(super) fn build_with(self, options: &ReadOptions) -> Result<Reading> {
        let builder = self.builder()?;
        let reading = builder.build_with(options).map_err(|error| builder.fault().unwrap_or((error, Vec::new())))?;
        require_editable(&reading.plans[0])?;
        Ok(reading)
    }
}

/// Options by which every file that a plan names is there, and empty.
pub(super) fn without_files() -> ReadOptions {
    ReadOptions::new().resolver(|_| Ok(Vec::new()))
}

pub(super) fn require_editable(plan: &Plan) -> Result<()> {
    let (rows, cols) = (plan.rows(), plan.cols());
    if rows * cols > MOST_CELLS && !plan.is_building() {
        let refusal = Refusal::new(format!("a grid of {rows} by {cols} passes the editor's limit of 4 million cells"));
        return Err(Refusal { path: vec!["cell_size".into()], ..refusal.with_help("give a larger cell size") });
    }
    Ok(())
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
