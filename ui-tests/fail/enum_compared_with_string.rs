use typefence::prelude::*;

#[closed_enum]
enum Severity {
    High,
}

fn main() {
    let _ = Severity::High == "Hihg";
}
