//! A type in its place.

use std::any::TypeId;
use std::fmt;
use std::ops::RangeInclusive;

use schemars::{Schema, SchemaGenerator};

use super::{Constraint, Format, Sample};
use crate::model::{self, Choices, Constraints, Layer, Record, TypeRef};
use crate::schema;

/// What the wire holds for a [`Type`], once `Option`, `Box`, `Secret` and newtypes are seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Any JSON value.
    Any,
    /// Null, as for `()`.
    Null,
    /// `true` or `false`.
    Boolean,
    /// An integer.
    Integer,
    /// A floating-point number.
    Float,
    /// Text, which may have a [`format`](Type::format).
    Text,
    /// A `#[closed_enum]`.
    Enum,
    /// A list, an array or a set.
    List,
    /// A tuple.
    Tuple,
    /// A map.
    Map,
    /// A struct, or the named fields of a variant.
    Struct,
    /// An enum with data.
    Union,
    /// A `#[field(serde)]` type, of which nothing more is known.
    Serde,
}

/// A type, with the options of the field or item that holds it.
///
/// A question that does not apply to its [`Kind`] has an empty answer.
///
/// ```
/// use typefence::model::{self, Kind};
/// use typefence::prelude::*;
///
/// #[boundary(max_length = 3, each(le = 9))]
/// struct Digits(Vec<u8>);
///
/// let list = model::of::<Digits>();
/// assert_eq!((list.name(), list.kind()), (Some("Digits"), Kind::List));
///
/// let item = list.item().unwrap();
/// assert_eq!(item.integer_range(), Some(0..=255));
/// assert_eq!(item.constraint("le"), Some(9.into()));
/// ```
#[derive(Clone, Copy)]
pub struct Type {
    pub(super) ty: &'static model::Type,
    /// The options from outside the type.
    options: Option<&'static Constraints>,
    /// The fields of a variant, which have no type of their own.
    variant: Option<&'static Record>,
}

impl Type {
    pub(super) fn bare(ty: &'static model::Type) -> Self {
        Self::placed(ty, None)
    }

    pub(super) fn placed(ty: &'static model::Type, options: Option<&'static Constraints>) -> Self {
        Self {
            ty,
            options,
            variant: None,
        }
    }

    pub(super) fn of_variant(record: &'static Record) -> Self {
        Self {
            variant: Some(record),
            ..Self::bare(const { &model::Type::of(model::Kind::Any) })
        }
    }

    /// What the wire holds.
    #[must_use]
    pub fn kind(self) -> Kind {
        match self.ty.kind {
            _ if self.variant.is_some() => Kind::Struct,
            model::Kind::Any => Kind::Any,
            model::Kind::Null => Kind::Null,
            model::Kind::Boolean => Kind::Boolean,
            model::Kind::Integer { .. } => Kind::Integer,
            model::Kind::Float { .. } => Kind::Float,
            model::Kind::Text | model::Kind::Format(_) => Kind::Text,
            model::Kind::Choices(_) => Kind::Enum,
            model::Kind::List { .. } => Kind::List,
            model::Kind::Tuple(_) => Kind::Tuple,
            model::Kind::Map { .. } => Kind::Map,
            model::Kind::Record(_) => Kind::Struct,
            model::Kind::Union(_) => Kind::Union,
            model::Kind::Foreign(_) => Kind::Serde,
        }
    }

