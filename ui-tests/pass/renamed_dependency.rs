pub extern crate typefence as fence;

mod facade {
    pub use fence as inner;
}

#[fence::pattern("[a-z]+", crate = fence)]
struct Name(String);

#[fence::closed_enum(crate = facade::inner)]
enum Level {
    Low,
}

#[fence::boundary(crate = fence)]
struct Record {
    #[cfg(all())]
    name: Name,
    level: Level,
}

fn main() {
    let record = Record::new(RecordFields::new(fence::lit!(Name, "a"), Level::Low));
    assert_eq!(record.unwrap().name.as_str(), "a");
}
