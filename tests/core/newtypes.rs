use std::collections::HashSet;
use std::num::NonZero;

use typefence::prelude::*;
use typefence::serde_json::json;

use crate::support::{lines, problems, rewrites, round_trips, schema};

#[boundary(ge = 1, display)]
#[derive(Copy, Eq, Hash, PartialOrd, Ord)]
struct Port(u16);

const HTTP: Port = lit!(Port, 80);

#[test]
fn it_is_made_only_through_its_checks() {
    assert_eq!(Port::new(80), Ok(HTTP));
    assert_eq!(
        lines(Port::try_from(0)),
        ["must be at least 1, found 0 [range]"]
    );
    assert_eq!((*HTTP, *HTTP.as_ref(), HTTP.into_inner()), (80, 80, 80));
    assert_eq!(format!("{HTTP} {HTTP:?}"), "80 Port(80)");
    assert!(HTTP < lit!(Port, 443) && HTTP.max(lit!(Port, 1)) == HTTP);
    assert!(HashSet::from([HTTP]).contains(&round_trips("80")));
}

#[test]
fn text_and_lists_are_normalized_on_the_way_in() {
    #[boundary(trim, min_length = 1)]
    struct Name(String);
    #[boundary(unique, each(lowercase))]
    struct Tags(Vec<String>);

    assert_eq!(Name::new(" a ".into()), Ok(lit!(Name, "a")));
    assert_eq!(
        lines(Name::new("  ".into())),
        ["must not be empty [length]"]
    );
    assert_eq!(*lit!(Tags, ["a"]), ["a"]);
    assert_eq!(
        lines(Tags::new(vec!["a".into(), "A".into()])),
        [r#"must not repeat an item, found "a" again [unique]"#]
    );
}

#[test]
fn a_default_comes_from_the_option_or_from_a_derive() {
    #[boundary(ge = 1, default = 3)]
    struct Retries(u8);
    #[boundary(le = 9)]
    #[derive(Default)]
    struct Digit(u8);

    assert_eq!((*Retries::default(), *Digit::default()), (3, 0));
}

#[test]
#[should_panic(expected = "the default of `Odd` is invalid:\n- must be at least 1, found 0")]
fn a_bad_computed_default_panics_and_names_the_type() {
    #[boundary(ge = 1, default = u8::from(false))]
    struct Odd(u8);

    let _ = Odd::default();
}

#[test]
fn bounds_may_be_constants_of_any_numeric_type() {
    const MOST: usize = 10;
    const TENTH: f32 = 0.1;
    #[boundary(gt = -1, le = MOST)]
    struct Count(i64);
    #[boundary(lt = 60 * 60 * 24 * 365 * 100)]
    struct Seconds(u64);
    #[boundary(ge = TENTH, lt = 1)]
    struct Share(f32);

    assert_eq!(
        problems::<Count>("11"),
        ["must be greater than -1 and at most 10, found 11 [range]"]
    );
    assert_eq!(
        problems::<Count>("-1"),
        ["must be greater than -1 and at most 10, found -1 [range]"]
    );
    round_trips::<Seconds>("3153599999");
    assert_eq!(Share::new(0.1), Ok(round_trips("0.1")));
    assert_eq!(
        problems::<Share>("0.999999999"),
        ["must be at least 0.1 and less than 1, found 1 [range]"]
    );
}

#[test]
fn a_step_is_decimal() {
    #[boundary(multiple_of = 0.01)]
    struct Price(f64);
    #[boundary(multiple_of = 5)]
    struct Fives(i32);

    rewrites::<Vec<Price>>("[0.07,19.99,-0.3,0,1e300]", "[0.07,19.99,-0.3,0.0,1e+300]");
    assert_eq!(
        problems::<Price>("0.015"),
        ["must be a multiple of 0.01, found 0.015 [multiple_of]"]
    );
    assert_eq!(problems::<Price>("1e-300").len(), 1);
    assert_eq!(
        lines(Fives::new(-7)),
        ["must be a multiple of 5, found -7 [multiple_of]"]
    );
}

#[test]
fn numbers_are_never_rounded_into_range() {
    round_trips::<(u64, i64)>("[18446744073709551615,-9223372036854775808]");
    assert_eq!(
        problems::<u64>("18446744073709551616"),
        ["must be at most 18446744073709551615, found 1.8446744073709552e19 [range]"],
    );
    assert_eq!(
        problems::<u64>("1e18"),
        ["must be written in full, with no fraction or exponent, found 1e18 [type]"],
    );
    assert_eq!(
        problems::<u8>("1.5"),
        ["must be an integer, found 1.5 [type]"]
    );
    assert_eq!(
        problems::<f32>("1e39"),
        ["must be at most 3.4028235e38, found 1e39 [range]"]
    );
    assert_eq!(
        problems::<NonZero<u8>>("0"),
        ["must be at least 1, found 0 [range]"]
    );
    assert_eq!(problems::<NonZero<i8>>("0"), ["must not be zero [range]"]);
}

#[test]
fn a_nan_neither_enters_nor_leaves() {
    #[boundary]
    struct Score(f64);

    assert_eq!(
        lines(Score::new(f64::NAN)),
        ["must be a finite number, found NaN [type]"]
    );
    assert_eq!(
        lines(vec![1.0, f32::INFINITY].to_json()),
        ["[1]: must be a finite number, found inf [type]"]
    );
}

#[test]
fn a_field_may_tighten_a_sealed_type() {
    #[boundary]
    struct Privileged {
        #[field(lt = 1024)]
        port: Port,
    }

    round_trips::<Privileged>(r#"{"port":80}"#);
    let expected = ["port: must be less than 1024, found 8080 [range]"];
    assert_eq!(problems::<Privileged>(r#"{"port":8080}"#), expected);
    assert_eq!(
        lines(Privileged::new(PrivilegedFields::new(lit!(Port, 8080)))),
        expected
    );
}

#[test]
fn it_may_be_generic_or_recursive() {
    #[boundary(min_length = 1)]
    struct NonEmpty<T>(Vec<T>);
    #[boundary(max_length = 2)]
    struct Nest(Vec<Self>);

    assert_eq!(round_trips::<NonEmpty<Port>>("[80]").clone()[0], HTTP);
    assert_eq!(
        lines(NonEmpty::<u8>::new(Vec::new())),
        ["must not be empty [length]"]
    );
    assert_eq!(
        problems::<Nest>("[[[],[],[]]]"),
        ["[0]: must have at most 2 items, found 3 [length]"]
    );
}

#[test]
fn an_f32_is_written_as_it_parses_back() {
    #[boundary(le = 0.1, multiple_of = 0.1)]
    struct Share(f32);
    let share = Share::new(0.1).unwrap();
    assert_eq!(Share::from_value(&serde_json::json!(share)), Ok(share));
    // Its shortest digits round to a neighbour by way of `f64`.
    let awkward = 7.038_531e-26_f32;
    assert_eq!(f32::from_json(&awkward.to_json().unwrap()), Ok(awkward));
}

#[test]
fn an_integer_just_below_i64_is_out_of_range() {
    let errors = i64::from_json("-9223372036854775809").unwrap_err();
    assert_eq!(errors.iter().next().unwrap().code(), typefence::Code::Range);
}

#[test]
fn a_message_never_offers_more_than_the_sealed_type_allows() {
    #[boundary(le = 100)]
    struct Percent(u8);
    #[boundary]
    struct Discount {
        #[field(ge = 2, le = 200)]
        share: Percent,
    }
    assert_eq!(
        problems::<Discount>(r#"{"share": 1}"#),
        ["share: must be at least 2, found 1 [range]"]
    );
}

#[test]
fn length_counts_code_points() {
    #[boundary(max_length = 2)]
    struct Short(String);

    round_trips::<Short>(r#""💩💩""#);
    assert_eq!(
        problems::<Short>(r#""abc""#),
        ["must have at most 2 characters, found 3 [length]"]
    );
}

#[test]
fn a_newtype_keeps_the_bound_that_it_does_not_replace() {
    #[boundary(le = 100)]
    struct Percent(u8);

    assert_eq!(
        schema::<Percent>(),
        json!({"type": "integer", "minimum": 0, "maximum": 100})
    );
}
