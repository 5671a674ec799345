use typefence::prelude::*;

#[boundary(ge = 1)]
struct Port(u16);

fn main() {
    let _ = Port(0);
}
