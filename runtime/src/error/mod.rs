//! What is wrong with an input, and where.

mod code;
pub mod echo;
mod errors;
pub(crate) mod passwords;
mod path;
mod problem;
mod single;
pub mod suggest;
pub(crate) mod syntax;

pub use code::Code;
pub use echo::MASK;
pub use errors::Errors;
pub use path::{Path, Segment};
pub(crate) use problem::{Found, Problem, Unit};
pub use single::Error;
