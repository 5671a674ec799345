use typefence::prelude::*;

#[boundary(tag = "kind")]
enum Action {
    Wait(u32),
}

fn main() {}
