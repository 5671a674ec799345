//! What is wrong with an input and where, as plain data.

mod cause;
mod found;
mod path;
mod reason;
mod single;
pub mod syntax;

pub use cause::{Cause, Syntax, SyntaxFault};
pub use found::Found;
pub use path::{Path, Segment};
pub use reason::Reason;
pub use single::{Details, Problem, Subject, UserFunction};

/// The problems of one pass.
pub struct Problems {
    pub kept: Vec<Problem>,
    /// How many more there were.
    pub omitted: usize,
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        let kept = vec![problem];
        Self { kept, omitted: 0 }
    }
}
