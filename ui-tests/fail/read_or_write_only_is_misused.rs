use typefence::prelude::*;

#[boundary]
struct Account {
    #[field(write_only(saved))]
    hash: String,
    #[field(read_only, write_only)]
    id: u64,
}

fn main() {}
