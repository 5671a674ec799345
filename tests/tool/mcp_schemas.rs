//! An MCP tool's schema has nothing at its root that a client's provider would refuse.

use typefence::dialect::Dialect;
use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::tool::Toolbox;

use crate::{echo, problems};

fn toolbox<T: Boundary + Send + Sync>() -> Toolbox {
    Toolbox::new().with(echo::<T>("act")).unwrap()
}

fn input_schema<T: Boundary + Send + Sync>() -> Value {
    let schema = toolbox::<T>().descriptors(Dialect::Mcp).unwrap()[0]["inputSchema"].clone();
    for keyword in ["allOf", "anyOf", "oneOf"] {
        assert_eq!(schema.get(keyword), None, "{schema}");
    }
    schema
}

#[boundary]
#[rule(exactly_one(id, name))]
struct Lookup {
    id: Option<u8>,
    name: Option<String>,
}

#[tokio::test]
async fn a_rule_is_said_in_words_and_still_checked() {
    assert_eq!(
        input_schema::<Lookup>()["description"],
        "Must follow the rule that exactly one holds of: id is set; name is set.",
    );
    let result = toolbox::<Lookup>().call("act", json!({})).await;
    assert_eq!(problems(&result), [":rule"]);
}

#[test]
fn an_enum_is_one_object_whose_forms_are_said_in_words() {
    #[boundary(tag = "kind")]
    enum Action {
        /// Do nothing.
        Wait,
        Close {
            id: String,
        },
        Find(Lookup),
    }
    let schema = input_schema::<Action>();
    assert_eq!(
        schema["description"],
        "Must have one of these forms:\n\
         - kind = \"Wait\": Do nothing.\n\
         - kind = \"Close\", id\n\
         - kind = \"Find\", id (optional), name (optional): Must follow the rule that exactly one \
         holds of: id is set; name is set.",
    );
    let validator = jsonschema::validator_for(&schema).unwrap();
    for (arguments, is_valid) in [
        (json!({ "kind": "Wait" }), true),
        (json!({ "kind": "Close", "id": "a" }), true),
        (json!({ "kind": "Find", "id": 7 }), true),
        (json!({ "kind": "Find", "id": true }), false),
        (json!({ "kind": "Open" }), false),
        (json!({}), false),
    ] {
        assert_eq!(validator.is_valid(&arguments), is_valid, "{arguments}");
    }
}
