//! The `key=value&key=value` of a query string or a form.

use axum::http::StatusCode;
use percent_encoding::percent_decode;
use serde::de::value::{self, MapDeserializer};

use super::Rejection;
use crate::model::{self, Kind, Type};
use crate::{Boundary, Code, Error, Errors, Mode, Parser};

pub(super) fn parse<T: Boundary>(encoded: &[u8]) -> Result<T, Rejection> {
    let ty = model::of::<T>();
    let pairs = encoded.split(|&byte| byte == b'&');
    let pairs = pairs
        .filter(|pair| !pair.is_empty())
        .map(|pair| decode_pair(pair, ty))
        .collect::<Result<Vec<_>, _>>()
        .map_err(|errors| Rejection::new(StatusCode::BAD_REQUEST, errors.about(ty)))?;
    let pairs = pairs.iter().map(|(key, value)| (&**key, &**value));
    let source = MapDeserializer::<_, value::Error>::new(pairs);
    Ok(Parser::new().mode(Mode::Text).deserializer(source)?)
}

fn decode_pair(pair: &[u8], ty: Type) -> Result<(String, String), Errors> {
    let mut halves = pair.splitn(2, |&byte| byte == b'=');
    let key = halves.next().unwrap_or_default();
    let name = decode(key).ok_or_else(|| not_utf8(&String::from_utf8_lossy(key)))?;
    let value = match halves.next() {
        Some(value) => decode(value).ok_or_else(|| not_utf8(&name))?,
        // `?verbose` switches on, while `?verbose=` is a field that was left blank.
        None if is_boolean(&name, ty) => "true".to_owned(),
        None => String::new(),
    };
    Ok((name, value))
}

/// Whether a key such as `verbose` or `rows[0][open]` leads to a `bool`.
fn is_boolean(key: &str, ty: Type) -> bool {
    let step = |ty: Type, name: &str| match ty.kind() {
        Kind::List => ty.item(),
        _ => ty.member(name.strip_suffix(']').unwrap_or(name)),
    };
    let target = key.split('[').try_fold(ty, step).or_else(|| ty.member(key));
    target.is_some_and(|ty| ty.kind() == Kind::Boolean)
}

/// Bytes that are not UTF-8 are refused, where most decoders would replace them.
fn decode(encoded: &[u8]) -> Option<String> {
    let space = |&byte: &u8| if byte == b'+' { b' ' } else { byte };
    let spaced: Vec<_> = encoded.iter().map(space).collect();
    String::from_utf8(percent_decode(&spaced).collect()).ok()
}

pub(super) fn not_utf8(place: &str) -> Error {
    Error::new(Code::Syntax, "is not valid UTF-8").at(place)
}
