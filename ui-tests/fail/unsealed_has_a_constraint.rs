use std::collections::BTreeMap;

use typefence::prelude::*;

#[boundary(unsealed)]
#[rule(holds = low <= high)]
struct Range {
    #[field(ge = 1)]
    low: u8,
    #[field(check = |_| Ok::<(), &str>(()))]
    high: u8,
    #[field(trim)]
    name: String,
    #[field(each(le = 3))]
    steps: Vec<u8>,
    #[field(rest, max_length = 2, keys(pattern = "x-.*"))]
    rest: BTreeMap<String, u8>,
}

#[boundary(unsealed, le = 5)]
struct Small(pub u8);

#[boundary(unsealed)]
struct Names(#[field(unique, each(min_length = 1))] pub Vec<String>);

#[pattern("[a-z]+", unsealed)]
struct Slug(String);

#[boundary]
enum Event {
    Open {
        #[field(rest, each(le = 3))]
        rest: BTreeMap<String, u8>,
    },
}

fn main() {}
