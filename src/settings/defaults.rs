//! Defaults as the lowest layer, so that setting one key of a section keeps the others.

use std::any::TypeId;
use std::mem;

use super::merged::{self, MergedTree, MergedValue, Table};
use super::origin::SettingOrigin;
use super::shape;
use crate::model::{Field, Type};

/// Lays each section over its field's default. A required section that no layer gave becomes an
/// empty one, which then takes its own defaults and names its own missing settings.
pub fn fill(tree: &mut MergedTree, ty: Type) {
    fill_within(tree, ty, &[]);
}

/// `implied` lists the enclosing sections that no layer gave. It stops the recursion in a type that
/// holds itself.
fn fill_within(tree: &mut MergedTree, ty: Type, implied: &[Option<TypeId>]) {
    let members = tree.members(ty);
    let table = match &mut tree.value {
        MergedValue::Table(table) => table,
        MergedValue::Leaf(_) => return,
        // An item that a layer gives whole has no layer beneath it.
        MergedValue::List(items) => {
            let items = items
                .iter_mut()
                .filter(|(_, item)| matches!(item.origin, SettingOrigin::Implied));
            return items.for_each(|(index, item)| fill(item, shape::item(ty, *index)));
        }
    };
    match merged::record_of(table, ty) {
        Some(record) => fill_record(table, record, implied),
        None => table
            .iter_mut()
            .for_each(|(key, entry)| fill(entry, members.get(key))),
    }
}

fn fill_record(table: &mut Table, record: Type, implied: &[Option<TypeId>]) {
    for field in record.fields() {
        let ty = field.ty();
        if field.is_flattened() {
            let Some(inner) = merged::record_of(table, ty) else {
                continue;
            };
            let is_own = |key: &str| inner.field(key).is_some() || shape::tag_key(ty) == Some(key);
            if !ty.is_nullable() || table.keys().any(|key| is_own(key)) {
                fill_record(table, inner, implied);
            }
        } else if let Some(given) = table.get_mut(field.key()) {
            let is_partial =
                shape::is_section(ty) || shape::is_tagged(ty) || given.is_partial_list();
            if let Some(default) = is_partial.then(|| default_of(field)).flatten() {
                let newer = mem::replace(given, default);
                given.merge(newer, ty);
            }
            fill(given, ty);
        } else if shape::is_section(ty)
            && field.is_required()
            && !ty.is_nullable()
            && !implied.contains(&record.id())
        {
            let mut section = MergedTree::empty(SettingOrigin::Implied);
            fill_within(&mut section, ty, &[implied, &[record.id()]].concat());
            table.insert(field.key().to_owned(), section);
        }
    }
}

fn default_of(field: Field) -> Option<MergedTree> {
    let default = field.default()?.expose()?;
    Some(MergedTree::new(
        default.into(),
        field.ty(),
        &SettingOrigin::Default,
    ))
}
