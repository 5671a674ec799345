use std::collections::BTreeMap;
use std::error::Error;

use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::types::Bytes;
use typefence::{Code, sqlite};

use crate::domain::{IncidentId, Service, Severity};
use crate::{database, errors, problems, rows};

#[boundary]
#[rule(when = live, requires(icon))]
struct Page {
    live: bool,
    #[field(default)]
    tags: Vec<String>,
    icon: Option<Bytes>,
    note: Option<String>,
    weight: Option<f64>,
}

#[boundary(extra = "ignore")]
struct Key {
    id: IncidentId,
}

#[boundary(tag = "kind")]
enum Flat {
    Toggle { value: bool },
    Count { value: u8 },
    Reset,
}

#[boundary(tag = "kind", content = "body")]
enum Event {
    Opened { id: IncidentId },
    Note(String),
    Ping,
}

#[boundary(untagged)]
enum Address {
    Tcp { port: u16 },
    Unix { path: String },
}

#[test]
fn columns_are_read_by_name_and_by_type() {
    let page =
        &rows::<Page>(r#"SELECT 2 weight, '[1]' note, x'6869' icon, '["a"]' tags, 1 live"#)[0];
    assert_eq!(
        page.to_json().unwrap(),
        r#"{"live":true,"tags":["a"],"icon":"aGk=","note":"[1]","weight":2.0}"#
    );
    let bare = Page::new(PageFields::new(false)).unwrap();
    assert_eq!(rows::<Page>("SELECT 0 live, NULL icon"), [bare]);
    assert_eq!(rows::<Page>("SELECT 'x' live WHERE 0"), []);
}

#[test]
fn every_bad_row_is_named_with_its_column() {
    let sql = "SELECT column1 name, 'd' description, column2 status, 'o' owner
               FROM (VALUES ('Auth', 'down'), ('auth', 'down'), ('cache', 'gone'))";
    assert_eq!(
        errors::<Service>(sql)
            .iter()
            .map(|error| (
                error.origin().unwrap(),
                error.path().to_string(),
                error.code()
            ))
            .collect::<Vec<_>>(),
        [
            ("row 1", "name".into(), Code::Pattern),
            ("row 3", "status".into(), Code::Enum)
        ]
    );
}

#[test]
fn nothing_is_normalized_or_coerced() {
    assert!(problems::<Key>("SELECT 'inc-002' id")[0].starts_with("id (row 1): must match"));
    assert_eq!(
        problems::<Page>("SELECT 2 live, 7 note, '1.5' weight"),
        [
            "live (row 1): must be true or false, found 2",
            "note (row 1): must be a string, found 7",
            r#"weight (row 1): must be a number, found "1.5""#,
        ]
    );
    assert_eq!(errors::<f64>("SELECT 1e999").len(), 1);
}

#[test]
fn added_missing_and_repeated_columns() {
    assert_eq!(
        errors::<Page>("SELECT x'00' region, 'a' note, 'b' note")
            .iter()
            .map(|error| (error.path().to_string(), error.code()))
            .collect::<Vec<_>>(),
        [
            ("region".into(), Code::UnknownField),
            ("note".into(), Code::DuplicateKey),
            ("live".into(), Code::Missing)
        ]
    );
    assert_eq!(
        rows::<Key>("SELECT 'INC-1' id, CAST(x'ff' AS TEXT) junk").len(),
        1
    );
}

#[test]
fn unreadable_cells_are_reported_among_the_rest() {
    assert_eq!(
        problems::<Page>(
            "SELECT 1 live, '[1' tags, 'aGk=' icon, CAST(x'ff' AS TEXT) note, x'00' weight, 0 other"
        ),
        [
            "tags (row 1): holds invalid JSON: EOF while parsing a list at line 1 column 2",
            "icon (row 1): must be a BLOB, found TEXT",
            "note (row 1): is text that is not valid UTF-8",
            "weight (row 1): must be a number, found a BLOB",
            "other (row 1): unknown field",
        ]
    );
    assert_eq!(
        problems::<Page>(r#"SELECT 0 live, '["a", 1]' tags"#),
        ["tags[1] (row 1): must be a string, found 1"]
    );
    let deep = problems::<BTreeMap<String, Value>>("SELECT printf('%.100000c', '[') doc");
    assert!(
        deep[0].starts_with("doc (row 1): holds invalid JSON"),
        "{deep:?}"
    );
}

#[test]
fn a_secret_is_not_echoed() {
    assert!(
        !errors::<Secret>("SELECT 123456789 token")
            .to_string()
            .contains("123456789")
    );
    assert!(
        !errors::<Vec<Secret>>("SELECT '[hunter2' tokens")
            .to_string()
            .contains("hunter2")
    );
}

#[test]
fn problems_past_the_cap_are_counted() {
    let errors = errors::<(u8, u8, u8)>(
        "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 1000) SELECT -i, -i, -i FROM n",
    );
    assert_eq!((errors.len(), errors.omitted()), (100, 2900));
}

#[test]
fn one_column_is_any_type() {
    assert_eq!(
        rows::<Option<Severity>>("VALUES ('SEV1'), (NULL)"),
        [Some(Severity::Sev1), None]
    );
    assert_eq!(rows::<Vec<u8>>("SELECT json_array(1, 2)"), [[1, 2]]);
    assert_eq!(
        rows::<Value>(r#"VALUES ('"a"'), ('{}'), (3)"#),
        [json!("a"), json!({}), json!(3)]
    );
    assert_eq!(
        problems::<u8>("SELECT x'00' n"),
        ["n (row 1): must be an integer, found a BLOB"]
    );
    assert_eq!(
        problems::<u8>("SELECT 1, 2"),
        ["row 1: must have exactly 1 column, found 2"]
    );
}

#[test]
fn tuples_go_by_position_and_maps_by_name() {
    assert_eq!(rows::<(bool, u8)>("SELECT 1, 1"), [(true, 1)]);
    assert_eq!(
        problems::<(String, Vec<u8>)>("SELECT x'00' name, '[true]' ids"),
        [
            "name (row 1): must be a string, found a BLOB",
            "ids[0] (row 1): must be an integer, found true"
        ]
    );
    assert_eq!(
        problems::<(u8, u8)>("SELECT 1"),
        ["row 1: must have exactly 2 columns, found 1"]
    );
    assert_eq!(
        rows::<BTreeMap<String, bool>>("SELECT 1 a"),
        [[("a".into(), true)].into()]
    );
}

#[test]
fn a_tag_decides_what_the_other_columns_hold() {
    assert_eq!(
        rows::<Flat>("SELECT 1 value, 'Toggle' kind UNION ALL SELECT 1, 'Count'"),
        [Flat::Toggle { value: true }, Flat::Count { value: 1 }]
    );
    let events = r#"SELECT 'Opened' kind, '{"id": "INC-1"}' body UNION ALL VALUES ('Note', '{}'), ('Ping', NULL)"#;
    let id = lit!(IncidentId, "INC-1");
    assert_eq!(
        rows::<Event>(events),
        [Event::Opened { id }, Event::Note("{}".into()), Event::Ping]
    );
    assert_eq!(
        errors::<Flat>("SELECT 'Other' kind, 1 value")
            .iter()
            .next()
            .unwrap()
            .path()
            .to_string(),
        "kind"
    );
}

#[test]
fn only_a_null_of_another_variant_is_passed_over() {
    assert_eq!(
        rows::<Flat>("SELECT 'Reset' kind, NULL value"),
        [Flat::Reset]
    );
    assert_eq!(
        problems::<Flat>("SELECT 'Reset' kind, 1 value, NULL added"),
        [
            "value (row 1): unknown field",
            "added (row 1): unknown field"
        ]
    );
    assert_eq!(
        problems::<Event>("SELECT 'Ping' kind, 'x' body"),
        ["body (row 1): unknown field"]
    );
}

#[test]
fn an_enum_is_a_row_or_one_json_column() {
    assert_eq!(
        rows::<Address>("SELECT 80 port"),
        [Address::Tcp { port: 80 }]
    );
    assert_eq!(
        rows::<Address>("SELECT json_object('port', 80) address"),
        [Address::Tcp { port: 80 }]
    );
    assert_eq!(
        problems::<Flat>("SELECT 1 a, 2 b"),
        [r#"kind (row 1): is required, and must be one of "Toggle", "Count", "Reset""#]
    );
}

#[test]
fn sqlite_keeps_its_own_errors() {
    for (sql, cause) in [
        ("SELECT * FROM absent", "no such table"),
        ("SELECT json('{')", "malformed JSON"),
    ] {
        let error = sqlite::query::<String>(&database(), sql, []).unwrap_err();
        assert!(matches!(error, sqlite::QueryError::Sqlite(_)));
        assert!(
            error.to_string().contains(cause) && error.source().is_some(),
            "{error}"
        );
    }
    let invalid = sqlite::query::<u8>(&database(), "SELECT NULL n", []).unwrap_err();
    assert_eq!(
        invalid.to_string(),
        "Input is invalid:\n- n (row 1): must be an integer, found null"
    );
    assert!(invalid.source().is_none());
}
