use typefence::prelude::*;

#[boundary(tag = "kind")]
enum OtherTwice {
    #[variant(other)]
    Unknown,
    #[variant(other)]
    Future,
}

#[boundary(tag = "kind")]
enum DefaultTwice {
    #[variant(default)]
    Small,
    #[variant(default)]
    Large,
}

#[boundary(untagged)]
enum NoTag {
    Number(u8),
    #[variant(other)]
    Unknown,
}

#[boundary(tag = "op")]
enum MixedTags {
    #[variant(rename = 1)]
    Add,
    #[variant(rename = "remove")]
    Remove,
}

#[boundary]
enum HoldsNumber {
    Known,
    #[variant(other)]
    Unknown(u8),
}

fn main() {}
