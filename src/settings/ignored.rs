//! Keys that `extra = "ignore"` passes over, but that look like a misspelt setting.

use super::origin::Origin;
use super::shape;
use super::tree::{Tree, Value};
use crate::model::Type;
use crate::{Errors, echo};

pub fn warnings(tree: &Tree, ty: Type) -> Vec<String> {
    let mut warnings = Vec::new();
    search(tree, ty, &mut warnings);
    warnings
}

fn search(tree: &Tree, ty: Type, warnings: &mut Vec<String>) {
    if let Value::List(items) = &tree.value {
        for (index, item) in items {
            search(item, shape::item(ty, *index), warnings);
        }
    }
    let Value::Table(table) = &tree.value else {
        return;
    };
    let members = tree.members(ty);
    let keys = members.keys();
    for (key, inner) in table {
        if let Some(member) = members.find(key) {
            search(inner, member, warnings);
        } else if warnings.len() < Errors::KEPT
            && !matches!(inner.origin, Origin::Default)
            && let Some(meant) = echo::nearest(key, keys.iter().copied())
        {
            let key = echo::quote(&echo::clip(key));
            let meant = echo::quote(meant);
            let place = inner.source().with_line();
            warnings.push(format!(
                "the key {key} in {place} is ignored; did you mean {meant}?"
            ));
        }
    }
}
