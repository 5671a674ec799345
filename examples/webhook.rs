//! Receives a payment provider's events, and writes back all that it read.
//!
//! `cargo run --example webhook --features webhook [FILE]`

use std::process::ExitCode;

use jiff::Timestamp;
use rust_decimal::Decimal;
use typefence::codec::{AsText, UnixSeconds};
use typefence::prelude::*;
use typefence::serde_json::{Map, Value};

#[pattern("[A-Z]{3}")]
struct Currency(String);

#[boundary]
struct Money {
    #[field(gt = 0, multiple_of = 0.01)]
    amount: Decimal,
    currency: Currency,
}

#[boundary(omit_none)]
struct Charge {
    /// The provider sends it as text, as JavaScript would round so large a number.
    #[field(with = AsText)]
    customer: u64,
    #[field(flatten)]
    price: Money,
    note: Option<String>,
}

#[boundary(tag = "type", content = "data")]
enum Event {
    #[variant(rename = "charge.paid")]
    Paid(Charge),
    #[variant(rename = "charge.refunded")]
    Refunded(Charge),
    /// The provider adds events without notice.
    #[variant(other)]
    Unknown(Value),
}

#[boundary]
struct Envelope {
    #[field(min_length = 1)]
    id: String,
    #[field(with = UnixSeconds, ge = "2020-01-01T00:00:00Z")]
    created: Timestamp,
    #[field(flatten)]
    event: Event,
    #[field(rest)]
    rest: Map<String, Value>,
}

fn summary(event: &Event) -> String {
    let money = |charge: &Charge| format!("{} {}", charge.price.amount, charge.price.currency);
    match event {
        Event::Paid(charge) => format!("customer {} paid {}", charge.customer, money(charge)),
        Event::Refunded(charge) => {
            format!("customer {} got {} back", charge.customer, money(charge))
        }
        Event::Unknown(whole) => format!("kept an event of type {}", whole["type"]),
    }
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let sent = match std::env::args_os().nth(1) {
        Some(path) => {
            std::fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?
        }
        None => include_bytes!("data/events.json").into(),
    };
    let envelopes = Vec::<Envelope>::from_json_bytes(&sent)?;
    for envelope in &envelopes {
        eprintln!("{}: {}", envelope.created, summary(&envelope.event));
    }
    println!("{}", envelopes.to_json()?);
    Ok(())
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
