//! Turning values into parameters.

use rusqlite::types::Value;
use serde_json::Value as Json;

use super::cell;
use crate::model::{self, Kind};
use crate::tree::Tree;
use crate::types::Bytes;
use crate::{Boundary, Code, Error, Errors};

/// The SQLite value that reads back as `value`. A secret gives its real content.
///
/// Patterns, closed enums and newtypes bind as they are. This serves every other type.
///
/// ```
/// use typefence::sqlite::{self, rusqlite::types::Value};
///
/// assert_eq!(sqlite::to_value(&vec![true, false])?, Value::Text("[true,false]".into()));
/// assert!(sqlite::to_value(&u64::MAX).is_err());
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// A value that SQLite cannot hold, such as a NaN or an integer above `i64::MAX`.
pub fn to_value<T: Boundary>(value: &T) -> Result<Value, Errors> {
    let ty = model::of::<T>();
    let refuse = |code, message: &str| Err(Errors::from(Error::new(code, message)).about(ty));
    let stored = match Tree::exposed(value)?.into_json() {
        Json::Null => Value::Null,
        any if ty.kind() == Kind::Any => Value::Text(any.to_string()),
        base64 if cell::is_blob(ty) => Value::Blob(Bytes::from_value(&base64)?.into_vec()),
        Json::Bool(flag) => Value::Integer(flag.into()),
        Json::Number(number) => match (number.as_i64(), number.as_f64()) {
            (Some(int), _) => Value::Integer(int),
            (None, Some(float)) if number.is_f64() => Value::Real(float),
            _ => return refuse(Code::Range, "is too large for a SQLite integer"),
        },
        Json::String(text) => Value::Text(text),
        container => Value::Text(container.to_string()),
    };
    if cell::is_mixed(ty) && cell::from_value::<T>((&stored).into()).as_ref() != Ok(value) {
        return refuse(
            Code::Type,
            "would be read back from SQLite as another value",
        );
    }
    Ok(stored)
}
