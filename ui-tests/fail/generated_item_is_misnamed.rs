use typefence::prelude::*;

#[closed_enum(without(Dispaly))]
enum Level {
    Low,
}

#[boundary(without(Deserialize), fields_name = "Parts")]
struct Sealed {
    n: u8,
}

#[boundary(unsealed, fields_derive(Default))]
struct Unsealed {
    n: u8,
}

fn main() {}
