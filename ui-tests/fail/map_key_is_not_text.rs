use typefence::prelude::*;

#[boundary]
struct Grid {
    cells: std::collections::BTreeMap<(u8, u8), bool>,
}

fn main() {}
