use schemars::Schema;
use serde::Deserializer;
use serde_json::Value;
use typefence_engine::encode::Secrets;
use typefence_engine::schema;
use typefence_engine::wire::Wire;

use crate::error::Errors;
use crate::read::ReadOptions;
use crate::write;

/// A type that can cross a boundary: it is parsed, serialized and described from one declaration.
///
/// `#[boundary]`, `#[pattern]` and `#[closed_enum]` implement it, and so does every supported
/// field type. It cannot be implemented by hand.
///
/// ```
/// use typefence::prelude::*;
///
/// let ports = Vec::<u16>::from_json("[80, 443]")?;
/// assert_eq!(ports.to_json()?, "[80,443]");
///
/// let errors = Vec::<u16>::from_json(r#"[70000, "x"]"#).unwrap_err();
/// assert_eq!(errors.len(), 2);
/// # Ok::<(), typefence::Errors>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Boundary` type",
    label = "typefence cannot parse this type",
    note = "mark it with `#[boundary]`, `#[pattern]` or `#[closed_enum]`"
)]
pub trait Boundary: Wire {
    /// Parses JSON text in [`Mode::Strict`](crate::Mode::Strict).
    ///
    /// # Errors
    ///
    /// Every problem in the text.
    fn from_json(text: &str) -> Result<Self, Errors> {
        ReadOptions::DEFAULT.json(text)
    }

    /// Parses JSON that is encoded as UTF-8.
    ///
    /// # Errors
    ///
    /// Every problem in the input.
    fn from_json_bytes(bytes: &[u8]) -> Result<Self, Errors> {
        Self::from_json(ReadOptions::DEFAULT.utf8(bytes, Self::WIRE_TYPE)?)
    }

    /// Parses a JSON value.
    ///
    /// # Errors
    ///
    /// Every problem in the value.
    fn from_value(value: &Value) -> Result<Self, Errors> {
        Self::from_deserializer(value)
    }

    /// Parses any serde format, such as TOML or YAML.
    ///
    /// # Errors
    ///
    /// Every problem in the input, or the format's own complaint.
    fn from_deserializer<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, Errors> {
        ReadOptions::DEFAULT.stream(deserializer)
    }

    /// Writes compact JSON, with secrets masked.
    ///
    /// # Errors
    ///
    /// A value that JSON cannot hold, such as a NaN. A sealed type holds none.
    fn to_json(&self) -> Result<String, Errors> {
        write::to_json(self, Secrets::Masked)
    }

    /// The type's JSON Schema, draft 2020-12.
    #[must_use]
    fn schema() -> Schema {
        schema::root::<Self>()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Wire> Boundary for T {}
