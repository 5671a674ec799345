use typefence::prelude::*;

type Clearable<T> = Option<Option<T>>;

#[boundary]
struct Edit {
    bio: Option<Option<String>>,
    age: Clearable<u8>,
}

fn main() {}
