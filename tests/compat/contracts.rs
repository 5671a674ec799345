//! Changes that only the annotation of a contract can judge.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{SocketAddr, SocketAddrV4};
use std::time::{Duration, SystemTime};

use serde_json::Value;
use typefence::codec::{Millis, Seconds, UnixMillis, UnixSeconds};
use typefence::compat::{self, contract};
use typefence::prelude::*;
use typefence::types::Patch;

use crate::{lines, verdict};

/// Declares `T` twice, and expects these breaking lines.
macro_rules! breaks {
    ($name:ident: {$($old:item)*} {$($new:item)*} $($line:literal)*) => {
        #[test]
        fn $name() {
            let old = { $($old)* contract::<T>() };
            let new = { $($new)* contract::<T>() };
            let mut changes = compat::diff(&old, &new);
            changes.retain(compat::Change::is_breaking);
            assert_eq!(lines(&changes), [$($line),*] as [&str; _]);
        }
    };
}

fn fine<T>(_: &T) -> Result<(), String> {
    Ok(())
}

fn good<T>(_: &T) -> Result<(), String> {
    Ok(())
}

breaks!(no_doc_comment_is_a_demand:
    {
        #[closed_enum] enum E { A }
        #[boundary(extra = "ignore")] struct T { a: String, e: E }
    }
    {
        /// Read in lower case.
        #[closed_enum] enum E { /** A further check applies. */ A }
        /// Rule: keep it short.
        #[boundary(extra = "ignore")]
        struct T {
            /// A day is 24 hours.
            a: String,
            e: E,
            /// Rule: anything goes.
            any: Option<Value>,
        }
    }
);

