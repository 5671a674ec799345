//! How much of a field a rule's expression can depend on.

use std::collections::{HashSet, VecDeque};

use serde_json::{Map, Value};

use crate::compat::annotation;
use crate::model::{Field, Type};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    /// Only its length, or whether it is there.
    Outline,
    /// Only what it is equal to.
    Equality,
    /// The number that `as` makes of it.
    Cast,
    /// Anything, and so its order too.
    Any,
}

impl Use {
    /// Judges by the code before and after the field. A use that is not clearly narrower counts as
    /// `Any`.
    pub(super) fn of(before: &str, after: &str) -> Self {
        let follows = |starts: &[&str]| starts.iter().any(|start| after.starts_with(start));
        let precedes = |ends: &[&str]| {
            let before = before.trim_end_matches(['*', '&']);
            ends.iter().any(|end| before.ends_with(end))
        };
        let ends = after.is_empty() || follows(&[")", " && ", " || "]);
        let is_matched = precedes(&["matches!("]) && follows(&[", "]) && !after.contains(" if ");
        let member =
            after.trim_start_matches(|c: char| c == '.' || c == '_' || c.is_alphanumeric());
        if follows(&[".len()", ".is_empty()", ".is_some()", ".is_none()"]) {
            Self::Outline
        } else if member.starts_with(" as ") {
            Self::Cast
        } else if member.starts_with(" == ")
            || member.starts_with(" != ")
            || precedes(&[" == ", " != "]) && ends
            || is_matched
            || follows(&[".contains(", ".contains_key("])
        {
            Self::Equality
        } else {
            Self::Any
        }
    }
}

/// The order of the variants or fields of each type inside a field, by the path to its first use.
/// `after` is the code that follows the field.
pub(super) fn orders(ty: Type, after: &str) -> Map<String, Value> {
    let mut orders = Map::new();
    let mut seen = HashSet::new();
    let mut pending = VecDeque::from([(String::new(), ty)]);
    while let Some((path, ty)) = pending.pop_front() {
        if ty.id().is_some_and(|id| !seen.insert(id)) {
            continue;
        }
        let mut names: Vec<_> = ty
            .variants()
            .map(|it| annotation::key_of(&it.value()))
            .collect();
        // Code that picks fields out of a struct does not compare the struct as a whole.
        let is_picked = |field: Field| after.starts_with('.') && picks(after, field.name());
        if !ty.fields().any(is_picked) {
            names.extend(ty.wire_fields().map(|field| field.key().to_owned()));
        }
        let mut inner = |step: &str, ty| pending.push_back((format!("{path}{step}"), ty));
        for field in ty.wire_fields() {
            inner(&format!(".{}", field.key()), field.ty());
        }
        for variant in ty.variants() {
            if let Some(payload) = variant.payload() {
                inner(&format!(".{}", variant.name()), payload);
            }
        }
        for (index, member) in ty.positions().enumerate() {
            inner(&format!("[{index}]"), member);
        }
        for (step, ty) in [("[keys]", ty.key()), ("[*]", ty.item())] {
            if let Some(ty) = ty {
                inner(step, ty);
            }
        }
        if !names.is_empty() {
            orders.insert(path, names.into());
        }
    }
    orders
}

/// Whether the code has `.name`, as a field and not as a method.
fn picks(code: &str, name: &str) -> bool {
    let goes_on = |c: char| c == '(' || c == '_' || c.is_alphanumeric();
    let mut members = code.split('.').skip(1);
    members.any(|rest| {
        rest.strip_prefix(name)
            .is_some_and(|rest| !rest.starts_with(goes_on))
    })
}
