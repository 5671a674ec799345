//! The declarations whose values are stored. They must stay as commit a7c423c saw them.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::time::Duration;

use typefence::agent::{Definition, Model, ModelError, Reply, Request, TypedAgent};
use typefence::prelude::*;
use typefence::types::{Bytes, Email, HttpUrl, Patch};

/// A product's code.
#[pattern(r"^[A-Z]{3}-\d+$", trim, uppercase, example = "TEA-1")]
pub struct Sku(String);

#[closed_enum(rename_all = "kebab-case")]
pub enum Status {
    /// Not paid yet.
    OnHold,
    #[variant(alias = "sent")]
    Shipped,
}

#[closed_enum(integer)]
pub enum Priority {
    Low = 1,
    High = 5,
}

#[boundary(ge = 1, le = 1000)]
pub struct Count(u16);

#[boundary]
pub struct Line {
    pub sku: Sku,
    #[field(default = 1)]
    pub count: Count,
    #[field(gt = 0, multiple_of = 0.01)]
    pub price: f64,
    #[field(default, max_length = 8)]
    pub parts: Vec<Line>,
}

#[boundary(tag = "kind", rename_all = "snake_case")]
pub enum Payment {
    Cash,
    Card { last_digits: String },
}

#[boundary(tag = "type", content = "value")]
pub enum Discount {
    Free,
    Percent(u8),
}

#[boundary]
pub enum Delivery {
    Pickup,
    Locker(u32),
    Point(f32, f32),
    Courier { name: String },
}

#[boundary(untagged)]
pub enum Reference {
    Number(u64),
    Text(String),
}

#[boundary]
pub struct Contact {
    pub email: Email,
    pub site: Option<HttpUrl>,
}

/// A café's order.
#[boundary(rename_all = "camelCase", removed(coupon = "use `discounts`"))]
#[rule(when = status == Status::Shipped, requires(shipped_at))]
pub struct Order {
    pub id: uuid::Uuid,
    pub status: Status,
    pub priority: Priority,
    #[field(min_length = 1)]
    pub lines: Vec<Line>,
    pub payments: Vec<Payment>,
    pub discounts: Vec<Discount>,
    pub deliveries: Vec<Delivery>,
    #[field(unique)]
    pub references: Vec<Reference>,
    #[field(flatten)]
    pub contact: Contact,
    pub shipped_at: Option<jiff::Timestamp>,
    pub due: chrono::NaiveDate,
    pub keeps_for: Duration,
    pub client: IpAddr,
    pub signature: Bytes,
    #[field(trim, max_length = 200)]
    pub note: Patch<String>,
    pub gift: Patch<bool>,
    #[field(each(pattern = "[a-z]+"))]
    pub tags: BTreeSet<String>,
    pub stock: BTreeMap<Priority, i64>,
    pub shelf: (char, u8),
    pub extra: serde_json::Value,
}

/// The value that every fixture holds, in a spelling that is not the one written.
pub fn order() -> Order {
    let json = r#"{
        "id": "3F2B8C1E-7A4D-4E9B-B6C0-5D1A2E8F9C47", "status": "sent", "priority": 5,
        "lines": [{"sku": " tea-1 ", "price": 3.10, "parts": [{"sku": "CUP-2", "count": 2, "price": 1}]}],
        "payments": [{"kind": "cash"}, {"last_digits": "0042", "kind": "card"}],
        "discounts": [{"type": "Free"}, {"type": "Percent", "value": 15}],
        "deliveries": ["Pickup", {"Locker": 7}, {"Point": [0.1, -2.5]}, {"Courier": {"name": "Zoë"}}],
        "references": [18446744073709551615, "7"],
        "email": "ann@example.com", "shippedAt": "2026-03-06T13:00:00.250+01:00",
        "due": "2026-03-31", "keepsFor": "PT90M", "client": "2001:DB8:0:0:0:0:0:1",
        "signature": "AP8Q", "note": " \"Thé\"\n🍵 ", "tags": ["loose", "green"],
        "stock": {"5": -9223372036854775808, "1": 0}, "shelf": ["é", 3],
        "extra": {"z": [null, 1.5], "a": true}
    }"#;
    Order::from_json(json).unwrap()
}

struct Silent;

impl Model for Silent {
    async fn complete(&self, _: Request) -> Result<Reply, ModelError> {
        Err("a definition needs no reply".into())
    }
}

pub fn definition() -> Definition {
    let agent = TypedAgent::<Line, Order>::new(Silent).instruction("Complete the café's order.");
    agent.definition().clone()
}

/// Calls `$each!(column, value)` for each column of the stored row.
macro_rules! columns {
    ($each:ident) => {
        let order = order();
        $each!("whole", order);
        $each!("id", order.id);
        $each!("sku", order.lines[0].sku);
        $each!("count", order.lines[0].count);
        $each!("price", order.lines[0].price);
        $each!("status", order.status);
        $each!("priority", order.priority);
        $each!("payment", order.payments[1]);
        $each!("unit_variant", order.deliveries[0]);
        $each!("untagged", order.references[1]);
        $each!("site", order.contact.site);
        $each!("shipped_at", order.shipped_at);
        $each!("keeps_for", order.keeps_for);
        $each!("signature", order.signature);
        $each!("tags", order.tags);
        $each!("extra", order.extra);
        $each!("flag", true);
        $each!(
            "secret",
            typefence::types::Secret::<String>::from("open sesame")
        );
    };
}

pub(crate) use columns;
