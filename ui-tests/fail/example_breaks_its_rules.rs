use typefence::prelude::*;

#[pattern(r"^INC-\d+$", example = "INC-1", example = "INC1")]
struct IncidentId(String);

fn main() {}
