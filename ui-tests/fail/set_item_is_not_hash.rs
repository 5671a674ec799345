use std::collections::HashSet;

use typefence::prelude::*;

#[boundary]
struct Money {
    cents: u64,
}

#[boundary]
struct Prices {
    all: HashSet<Money>,
}

fn main() {}
