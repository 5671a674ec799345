use typefence::prelude::*;

#[boundary]
struct NoOption {
    #[field(omit_none)]
    count: u8,
}

#[boundary]
struct NoDefault {
    #[field(omit_default)]
    count: u8,
}

#[boundary]
struct Others {
    #[field(omit_none, default = 3)]
    tries: Option<u8>,
    #[field(omit_none, write_only)]
    note: Option<String>,
}

fn main() {}
