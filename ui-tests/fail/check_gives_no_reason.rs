use typefence::prelude::*;

fn is_even(number: &u8) -> Result<(), ()> {
    (number % 2 == 0).then_some(()).ok_or(())
}

#[boundary]
struct Pack {
    #[field(check = is_even)]
    size: u8,
}

fn main() {}
