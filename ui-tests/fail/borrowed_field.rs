use typefence::prelude::*;

#[boundary]
struct Customer<'a> {
    #[field(trim)]
    name: &'a str,
}

fn main() {}
