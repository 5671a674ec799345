//! Reading a response, in which any member may be null or absent.

use serde_json::Value;

use super::error::CallFailure;

/// The text under `key`, which is empty if there is none.
pub(super) fn text<'a>(object: &'a Value, key: &str) -> Result<&'a str, CallFailure> {
    match &object[key] {
        Value::Null => Ok(""),
        Value::String(text) => Ok(text),
        _ => Err(CallFailure::Other(format!(
            "the response's `{key}` is not text"
        ))),
    }
}
