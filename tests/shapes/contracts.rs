//! What a contract sees of the options that no keyword states.

use std::collections::BTreeMap;
use std::time::Duration;

use rust_decimal::Decimal;
use typefence::codec::AsText;
use typefence::compat::{self, Change, contract};
use typefence::prelude::*;
use typefence::serde_json::Value;
use typefence::types::Bytes;

use crate::zoo::for_each_type;

/// Whether senders break, and whether readers do.
fn verdict<Old: Boundary, New: Boundary>() -> (bool, bool) {
    let changes = compat::diff(&contract::<Old>(), &contract::<New>());
    (
        changes.iter().any(Change::breaks_senders),
        changes.iter().any(Change::breaks_readers),
    )
}

#[test]
fn no_type_breaks_itself_and_each_fact_has_a_place() {
    fn visit<T: Boundary>((): &mut (), _: &[&str]) {
        assert_eq!(
            verdict::<T, T>(),
            (false, false),
            "{}",
            std::any::type_name::<T>()
        );
        assert_eq!(
            contract::<T>().as_value()["x-typefence"].get("unplaced"),
            None
        );
    }
    for_each_type!(visit, &mut ());
}

#[test]
fn a_bound_that_is_only_in_words_narrows() {
    #[boundary(le = "1h")]
    struct Short(Duration);
    #[boundary(le = "2h")]
    struct Long(Duration);
    #[boundary(max_bytes = 4)]
    struct Small(Bytes);
    #[boundary(ge = 0)]
    struct Price(Decimal);
    assert_eq!(verdict::<Duration, Short>(), (true, false));
    assert_eq!(verdict::<Short, Duration>(), (false, true));
    assert!(verdict::<Long, Short>().0);
    assert_eq!(verdict::<Bytes, Small>(), (true, false));
    assert_eq!(verdict::<Decimal, Price>(), (true, false));
}

#[test]
fn a_codec_may_refuse_what_its_wire_type_takes() {
    #[boundary(with = AsText)]
    struct Id(u64);
    assert_eq!(verdict::<String, Id>(), (true, false));
}

#[test]
fn a_check_inside_rest_or_a_flattened_enum_is_seen() {
    #[boundary(check = |n| if n % 2 == 0 { Ok(()) } else { Err("is odd") })]
    struct Even(u8);
    #[boundary(tag = "kind")]
    enum Event<T> {
        Stop,
        Count { n: T },
    }
    #[boundary]
    struct Envelope<T, R> {
        #[field(flatten)]
        event: Event<T>,
        #[field(rest)]
        rest: BTreeMap<String, R>,
    }
    assert_eq!(
        verdict::<Envelope<u8, u8>, Envelope<Even, u8>>(),
        (true, false)
    );
    assert_eq!(
        verdict::<Envelope<u8, u8>, Envelope<u8, Even>>(),
        (true, false)
    );
}

#[test]
fn an_other_variant_or_a_default_one_lets_more_in() {
    #[boundary(tag = "kind")]
    enum Closed {
        Stop,
        Count { n: u8 },
    }
    #[boundary(tag = "kind")]
    enum Open {
        Stop,
        Count {
            n: u8,
        },
        #[variant(other)]
        Unknown(Value),
    }
    #[boundary(tag = "kind")]
    enum Defaulted {
        Stop,
        #[variant(default)]
        Count {
            n: u8,
        },
    }
    assert_eq!(verdict::<Closed, Open>(), (false, true));
    assert_eq!(verdict::<Open, Closed>(), (true, false));
    assert!(verdict::<Defaulted, Closed>().0);
}
