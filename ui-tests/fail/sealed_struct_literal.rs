use typefence::prelude::*;

#[boundary]
struct Report {
    title: String,
}

fn main() {
    let _ = Report { title: String::new() };
}
