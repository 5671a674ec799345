use std::fmt;

/// The error of a built-in codec: the value is well formed, but the Rust type cannot hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutOfRange;

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("its type cannot hold it")
    }
}

impl std::error::Error for OutOfRange {}
