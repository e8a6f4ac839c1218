//! Generates the page's types from those of the plan file and of the replies.

use std::fmt::Write;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value};

use crate::PlanBuilder;
use crate::editor::building::Rings;
use crate::editor::description::Description;
use crate::editor::{Refusal, answers, asking, design, documents, exporting, importing, looking, saving, teaching};

/// The reply to each request.
#[derive(JsonSchema)]
#[allow(dead_code, reason = "only its schema is used")]
struct Replies {
    start: documents::Start,
    open: documents::Resumed,
    example: documents::Resumed,
    upload: documents::Resumed,
    resume: documents::Resumed,
    attach: documents::Attached,
    keep: documents::Revised,
    raw_draft: exporting::Exported,
    import: importing::Imported,
    drawing: importing::ShownDrawing,
    prices: importing::Priced,
    look: looking::Looked,
    room: Rings,
    yard: Vec<Rings>,
    grounds: Description,
    upgrade: Description,
    compare: design::Comparison,
    teach: teaching::Lesson,
    ask: asking::Answered,
    retell: answers::Told,
    progress: asking::Searching,
    save: saving::Saved,
    export: exporting::Exported,
    refused: Refusal,
}

/// `schema` in TypeScript. Without `nulls`, a value that may be null is left out instead.
fn written(schema: &Value, nulls: bool) -> String {
    let each = |schemas: &[Value], between: &str| {
        let all = schemas.iter().map(|one| written(one, nulls)).filter(|one| nulls || one != "null");
        Vec::from_iter(all).join(between)
    };
    let list = |key: &str| schema[key].as_array();
    if let Some(name) = schema["$ref"].as_str() {
        return name.rsplit('/').next().unwrap().to_owned();
    } else if let Some(choices) = list("anyOf").or(list("oneOf")) {
        return each(choices, " | ");
    } else if let Some(values) = list("enum").cloned().or(schema.get("const").map(|only| vec![only.clone()])) {
        return Vec::from_iter(values.iter().map(Value::to_string)).join(" | ");
    }
    let of_kind = |kind: &str| match kind {
        "integer" => "number".to_owned(),
        "array" => match (list("prefixItems"), written(&schema["items"], nulls), schema["minItems"].as_u64()) {
            (Some(items), ..) => format!("[{}]", each(items, ", ")),
            (None, item, Some(count)) => format!("[{}]", vec![item; count as usize].join(", ")),
            (None, item, None) if item.contains(" | ") => format!("({item})[]"),
            (None, item, None) => format!("{item}[]"),
        },
        "object" => match schema["properties"].as_object() {
            Some(properties) => object(properties, list("required").map_or(&[], |names| names), nulls),
            None => format!("Record<string, {}>", written(&schema["additionalProperties"], nulls)),
        },
        plain => plain.to_owned(),
    };
    match &schema["type"] {
        Value::String(kind) => of_kind(kind),
        Value::Array(kinds) => {
            let kinds = kinds.iter().filter_map(Value::as_str).filter(|&kind| nulls || kind != "null");
            Vec::from_iter(kinds.map(of_kind)).join(" | ")
        }
        _ => "any".to_owned(),
    }
}

fn object(properties: &Map<String, Value>, required: &[Value], nulls: bool) -> String {
    let mut text = "{\n".to_owned();
    for (name, schema) in properties {
        let is_required = required.iter().any(|own| own == name);
        // What may be left out is left out when it is null.
        let own = written(schema, nulls);
        let (mark, own) = if is_required { ("", &*own) } else { ("?", own.trim_end_matches(" | null")) };
        writeln!(text, "  {name}{mark}: {own};").unwrap();
    }
    text + "}"
}

fn declarations<T: JsonSchema>(mut generator: SchemaGenerator, nulls: bool) -> String {
    generator.subschema_for::<T>();
    let all = generator.definitions().iter().filter(|(name, _)| *name != "Plan");
    // A reply may hold some of the plan's entries.
    let all = all.filter(|(name, _)| !nulls || !name.ends_with("Entry"));
    all.map(|(name, schema)| format!("\nexport type {name} = {};\n", written(schema, nulls))).collect()
}

#[test]
fn the_types_of_the_page_are_those_of_the_plan_and_the_replies() {
    let settings = SchemaSettings::draft2020_12;
    let text = [
        "// Generated from the Rust types, which explain them, by `FLOORSIGHT_WRITE_SCHEMA=1 cargo test --lib types_of_the_page`.\n",
        "\nimport type { Plan } from \"./types.js\";\n",
        &declarations::<PlanBuilder>(settings().for_deserialize().into_generator(), false),
        &declarations::<importing::Choices>(settings().for_deserialize().into_generator(), false),
        &declarations::<Replies>(settings().for_serialize().into_generator(), true),
    ]
    .concat();
    crate::testing::generated("src/editor/page/core/replies.ts", &text);
}
