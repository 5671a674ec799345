use typefence::prelude::*;

#[boundary]
#[rule(min <= max, message = "is out of order")]
#[rule(holds = "min <= max")]
#[rule(when = "min > 0", requires(note))]
struct Range {
    min: u8,
    max: u8,
    note: Option<String>,
}

fn main() {}
