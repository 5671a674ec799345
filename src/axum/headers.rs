use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};

use super::Rejection;
use super::urlencoded::not_utf8;
use crate::model::{self, Field, Kind, Type};
use crate::tree::{Node, Tree};
use crate::{Boundary, Errors, Mode, Parser, Segment};

/// The headers that a struct has fields for, read in [`Mode::Text`]. All others are ignored.
///
/// A field reads the header of its key, in any case and with `-` for `_`. An invalid header gets a
/// 422 under its name, and one that is not UTF-8 a 400.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Headers<T>(pub T);

impl<T: Boundary, S: Send + Sync> FromRequestParts<S> for Headers<T> {
    type Rejection = Rejection;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Rejection> {
        let ty = model::of::<T>();
        let mut entries = Vec::new();
        for field in ty.wire_fields() {
            let lines = lines(&parts.headers, field)
                .map_err(|errors| Rejection::new(StatusCode::BAD_REQUEST, errors.about(ty)))?;
            let values = values(&lines, field.ty()).into_iter();
            entries.extend(values.map(|value| (field.key().to_owned(), value)));
        }
        let name_of = |path: &[Segment<'_>]| match path {
            [Segment::Key(key)] => Some(header_name(key)),
            _ => None,
        };
        let parser = Parser::new().mode(Mode::Text);
        match parser.tree(&Node::Object(entries).into()) {
            Ok(value) => Ok(Self(value)),
            Err(errors) => Err(errors.map(|error| error.renamed(name_of)).into()),
        }
    }
}

fn header_name(key: &str) -> String {
    key.replace('_', "-").to_ascii_lowercase()
}

/// Each line that was sent under the field's key or one of its aliases.
fn lines(headers: &HeaderMap, field: Field) -> Result<Vec<&str>, Errors> {
    let spellings = field.aliases().iter().copied().chain([field.key()]);
    let mut names: Vec<_> = spellings.map(header_name).collect();
    names.sort();
    names.dedup();
    let mut lines = Vec::new();
    for name in &names {
        for value in headers.get_all(name) {
            lines.push(str::from_utf8(value.as_bytes()).map_err(|_| not_utf8(name))?);
        }
    }
    Ok(lines)
}

/// The lines of a list make one value. Those of another type stay apart, and are reported as repeats.
fn values(lines: &[&str], ty: Type) -> Vec<Tree> {
    let text = |text: &str| Tree::new(Node::Untyped(text.into()));
    if ty.kind() != Kind::List || lines.is_empty() {
        return lines.iter().copied().map(text).collect();
    }
    // HTTP lets a proxy join lines with commas, and has a reader skip empty items (RFC 9110, 5.6.1).
    let items = (lines.iter()).flat_map(|line| line.split(|c| c == ',' && ty.splits()));
    let items = items.map(str::trim).filter(|item| !item.is_empty());
    vec![Node::List(items.map(text).collect()).into()]
}
