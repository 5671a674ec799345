use std::collections::BTreeMap;

use typefence::Mode;
use typefence::prelude::*;
use typefence::serde_json::json;

use crate::domain::Severity;
use crate::support::{in_mode, lines, problems, rewrites, round_trips, schema};

#[test]
fn it_lists_names_orders_and_parses() {
    assert_eq!(
        Severity::ALL,
        [Severity::Sev1, Severity::Sev2, Severity::Sev3]
    );
    assert!(Severity::Sev1 < Severity::Sev2);
    assert_eq!(format!("{:<5}|", Severity::Sev1), "SEV1 |");
    assert_eq!("SEV2".parse(), Ok(Severity::Sev2));
    assert_eq!(Severity::normalize(" sev3\n"), Some(Severity::Sev3));
    assert_eq!(Severity::normalize("ſev3"), None);
    assert_eq!(
        lines("sev1".parse::<Severity>()),
        [r#"must be one of "SEV1", "SEV2", "SEV3", found "sev1"; did you mean "SEV1"? [enum]"#],
    );
    round_trips::<BTreeMap<Severity, bool>>(r#"{"SEV1":true,"SEV3":false}"#);
}

#[test]
fn rename_all_has_the_results_of_serde() {
    macro_rules! compare {
        ($($style:literal)*) => {$({
            #[closed_enum(rename_all = $style)]
            enum Ours { HttpError2, A }
            #[derive(serde::Serialize)]
            #[serde(rename_all = $style)]
            enum Theirs { HttpError2, A }
            assert_eq!(json!(Ours::ALL), json!([Theirs::HttpError2, Theirs::A]));

            #[boundary(rename_all = $style)]
            struct OurStruct { max_a2a_calls: u8 }
            #[derive(serde::Serialize)]
            #[serde(rename_all = $style)]
            struct TheirStruct { max_a2a_calls: u8 }
            let ours = OurStruct::new(OurStructFields::new(1)).unwrap();
            assert_eq!(json!(ours), json!(TheirStruct { max_a2a_calls: 1 }));
        })*};
    }
    compare!("lowercase" "UPPERCASE" "PascalCase" "camelCase" "snake_case" "SCREAMING_SNAKE_CASE" "kebab-case" "SCREAMING-KEBAB-CASE");
}

#[test]
fn aliases_and_other_cases_are_read_but_not_in_exact_mode() {
    #[closed_enum(ignore_case)]
    #[derive(Default)]
    enum Answer {
        #[variant(rename = "oui", alias = "yes", alias = "ja")]
        Yes,
        #[default]
        Été,
    }

    rewrites::<Vec<Answer>>(r#"["ja","YES","éTÉ"]"#, r#"["oui","oui","Été"]"#);
    assert_eq!(Answer::default(), Answer::Été);
    assert!(in_mode::<Answer>(Mode::Exact, r#""yes""#).is_err());
    assert!(in_mode::<Answer>(Mode::Exact, r#""OUI""#).is_err());
    assert_eq!(
        problems::<Answer>("1"),
        [r#"must be one of "oui", "Été", found 1 [type]"#]
    );
    assert_eq!(
        problems::<Answer>("1.0"),
        [r#"must be one of "oui", "Été", found 1.0 [type]"#]
    );
}

#[test]
fn an_integer_enum_is_its_discriminant_and_keeps_its_order() {
    #[closed_enum(integer)]
    enum Priority {
        Urgent = 10,
        Idle = -1,
    }

    rewrites::<Vec<Priority>>("[10,-1.0]", "[10,-1]");
    assert!(Priority::Urgent < Priority::Idle);
    assert_eq!(
        ("Idle".parse(), "10".parse()),
        (Ok(Priority::Idle), Ok(Priority::Urgent))
    );
    assert_eq!(in_mode(Mode::Lenient, r#""10""#), Ok(Priority::Urgent));
    assert_eq!(
        problems::<Priority>("3"),
        ["must be one of 10 (Urgent), -1 (Idle), found 3 [enum]"]
    );
    assert!(problems::<Priority>(r#""Idle""#)[0].ends_with("[type]"));
    assert_eq!(
        schema::<Priority>(),
        json!({"type": "integer", "enum": [10, -1], "description": "- 10: Urgent\n- -1: Idle"}),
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
