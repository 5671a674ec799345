//! Moves a problem from its place in the decoded value to its place in what the model wrote.

use super::cursor::{KEY, Mark, SchemaCursor, VALUE};
use crate::tree::{Node, Tree};
use crate::{Code, Error, Segment, echo};

pub(super) fn restate<'t>(mut cursor: SchemaCursor<'t>, mut tree: &'t Tree, error: Error) -> Error {
    let path = error.path().clone();
    let decoded = Vec::from_iter(path.segments());
    let mut written = Vec::new();
    if cursor.mark() == Some(Mark::Wrapper) {
        written.push(Segment::Key(VALUE));
        cursor = cursor.inside(written[0]);
        tree = tree.get(written[0]).unwrap_or(tree);
    }
    // The lengths of both paths after the last step in which they differ.
    let mut changed = (0, written.len());
    for (index, &step) in decoded.iter().enumerate() {
        cursor = cursor.choose(tree);
        let is_last = index + 1 == decoded.len();
        let steps = match (cursor.mark(), step) {
            (Some(Mark::Map), Segment::Key(key)) => entry(tree, key, is_last.then_some(&error)),
            (Some(Mark::Tuple), Segment::Index(position)) => {
                Vec::from_iter(cursor.keys().nth(position).map(Segment::Key))
            }
            _ => vec![step],
        };
        if steps.is_empty() {
            break;
        }
        written.extend(&steps);
        if steps != [step] {
            changed = (index + 1, written.len());
        }
        cursor = steps
            .iter()
            .fold(cursor, |cursor, &step| cursor.inside(step));
        match steps.iter().try_fold(tree, |tree, &step| tree.get(step)) {
            Some(inner) => tree = inner,
            None => break,
        }
    }
    // A step that differs ends in a key, which can stand in for the start of the old path.
    match (&decoded[..changed.0], &written[..changed.1]) {
        (old @ [_, ..], [outer @ .., Segment::Key(key)]) => at_path(
            outer,
            error.renamed(|start| (start == old).then(|| (*key).into())),
        ),
        (_, outer) => at_path(outer, error),
    }
}

/// The steps to the entry that has this key. `error` is the problem, if it is in the entry itself.
fn entry(list: &Tree, key: &str, error: Option<&Error>) -> Vec<Segment<'static>> {
    let Node::List(entries) = list.node() else {
        return Vec::new();
    };
    // A path holds a key as an error may show it.
    let has_key = |entry: &Tree| match entry.get(Segment::Key(KEY)).map(Tree::node) {
        Some(Node::Text(text)) => text == key || echo::clip(&echo::mask_url_passwords(text)) == key,
        _ => false,
    };
    let mut matches = (0..entries.len()).filter(|&index| has_key(&entries[index]));
    let is_repeat = error.is_some_and(|error| error.code() == Code::DuplicateKey);
    let is_in_key = |error: &Error| error.params().get("subject").is_some_and(|it| it == "key");
    let member = if is_repeat || error.is_some_and(is_in_key) {
        KEY
    } else {
        VALUE
    };
    let index = if is_repeat {
        matches.next_back()
    } else {
        matches.next()
    };
    index.map_or_else(Vec::new, |index| {
        vec![Segment::Index(index), Segment::Key(member)]
    })
}

pub(super) fn at_path(path: &[Segment<'_>], error: Error) -> Error {
    path.iter().rfold(error, |error, step| match *step {
        Segment::Key(key) => error.at(key),
        Segment::Index(index) => error.at_index(index),
        _ => error,
    })
}
