use std::fmt::Display;
use std::str::FromStr;

use crate::fields::Codec;

/// Any type that has `FromStr` and `Display`, as a string.
///
/// ```
/// use typefence::{codec::AsText, prelude::*};
///
/// #[boundary(with = AsText)]
/// struct Value(u64);
///
/// let value = Value::from_json(r#""42""#)?;
/// assert_eq!(*value, 42);
/// assert_eq!(value.to_json()?, r#""42""#);
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AsText;

impl<T: FromStr<Err: Display> + Display> Codec<T> for AsText {
    type Wire = String;
    type Error = T::Err;

    fn decode(text: String) -> Result<T, T::Err> {
        text.parse()
    }

    fn encode(value: &T) -> String {
        value.to_string()
    }
}
