//! `safe_as(..)` and `subset_of` in declarations. That a claim compiles is half of each test.

use typefence::prelude::*;
use typefence::safe::{HeaderValue, PathSegment, ShellWord, UrlSegment};

#[pattern(
    r"[a-z0-9]+(?:-[a-z0-9]+)*",
    trim,
    lowercase,
    safe_as(path_segment, url_segment, shell_word, header_value),
    subset_of = r"[\w-]+"
)]
struct Slug(String);

#[closed_enum(
    rename_all = "kebab-case",
    ignore_case,
    safe_as(path_segment),
    subset_of = "[a-z-]+"
)]
enum Folder {
    #[variant(alias = "..")]
    ParentFolder,
    #[variant(other)]
    Unknown,
}

fn segment(text: &dyn PathSegment) -> &str {
    text.as_str()
}

#[test]
fn a_path_segment_joins_a_path() {
    let path = std::path::Path::new("a").join(Folder::ParentFolder);
    let path = path.join(Slug::new("b").unwrap());
    assert_eq!(path.to_str(), Some("a/parent-folder/b"));
}

#[test]
fn one_as_str_serves_every_trait() {
    fn anywhere(text: &(impl PathSegment + UrlSegment + ShellWord + HeaderValue)) -> &str {
        text.as_str()
    }
    assert_eq!(anywhere(&Slug::new(" Disk-Full ").unwrap()), "disk-full");
}

#[test]
fn an_enum_gives_its_name_whatever_it_was_read_from() {
    let read = |text: &str| text.parse::<Folder>().unwrap();
    assert_eq!(segment(&read("..")), "parent-folder");
    assert_eq!(segment(&read("PARENT-folder")), "parent-folder");
    assert_eq!(segment(&read("../../etc/passwd")), "unknown");
}

#[test]
fn an_integer_enum_gives_its_name() {
    #[closed_enum(integer, safe_as(path_segment))]
    enum Sign {
        Minus = -1,
    }
    assert_eq!(segment(&Sign::from_json("-1").unwrap()), "Minus");
}

#[test]
fn lengths_count() {
    #[pattern(r"[a-z]*", min_length = 1, safe_as(path_segment))]
    struct NotEmpty(String);

    #[pattern(r"[a-z.]*", min_bytes = 3, safe_as(url_segment))]
    struct NoDotSegment(String);

    #[pattern(r"[a-z]{1,3}(?:[a-z]{3}/)?", max_length = 4, safe_as(path_segment))]
    struct Short(String);

    #[pattern(r"\p{L}", max_bytes = 1, safe_as(shell_word))]
    struct Ascii(String);

    assert!(NotEmpty::new("").is_err());
    assert!(NoDotSegment::new("..").is_err());
    assert!(Short::new("abcd/").is_err());
    assert!(Ascii::new("é").is_err());
}

#[test]
fn normalizers_count_even_after_a_function() {
    fn spoil(text: &str) -> String {
        format!(" {}\t", text.to_uppercase())
    }

    #[pattern(r"[ -~]*", trim, lowercase, normalize = spoil, safe_as(header_value), subset_of = "[^A-Z]*")]
    struct Agent(String);

    assert_eq!(Agent::new("Curl 8").unwrap().as_str(), "curl 8");
}

#[test]
fn lookaheads_case_and_unicode_classes_count() {
    #[pattern(r"(?!.*\.$)[\p{L}\d.]+", safe_as(path_segment))]
    struct FileName(String);

    #[pattern(r"(?i)[ks]+", safe_as(url_segment))]
    struct Letters(String);

    assert_eq!(segment(&lit!(FileName, "größe.txt")), "größe.txt");
    assert!(FileName::new("..").is_err());
    assert!(Letters::new("\u{212A}").is_err());
}
