//! What is known of a serde format.
//!
//! serde tells only whether a format is for people to read. Whether it names its fields and types
//! decides what may be asked of it, and the only sign of that is the name of its error type. That
//! name survives the wrappers and buffers which stand between us and the format.

use std::any::type_name;

use serde::Serializer;

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Json,
    Toml,
    /// A query string or a form.
    Query,
    /// Any other format for people, such as YAML.
    Readable,
    /// CSV, whose rows all have the same columns of text.
    Table,
    /// The segments of a URL's path, which are text.
    Path,
    /// A binary format that names every field and type, such as CBOR.
    Described,
    /// MessagePack, which names types, but may hold a struct as an array.
    Packed,
    /// Any other binary format. It may name nothing, as in postcard.
    Bare,
}

impl Family {
    /// It folds to a constant wherever `is_human_readable` does.
    #[inline(always)]
    pub fn of<Error>(is_human_readable: bool) -> Self {
        let is = |krate: &str| type_name::<Error>().starts_with(krate);
        match is_human_readable {
            _ if is("serde_json::") => Self::Json,
            _ if is("rmp_serde::") => Self::Packed,
            _ if is("ciborium::")
                || is("serde_cbor::")
                || is("minicbor")
                || is("cbor4ii::")
                || is("bson::") =>
            {
                Self::Described
            }
            true if is("toml") => Self::Toml,
            true if is("serde_urlencoded::") || is("serde_qs::") || is("serde_html_form::") => {
                Self::Query
            }
            // Most readers of queries have no error type of their own, and borrow serde's.
            true if is("serde_core::de::value::") => Self::Query,
            true if is("csv::") => Self::Table,
            true if is("axum::") => Self::Path,
            true => Self::Readable,
            false => Self::Bare,
        }
    }

    #[inline(always)]
    pub fn of_writer<S: Serializer>(out: &S) -> Self {
        Self::of::<S::Error>(out.is_human_readable())
    }

    /// Whether a struct may be written as its values alone.
    #[inline(always)]
    pub fn is_positional(self) -> bool {
        matches!(self, Self::Packed | Self::Bare)
    }

    /// Whether it tells a number from text, so that it need not be asked for either.
    #[inline(always)]
    pub fn has_types(self) -> bool {
        matches!(
            self,
            Self::Json | Self::Toml | Self::Described | Self::Packed
        )
    }

    /// Whether it writes a null by leaving its key out.
    #[inline(always)]
    pub fn drops_null(self) -> bool {
        matches!(self, Self::Toml | Self::Query)
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Described | Self::Packed | Self::Bare)
    }
}
