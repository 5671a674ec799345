//! `message` and `code`, and the errors that a user's function returns.

use std::collections::BTreeMap;

use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::{Code, Error, Errors};

use crate::support::{lines, problems, schema};

#[pattern("[0-9]{5}", message = "is no zip code", code = "zip")]
struct Zip(String);

#[boundary]
struct Person {
    #[field(ge = 18, message = "must be an adult", code = "too_young")]
    age: u8,
    #[field(min_length = 3, pattern = "[a-z]*", message = "is no user name")]
    name: Option<String>,
    home: Option<Zip>,
    #[field(message = "is no office")]
    office: Option<Zip>,
}

#[test]
fn a_message_replaces_the_wording_and_nothing_else() {
    let errors = Person::from_json(r#"{"age": 17}"#).unwrap_err();
    assert_eq!(
        json!(errors)["problems"],
        json!([{"path": "age", "pointer": "/age", "code": "range", "message": "must be an adult", "bound": 18, "custom_code": "too_young"}]),
    );
    let error = errors.iter().next().unwrap();
    assert_eq!(
        (error.constraint(), error.custom_code()),
        (Some("ge"), Some("too_young"))
    );
    assert_eq!(schema::<Person>()["properties"]["age"]["minimum"], 18);
    assert_eq!(Person::new(PersonFields::new(17)), Err(errors));
}

#[test]
fn a_message_is_not_for_a_value_of_the_wrong_type_or_none() {
    assert_eq!(problems::<Person>("{}"), ["age: is required [missing]"]);
    assert_eq!(
        problems::<Person>(r#"{"age": "x"}"#),
        [r#"age: must be an integer, found "x" [type]"#]
    );
    assert_eq!(
        problems::<Person>(r#"{"age": 300}"#),
        ["age: must be at least 18 and at most 255, found 300 [range]"]
    );
}

#[test]
fn where_there_is_no_constraint_a_message_is_for_any_problem() {
    #[boundary]
    enum Answer {
        Given {
            #[field(message = "say yes or no")]
            agrees: bool,
        },
    }
    assert_eq!(
        problems::<Answer>(r#"{"Given": {}}"#),
        ["Given.agrees: say yes or no [missing]"]
    );
    assert_eq!(
        problems::<Answer>(r#"{"Given": {"agrees": 1}}"#),
        ["Given.agrees: say yes or no [type]"]
    );
}

#[test]
fn one_message_for_two_constraints_is_displayed_once() {
    let errors = Person::from_json(r#"{"age": 18, "name": "A"}"#).unwrap_err();
    assert!(
        errors
            .iter()
            .map(Error::constraint)
            .eq([Some("min_length"), Some("pattern")])
    );
    assert_eq!(
        errors.to_string(),
        "Person is invalid:\n- name: is no user name"
    );
}

#[test]
fn the_message_of_a_field_wins_over_that_of_its_type() {
    let errors = Person::from_json(r#"{"age": 18, "home": "1", "office": "2"}"#).unwrap_err();
    assert!(
        errors
            .iter()
            .map(Error::message)
            .eq(["is no zip code", "is no office"])
    );
    assert!(
        errors
            .iter()
            .all(|error| error.custom_code() == Some("zip"))
    );
    assert_eq!(lines(Zip::new("1")), ["is no zip code [pattern]"]);
}

#[test]
fn items_and_keys_take_their_own_message_or_else_the_fields() {
    #[boundary]
    struct Limits {
        #[field(
            max_length = 1,
            keys(max_length = 1, message = "bad key"),
            each(le = 1),
            message = "bad limits"
        )]
        all: BTreeMap<String, u8>,
    }
    let expected = [
        "all.ab: bad key [length]",
        "all.c: bad limits [range]",
        "all: bad limits [length]",
    ];
    assert_eq!(
        problems::<Limits>(r#"{"all": {"ab": 1, "c": 2}}"#),
        expected
    );
    let all = BTreeMap::from([("ab".into(), 1), ("c".into(), 2)]);
    assert_eq!(lines(Limits::new(LimitsFields::new(all))), expected);
}

#[test]
fn a_rule_has_a_code_too() {
    #[boundary]
    #[rule(requires(a), code = "no_a")]
    #[rule(with = |_| Err("no"), code = "never")]
    struct Ruled {
        a: Option<u8>,
    }
    let errors = Ruled::from_json("{}").unwrap_err();
    assert!(
        errors
            .iter()
            .map(Error::custom_code)
            .eq([Some("no_a"), Some("never")])
    );
    assert!(
        errors
            .iter()
            .map(Error::constraint)
            .eq([Some("requires"), Some("with")])
    );
}

#[test]
fn a_check_that_returns_our_errors_keeps_their_paths() {
    fn ascends(numbers: &[u8]) -> Result<(), Errors> {
        let falls = (1..numbers.len()).filter(|&at| numbers[at] < numbers[at - 1]);
        Errors::collect(falls.map(|at| Error::new(Code::Range, "is out of order").at_index(at)))
    }
    #[boundary]
    struct Steps {
        #[field(check = ascends)]
        up: Vec<u8>,
        #[field(check = |_| Err(Error::custom("is taken").at_index(0)))]
        pair: (u8, u8),
        #[field(check = |text: &String| Zip::new(text).map(drop))]
        zip: String,
    }
    let json = r#"{"up": [3, 2, 1], "pair": [1, 2], "zip": "x"}"#;
    assert_eq!(
        problems::<Steps>(json),
        [
            "up[1]: is out of order [range]",
            "up[2]: is out of order [range]",
            "pair[0]: is taken [custom]",
            "zip: is no zip code [pattern]"
        ]
    );
    let errors = Steps::from_json(json).unwrap_err();
    assert!(
        errors
            .iter()
            .map(Error::constraint)
            .eq(["check", "check", "check", "pattern"].map(Some))
    );
}

#[test]
fn errors_fit_their_own_schema_and_problem_details() {
    let schema = json!(typefence::schemars::schema_for!(Errors));
    let errors = typefence::Parser::new()
        .max_problems(2)
        .json::<Person>(r#"{"age": 1, "home": "", "x": 1}"#);
    let errors = errors.unwrap_err().map(|error| error.with_origin("row 1"));
    assert!(jsonschema::is_valid(&schema, &json!(errors)));
    assert!(!jsonschema::is_valid(
        &schema,
        &json!({"error": "", "problems": [{"path": ""}]})
    ));

    let details = errors.problem_details(422);
    assert_eq!(
        (&details["status"], &details["title"]),
        (&json!(422), &json!("Unprocessable Content"))
    );
    assert_eq!(
        (&details["problems"], &details["omitted"]),
        (&json!(errors)["problems"], &json!(1))
    );
}
