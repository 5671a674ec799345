//! Writing values out through serde.

mod compound;
mod keys;
mod lost;
mod sink;

pub(crate) use compound::{is_empty, write_array, write_single, write_struct, write_varying};
pub(crate) use keys::{refuse_taken_keys, taken_keys};
pub use lost::Lost;
pub use sink::{PutFields, Secrets, Sink};

use serde::Deserialize;
use serde::ser::{Error, Serialize, Serializer};
use serde_json::Value;

use crate::json::Writer;
use crate::problem::Cause;
use crate::serde_format::{SerdeFormat, is_our_writer};

/// The serializer's error for a value that has no wire form. It has neither words nor a path:
/// whoever began the write gets both by checking the value.
#[cold]
pub fn unwritable<E: Error>(cause: &Cause) -> E {
    E::custom(cause.code())
}

/// Refuses to write a null that differs from an absent key, if the format would drop it.
#[inline(always)]
pub fn keep_null<S: Serializer>(out: &S) -> Result<(), S::Error> {
    if SerdeFormat::of_writer(out).capabilities().drops_null {
        return Err(Lost::Null.error());
    }
    Ok(())
}

/// Whether the value's JSON is `null`. Longer text overflows the buffer, which ends the write
/// early.
pub(crate) fn writes_null(value: &impl Serialize) -> bool {
    let mut text = [0; 4];
    serde_json::to_writer(&mut text[..], value).is_ok() && text == *b"null"
}

/// Goes through text, so that a foreign `f32` keeps its short digits instead of being widened.
pub(crate) fn to_value(value: &impl Serialize) -> serde_json::Result<Value> {
    fn parse(text: &str) -> serde_json::Result<Value> {
        let mut json = serde_json::Deserializer::from_str(text);
        json.disable_recursion_limit();
        Value::deserialize(&mut json)
    }
    parse(&serde_json::to_string(value)?)
}

/// Writes compact JSON. The value must be of a boundary type.
#[inline]
pub fn to_json(value: &impl Serialize) -> serde_json::Result<String> {
    Writer::write(value)
}

/// Writes a value through its own serde impl, which may make calls that our writer does not take.
pub(crate) fn write_foreign<S: Serializer>(
    value: &impl Serialize,
    out: S,
) -> Result<S::Ok, S::Error> {
    if is_our_writer::<S>() {
        out.serialize_newtype_struct("", value)
    } else {
        value.serialize(out)
    }
}
