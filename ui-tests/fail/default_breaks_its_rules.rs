use typefence::prelude::*;

#[pattern("https?", lowercase)]
struct Protocol(String);

#[closed_enum]
enum Mode {
    Fast,
}

#[boundary]
struct OffPattern {
    #[field(default = "FTP")]
    protocol: Protocol,
}

#[boundary]
struct OutOfBounds {
    #[field(ge = 1, default = 0)]
    port: u16,
}

#[boundary]
struct TooShort {
    #[field(default, min_length = 1)]
    hosts: Vec<String>,
}

#[boundary]
struct NoSuchVariant {
    #[field(default = "Slow")]
    mode: Mode,
}

#[boundary]
struct FunctionByName {
    #[field(default = "default_port")]
    port: u16,
    #[field(default = default_port)]
    other_port: u16,
}

fn main() {}
