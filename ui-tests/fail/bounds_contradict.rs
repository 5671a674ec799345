use typefence::prelude::*;

#[boundary(ge = 10, le = 1)]
struct Reversed(u8);

#[boundary(gt = 0.5, lt = 0.5)]
struct Empty(f64);

#[boundary(min_length = 3, max_length = 2)]
struct Lengths(String);

#[boundary(ge = 1, le = 4, multiple_of = 5)]
struct NoMultiple(u8);

#[boundary(ge = 1, gt = 1)]
struct SameEnd(u8);

fn main() {}
