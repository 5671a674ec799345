use std::time::Duration;

use typefence::prelude::*;

#[boundary]
struct Retry {
    #[field(ge = 5)]
    pause: Duration,
}

#[boundary]
struct Page {
    #[field(le = "ten")]
    size: u8,
}

fn main() {}
