use typefence::prelude::*;

fn is_known(_: &str) -> Result<(), String> {
    Ok(())
}

#[pattern("[a-z]+", check = is_known)]
struct Name(String);

fn main() {
    let _ = lit!(Name, "db");
    let text = "db";
    let _ = lit!(Name, text);
}
