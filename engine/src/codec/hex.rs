use std::borrow::Cow;

use schemars::json_schema;

use super::OutOfRange;
use crate::fields::Codec;
use crate::fields::formats::{TextFormat, wire_format};
use crate::model::{Format, Grammar};
use crate::problem::Reason;

/// Binary data as hexadecimal digits, read in either case and written in lower case. It serves
/// `Vec<u8>`, `[u8; N]`, `Bytes` and the like.
///
/// ```
/// use typefence::{codec::Hex, prelude::*};
///
/// #[boundary(with = Hex)]
/// struct Value([u8; 2]);
///
/// let value = Value::from_json(r#""00ff""#)?;
/// assert_eq!(*value, [0, 255]);
/// assert_eq!(value.to_json()?, r#""00ff""#);
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hex;

impl<T: AsRef<[u8]> + TryFrom<Vec<u8>>> Codec<T> for Hex {
    type Wire = HexText;
    type Error = OutOfRange;

    fn decode(text: HexText) -> Result<T, OutOfRange> {
        text.0.try_into().map_err(|_| OutOfRange::VALUE)
    }

    fn encode(value: &T) -> HexText {
        HexText(value.as_ref().into())
    }
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct HexText(Vec<u8>);

impl TextFormat for HexText {
    const GRAMMAR: &'static Grammar = &Grammar {
        format: Format::Hex,
        example: "00ff",
        keeps_offset: false,
        keywords: || json_schema!({ "contentEncoding": "base16", "pattern": "^(?:[0-9A-Fa-f]{2})*$" }),
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        let digit = |byte: u8| char::from(byte).to_digit(16);
        let byte = |pair: &[u8]| u8::try_from(digit(pair[0])? << 4 | digit(*pair.get(1)?)?).ok();
        let bytes: Option<_> = text.as_bytes().chunks(2).map(byte).collect();
        bytes.map(Self).ok_or(Reason::UnlikeExample)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        let digits = self.0.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        Ok(digits
            .filter_map(|digit| char::from_digit(digit.into(), 16))
            .collect())
    }
}

wire_format!(HexText);
