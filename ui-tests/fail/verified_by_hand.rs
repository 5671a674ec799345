use typefence::prelude::*;
use typefence::Verified;

#[boundary]
struct Answer {
    quote: String,
}

fn publish(_: Verified<Answer>) {}

fn main() {
    let answer = Answer::from_json("{}").unwrap();
    publish(Verified(answer.clone()));
    publish(answer);
}
