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
    port: u16,
}

#[boundary(ge = 1)]
#[derive(Default)]
struct Port(u16);

fn main() {}
