//! The variants of an enum.

use std::fmt;

use serde_json::Value;

use super::{Field, Kind, Type};
use crate::check::Mode;
use crate::declared::choice;
use crate::decode::loose_boolean;
use crate::model::{self, ChoiceName, ChoiceType, Choices, Payload};

/// How an enum with data tells its variants apart, as in serde.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tagging {
    /// `"wait"`, or `{"resolve": ..}`.
    External,
    /// `{"kind": "resolve", "id": ..}`.
    #[non_exhaustive]
    Internal {
        /// The key of the variant's name.
        tag: &'static str,
    },
    /// `{"kind": "resolve", "data": ..}`.
    #[non_exhaustive]
    Adjacent {
        /// The key of the variant's name.
        tag: &'static str,
        /// The key of its payload.
        content: &'static str,
    },
    /// The first variant that fits.
    Untagged,
}

impl Tagging {
    pub(super) fn of(tagging: model::Tagging) -> Self {
        match tagging {
            model::Tagging::External => Self::External,
            model::Tagging::Internal { tag } => Self::Internal { tag },
            model::Tagging::Adjacent { tag, content } => Self::Adjacent { tag, content },
            model::Tagging::Untagged => Self::Untagged,
        }
    }
}

/// A variant of a closed enum, or of an enum with data.
///
/// ```
/// use typefence::{model, prelude::*};
///
/// #[boundary(rename_all = "snake_case")]
/// enum Step {
///     Wait,
///     Retry { times: u8 },
/// }
///
/// let step = model::of::<Step>();
/// assert!(step.variant("wait").unwrap().payload().is_none());
/// assert!(step.variant("retry").unwrap().payload().unwrap().field("times").is_some());
/// ```
#[derive(Clone, Copy)]
pub struct Variant {
    pub(super) owner: &'static model::Type,
    pub(super) index: usize,
}

impl Variant {
    /// Its name, which stands for it on the wire unless its [`value`](Self::value) is no text.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.choice().name
    }

    /// Its name in Rust, which `rename` does not change.
    #[must_use]
    pub fn rust_name(self) -> &'static str {
        self.choice().rust_name
    }

    /// The other names that are read.
    #[must_use]
    pub fn aliases(self) -> &'static [&'static str] {
        self.choice().aliases
    }

    /// The doc comment, which may be empty.
    #[must_use]
    pub fn description(self) -> &'static str {
        self.choice().description
    }

    /// The note of its `#[deprecated]`, which may be empty, or `None` if it is not deprecated.
    #[must_use]
    pub fn deprecation(self) -> Option<&'static str> {
        self.choice().deprecation
    }

    /// What stands for it on the wire: its name, an integer or a boolean.
    #[must_use]
    pub fn value(self) -> Value {
        self.choices().value(self.choice())
    }

    /// Whether it takes every unknown tag. It holds nothing, that tag, or the whole value.
    #[must_use]
    pub fn is_other(self) -> bool {
        self.choices().other == Some(self.index)
    }

    /// Whether it is chosen when the tag is absent.
    #[must_use]
    pub fn is_default(self) -> bool {
        matches!(self.owner.kind, model::Kind::Union(union) if union().default == Some(self.index))
    }

    /// What it holds: its one value, a tuple, or a struct of its named fields. With an internal
    /// tag it is a struct, and a newtype variant is one flattened field, unless it is `other`.
    #[must_use]
    pub fn payload(self) -> Option<Type> {
        let model::Kind::Union(union) = self.owner.kind else {
            return None;
        };
        match union().payloads[self.index] {
            Payload::Unit => None,
            Payload::Single(ty) | Payload::Tuple(ty) => Some(Type::bare(ty)),
            Payload::Record(record) => Some(Type::of_variant(record)),
        }
    }

    fn choice(self) -> &'static ChoiceName {
        &self.choices().all[self.index]
    }

    fn choices(self) -> &'static Choices {
        Type::bare(self.owner)
            .choices()
            .expect("only an enum gives out variants")
    }
}

impl Type {
    /// The variants of either kind of enum.
    pub fn variants(self) -> impl ExactSizeIterator<Item = Variant> + Clone {
        let count = self.choices().map_or(0, |choices| choices.all.len());
        let owner = self.ty;
        (0..count).map(move |index| Variant { owner, index })
    }

