//! Changes as users make them: to a declaration.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use typefence::compat;
use typefence::prelude::*;

use crate::{lines, verdict};

/// Declares `T` twice, and expects these lines. The way back must break the opposite sides.
macro_rules! changes {
    ($name:ident: {$($old:item)*} {$($new:item)*} $($line:literal)*) => {
        #[test]
        fn $name() {
            let old = { $($old)* T::schema() };
            let new = { $($new)* T::schema() };
            let changes = compat::diff(&old, &new);
            assert_eq!(lines(&changes), [$($line),*] as [&str; _]);
            let (senders, readers) = verdict(&changes);
            assert_eq!(verdict(&compat::diff(&new, &old)), (readers, senders));
        }
    };
}

changes!(order_and_inner_names_are_no_change:
    { #[boundary] struct A { x: u8 } #[boundary] struct T { a: A, b: bool } }
    { #[boundary] struct B { x: u8 } #[boundary] struct T { b: bool, a: B } }
);

changes!(docs_are_safe:
    { #[boundary] struct T { a: u8 } }
    { #[boundary(title = "Row")] struct T { /** The a. */ #[field(example = 3)] a: u8 } }
    r#"title changed from "T" to "Row" (safe)"#
    "a: description changed (safe)"
    "a: examples changed (safe)"
);

changes!(fields_come_and_go:
    { #[boundary] struct T { a: u8, b: Option<u8> } }
    { #[boundary] struct T { c: u8, d: Option<u8> } }
    "a: field was removed (breaks senders and readers)"
    "b: field was removed (breaks senders)"
    "c: required field was added (breaks senders and readers)"
    "d: optional field was added (breaks readers)"
);

changes!(fields_come_and_go_where_extras_are_ignored:
    { #[boundary(extra = "ignore")] struct T { a: u8, b: Option<u8> } }
    { #[boundary(extra = "ignore")] struct T { c: u8, d: Option<u8>, e: Option<Value> } }
    "a: field was removed (breaks readers)"
    "b: field was removed (breaks readers)"
    "c: required field was added (breaks senders)"
    "d: optional field was added (breaks senders)"
    "e: optional field was added (safe)"
);

changes!(extras_are_ignored:
    { #[boundary] struct T { a: u8 } }
    { #[boundary(extra = "ignore")] struct T { a: u8 } }
    "unknown fields are now allowed (breaks readers)"
);

changes!(fields_become_optional:
    { #[boundary] struct A { x: u8 } #[boundary] struct T { a: A, b: u8, c: u8 } }
    {
        #[boundary] struct A { x: u8 }
        #[boundary] struct T { a: Option<A>, #[field(required)] b: Option<u8>, #[field(default = 1)] c: u8 }
    }
    "c: default 1 was added (safe)"
    "a: field is now optional (breaks readers)"
    "c: field is now optional (breaks readers)"
    "a: null is now allowed (breaks readers)"
    "b: null is now allowed (breaks readers)"
);

changes!(constraints_move:
    {
        #[boundary] struct T {
            #[field(gt = 0)] same: u8,
            wider: u8,
            #[field(multiple_of = 2)] step: u8,
            #[field(max_length = 9, pattern = "a+")] text: String,
            #[field(ge = 0.5)] ratio: f64,
            set: Vec<(u8, bool)>,
        }
    }
    {
        #[boundary] struct T {
            #[field(ge = 1)] same: u8,
            wider: u16,
            #[field(multiple_of = 6)] step: u8,
            #[field(max_length = 5, pattern = "b+")] text: String,
            #[field(gt = 0.5)] ratio: f64,
            set: BTreeSet<(u8, String)>,
        }
    }
    "step: multipleOf changed from 2 to 6 (breaks senders)"
    "text: maxLength changed from 9 to 5 (breaks senders)"
    r#"text: pattern changed from "^a+$" to "^b+$" (breaks senders and readers)"#
    "ratio: minimum changed from 0.5 to 0.5 exclusive (breaks senders)"
    "set: uniqueItems true was added (breaks senders)"
    "set[*][1]: type changed from boolean to string (breaks senders and readers)"
    "wider: maximum changed from 255 to 65535 (breaks readers)"
);

changes!(large_bounds_are_exact:
    { #[boundary] struct T(u64); }
    { #[boundary(le = u64::MAX - 1)] struct T(u64); }
    "maximum changed from 18446744073709551615 to 18446744073709551614 (breaks senders)"
);

changes!(enum_values_come_and_go:
    { #[closed_enum] enum E { A, B } #[boundary] struct T { e: Option<E>, open: E } }
    { #[closed_enum] enum E { C, A } #[boundary] struct T { e: Option<E>, open: String } }
    r#"e: value "B" was removed (breaks senders)"#
    r#"e: value "C" was added (breaks readers)"#
    "open: an unlisted string is now allowed (breaks readers)"
);

changes!(tagged_variants_are_matched_by_tag:
    { #[boundary(tag = "kind")] enum T { Stop, Wait { s: u16 }, Go { s: u16 } } }
    { #[boundary(tag = "kind")] enum T { Go { s: u16 }, Wait { s: u8 }, Turn } }
    r#"variant "Stop" was removed (breaks senders)"#
    r#"s: maximum changed from 65535 to 255 in variant "Wait" (breaks senders)"#
    r#"variant "Turn" was added (breaks readers)"#
);

changes!(external_variants_are_matched_by_key:
    { #[boundary] enum T { Stop, Go(u8) } }
    { #[boundary] enum T { Stop, Halt, Turn(u8), Go(u16) } }
    r#"value "Halt" was added (breaks readers)"#
    r#"variant "Turn" was added (breaks readers)"#
    "Go: maximum changed from 255 to 65535 (breaks readers)"
);

changes!(adjacent_variants_are_matched_by_tag:
    { #[boundary(tag = "t", content = "c")] enum T { Go(u8) } }
    { #[boundary(tag = "t", content = "c")] enum T { Stop, Go(u8) } }
    r#"variant "Stop" was added (breaks readers)"#
);

changes!(untagged_variants_are_matched_by_shape:
    { #[boundary(untagged)] enum T { A { a: u8, b: u8 }, B { c: u8, d: u8 } } }
    { #[boundary(untagged)] enum T { B { c: u8, d: u16 }, A { a: u8, b: u8 }, C(bool) } }
    "type changed from object to boolean or object (breaks readers)"
    "d: maximum changed from 255 to 65535 (breaks readers)"
);

changes!(a_recursive_type_is_reported_once:
    { #[boundary] struct T { n: u16, next: Option<Box<T>>, all: Vec<T> } }
    { #[boundary] struct T { n: u8, next: Option<Box<T>>, all: Vec<T> } }
    "n: maximum changed from 65535 to 255 (breaks senders)"
);

changes!(a_change_behind_an_unchanged_reference_is_found:
    { #[boundary] struct Größe { n: u8 } #[boundary] struct B { a: Größe } #[boundary] struct T { b: Vec<B> } }
    { #[boundary] struct Größe { n: f64 } #[boundary] struct B { a: Größe } #[boundary] struct T { b: Vec<B> } }
    "b[*].a.n: type changed from integer to number (breaks readers)"
    "b[*].a.n: minimum 0 was removed (breaks readers)"
    "b[*].a.n: maximum 255 was removed (breaks readers)"
);

changes!(maps_have_keys_and_values:
    { #[boundary] struct T { #[field(rename = "a b")] m: BTreeMap<String, u8> } }
    { #[boundary] struct T { #[field(rename = "a b", keys(max_length = 3))] m: BTreeMap<String, Value> } }
    r#"["a b"][keys]: maxLength 3 was added (breaks senders)"#
    r#"["a b"][*]: type changed from integer to anything (breaks readers)"#
    r#"["a b"][*]: type changed from integer to number (breaks readers)"#
    r#"["a b"][*]: minimum 0 was removed (breaks readers)"#
    r#"["a b"][*]: maximum 255 was removed (breaks readers)"#
);

changes!(a_rule_is_added_beside_one_that_stays:
    { #[boundary] #[rule(exactly_one(a, b))] struct T { a: bool, b: bool } }
    { #[boundary] #[rule(when = a, requires(b))] #[rule(exactly_one(a, b))] struct T { a: bool, b: bool } }
    r#"rule {"if":{"properties":{"a":{"const":true}},"required":["a"]},"then":{"properties":{"b":{"const":true}},"required":["b"]}} was added (breaks senders)"#
);

fn fine<T>(_: &T) -> Result<(), String> {
    Ok(())
}

changes!(checks_in_words_count:
    {
        #[boundary(check = fine)] struct N(u8);
        #[boundary] struct L { x: u8 }
        #[boundary] struct T { a: u8, n: N, l: L }
    }
    {
        #[boundary(check = fine)] struct N(u8);
        #[boundary] struct L { x: u8 }
        #[boundary] #[rule(holds = a < 9, message = "{a} is small")]
        struct T { a: u8, #[field(check = fine)] n: N, #[field(check = fine)] l: L }
    }
    r#"rule "a is small" was added (breaks senders)"#
    r#"n: check "A further check applies" was added (breaks senders)"#
    r#"l: check "A further check applies" was added (breaks senders)"#
);

changes!(normalizers_count:
    { #[boundary] struct T { #[field(trim, lowercase)] a: String, b: String } }
    { #[boundary] struct T { #[field(trim, uppercase)] a: String, #[field(trim, normalize = str::to_owned)] b: String } }
    r#"a: normalizer changed from "Read in lower case" to "Read in upper case" (breaks senders and readers)"#
    r#"b: normalizer "Normalized when read" was added (breaks senders and readers)"#
    r#"b: normalizer "White space at either end is trimmed" was added (breaks senders and readers)"#
);

#[test]
fn integer_keys_are_compared_though_their_range_is_in_words() {
    let old = BTreeMap::<u16, u8>::schema();
    let new = BTreeMap::<u8, u8>::schema();
    let changes = compat::diff(&old, &new);
    assert_eq!(verdict(&changes), (true, true));
    assert_eq!(changes.last().unwrap().path(), "[keys]");
}

#[test]
fn a_new_default_changes_what_senders_mean() {
    #[boundary(title = "T")]
    struct Before {
        #[field(default = 1)]
        a: u8,
    }
    #[boundary(title = "T")]
    struct After {
        #[field(default = 2)]
        a: u8,
    }
    let changes = compat::diff(&Before::schema(), &After::schema());
    let message = "default changed from 1 to 2";
    assert_eq!(changes[0].message(), message);
    assert_eq!(
        json!(changes),
        json!([{"path": "a", "message": message, "breaks_senders": true, "breaks_readers": false}]),
    );
}

/// Without the words of its description, each of these would take more than it does.
#[cfg(feature = "full")]
#[test]
fn a_format_that_is_stated_in_words_counts() {
    use std::net::{SocketAddr, SocketAddrV4, SocketAddrV6};

    use typefence::types::{Email, HttpUrl, Regex};

    for narrow in [
        SocketAddr::schema(),
        SocketAddrV4::schema(),
        SocketAddrV6::schema(),
        std::time::Duration::schema(),
        jiff::Timestamp::schema(),
        chrono::DateTime::<chrono::Utc>::schema(),
        Email::schema(),
        HttpUrl::schema(),
        Regex::schema(),
    ] {
        let mut wide = narrow.clone();
        wide.remove("description").unwrap();
        assert_eq!(
            verdict(&compat::diff(&wide, &narrow)),
            (true, false),
            "{narrow:?}"
        );
    }
    let narrowed = compat::diff(&SocketAddr::schema(), &SocketAddrV4::schema());
    assert_eq!(verdict(&narrowed), (true, true));
}
