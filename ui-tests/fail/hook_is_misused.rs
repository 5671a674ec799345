use typefence::prelude::*;

mod no_adapter {}

#[boundary(impls(no_adapter))]
struct Port(u16);

#[closed_enum(impls = no_adapter, sqlite = "no")]
enum Colour {
    Red,
}

fn main() {}
