use std::fmt;

use serde::{Serialize, Serializer};

/// The kind of a problem. Codes are stable, while the wording of messages may improve.
///
/// ```
/// use typefence::{Boundary, Code};
///
/// let errors = u8::from_json("256").unwrap_err();
/// assert!(errors.iter().all(|error| error.code() == Code::Range));
/// assert_eq!(Code::Range.as_str(), "range");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Code {
    /// The input is not well-formed.
    Syntax,
    /// A value has the wrong JSON type.
    Type,
    /// A required field is absent.
    Missing,
    /// A key is not a field.
    UnknownField,
    /// A key comes twice.
    DuplicateKey,
    /// Text does not match its pattern.
    Pattern,
    /// A value or a tag is none of those allowed.
    Enum,
    /// Text or a collection is too short or too long.
    Length,
    /// A number is out of bounds.
    Range,
    /// A number is not a multiple of its step.
    MultipleOf,
    /// An item comes twice.
    Unique,
    /// Text is not in its format, such as a date or an address.
    Format,
    /// No variant of an untagged enum is nearest to the value.
    Union,
    /// A rule across fields is broken.
    Rule,
    /// A key or a variable is no longer read.
    Removed,
    /// A function of the user's refused the value.
    Custom,
    /// The input is too large or too deep.
    Limit,
    /// The input stops before its end.
    Truncated,
}

impl Code {
    /// The code as it is serialized, such as `unknown_field`.
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::Type => "type",
            Self::Missing => "missing",
            Self::UnknownField => "unknown_field",
            Self::DuplicateKey => "duplicate_key",
            Self::Pattern => "pattern",
            Self::Enum => "enum",
            Self::Length => "length",
            Self::Range => "range",
            Self::MultipleOf => "multiple_of",
            Self::Unique => "unique",
            Self::Format => "format",
            Self::Union => "union",
            Self::Rule => "rule",
            Self::Removed => "removed",
            Self::Custom => "custom",
            Self::Limit => "limit",
            Self::Truncated => "truncated",
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.as_str())
    }
}