    /// The variant that has this name or alias, or whose integer or boolean it spells.
    #[must_use]
    pub fn variant(self, name: &str) -> Option<Variant> {
        let choices = self.choices()?;
        let discriminant = match choices.form {
            ChoiceType::Name => None,
            ChoiceType::Integer => name.trim().parse().ok(),
            ChoiceType::Boolean => loose_boolean(name.trim(), Mode::Text).map(i128::from),
        };
        let index = match discriminant {
            Some(discriminant) => choices.find_discriminant(discriminant)?,
            None => choices.find_spelling(name, false)?,
        };
        Some(Variant {
            owner: self.ty,
            index,
        })
    }

    /// The variant that input with this tag is read as, or `None` if the tag is refused.
    ///
    /// The tag is read as in `Mode::Text`, so `2` and `"2"` are alike, and so are `true` and `1`.
    /// An unknown tag gives the `other` variant. Null stands for a tag that is absent, and gives
    /// the default variant. With an external tag, pass the key.
    ///
    /// ```
    /// use typefence::{model, prelude::*, serde_json::json};
    ///
    /// #[boundary(tag = "kind", rename_all = "snake_case")]
    /// enum Store {
    ///     #[variant(default)]
    ///     Memory,
    ///     #[variant(alias = "aws")]
    ///     S3 { bucket: String },
    /// }
    ///
    /// let name = |tag| model::of::<Store>().variant_for(&tag).map(|variant| variant.name());
    /// assert_eq!(name(json!("aws")), Some("s3"));
    /// assert_eq!(name(json!(null)), Some("memory"));
    /// assert_eq!(name(json!("tape")), None);
    /// ```
    #[must_use]
    pub fn variant_for(self, tag: &Value) -> Option<Variant> {
        if self.tagging() == Some(Tagging::Untagged) {
            return None;
        }
        let choices = self.choices()?;
        let index = match tag {
            Value::Null => return self.variants().find(|variant| variant.is_default()),
            Value::String(text) => choice::index_of(choices, text)?,
            Value::Bool(_) | Value::Number(_) => choice::index_of(choices, &tag.to_string())?,
            Value::Array(_) | Value::Object(_) => return None,
        };
        Some(Variant {
            owner: self.ty,
            index,
        })
    }

    /// Whether a closed enum reads its names in any case.
    #[must_use]
    pub fn ignores_case(self) -> bool {
        self.choices().is_some_and(|choices| choices.ignore_case)
    }

    /// How an enum with data tells its variants apart.
    #[must_use]
    pub fn tagging(self) -> Option<Tagging> {
        match self.ty.kind {
            model::Kind::Union(union) => Some(Tagging::of(union().tagging)),
            _ => None,
        }
    }

    /// What an object of this type holds under `key`: a field, a map's value, a tag, or the field
    /// of the first variant that has the key.
    #[must_use]
    pub fn member(self, key: &str) -> Option<Self> {
        match self.kind() {
            Kind::Struct => {
                let of_enum = || {
                    self.flattened_enums()
                        .map(Field::ty)
                        .find_map(|ty| match ty.tagging() {
                            Some(Tagging::External) => ty.variant(key)?.payload(),
                            _ => ty.member(key),
                        })
                };
                let of_rest = || self.rest()?.ty().item();
                self.field(key)
                    .map(Field::ty)
                    .or_else(of_enum)
                    .or_else(of_rest)
            }
            Kind::Map => self.item(),
            _ => self.ty.member(key).map(|ty| {
                let is_tag =
                    matches!(self.ty.kind, model::Kind::Union(union) if union().tag() == Some(key));
                let mut structs = self
                    .variants()
                    .filter_map(Variant::payload)
                    .filter(|payload| !is_tag && payload.kind() == Kind::Struct);
                structs
                    .find_map(|payload| payload.member(key))
                    .unwrap_or(Self::bare(ty))
            }),
        }
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Variant")
            .field("name", &self.name())
            .field("payload", &self.payload())
            .finish_non_exhaustive()
    }
}
