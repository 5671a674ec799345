use std::time::Duration;

use typefence::codec::Seconds;
use typefence::prelude::*;

// The macro goes by a derive's name, so any will stand in for these.
use std::cmp::Eq as TS;
use std::default::Default as IntoParams;
use std::hash::Hash as ToSchema;

#[boundary(unsealed)]
#[derive(TS)]
struct Timer {
    #[field(with = Seconds)]
    period: Duration,
}

#[boundary(tag = "version")]
#[derive(ToSchema)]
enum Message {
    #[variant(rename = 1)]
    First,
}

#[closed_enum(integer)]
#[derive(IntoParams)]
enum Level {
    #[default]
    Low = 1,
}

fn main() {}
