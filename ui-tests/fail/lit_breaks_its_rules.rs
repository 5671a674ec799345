use typefence::prelude::*;

#[pattern(r"^INC-\d+$", trim, uppercase)]
struct IncidentId(String);

#[boundary(ge = 1)]
struct Port(u16);

fn main() {
    let _ = lit!(IncidentId, "INC_1");
    let _ = lit!(IncidentId, " inc-1");
    let _ = lit!(Port, 0);
}
