use typefence::prelude::*;

#[pattern("INC-[0-9]+")]
struct IncidentId(String);

#[pattern("[a-z]+")]
struct Slug(String);

fn convert(slug: Slug) -> IncidentId {
    IncidentId { use_new_to_build: slug.use_new_to_build }
}

fn main() {}
