//! Hostile input ends in a short error. `.ci/checks/limits.sh` adds a memory cap.

use std::cell::Cell;

use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::{Mode, Parser};

use crate::domain::{Incident, IncidentId};
use crate::support::{in_mode, lines, problems};
use crate::zoo::{Internal, Tree, Untagged};

const TOO_DEEP: [&str; 1] = ["must not nest more than 128 levels deep [limit]"];

fn nested(open: &str, core: &str, close: &str, levels: usize) -> String {
    [open.repeat(levels), core.into(), close.repeat(levels)].concat()
}

#[test]
fn deep_nesting_is_refused_wherever_it_stands() {
    let arrays = nested("[", "", "]", 100_000);
    let objects = nested(r#"{"x":"#, "1", "}", 100_000);
    for json in [&arrays, &objects] {
        for mode in [Mode::Strict, Mode::Lenient] {
            assert_eq!(lines(in_mode::<Incident>(mode, json)), TOO_DEEP);
            assert_eq!(lines(in_mode::<Value>(mode, json)), TOO_DEEP);
            assert_eq!(lines(in_mode::<Untagged>(mode, json)), TOO_DEEP);
            assert_eq!(lines(in_mode::<Internal>(mode, json)), TOO_DEEP);
        }
        assert!(serde_json::from_str::<Incident>(json).is_err());
        let quoted = Value::from(json.as_str()).to_string();
        assert_eq!(
            lines(in_mode::<(Incident,)>(Mode::Lenient, &quoted)).len(),
            1
        );
    }
}

#[test]
fn nesting_up_to_the_limit_fits_a_small_stack() {
    assert!(Untagged::from_json(&nested("[", "", "]", 128)).is_ok());
    assert_eq!(
        lines(Untagged::from_json(&nested("[", "", "]", 129))),
        TOO_DEEP
    );
    assert_eq!(
        lines(Untagged::from_json(&nested(
            r#"{"n":1,"a":"#,
            "0",
            "}",
            128
        )))
        .len(),
        1
    );
    assert!(
        Tree::<u8>::from_json(&nested(r#"{"v":1,"c":["#, "", "]}", 64))
            .unwrap()
            .to_json()
            .is_ok()
    );
}

#[test]
fn each_limit_can_be_changed() {
    let parser = Parser::new().max_problems(2).max_depth(1).max_bytes(16);
    let errors = parser.json::<Vec<bool>>("[1,2,3]").unwrap_err();
    assert_eq!(
        (errors.len(), serde_json::json!(errors)["omitted"].as_u64()),
        (2, Some(1))
    );
    assert!(
        errors
            .to_string()
            .ends_with("[1]: must be true or false, found 2\n- and 1 more problem")
    );
    assert_eq!(
        lines(parser.json::<Value>("[[]]")),
        ["must not nest more than 1 levels deep [limit]"]
    );
    assert_eq!(
        lines(parser.value::<Value>(&serde_json::json!([[]]))).len(),
        1
    );
    let too_long = ["must be at most 16 bytes long, found 17 [limit]"];
    assert_eq!(lines(parser.json::<Value>(&" ".repeat(17))), too_long);
    assert_eq!(lines(parser.json_bytes::<Value>(&[0xff; 17])), too_long);
    assert_eq!(
        parser
            .max_problems(0)
            .json::<Vec<bool>>("[1,2]")
            .unwrap_err()
            .len(),
        1
    );
    assert!(
        Parser::new()
            .max_depth(200)
            .json::<Value>(&nested("[", "", "]", 200))
            .is_ok()
    );
}

thread_local!(static READS: Cell<usize> = const { Cell::new(0) });

/// Counts how often it is read, which measures work without a clock.
#[boundary(check = |_| { READS.set(READS.get() + 1); Ok::<(), &str>(()) })]
struct Counted(u8);

#[boundary(untagged)]
enum Chain {
    A { next: Box<Chain>, n: Counted, a: u8 },
    B { next: Box<Chain>, n: Counted, b: u8 },
    C { next: Box<Chain>, n: Counted },
    End(bool),
}

#[test]
fn nested_unions_cost_in_proportion_to_their_input() {
    let reads = |levels, core| {
        READS.set(0);
        let chain = Chain::from_json(&nested(r#"{"n":1,"next":"#, core, "}", levels));
        assert_eq!(chain.is_ok(), core == "true");
        READS.get()
    };
    for core in ["true", "0"] {
        assert!(reads(100, core) <= 11 * reads(10, core), "{core}");
    }
}

#[test]
fn unique_handles_a_long_list() {
    #[boundary(unique)]
    struct Distinct(Vec<u32>);

    let items: Vec<u32> = (0..200_000).chain([7]).collect();
    assert_eq!(
        lines(Distinct::new(items)),
        ["must not repeat an item, found 7 again [unique]"]
    );
}

#[test]
fn a_hostile_key_takes_one_short_line() {
    #[boundary]
    struct Lookup {
        incident_id: IncidentId,
    }

    let with_key = |key: &str| json!({"incident_id": "INC-1", key: 1}).to_string();
    assert_eq!(
        problems::<Lookup>(&with_key(&"k".repeat(10 << 20))),
        [format!(
            "{}…: unknown field [unknown_field]",
            "k".repeat(64)
        )],
    );
    assert_eq!(
        problems::<Lookup>(&with_key("a\n\u{1b}[31m\u{202e}")),
        [r#"["a\n\u{1b}[31m\u{202e}"]: unknown field [unknown_field]"#],
    );
}

#[test]
fn a_million_bad_items_give_a_hundred_problems_and_a_count() {
    let json = format!("[{}{{}}]", "{},".repeat(999_999));
    let errors = Vec::<Incident>::from_json(&json).unwrap_err();
    assert_eq!((errors.len(), errors.omitted()), (100, 8_999_900));
    assert!(
        errors
            .to_string()
            .ends_with("\n- and 8999900 more problems")
    );
}
