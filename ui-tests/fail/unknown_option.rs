use typefence::prelude::*;

#[boundary(rename_all = "camelcase", deny_unknown_fields)]
struct Report {
    #[field(max_lenght = 10)]
    title: String,
    #[field(min = 1)]
    count: u8,
}

#[closed_enum(shout)]
enum Severity {
    High,
}

fn main() {}
