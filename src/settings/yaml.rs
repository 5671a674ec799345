//! YAML, read so that no plain word silently becomes something else.

use serde::Deserialize;
use serde_saphyr::{DuplicateKeyPolicy, Error as Fault, Options};

use super::shape;
use crate::model::{Kind, Type};
use crate::tree::{Node, Tree};
use crate::{Code, Error};

pub fn parse(text: &str, ty: Type) -> Result<Node, Error> {
    // The default budget bounds aliases, nodes and depth.
    let mut options = Options::default();
    options.with_snippet = false;
    options.duplicate_keys = DuplicateKeyPolicy::Error;
    options.strict_booleans = true;
    options.leading_zero_numbers_as_strings = true;
    options.reject_unsupported_tags = true;
    let node = serde_saphyr::with_deserializer_from_str_with_options(text, options, |yaml| {
        Tree::deserialize(yaml).map(Tree::into_node)
    });
    match node.map_err(|fault| explain(&fault))? {
        Node::Null => Ok(Node::Object(Vec::new())),
        mut node => fit(&mut node, ty).map(|()| node),
    }
}

/// Settles by the type what YAML leaves open: whether `no` is a boolean, and what an empty
/// section is.
fn fit(node: &mut Node, ty: Type) -> Result<(), Error> {
    match (&mut *node, ty.kind()) {
        (Node::Text(text), Kind::Boolean) => *node = Node::Untyped(std::mem::take(text)),
        (Node::List(items), Kind::List) => {
            let item = ty.item().unwrap_or_else(shape::any);
            items
                .iter_mut()
                .try_for_each(|tree| fit(tree.node_mut(), item))?;
        }
        (Node::Object(entries), _) => {
            entries.retain(|(key, node)| {
                let ty = shape::member(ty, key);
                *node.node() != Node::Null || ty.is_nullable() || !shape::is_table(ty)
            });
            for (key, tree) in entries {
                let node = tree.node_mut();
                // `{token:abc}` is one key, which a message about an unknown key would show.
                if let (Node::Null, Some((key, _))) = (&node, key.split_once(':')) {
                    let message = "needs a space after its colon";
                    return Err(Error::new(Code::Syntax, message).at(key));
                }
                fit(node, shape::member(ty, key)).map_err(|error| error.at(key))?;
            }
        }
        _ => {}
    }
    Ok(())
}

fn explain(fault: &Fault) -> Error {
    let cause = match fault.original_error() {
        Fault::Budget { .. }
        | Fault::AliasReplayLimitExceeded { .. }
        | Fault::AliasReplayStackDepthExceeded { .. } => None,
        // The scanner puts whatever it quotes from the source after a colon.
        Fault::ExternalMessage { msg, .. } => msg.split(": ").next(),
        Fault::DuplicateMappingKey { .. } => Some("a key is given more than once"),
        Fault::MultipleDocuments { .. } => Some("a second document starts"),
        Fault::UnknownAnchor { .. } => {
            Some("an alias has no anchor; quote text that starts with *")
        }
        Fault::UnsupportedTag { .. } => Some("a tag is unknown; quote text that starts with !"),
        _ => Some("this cannot be read; if it is text, quote it"),
    };
    let at = (fault.location())
        .map(|at| format!(" at line {}, column {}", at.line(), at.column()))
        .unwrap_or_default();
    match cause {
        Some(cause) => Error::new(Code::Syntax, format!("invalid YAML{at}: {cause}")),
        None => Error::new(
            Code::Limit,
            format!("the YAML nests too deep or expands too far{at}"),
        ),
    }
}
