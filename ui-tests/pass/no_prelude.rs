#![no_implicit_prelude]
#![allow(non_camel_case_types, dead_code)]

struct Result;
struct Option;
struct Some;
struct None;
struct Ok;
struct Err;
struct String;
struct Default;
struct bool;
struct str;
struct usize;
struct i128;
mod core {}
mod std {}
mod serde {}

#[::typefence::pattern(r"\w+", trim, example = "a", safe_as(path_segment))]
struct Name(::std::string::String);

#[::typefence::closed_enum(integer)]
enum Level {
    Low = 1,
}

const LEAST: u8 = 1;

#[::typefence::boundary(ge = LEAST, default = 2, display)]
struct Count(u8);

#[::typefence::boundary(fields_derive(Default))]
#[rule(when = level == Level::Low && !flag, requires(name))]
#[rule(holds = *count > 0)]
struct Record {
    name: ::std::option::Option<Name>,
    #[field(default = 1)]
    level: Level,
    #[field(default)]
    count: Count,
    #[field(default, alias = "f")]
    flag: ::std::primitive::bool,
    #[field(each(le = 3))]
    items: ::std::vec::Vec<u8>,
}

#[::typefence::boundary(tag = "t")]
enum Tagged {
    A(Record),
    B { n: u8 },
    C,
}

#[::typefence::boundary]
enum External {
    A(u8, u8),
    B { n: u8 },
    C,
}

fn main() {
    ::std::assert_eq!(::typefence::lit!(Name, "a").as_str(), "a");
    let parsed = <Tagged as ::typefence::Boundary>::from_json(r#"{"t":"A","name":"a","items":[]}"#);
    ::std::assert!(parsed.is_ok());
}
