use typefence::prelude::*;

#[boundary]
#[derive(Eq, Arbitrary)]
struct Report {
    title: String,
}

#[pattern("[a-z]+")]
#[derive(Copy)]
struct Slug(String);

#[boundary]
#[derive(Default)]
struct NoDefault {
    #[field(ge = 1)]
    port: u16,
}

#[boundary(ge = 1)]
#[derive(Default)]
struct Port(u16);

#[boundary]
#[derive(Default)]
struct Checked {
    #[field(check = |_| Err("never"))]
    name: String,
}

#[boundary]
#[derive(Default)]
struct Absent {
    #[field(required)]
    name: typefence::types::Patch<String>,
}

fn main() {}
