use typefence::agent::TypedAgent;
use typefence::prelude::*;

#[boundary]
struct Review {
    text: String,
}

#[boundary]
struct Complaint {
    text: String,
}

fn rate(agent: &TypedAgent<Review, u8>, complaint: &Complaint) {
    let _ = agent.run_typed(complaint);
}

fn main() {}
