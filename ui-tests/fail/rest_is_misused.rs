use typefence::prelude::*;
use std::collections::BTreeMap;

#[boundary]
struct Twice {
    #[field(rest)]
    first: BTreeMap<String, u8>,
    #[field(rest)]
    second: BTreeMap<String, u8>,
}

#[boundary]
struct NoMap {
    #[field(rest)]
    others: Vec<String>,
}

fn main() {}
