use typefence::prelude::*;

#[boundary]
#[serde(default)]
#[serde(try_from = "String")]
#[serde(remote = "Other")]
#[serde(bound = "")]
#[serde(expecting = "an order")]
struct Order {
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip)]
    cache: u8,
    #[serde(skip_serializing)]
    password: String,
    #[serde(skip_deserializing)]
    total: u64,
    #[serde(with = "text")]
    id: u64,
    #[serde(flatten)]
    rest: u8,
    #[serde(borrow)]
    name: String,
}

#[boundary]
enum Event {
    #[serde(other)]
    Unknown,
    #[serde(untagged)]
    Bare(u8),
    #[serde(skip)]
    Internal,
}

fn main() {}
