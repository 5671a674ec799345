use typefence::prelude::*;

#[pattern(r"[\w.-]+", safe_as(path_segment))]
struct Name(String);

#[pattern(r"[a-z]+(?:\s[a-z]+)?", trim, safe_as(shell_word, header_value))]
struct Words(String);

#[pattern(r"[a-z\u3164]+", safe_as(url_segment))]
struct Invisible(String);

#[pattern(r"(?i)[a-z]+", min_length = 2, subset_of = "[a-z]+")]
struct AnyCase(String);

const LEAST: usize = 1;

#[pattern(r"[a-z]*", min_length = LEAST, safe_as(path_segment))]
struct ByConstant(String);

#[pattern(r"[a-z/]+", normalize = |text| text.replace('/', ""), safe_as(path_segment))]
struct ByFunction(String);

#[pattern(r"[a-z]*", min_length = 1_000_000, safe_as(path_segment))]
struct TooLarge(String);

#[closed_enum(safe_as(path_segment), subset_of = "[a-z/]+")]
enum Format {
    #[variant(rename = "text/plain")]
    Text,
    #[variant(other)]
    Other,
}

fn main() {}
