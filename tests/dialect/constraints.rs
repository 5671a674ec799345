//! What is sent, and what is put into words.

use serde_json::json;
use typefence::Code;
use typefence::dialect::Dialect::{Anthropic, Gemini, LlamaCpp, OpenAi};
use typefence::prelude::*;

use crate::samples::*;
use crate::{Holder, field, relaxed, schema};

#[test]
fn a_relaxed_constraint_is_described_listed_and_still_enforced() {
    let id = json!({
        "type": "string",
        "description": "An incident's identifier.\n\nMust match ^INC-[0-9]{1,6}$\n\n\
                        For example: \"INC-002\".",
    });
    assert_eq!(field::<IncidentId>(Gemini), id);

    let adapted = Gemini.schema::<Holder<IncidentId>>().unwrap();
    let [relaxed] = adapted.relaxed() else {
        panic!("{adapted:?}");
    };
    assert_eq!(relaxed.path().pointer(), "/value");
    assert_eq!(relaxed.keyword(), "pattern");
    assert_eq!(relaxed.message(), "must match ^INC-[0-9]{1,6}$");
    assert!(Holder::<IncidentId>::from_json(r#"{"value": "INC-x"}"#).is_err());
}

#[test]
fn an_exact_schema_refuses_each_relaxed_constraint() {
    let errors = Anthropic.exact_schema::<Line>().unwrap_err();
    assert_eq!(
        errors.to_string(),
        "Line has no exact schema for Anthropic:\n\
         - quantity: must be at least 1, which Anthropic cannot enforce\n\
         - quantity: must be at most 99, which Anthropic cannot enforce",
    );
    assert!(errors.iter().all(|error| error.code() == Code::Range));
    assert_eq!(OpenAi.exact_schema::<Line>(), OpenAi.schema::<Line>());
}

#[test]
fn openai_takes_numbers_but_not_string_lengths() {
    assert_eq!(
        relaxed::<Scalars>(OpenAi),
        [
            "letter: must have at least 1 character",
            "letter: must have at most 1 character",
            "step: must not be 0",
            "wide: must be at least -9223372036854775808",
            "wide: must be at most 9223372036854775807",
            "huge: must be at most 18446744073709551615",
            "title: must have at least 2 characters",
            "title: must have at most 8 characters",
            "code: must have at most 3 characters",
        ],
    );
}

#[test]
fn llama_cpp_bounds_only_integers_and_lets_a_pattern_override_lengths() {
    assert_eq!(
        relaxed::<Scalars>(LlamaCpp),
        [
            "step: must not be 0",
            "wide: must be at least -9223372036854775808",
            "wide: must be at most 9223372036854775807",
            "huge: must be at most 18446744073709551615",
            "percent: must be a multiple of 5",
            "ratio: must be greater than 0.0",
            "ratio: must be at most 1.0",
            "code: must have at most 3 characters",
        ],
    );
}

#[test]
fn an_exclusive_bound_on_an_integer_becomes_inclusive() {
    for dialect in [Gemini, LlamaCpp] {
        let percent = &schema::<Scalars>(dialect)["properties"]["percent"];
        assert_eq!([&percent["minimum"], &percent["maximum"]], [1, 99]);
    }
    assert!(relaxed::<Scalars>(Anthropic).contains(&"percent: must be less than 100".into()));
}

#[test]
fn large_counts_are_relaxed() {
    #[boundary(min_length = 1, max_length = 5000)]
    pub struct Essay(String);
    assert_eq!(
        relaxed::<Essay>(LlamaCpp),
        ["must have at most 5000 characters"]
    );
    assert_eq!(field::<Lines>(Anthropic)["minItems"], 1);
    assert_eq!(
        relaxed::<[bool; 2]>(Anthropic),
        ["must have at least 2 items", "must have at most 2 items"],
    );
}

#[test]
fn a_field_tightens_the_bounds_of_its_type() {
    let lines = &schema::<Lists>(OpenAi)["properties"]["lines"];
    assert_eq!([&lines["minItems"], &lines["maxItems"]], [1, 2]);
}

#[test]
fn a_second_pattern_is_put_into_words() {
    #[boundary]
    pub struct Narrow {
        #[field(pattern = "^a[a-z]*$")]
        pub slug: Slug,
    }
    assert_eq!(relaxed::<Narrow>(OpenAi), ["slug: must match ^a[a-z]*$"]);
}

#[test]
fn rules_are_put_into_words() {
    assert_eq!(
        relaxed::<Ruled>(OpenAi),
        [
            "must follow the rule that if level is \"high\" and not (quiet is true), \
             then pager is set",
            "must follow the rule that at most one holds of: pager is set; tags is set",
            "must follow the rule that if line is set, then not (tags is set)",
        ],
    );
    assert_eq!(
        relaxed::<MaybeFlat>(LlamaCpp),
        [
            "must follow the rule that if sku is given or quantity is given, \
          then sku is given and quantity is given"
        ],
    );
}

#[test]
fn rules_count_defaults_and_reach_through_flatten() {
    #[boundary]
    #[rule(when = on, exactly_one(left, right))]
    pub struct Switch {
        pub name: bool,
        #[field(default = true)]
        pub on: bool,
        pub left: Option<bool>,
        pub right: Option<bool>,
    }
    #[boundary]
    pub struct Panel {
        #[field(flatten)]
        pub switch: Option<Switch>,
    }
    let rule = "if on is true or left out, then exactly one holds of: left is true; right is true";
    assert_eq!(
        relaxed::<Switch>(Gemini),
        [format!("must follow the rule that {rule}")]
    );
    assert!(relaxed::<Panel>(Gemini)[0].ends_with(&format!("then name is given and ({rule})")));
}

#[test]
fn the_keys_of_a_map_are_put_into_words() {
    let all = relaxed::<Maps>(Gemini);
    assert_eq!(
        all[0],
        "by_slug: each key must match ^[a-z]{1,4}(?:-[a-z0-9]{1,3}){0,2}$"
    );
    assert_eq!(all[1], "by_slug: must have at most 2 keys");
    let levels = r#"by_level: each key must be one of ["low","high"]"#;
    assert!(all.iter().any(|it| it.starts_with(levels)), "{all:?}");
    assert!(
        relaxed::<Maps>(Gemini)
            .iter()
            .any(|it| it.starts_with(r#"by_level["*"].sku: "#))
    );
}

#[test]
fn formats_are_sent_only_where_they_are_known() {
    assert_eq!(field::<std::net::Ipv4Addr>(OpenAi)["format"], "ipv4");
    assert_eq!(
        relaxed::<std::net::Ipv4Addr>(LlamaCpp),
        ["must be in the format ipv4"]
    );
}

#[test]
fn a_secret_is_plain_text_that_is_not_the_mask() {
    let secret = json!({ "type": "string", "description": "Must not be \"**********\"." });
    assert_eq!(field::<Secret>(OpenAi), secret);
}
