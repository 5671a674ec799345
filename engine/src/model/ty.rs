//! Questions about a type.

use super::{Constraints, Field, Format, Kind, Layer, Named, Omit, Payload, Tagging, Type};

impl Type {
    pub const ANY: &'static Self = &Self {
        nullable: true,
        ..Self::of(Kind::Any)
    };

    pub const TEXT: &'static Self = &Self::of(Kind::Text);

    pub(crate) const PATH: &'static Self = &Self {
        path: true,
        ..*Self::TEXT
    };

    pub const fn of(kind: Kind) -> Self {
        Self {
            kind,
            layer: Layer::Bare,
            named: None,
            nullable: false,
            optional: false,
            secret: false,
            sensitive: false,
            change: false,
            path: false,
            codec: None,
        }
    }

    pub const fn declared(kind: Kind, named: &'static Named) -> Self {
        Self {
            named: Some(named),
            ..Self::of(kind)
        }
    }

    pub const fn newtype(inner: &'static Constraints, named: &'static Named) -> Self {
        Self {
            layer: Layer::Newtype(inner),
            named: Some(named),
            optional: false,
            sensitive: inner.sensitive || inner.ty.sensitive,
            change: false,
            ..*inner.ty
        }
    }

    /// The constraints of the nearest sealed newtype among the layers.
    pub const fn seal(&self) -> Option<&'static Constraints> {
        match self.layer {
            Layer::Bare => None,
            Layer::Option(inner) | Layer::Patch(inner) | Layer::Secret(inner) => inner.seal(),
            Layer::Newtype(constraints) => Some(constraints),
        }
    }

    pub const fn is_text(&self) -> bool {
        match self.kind {
            Kind::Text | Kind::Format(_) => true,
            Kind::Choices(choices) => choices.is_text(),
            _ => false,
        }
    }

    pub const fn is_integer(&self) -> bool {
        match self.kind {
            Kind::Integer { .. } => true,
            Kind::Choices(choices) => choices.is_integer(),
            _ => false,
        }
    }

    /// Whether it is an `i128` or a `u128`.
    pub const fn is_wide(&self) -> bool {
        matches!(self.kind, Kind::Integer { max: i128::MAX, .. })
    }

    /// Whether it is a `serde_json::Number`, which is written as an integer or as a float.
    pub const fn keeps_integers(&self) -> bool {
        matches!(
            self.kind,
            Kind::Float {
                keeps_integers: true,
                ..
            }
        )
    }

    pub const fn is_decimal(&self) -> bool {
        matches!(self.kind, Kind::Format(grammar) if matches!(grammar.format, Format::Decimal))
    }

    pub(crate) const fn is_key(&self) -> bool {
        (self.is_text() || self.is_integer()) && !self.nullable && !self.secret
    }

    pub const fn is_scalar(&self) -> bool {
        self.is_text()
            || self.is_integer()
            || matches!(self.kind, Kind::Boolean | Kind::Float { .. })
    }

    pub(crate) fn is_untagged(&self) -> bool {
        matches!(self.kind, Kind::Union(union) if union().tagging == Tagging::Untagged)
    }

    /// Whether null may be a value of the type, as it is of a unit variant with no tag.
    pub(crate) fn may_take_null(&self) -> bool {
        let takes_null = |payload: &Payload| match payload {
            Payload::Unit => true,
            // An enum may hold itself, so the search does not go into another.
            Payload::Single(ty) => ty.is_untagged() || ty.may_take_null(),
            Payload::Tuple(_) | Payload::Record(_) => false,
        };
        match self.kind {
            Kind::Null | Kind::Foreign(_) => true,
            Kind::Union(union) if self.is_untagged() => {
                self.nullable || union().payloads.iter().any(takes_null)
            }
            _ => self.nullable,
        }
    }

    /// Whether empty text is a value of the type, rather than a way to leave it unset.
    pub const fn has_empty_value(&self) -> bool {
        let is_plain_text = matches!(self.kind, Kind::Text) && self.seal().is_none() && !self.path;
        self.nullable || is_plain_text || matches!(self.kind, Kind::List { length: None, .. })
    }

    /// The type of what an object of this type holds under `key`.
    pub fn member(&self, key: &str) -> Option<&'static Type> {
        match self.kind {
            Kind::Record(record) => record().member(key),
            Kind::Map { value, .. } => Some(value()),
            Kind::Union(union) => union().member(key),
            _ => None,
        }
    }

    /// The keys and aliases that an object of this type may have, in any variant.
    pub(crate) fn keys(&self) -> Vec<&'static str> {
        match self.kind {
            Kind::Record(record) => record().spellings(),
            Kind::Union(union) => union().spellings(),
            _ => Vec::new(),
        }
    }

    pub(crate) const fn is_duration(&self) -> bool {
        matches!(self.kind, Kind::Format(grammar) if matches!(grammar.format, Format::Duration))
    }

    /// Whether it is a `Patch`, or a newtype of one.
    pub const fn is_patch(&self) -> bool {
        match self.layer {
            Layer::Patch(_) => true,
            Layer::Newtype(inner) => inner.ty.is_patch(),
            _ => false,
        }
    }

    /// Whether a secret or a sensitive value is anywhere inside.
    pub fn holds_secret(&'static self) -> bool {
        self.holds(
            |ty| ty.secret || ty.sensitive,
            |field| field.constraints.sensitive,
        )
    }

    /// Whether two values that differ may be written alike.
    pub(crate) fn hides_some_output(&'static self) -> bool {
        self.holds(|ty| ty.secret, |field| field.omit == Omit::Always)
    }

    /// Whether any type or any field inside passes its test.
    fn holds(&'static self, is_type: fn(&Self) -> bool, is_field: fn(&Field) -> bool) -> bool {
        let mut pending = vec![self];
        let mut seen = Vec::new();
        while let Some(ty) = pending.pop() {
            if seen.contains(&std::ptr::from_ref(ty)) {
                continue;
            }
            seen.push(ty);
            let mut fields: Vec<&Field> = Vec::new();
            match ty.kind {
                Kind::List { item, .. } => pending.push(item()),
                Kind::Map { key, value, .. } => pending.extend([key(), value()]),
                Kind::Tuple(items) => pending.extend(items.iter().map(|item| item())),
                Kind::Record(record) => fields.extend(record().fields),
                Kind::Union(union) => {
                    for payload in union().payloads {
                        match payload {
                            Payload::Unit => {}
                            Payload::Single(ty) | Payload::Tuple(ty) => pending.push(ty),
                            Payload::Record(record) => fields.extend(record.fields),
                        }
                    }
                }
                _ => {}
            }
            if is_type(ty) || fields.iter().any(|field| is_field(field)) {
                return true;
            }
            pending.extend(fields.iter().map(|field| field.constraints.ty));
        }
        false
    }

    /// What a compile error calls the type: `a string`.
    pub(super) const fn noun(&self) -> &'static str {
        match self.kind {
            Kind::Any => "any JSON value",
            Kind::Null => "null",
            Kind::Boolean => "a boolean",
            Kind::Integer { .. } => "an integer",
            Kind::Float { .. } => "a number",
            Kind::Text => "a string",
            Kind::Format(_) => "text in a format of its own",
            Kind::Choices(_) | Kind::Union(_) => "an enum",
            Kind::List { .. } => "an array",
            Kind::Tuple(_) => "a tuple",
            Kind::Map { .. } => "a map",
            Kind::Record(_) => "a struct",
            Kind::Foreign(_) => "read through serde",
        }
    }
}
