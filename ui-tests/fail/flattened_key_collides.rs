use typefence::prelude::*;

#[boundary]
struct Paging {
    limit: u8,
}

#[boundary]
struct Query {
    limit: u32,
    #[field(flatten)]
    paging: Paging,
}

#[boundary(tag = "limit")]
enum Request {
    Page(Paging),
}

fn main() {}
