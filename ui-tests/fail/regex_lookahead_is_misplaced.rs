use typefence::prelude::*;

#[pattern("[a-z]+(?=[0-9]).")]
struct Middle(String);

#[pattern("((?!admin).)*")]
struct Repeated(String);

#[pattern("(?<!a)b")]
struct Behind(String);

#[pattern("(?=.*[0-9])")]
struct Alone(String);

fn main() {}
