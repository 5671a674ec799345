//! Questions about an enum with data.

use super::refusal::{contains, same};
use super::{ChoiceType, Field, Kind, Payload, Record, Role, Tagging, Type, UnionModel};

/// What the `other` variant keeps of a value with an unknown tag.
#[derive(Clone, Copy, PartialEq)]
pub enum Unknown {
    Nothing,
    Name,
    Whole,
}

impl ChoiceType {
    /// The type of any value in this form, known or not.
    pub const fn ty(self) -> &'static Type {
        const INTEGER: Kind = Kind::Integer {
            min: i64::MIN as i128,
            max: i64::MAX as i128,
            zero: true,
        };
        match self {
            Self::Name => Type::TEXT,
            Self::Boolean => const { &Type::of(Kind::Boolean) },
            Self::Integer => const { &Type::of(INTEGER) },
        }
    }
}

impl UnionModel {
    /// The key of the tag, if every variant is an object with one.
    pub const fn tag(&self) -> Option<&'static str> {
        match self.tagging {
            Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } => Some(tag),
            Tagging::External | Tagging::Untagged => None,
        }
    }

    pub const fn is_object(&self) -> bool {
        self.tag().is_some()
    }

    /// What its `other` variant keeps, if it has one.
    pub const fn unknown(&self) -> Option<Unknown> {
        let Some(other) = self.tags.other else {
            return None;
        };
        Some(match self.payloads[other] {
            Payload::Single(ty) if ty.is_text() => Unknown::Name,
            Payload::Single(_) => Unknown::Whole,
            _ => Unknown::Nothing,
        })
    }

    /// The fields of the variant of this name, if the keys that they reserve are all that it has.
    #[inline]
    pub(crate) fn plain_variant(&self, name: &str) -> Option<&'static Record> {
        let index = (self.tags.find_name)(name).filter(|_| self.tags.is_text())?;
        let Payload::Record(record) = *self.shared_payloads().get(index)? else {
            return None;
        };
        let is_plain = |field: &Field| {
            let has_more = |inner: &Record| inner.has_enum() || inner.is_open();
            field.role != Role::Rest && !field.flattened.is_some_and(has_more)
        };
        (Some(index) != self.tags.other && record.fields.iter().all(is_plain)).then_some(record)
    }

    /// Whether every variant is written as a string.
    pub fn has_only_names(&self) -> bool {
        let is_name = |(index, payload): (usize, &Payload)| match payload {
            Payload::Single(ty) => ty.is_text() && self.tags.other == Some(index),
            other => matches!(other, Payload::Unit),
        };
        self.tagging == Tagging::External && self.payloads.iter().enumerate().all(is_name)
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

    /// Whether the tag alone tells which keys follow it.
    pub(crate) const fn is_fixed(&self) -> bool {
        self.tags.other.is_none() && (self.shared_payloads().is_empty() || self.has_fixed_records())
    }

    pub(crate) const fn has_fixed_records(&self) -> bool {
        let mut payloads = self.payloads;
        let mut is_fixed = true;
        while let [payload, rest @ ..] = payloads {
            is_fixed &= !matches!(payload, Payload::Record(record) if !record.is_fixed());
            payloads = rest;
        }
        is_fixed
    }

    /// Whether the named fields of some variant may come with keys that no declaration names.
    pub(crate) const fn has_open_record(&self) -> bool {
        let mut payloads = self.payloads;
        let mut is_open = false;
        while let [payload, rest @ ..] = payloads {
            is_open |= matches!(payload, Payload::Record(record) if record.is_open());
            payloads = rest;
        }
        is_open
    }

    /// Whether its own object may have keys that no declaration names.
    pub(crate) const fn is_open(&self) -> bool {
        matches!(self.unknown(), Some(Unknown::Whole))
            || (!self.shared_payloads().is_empty() && self.has_open_record())
    }

    /// The payloads whose keys stand in the enum's own object.
    pub(crate) const fn shared_payloads(&self) -> &'static [Payload] {
        match self.tagging {
            Tagging::Internal { .. } | Tagging::Untagged => self.payloads,
            Tagging::External | Tagging::Adjacent { .. } => &[],
        }
    }

    /// Whether the object of some variant has this key.
    pub(crate) const fn claims(&self, key: &str) -> bool {
        let mut is_claimed = match self.tagging {
            Tagging::Internal { tag } => same(tag, key),
            Tagging::Adjacent { tag, content } => same(tag, key) || same(content, key),
            Tagging::External | Tagging::Untagged => false,
        };
        let mut payloads = self.shared_payloads();
        let mut names = self.tags.all;
        while let [payload, rest @ ..] = payloads {
            is_claimed |= matches!(payload, Payload::Record(record) if record.claims(key));
            payloads = rest;
        }
        while let (Tagging::External, [choice, rest @ ..]) = (self.tagging, names) {
            is_claimed |= same(choice.name, key) || contains(choice.aliases, key);
            names = rest;
        }
        is_claimed
    }

    /// The keys and aliases of the objects of all its variants.
    pub(crate) fn spellings(&self) -> Vec<&'static str> {
        let of_variants = self.payloads.iter().flat_map(|payload| match payload {
            Payload::Record(record) => record.spellings(),
            Payload::Single(ty) if matches!(ty.kind, Kind::Record(_)) => ty.keys(),
            _ => Vec::new(),
        });
        match self.tagging {
            Tagging::External => self
                .tags
                .all
                .iter()
                .flat_map(|choice| choice.spellings())
                .collect(),
            Tagging::Adjacent { tag, content } => vec![tag, content],
            Tagging::Internal { tag } => of_variants.chain([tag]).collect(),
            Tagging::Untagged => of_variants.collect(),
        }
    }

    /// The keys that follow the tag of the variant at `index`, in the order of writing.
    pub(crate) fn keys_after_tag(&self, index: usize) -> Vec<&'static str> {
        match (self.tagging, &self.payloads[index]) {
            (Tagging::Internal { .. }, Payload::Record(record)) => Record::keys(record),
            (_, Payload::Unit) => Vec::new(),
            (Tagging::Adjacent { content, .. }, _) => vec![content],
            _ => Vec::new(),
        }
    }

    /// The type under `key` in the first variant that has it.
    pub(super) fn member(&self, key: &str) -> Option<&'static Type> {
        match self.tagging {
            _ if self.tag() == Some(key) => Some(self.tags.form.ty()),
            Tagging::External | Tagging::Adjacent { .. } => None,
            Tagging::Internal { .. } | Tagging::Untagged => {
                self.payloads.iter().find_map(|payload| match payload {
                    Payload::Record(record) => record.member(key),
                    Payload::Single(ty) if !matches!(ty.kind, Kind::Union(_)) => ty.member(key),
                    _ => None,
                })
            }
        }
    }
}
