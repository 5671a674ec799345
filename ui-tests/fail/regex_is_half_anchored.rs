#![deny(deprecated)]

use typefence::prelude::*;

#[pattern("^INC-")]
struct Prefix(String);

#[boundary]
struct Upload {
    #[field(pattern = r"\.png$")]
    name: String,
}

#[pattern("^INC-.*$")]
struct Both(String);

#[pattern("INC-.*")]
struct Neither(String);

fn main() {}
