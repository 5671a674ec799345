use typefence::prelude::*;

#[boundary]
struct Report {
    title: String,
    #[field(alias = "title")]
    heading: String,
}

#[closed_enum(rename_all = "lowercase")]
enum Scheme {
    Http,
    HTTP,
}

#[boundary(tag = "kind")]
enum Action {
    Restart { kind: String },
}

fn main() {}
