//! The checks that run in constants, run here as plain functions. A table can then hold every
//! case, where `ui-tests` shows how one of each kind looks in the compiler.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::num::NonZero;

use typefence::__private::{
    Choices, Constraints, Draft, Field, Flatten, Kind, Literal, Newtype, Number, Record, Sample,
    Source, Type, Wire, number, require_constant, require_valid_default, require_valid_empty,
};
use typefence::prelude::*;
use typefence::serde_json::Value;
use typefence::types::Patch;

use crate::domain::{Incident, IncidentId, Severity, Slug};
use crate::table::table;
use crate::zoo::{Colour, External, Few, Level, Percent};

/// Text that no normalizer changes.
macro_rules! text {
    ($text:literal) => {
        Literal::Text(&[[$text; 3]; 2])
    };
}

fn on<T: Wire>() -> Constraints {
    Constraints::of(T::WIRE_TYPE)
}

const fn int(int: i128) -> Literal {
    Literal::Number(Number::Int(int))
}

fn float(float: f64) -> Literal {
    Literal::Number(Number::Float(float))
}

const fn sample(source: Source) -> Sample {
    Sample {
        source,
        make: |_, _| None,
    }
}

const fn literal(literal: Literal) -> Sample {
    sample(Source::Literal(literal))
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(value.into())
}

const ONE: Number = Number::Int(1);
const HALF: Number = Number::Float(0.5);

#[test]
fn an_option_must_suit_its_type() {
    let slug = Slug::CONSTRAINTS.pattern.unwrap();
    table! {
        on::<Option<Secret>>().trim().lowercase().normalize(str::to_owned).pattern(slug, false, (1, 9)) => "",
        on::<BTreeMap<u8, u8>>().min_length(1).keys(Constraints::NONE).each(Constraints::NONE) => "",
        on::<BTreeMap<bool, u8>>() => "a map's key must be text",
        on::<BTreeMap<Option<u8>, u8>>() => "a map's key must be text",
        on::<bool>().uppercase() => "`uppercase` applies to text, and this is a boolean; remove",
        on::<Vec<String>>().trim() => "put the option in `each(..)`",
        on::<Option<Slug>>().trim() => "`trim` cannot change a sealed type",
        on::<f32>().pattern(slug, false, (1, 9)) => "this is a number",
        on::<u8>().max_length(1) => "for a number, use `le`",
        on::<[u8; 2]>().min_length(1) => "an array's type fixes its length",
        on::<Incident>().min_length(1) => "this is a struct",
        on::<()>().trim() => "`trim` applies to text, and this is null",
        on::<BTreeMap<String, u8>>().trim() => "`trim` applies to text, and this is a map",
        on::<(u8, u8)>().unique() => "`unique` applies to lists, and this is a tuple",
        on::<Severity>().multiple_of(ONE) => "this is an enum",
        on::<Value>().ge(ONE) => "this is any JSON value",
        on::<IpAddr>().lt(ONE) => "`lt` applies to numbers, and this is text in a format of its own",
        on::<String>().gt(ONE) => "use `min_length`",
        on::<String>().le(ONE) => "use `max_length`",
    }
}

#[test]
fn bounds_must_leave_a_value() {
    let slug = Slug::CONSTRAINTS.pattern.unwrap();
    table! {
        on::<u8>().ge(ONE).le(ONE).multiple_of(ONE) => "",
        on::<f64>().ge(HALF).le(HALF).multiple_of(HALF) => "",
        on::<u8>().gt(Number::Int(255)) => "no value is within these bounds",
        on::<i8>().gt(Number::Int(0)).lt(ONE) => "no value is within these bounds",
        on::<f64>().gt(HALF).lt(HALF) => "no value is within these bounds",
        on::<u8>().le(Number::Int(256)) => "lies outside what this integer type holds",
        on::<u8>().ge(HALF) => "`ge` must be a whole number",
        on::<f32>().le(Number::Float(1e39)) => "must be a finite number",
        on::<f64>().le(number!(f64::NAN)) => "must be a finite number",
        on::<u8>().multiple_of(Number::Int(0)) => "must be greater than zero",
        on::<u8>().multiple_of(HALF) => "`multiple_of` must be a whole number",
        on::<i8>().ge(Number::Int(-4)).le(Number::Int(-1)).multiple_of(Number::Int(5)) => "no multiple",
        on::<String>().min_length(2).max_length(1) => "is greater than `max_length`",
        on::<String>().min_length(10).pattern(slug, true, (1, 9)) => "no match of this pattern",
    }
}

