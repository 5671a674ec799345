//! The keys of a struct or of a variant.

use super::refusal::{contains, refuse, same};
use super::{Constraints, Field, Omit, Record};

impl Field {
    /// What a field is when its declaration says nothing more.
    pub const PLAIN: Self = Self {
        name: "",
        key: "",
        aliases: &[],
        description: "",
        constraints: Constraints::NONE,
        required: false,
        env: &[],
        flattened: None,
        omit: Omit::Never,
        skipped: false,
    };

    /// Refuses to leave out a value that would then be read as another, or not at all.
    #[track_caller]
    pub const fn omitting(mut self, omit: Omit) -> Self {
        match omit {
            Omit::None if !self.constraints.ty.optional => {
                refuse!("`omit_none` applies to an `Option`; for another type, use `omit_default`")
            }
            Omit::Default if !self.may_be_absent() => {
                refuse!("`omit_default` needs a default; add `default` or `default = ..`")
            }
            _ => self.omit = omit,
        }
        self
    }

    /// Applies the `omit_none` of the field's type, which passes over a field that is no `Option`.
    pub const fn omitting_none(mut self) -> Self {
        if self.constraints.ty.optional {
            self.omit = Omit::None;
        }
        self
    }

    pub const fn may_be_absent(&self) -> bool {
        !self.required && (self.constraints.ty.optional || self.constraints.default.is_some())
    }

    /// The key by which a rule's message names the field. A flattened one has none of its own, and
    /// goes by the first that it needs.
    pub fn leading_key(&self) -> &'static str {
        let members = self.flattened.map(Record::members).unwrap_or_default();
        let needed = members.iter().find(|member| !member.may_be_absent());
        needed
            .or(members.first())
            .map_or(self.key, |member| member.key)
    }

    const fn answers_to(&self, key: &str) -> bool {
        match self.flattened {
            Some(record) => record.claims(key),
            None => !self.skipped && (same(self.key, key) || contains(self.aliases, key)),
        }
    }
}

impl Record {
    /// The fields that have keys of their own, with flattened structs opened in place.
    pub fn members(&self) -> Vec<&'static Field> {
        let open = |field: &'static Field| field.flattened.map_or(vec![field], Self::members);
        self.fields
            .iter()
            .filter(|field| !field.skipped)
            .flat_map(open)
            .collect()
    }

    /// The member with this key or alias.
    pub fn field(&self, key: &str) -> Option<&'static Field> {
        let field = self.fields.iter().find(|field| field.answers_to(key))?;
        field
            .flattened
            .map_or(Some(field), |inner| inner.field(key))
    }

    /// The removed keys, those of flattened structs too.
    pub fn all_removed(&self) -> Vec<(&'static str, &'static str)> {
        let inner = self.fields.iter().filter_map(|field| field.flattened);
        let own = self.removed.iter().copied();
        own.chain(inner.flat_map(Self::all_removed)).collect()
    }

    /// What to do now, if `key` was removed.
    pub(crate) fn advice_on(&self, key: &str) -> Option<&'static str> {
        let own = self.removed.iter().find(|(removed, _)| *removed == key);
        let inner = || {
            self.fields
                .iter()
                .find_map(|field| field.flattened?.advice_on(key))
        };
        own.map(|(_, advice)| *advice).or_else(inner)
    }

    pub fn keys(&self) -> Vec<&'static str> {
        self.members().iter().map(|field| field.key).collect()
    }

    const fn claims(&self, key: &str) -> bool {
        let mut fields = self.fields;
        while let [field, rest @ ..] = fields {
            if field.answers_to(key) {
                return true;
            }
            fields = rest;
        }
        false
    }

    /// Refuses a key of the flattened field at `index` that means something else in this record.
    /// The macro cannot see into that field's type, so this runs in a constant.
    #[track_caller]
    pub const fn require_distinct_keys(&self, index: usize) {
        if let Some(inner) = self.fields[index].flattened {
            self.require_unclaimed(inner, index);
            inner.require_absent(self.removed);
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
        let mut fields = inner.fields;
        while let [field, rest @ ..] = fields {
            if let Some(deeper) = field.flattened {
                self.require_unclaimed(deeper, index);
            } else if !field.skipped {
                self.require_free(field.key, index);
                let mut aliases = field.aliases;
                while let [alias, rest @ ..] = aliases {
                    self.require_free(alias, index);
                    aliases = rest;
                }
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
            if (other < index || field.flattened.is_none()) && field.answers_to(key) {
                refuse!(
                    "this flattened struct brings the key `",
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
