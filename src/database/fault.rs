//! The problems that several modules report. None shows the value, as it may be secret.

use crate::{Code, Error};

/// An error with the `kind` by which a program can word it again.
pub(super) fn fault(code: Code, kind: &str, message: impl Into<String>) -> Error {
    Error::new(code, message).with_param("kind", kind)
}

pub(super) fn reads_as_another() -> Error {
    let message = "would be read back from the database as another value";
    fault(Code::Type, "reads_as_another", message)
}
