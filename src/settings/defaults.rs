//! Defaults as the lowest layer, so that setting one key of a section keeps the others.

use std::{mem, ptr};

use typefence_runtime::__private::{Field, Node, Record, Type};

use super::origin::Origin;
use super::shape;
use super::tree::{self, Table, Tree, Value};

/// Lays each section over its field's default. A required section that no layer gave becomes an
/// empty one, which then takes its own defaults and names its own missing settings.
pub fn fill(tree: &mut Tree, ty: &Type) {
    fill_within(tree, ty, &[]);
}

/// `implied` are the enclosing sections that no layer gave: a type that holds itself ends there.
fn fill_within(tree: &mut Tree, ty: &Type, implied: &[&'static Record]) {
    let Value::Table(table) = &mut tree.value else {
        return;
    };
    match tree::record_of(table, ty) {
        Some(record) => fill_record(table, record, implied),
        None => (table.iter_mut()).for_each(|(key, entry)| fill(entry, shape::member(ty, key))),
    }
}

fn fill_record(table: &mut Table, record: &'static Record, implied: &[&'static Record]) {
    for field in record.fields {
        let ty = field.constraints.ty;
        if let Some(inner) = field.flattened {
            if !ty.nullable || table.keys().any(|key| inner.field(key).is_some()) {
                fill_record(table, inner, implied);
            }
        } else if let Some(given) = table.get_mut(field.key) {
            if let Some(default) = section_default(field) {
                let newer = mem::replace(given, default);
                given.merge(newer, ty);
            }
            fill(given, ty);
        } else if shape::is_section(ty)
            && !(ty.nullable || field.may_be_absent())
            && !implied.iter().any(|outer| ptr::eq(*outer, record))
        {
            let mut section = Tree::empty(Origin::Implied);
            fill_within(&mut section, ty, &[implied, &[record]].concat());
            table.insert(field.key.to_owned(), section);
        }
    }
}

fn section_default(field: &Field) -> Option<Tree> {
    let constraints = field.constraints;
    let default = (constraints.default).filter(|_| shape::is_section(constraints.ty))?;
    let node = Node::from_deserializer((default.make)(default.source, constraints)?).ok()?;
    Some(Tree::new(node, constraints.ty, &Origin::Default))
}
