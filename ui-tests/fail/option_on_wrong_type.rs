use typefence::prelude::*;

type Count = Option<u32>;

#[boundary]
struct LengthOfNumber {
    #[field(min_length = 1)]
    count: Count,
}

#[boundary]
struct BoundOfText {
    #[field(le = 10)]
    name: String,
}

#[boundary]
struct PatternOfList<T> {
    #[field(pattern = "[a-z]+")]
    names: Vec<String>,
    other: T,
}

#[boundary]
struct EachOfText {
    #[field(each(trim))]
    name: String,
}

#[pattern("[a-z]+")]
struct Slug(String);

#[boundary]
struct NormalizerOfSealed {
    #[field(trim)]
    slug: Slug,
}

fn main() {}
