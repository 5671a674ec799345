//! Keys that `extra = "ignore"` passes over, but that look like a misspelt setting.

use super::merged::{MergedTree, MergedValue};
use super::origin::SettingOrigin;
use super::shape;
use crate::model::Type;
use crate::{Errors, echo};

pub fn warnings(tree: &MergedTree, ty: Type) -> Vec<String> {
    let mut warnings = Vec::new();
    search(tree, ty, &mut warnings);
    warnings
}

fn search(tree: &MergedTree, ty: Type, warnings: &mut Vec<String>) {
    if let MergedValue::List(items) = &tree.value {
        for (index, item) in items {
            search(item, shape::item(ty, *index), warnings);
        }
    }
    let MergedValue::Table(table) = &tree.value else {
        return;
    };
    let members = tree.members(ty);
    let keys = members.keys();
    for (key, inner) in table {
        if let Some(member) = members.find(key) {
            search(inner, member, warnings);
        } else if warnings.len() < Errors::KEPT
            && !matches!(inner.origin, SettingOrigin::Default)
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
