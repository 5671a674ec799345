//! Field types that the standard library lacks.

mod bytes;
mod patch;
mod secret;

pub use bytes::Bytes;
pub use patch::Patch;
pub use secret::{Secret, SecretValue};
