use typefence::prelude::*;

#[boundary]
#[serde(deny_unknown_fields)]
struct Report {
    #[serde(rename = "Title")]
    title: String,
    #[schemars(range(min = 1))]
    count: u8,
    #[cfg_attr(all(), field(trim))]
    note: String,
    #[serde(default = "default_host")]
    host: String,
    #[serde(default)]
    tries: u8,
    #[garde(skip)]
    urgent: bool,
}

fn main() {}
