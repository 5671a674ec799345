use typefence::prelude::*;

#[boundary(removed(offset = "use `cursor`"))]
struct Paging {
    limit: u8,
}

#[boundary(removed(limit = "there is none"))]
struct RemovedOutside {
    #[field(flatten)]
    paging: Paging,
}

#[boundary]
struct RemovedInside {
    offset: u8,
    #[field(flatten)]
    paging: Paging,
}

fn main() {}
