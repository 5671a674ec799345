use typefence::prelude::*;
use typefence::safe::{PathSegment, Text};

#[pattern("[a-z]+")]
struct Unclaimed(String);

#[pattern("[a-z/]+", safe_as(shell_word))]
struct OtherClaim(String);

impl PathSegment for OtherClaim {}

struct ByHand;

impl Text for ByHand {
    fn as_str(&self) -> &str {
        ".."
    }
}

fn open(_: &impl PathSegment) {}

fn main() {
    open(&lit!(Unclaimed, "a"));
    open(&String::new());
}
