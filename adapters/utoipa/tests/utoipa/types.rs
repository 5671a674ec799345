use std::collections::{BTreeMap, BTreeSet};

use typefence::prelude::*;
use typefence::serde_json::Value;
use typefence::types::{Bytes, Patch};

#[pattern("[A-Z]{3}", impls(typefence_utoipa))]
pub struct Sku(String);

#[closed_enum(rename_all = "lowercase", impls(typefence_utoipa))]
pub enum Size {
    Small,
    Large,
}

#[boundary(impls(typefence_utoipa))]
pub struct Line {
    pub sku: Sku,
    #[field(ge = 1, le = 500)]
    pub count: u32,
}

#[boundary(tag = "kind", rename_all = "lowercase", impls(typefence_utoipa))]
pub enum Payment {
    Cash,
    Card { last: u16, holder: Option<String> },
}

#[boundary(tag = "kind", content = "data", impls(typefence_utoipa))]
pub enum Event {
    Paid(Payment),
    #[variant(other)]
    Unknown(Value),
}

#[boundary(partial, computed(count: usize = |order| order.lines.len()), impls(typefence_utoipa))]
#[rule(when = gift, requires(message))]
pub struct Order {
    pub id: u64,
    pub offset: i64,
    #[field(min_length = 1, max_length = 3)]
    pub lines: Vec<Line>,
    /// How it is paid.
    pub payment: Option<Payment>,
    #[field(default)]
    pub gift: bool,
    pub message: Option<String>,
    #[field(min_length = 4)]
    pub token: Secret,
    #[field(write_only(dropped))]
    pub password: String,
    #[field(gt = 0, lt = 1)]
    pub share: f32,
    pub pair: (Line, Size),
    pub sizes: BTreeSet<Size>,
    #[field(max_length = 2)]
    pub by_sku: BTreeMap<Sku, Event>,
    pub note: Patch<Bytes>,
}

#[boundary(impls(typefence_utoipa))]
pub struct Page<T> {
    pub items: Vec<T>,
    pub next: Option<Box<Page<T>>>,
}

#[boundary(impls(typefence_utoipa))]
pub struct Wrapped(Line);
