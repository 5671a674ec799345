//! Small inputs that other libraries get wrong.

use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::types::Patch;
use typefence::{Code, Mode};

use crate::domain::{Incident, IncidentId, Severity};
use crate::support::{in_mode, lines, problems, round_trips, schema};

#[boundary]
struct Lookup {
    incident_id: IncidentId,
}

#[test]
fn digits_are_ascii_and_a_trailing_newline_does_not_match() {
    #[pattern(r"^INC-\d+$")]
    struct Id(String);

    assert_eq!(
        lines(Id::new("INC-٣")),
        [r#"must match ^INC-[0-9]+$, found "INC-٣" [pattern]"#]
    );
    assert_eq!(
        lines(Id::new("INC-1\n")),
        [r#"must match ^INC-[0-9]+$, found "INC-1\n" [pattern]"#]
    );
}

#[test]
fn a_dotless_i_does_not_become_ascii() {
    let errors = IncidentId::new("ınc-1").unwrap_err();
    assert_eq!(errors.iter().next().unwrap().code(), Code::Pattern);
}

#[test]
fn length_counts_code_points() {
    #[boundary(max_length = 2)]
    struct Short(String);

    round_trips::<Short>(r#""💩💩""#);
    assert_eq!(
        problems::<Short>(r#""abc""#),
        ["must have at most 2 characters, found 3 [length]"]
    );
}

#[test]
fn an_integer_may_be_written_as_a_whole_float_but_not_as_text() {
    assert_eq!(u8::from_json("1.0"), Ok(1));
    assert_eq!(
        problems::<u8>("256"),
        ["must be at most 255, found 256 [range]"]
    );
    assert_eq!(
        problems::<u8>(r#""1""#),
        [r#"must be an integer, found "1" [type]"#]
    );
}

#[test]
fn an_integer_schema_has_both_bounds() {
    assert_eq!(
        schema::<u32>(),
        json!({"type": "integer", "minimum": 0, "maximum": u32::MAX})
    );
}

#[test]
fn a_struct_is_read_from_one_object_only() {
    assert_eq!(
        problems::<Lookup>(r#"["INC-002"]"#),
        ["must be an object, found an array [type]"]
    );
    assert_eq!(
        lines(Lookup::from_json(r#"{"incident_id":"INC-002"} x"#)),
        ["invalid JSON at line 1, column 27: trailing characters [syntax]"],
    );
}

#[test]
fn an_enum_is_read_from_a_string_only() {
    assert_eq!(
        problems::<Severity>(r#"{"SEV1": null}"#),
        [r#"must be one of "SEV1", "SEV2", "SEV3", found an object [type]"#],
    );
}

#[test]
fn equally_near_values_give_no_suggestion() {
    assert_eq!(
        problems::<Severity>(r#""SEV9""#),
        [r#"must be one of "SEV1", "SEV2", "SEV3", found "SEV9" [enum]"#],
    );
}

#[test]
fn a_mistyped_secret_is_not_echoed() {
    assert_eq!(problems::<Secret>("123456789"), ["must be a string [type]"]);
}

#[test]
fn a_hostile_key_takes_one_short_line() {
    let with_key = |key: &str| json!({"incident_id": "INC-1", key: 1}).to_string();
    assert_eq!(
        problems::<Lookup>(&with_key(&"k".repeat(10 << 20))),
        [format!(
            "{}…: unknown field [unknown_field]",
            "k".repeat(64)
        )],
    );
    assert_eq!(
        problems::<Lookup>(&with_key("a\n\u{1b}[31m\u{202e}")),
        [r#"["a\n\u{1b}[31m\u{202e}"]: unknown field [unknown_field]"#],
    );
}

#[test]
fn a_million_bad_items_give_a_hundred_problems_and_a_count() {
    let json = format!("[{}{{}}]", "{},".repeat(999_999));
    let errors = Vec::<Incident>::from_json(&json).unwrap_err();
    assert_eq!((errors.len(), errors.omitted()), (100, 8_999_900));
    assert!(
        errors
            .to_string()
            .ends_with("\n- and 8999900 more problems")
    );
}

#[test]
fn a_key_two_flattens_down_is_known() {
    #[boundary]
    struct Bottom {
        id: u8,
    }
    #[boundary]
    struct Middle {
        #[field(flatten)]
        bottom: Bottom,
    }
    #[boundary]
    struct Top {
        #[field(flatten)]
        middle: Middle,
    }

    assert_eq!(round_trips::<Top>(r#"{"id":1}"#).middle.bottom.id, 1);
    assert_eq!(
        problems::<Top>(r#"{"id":1,"x":2}"#),
        ["x: unknown field [unknown_field]"]
    );
}

#[test]
fn an_untagged_union_blames_the_nearest_variant() {
    #[boundary(untagged)]
    enum Socket {
        Tcp { port: u16 },
        Unix { path: String },
    }

    assert_eq!(
        problems::<Socket>(r#"{"port":70000}"#),
        ["port: must be at most 65535, found 70000 [range]"]
    );
}

#[test]
fn a_patch_tells_absent_from_null() {
    #[boundary]
    struct Edit {
        bio: Patch<String>,
    }

    assert_eq!(round_trips::<Edit>("{}").bio, Patch::Absent);
    assert_eq!(round_trips::<Edit>(r#"{"bio":null}"#).bio, Patch::Null);
    assert_eq!(
        round_trips::<Edit>(r#"{"bio":"x"}"#).bio,
        Patch::Value("x".into())
    );
}

#[test]
fn null_stands_for_a_default_only_when_lenient() {
    #[boundary]
    struct Policy {
        #[field(default = 3)]
        retries: u8,
    }

    let json = r#"{"retries":null}"#;
    assert_eq!(
        problems::<Policy>(json),
        ["retries: must be an integer, found null [type]"]
    );
    assert_eq!(in_mode::<Policy>(Mode::Lenient, json).unwrap().retries, 3);
}

#[test]
fn a_newtype_keeps_the_bound_that_it_does_not_replace() {
    #[boundary(le = 100)]
    struct Percent(u8);

    assert_eq!(
        schema::<Percent>(),
        json!({"type": "integer", "minimum": 0, "maximum": 100})
    );
}

#[test]
fn documented_variants_stay_a_flat_enum() {
    let schema = schema::<Severity>();
    assert_eq!(schema["enum"], json!(["SEV1", "SEV2", "SEV3"]));
    assert!(schema.get("oneOf").is_none());
    assert!(
        schema["description"]
            .as_str()
            .unwrap()
            .contains("- \"SEV2\": Some users are affected.")
    );
}
