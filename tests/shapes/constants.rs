//! The compile-time checks of these options, run as plain functions so that a table can hold them.

use std::collections::BTreeMap;
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use rust_decimal::Decimal;
use typefence::__private::{Constraints, Field, Flatten, Limit, Omit, Record, Role, Wire};
use typefence::prelude::*;
use typefence::types::Bytes;

use crate::table::table;
use crate::zoo::{Either, Envelope, Event, External, Forgiving, Named, Numbered, Open};

fn on<T: Wire>() -> Constraints {
    Constraints::of(T::WIRE_TYPE)
}

fn ge<T: Wire>(written: &str) -> Constraints {
    let limit = Limit {
        is_exclusive: false,
        text: String::new,
        compare: |_| None,
    };
    on::<T>().limit(true, limit, Some(written))
}

#[test]
fn a_bound_must_look_like_input() {
    table! {
        ge::<Date>("2024-02-29") => "",
        ge::<Date>("2000-02-29") => "",
        ge::<Date>("1900-02-29") => "as in \"2025-01-31\"",
        ge::<Date>("2023-04-31") => "like this type's input",
        ge::<Date>("2023-13-01") => "like this type's input",
        ge::<Date>("yyyy-mm-dd") => "like this type's input",
        ge::<Date>("1/2/2023") => "like this type's input",
        ge::<Time>("09:30") => "",
        ge::<Time>("24:00") => "like this type's input",
        ge::<DateTime>("2020-01-01") => "",
        ge::<DateTime>("2020-01-01 09:30:00") => "",
        ge::<DateTime>("2020-01-01T09:30:00Z") => "like this type's input",
        ge::<Timestamp>("2020-01-01T09:30:00+01:00") => "",
        ge::<Timestamp>("2020-01-01T09:30:00") => "like this type's input",
        ge::<Timestamp>("today") => "like this type's input",
        ge::<Duration>("PT1H") => "",
        ge::<Duration>("90s") => "",
        ge::<Duration>("90") => "like this type's input",
        ge::<Decimal>("-10.25") => "",
        ge::<Decimal>("1.2.3") => "like this type's input",
        ge::<Decimal>("1.") => "like this type's input",
        ge::<u8>("1") => "without quotes",
        ge::<bool>("1") => "applies to numbers, dates, times and durations, and this is a boolean",
    }
}

#[test]
fn an_option_must_suit_its_type() {
    let field = |constraints: Constraints| Field {
        constraints: Box::leak(constraints.into()),
        ..Field::PLAIN
    };
    table! {
        on::<Bytes>().min_bytes(1).max_bytes(1).sensitive().lenient().message("is odd").code("odd") => "",
        on::<String>().min_bytes(2).max_bytes(1) => "`min_bytes` is greater than `max_bytes`",
        on::<u8>().max_bytes(1) => "applies to text and binary data",
        on::<Vec<String>>().split(false) => "",
        on::<String>().split(false) => "`split` applies to lists",
        field(on::<Option<u8>>()).omitting(Omit::None) => "",
        field(on::<u8>()).omitting(Omit::None) => "`omit_none` applies to an `Option`",
        field(on::<u8>()).omitting(Omit::Default) => "`omit_default` needs a default",
    }
    assert_eq!(field(on::<Option<u8>>()).omitting_none().omit, Omit::None);
    assert_eq!(field(on::<u8>()).omitting_none().omit, Omit::Never);
}

#[test]
fn a_part_of_a_value_is_not_held_to_the_length_of_the_whole() {
    let whole = Box::leak(Box::new(on::<BTreeMap<String, u8>>().min_length(2)));
    assert_eq!(whole.for_partial(whole.ty, true).min_length, 0);
    assert_eq!(whole.for_partial(whole.ty, false).min_length, 2);
}

fn flattened<T: Flatten>() -> Field {
    Field {
        name: "inner",
        flattened: Some(T::RECORD),
        constraints: Box::leak(on::<T>().into()),
        ..Field::PLAIN
    }
}

/// Checks a struct that has `first`, and then a flattened `T`.
fn beside<T: Flatten>(first: Field) {
    Record {
        fields: vec![first, flattened::<T>()].leak(),
        ..Record::PLAIN
    }
    .require_distinct_keys(1);
}

#[test]
fn the_keys_of_a_flattened_type_must_be_free() {
    #[boundary(tag = "kind")]
    enum Keeping {
        Any(Open),
    }
    #[boundary(untagged)]
    enum Nesting {
        Inner(Forgiving),
    }
    let key = |key| Field {
        name: key,
        key,
        ..Field::PLAIN
    };
    let rest = || Field {
        name: "rest",
        role: Role::Rest,
        ..Field::PLAIN
    };
    table! {
        beside::<Event>(key("id")) => "",
        beside::<Event>(rest()) => "",
        beside::<Event>(key("t")) => "brings the key `t`",
        beside::<Event>(key("x")) => "brings the key `x`",
        beside::<Numbered>(key("v")) => "brings the key `v`",
        beside::<Event>(flattened::<Open>()) => "would compete",
        beside::<External>(key("id")) => "",
        beside::<External>(key("b")) => "brings the key `b`",
        beside::<Named>(key("id")) => "needs `tag = \"..\"` to be flattened",
        beside::<Either>(key("id")) => "",
        beside::<Forgiving>(key("id")) => "",
        beside::<Nesting>(key("id")) => "an untagged one that ignores keys",
        beside::<Either>(key("b")) => "brings the key `b`",
        beside::<Either>(key("p")) => "brings the key `p`",
        beside::<Open>(rest()) => "would compete with `rest`",
        beside::<Keeping>(rest()) => "would compete with `rest`",
        beside::<Open>(flattened::<External>()) => "would compete with `inner`",
        beside::<Option<Envelope>>(key("id")) => "cannot be flattened as an `Option`",
    }
}
