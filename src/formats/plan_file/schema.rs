//! Generates the JSON Schema of the plan file from its types and from the bounds that the reader enforces.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

use super::VERSION;
use crate::formats::PlanBuilder;
use crate::formats::numbers::Bounds;
use crate::plan::MAX_WEIGHT;

fn constraints(key: &str) -> Value {
    let within = |Bounds { least, most, .. }| {
        let mut limits =
            if least == f64::MIN_POSITIVE { json!({ "exclusiveMinimum": 0 }) } else { json!({ "minimum": least }) };
        if most < f64::MAX {
            limits["maximum"] = most.into();
        }
        limits
    };
    match key {
        "version" => json!({ "minimum": 1, "maximum": VERSION }),
        "cell_size" => within(Bounds::LENGTH),
        "price" | "install" => within(Bounds::PRICE),
        "views" => json!({ "minimum": 1, "maximum": 3 }),
        "width" => within(Bounds::WIDTH),
        "line" => json!({ "minItems": 2 }),
        "area" => json!({ "minItems": 3 }),
        "page" => json!({ "minimum": 1 }),
        "kind" => json!({ "enum": ["floor", "wall", "door", "glass", "outside"] }),
        "must" => json!({ "enum": ["see", "hide", "mask"] }),
        "task" => json!({ "enum": ["face", "plate"] }),
        "sight" => json!({ "enum": ["solid", "glass", "clear"] }),
        "status" => json!({ "enum": ["existing", "proposed", "remove"] }),
        "units" => json!({ "enum": ["m", "ft"] }),
        "thickness" => within(Bounds::THICKNESS),
        "heads" => json!({ "minimum": 1, "maximum": 8 }),
        "mounts" => json!({ "enum": ["walls", "ceiling"] }),
        "row" | "col" => json!({ "minimum": 0 }),
        "type" => json!({ "minimum": 1, "maximum": 5 }),
        "weight" | "cost" => json!({ "minimum": 0, "maximum": MAX_WEIGHT }),
        _ => Bounds::of_setting(key).map_or(json!({}), within),
    }
}

/// The keys whose numbers may be written with a unit.
const LENGTHS: &str = "cell_size origin size range detect height target_height standoff spacing clearance at line \
    thickness area holes elevation ceiling width room bounds";

fn allow_units(schema: &mut Value) {
    match schema.get_mut("items") {
        Some(items) => allow_units(items),
        None => schema["type"] = json!(["number", "string"]),
    }
}

/// Adds the bounds, and takes out what TOML does not have: null, and the widths of numbers.
fn refine(schema: &mut Schema) {
    schema.remove("format");
    schema.remove("default");
    for list in ["type", "enum"] {
        if let Some(Value::Array(choices)) = schema.get_mut(list) {
            choices.retain(|choice| !choice.is_null() && choice != "null");
            if let [only] = &choices.clone()[..] {
                schema.insert(list.to_owned(), only.clone());
            }
        }
    }
    // The price of a free line may be a discount.
    let is_item = schema.get("properties").is_some_and(|keys| keys.get("count").is_some());
    for (key, property) in schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        property.as_object_mut().unwrap().append(constraints(key).as_object_mut().unwrap());
        if is_item && key == "price" {
            property["minimum"] = (-Bounds::PRICE.most).into();
        }
        if LENGTHS.split(' ').any(|length| length == key) {
            allow_units(property);
        }
    }
}

#[test]
fn the_published_schema_is_that_of_the_types() {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let generator = settings.with_transform(RecursiveTransform(refine)).into_generator();
    let mut schema = generator.into_root_schema_for::<PlanBuilder>();
    schema.insert("title".to_owned(), "floorsight plan".into());
    let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    crate::testing::generated("docs/plan.schema.json", &text);
}
