use typefence::prelude::*;

#[boundary]
struct Report {
    title: String,
}

fn change(report: &mut Report) {
    report.title = String::new();
}

fn main() {}
