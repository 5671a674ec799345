//! Visiting the scalars of a tree, each with the type that it is bound for.

use crate::model::{Kind, Tagging, Type};
use crate::tree::{Node, Tree};

/// Passes over a value whose type is not certain, so that no text is changed for another's sake.
pub(super) fn scalars(tree: &mut Tree, ty: Type, visit: &mut dyn FnMut(&mut Node, Type)) {
    match tree.node_mut() {
        Node::List(items) => {
            let types = ty.positions().chain(ty.item().into_iter().cycle());
            for (item, ty) in items.iter_mut().zip(types) {
                scalars(item, ty, visit);
            }
        }
        Node::Object(entries) => {
            let payload = tagged_payload(ty, entries);
            for (key, value) in entries {
                if let Some(ty) = member(ty, payload, key) {
                    scalars(value, ty, visit);
                }
            }
        }
        scalar => visit(scalar, ty),
    }
}

fn tagged_payload(ty: Type, entries: &[(String, Tree)]) -> Option<Type> {
    let (Tagging::Internal { tag, .. } | Tagging::Adjacent { tag, .. }) = ty.tagging()? else {
        return None;
    };
    match entries.iter().find(|(key, _)| key == tag)?.1.node() {
        Node::Text(name) => ty.variant(name)?.payload(),
        Node::Integer(int) => ty.variant(&int.to_string())?.payload(),
        Node::Boolean(boolean) => ty.variant(&boolean.to_string())?.payload(),
        _ => None,
    }
}

fn member(ty: Type, payload: Option<Type>, key: &str) -> Option<Type> {
    match ty.tagging() {
        None => ty.member(key),
        Some(Tagging::External) => ty.variant(key)?.payload(),
        Some(Tagging::Internal { .. }) => payload?.member(key),
        Some(Tagging::Adjacent { content, .. }) => payload.filter(|_| key == content),
        Some(_) => common_member(ty, key),
    }
}

/// The scalar that all variants of an untagged enum agree on, among those that may have `key`.
fn common_member(ty: Type, key: &str) -> Option<Type> {
    let payloads = ty.variants().filter_map(|variant| variant.payload());
    let mut members = payloads.filter_map(|payload| match payload.kind() {
        Kind::Any | Kind::Serde | Kind::Union => Some(payload),
        _ => payload.member(key),
    });
    let first = members.next().filter(|first| first.is_scalar())?;
    let is_alike = |other: Type| (other.kind(), other.format()) == (first.kind(), first.format());
    members.all(is_alike).then_some(first)
}
