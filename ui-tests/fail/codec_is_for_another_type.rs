use typefence::prelude::*;
use typefence::codec::Seconds;

#[boundary]
struct Job {
    #[field(with = Seconds)]
    name: String,
}

fn main() {}
