use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::types::Bytes;
use typefence::{Errors, sqlite};

use crate::{errors, problems};

fn params(errors: &Errors) -> Value {
    let mut params = errors.iter().next().unwrap().params();
    params.remove("message");
    params.into()
}

#[boundary(untagged)]
enum Loose {
    Flag(bool),
    Count(u8),
}

#[test]
fn errors_carry_their_kind_and_facts() {
    assert_eq!(
        params(&errors::<Bytes>("SELECT 'a'")),
        json!({"kind": "storage_class", "expected": "a BLOB", "found_type": "text"})
    );
    assert_eq!(
        params(&errors::<u8>("SELECT 1, 2")),
        json!({"kind": "column_count", "bound": 1, "found": 2})
    );
    for (errors, kind) in [
        (errors::<String>("SELECT CAST(x'ff' AS TEXT)"), "not_utf8"),
        (errors::<Vec<u8>>("SELECT '['"), "nested_json"),
        (
            sqlite::to_value(&u64::MAX).unwrap_err(),
            "integer_too_large",
        ),
        (
            sqlite::to_value(&Loose::Flag(true)).unwrap_err(),
            "reads_as_another",
        ),
    ] {
        assert_eq!(params(&errors)["kind"], kind);
    }
}

#[test]
fn jsonb_gets_its_fix() {
    let problem = &problems::<Vec<String>>("SELECT jsonb_array('a')")[0];
    assert!(
        problem.ends_with("found a BLOB; if it is JSONB, select json(column)"),
        "{problem}"
    );
}
