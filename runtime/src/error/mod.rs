//! What is wrong with an input, and where.

mod errors;
mod json;
mod single;

pub use errors::Errors;
pub use single::Error;
