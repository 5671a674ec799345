//! One declaration of each kind, so that `api/generated.txt` can list what the macros give it.

use typefence::prelude::*;

#[pattern("[a-z]+")]
pub struct Pattern(String);

#[closed_enum]
pub enum ClosedEnum {
    Only,
}

#[boundary(display, default = 1)]
pub struct Newtype(u8);

#[boundary]
pub struct Struct {
    pub required: u8,
    pub optional: Option<u8>,
}

#[boundary]
pub enum Union {
    Only(u8),
}
