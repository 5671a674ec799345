use typefence::prelude::*;

#[boundary(message = "is no person")]
struct Person {
    #[field(ge = 18, message = "")]
    age: u8,
    #[field(each(sensitive))]
    pins: Vec<u16>,
    #[field(split = false)]
    name: String,
}

fn main() {}
