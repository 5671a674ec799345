use typefence::prelude::*;

#[pattern(SKU)]
struct Sku(String);

fn main() {}
