use typefence::prelude::*;

#[boundary]
#[boundary(title = "Purchase")]
struct Order {
    #[boundary(ge = 1)]
    quantity: u8,
    #[pattern("[A-Z]+")]
    sku: String,
}

#[closed_enum]
enum Currency {
    #[field(rename = "EUR")]
    Euro,
}

fn main() {}
