//! JSON, with the line of each key and item. It may have comments and trailing commas.

use std::collections::HashSet;
use std::mem;
use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::fault::fault;
use super::members::Members;
use super::shape;
use super::source::Lines;
use crate::model::Type;
use crate::tree::{Node, Origin, Tree};
use crate::{Code, Error, Errors, Parser};

pub fn parse(text: &str, file: &Origin, ty: Type) -> Result<Node, Errors> {
    let Offsets { starts, non_json } = Offsets::of(text);
    // Our own reader keeps repeated keys and every digit, and words a fault without quoting.
    let mut node = Parser::new().json_tree(&blank(text, non_json))?.into_node();
    let lines = Lines::new(text, file);
    add_origins(
        &mut node,
        &mut starts.into_iter().map(|start| lines.origin(start)),
    );
    let mut repeats = Vec::new();
    find_repeats(&node, ty, false, &mut repeats);
    Errors::collect(repeats).map(|()| node)
}

/// Offsets in the text, as far as it can be split into tokens. They come from jsonc-parser, since
/// our own scanner takes no comments.
#[derive(Default)]
struct Offsets {
    /// Where each key and each item starts.
    starts: Vec<usize>,
    /// The comments, and each comma that only a closing bracket follows.
    non_json: Vec<Range<usize>>,
}

impl Offsets {
    fn of(text: &str) -> Self {
        let mut offsets = Self::default();
        let mut scanner = Scanner::new(text, &ScannerOptions::default());
        let mut expects_member = false;
        let mut comma_after_member = None;
        while let Ok(Some(token)) = scanner.scan() {
            let span = scanner.token_start()..scanner.token_end();
            match token {
                Token::CommentLine(_) | Token::CommentBlock(_) => {
                    offsets.non_json.push(span);
                    continue;
                }
                Token::CloseBrace | Token::CloseBracket => {
                    offsets.non_json.extend(comma_after_member)
                }
                _ if expects_member => offsets.starts.push(span.start),
                _ => {}
            }
            comma_after_member = (token == Token::Comma && !expects_member).then_some(span);
            expects_member = matches!(token, Token::OpenBrace | Token::OpenBracket | Token::Comma);
        }
        offsets
    }
}

/// The text with spaces for these spans, so that all else keeps its line and column.
fn blank(text: &str, mut spans: Vec<Range<usize>>) -> String {
    spans.sort_by_key(|span| span.start);
    let mut plain = String::with_capacity(text.len());
    let mut copied = 0;
    for span in spans {
        plain.push_str(&text[copied..span.start]);
        copied = span.end;
        plain.extend(text[span].chars().map(|c| if c == '\n' { c } else { ' ' }));
    }
    plain + &text[copied..]
}

fn add_origins(node: &mut Node, origins: &mut impl Iterator<Item = Origin>) {
    let mut add = |tree: &mut Tree| {
        let origin = origins.next();
        let mut node = mem::replace(tree.node_mut(), Node::Null);
        add_origins(&mut node, origins);
        *tree = origin.into_iter().fold(Tree::new(node), Tree::with_origin);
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
            let members = Members::of_entries(ty, entries);
            let mut seen = HashSet::new();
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
