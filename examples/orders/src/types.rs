//! Every type that crosses a boundary.

use jiff::Timestamp;
use rust_decimal::Decimal;
use typefence::prelude::*;
use typefence::types::Email;
use uuid::Uuid;

/// The code of a product.
#[pattern(r"^[A-Z]{3}-[0-9]{1,6}$", example = "TEA-1")]
pub struct Sku(String);

/// How far an order has come.
#[closed_enum(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Status {
    Open,
    Paid,
    Shipped,
    Cancelled,
}

/// Some units of one product.
#[boundary]
pub struct Line {
    /// What is ordered.
    pub sku: Sku,
    /// How many units.
    #[field(ge = 1, le = 1000, default = 1)]
    pub quantity: u16,
    /// The price of one unit, in cents.
    #[field(le = 100_000_000)]
    pub unit_cents: u32,
}

/// How an order reaches its customer.
#[boundary(tag = "kind", rename_all = "lowercase")]
pub enum Delivery {
    /// The customer comes for it.
    Pickup,
    /// It is sent by post.
    Post(Address),
}

/// Where to send a parcel.
#[boundary]
pub struct Address {
    /// The street, the town and all else.
    #[field(min_length = 1, max_length = 200)]
    pub address: String,
    /// The code of the country.
    #[field(pattern = "[A-Z]{2}", example = "GB")]
    pub country: String,
}

/// All that a client says about an order.
#[boundary(partial, impls(typefence_utoipa))]
#[rule(when = status == Status::Shipped, requires(tracking_code))]
pub struct Details {
    /// Who ordered it.
    pub customer: Email,
    /// What they ordered.
    #[field(min_length = 1, max_length = 20)]
    pub lines: Vec<Line>,
    /// How it reaches them.
    pub delivery: Delivery,
    /// How far it has come.
    #[field(default = "open")]
    pub status: Status,
    /// The carrier's code, which a shipped order must have.
    #[field(pattern = "[A-Z0-9]{8,30}")]
    pub tracking_code: Option<String>,
    /// A note from the customer.
    #[field(max_length = 500)]
    pub note: Option<String>,
}

/// An order that has been placed.
#[boundary(computed(total: Decimal = total), impls(typefence_sqlx, typefence_utoipa))]
pub struct Order {
    /// Its identity.
    pub id: Uuid,
    /// When it was placed.
    pub placed: Timestamp,
    /// What the client said.
    #[field(flatten)]
    pub details: Details,
}

fn total(order: &OrderFields) -> Decimal {
    let cents = |line: &Line| i64::from(line.quantity) * i64::from(line.unit_cents);
    Decimal::new(order.details.lines.iter().map(cents).sum(), 2)
}

/// Which order a request is about.
#[boundary]
pub struct Key {
    /// The order's identity.
    pub id: Uuid,
}

/// Which orders to list. The newest come first.
#[boundary(impls(typefence_utoipa))]
pub struct Filter {
    /// Only the orders of this customer.
    pub customer: Option<Email>,
    /// Only the orders that have come this far.
    pub status: Option<Status>,
    /// Only the orders that were placed at this time or later.
    pub since: Option<Timestamp>,
    /// The most orders to list.
    #[field(ge = 1, le = 100, default = 20)]
    pub limit: u8,
    /// How many to pass over first.
    #[field(default)]
    pub offset: u32,
}
