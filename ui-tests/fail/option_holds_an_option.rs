use typefence::prelude::*;

type Clearable<T> = Option<Option<T>>;

#[boundary]
struct Edit {
    bio: Clearable<String>,
}

fn main() {}
