//! Visits the scalars of a value, each with the type that it will be read as.

use serde_json::Value;

use super::layout::{Object, ObjectKeys};
use crate::model::Type;
use crate::tree::{Node, Tree};

/// The entries of an object that has been taken apart.
pub(super) struct Entries<'a>(pub(super) &'a [(String, Tree)]);

impl Entries<'_> {
    pub(super) fn get(&self, key: &str) -> Option<&Node> {
        let (_, value) = self.0.iter().find(|(other, _)| other == key)?;
        Some(value.node())
    }
}

impl Object for Entries<'_> {
    fn is_set(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| *value != Node::Null)
    }

    fn tag(&self, key: &str, _: Type) -> Value {
        self.get(key)
            .map_or(Value::Null, |tag| Tree::new(tag.clone()).into_json())
    }
}

pub(super) fn scalars(value: &mut Node, ty: Type, visit: &mut dyn FnMut(&mut Node, Type)) {
    match value {
        Node::List(items) => {
            let types = ty.positions().chain(ty.item().into_iter().cycle());
            for (item, ty) in items.iter_mut().zip(types) {
                scalars(item.node_mut(), ty, visit);
            }
        }
        Node::Object(entries) => {
            let layout = ObjectKeys::of(ty, &Entries(entries));
            for (key, value) in entries {
                if let Some(ty) = layout.type_of(key) {
                    scalars(value.node_mut(), ty, visit);
                }
            }
        }
        scalar => visit(scalar, ty),
    }
}
