use std::collections::BTreeSet;

use typefence::prelude::*;

#[pattern("[a-z]+")]
struct Slug(String);

#[boundary]
struct OutOfRange {
    #[field(default = [1, 300])]
    sizes: Vec<u8>,
}

#[boundary]
struct OffPattern {
    #[field(example = ["Not a slug"])]
    zones: Option<Vec<Slug>>,
}

#[boundary]
struct Repeated {
    #[field(default = ["eu", "eu"])]
    zones: BTreeSet<String>,
}

fn main() {}
