use std::collections::BTreeMap;

use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::{Code, Error, Errors, Parser, Segment};

use crate::domain::{Incident, Severity};
use crate::support::lines;

#[boundary(title = "Order line")]
struct Line {
    #[field(le = 9, multiple_of = 2)]
    n: u8,
    #[field(max_length = 1, pattern = "a*")]
    text: String,
    severity: Severity,
}

#[test]
fn messages_are_grouped_by_field() {
    #[boundary]
    struct Form {
        #[field(min_length = 3, pattern = "[a-z]*")]
        name: String,
        #[field(min_length = 3, pattern = "[a-z]*", message = "is no code")]
        code: String,
    }

    let mut errors = Form::from_json(r#"{"name": "A", "code": "A"}"#).unwrap_err();
    errors.push(typefence::Error::custom("is closed"));
    let messages = errors.by_field();
    assert_eq!(Vec::from_iter(messages.keys()), ["", "code", "name"]);
    assert_eq!(messages[""], ["is closed"]);
    assert_eq!(messages["code"], ["is no code"]);
    assert_eq!(messages["name"].len(), 2);
}

#[test]
fn problems_serialize_with_their_bounds() {
    let errors = Line::from_json(r#"{"n":11,"text":"bb","severity":"x","a/~":1}"#).unwrap_err();
    let json = json!(errors);
    assert_eq!(json["error"], errors.to_string());
    assert_eq!(
        json["problems"][0],
        json!({"path": "n", "pointer": "/n", "code": "range", "message": "must be at most 9, found 11", "bound": 9}),
    );
    let bounds: Vec<_> = errors.iter().map(Error::bound).collect();
    assert_eq!(json!(bounds), json!([9, 2, 1, "^a*$", null, null]));
    assert_eq!(
        json["problems"][4]["allowed"],
        json!(["SEV1", "SEV2", "SEV3"])
    );
    assert_eq!(json["problems"][5]["pointer"], "/a~1~0");
    assert!(json.get("omitted").is_none());
}

#[test]
fn the_heading_names_what_was_parsed() {
    let heading = |errors: Errors| format!("{errors:?}").lines().next().unwrap().to_owned();
    assert_eq!(
        heading(Line::from_json("1").unwrap_err()),
        "Order line is invalid:"
    );
    assert_eq!(
        heading(Vec::<Incident>::from_json("1").unwrap_err()),
        "List of Incident is invalid:"
    );
    assert_eq!(
        heading(BTreeMap::<u8, Incident>::from_json("1").unwrap_err()),
        "Map of Incident is invalid:"
    );
    assert_eq!(
        heading(u8::from_json("x").unwrap_err()),
        "Input is invalid:"
    );
}

#[test]
fn a_syntax_error_has_a_position_and_no_source_text() {
    assert_eq!(
        lines(Line::from_json("{\n  \"text\": \"é\" hunter2}")),
        ["invalid JSON at line 2, column 15: expected `,` or `}` [syntax]"],
    );
    assert_eq!(
        lines(String::from_json_bytes(b"\n\"a\xffb\"")),
        ["invalid UTF-8 at line 2, column 3 [syntax]"]
    );
}

#[test]
fn input_that_just_stops_is_truncated() {
    let json = r#"{"n":2,"text":"é\u0061","severity":"SEV1","x":[1.5e3,true,null]}"#.as_bytes();
    for end in 0..json.len() {
        let errors = Line::from_json_bytes(&json[..end]).unwrap_err();
        let codes: Vec<_> = errors.iter().map(Error::code).collect();
        assert_eq!(codes, [Code::Truncated], "{errors}");
    }
}

#[test]
fn a_byte_order_mark_is_not_an_error() {
    assert_eq!(u8::from_json("\u{feff}1\r\n"), Ok(1));
    assert_eq!(Parser::default().json_bytes::<u8>(b"\xef\xbb\xbf1"), Ok(1));
}

#[test]
fn echoed_text_is_clipped_and_escaped() {
    let message = |text: &str| lines(u8::from_value(&text.into())).remove(0);
    assert_eq!(
        message(&"é".repeat(65)),
        format!("must be an integer, found \"{}…\" [type]", "é".repeat(64))
    );
    assert_eq!(
        message(&"é".repeat(64)),
        format!("must be an integer, found \"{}\" [type]", "é".repeat(64))
    );
    assert_eq!(
        message("\"\\\u{7}\u{2066}"),
        r#"must be an integer, found "\"\\\u{7}\u{2066}" [type]"#
    );
}

#[test]
fn custom_errors_compose() {
    fn is_an_error<E: std::error::Error + Send + Sync + Clone + 'static>(_: &E) {}
    let mut errors = Errors::custom("a").at("x").at_index(1);
    errors.extend([Error::new(Code::Limit, "b")]);
    is_an_error(&errors);
    assert_eq!(errors.to_string(), "Input is invalid:\n- [1].x: a\n- b");
    let first = errors.clone().into_iter().next().unwrap();
    assert_eq!(
        first.path().segments().collect::<Vec<_>>(),
        [Segment::Index(1), Segment::Key("x")]
    );
    assert_eq!(
        format!("{:?} {}", first.path(), first.path().pointer()),
        "\"[1].x\" /1/x"
    );
    assert_eq!(Errors::collect([]), Ok(()));
}

#[test]
fn codes_keep_their_names() {
    use Code::*;
    let codes = [
        Syntax,
        Type,
        Missing,
        UnknownField,
        DuplicateKey,
        Pattern,
        Enum,
        Length,
        Range,
        MultipleOf,
        Unique,
        Format,
        Union,
        Rule,
        Removed,
        Custom,
        Limit,
        Truncated,
    ];
    assert_eq!(
        codes.map(Code::as_str).join(" "),
        "syntax type missing unknown_field duplicate_key pattern enum length range multiple_of unique format union rule removed custom limit truncated",
    );
}

/// From 128 bytes, clippy warns at every check function that returns one.
#[test]
fn an_error_is_small_enough_to_return() {
    assert!(size_of::<typefence::Error>() < 128);
}

#[test]
fn problem_details_are_titled_by_their_status() {
    let errors = typefence::Errors::custom("is odd");
    for (status, title) in [
        (401, "Unauthorized"),
        (403, "Forbidden"),
        (404, "Not Found"),
        (406, "Not Acceptable"),
        (409, "Conflict"),
        (410, "Gone"),
        (412, "Precondition Failed"),
        (413, "Content Too Large"),
        (414, "URI Too Long"),
        (415, "Unsupported Media Type"),
        (429, "Too Many Requests"),
        (499, "Bad Request"),
        (502, "Bad Gateway"),
        (503, "Service Unavailable"),
        (599, "Internal Server Error"),
    ] {
        let details = errors.problem_details(status);
        assert_eq!(
            (&details["title"], &details["status"]),
            (&title.into(), &status.into())
        );
    }
}