    /// The name of the declaration. An `Option` of a declared type has that type's name.
    #[must_use]
    pub fn name(self) -> Option<&'static str> {
        Some(self.ty.named?.name)
    }

    /// The declaration's `title`.
    #[must_use]
    pub fn title(self) -> Option<&'static str> {
        self.ty.named?.title
    }

    /// The declaration's doc comment, which may be empty.
    #[must_use]
    pub fn description(self) -> &'static str {
        self.ty.named.map_or("", |named| named.description)
    }

    /// The identity of the declared type. A walk that meets it again has found a type that holds
    /// itself.
    #[must_use]
    pub fn id(self) -> Option<TypeId> {
        Some((self.ty.named?.id)())
    }

    /// The declared type with its module and its generic arguments, as [`std::any::type_name`]
    /// gives it.
    #[must_use]
    pub fn rust_name(self) -> Option<&'static str> {
        Some((self.ty.named?.rust_name)())
    }

    /// Its JSON Schema in this place, under the generator's settings. A declared type that is no
    /// scalar is a `$ref` to one of the generator's definitions.
    ///
    /// ```
    /// use typefence::{model, prelude::*, schemars::SchemaGenerator, serde_json::json};
    ///
    /// #[boundary]
    /// enum Step {
    ///     Retry { times: u8 },
    /// }
    ///
    /// let mut generator = SchemaGenerator::default();
    /// let step = model::of::<Step>();
    /// assert_eq!(step.schema(&mut generator), json!({"$ref": "#/$defs/Step"}));
    /// assert!(step.rust_name().unwrap().ends_with("::Step"));
    ///
    /// let retry = step.variant("Retry").unwrap().payload().unwrap();
    /// assert_eq!(retry.schema(&mut generator).get("required"), Some(&json!(["times"])));
    /// ```
    pub fn schema(self, generator: &mut SchemaGenerator) -> Schema {
        match self.variant {
            Some(record) => schema::of_record(record, generator),
            None => {
                let options = self.options.unwrap_or(Constraints::NONE);
                schema::of_value(self.ty, options, generator)
            }
        }
    }

    /// What a newtype or a pattern type holds, with the options of that declaration.
    #[must_use]
    pub fn inner(self) -> Option<Self> {
        self.ty.seal().map(|own| Self::placed(own.ty, Some(own)))
    }

    /// Whether null is a value of the type.
    #[must_use]
    pub fn is_nullable(self) -> bool {
        self.ty.nullable
    }

    /// Whether it is an `Option` or a `Patch`, so that a field of this type may be left out.
    #[must_use]
    pub fn is_optional(self) -> bool {
        self.ty.optional
    }

    /// Whether it is a `Patch`, which tells a null from a key that is left out.
    #[must_use]
    pub fn is_patch(self) -> bool {
        matches!(self.ty.layer, Layer::Patch(_))
    }

    /// Whether it is a `Change`. All else here describes the whole value, but a change may also
    /// have the nulls that take keys out, and only the keys that it has count.
    #[must_use]
    pub fn is_change(self) -> bool {
        self.ty.change
    }

    /// Whether the wire holds text, a number or a boolean.
    #[must_use]
    pub fn is_scalar(self) -> bool {
        self.ty.is_scalar()
    }

    /// Whether empty text stands for a value in `Mode::Text`, rather than for a field left out.
    #[must_use]
    pub fn has_empty_value(self) -> bool {
        self.ty.has_empty_value()
    }

    /// Whether it is declared `lenient`.
    #[must_use]
    pub fn is_lenient(self) -> bool {
        self.layers().any(|layer| layer.lenient)
    }

    /// Whether a codec stands between the wire and the Rust value. All else here describes the
    /// wire, but for the bounds and the `check`.
    #[must_use]
    pub fn has_codec(self) -> bool {
        self.ty.codec.is_some()
    }

    /// The type of its codec, as [`std::any::type_name`] gives it.
    #[must_use]
    pub fn codec_name(self) -> Option<&'static str> {
        self.ty.codec.map(|name| name())
    }

    /// Whether it is a `Secret`.
    #[must_use]
    pub fn is_secret(self) -> bool {
        self.ty.secret
    }

    /// Whether it is declared `sensitive`.
    #[must_use]
    pub fn is_sensitive(self) -> bool {
        self.layers().any(|layer| layer.sensitive)
    }

    /// Whether it is secret or sensitive, or has such a value anywhere inside.
    #[must_use]
    pub fn holds_secret(self) -> bool {
        let mut variant = self.variant.into_iter().flat_map(|record| record.fields);
        self.is_sensitive()
            || self.ty.holds_secret()
            || variant.any(|field| field.constraints.holds_secret())
    }

    /// Every constraint and normalizer: those of its field or item, then those of each newtype.
    #[must_use]
    pub fn constraints(self) -> Vec<Constraint> {
        self.layers().flat_map(Constraint::all).collect()
    }

    /// The argument of the outermost constraint with this name, such as `"max_length"`.
    #[must_use]
    pub fn constraint(self, name: &str) -> Option<serde_json::Value> {
        let mut all = self.layers().flat_map(Constraint::all);
        all.find(|constraint| constraint.name() == name)
            .map(Constraint::value)
    }

    /// The `message` that words its broken constraints and its format: that of its field or item,
    /// or else that of a newtype.
    #[must_use]
    pub fn message(self) -> Option<&'static str> {
        self.layers().find_map(|layer| layer.wording.message)
    }

    /// The `default` that is declared in this place, or else on a newtype that stands alone.
    #[must_use]
    pub fn default(self) -> Option<Sample> {
        // A field does not inherit its type's default.
        let constraints = self.layers().next()?;
        Some(Sample {
            sample: constraints.default.as_ref()?,
            constraints,
        })
    }

    /// Every `example`, in the order of [`constraints`](Self::constraints).
    #[must_use]
    pub fn examples(self) -> Vec<Sample> {
        let of = |constraints: &'static Constraints| {
            (constraints.examples.iter()).map(move |sample| Sample {
                sample,
                constraints,
            })
        };
        self.layers().flat_map(of).collect()
    }

    /// The integers that the Rust type holds, whatever the bounds. A `u128` goes on past the end.
    #[must_use]
    pub fn integer_range(self) -> Option<RangeInclusive<i128>> {
        match self.ty.kind {
            model::Kind::Integer { min, max, .. } => Some(min..=max),
            _ => None,
        }
    }

    /// Whether it is a `NonZero` integer.
    #[must_use]
    pub fn is_non_zero(self) -> bool {
        matches!(self.ty.kind, model::Kind::Integer { zero: false, .. })
    }

    /// The finite floats that the Rust type holds, whatever the bounds.
    #[must_use]
    pub fn float_range(self) -> Option<RangeInclusive<f64>> {
        match self.ty.kind {
            model::Kind::Float { max, .. } => Some(-max..=max),
            _ => None,
        }
    }

    /// Whether it is a `serde_json::Number`: a [`Kind::Float`] that holds an integer exactly, and
    /// tells `1` from `1.0`.
    #[must_use]
    pub fn keeps_integers(self) -> bool {
        self.ty.keeps_integers()
    }

    /// The grammar of text that has one.
    #[must_use]
    pub fn format(self) -> Option<Format> {
        match self.ty.kind {
            model::Kind::Format(grammar) => Some(grammar.format),
            _ => None,
        }
    }

    /// Whether it is a timestamp that keeps its offset, such as chrono's `DateTime<FixedOffset>`.
    /// Any other is written in UTC.
    #[must_use]
    pub fn keeps_offset(self) -> bool {
        matches!(self.ty.kind, model::Kind::Format(grammar) if grammar.keeps_offset)
    }

    /// What its [`format`](Self::format) refuses that no keyword of a schema can state. The words
    /// never change, so two types that give the same have the same limits.
    ///
    /// ```
    /// use std::net::{Ipv4Addr, SocketAddrV4};
    /// use typefence::model;
    ///
    /// assert!(model::of::<SocketAddrV4>().format_limits().is_some());
    /// assert_eq!(model::of::<Ipv4Addr>().format_limits(), None);
    /// ```
    #[must_use]
    pub fn format_limits(self) -> Option<String> {
        let model::Kind::Format(grammar) = self.ty.kind else {
            return None;
        };
        Some((grammar.keywords)().get("description")?.as_str()?.into())
    }

    /// The items of a list, or the values of a map.
    #[must_use]
    pub fn item(self) -> Option<Self> {
        match self.ty.kind {
            model::Kind::List { item, .. } | model::Kind::Map { value: item, .. } => Some(
                Self::placed(item(), self.layers().find_map(|layer| layer.each)),
            ),
            _ => None,
        }
    }

    /// The keys of a map.
    #[must_use]
    pub fn key(self) -> Option<Self> {
        match self.ty.kind {
            model::Kind::Map { key, .. } => Some(Self::placed(
                key(),
                self.layers().find_map(|layer| layer.keys),
            )),
            _ => None,
        }
    }

    /// The length of an array.
    #[must_use]
    pub fn fixed_length(self) -> Option<usize> {
        match self.ty.kind {
            model::Kind::List { length, .. } => length,
            _ => None,
        }
    }

    /// Whether it is a set, whose items differ even without `unique`.
    #[must_use]
    pub fn is_set(self) -> bool {
        matches!(self.ty.kind, model::Kind::List { unique: true, .. })
    }

    /// Whether commas separate the items of a list in a variable, a header or a cell.
    #[must_use]
    pub fn splits(self) -> bool {
        self.kind() == Kind::List && self.layers().all(|layer| layer.split != Some(false))
    }

    /// The members of a tuple.
    pub fn positions(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let items: &[TypeRef] = match self.ty.kind {
            model::Kind::Tuple(items) => items,
            _ => &[],
        };
        items.iter().map(|item| Self::bare(item()))
    }

    /// The keys that a struct lists as `removed`, each with its advice.
    pub fn removed(self) -> impl ExactSizeIterator<Item = (&'static str, &'static str)> + Clone {
        self.record()
            .map_or(&[][..], |record| record.removed)
            .iter()
            .copied()
    }

    /// Whether unknown keys are skipped rather than refused.
    #[must_use]
    pub fn ignores_extra(self) -> bool {
        match self.ty.kind {
            model::Kind::Union(union) => union().ignores_extra,
            _ => self.record().is_some_and(|record| record.ignores_extra),
        }
    }

    /// A struct's `env_prefix`, which may be empty.
    #[must_use]
    pub fn env_prefix(self) -> &'static str {
        self.record().map_or("", |record| record.env_prefix)
    }

    fn layers(self) -> impl Iterator<Item = &'static Constraints> {
        let sealed = self.ty.seal().into_iter().flat_map(Constraints::layers);
        self.options.into_iter().chain(sealed)
    }

    pub(super) fn record(self) -> Option<&'static Record> {
        match self.ty.kind {
            model::Kind::Record(record) => Some(record()),
            _ => self.variant,
        }
    }

    pub(super) fn choices(self) -> Option<&'static Choices> {
        match self.ty.kind {
            model::Kind::Choices(choices) => Some(choices),
            model::Kind::Union(union) => Some(&union().tags),
            _ => None,
        }
    }
}

/// Shows one level only, as a type may hold itself.
impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Type")
            .field("name", &self.name())
            .field("kind", &self.kind())
            .field("constraints", &self.constraints())
            .finish_non_exhaustive()
    }
}
