//! Recognizing a format, or one of its parts, by the name of a type.
//!
//! Each test folds to a constant in an optimized build. No other module decides anything by a
//! type's name.

use std::any::type_name;

use serde::{Deserializer, Serializer};

use super::SerdeFormat;
use crate::json::Writer;

impl SerdeFormat {
    /// The format that typefence takes this deserializer for.
    ///
    /// ```
    /// use typefence::{SerdeFormat, serde_json::json};
    ///
    /// assert_eq!(SerdeFormat::of(&json!(1)), SerdeFormat::Json);
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn of<'de, D: Deserializer<'de>>(deserializer: &D) -> Self {
        Self::of_error::<D::Error>(deserializer.is_human_readable())
    }

    #[inline(always)]
    pub(crate) fn of_writer<S: Serializer>(out: &S) -> Self {
        Self::of_error::<S::Error>(out.is_human_readable())
    }

    /// The error type is used because it survives the wrappers and buffers around a format.
    #[inline(always)]
    fn of_error<E>(is_human_readable: bool) -> Self {
        let is = |prefix: &str| type_name::<E>().starts_with(prefix);
        if is("serde_json::") {
            Self::Json
        } else if is("rmp_serde::") {
            Self::MessagePack
        } else if is("ciborium::")
            || is("serde_cbor::")
            || is("minicbor")
            || is("cbor4ii::")
            || is("bson::")
        {
            Self::Cbor
        } else if !is_human_readable {
            Self::OtherBinary
        } else if is("toml") {
            Self::Toml
        } else if is("serde_saphyr::") {
            Self::Yaml
        } else if is("serde_urlencoded::") || is("serde_qs::") || is("serde_html_form::")
            // Most readers of queries have no error type of their own, and borrow serde's.
            || is("serde_core::de::value::")
        {
            Self::Query
        } else if is("csv::") {
            Self::Csv
        } else if is("axum::") {
            Self::UrlPath
        } else {
            Self::OtherText
        }
    }
}

/// Whether `D` holds the keys that are left over for a `#[serde(flatten)]` field.
#[inline(always)]
pub(crate) fn is_flatten_buffer<D>() -> bool {
    let name = type_name::<D>();
    name.starts_with("serde::") && name.contains("::FlatMapDeserializer")
}

/// Whether `D`, which is one of serde_json's deserializers, reads the key of an object.
#[inline(always)]
pub(crate) fn is_json_key<D>() -> bool {
    let name = type_name::<D>();
    !name.starts_with("&") && name.contains("::MapKey")
}

/// Whether `D` is serde_json's reader of text. Unlike a `Value` or a buffer, it has every digit.
#[inline(always)]
pub(crate) fn is_json_text<D>() -> bool {
    type_name::<D>().starts_with("&mut serde_json::de::Deserializer")
}

/// Whether `M` is an object that serde_json's reader of text has opened.
#[inline(always)]
pub(crate) fn is_json_text_map<M>() -> bool {
    type_name::<M>().starts_with("serde_json::de::")
}

/// Whether `D` is the wrapper that notes the path to each value of a `serde` field.
#[inline(always)]
pub(crate) fn tracks_path<D>() -> bool {
    type_name::<D>().starts_with("serde_path_to_error::")
}

/// Whether `S` is our own JSON writer.
#[inline(always)]
pub(crate) fn is_our_writer<S>() -> bool {
    type_name::<S>() == type_name::<&mut Writer>()
}
