//! What is wrong with an input and where, as plain data.

mod cause;
mod found;
mod path;
mod problems;
mod reason;
pub mod relay;
mod single;
pub mod syntax;

pub use cause::{Cause, Syntax, SyntaxFault};
pub use found::Found;
pub use path::{Path, Segment};
pub use problems::Problems;
pub use reason::Reason;
pub use single::{Details, Problem, Subject, UserFunction};
