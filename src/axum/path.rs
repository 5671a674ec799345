use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde_json::Value;

use super::{Rejection, keys};
use crate::model::{self, Kind};
use crate::tree::{Node, Tree};
use crate::{Boundary, Code, Error, Errors, Mode, Parser, Segment};

/// The parameters of a route, read in [`Mode::Text`]: a struct or a map by name, a tuple by
/// position, and any other type from the only one.
///
/// An invalid parameter gets a 422 under its name, and one that does not decode to UTF-8 a 400. A
/// route that lacks what `T` needs is the server's mistake, and gets a 500.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Path<T>(pub T);

impl<T: Boundary, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = Rejection;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Rejection> {
        let params = RawPathParams::from_request_parts(parts, state).await;
        let params = params.map_err(|rejection| {
            Rejection::new(
                rejection.status(),
                Error::new(Code::Syntax, rejection.body_text()),
            )
        })?;
        parse(&Vec::from_iter(&params)).map(Self)
    }
}

fn parse<T: Boundary>(params: &[(&str, &str)]) -> Result<T, Rejection> {
    let ty = model::of::<T>();
    let parse = |node: Node| Parser::new().mode(Mode::Text).tree::<T>(&node.into());
    let text = |value: &str| Tree::new(Node::Untyped(value.into()));
    let tag_at = |key: &str| {
        let param = params.iter().find(|(name, _)| *name == key);
        Value::from(param.map(|(_, value)| *value))
    };
    let keys = keys::of(ty, &tag_at);
    let is_key = |name: &str| {
        keys.iter()
            .any(|key| key.name == name || key.aliases.contains(&name))
    };
    let takes_any_key = ty.kind() == Kind::Map || ty.rest().is_some();
    // A nested router also passes the parameters of the routes around it.
    let known = params
        .iter()
        .filter(|(name, _)| takes_any_key || is_key(name));
    let parsed = match (ty.kind(), params) {
        (Kind::Struct | Kind::Map, _) => {
            let entries = known.map(|&(name, value)| (name.into(), text(value)));
            parse(Node::Object(entries.collect()))
        }
        (Kind::Tuple, _) if ty.positions().len() == params.len() => {
            let name_of = |path: &[Segment<'_>]| match path {
                [Segment::Index(index)] => Some(params.get(*index)?.0.to_owned()),
                _ => None,
            };
            let items = params.iter().map(|(_, value)| text(value));
            parse(Node::List(items.collect()))
                .map_err(|errors| errors.map(|error| error.renamed(name_of)))
        }
        (Kind::Tuple, _) => return Err(wrong_count(ty.positions().len(), params.len())),
        (_, [(name, value)]) => parse(text(value).into_node()).map_err(|errors| errors.at(name)),
        _ => return Err(wrong_count(1, params.len())),
    };
    parsed.map_err(|errors| {
        if lacks_parameter(&errors, params) {
            route_mismatch(errors)
        } else {
            errors.into()
        }
    })
}

/// An empty parameter is missing too, but that is the sender's doing.
fn lacks_parameter(errors: &Errors, params: &[(&str, &str)]) -> bool {
    let is_in_route = |error: &Error| {
        let first = error.path().segments().next();
        params
            .iter()
            .any(|(name, _)| first == Some(Segment::Key(name)))
    };
    errors
        .iter()
        .any(|error| error.code() == Code::Missing && !is_in_route(error))
}

fn wrong_count(expected: usize, found: usize) -> Rejection {
    let message = format!("the number of parameters must be {expected}, found {found}");
    route_mismatch(Error::new(Code::Length, message).into())
}

fn route_mismatch(errors: Errors) -> Rejection {
    let errors = errors.with_heading("The route does not fit its handler");
    Rejection::new(StatusCode::INTERNAL_SERVER_ERROR, errors)
}
