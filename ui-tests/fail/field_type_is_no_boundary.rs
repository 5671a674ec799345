use typefence::prelude::*;

struct Address {}

#[boundary]
struct Customer {
    name: String,
    address: Address,
}

fn main() {
    let _ = Customer::from_json("{}").map(|customer| format!("{:?}", customer.clone()));
}
