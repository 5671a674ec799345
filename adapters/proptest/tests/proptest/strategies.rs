use proptest::strategy::{Just, Strategy};
use typefence::prelude::*;
use typefence_proptest::any;

use crate::types::*;
use crate::{abort, samples, smallest};

#[boundary(check = |code| if code.starts_with("TICKET-") { Ok(()) } else { Err("is no code") })]
struct Code(String);

#[boundary]
struct Ticket {
    codes: Option<Vec<Code>>,
}

#[test]
fn a_check_that_refuses_nearly_everything_is_named() {
    assert_eq!(
        abort(any::<Ticket>()),
        "cannot generate Ticket: no valid value was found in 3000 tries. A `check` function \
         refuses nearly everything at `codes[]`, last with: is no code. Give it a strategy with \
         `.with(\"codes[]\", strategy)`",
    );
}

#[test]
fn a_rule_that_refuses_nearly_everything_is_named() {
    #[boundary]
    #[rule(holds = a.wrapping_mul(b) == 1_000_003)]
    struct Product {
        a: u64,
        b: u64,
    }
    assert!(abort(any::<Product>()).contains("A rule refuses nearly everything, last with: "));
    let given = any::<Product>()
        .with("a", Just(1))
        .with("b", Just(1_000_003));
    assert_eq!(samples(given)[0].b, 1_000_003);
}

#[test]
fn a_strategy_is_given_by_path_or_by_type() {
    let by_type =
        any::<Ticket>().with_type("TICKET-[0-9]".prop_map(|text| Code::new(text).unwrap()));
    for strategy in [any::<Ticket>().with("codes[]", "TICKET-[0-9]"), by_type] {
        let all = samples(strategy.clone());
        let codes: Vec<_> = all
            .iter()
            .flat_map(|one| one.codes.iter().flatten())
            .collect();
        assert!(codes.len() > 100 && codes.iter().all(|code| code.len() == 8));
        for (json, _) in samples(strategy.invalid()) {
            assert!(Ticket::from_value(&json).is_err());
        }
    }
    let cards = samples(any::<Payment>().with("last", Just(7)));
    assert!(cards.contains(&Payment::Card { last: 7 }));
}

#[test]
fn a_given_value_shrinks_within_its_strategy() {
    let orders = any::<Order>().with("lines[].unitCount", 100..400_u32);
    assert_eq!(smallest(orders.clone(), |_| true).lines[0].unit_count, 100);
    let order = smallest(orders, |order| order.lines[0].unit_count > 333);
    assert_eq!(order.lines[0].unit_count, 334);
}

#[test]
fn a_wrong_strategy_is_reported() {
    assert_eq!(
        abort(any::<Order>().with("lines[].unit_count", Just(1))),
        "cannot generate Order: a strategy is given for `lines[].unit_count`, which is no field",
    );
    assert!(abort(any::<Order>().with_type(Just(1))).ends_with("a declared type, found `i32`"));
    assert!(abort(any::<Line>().with("unitCount", Just(0))).contains(
        "The given strategy's values are refused at `unitCount`, last with: must be at least 1"
    ));
}

#[test]
fn a_type_with_no_finite_value_is_reported() {
    #[boundary]
    struct Endless {
        next: Box<Endless>,
    }
    assert!(abort(any::<Endless>()).ends_with("holds itself without end"));
}
