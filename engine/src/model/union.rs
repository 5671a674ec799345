use super::{Choices, Kind, Record, Type};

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
    pub fn is_object(&self) -> bool {
        matches!(
            self.tagging,
            Tagging::Internal { .. } | Tagging::Adjacent { .. }
        )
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
