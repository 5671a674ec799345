use typefence::__private::{Literal, Number, Permit, Sealed, constant::Constant, record};
use typefence::prelude::*;

#[boundary(le = 5)]
struct Small(u8);

#[boundary]
struct Pair {
    #[field(le = 5)]
    n: u8,
}

struct Large;

impl Constant for Large {
    const LITERAL: Literal = Literal::Number(Number::Int(99));
}

const FORGED: Small = Small::__from_scalar::<Large>();

fn main() {
    let _ = Small::__from_scalar(99);
    let _ = Small { call_new_or_declare_the_type_unsealed: Sealed::trusted(99) };
    let _: Pair = record::seal(PairFields { n: 99 }, Permit::NEW);
}
