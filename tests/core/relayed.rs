//! What comes through a `serde` field or a codec: the problems of declared types, and key order.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use typefence::codec::{AsText, Codec};
use typefence::prelude::*;
use typefence::{Errors, Exposed, Parser};

use crate::support::{lines, problems, round_trips};

#[pattern(r"U-\d+")]
struct UserId(String);

#[boundary]
struct User {
    #[field(ge = 18)]
    age: u8,
    name: String,
    #[field(sensitive, ge = 1000)]
    pin: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Team {
    members: Vec<User>,
}

#[boundary]
struct Holder<T: Serialize + serde::de::DeserializeOwned + JsonSchema> {
    #[field(serde)]
    held: T,
}

#[boundary]
struct Club {
    #[field(serde)]
    team: Team,
    #[field(le = 9)]
    size: Option<u8>,
}

#[test]
fn problems_keep_their_paths_and_codes_through_a_serde_field() {
    let sent =
        r#"{"team": {"members": [{"age": 20, "name": "a"}, {"age": 17, "pin": 123}]}, "size": 10}"#;
    assert_eq!(
        problems::<Club>(sent),
        [
            "team.members[1].age: must be at least 18, found 17 [range]",
            "team.members[1].pin: must be at least 1000 [range]",
            "team.members[1].name: is required [missing]",
            "size: must be at most 9, found 10 [range]",
        ]
    );
    let errors = Parser::new()
        .max_problems(2)
        .json::<Club>(sent)
        .unwrap_err();
    assert_eq!((errors.len(), errors.omitted()), (2, 2));
    assert_eq!(errors.iter().next().unwrap().constraint(), Some("ge"));
}

#[test]
fn problems_pass_through_serde_fields_that_nest() {
    assert_eq!(
        problems::<Holder<Vec<Club>>>(r#"{"held": [{"team": {"members": [{"age": 20}]}}]}"#),
        ["held[0].team.members[0].name: is required [missing]"]
    );
}

#[test]
fn a_path_that_serde_loses_is_not_guessed() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
    #[serde(tag = "type")]
    enum Event {
        Joined { user: User },
    }

    assert_eq!(
        problems::<Holder<Event>>(r#"{"held": {"type": "Joined", "user": {"age": 1}}}"#),
        [
            "held: must be at least 18, found 1 (at age) [range]",
            "held: is required (at name) [missing]"
        ]
    );
}

#[test]
fn problems_that_serde_passed_over_are_not_reported() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
    #[serde(untagged)]
    enum Who {
        Id(UserId),
        Name(String),
    }

    round_trips::<Holder<Who>>(r#"{"held":"ada"}"#);
    assert_eq!(
        problems::<Holder<(Who, bool)>>(r#"{"held": ["ada", 1]}"#),
        ["held[1]: invalid type: integer `1`, expected a boolean [custom]"]
    );
}

#[test]
fn a_sensitive_serde_field_shows_no_value_and_no_key() {
    #[boundary]
    struct Private {
        #[field(serde, sensitive)]
        users: BTreeMap<String, User>,
    }

    let sent = r#"{"users": {"ada": {"age": 17, "name": "a", "nme": 1}}}"#;
    assert_eq!(
        problems::<Private>(sent),
        [
            r#"users["**********"]["**********"]: must be at least 18 [range]"#,
            r#"users["**********"]["**********"]: unknown field [unknown_field]"#,
        ]
    );
}

#[test]
fn a_secret_in_a_serde_field_is_not_stored_as_its_mask() {
    let secret = Holder::<Vec<Secret>>::from_json(r#"{"held": ["hunter2"]}"#).unwrap();
    let error = serde_json::to_string(&Exposed(&secret)).unwrap_err();
    assert!(error.to_string().contains("would be stored as its mask"));

    let stars = round_trips::<Holder<Vec<String>>>(r#"{"held":["**********"]}"#);
    assert!(serde_json::to_string(&Exposed(&stars)).is_ok());
}

/// A user as JSON inside a string.
struct Packed;

impl Codec<User> for Packed {
    type Wire = String;
    type Error = Errors;

    fn decode(text: String) -> Result<User, Errors> {
        User::from_json(&text)
    }

    fn encode(user: &User) -> String {
        user.to_json().unwrap()
    }
}

#[test]
fn problems_keep_their_paths_and_codes_through_a_codec() {
    #[boundary]
    struct Message {
        #[field(with = Packed)]
        user: User,
        #[field(with = AsText)]
        id: UserId,
    }

    assert_eq!(
        problems::<Message>(r#"{"user": "{\"age\": 17}", "id": "7"}"#),
        [
            "user.age: must be at least 18, found 17 [range]".into(),
            "user.name: is required [missing]".into(),
            format!("id: {}", lines(UserId::new("7"))[0]),
        ]
    );
}

#[test]
fn a_codec_over_a_secret_shows_nothing_of_it() {
    struct Token;

    impl Codec<User> for Token {
        type Wire = Secret;
        type Error = Errors;

        fn decode(text: Secret) -> Result<User, Errors> {
            let mut errors = User::from_json(text.expose()).unwrap_err();
            errors.extend(Errors::custom(text.expose()));
            Err(errors)
        }

        fn encode(user: &User) -> Secret {
            user.to_json().unwrap().into()
        }
    }

    #[boundary(with = Token)]
    struct Session(User);

    let errors = Session::from_json(r#""{\"age\": 17, \"hunter2\": 1}""#).unwrap_err();
    assert_eq!(errors.len(), 4);
    let params = Vec::from_iter(errors.iter().map(|error| error.params()));
    let shown = format!("{errors} {params:?}");
    assert!(
        !shown.contains("17") && !shown.contains("hunter2"),
        "{shown}"
    );
}

#[test]
fn a_serde_field_gets_its_keys_in_the_order_of_the_input() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
    enum Side {
        Left,
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
    struct Table {
        #[schemars(with = "BTreeMap<u8, Side>")]
        rows: IndexMap<u8, Side>,
    }

    round_trips::<Holder<Vec<Table>>>(r#"{"held":[{"rows":{"2":"Left","1":"Left"}}]}"#);
    assert_eq!(
        problems::<Holder<Table>>(r#"{"held": {"rows": {"2": "Left", "1": 5}}}"#),
        ["held.rows.1: invalid type: integer `5`, expected string or map [custom]"]
    );
}
