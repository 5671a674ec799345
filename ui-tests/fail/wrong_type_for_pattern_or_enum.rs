use typefence::prelude::*;

#[pattern("INC-[0-9]+")]
struct IncidentId(String);

#[pattern("[a-z]+")]
struct Slug(String);

#[closed_enum]
enum Severity {
    High,
}

fn resolve(_: IncidentId, _: Severity) {}

fn main() {
    resolve("INC-1", Severity::High);
    resolve(lit!(Slug, "db"), Severity::High);
    resolve(lit!(IncidentId, "INC-1"), "High");
}
