use typefence::prelude::*;

#[boundary(le = 100)]
struct Percent(u8);

#[boundary(max_length = 3)]
struct Code(String);

#[boundary]
struct Above {
    #[field(ge = 200)]
    share: Percent,
}

#[boundary]
struct TooLong {
    #[field(min_length = 4)]
    code: Code,
}

fn main() {}
