//! Refusing to write a valid value that would be read back as another.

use std::fmt;

use serde::ser::{Error, Serialize, Serializer};

/// Why a write would lose a value. The value is valid, so this is the serializer's error and no
/// problem of ours. It is also a field whose write fails with that error.
#[derive(Clone, Copy)]
pub enum Lost {
    /// The format would drop a null that means something other than an absent key.
    Null,
    /// The `write_only` field of this name does not say whether it is stored.
    WriteOnly(&'static str),
    /// The format has no way to say which keys of a `Change` were sent.
    PartOfValue,
    /// A `Some` holds a value that is written as null.
    NullInSome,
    /// A `serde` field holds a secret, which its own `Serialize` masks.
    MaskedSecret,
    /// A flattened `Some` of the type of this name has no key to write.
    EmptyGroup(&'static str),
    /// A partial value holds a whole one, whose `read_only` field it would refuse to read.
    ReadOnly,
    /// The variant of this name, in an untagged enum, is written as another one is.
    Variant(&'static str),
}

impl Lost {
    #[cold]
    pub fn error<E: Error>(self) -> E {
        E::custom(self)
    }
}

impl fmt::Display for Lost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str(
                "this format has no null, and a key that is left out would be read as another value",
            ),
            Self::WriteOnly(name) => write!(
                f,
                "`{name}` is `write_only`, and would be lost; declare it `write_only(stored)` or `write_only(dropped)`"
            ),
            Self::PartOfValue => {
                f.write_str("this format cannot hold a change to only some keys of a value")
            }
            Self::NullInSome => {
                f.write_str("a `Some` whose value is written as null would be read back as `None`")
            }
            Self::MaskedSecret => f.write_str(
                "a secret inside a `serde` field would be stored as its mask; declare the type that holds it",
            ),
            Self::ReadOnly => f.write_str(
                "a change that holds a `read_only` field would be refused when it is read back",
            ),
            Self::EmptyGroup(name) => write!(
                f,
                "a flattened `Some({name})` that writes no key would be read back as `None`"
            ),
            Self::Variant(name) => write!(
                f,
                "this value of the untagged variant `{name}` would be read back as another variant"
            ),
        }
    }
}

impl Serialize for Lost {
    fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        Err(self.error())
    }
}
