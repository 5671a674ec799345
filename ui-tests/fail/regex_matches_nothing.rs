use typefence::prelude::*;

#[pattern("a^b")]
struct Never(String);

#[pattern("INC-[0-9]+", lowercase)]
struct NeverAfterNormalizing(String);

#[pattern("[a-z]{8}", max_length = 4)]
struct NeverShortEnough(String);

fn main() {}
