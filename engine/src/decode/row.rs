//! The headers and the empty cells of a table's row.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::InputNode;
use super::pairs::Pair;
use crate::model::{Kind, Type};

/// Reads a header in another case or with spaces around it as the key that it stands for, and
/// drops an empty column that has no header.
pub(super) fn match_headers(row: &mut Vec<Pair<'_>>, ty: &'static Type) {
    row.retain(|(header, cell)| {
        !(header.trim().is_empty() && (cell.is_empty_text() || matches!(cell, InputNode::Null)))
    });
    if row.iter().all(|(header, _)| ty.member(header).is_some()) {
        return;
    }
    let keys = ty.keys();
    let exact: BTreeSet<_> = keys
        .iter()
        .filter(|key| row.iter().any(|(header, _)| header == *key))
        .collect();
    for (header, _) in row
        .iter_mut()
        .filter(|(header, _)| !keys.contains(&&**header))
    {
        let plain = header.trim().to_lowercase();
        let near: BTreeSet<_> = keys
            .iter()
            .filter(|key| key.to_lowercase() == plain)
            .collect();
        // A column that has the very key keeps it.
        if let (Some(key), 1) = (near.first(), near.len())
            && !exact.contains(key)
        {
            *header = Cow::Borrowed(key);
        }
    }
}

/// A table has the columns of all variants, and a row leaves those of the others empty.
pub(super) fn mark_empty_cells(pairs: &mut [Pair<'_>], ty: &'static Type) {
    let is_of_variant = |key: &str| match ty.kind {
        Kind::Union(union) => union().claims(key) || ty.member(key).is_some(),
        Kind::Record(record) => {
            record().has_enum() && record().claims(key) && !record().reserves(key)
        }
        _ => false,
    };
    for (key, value) in pairs {
        if (value.is_empty_text() || matches!(value, InputNode::Null)) && is_of_variant(key) {
            *value = InputNode::Untyped("".into());
        }
    }
}
