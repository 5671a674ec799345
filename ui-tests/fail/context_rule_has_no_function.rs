use typefence::prelude::*;

struct Document;

#[boundary]
#[rule(context = Document, requires(quote))]
struct Citation {
    quote: Option<String>,
}

fn main() {}
