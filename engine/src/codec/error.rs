use std::fmt;

/// The error of a built-in codec: the value is well formed, but the Rust type cannot hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfRange(&'static str);

impl OutOfRange {
    pub(super) const VALUE: Self = Self("is beyond what its type can hold");
    /// The usual cause is a time in milliseconds.
    pub(super) const SECONDS: Self =
        Self("is too far from 1970; it must count seconds, not milliseconds");
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for OutOfRange {}
