#![doc = include_str!("../README.md")]

mod format;
mod model;
mod reply;
mod request;
mod tools;

pub use model::RigModel;
pub use tools::tools;
