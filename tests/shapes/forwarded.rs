//! The `JsonSchema` impl, which frameworks rewrite and forward to model providers.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, schema_for};
use typefence::prelude::*;
use typefence::serde_json::{Value, json};

use crate::zoo::Internal;

#[boundary]
#[rule(exactly_one(id, name))]
struct Call {
    id: Option<u64>,
    name: Option<String>,
    #[field(le = 10)]
    offset: i64,
    step: Internal,
    key: Secret,
}

/// Closes every object, as the request encoders of rig and genai do.
fn close(schema: &mut Value) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(close),
        Value::Object(keywords) => {
            keywords.values_mut().for_each(close);
            if keywords.get("type") == Some(&json!("object")) || keywords.contains_key("properties")
            {
                keywords
                    .entry("additionalProperties")
                    .or_insert(false.into());
            }
        }
        _ => {}
    }
}

fn survives<T: JsonSchema>(value: &Value) -> bool {
    let mut schema = schema_for!(T).to_value();
    close(&mut schema);
    jsonschema::is_valid(&schema, value)
}

#[test]
fn unions_and_rules_can_still_be_met_once_objects_are_closed() {
    let call = json!({"id": 1, "name": null, "offset": 0, "step": {"t": "a"}, "key": "k"});
    assert!(survives::<Call>(&call) && survives::<Internal>(&call["step"]));
    assert!(!survives::<Call>(
        &json!({"id": 1, "name": "a", "offset": 0, "step": {"t": "a"}, "key": "k"})
    ));
    assert_eq!(schema_for!(Internal).as_value()["type"], "object");
    assert!(
        schema_for!(Call).as_value()["$defs"]["Internal"]
            .get("type")
            .is_none()
    );
}

#[test]
fn a_bound_that_only_the_type_has_is_a_format() {
    let forwarded = schema_for!(Call).to_value();
    let own = Call::schema().to_value();
    assert_eq!(
        forwarded["properties"]["id"],
        json!({"type": ["integer", "null"], "format": "uint64", "minimum": 0})
    );
    assert_eq!(
        forwarded["properties"]["offset"],
        json!({"type": "integer", "format": "int64", "maximum": 10})
    );
    assert_eq!(own["properties"]["id"]["maximum"], u64::MAX);
}

#[test]
fn schema_is_unchanged_for_our_type_inside_a_serde_type() {
    #[boundary]
    struct Id(u64);
    #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, JsonSchema)]
    struct Old {
        id: Id,
    }
    #[boundary(serde)]
    struct Newer(Old);

    assert_eq!(
        Newer::schema().as_value()["$defs"]["Old"]["properties"]["id"]["maximum"],
        u64::MAX
    );
}

#[test]
fn a_result_with_a_secret_passes_its_own_output_schema() {
    let call =
        Call::from_value(&json!({"id": 1, "offset": 0, "step": {"t": "a"}, "key": "k"})).unwrap();
    let schema = SchemaSettings::draft2020_12()
        .for_serialize()
        .into_generator()
        .into_root_schema_for::<Call>();
    assert!(jsonschema::is_valid(schema.as_value(), &json!(call)));
    let of_rmcp = rmcp::handler::server::common::schema_for_output::<Call>();
    assert!(jsonschema::is_valid(&json!(*of_rmcp), &json!(call)));
}
