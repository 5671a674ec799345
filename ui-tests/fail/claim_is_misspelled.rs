use typefence::prelude::*;

#[pattern("[a-z]+", safe_as(path_segmnt, sql, shell_word, shell_word), subset_of = "[a-z")]
struct Name(String);

#[boundary]
struct File {
    #[field(pattern = "[a-z]+", safe_as(path_segment))]
    name: String,
}

fn main() {}
