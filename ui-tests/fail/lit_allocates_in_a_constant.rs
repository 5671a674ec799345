use typefence::prelude::*;

#[boundary(min_length = 1)]
struct Name(String);

const ROOT: Name = lit!(Name, "root");

fn main() {}
