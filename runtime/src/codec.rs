//! Other forms on the wire for a value: a number as text, an instant as a Unix time.
//!
//! A field or a newtype names a [`Codec`] in `with = ..`. It applies inside `Option` and `Patch`.
//! For items and keys, write `each(with = ..)` and `keys(with = ..)`.

pub use typefence_engine::codec::{
    AsText, Base64Url, Codec, Hex, HumanDuration, Millis, OutOfRange, Seconds, UnixMillis,
    UnixSeconds,
};
