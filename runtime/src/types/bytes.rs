use std::borrow::Cow;
use std::ops::Deref;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use schemars::json_schema;
use typefence_engine::fields::formats::{TextFormat, wire_format};
use typefence_engine::model::{Format, Grammar};
use typefence_engine::problem::Reason;

/// Binary data, which the wire holds as standard base64 with padding (RFC 4648).
///
/// `max_length` counts the characters of that base64, and `max_bytes` counts the data.
///
/// ```
/// use typefence::{Boundary, types::Bytes};
///
/// let bytes = Bytes::from_json(r#""aGk=""#)?;
/// assert_eq!(&*bytes, b"hi");
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bytes(pub(super) Vec<u8>);

impl Bytes {
    /// Wraps the data.
    pub fn new(data: impl Into<Vec<u8>>) -> Self {
        Self(data.into())
    }

    /// Unwraps the data.
    #[must_use]
    pub fn into_vec(self) -> Vec<u8> {
        self.0
    }

    /// The data as the wire holds it.
    #[must_use]
    pub fn to_base64(&self) -> String {
        STANDARD.encode(&self.0)
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(data: Vec<u8>) -> Self {
        Self(data)
    }
}

impl From<&[u8]> for Bytes {
    fn from(data: &[u8]) -> Self {
        Self::new(data)
    }
}

impl From<Bytes> for Vec<u8> {
    fn from(bytes: Bytes) -> Self {
        bytes.0
    }
}

impl TextFormat for Bytes {
    const GRAMMAR: &'static Grammar = &Grammar {
        format: Format::Base64,
        example: "aGk=",
        keeps_offset: false,
        // The last character's unused bits must be zero.
        keywords: || {
            json_schema!({
                "contentEncoding": "base64",
                "pattern": "^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/][AQgw]==|[A-Za-z0-9+/]{2}[AEIMQUYcgkosw048]=)?$",
            })
        },
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        STANDARD
            .decode(text)
            .map(Self)
            .map_err(|_| Reason::UnlikeExample)
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Some(bytes.into())
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(self.to_base64().into())
    }
}

wire_format!(Bytes);
crate::__wire_impls!([] Bytes where []);
