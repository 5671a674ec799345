use typefence::agent::{Outcome, Run};

fn stars(run: Run<u8>) -> u8 {
    match run.into_outcome() {
        Outcome::Parsed(stars) => stars,
    }
}

fn main() {}
