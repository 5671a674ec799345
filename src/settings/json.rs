//! JSON, with the line of each key and item.

use std::collections::HashSet;
use std::mem;

use serde_json::Value;

use super::fault::fault;
use super::shape::{self, Members};
use crate::model::Type;
use crate::tree::{Node, Origin, Tree};
use crate::{Boundary, Code, Error, Errors};

pub fn parse(text: &str, file: &Origin, ty: Type) -> Result<Node, Errors> {
    // A tree keeps repeated keys, but only our own reader words a fault without quoting.
    let mut node = match serde_json::from_str::<Tree>(text) {
        Ok(tree) => tree.into_node(),
        Err(_) => Tree::from(Value::from_json(text)?).into_node(),
    };
    add_lines(&mut node, &mut lines(text), file);
    let mut repeats = Vec::new();
    find_repeats(&node, ty, false, &mut repeats);
    Errors::collect(repeats).map(|()| node)
}

/// The line on which each key and each item of valid JSON starts. serde_json tells no positions.
fn lines(text: &str) -> impl Iterator<Item = usize> {
    let (mut line, mut is_next, mut is_quoted, mut is_escaped) = (1, false, false, false);
    text.bytes().filter_map(move |byte| {
        if is_quoted {
            is_quoted = is_escaped || byte != b'"';
            is_escaped = !is_escaped && byte == b'\\';
            return None;
        }
        if byte.is_ascii_whitespace() {
            line += usize::from(byte == b'\n');
            return None;
        }
        is_quoted = byte == b'"';
        let starts = mem::replace(&mut is_next, matches!(byte, b'{' | b'[' | b','));
        (starts && !matches!(byte, b'}' | b']')).then_some(line)
    })
}

fn add_lines(node: &mut Node, lines: &mut impl Iterator<Item = usize>, file: &Origin) {
    let mut add = |tree: &mut Tree| {
        let origin = (lines.next()).map_or_else(|| file.clone(), |line| file.with_line(line));
        let mut node = mem::replace(tree.node_mut(), Node::Null);
        add_lines(&mut node, lines, file);
        *tree = Tree::new(node).with_origin(origin);
    };
    match node {
        Node::List(items) => items.iter_mut().for_each(add),
        Node::Object(entries) => entries.iter_mut().for_each(|(_, tree)| add(tree)),
        _ => {}
    }
}

/// A repeated key is a fault of the file, even where a later layer replaces it.
fn find_repeats(node: &Node, ty: Type, is_sensitive: bool, repeats: &mut Vec<Error>) {
    let is_sensitive = is_sensitive || ty.is_sensitive();
    match node {
        Node::List(items) => {
            for (index, item) in items.iter().enumerate() {
                let start = repeats.len();
                find_repeats(item.node(), shape::item(ty, index), is_sensitive, repeats);
                let inner = repeats.split_off(start);
                repeats.extend(inner.into_iter().map(|error| error.at_index(index)));
            }
        }
        Node::Object(entries) => {
            let (members, mut seen) = (Members::of_entries(ty, entries), HashSet::new());
            for (key, tree) in entries {
                let start = repeats.len();
                find_repeats(tree.node(), members.get(key), is_sensitive, repeats);
                if !seen.insert(key) && repeats.len() < Errors::KEPT {
                    let message = "is given more than once";
                    let error = fault(Code::DuplicateKey, "duplicate_key", message);
                    let line = tree.origin().and_then(Origin::line);
                    repeats.push(line.into_iter().fold(error, Error::with_line));
                }
                let inner = repeats.split_off(start).into_iter();
                repeats
                    .extend(inner.map(|error| error.at(shape::shown_key(key, ty, is_sensitive))));
            }
        }
        _ => {}
    }
}
