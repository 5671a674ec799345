use std::borrow::Cow;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use percent_encoding::percent_decode_str;
use serde::de::value::{self, MapDeserializer};

use super::Rejection;
use crate::{Boundary, Code, Error, Errors, Mode, Parser, model};

/// A query string, read in [`Mode::Text`]. A repeated key makes a list.
///
/// A query that is not a valid `T` gets a 422, and one that does not decode to UTF-8 a 400.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Query<T>(pub T);

impl<T: Boundary, S: Send + Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Rejection;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Rejection> {
        let query = parts.uri.query().unwrap_or_default().replace('+', " ");
        let pairs = (query.split('&').filter(|pair| !pair.is_empty()).map(decode))
            .collect::<Result<Vec<_>, _>>()
            .map_err(|errors| {
                Rejection::new(StatusCode::BAD_REQUEST, errors.about(model::of::<T>()))
            })?;
        let pairs = pairs.iter().map(|(key, value)| (&**key, &**value));
        let source = MapDeserializer::<_, value::Error>::new(pairs);
        Ok(Self(Parser::new().mode(Mode::Text).deserializer(source)?))
    }
}

fn decode(pair: &str) -> Result<(Cow<'_, str>, Cow<'_, str>), Errors> {
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    let text = |encoded, place| {
        let invalid = |_| Error::new(Code::Syntax, "is not valid UTF-8").at(place);
        percent_decode_str(encoded).decode_utf8().map_err(invalid)
    };
    let name = text(key, key)?;
    let value = text(value, &name)?;
    Ok((name, value))
}
