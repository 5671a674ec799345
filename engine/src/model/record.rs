//! The keys of a struct or of a variant.

use super::refusal::{contains, refuse, same};
use super::{
    Constraints, Field, Kind, Layer, Omit, Payload, Record, Role, Storage, Tagging, Type,
    UnionModel,
};
use crate::json::KeyFilter;

impl Field {
    /// What a field is when its declaration says nothing more.
    pub const PLAIN: Self = Self {
        name: "",
        key: "",
        json_key: "",
        aliases: &[],
        description: "",
        deprecation: None,
        constraints: Constraints::NONE,
        required: false,
        env: &[],
        flattened: None,
        omit: Omit::Never,
        storage: Storage::Unstated,
        read_only: false,
        role: Role::Plain,
        partial: false,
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
        let has_fallback = self.constraints.ty.optional || self.constraints.default.is_some();
        self.partial || !matches!(self.role, Role::Plain) || (has_fallback && !self.required)
    }

    /// Whether some value of it is written with no key.
    pub const fn may_be_unwritten(&self) -> bool {
        self.partial
            || !matches!(self.omit, Omit::Never)
            || matches!(self.constraints.ty.layer, Layer::Patch(_))
    }

    pub(crate) const fn has_key(&self) -> bool {
        self.flattened.is_none() && !matches!(self.role, Role::Skipped | Role::Rest)
    }

    /// The key by which a rule's message names the field. A flattened one has none of its own, and
    /// goes by the first that it needs.
    pub fn leading_key(&self) -> &'static str {
        if let Some(tag) = self.flattened.and_then(|record| record.union?.tag()) {
            return tag;
        }
        let members = self.flattened.map(Record::members).unwrap_or_default();
        let needed = members.iter().find(|member| !member.may_be_absent());
        needed
            .or(members.first())
            .map_or(self.key, |member| member.key)
    }

    pub(super) const fn has_spelling(&self, key: &str) -> bool {
        match self.flattened {
            Some(record) => record.claims(key),
            None => self.has_key() && (same(self.key, key) || contains(self.aliases, key)),
        }
    }
}

impl Record {
    /// What a record is when its declaration says nothing more.
    pub const PLAIN: Self = Self {
        fields: &[],
        rules: &[],
        ignores_extra: false,
        removed: &[],
        env_prefix: "",
        tag: None,
        context_rules: &[],
        union: None,
        is_change: false,
    };

    /// The record that stands for an enum where it is flattened.
    pub const fn of_union(union: &'static UnionModel) -> Self {
        Self {
            union: Some(union),
            ..Self::PLAIN
        }
    }

