#![doc = include_str!("../README.md")]

mod dice;
mod draft;
mod draw;
mod fault;
mod given;
mod number;
mod pattern;
mod repair;
mod shrink;
mod strategy;
mod text;

pub use shrink::Shrinker;
pub use strategy::{Invalid, Valid, any, invalid};
