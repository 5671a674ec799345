//! Refusing, at compile time, a flattened type whose keys would mean two things.

use super::refusal::{refuse, same};
use super::{Payload, Record, Role, Tagging, UnionModel};

impl Record {
    /// Refuses a key of the flattened field at `index` that means something else in this record.
    /// The macro cannot see into that field's type, so this runs in a constant.
    #[track_caller]
    pub const fn require_distinct_keys(&self, index: usize) {
        if let Some(inner) = self.fields[index].flattened {
            self.require_one_rest(inner, index);
            self.require_unclaimed(inner, index);
            inner.require_absent(self.removed);
        }
    }

    /// Only one field can keep the keys that no field takes.
    #[track_caller]
    const fn require_one_rest(&self, inner: &Record, index: usize) {
        let is_struct = inner.union.is_none();
        // The `Option` of a partial type only says whether any of the keys came.
        if is_struct
            && self.fields[index].constraints.ty.optional
            && !self.fields[index].partial
            && (inner.has_enum() || inner.is_open())
        {
            refuse!(
                "a struct with `rest` or a flattened enum cannot be flattened as an `Option`; remove the `Option`, or give it a key of its own"
            );
        }
        // Only a tag tells an enum which keys to leave to another.
        let has_no_tag = !matches!(inner.union, Some(union) if union.tag().is_some());
        let mut other = 0;
        while other < self.fields.len() {
            let field = &self.fields[other];
            let (is_open, has_enum) = match field.flattened {
                _ if other == index => (false, false),
                Some(record) => (record.is_open(), record.has_enum()),
                None => (matches!(field.role, Role::Rest), false),
            };
            // An unknown variant keeps every other key, so `rest` does not compete with it.
            let yields = matches!(field.role, Role::Rest)
                && matches!(inner.union, Some(union) if !union.has_open_record());
            if inner.is_open() && ((is_open && !yields) || (has_enum && has_no_tag)) {
                refuse!(
                    "this flattened type keeps the keys that no field takes, and would compete with `",
                    field.name,
                    "`; keep one `rest`, in the outer struct"
                );
            }
            other += 1;
        }
    }

    #[track_caller]
    const fn require_room_for(&self, union: &UnionModel, index: usize) {
        match union.tagging {
            Tagging::Untagged => {}
            Tagging::External if union.tags.other.is_some() => refuse!(
                "an enum with an `other` variant needs `tag = \"..\"` to be flattened, or any unknown key could be that variant"
            ),
            Tagging::External => {
                let mut names = union.tags.all;
                while let [choice, rest @ ..] = names {
                    self.require_all_free(choice.name, choice.aliases, index);
                    names = rest;
                }
            }
            Tagging::Adjacent { tag, content } => self.require_all_free(tag, &[content], index),
            Tagging::Internal { tag } => self.require_free(tag, index),
        }
        let mut payloads = union.shared_payloads();
        while let [payload, rest @ ..] = payloads {
            if let Payload::Record(record) = payload {
                self.require_unclaimed(record, index);
                if record.has_ignoring_untagged_enum() {
                    refuse!(
                        "this enum flattens an untagged one that ignores keys, which would then be lost; give one of the two a key of its own"
                    );
                }
            }
            payloads = rest;
        }
    }

    /// Such an enum leaves the keys that it ignores to the record around it, but no further out.
    const fn has_ignoring_untagged_enum(&self) -> bool {
        let mut has_one = false;
        if let Some(union) = self.union {
            let mut payloads = union.shared_payloads();
            while let [payload, rest @ ..] = payloads {
                has_one |= matches!(union.tagging, Tagging::Untagged)
                    && matches!(payload, Payload::Record(record) if record.ignores_extra);
                payloads = rest;
            }
        }
        let mut fields = self.fields;
        while let [field, rest @ ..] = fields {
            has_one |= matches!(field.flattened, Some(inner) if inner.has_ignoring_untagged_enum());
            fields = rest;
        }
        has_one
    }

    #[track_caller]
    const fn require_all_free(&self, key: &str, mut aliases: &[&str], index: usize) {
        self.require_free(key, index);
        while let [alias, rest @ ..] = aliases {
            self.require_free(alias, index);
            aliases = rest;
        }
    }

    #[track_caller]
    const fn require_absent(&self, mut removed: &[(&str, &str)]) {
        while let [(key, _), rest @ ..] = removed {
            if self.claims(key) {
                refuse!(
                    "the key `",
                    key,
                    "` is both removed and a field's once this struct is flattened; keep one"
                );
            }
            removed = rest;
        }
    }

    #[track_caller]
    const fn require_unclaimed(&self, inner: &Record, index: usize) {
        self.require_absent(inner.removed);
        if let Some(union) = inner.union {
            self.require_room_for(union, index);
        }
        let mut fields = inner.fields;
        while let [field, rest @ ..] = fields {
            if let Some(deeper) = field.flattened {
                self.require_unclaimed(deeper, index);
            } else if field.has_key() {
                self.require_all_free(field.key, field.aliases, index);
            }
            fields = rest;
        }
    }

    #[track_caller]
    const fn require_free(&self, key: &str, index: usize) {
        if matches!(self.tag, Some(tag) if same(tag, key)) {
            refuse!(
                "this struct has a field `",
                key,
                "`, which is also the enum's tag; rename one"
            );
        }
        let mut other = 0;
        while other < self.fields.len() {
            let field = &self.fields[other];
            // Of two flattened fields that collide, only the later one is blamed.
            if (other < index || field.flattened.is_none()) && field.has_spelling(key) {
                refuse!(
                    "this flattened type brings the key `",
                    key,
                    "`, which the field `",
                    field.name,
                    "` already has; rename one"
                );
            }
            other += 1;
        }
    }
}
