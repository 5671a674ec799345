//! Objects, unions, tuples, maps and recursion.

use serde_json::json;
use typefence::Code;
use typefence::dialect::Dialect::{Anthropic, Gemini, LlamaCpp, Mcp, OpenAi};
use typefence::prelude::*;

use crate::samples::*;
use crate::{ALL, Holder, field, refusals, relaxed, schema};

#[test]
fn dialects_display_as_their_providers() {
    let names = ["OpenAI", "Anthropic", "Gemini", "llama.cpp", "MCP"];
    assert_eq!(ALL.map(|dialect| dialect.to_string()), names);
}

#[test]
fn mcp_takes_the_schema_as_it_is() {
    let adapted = Mcp.exact_schema::<Ruled>().unwrap();
    assert_eq!(adapted.as_value(), Ruled::schema().as_value());
}

#[test]
fn a_list_describes_its_items_in_full() {
    let items = &schema::<Vec<Line>>(Gemini)["items"];
    assert_eq!(items["description"], "One line of an order.");
    assert_eq!(items["required"], json!(["sku", "quantity"]));
    let quantity = json!({ "type": "integer", "minimum": 1, "maximum": 99 });
    assert_eq!(items["properties"]["quantity"], quantity);
}

#[test]
fn a_tuple_of_one_type_is_an_array() {
    let pair =
        json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 });
    assert_eq!(field::<(f64, f64)>(OpenAi), pair);
}

#[test]
fn a_mixed_tuple_names_its_field() {
    let errors = OpenAi.schema::<Pair>().unwrap_err();
    assert_eq!(
        errors.to_string(),
        "Pair has no schema for OpenAI:\n\
         - pair: OpenAI cannot express a tuple of different types; use a struct",
    );
    assert!(errors.iter().all(|error| error.code() == Code::Type));
    assert_eq!(OpenAi.exact_schema::<Pair>().unwrap_err(), errors);
    assert_eq!(
        field::<(String, u8)>(Gemini)["prefixItems"][1]["maximum"],
        255
    );
}

#[test]
fn a_default_becomes_required_but_not_nullable() {
    let schema = schema::<Defaults>(OpenAi);
    let retries =
        json!({ "type": "integer", "minimum": 0, "maximum": 10, "description": "Default: 3." });
    assert_eq!(schema["properties"]["retries"], retries);
    assert_eq!(schema["required"][0], "retries");
    assert_eq!(
        schema["properties"]["note"]["anyOf"][1],
        json!({ "type": "null" })
    );
}

#[test]
fn anthropic_lists_required_properties_first() {
    let schema = schema::<Defaults>(Anthropic);
    let names: Vec<_> = schema["properties"].as_object().unwrap().keys().collect();
    assert_eq!(
        names,
        ["level", "id", "retries", "note", "fallback", "line", "tags"]
    );
    assert_eq!(schema["properties"]["retries"]["default"], 3);
}

#[test]
fn an_optional_union_is_one_union_of_tagged_objects() {
    let variants = &field::<Option<Internal>>(Gemini)["anyOf"];
    assert_eq!(variants[0]["description"], "Do nothing.");
    let tag = json!({ "type": "string", "enum": ["Stop"] });
    assert_eq!(variants[0]["properties"]["kind"], tag);
    assert_eq!(variants[3], json!({ "type": "null" }));
}

#[test]
fn every_inexpressible_field_is_named() {
    #[boundary]
    pub struct Awkward {
        pub rows: Vec<Anything>,
        pub counts: std::collections::BTreeMap<String, u8>,
        #[field(flatten)]
        pub update: Update,
        pub maybe: MaybeFlat,
    }
    assert_eq!(
        refusals::<Awkward>(OpenAi),
        [
            "rows[0].extra: OpenAI cannot express a value of any type; give it a type",
            "counts: OpenAI cannot express a map; use a list of structs with a key and a value",
            "owner: OpenAI cannot express a `Patch`, since no field may be left out; \
             use an enum with a variant that keeps the value",
            "maybe.sku: OpenAI cannot express a flattened `Option`, since no field may be left \
             out; remove `flatten`",
        ],
    );
}

