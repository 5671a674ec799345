use typefence::prelude::*;

#[pattern("[0-9]+")]
struct Count(u32);

#[closed_enum]
enum Shape {
    Circle(f64),
}

#[boundary]
struct Point(f64, f64);

#[boundary]
fn parse() {}

fn main() {}
