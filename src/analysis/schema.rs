//! Generates the JSON Schema of the results from their types.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

use super::{CameraAnswer, EscapeAnswer, GuardAnswer, Report, SneakAnswer};

/// What a question prints with `--json`.
#[derive(JsonSchema)]
#[allow(dead_code, reason = "only its schema is used")]
struct AnyResult {
    #[serde(flatten)]
    answer: AnyAnswer,
    /// Why a requirement fails, in one sentence. It is there whenever the exit code is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<String>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[allow(dead_code, reason = "only its schema is used")]
enum AnyAnswer {
    Cameras(Box<CameraAnswer>),
    Guard(Box<GuardAnswer>),
    Escape(Box<EscapeAnswer>),
    Sneak(Box<SneakAnswer>),
    Report(Box<Report>),
}

/// Takes out what is about Rust: the widths of numbers, and the links and examples of a description.
fn refine(schema: &mut Schema) {
    schema.remove("format");
    if let Some(Value::String(text)) = schema.get_mut("description") {
        let links = regex_lite::Regex::new(r"\[([^\]]*)\]\(crate::[^)]*\)|\[(`[^\]]*`)\]").unwrap();
        *text = links.replace_all(text.split("\n\n```").next().unwrap(), "$1$2").into_owned();
    }
}

#[test]
fn the_published_schema_is_that_of_the_results() {
    let settings = SchemaSettings::draft2020_12().for_serialize().with_transform(RecursiveTransform(refine));
    let mut schema = settings.into_generator().into_root_schema_for::<AnyResult>();
    schema.insert("title".to_owned(), "floorsight result".into());
    crate::testing::generated("docs/result.schema.json", &(serde_json::to_string_pretty(&schema).unwrap() + "\n"));
}
