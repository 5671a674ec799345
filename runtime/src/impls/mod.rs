//! `Wire` for the standard library's types, and for `serde_json::Value`.

pub(crate) mod json;
mod list;
mod map;
mod number;
mod text;
mod tuple;
mod wrappers;