breaks!(a_doc_comment_hides_no_demand:
    { #[boundary] struct T { /** A further check applies. */ a: u8 } }
    { #[boundary] struct T { #[field(check = fine)] a: u8 } }
    r#"a: check "function" was added (breaks senders)"#
);

breaks!(wording_and_function_names_never_matter:
    {
        #[boundary]
        #[rule(holds = lo <= hi, message = "{lo} is too high")]
        #[rule(when = lo > 3, with = fine)]
        struct T { #[field(check = fine, le = 9)] lo: u8, hi: u8, #[field(normalize = str::to_owned)] s: String }
    }
    {
        #[boundary]
        #[rule(when = low > 3, with = good, help = "see the manual")]
        #[rule(holds = low <= hi, message = "{hi} is too low", code = "range")]
        struct T {
            #[field(normalize = str::to_string)] s: String,
            hi: u8,
            #[field(rename = "lo", check = good, le = 9, message = "too high", code = "high")] low: u8,
        }
    }
);

breaks!(sensitive_never_matters:
    {
        #[boundary] #[rule(when = pin == 7, holds = name != "x")]
        struct T { #[field(default = 3)] pin: u8, name: String }
    }
    {
        #[boundary] #[rule(when = pin == 7, holds = name != "x")]
        struct T { #[field(default = 3, sensitive)] pin: u8, #[field(sensitive)] name: String }
    }
);

breaks!(the_expression_behind_a_message_matters:
    { #[boundary] #[rule(holds = lo <= hi, message = "in order")] struct T { lo: u8, hi: u8 } }
    { #[boundary] #[rule(holds = lo < hi, message = "in order")] struct T { lo: u8, hi: u8 } }
    r#"rule changed from {"holds":"lo <= hi"} to {"holds":"lo < hi"} (breaks senders and readers)"#
);

breaks!(the_condition_of_a_function_matters:
    { #[boundary] #[rule(when = a > 1, with = fine)] struct T { a: u8 } }
    { #[boundary] #[rule(when = a > 0, with = fine)] struct T { a: u8 } }
    r#"rule changed from {"when":{"code":"a > 1"},"with":true} to {"when":{"code":"a > 0"},"with":true} (breaks senders and readers)"#
);

breaks!(a_flattened_rule_is_reported_once:
    { #[boundary] struct F { a: bool, b: bool } #[boundary] struct T { #[field(flatten)] f: F } }
    {
        #[boundary] #[rule(exactly_one(b, a))] struct F { a: bool, b: bool }
        #[boundary] struct T { #[field(flatten)] f: F }
    }
    r#"rule {"exactly_one":["a","b"]} was added (breaks senders)"#
);

breaks!(order_matters_only_where_it_is_compared:
    {
        #[closed_enum] enum L { Low, Mid, High }
        #[boundary] struct In { l: L, n: u8 }
        #[boundary]
        #[rule(when = a >= L::Mid, requires(note))]
        #[rule(holds = b == L::Low || matches!(c, L::Low) || all.len() < 3)]
        #[rule(holds = deep.iter().all(|one| one.l < L::High))]
        struct T { a: L, b: L, c: L, all: Vec<L>, deep: Vec<In>, note: Option<u8> }
    }
    {
        #[closed_enum] enum L { Mid, Low, High }
        #[boundary] struct In { n: u8, l: L }
        #[boundary]
        #[rule(when = a >= L::Mid, requires(note))]
        #[rule(holds = b == L::Low || matches!(c, L::Low) || all.len() < 3)]
        #[rule(holds = deep.iter().all(|one| one.l < L::High))]
        struct T { a: L, b: L, c: L, all: Vec<L>, deep: Vec<In>, note: Option<u8> }
    }
    "a: order changed where a rule reads it (breaks senders and readers)"
    "deep: order changed where a rule reads it (breaks senders and readers)"
);

breaks!(a_new_variant_keeps_the_order:
    { #[closed_enum] enum L { Low, High } #[boundary] #[rule(holds = a <= b)] struct T { a: L, b: L } }
    { #[closed_enum] enum L { Low, Mid, High } #[boundary] #[rule(holds = a <= b)] struct T { a: L, b: L } }
    r#"a: value "Mid" was added (breaks readers)"#
    r#"b: value "Mid" was added (breaks readers)"#
);

breaks!(the_fields_of_a_compared_struct_have_an_order:
    {
        #[boundary] #[derive(PartialOrd)] struct V { major: u8, minor: u8 }
        #[boundary] #[rule(holds = a <= b)] struct T { a: V, b: V }
    }
    {
        #[boundary] #[derive(PartialOrd)] struct V { minor: u8, major: u8 }
        #[boundary] #[rule(holds = a <= b)] struct T { a: V, b: V }
    }
    "a: order changed where a rule reads it (breaks senders and readers)"
    "b: order changed where a rule reads it (breaks senders and readers)"
);

breaks!(the_values_of_an_integer_enum_may_not_be_swapped:
    { #[closed_enum(integer)] enum L { A = 1, B = 2 } #[boundary] struct T { l: L } }
    { #[closed_enum(integer)] enum L { A = 2, B = 1 } #[boundary] struct T { l: L } }
    "l: variant changed from A to B (breaks senders and readers)"
    "l: variant changed from B to A (breaks senders and readers)"
);

breaks!(a_dropped_field_makes_items_equal:
    {
        #[boundary(extra = "ignore")] #[derive(Eq, PartialOrd, Ord)] struct I { a: u8, b: Option<u8> }
        #[boundary] struct T { list: Vec<I>, #[field(unique)] unique: Vec<I>, set: BTreeSet<(u8, I)> }
    }
    {
        #[boundary(extra = "ignore")] #[derive(Eq, PartialOrd, Ord)] struct I { a: u8 }
        #[boundary] struct T { list: Vec<I>, #[field(unique)] unique: Vec<I>, set: BTreeSet<(u8, I)> }
    }
    "list[*].b: field was removed (breaks readers)"
    "unique[*].b: field was removed where values must be unique (breaks senders)"
    "unique[*].b: field was removed (breaks readers)"
);

breaks!(a_patch_tells_more_items_apart:
    { #[boundary] struct I { a: Patch<u8> } #[boundary(unique)] struct T(Vec<I>); }
    { #[boundary] struct I { a: Option<u8> } #[boundary(unique)] struct T(Vec<I>); }
    "[*].a: the meaning of a missing key changed where values must be unique (breaks senders)"
);

breaks!(aliases_and_case_are_relied_on:
    {
        #[closed_enum(ignore_case)] enum E { #[variant(alias = "first")] A, B }
        #[boundary(tag = "t")] enum I { #[variant(alias = "go")] Go { #[field(alias = "m")] n: u8 }, Stop }
        #[boundary] enum X { #[variant(alias = "go")] Go(u8), #[variant(alias = "halt")] Stop }
        #[boundary] struct T { #[field(alias = "old")] a: u8, e: Option<E>, i: Option<I>, x: Vec<X> }
    }
    {
        #[closed_enum] enum E { A, #[variant(alias = "first")] B }
        #[boundary(tag = "t")] enum I { Go { n: u8 }, Stop }
        #[boundary] enum X { Go(u8), Stop }
        #[boundary] struct T { a: u8, e: Option<E>, i: Option<I>, x: Vec<X> }
    }
    r#"a: alias "old" was removed (breaks senders)"#
    r#"e: alias "first" was removed (breaks senders)"#
    "e: case is no longer ignored (breaks senders)"
    r#"i.n: alias "m" was removed in variant "Go" (breaks senders)"#
    r#"i.t: alias "go" was removed in variant "Go" (breaks senders)"#
    r#"x[*].Go: alias "go" was removed (breaks senders)"#
    r#"x[*]: alias "halt" was removed (breaks senders)"#
);

breaks!(more_spellings_are_safe:
    {
        #[closed_enum] enum E { A } #[pattern("[a-z]+")] struct P(String);
        #[boundary] struct T { a: u8, e: E, p: P }
    }
    {
        #[closed_enum(ignore_case)] enum E { #[variant(alias = "first")] A }
        #[pattern("[a-z]+", trim, lowercase)] struct P(String);
        #[boundary] struct T { #[field(alias = "b")] a: u8, e: E, p: P }
    }
);

breaks!(an_alias_takes_a_key_that_was_ignored:
    { #[boundary(extra = "ignore")] struct T { a: u8 } }
    { #[boundary(extra = "ignore")] struct T { #[field(alias = "b")] a: u8 } }
    r#"a: alias "b" was added (breaks senders)"#
);

breaks!(a_normalizer_that_only_forgives_is_relied_on:
    { #[pattern("[a-z]+", trim)] struct T(String); }
    { #[pattern("[a-z]+")] struct T(String); }
    r#"normalizer "trim" was removed (breaks senders)"#
);

breaks!(a_name_that_stays_as_an_alias_is_still_read:
    {
        #[closed_enum] enum E { A } #[boundary(tag = "t")] enum I { Go, Stop }
        #[boundary] struct T { a: u8, e: E, i: I }
    }
    {
        #[closed_enum] enum E { #[variant(alias = "A")] B }
        #[boundary(tag = "t")] enum I { #[variant(alias = "Go")] Run, Stop }
        #[boundary] struct T { #[field(alias = "a")] b: u8, e: E, i: I }
    }
    "b: required field was added (breaks readers)"
    "a: field was removed (breaks readers)"
    r#"e: value "B" was added (breaks readers)"#
    r#"i: variant "Run" was added (breaks readers)"#
);

breaks!(a_narrower_float_rounds:
    { #[boundary] struct T { #[field(gt = 0.0, le = 1.0)] a: f64, b: u8 } }
    { #[boundary] struct T { #[field(gt = 0.0, le = 1.0)] a: f32, b: u8 } }
    "a: precision changed from f64 to f32 (breaks senders)"
);

breaks!(a_default_that_a_rule_reads_breaks_readers_too:
    {
        #[boundary] #[rule(holds = lo <= hi)]
        struct T { lo: u8, #[field(default = 5)] hi: u8 }
    }
    {
        #[boundary] #[rule(holds = lo <= hi)]
        struct T { lo: u8, #[field(default = 9)] hi: u8 }
    }
    "hi: default changed from 5 to 9 (breaks senders and readers)"
);

breaks!(the_facts_of_a_newtype_are_found_behind_references:
    {
        #[boundary] struct Größe(Vec<String>);
        #[boundary] struct T { a: Option<Größe>, next: Option<Box<T>>, m: BTreeMap<u16, u8> }
    }
    {
        #[boundary(check = fine, each(trim))] struct Größe(Vec<String>);
        #[boundary] struct T { a: Option<Größe>, next: Option<Box<T>>, m: BTreeMap<u8, u8> }
    }
    r#"a: check "function" was added (breaks senders)"#
    r#"a[*]: normalizer "trim" was added (breaks senders and readers)"#
    "m[keys]: maximum changed from 65535 to 255 (breaks senders)"
);

breaks!(another_codec_reads_the_same_number_differently:
    {
        #[boundary(with = Seconds)] struct Age(Duration);
        #[boundary] struct T {
            #[field(with = Seconds)] wait: Option<Duration>,
            #[field(each(with = UnixSeconds))] seen: Vec<SystemTime>,
            age: Age,
            #[field(with = Millis)] same: Duration,
        }
    }
    {
        #[boundary(with = Millis)] struct Age(Duration);
        #[boundary(with = Millis)] struct Same(Duration);
        #[boundary] struct T {
            #[field(with = Millis)] wait: Option<Duration>,
            #[field(each(with = UnixMillis))] seen: Vec<SystemTime>,
            age: Age,
            same: Same,
        }
    }
    "wait: codec changed from Seconds to Millis (breaks senders and readers)"
    "age: codec changed from Seconds to Millis (breaks senders and readers)"
    "seen[*]: codec changed from UnixSeconds to UnixMillis (breaks senders and readers)"
);

breaks!(fields_may_not_swap_their_keys:
    { #[boundary] struct T { low: u8, high: u8 } }
    { #[boundary] struct T { #[field(rename = "high")] low: u8, #[field(rename = "low")] high: u8 } }
    "low: field changed from low to high (breaks senders and readers)"
    "high: field changed from high to low (breaks senders and readers)"
);

breaks!(an_inserted_variant_moves_those_after_it:
    { #[closed_enum(integer)] enum T { Low, High } }
    { #[closed_enum(integer)] enum T { Low, Mid, High } }
    "variant changed from High to Mid (breaks senders)"
    "value 2 was added (breaks readers)"
);

breaks!(a_variant_may_be_renamed_in_rust_or_merged_into_another:
    {
        #[closed_enum(integer)] enum N { A = 1 }
        #[closed_enum] enum E { A, B, C }
        #[boundary(tag = "t")] enum I { Go, Stop }
        #[boundary] struct T { n: N, e: E, i: I }
    }
    {
        #[closed_enum(integer)] enum N { Z = 1 }
        #[closed_enum] enum E { #[variant(rename = "A")] Z, #[variant(alias = "C")] B }
        #[boundary(tag = "t")] enum I { #[variant(rename = "Go")] Run, Stop }
        #[boundary] struct T { n: N, e: E, i: I }
    }
);

#[test]
fn variants_may_not_swap_their_names() {
    macro_rules! assert_breaks {
        (#[$kind:meta] [$($payload:tt)?] $($other:tt)*) => {{
            let old = {
                #[$kind] enum T { Allow $($payload)?, Deny $($payload)?, $($other)* }
                contract::<T>()
            };
            let new = {
                #[$kind] enum T {
                    #[variant(rename = "Deny")] Allow $($payload)?,
                    #[variant(rename = "Allow")] Deny $($payload)?,
                    $($other)*
                }
                contract::<T>()
            };
            assert_eq!(verdict(&compat::diff(&old, &new)), (true, true), stringify!($kind));
        }};
    }
    assert_breaks!(
        #[closed_enum]
        []
    );
    assert_breaks!(
        #[boundary]
        []
    );
    assert_breaks!(#[boundary] [] #[variant(other)] Other(String));
    assert_breaks!(#[boundary] [] Wait(u8));
    assert_breaks!(
        #[boundary]
        [(u8)]
    );
    assert_breaks!(#[boundary(tag = "t")] [{ n: u8 }] #[variant(default)] Wait);
    assert_breaks!(
        #[boundary(tag = "t", content = "c")]
        [(u8)]
    );
}

breaks!(the_variants_of_a_flattened_enum_may_not_swap_either:
    { #[boundary(tag = "t")] enum E { A, B } #[boundary] struct T { #[field(flatten)] e: E } }
    {
        #[boundary(tag = "t")] enum E { #[variant(rename = "B")] A, #[variant(rename = "A")] B }
        #[boundary] struct T { #[field(flatten)] e: E }
    }
    r#"variant changed from A to B in variant "A" (breaks senders and readers)"#
    r#"variant changed from B to A in variant "B" (breaks senders and readers)"#
);

breaks!(a_rule_over_a_field_that_becomes_sensitive_is_the_same_rule:
    { #[boundary] #[rule(when = pin == 7, requires(hint))] struct T { pin: u8, hint: Option<u8> } }
    {
        #[boundary] #[rule(when = pin == 7, requires(hint))]
        struct T { #[field(sensitive)] pin: u8, hint: Option<u8> }
    }
);

breaks!(the_code_around_a_secret_literal_matters:
    { #[boundary] #[rule(holds = key.expose() != "a")] struct T { key: Secret } }
    { #[boundary] #[rule(holds = key.expose() == "a")] struct T { key: Secret } }
    r#"rule changed from {"holds":"key.expose() != **********"} to {"holds":"key.expose() == **********"} (breaks senders and readers)"#
);

breaks!(readers_fill_in_a_default_that_is_left_out:
    { #[boundary] struct T { #[field(default = 1, omit_default)] a: u8 } }
    { #[boundary] struct T { #[field(default = 2, omit_default)] a: u8 } }
    "a: default changed from 1 to 2 (breaks senders and readers)"
);

#[test]
fn no_contract_depends_on_a_secret_or_on_a_computed_default() {
    macro_rules! with {
        ($text:literal, $number:literal) => {{
            fn computed() -> u16 {
                $number
            }
            #[boundary]
            #[rule(when = code == $text, requires(hint))]
            #[rule(when = pin == $number, requires(hint))]
            #[rule(when = pin > $number, holds = key.expose() != $text)]
            #[rule(when = size == 1, requires(hint))]
            struct T {
                #[field(default = $text)]
                key: Secret,
                #[field(sensitive)]
                code: String,
                #[field(sensitive, default = $number, omit_default)]
                pin: u16,
                #[field(write_only, default = $text)]
                password: String,
                #[field(default = computed(), omit_default)]
                size: u16,
                hint: Option<u8>,
            }
            contract::<T>()
        }};
    }
    assert_eq!(with!("hunter2", 1), with!("swordfish", 4821));
}

#[test]
fn the_limits_of_a_format_count() {
    let changes = compat::diff(&contract::<SocketAddr>(), &contract::<SocketAddrV4>());
    assert_eq!(verdict(&changes), (true, true));
    #[cfg(all(feature = "chrono", feature = "jiff"))]
    {
        let old = contract::<chrono::DateTime<chrono::Utc>>();
        assert!(verdict(&compat::diff(&old, &contract::<jiff::Timestamp>())).0);
    }
}

breaks!(a_flattened_untagged_variant_is_judged_by_its_own_fields:
    {
        #[boundary] struct A { #[field(alias = "x")] a: u8 }
        #[boundary(tag = "t")] enum C { D }
        #[boundary(untagged)] enum E { A(A), B { b: u8 }, C(C) }
        #[boundary] struct T { id: u8, #[field(flatten)] e: E }
    }
    {
        #[boundary] struct A { a: u8 }
        #[boundary(tag = "t")] enum C { D }
        #[boundary(untagged)] enum E { A(A), B { b: u8 }, C(C) }
        #[boundary] struct T { id: u8, #[field(flatten)] e: E }
    }
    r#"a: alias "x" was removed (breaks senders)"#
);
