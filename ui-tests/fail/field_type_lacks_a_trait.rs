use std::fmt;
use std::str::FromStr;

use typefence::codec::AsText;
use typefence::prelude::*;

#[derive(Debug, Clone)]
struct Version;

impl FromStr for Version {
    type Err = fmt::Error;

    fn from_str(_: &str) -> Result<Self, fmt::Error> {
        Ok(Self)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Colour;

#[boundary]
struct Release {
    #[field(with = AsText)]
    version: Version,
}

#[boundary]
struct Theme {
    #[field(serde)]
    colour: Colour,
}

fn main() {}
