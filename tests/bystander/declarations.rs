//! Each kind of declaration, with and without generics.

use typefence::prelude::*;

#[pattern("[a-z]+", trim)]
pub struct Slug(String);

#[closed_enum]
pub enum Colour {
    Red,
    Blue,
}

#[closed_enum(integer)]
pub enum Level {
    Low = 1,
    High = 2,
}

#[boundary(ge = 1)]
pub struct Port(u16);

#[boundary(min_length = 1)]
pub struct NonEmpty<T>(Vec<T>);

#[boundary(env_prefix = "APP_")]
pub struct Listener {
    pub name: Slug,
    #[field(default = 80)]
    pub port: Port,
    pub key: Option<Secret>,
}

#[boundary]
pub struct Page<T> {
    pub items: Vec<T>,
}

#[boundary(tag = "kind")]
pub enum Command {
    Stop,
    Listen(Listener),
}

#[boundary(ge = 1, sqlite = false)]
pub struct RowId(u32);

#[pattern("[a-z]+", sqlite = false)]
pub struct Table(String);

#[closed_enum(sqlite = false)]
pub enum Order {
    Up,
    Down,
}