    /// Every field, with flattened structs opened in place. A flattened enum stays one field.
    pub fn inlined_fields(&self) -> Vec<&'static Field> {
        let open = |field: &'static Field| match field.flattened {
            Some(inner) if inner.union.is_none() => inner.inlined_fields(),
            _ => vec![field],
        };
        self.fields.iter().flat_map(open).collect()
    }

    /// The fields that are read from keys of their own, with flattened structs opened in place.
    pub fn members(&self) -> Vec<&'static Field> {
        let mut members = self.inlined_fields();
        members.retain(|field| field.role == Role::Plain && field.has_key());
        members
    }

    /// The field that keeps the entries which no other takes.
    pub const fn rest(&self) -> Option<&'static Field> {
        let mut fields = self.fields;
        while let [field, later @ ..] = fields {
            if let Some(inner) = field.flattened {
                if let Some(rest) = inner.rest() {
                    return Some(rest);
                }
            } else if matches!(field.role, Role::Rest) {
                return Some(field);
            }
            fields = later;
        }
        None
    }

    /// The flattened enums, each with its field.
    pub fn unions(&self) -> Vec<(&'static Field, &'static UnionModel)> {
        let union = |field: &'static Field| Some((field, field.flattened?.union?));
        self.inlined_fields()
            .into_iter()
            .filter_map(union)
            .collect()
    }

    /// The type of what its object holds under `key`.
    pub fn member(&self, key: &str) -> Option<&'static Type> {
        if let Some(field) = self.field(key) {
            return Some(field.constraints.ty);
        }
        if !self.has_enum() && !self.is_open() {
            return None;
        }
        let mut unions = self.unions().into_iter();
        match unions.find(|(_, union)| union.claims(key)) {
            Some((_, union)) => union.member(key),
            None => match self.rest()?.constraints.ty.kind {
                Kind::Map { value, .. } => Some(value()),
                _ => None,
            },
        }
    }

    /// Every key and alias, those of flattened enums too.
    pub(crate) fn spellings(&self) -> Vec<&'static str> {
        let of = |field: &'static Field| match field.flattened.and_then(|inner| inner.union) {
            Some(union) => union.spellings(),
            None if field.has_key() => [&[field.key], field.aliases].concat(),
            None => Vec::new(),
        };
        self.inlined_fields().into_iter().flat_map(of).collect()
    }

    /// Whether the key is the record's tag, a field's or a removed one, in every variant of its
    /// flattened enums.
    pub(crate) fn reserves(&self, key: &str) -> bool {
        let reserves = |field: &Field| match field.flattened {
            Some(inner) => inner.reserves(key),
            None => (field.key == key || field.aliases.contains(&key)) && field.has_key(),
        };
        self.tag == Some(key)
            || self.fields.iter().any(reserves)
            || self.removed.iter().any(|(removed, _)| *removed == key)
    }

    /// Its tag, and the keys and aliases of its fields and of flattened structs.
    pub(crate) const fn key_filter(&self) -> KeyFilter {
        let mut filter = KeyFilter::EMPTY;
        if let Some(tag) = self.tag {
            filter.add(tag.as_bytes());
        }
        let mut fields = self.fields;
        while let [field, rest @ ..] = fields {
            match field.flattened {
                Some(inner) => filter.add_all(&inner.key_filter()),
                None => filter.add(field.key.as_bytes()),
            }
            let mut aliases = field.aliases;
            while let [alias, later @ ..] = aliases {
                filter.add(alias.as_bytes());
                aliases = later;
            }
            fields = rest;
        }
        filter
    }

    /// The enum that one of its own fields flattens, if that has an internal tag and is the only one.
    pub(crate) const fn sole_tagged_enum(&self) -> Option<&'static UnionModel> {
        let mut count = 0;
        let mut last = None;
        let mut fields = self.fields;
        while let [field, rest @ ..] = fields {
            if let Some(inner) = field.flattened
                && inner.has_enum()
            {
                count += 1;
                last = inner.union;
            }
            fields = rest;
        }
        match last {
            Some(union) if count == 1 && matches!(union.tagging, Tagging::Internal { .. }) => last,
            _ => None,
        }
    }

    /// Whether every key that no field takes is ignored, except for a repeated tag.
    pub(crate) const fn ignores_all_unknown_keys(&self) -> bool {
        self.ignores_extra && !self.may_refuse_an_unknown_key()
    }

    const fn may_refuse_an_unknown_key(&self) -> bool {
        let mut may_refuse = !self.removed.is_empty() || self.union.is_some();
        let mut fields = self.fields;
        while let [field, rest @ ..] = fields {
            may_refuse |= matches!(field.role, Role::Refused)
                || matches!(field.flattened, Some(inner) if inner.may_refuse_an_unknown_key());
            fields = rest;
        }
        may_refuse
    }

    /// Whether every value is written with the same keys, so that their order can stand for them.
    pub(crate) const fn is_fixed(&self) -> bool {
        let mut fields = self.fields;
        let mut is_fixed = self.union.is_none();
        while let [field, rest @ ..] = fields {
            is_fixed &= match (field.flattened, field.role) {
                (Some(inner), _) => !field.constraints.ty.optional && inner.is_fixed(),
                (_, Role::Plain) => !field.may_be_unwritten(),
                (_, role) => matches!(role, Role::Skipped),
            };
            fields = rest;
        }
        is_fixed
    }

    /// Whether a value may be written with keys that no declaration names.
    pub(crate) const fn is_open(&self) -> bool {
        let mut is_open = matches!(self.union, Some(union) if union.is_open());
        let mut fields = self.fields;
        while let [field, rest @ ..] = fields {
            is_open |= matches!(field.role, Role::Rest)
                || matches!(field.flattened, Some(inner) if inner.is_open());
            fields = rest;
        }
        is_open
    }

    pub(crate) const fn has_enum(&self) -> bool {
        let mut fields = self.fields;
        let mut has_enum = self.union.is_some();
        while let [field, rest @ ..] = fields {
            has_enum |= matches!(field.flattened, Some(inner) if inner.has_enum());
            fields = rest;
        }
        has_enum
    }

    pub(crate) const fn is_partial(&self) -> bool {
        matches!(self.fields, [first, ..] if first.partial)
    }

    /// Whether a `Change` is flattened into it.
    pub(crate) const fn has_change(&self) -> bool {
        let mut has_change = self.is_change;
        let mut fields = self.fields;
        while let [field, rest @ ..] = fields {
            has_change |= matches!(field.flattened, Some(inner) if inner.has_change());
            fields = rest;
        }
        has_change
    }

    /// Whether a field of its object, in some variant, is an `i128` or a `u128`.
    pub(crate) const fn has_wide_field(&self) -> bool {
        let mut has_wide = false;
        let mut fields = self.fields;
        while let [field, rest @ ..] = fields {
            has_wide |= field.constraints.ty.is_wide()
                || matches!(field.flattened, Some(inner) if inner.has_wide_field());
            fields = rest;
        }
        let mut payloads = match self.union {
            Some(union) => union.shared_payloads(),
            None => &[],
        };
        while let [payload, rest @ ..] = payloads {
            has_wide |= matches!(payload, Payload::Record(record) if record.has_wide_field());
            payloads = rest;
        }
        has_wide
    }

    /// The kind of 128-bit integer that `key` holds, if it holds nothing else in any variant.
    pub(crate) fn wide_kind(&self, key: &str) -> Option<Kind> {
        let fields = self.fields_in_any_variant(key);
        let first = fields.first()?.constraints.ty.kind;
        let is_alike = |field: &&Field| {
            let is_unsigned = |kind| matches!(kind, Kind::Integer { min: 0.., .. });
            let Constraints { ty, lenient, .. } = field.constraints;
            ty.is_wide() && !lenient && is_unsigned(ty.kind) == is_unsigned(first)
        };
        fields.iter().all(is_alike).then_some(first)
    }

    fn fields_in_any_variant(&self, key: &str) -> Vec<&'static Field> {
        let mut fields = Vec::from_iter(self.field(key));
        for (_, union) in self.unions() {
            for payload in union.shared_payloads() {
                if let Payload::Record(record) = payload {
                    fields.extend(record.fields_in_any_variant(key));
                }
            }
        }
        fields
    }

    /// The field with this key or alias.
    pub fn field(&self, key: &str) -> Option<&'static Field> {
        let field = self.fields.iter().find(|field| field.has_spelling(key))?;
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
    pub(crate) fn removal_advice(&self, key: &str) -> Option<&'static str> {
        let own = self.removed.iter().find(|(removed, _)| *removed == key);
        let inner = || {
            self.fields
                .iter()
                .find_map(|field| field.flattened?.removal_advice(key))
        };
        own.map(|(_, advice)| *advice).or_else(inner)
    }

    pub fn keys(&self) -> Vec<&'static str> {
        self.members().iter().map(|field| field.key).collect()
    }

    pub(crate) const fn claims(&self, key: &str) -> bool {
        if let Some(union) = self.union {
            return union.claims(key);
        }
        let mut fields = self.fields;
        while let [field, rest @ ..] = fields {
            if field.has_spelling(key) {
                return true;
            }
            fields = rest;
        }
        false
    }
}
