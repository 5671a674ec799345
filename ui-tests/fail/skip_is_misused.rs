use typefence::prelude::*;

#[boundary]
#[rule(requires(cache))]
struct Job {
    #[field(skip)]
    started: Option<std::time::Instant>,
    #[field(skip, default, max_length = 3)]
    cache: Vec<u8>,
}

fn main() {}
