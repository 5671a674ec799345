use super::{Choices, Kind, Record, Type};
use crate::error::echo;
use crate::wire::Wire;

/// An enum with data. `tags` and `payloads` hold one entry a variant.
pub struct UnionModel {
    pub tagging: Tagging,
    pub tags: Choices,
    pub payloads: &'static [Payload],
    pub ignores_extra: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tagging {
    External,
    Internal {
        tag: &'static str,
    },
    Adjacent {
        tag: &'static str,
        content: &'static str,
    },
    Untagged,
}

/// What a variant holds. With an internal tag it is always a record.
pub enum Payload {
    Unit,
    Single(&'static Type),
    Tuple(&'static Type),
    Record(&'static Record),
}

impl UnionModel {
    /// Whether every variant is an object.
    pub(crate) fn is_object(&self) -> bool {
        matches!(
            self.tagging,
            Tagging::Internal { .. } | Tagging::Adjacent { .. }
        )
    }

    /// The type under `key` in the first variant that has it.
    pub(super) fn member(&self, key: &str) -> Option<&'static Type> {
        match self.tagging {
            Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } if tag == key => {
                Some(String::WIRE_TYPE)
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

    /// The shapes that an externally tagged or untagged enum takes.
    pub(crate) fn expectation(&self) -> String {
        let mut shapes = Vec::new();
        for (name, payload) in self.tags.names().zip(self.payloads) {
            let shape = match (self.tagging, payload) {
                (Tagging::Untagged, Payload::Unit) => "null".into(),
                (Tagging::Untagged, Payload::Record(record)) => record.outline(),
                (Tagging::Untagged, Payload::Single(ty) | Payload::Tuple(ty)) => match ty.kind {
                    // By name, as a union may hold itself.
                    Kind::Union(_) => ty.subject(),
                    Kind::Record(record) => record().outline(),
                    _ => ty.expectation(),
                },
                (_, Payload::Unit) => echo::quote(name),
                _ => format!("{{{}: ..}}", echo::quote(name)),
            };
            if !shapes.contains(&shape) {
                shapes.push(shape);
            }
        }
        echo::series(&shapes, "or")
    }
}