#[test]
fn a_flattened_option_that_demands_nothing_is_refused_too() {
    #[boundary]
    pub struct Paging {
        pub page: Option<u8>,
        pub size: Option<u8>,
    }
    #[boundary]
    pub struct Search {
        #[field(flatten)]
        pub paging: Option<Paging>,
    }
    #[boundary]
    pub struct Request {
        #[field(flatten)]
        pub search: Search,
    }
    let refusal = "page: OpenAI cannot express a flattened `Option`, since no field may be left \
                   out; remove `flatten`";
    assert_eq!(refusals::<Search>(OpenAi), [refusal]);
    assert_eq!(refusals::<Request>(OpenAi), [refusal]);
    assert!(Gemini.exact_schema::<Search>().is_ok());
}

#[test]
fn a_root_that_is_no_struct_is_refused() {
    let fix = "at the root; make it a field of a struct";
    let list = format!("OpenAI cannot express anything but an object {fix}");
    assert_eq!(refusals::<Vec<Line>>(OpenAi), [list]);
    let union = format!("Anthropic cannot express a union {fix}");
    assert_eq!(refusals::<Internal>(Anthropic), [union]);
}

#[test]
fn anthropic_needs_plain_names() {
    #[boundary]
    pub struct Named {
        #[field(rename = "@type")]
        pub kind: bool,
    }
    assert!(
        refusals::<Named>(Anthropic)[0].starts_with("@type: Anthropic cannot express this name")
    );
    assert!(OpenAi.schema::<Named>().is_ok());
}

#[test]
fn a_recursive_root_gets_a_named_definition() {
    let schema = schema::<Tree>(LlamaCpp);
    let reference = json!({ "$ref": "#/$defs/Root" });
    assert_eq!(schema["properties"]["children"]["items"], reference);
    assert_eq!(schema["$defs"]["Root"]["properties"], schema["properties"]);
}

#[test]
fn a_root_shows_its_shape_through_newtypes() {
    #[boundary]
    pub struct Inner(Tree);
    #[boundary]
    pub struct Outer(Inner);
    assert_eq!(schema::<Outer>(OpenAi)["type"], "object");
}

#[test]
fn nothing_stands_beside_a_reference() {
    let sum = json!({ "anyOf": [{ "$ref": "#/$defs/Sum" }], "description": "What to compute." });
    assert_eq!(schema::<Formula>(OpenAi)["properties"]["sum"], sum);

    #[boundary]
    pub struct Nest(Vec<Nest>);
    #[boundary]
    pub struct Short {
        #[field(max_length = 2)]
        pub nest: Nest,
    }
    assert_eq!(
        relaxed::<Short>(OpenAi),
        ["nest: must have at most 2 items"]
    );
}

#[test]
fn definitions_get_plain_distinct_names() {
    #[boundary]
    pub struct Root(Vec<Root>);
    #[boundary]
    pub struct Größe(Vec<Größe>);
    #[boundary]
    pub struct Top {
        pub root: Root,
        pub size: Größe,
        pub again: Vec<Top>,
    }
    let schema = schema::<Top>(LlamaCpp);
    let names: Vec<_> = schema["$defs"].as_object().unwrap().keys().collect();
    assert_eq!(names, ["Root", "Gr_C3_B6_C3_9Fe", "Root2"]);
}

#[test]
fn recursion_is_refused_where_it_starts() {
    assert!(
        refusals::<Tree>(Anthropic)[0]
            .starts_with("children[0]: Anthropic cannot express a recursive type")
    );
    assert_eq!(
        refusals::<Holder<Sum>>(Gemini),
        [
            "value: Gemini cannot express recursion through required fields; \
          make the field that recurs an `Option`, or give it a default"
        ],
    );
}
