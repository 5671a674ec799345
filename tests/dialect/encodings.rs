//! Shapes that a provider lacks, written as others and read back.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use typefence::dialect::Dialect::{Anthropic, Gemini, LlamaCpp, OpenAi};
use typefence::prelude::*;
use typefence::{Mode, Parser};

use crate::samples::*;
use crate::{Holder, field, relaxed, schema, validator};

/// What the reply stands for, as the type writes it.
fn decoded<T: Boundary>(reply: &Value) -> Value {
    let encoding = OpenAi.encoding::<T>().unwrap();
    assert!(validator(encoding.schema().as_value()).is_valid(reply));
    let value = encoding.parse(&reply.to_string()).unwrap();
    serde_json::from_str(&value.to_json().unwrap()).unwrap()
}

fn problems<T: Boundary>(reply: &Value) -> Vec<String> {
    let errors = OpenAi.encoding::<T>().unwrap().parse(&reply.to_string());
    let line = |error: typefence::Error| format!("{}:{}", error.path(), error.code());
    errors.unwrap_err().into_iter().map(line).collect()
}

#[test]
fn only_what_the_provider_lacks_is_encoded() {
    assert_eq!(decoded::<Vec<u16>>(&json!({ "value": [80] })), json!([80]));
    assert_eq!(
        decoded::<Pair>(&json!({ "pair": { "1": 7, "0": "a" } })),
        json!({ "pair": ["a", 7] })
    );
    assert_eq!(
        Anthropic.encoding::<Vec<u16>>().unwrap().parse("[80]"),
        Ok(vec![80])
    );
    let encoding = Gemini.encoding::<BTreeMap<String, u8>>().unwrap();
    assert_eq!(encoding.parse(r#"{"a":1}"#).unwrap()["a"], 1);
    assert!(format!("{encoding:?}").starts_with("Encoding("));
}

#[test]
fn each_variant_of_a_union_is_read_back_by_its_own_shape() {
    let line = json!({ "sku": "a", "quantity": 1 });
    let cells = json!([
        { "kind": "Counts", "of": [] },
        { "kind": "Lines", "of": [] },
        { "kind": "Pair", "of": { "0": "a", "1": true } },
    ]);
    let plain = json!([
        { "kind": "Counts", "of": {} },
        { "kind": "Lines", "of": [] },
        { "kind": "Pair", "of": ["a", true] },
    ]);
    assert_eq!(decoded::<Vec<Cell>>(&json!({ "value": cells })), plain);

    let either = json!([[line], [{ "key": "low", "value": true }], { "0": 1, "1": true }, line]);
    let plain = json!([[line], { "low": true }, [1, true], line]);
    assert_eq!(decoded::<Vec<Either>>(&json!({ "value": either })), plain);
}

#[test]
fn a_recursive_map_is_read_back_at_every_depth() {
    #[boundary]
    struct Folder(BTreeMap<String, Folder>);
    let reply = json!({ "value": [{ "key": "a", "value": [{ "key": "b", "value": [] }] }] });
    assert_eq!(decoded::<Folder>(&reply), json!({ "a": { "b": {} } }));
}

#[test]
fn problems_have_the_paths_that_the_model_wrote() {
    type Table = BTreeMap<Slug, Vec<(Line, bool)>>;
    let row = json!({ "0": { "sku": "a", "quantity": 0 }, "1": 5 });
    let reply = json!({ "value": [
        { "key": "a", "value": [] },
        { "key": "b", "value": [row] },
        { "key": "Not a slug".repeat(10), "value": [] },
        { "key": "a", "value": [] },
    ] });
    assert_eq!(
        problems::<Table>(&reply),
        [
            "value[1].value[0].0.quantity:range",
            "value[1].value[0].1:type",
            "value[2].key:pattern",
            "value[3].key:duplicate_key",
        ],
    );
    let reply = json!({ "value": [{ "key": "low", "value": { "level": "high" } }] });
    assert_eq!(
        problems::<BTreeMap<Level, Ruled>>(&reply),
        ["value[0].value.pager:rule"]
    );
}

#[test]
fn a_reply_that_strays_from_the_encoding_is_told_where() {
    type Counts = BTreeMap<String, u8>;
    assert_eq!(problems::<Vec<u8>>(&json!([1])), [":type"]);
    assert_eq!(
        problems::<Vec<u8>>(&json!({ "list": [] })),
        ["list:unknown_field", "value:missing"]
    );
    assert_eq!(
        problems::<Counts>(&json!({ "value": [{ "key": 1, "value": 1 }, { "key": "a" }, 3] })),
        [
            "value[0].key:type",
            "value[1].value:missing",
            "value[2]:type"
        ],
    );
    let encoding = OpenAi.encoding::<Counts>().unwrap();
    let errors = encoding
        .parse(&json!({ "value": vec![0; 150] }).to_string())
        .unwrap_err();
    assert_eq!((errors.len(), errors.omitted()), (100, 50));
    for (text, code) in [
        (r#"{"value":["#, "truncated"),
        (r#"{"value":[],"value":[]}"#, "duplicate_key"),
    ] {
        let errors = encoding.parse(text).unwrap_err();
        assert_eq!(errors.iter().next().unwrap().code().to_string(), code);
    }
}

#[test]
fn a_parser_sets_the_mode_and_the_limits() {
    let encoding = OpenAi.encoding::<Vec<u8>>().unwrap();
    let reply = r#"{"value":["1"]}"#;
    let lenient = Parser::new().mode(Mode::Lenient);
    assert!(encoding.parse(reply).is_err());
    assert_eq!(encoding.parse_with(&lenient, reply), Ok(vec![1]));
    assert!(encoding.parse_with(&lenient.max_bytes(5), reply).is_err());
}

#[test]
fn a_default_is_not_shown_in_a_shape_that_the_model_may_not_write() {
    #[boundary]
    struct Labels {
        #[field(default)]
        labels: BTreeMap<String, bool>,
    }
    let encoding = Anthropic.encoding::<Labels>().unwrap();
    let labels = &encoding.schema().as_value()["properties"]["labels"];
    assert_eq!(
        (labels.get("default"), &labels["description"]),
        (None, &json!("Must not repeat a key."))
    );
}

#[test]
fn an_encoding_does_without_keys_that_no_field_names() {
    let open = json!({ "id": "INC-002" });
    assert_eq!(decoded::<Open>(&open), open);
    let hook = json!({ "kind": "new" });
    assert_eq!(decoded::<Hook>(&json!({ "value": hook })), hook);
    assert_eq!(decoded::<Signal>(&json!({ "value": "new" })), "new");
}

#[test]
fn a_computed_field_is_not_asked_for() {
    #[boundary(computed(total: u64 = |order| order.price.into()))]
    struct Priced {
        price: u8,
    }
    for dialect in crate::ALL {
        let schema = schema::<Holder<Priced>>(dialect);
        assert!(!schema.to_string().contains("total"), "{schema}");
        assert!(validator(&schema).is_valid(&json!({ "value": { "price": 1 } })));
    }
}

#[test]
#[cfg(feature = "decimal")]
fn numbers_keep_their_digits_through_an_encoding() {
    let encoding = OpenAi
        .encoding::<(u128, rust_decimal::Decimal, String)>()
        .unwrap();
    let reply = format!(
        r#"{{"2":"-1 \"2\\","0":{},"1":0.1000000000000000000001}}"#,
        u128::MAX
    );
    let (wide, exact, _) = encoding.parse(&reply).unwrap();
    assert_eq!(
        (wide, &*exact.to_string()),
        (u128::MAX, "0.1000000000000000000001")
    );
}

#[test]
fn what_no_shape_cures_is_still_refused() {
    assert!(OpenAi.encoding::<Anything>().is_err());
    assert!(Anthropic.encoding::<Tree>().is_err());
}

#[test]
fn llama_cpp_gets_enum_keys_as_properties_and_tuples_as_they_are() {
    let map = field::<BTreeMap<Level, bool>>(LlamaCpp);
    let flag = json!({ "type": "boolean" });
    assert_eq!(map["properties"], json!({ "low": flag, "high": flag }));
    assert_eq!(
        (&map["required"], &map["additionalProperties"]),
        (&json!([]), &json!(false))
    );
    assert_eq!(
        field::<(u32, String)>(LlamaCpp)["prefixItems"][1],
        json!({ "type": "string" })
    );
}

#[test]
fn gemini_gets_no_title_and_no_large_sum_of_items() {
    #[boundary]
    struct Long {
        #[field(max_length = 1000)]
        a: Vec<bool>,
        #[field(max_length = 300)]
        b: Vec<bool>,
        #[field(max_length = 300)]
        title: Vec<bool>,
    }
    let expected = [
        "a: must have at most 1000 items",
        "title: must have at most 300 items",
    ];
    assert_eq!(relaxed::<Long>(Gemini), expected);
    let schema = schema::<Long>(Gemini);
    assert_eq!(
        (schema.get("title"), &schema["properties"]["b"]["maxItems"]),
        (None, &json!(300))
    );
}

#[test]
fn the_end_of_a_wide_type_is_listed_but_keeps_a_schema_exact() {
    assert_eq!(
        field::<u64>(OpenAi),
        json!({ "type": "integer", "minimum": 0 })
    );
    let adapted = OpenAi.exact_schema::<Holder<u64>>().unwrap();
    assert_eq!(adapted.relaxed()[0].keyword(), "maximum");

    #[boundary(le = 10_000_000_000_000_000_u64)]
    struct Capped(u64);
    assert!(OpenAi.exact_schema::<Holder<Capped>>().is_err());
}
