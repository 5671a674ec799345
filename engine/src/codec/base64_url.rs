use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::{URL_SAFE, URL_SAFE_NO_PAD};
use schemars::json_schema;

use super::OutOfRange;
use crate::fields::Codec;
use crate::fields::formats::{TextFormat, wire_format};
use crate::model::{Format, Grammar};
use crate::problem::Reason;

/// Binary data in the base64 of URLs and tokens (RFC 4648, section 5). It is read with or without
/// padding, and written without. It serves `Vec<u8>`, `[u8; N]`, `Bytes` and the like.
///
/// ```
/// use typefence::{codec::Base64Url, prelude::*};
///
/// #[boundary(with = Base64Url)]
/// struct Value(Vec<u8>);
///
/// let value = Value::from_json(r#""-_8=""#)?;
/// assert_eq!(*value, [251, 255]);
/// assert_eq!(value.to_json()?, r#""-_8""#);
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Base64Url;

impl<T: AsRef<[u8]> + TryFrom<Vec<u8>>> Codec<T> for Base64Url {
    type Wire = Base64UrlText;
    type Error = OutOfRange;

    fn decode(text: Base64UrlText) -> Result<T, OutOfRange> {
        text.0.try_into().map_err(|_| OutOfRange::VALUE)
    }

    fn encode(value: &T) -> Base64UrlText {
        Base64UrlText(value.as_ref().into())
    }
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct Base64UrlText(Vec<u8>);

impl TextFormat for Base64UrlText {
    const GRAMMAR: &'static Grammar = &Grammar {
        format: Format::Base64Url,
        example: "aGk",
        keeps_offset: false,
        // The last character's unused bits must be zero.
        keywords: || {
            json_schema!({
                "contentEncoding": "base64url",
                "pattern": "^(?:[A-Za-z0-9_-]{4})*(?:[A-Za-z0-9_-][AQgw](?:==)?|[A-Za-z0-9_-]{2}[AEIMQUYcgkosw048]=?)?$",
            })
        },
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        let engine = if text.ends_with('=') {
            &URL_SAFE
        } else {
            &URL_SAFE_NO_PAD
        };
        engine
            .decode(text)
            .map(Self)
            .map_err(|_| Reason::UnlikeExample)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(URL_SAFE_NO_PAD.encode(&self.0).into())
    }
}

wire_format!(Base64UrlText);
