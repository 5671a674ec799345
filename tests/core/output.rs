//! The options that shape what is written, and the schema that describes it.

use std::time::Instant;

use typefence::model::{self, Field, Omit};
use typefence::prelude::*;
use typefence::serde_json::{self, Value, json};
use typefence::tree::Tree;
use typefence::types::Patch;
use typefence::{Exposed, Mode, output_schema};

use crate::support::{in_mode, lines, problems, rewrites, round_trips, schema};
use crate::zoo::{Percent, Sparse, for_each_type};

#[track_caller]
fn fits_its_output_schema<T: Boundary>(samples: &[&str]) {
    for sample in samples {
        let written = Tree::of(&T::from_json(sample).unwrap())
            .unwrap()
            .into_json();
        let schema = output_schema::<T>().to_value();
        assert!(
            jsonschema::is_valid(&schema, &written),
            "{written} under {schema}"
        );
    }
}

#[test]
fn what_is_left_out_reads_back_the_same() {
    rewrites::<Sparse>(r#"{"a":null,"b":null,"n":1,"v":[]}"#, r#"{"b":null,"p":3}"#);
    round_trips::<Sparse>(r#"{"a":"a","b":true,"p":null,"n":0,"v":[0]}"#);
    let omits = model::of::<Sparse>().fields().map(Field::omit);
    assert!(omits.eq([
        Omit::None,
        Omit::Never,
        Omit::Never,
        Omit::Default,
        Omit::Default
    ]));
}

#[test]
fn it_is_written_as_serde_would_write_it() {
    #[boundary(tag = "t", omit_none)]
    enum Ours {
        A { a: Option<u8>, b: Patch<u8>, c: u8 },
    }
    #[derive(serde::Serialize)]
    #[serde(tag = "t")]
    enum Theirs {
        A {
            #[serde(skip_serializing_if = "Option::is_none")]
            a: Option<u8>,
            b: Option<u8>,
            c: u8,
        },
    }
    let ours = Ours::A {
        a: None,
        b: Patch::Null,
        c: 1,
    };
    let theirs = Theirs::A {
        a: None,
        b: None,
        c: 1,
    };
    assert_eq!(
        ours.to_json().unwrap(),
        serde_json::to_string(&theirs).unwrap()
    );
    // A binary format is told the number of fields beforehand.
    assert_eq!(
        rmp_serde::to_vec_named(&ours).unwrap(),
        rmp_serde::to_vec_named(&theirs).unwrap()
    );
}

#[test]
fn a_default_from_the_clock_is_never_left_out() {
    fn today() -> String {
        jiff::Timestamp::now().to_string()[..10].into()
    }
    #[boundary]
    struct Entry {
        #[field(omit_default, default = today())]
        day: String,
    }
    assert!(
        Entry::from_json("{}")
            .unwrap()
            .to_json()
            .unwrap()
            .contains("day")
    );
}

#[test]
fn a_write_only_field_is_read_and_compared_but_never_written() {
    #[boundary]
    #[rule(when = admin, requires(password))]
    struct User {
        admin: bool,
        #[field(write_only(dropped))]
        password: Option<String>,
    }
    #[boundary(unique)]
    struct Users(Vec<User>);

    let json = r#"[{"admin":true,"password":"a"},{"admin":true,"password":"b"}]"#;
    let users = Users::from_json(json).unwrap();
    assert_eq!(users[1].password.as_deref(), Some("b"));
    assert_eq!(
        json!([&users, Exposed(&users)]),
        json!(vec![vec![json!({"admin": true}); 2]; 2])
    );
    assert_eq!(
        schema::<User>()["properties"]["password"]["writeOnly"],
        true
    );
    assert!(
        output_schema::<User>().as_value()["properties"]
            .get("password")
            .is_none()
    );
    fits_its_output_schema::<Users>(&[json]);
}

#[test]
fn a_skipped_field_has_any_type_and_no_key() {
    #[boundary]
    #[rule(holds = name.len() <= limit)]
    struct Job<T> {
        #[field(skip, default)]
        started: Option<Instant>,
        #[field(rename = "started")]
        name: String,
        #[field(skip, default = 3)]
        limit: usize,
        #[field(skip, default = "none")]
        note: String,
        #[field(skip, default)]
        state: Vec<T>,
    }
    let mut job = round_trips::<Job<Instant>>(r#"{"started":"a"}"#);
    assert_eq!(
        (job.started, job.limit, job.note.as_str()),
        (None, 3, "none")
    );
    assert_eq!(
        problems::<Job<Instant>>(r#"{"started":"a","limit":9}"#),
        ["limit: unknown field [unknown_field]"]
    );
    assert!(
        model::of::<Job<Instant>>()
            .fields()
            .map(Field::name)
            .eq(["name"])
    );
    assert_eq!(
        schema::<Job<Instant>>()["properties"],
        json!({"started": {"type": "string"}})
    );

    job.update(|fields| fields.state.push(Instant::now()))
        .unwrap();
    assert_eq!(
        (job.state.len(), job.to_json().unwrap().as_str()),
        (1, r#"{"started":"a"}"#)
    );
    assert!(job.update(|fields| fields.limit = 0).is_err());
}

#[test]
fn a_lenient_value_forgives_unless_the_parse_is_exact() {
    #[boundary(lenient, ge = 1)]
    struct Count(u8);
    #[boundary]
    struct Order {
        #[field(lenient, each(le = 9))]
        ids: Vec<u8>,
        count: Option<Count>,
        strict: Option<u8>,
    }
    let json = r#"{"ids":"[1,\"2\"]","count":"3"}"#;
    rewrites::<Order>(json, r#"{"ids":[1,2],"count":3,"strict":null}"#);
    assert_eq!(lines(in_mode::<Order>(Mode::Exact, json)).len(), 2);
    assert_eq!(
        problems::<Order>(r#"{"ids":["10"],"strict":"1"}"#),
        [
            "ids[0]: must be at most 9, found 10 [range]",
            r#"strict: must be an integer, found "1" [type]"#
        ]
    );
}

#[test]
fn from_str_reads_as_text_mode_does() {
    #[boundary(from_str, max_length = 2)]
    struct Shares(Vec<Percent>);

    assert_eq!(
        "1, 99".parse::<Shares>().unwrap().to_json().unwrap(),
        "[1,99]"
    );
    assert_eq!(
        lines("0".parse::<Shares>()),
        ["[0]: must be at least 1 and at most 100, found 0 [range]"]
    );
}

#[test]
fn a_secret_fits_the_output_schema_masked_and_reads_back_exposed() {
    #[boundary(min_length = 12)]
    struct Token(Secret);
    #[boundary]
    struct Keys {
        #[field(unique, each(pattern = "sk-.*"))]
        all: Vec<Secret>,
        #[field(max_length = 2)]
        pin: Option<Secret>,
        #[field(min_length = 13)]
        token: Token,
    }
    let json = r#"{"all":["sk-1","sk-2"],"pin":"12","token":"0123456789abc"}"#;
    fits_its_output_schema::<Keys>(&[json]);
    assert_eq!(
        serde_json::to_string(&Exposed(&Keys::from_json(json).unwrap())).unwrap(),
        json
    );
}

#[test]
fn the_output_schema_describes_what_is_written() {
    for_each_type!(fits_its_output_schema);
    assert_eq!(
        output_schema::<Sparse>().as_value()["required"],
        json!(["b", "p"])
    );

    let settings = typefence::schemars::generate::SchemaSettings::draft2020_12().for_serialize();
    let forwarded: Value = settings
        .into_generator()
        .into_root_schema_for::<Sparse>()
        .to_value();
    assert_eq!(forwarded["required"], json!(["b", "p"]));
}

#[cfg(feature = "compat")]
#[test]
fn a_contract_notices_that_a_field_is_left_out() {
    use typefence::compat::{contract, diff};

    #[boundary(title = "T")]
    struct Old {
        a: Option<u8>,
    }
    #[boundary(title = "T", omit_none)]
    struct Newer {
        a: Option<u8>,
    }
    assert!(
        diff(&contract::<Old>(), &contract::<Newer>())[0]
            .to_string()
            .contains("readers")
    );
    assert!(diff(&contract::<Newer>(), &contract::<Newer>()).is_empty());
}
