//! What is written: its schema, and a form for storage.

use schemars::Schema;
use serde::{Serialize, Serializer};
use typefence_engine::encode::Secrets;
use typefence_engine::schema;

use crate::boundary::Boundary;
use crate::write;

/// Serializes a value with its secrets in clear, so that it can be stored and read back.
///
/// ```
/// use typefence::{Exposed, prelude::*, serde_json};
///
/// let keys = vec![Secret::from("sk-123")];
/// assert_eq!(serde_json::to_string(&Exposed(&keys))?, r#"["sk-123"]"#);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Debug)]
pub struct Exposed<'a, T>(pub &'a T);

impl<T: Boundary> Serialize for Exposed<'_, T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        write::serialize(self.0, out, Secrets::Exposed)
    }
}

/// The JSON Schema of what is written for a `T`, where [`Boundary::schema`] describes what is read.
///
/// ```
/// use typefence::{prelude::*, serde_json::json};
///
/// #[boundary]
/// struct User {
///     name: Option<String>,
///     #[field(write_only)]
///     password: String,
/// }
///
/// assert_eq!(User::schema().as_value()["required"], json!(["password"]));
/// assert_eq!(typefence::output_schema::<User>().as_value()["required"], json!(["name"]));
/// ```
#[must_use]
pub fn output_schema<T: Boundary>() -> Schema {
    schema::output_root::<T>()
}
