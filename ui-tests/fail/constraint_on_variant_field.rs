use typefence::prelude::*;

#[boundary(tag = "kind")]
enum Action {
    Scale {
        #[field(le = 10)]
        replicas: u8,
    },
}

fn main() {}
