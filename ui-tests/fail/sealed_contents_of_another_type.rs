use typefence::prelude::*;

#[pattern("INC-[0-9]+")]
struct IncidentId(String);

#[pattern("[a-z]+")]
struct Slug(String);

fn convert(slug: Slug) -> IncidentId {
    IncidentId { call_new_or_lit_to_make_one: slug.call_new_or_lit_to_make_one }
}

fn main() {}