#[test]
fn a_constant_bound_means_what_was_written() {
    assert_eq!(number!(u64::MAX).to_json(), u64::MAX);
    assert_eq!(number!(-0.1_f32).to_json(), -0.1);
    assert_eq!(number!(0.1_f64).to_json(), 0.1);
}

#[test]
fn a_literal_sample_is_judged_as_input_would_be() {
    let small = leak(on::<u8>().le(ONE));
    let with = |constraints: Constraints, value| constraints.default(literal(value));
    const EXAMPLES: &[Sample] = &[literal(int(1)), literal(int(2))];
    table! {
        with(on::<bool>(), Literal::Boolean(true)) => "",
        with(on::<bool>(), int(1)) => "this default must be a boolean",
        with(on::<String>().max_length(1), text!("é")) => "",
        with(on::<String>().max_length(1), text!("ab")) => "is longer than `max_length`",
        with(on::<Option<Slug>>(), Literal::Text(&[["A ", "a ", "A "], ["A", "a", "A"]])) => "",
        with(on::<Slug>(), text!("a_b")) => "does not match ^[a-z0-9]",
        with(on::<String>().normalize(str::to_owned).min_length(9), text!("a")) => "",
        with(on::<IpAddr>(), text!("only its parser can tell")) => "",
        with(on::<External>(), text!("only the decoder can tell")) => "",
        with(on::<Colour>(), text!("b")) => "",
        with(on::<Colour>(), text!("green")) => "is not a value of this enum",
        with(on::<Level>(), int(3)) => "",
        with(on::<Level>(), text!("High")) => "is not a value of this enum",
        with(on::<u8>(), float(2.0)) => "",
        with(on::<u8>(), float(2.5)) => "must be an integer",
        with(on::<NonZero<i8>>(), int(0)) => "lies outside what its integer type holds",
        with(on::<Percent>(), int(0)) => "is below the lower bound",
        with(on::<u8>().multiple_of(Number::Int(2)), int(3)) => "is not a multiple",
        with(on::<f32>(), float(1e39)) => "is above the upper bound",
        with(on::<f64>().multiple_of(HALF), float(1.5)) => "",
        with(on::<[u8; 2]>(), Literal::List(&[])) => "does not have the array's length",
        with(on::<Vec<u8>>().each(small), Literal::List(const { &[int(1), int(2)] })) => "is above",
        with(on::<Few>(), Literal::List(&[])) => "is shorter than `min_length`",
        with(on::<Patch<u8>>(), int(1)) => "remove the default",
        on::<u8>().le(ONE).example(&EXAMPLES[..1]) => "",
        on::<u8>().le(ONE).example(EXAMPLES) => "this example is above the upper bound",
    }
}

#[test]
fn lit_takes_only_what_it_can_prove() {
    #[pattern("[a-z]+", normalize = str::trim)]
    struct Normalized(String);
    #[closed_enum(ignore_case)]
    enum AnyCase {
        On,
    }

    let lit = |ty: &'static Type, value| require_constant(ty, value);
    table! {
        lit(IncidentId::WIRE_TYPE, text!("INC-1")) => "",
        lit(Few::WIRE_TYPE, Literal::List(const { &[int(1)] })) => "",
        lit(IncidentId::WIRE_TYPE, text!("1")) => "this literal does not match ^INC-[0-9]+$",
        lit(IncidentId::WIRE_TYPE, Literal::Text(&[["inc-1", "inc-1", "INC-1"]; 2])) => "write \"INC-1\"",
        lit(Normalized::WIRE_TYPE, text!("a")) => "use `new`",
        lit(AnyCase::WIRE_TYPE, text!("ON")) => "use `new`",
        lit(BTreeSet::<u8>::WIRE_TYPE, Literal::List(const { &[int(1), int(2)] })) => "use `new`",
    }
}

