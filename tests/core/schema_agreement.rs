//! In `Exact` mode, parser and schema give the same verdict, and what is written parses back.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use typefence::Boundary;
use typefence::serde_json::Value;

use crate::mutation::mutated;
use crate::support::seeded;
use crate::zoo::{for_each_type, keeps_the_law};

fn check<T: Boundary + schemars::JsonSchema>(samples: &[&str]) {
    let schema = T::schema().to_value();
    jsonschema::meta::validate(&schema).unwrap();
    let oracle = jsonschema::options()
        .should_validate_formats(true)
        .build(&schema)
        .unwrap();
    // What frameworks forward must say the same, and what is written must fit its own schema.
    let build = |schema: Value| {
        jsonschema::options()
            .should_validate_formats(true)
            .build(&schema)
            .unwrap()
    };
    let portable = build(schemars::schema_for!(T).to_value());
    let output = build(typefence::output_schema::<T>().to_value());
    let agrees = |value: &Value| {
        let is_valid = keeps_the_law::<T>(value, |value| oracle.is_valid(value));
        if is_valid {
            let written = T::from_value(value).unwrap().to_json().unwrap();
            assert!(output.is_valid(&written.parse().unwrap()), "{written}");
        }
        // Only there does no keyword bound an integer of 64 bits.
        let is_huge = value.to_string().contains("e+40");
        assert!(portable.is_valid(value) == is_valid || is_huge, "{value}");
        is_valid
    };
    for sample in samples {
        assert!(agrees(&sample.parse().unwrap()), "{sample}");
    }
    let valid = Cell::new(0);
    let cases = 1500;
    let verdict = TestRunner::new(seeded(cases)).run(&mutated(samples), |value| {
        valid.set(valid.get() + u32::from(agrees(&value)));
        Ok(())
    });
    verdict.unwrap();
    assert!(
        (40..cases - 40).contains(&valid.get()),
        "both verdicts must be common: {valid:?}"
    );
}

#[test]
fn parser_and_schema_agree() {
    #[typefence::boundary]
    struct Wide {
        #[field(ge = -1, le = 100)]
        n: i128,
        #[field(default, unique, each(le = 100))]
        v: Vec<u128>,
    }
    for_each_type!(check);
    check::<Wide>(&[r#"{"n":-1}"#, r#"{"n":3,"v":[1,99]}"#]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn floats_parse_back_equal(double in any::<f64>(), single in any::<f32>()) {
        let pair = (double, single);
        prop_assert_eq!(<(f64, f32)>::from_json(&pair.to_json().unwrap()), Ok(pair));
    }
}
