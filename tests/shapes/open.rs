//! `rest` and `computed`.

use std::collections::{BTreeMap, HashMap};

use typefence::codec::AsText;
use typefence::prelude::*;
use typefence::serde_json::{Map, Value, json};
use typefence::tree::Tree;
use typefence::{model, output_schema};

use crate::support::{lines, problems, rewrites, round_trips, schema};

#[boundary(removed(old = "use `name`"))]
#[rule(when = strict, forbids(counts))]
struct Tally {
    #[field(alias = "title")]
    name: String,
    #[field(default, omit_default)]
    strict: bool,
    /// A count for each colour.
    #[field(rest, max_length = 2, keys(lowercase), each(ge = 1))]
    counts: HashMap<String, u8>,
}

#[test]
fn rest_keeps_checks_and_writes_back_what_no_field_takes() {
    let tally: Tally = rewrites(
        r#"{"Red":1,"title":"a","blue":2}"#,
        r#"{"name":"a","blue":2,"red":1}"#,
    );
    assert_eq!(tally.counts["red"], 1);
    assert_eq!(
        problems::<Tally>(r#"{"name":"a","red":0,"old":1,"b":1,"B":1}"#),
        [
            "red: must be at least 1, found 0 [range]",
            "old: was removed; use `name` [removed]",
            "B: is given more than once [duplicate_key]",
            "must have at most 2 entries, found 3 [length]",
        ],
    );
    assert_eq!(
        problems::<Tally>(r#"{"name":"a","strict":true,"b":1}"#),
        ["counts: must not be set when strict is true [rule]"]
    );
}

#[test]
fn a_key_of_rest_that_would_be_read_as_a_field_is_refused() {
    let mut tally = Tally::new(TallyFields::new("a".into())).unwrap();
    for key in ["name", "title", "strict", "old"] {
        assert_eq!(
            lines(tally.update(|fields| fields.counts = [(key.into(), 1)].into())),
            [format!(
                "{key}: is a key that this object already has a use for [duplicate_key]"
            )],
        );
    }
    // Its normalizer makes this one the key of a field.
    assert!(Tally::from_json(r#"{"name":"a","NAME":1}"#).is_err());
}

#[test]
fn rest_is_in_the_schema_and_the_model() {
    let schema = schema::<Tally>();
    assert_eq!(
        schema["additionalProperties"]["description"],
        "A count for each colour."
    );
    assert!(
        schema["description"]
            .as_str()
            .unwrap()
            .contains("At most 2 other keys.")
    );
    let ty = model::of::<Tally>();
    assert!(ty.rest().unwrap().is_rest() && ty.wire_fields().len() == 2 && ty.fields().len() == 3);
    assert_eq!(
        ty.member("anything").unwrap().constraint("ge"),
        Some(json!(1))
    );
}

#[boundary]
struct Anything {
    #[field(rest, sensitive)]
    all: Map<String, Value>,
}

#[test]
fn the_rest_of_a_flattened_struct_leaves_the_keys_around_it() {
    #[boundary(tag = "kind")]
    enum Outer {
        Plain(Anything),
        Named {
            #[field(flatten)]
            anything: Anything,
            id: u8,
        },
    }
    let named: Outer = rewrites(
        r#"{"id":1,"x":2,"kind":"Named"}"#,
        r#"{"kind":"Named","x":2,"id":1}"#,
    );
    assert_eq!(
        Tree::redacted(&named).unwrap().into_json(),
        json!({"kind": "Named", "**********": "**********", "id": 1})
    );
    let clashing = Outer::Plain(round_trips(r#"{"kind":1}"#));
    assert_eq!(
        lines(clashing.to_json()),
        ["kind: is a key that this object already has a use for [duplicate_key]"]
    );
}

fn sum(order: &OrderFields) -> u64 {
    order.line_costs.values().sum()
}

#[boundary(rename_all = "camelCase", computed(
    /// All the lines together.
    grand_total: u64 = sum,
    #[field(rename = "n", with = AsText)]
    count: usize = |order| order.line_costs.len(),
))]
struct Order {
    line_costs: BTreeMap<String, u64>,
}

#[test]
fn a_computed_field_is_written_and_ignored_when_it_comes_in() {
    let written = r#"{"lineCosts":{"a":2,"b":3},"grandTotal":5,"n":"2"}"#;
    rewrites::<Order>(
        r#"{"grandTotal":"wrong","lineCosts":{"a":2,"b":3}}"#,
        written,
    );
    assert_eq!(
        schema::<Order>()["properties"]["grandTotal"],
        json!({"readOnly": true, "description": "All the lines together."})
    );
    let output = output_schema::<Order>().to_value();
    assert_eq!(
        (&output["properties"]["n"], &output["required"]),
        (
            &json!({"type": "string", "readOnly": true}),
            &json!(["lineCosts", "grandTotal", "n"])
        )
    );
    let ty = model::of::<Order>();
    assert_eq!(
        Vec::from_iter(ty.computed().map(|field| field.name())),
        ["grand_total", "count"]
    );
    assert!(ty.field("n").is_none() && ty.fields().len() == 1);
}