#[test]
fn default_is_derived_only_when_it_is_known_to_be_valid() {
    let derive = |constraints| {
        require_valid_default(&[Field {
            name: "n",
            constraints: leak(constraints),
            ..Field::PLAIN
        }])
    };
    let empty = sample(Source::Empty);
    let computed = sample(Source::Expression);
    table! {
        derive(on::<Option<u8>>()) => "",
        derive(on::<u8>().default(computed)) => "",
        derive(on::<Option<u8>>().ge(ONE).default(empty)) => "",
        derive(on::<Vec<u8>>().unique().default(empty)) => "",
        derive(on::<u8>()) => "",
        derive(on::<u8>().ge(ONE)) => "is not known to meet the field's options",
        derive(on::<u8>().ge(ONE).default(computed)) => "can only be checked at run time",
        derive(on::<Percent>().ge(ONE).default(empty)) => "can only be checked at run time",
        derive(on::<bool>().check(|_| Ok(())).default(empty)) => "can only be checked at run time",
        derive(on::<u8>().check(|_| Ok(())).default(empty)) => "can only be checked at run time",
        on::<String>().min_length(1).default(empty) => "is shorter than `min_length`",
        require_valid_empty(&on::<f64>().le(ONE)) => "",
        require_valid_empty(Percent::CONSTRAINTS) => "use `default = ..`",
    }
}

#[test]
fn a_flattened_key_must_be_free() {
    #[boundary]
    struct Inner {
        #[field(alias = "b")]
        a: u8,
    }
    #[boundary]
    struct Middle {
        #[field(flatten)]
        inner: Inner,
    }

    let flattened = Field {
        name: "middle",
        flattened: Some(Middle::RECORD),
        ..Field::PLAIN
    };
    let keyed = |key| Field {
        name: key,
        key,
        ..Field::PLAIN
    };
    let check = |first, tag| {
        let fields = leak([first, flattened]);
        Record {
            fields,
            tag,
            ..*<Middle as Flatten>::Draft::RECORD
        }
        .require_distinct_keys(1);
    };
    table! {
        check(keyed("c"), Some("d")) => "",
        check(keyed("b"), None) => "brings the key `b`, which the field `b` already has",
        check(flattened, None) => "brings the key `a`, which the field `middle` already has",
        check(keyed("c"), Some("a")) => "which is also the enum's tag",
    }
}

#[test]
fn a_newtype_keeps_the_shape_of_what_it_holds_and_is_never_optional() {
    let named = leak(typefence::__private::named::<u8>(
        "Tax",
        Some("Tax number"),
        "",
        false,
    ));
    let inner = leak(on::<Option<String>>().sensitive());
    let ty = Type::newtype(inner, named);
    assert!(ty.nullable && !ty.optional && ty.sensitive && ty.is_scalar());
    assert_eq!((ty.named.unwrap().rust_name)(), "u8");
    let declared = Type::declared(Type::of(ty.kind).kind, named);
    assert!(!declared.nullable && declared.seal().is_none());
}

#[test]
fn one_null_cannot_stand_for_two_absences() {
    table! {
        Constraints::shared(leak(on::<Option<u8>>())) => "",
        Constraints::shared(leak(on::<Patch<Vec<Option<u8>>>>())) => "",
        Constraints::shared(leak(on::<Option<Option<u8>>>())) => "one null cannot stand for both",
        Constraints::shared(leak(on::<Patch<Option<u8>>>())) => "one null cannot stand for both",
    }
}

#[test]
fn only_ascending_discriminants_may_be_searched_by_halving() {
    #[closed_enum(integer)]
    enum Rising {
        Low = 1,
        High = 5,
    }
    #[closed_enum(integer)]
    enum Falling {
        High = 5,
        Low = 1,
    }
    let choices = |ty: &Type| match ty.kind {
        Kind::Choices(choices) => Choices::ordered(*choices),
        _ => unreachable!("it is a closed enum"),
    };

    assert!(choices(Rising::WIRE_TYPE).is_ascending);
    assert!(!choices(Falling::WIRE_TYPE).is_ascending);
}
