use typefence::prelude::*;

fn main() {
    println!("{}", Secret::from("hunter2"));
}
