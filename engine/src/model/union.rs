//! Questions about an enum with data.

use super::{Kind, Payload, Tagging, Type, UnionModel};

impl UnionModel {
    /// Whether every variant is an object with a tag.
    pub fn is_object(&self) -> bool {
        matches!(
            self.tagging,
            Tagging::Internal { .. } | Tagging::Adjacent { .. }
        )
    }

    /// Whether every variant is an object, even one with no tag.
    pub(crate) fn has_only_objects(&self) -> bool {
        let is_object = |payload: &Payload| match payload {
            Payload::Single(ty) => {
                matches!(ty.kind, Kind::Record(_) | Kind::Map { .. }) && !ty.nullable
            }
            other => matches!(other, Payload::Record(_)),
        };
        self.is_object()
            || (self.tagging == Tagging::Untagged && self.payloads.iter().all(is_object))
    }

    /// The type under `key` in the first variant that has it.
    pub(super) fn member(&self, key: &str) -> Option<&'static Type> {
        match self.tagging {
            Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } if tag == key => {
                Some(Type::TEXT)
            }
            Tagging::External | Tagging::Adjacent { .. } => None,
            Tagging::Internal { .. } | Tagging::Untagged => {
                self.payloads.iter().find_map(|payload| match payload {
                    Payload::Record(record) => Some(record.field(key)?.constraints.ty),
                    Payload::Single(ty) if !matches!(ty.kind, Kind::Union(_)) => ty.member(key),
                    _ => None,
                })
            }
        }
    }
}
