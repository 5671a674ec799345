//! Restating the decoder's errors in the terms of whoever set the value.

use super::gather::Gathered;
use super::origin::Origin;
use super::shape;
use super::tree::{Tree, Value};
use crate::model::{Kind, Type};
use crate::tree::Node;
use crate::{Code, Error, Segment};

/// What is known of one path.
struct Trace<'a> {
    /// How many steps of the path a variable stands for, and its name.
    variable: Option<(usize, &'a str)>,
    place: Option<&'a str>,
    /// Whether a file gives a number or a boolean where text belongs.
    lacks_quotes: bool,
}

pub fn restate(error: Error, gathered: &Gathered) -> Error {
    let path = error.path().clone();
    let path: Vec<_> = path.segments().collect();
    let own = trace(&path, gathered);
    let mut error = error.renamed(|other| {
        let (depth, name) = match path.starts_with(other) {
            true => own.variable?,
            false => trace(other, gathered).variable?,
        };
        (depth == other.len()).then(|| name.to_owned())
    });
    if let Some(place) = own.place.filter(|_| error.origin().is_none()) {
        error = error.with_origin(place);
    }
    match (error.code(), own.variable) {
        (Code::Type, _) if own.lacks_quotes => error.with_note("; put it in quotes"),
        (Code::Missing | Code::Rule, Some((_, name))) => match misspelling(name, gathered) {
            Some(stray) => error.with_note(&format!("; is {stray} a misspelling of it?")),
            None => error,
        },
        _ => error,
    }
}

fn trace<'a>(path: &[Segment<'_>], gathered: &'a Gathered) -> Trace<'a> {
    let keys: Vec<_> = (path.iter())
        .map_while(|segment| match segment {
            Segment::Key(key) => Some((*key).to_owned()),
            _ => None,
        })
        .collect();
    let (mut tree, mut ty, mut depth) = (&gathered.tree, gathered.ty, 0);
    for key in &keys {
        let Some(inner) = tree.get(key) else { break };
        (tree, ty, depth) = (inner, shape::member(ty, key), depth + 1);
    }
    let is_given = match (&tree.origin, &tree.value) {
        (Origin::Default, _) => false,
        (_, Value::Leaf(_)) => true,
        (_, Value::Table(_)) => depth == keys.len(),
    };
    let settable = (gathered.variables.at(&keys)).filter(|_| !is_given && gathered.reads_variables);
    let (variable, place) = match (settable, &tree.origin) {
        (Some(variable), _) => (Some((keys.len(), variable.name())), None),
        // Several layers may share the blame for the whole.
        _ if path.is_empty() => (None, None),
        (None, Origin::Variable(sender)) => {
            (Some((sender.depth, &*sender.name)), tree.origin.place())
        }
        (None, origin) => (None, origin.place()),
    };
    Trace {
        variable,
        place,
        lacks_quotes: lacks_quotes(tree, ty),
    }
}

fn lacks_quotes(tree: &Tree, ty: Type) -> bool {
    use Node::{Boolean, Digits, Float, Integer};
    (ty.kind(), ty.format()) == (Kind::Text, None)
        && matches!(
            tree.value,
            Value::Leaf(Boolean(_) | Digits(_) | Float(_) | Integer(_))
        )
}

fn misspelling(name: &str, gathered: &Gathered) -> Option<String> {
    let mut strays = gathered.strays.iter();
    let stray = strays.find(|stray| stray.meant.as_deref() == Some(name))?;
    Some(stray.assignment.label())
}
