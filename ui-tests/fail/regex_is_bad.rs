use typefence::prelude::*;

#[pattern("INC-[0-9")]
struct Unclosed(String);

#[pattern("inc(?i)x")]
struct Flag(String);

#[pattern(r".{0,255}a.{0,255}")]
struct TooBig(String);

fn main() {
    let _ = Unclosed::new("still usable, so there is no second error");
}
