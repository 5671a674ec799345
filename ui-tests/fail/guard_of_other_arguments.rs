use std::sync::Arc;

use typefence::prelude::*;
use typefence::tool::{Decision, Tool};

#[boundary]
struct Refund {
    amount: u32,
}

#[boundary]
struct RefundWithReason {
    amount: u32,
    reason: String,
}

async fn refund(args: RefundWithReason) -> Result<u32, String> {
    Ok(args.amount)
}

fn main() {
    let _ = Tool::new("refund", "Refund the customer.", refund)
        .guard(|_: Arc<Refund>| async { Decision::Ask });
}
