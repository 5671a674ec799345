use typefence::prelude::*;

const MOST: u32 = 256;

#[boundary(le = MOST)]
struct TooHigh(u8);

#[boundary(ge = -1)]
struct Negative(u32);

#[boundary(le = 0.5)]
struct Fraction(i32);

fn main() {}
