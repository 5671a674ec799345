use std::collections::{BTreeSet, HashSet};
use std::fmt::Debug;
use std::mem::discriminant;

use typefence::prelude::*;
use typefence::{Exposed, serde_json};
use typefence_proptest::any;

use crate::samples;
use crate::types::*;

fn ends<T: PartialOrd + Clone>(values: impl IntoIterator<Item = T>) -> (T, T) {
    let mut values = Vec::from_iter(values);
    values.sort_by(|a, b| a.partial_cmp(b).unwrap());
    (values[0].clone(), values[values.len() - 1].clone())
}

fn varies_and_reads_back<T: Boundary + Clone + Debug + PartialEq>() {
    let mut distinct = HashSet::new();
    for value in samples(any::<T>()) {
        let json = serde_json::to_string(&Exposed(&value)).unwrap();
        assert_eq!(T::from_json(&json).unwrap(), value);
        distinct.insert(json);
    }
    assert!(distinct.len() > 100, "{distinct:?}");
}

#[test]
fn a_change_leaves_out_what_is_read_only() {
    #[typefence::boundary]
    struct Seat {
        #[field(read_only, default = 7)]
        number: u8,
        price: u32,
    }

    #[typefence::boundary(partial)]
    struct Ticket {
        seat: Seat,
    }

    varies_and_reads_back::<TicketPartial>();
}

#[test]
fn a_serde_field_that_refuses_a_part_comes_to_its_example() {
    #[typefence::boundary]
    struct Stay {
        #[field(serde, example = const { 1..3 })]
        nights: std::ops::Range<u8>,
        price: u32,
    }

    varies_and_reads_back::<Stay>();
}

#[test]
fn every_shape_is_generated() {
    varies_and_reads_back::<Order>();
    varies_and_reads_back::<OrderPartial>();
    varies_and_reads_back::<Payment>();
    varies_and_reads_back::<Numbers>();
    varies_and_reads_back::<Formats>();
    varies_and_reads_back::<Coded>();
    varies_and_reads_back::<Expression>();
    varies_and_reads_back::<Open>();
}

#[test]
fn numbers_reach_their_bounds() {
    let all = samples(any::<Numbers>());
    assert_eq!(ends(all.iter().map(|one| one.open)), (-6, 999_999));
    assert_eq!(ends(all.iter().map(|one| one.weeks)), (14, 994));
    assert_eq!(
        ends(all.iter().map(|one| one.share)),
        (0_f32.next_up(), 1.0)
    );
    assert_eq!(ends(all.iter().map(|one| one.price)), (0.1, 49.95));
    assert_eq!(ends(all.iter().map(|one| one.free)), (f64::MIN, f64::MAX));
    assert_eq!(ends(all.iter().map(|one| one.wide)), (i128::MIN, i128::MAX));
    let money = ("0.01".parse().unwrap(), "99.99".parse().unwrap());
    assert_eq!(ends(all.iter().map(|one| one.money)), money);
}

#[test]
fn times_and_codecs_reach_their_bounds() {
    let all = samples(any::<Formats>());
    let days = ends(all.iter().map(|one| one.day.to_string()));
    assert_eq!(days, ("2020-01-01".into(), "2020-01-31".into()));
    assert_eq!(ends(all.iter().map(|one| one.time.hour())), (9, 17));
    assert_eq!(
        ends(all.iter().map(|one| one.every.as_secs())),
        (60, 172_800)
    );
    assert_eq!(ends(all.iter().map(|one| one.key.len())), (4, 8));

    let all = samples(any::<Coded>());
    assert_eq!(ends(all.iter().map(|one| one.id)), (100, 105));
    assert_eq!(ends(all.iter().map(|one| one.idle.as_secs())), (3540, 3600));
    assert_eq!(
        ends(all.iter().map(|one| one.timeout.as_millis())),
        (0, 500)
    );
}

#[test]
fn lengths_reach_their_bounds() {
    let all = samples(any::<Order>());
    assert_eq!(ends(all.iter().map(|one| one.lines.len())), (1, 10));
    assert_eq!(ends(all.iter().map(|one| one.sizes.len())), (0, 3));
    assert_eq!(ends(all.iter().map(|one| one.lines[0].sku.len())), (5, 12));
    let messages = all.iter().filter_map(|one| one.message.as_ref());
    assert_eq!(
        ends(messages.clone().map(|text| text.chars().count())),
        (2, 40)
    );
    assert!(!messages.clone().all(|text| text.is_ascii()));
}

#[test]
fn every_variant_is_reached() {
    fn variants<T: Boundary + Clone + Debug>() -> usize {
        HashSet::<_>::from_iter(samples(any::<T>()).iter().map(discriminant)).len()
    }
    assert_eq!(variants::<Payment>(), 4);
    assert_eq!(variants::<Expression>(), 3);
    assert_eq!(variants::<Loose>(), 3);
    assert_eq!(BTreeSet::from_iter(samples(any::<Option<Size>>())).len(), 4);

    let all = samples(any::<Open>());
    assert!(
        all.iter()
            .any(|one| one.line.is_none() && one.switch == Switch::Off)
    );
    assert!(
        all.iter()
            .any(|one| one.line.is_some() && !one.rest.is_empty())
    );
}

#[test]
fn rules_are_met_in_each_of_their_ways() {
    let all = samples(any::<Rules>());
    let chosen = |one: &Rules| [one.a, one.b, one.c, one.d, one.e, one.f].map(|it| it.is_some());
    assert_eq!(BTreeSet::from_iter(all.iter().map(chosen)).len(), 6);
    assert!(BTreeSet::from_iter(all.iter().map(|one| &one.password)).len() > 50);

    let gifts = samples(any::<Order>())
        .iter()
        .filter(|one| one.gift)
        .count();
    assert!(gifts > 60, "{gifts}");
}

#[test]
fn lookaheads_and_long_matches_are_met() {
    #[pattern(r"^(?=.*[0-9])(?=.*[A-Z])(?=.*key)(?![a(])[^)]{8,}$")]
    struct Login(String);
    #[pattern(r"(?i)(\p{Lu}[a-z]*\s)+", min_length = 200, max_length = 210)]
    struct Words(String);

    assert!(BTreeSet::from_iter(samples(any::<Login>())).len() > 250);
    let lengths = samples(any::<Words>())
        .into_iter()
        .map(|one| one.chars().count());
    assert_eq!(ends(lengths), (200, 210));
}

#[test]
fn a_check_is_met_in_each_item() {
    #[boundary(check = |n| if n % 10 == 3 { Ok(()) } else { Err("must end in 3") })]
    struct Rare(u32);
    #[boundary(min_length = 30)]
    struct Many(Vec<Rare>);

    assert!(samples(any::<Many>()).iter().all(|many| many.len() >= 30));
}
