use std::time::Duration;

use typefence::prelude::*;

#[boundary]
struct Retry {
    #[field(ge = Duration::from_secs(1))]
    pause: Duration,
}

fn main() {}
