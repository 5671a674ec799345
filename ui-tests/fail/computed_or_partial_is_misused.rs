use typefence::prelude::*;

#[boundary(computed(total: u64 = |order| order.total))]
struct Order {
    total: u64,
}

#[boundary(partial)]
enum Shape {
    Circle { radius: u8 },
}

#[boundary(from_str)]
struct Point {
    x: u8,
}

fn main() {}
