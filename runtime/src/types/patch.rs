use serde::Serializer;
use typefence_engine::__see_through;
use typefence_engine::check::{Context, Verifier};
use typefence_engine::decode::{Decoded, Input};
use typefence_engine::encode::{self, Secrets};
use typefence_engine::fields::{Container, Item, ValueTraits, write_some};
use typefence_engine::model::{Constraints, Layer, Type};
use typefence_engine::problem::{Cause, Found};
use typefence_engine::wire::{
    FieldCodec, Merge, MergeKindOf, OwnPartial, PartialOf, ValueSeed, Wire,
};

use crate::boundary::Boundary;

/// A field of a partial update, which tells "leave it" from "clear it". Each case serializes as
/// it came. No release adds a variant.
///
/// ```
/// use typefence::{prelude::*, types::Patch};
///
/// #[boundary]
/// struct Edit {
///     bio: Patch<String>,
/// }
///
/// assert_eq!(Edit::from_json("{}")?.bio, Patch::Absent);
/// assert_eq!(Edit::from_json(r#"{"bio": null}"#)?.bio, Patch::Null);
///
/// let mut bio = Some("old".to_owned());
/// Edit::from_json(r#"{"bio": "new"}"#)?.into_fields().bio.apply(&mut bio);
/// assert_eq!(bio.as_deref(), Some("new"));
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Patch<T> {
    /// The key was left out.
    #[default]
    Absent,
    /// The key was `null`.
    Null,
    /// The key had a value.
    Value(T),
}

impl<T> Patch<T> {
    /// Whether the key was left out.
    pub const fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    /// Whether the key was `null`.
    pub const fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The value, if one was sent.
    pub const fn value(&self) -> Option<&T> {
        match self {
            Self::Value(value) => Some(value),
            Self::Absent | Self::Null => None,
        }
    }

    fn map<U>(self, change: impl FnOnce(T) -> U) -> Patch<U> {
        match self {
            Self::Absent => Patch::Absent,
            Self::Null => Patch::Null,
            Self::Value(value) => Patch::Value(change(value)),
        }
    }

    /// Leaves, clears or replaces `target`.
    pub fn apply(self, target: &mut Option<T>) {
        match self {
            Self::Absent => {}
            Self::Null => *target = None,
            Self::Value(value) => *target = Some(value),
        }
    }
}

/// `None` is [`Patch::Null`].
impl<T> From<Option<T>> for Patch<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Self::Value)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Wire> Wire for Patch<T> {
    const WIRE_TYPE: &'static Type = &Type {
        layer: Layer::Patch(T::WIRE_TYPE),
        ..*Option::<T>::WIRE_TYPE
    };
    const WIRE_ITEMS: Option<&'static Constraints> = T::WIRE_ITEMS;
    type WireLeaf = T::WireLeaf;
    type WireMerge = OwnPartial;

    fn read_wire<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error> {
        let value = input.read_nullable(ValueSeed::<T>::new(constraints), cx)?;
        Ok(value.map(Self::from))
    }

    /// A struct's field deals with `Absent` before it comes here.
    fn check_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
        match this {
            Self::Value(value) => T::check_wire(value, constraints, cx),
            Self::Null => true,
            Self::Absent => {
                cx.report(Cause::AbsentPatch, Found::Nothing);
                false
            }
        }
    }

    fn write_wire<S: Serializer>(this: &Self, out: S, secrets: Secrets) -> Result<S::Ok, S::Error> {
        match this {
            Self::Value(value) => write_some(value, out, secrets),
            Self::Null => encode::keep_null(&out).and_then(|()| out.serialize_none()),
            Self::Absent => Err(encode::unwritable(&Cause::AbsentPatch)),
        }
    }

    fn verify_wire(this: &Self, verifier: &mut Verifier<'_>) {
        this.value()
            .inspect(|value| T::verify_wire(value, verifier));
    }

    fn wire_leaf(this: &Self) -> Option<&T::WireLeaf> {
        this.value().and_then(T::wire_leaf)
    }

    fn wire_is_set(this: &Self) -> bool {
        this.value().is_some_and(T::wire_is_set)
    }

    fn wire_absent() -> Option<Self> {
        Some(Self::Absent)
    }

    fn wire_is_absent(this: &Self) -> bool {
        this.is_absent()
    }
}

impl<T: Wire> Merge<Patch<T>> for OwnPartial {
    type Partial = Patch<PartialOf<T>>;
    type MergeKind = MergeKindOf<T>;

    fn merge(old: Option<Patch<T>>, change: Self::Partial, cx: &mut Context) -> Option<Patch<T>> {
        match (old.unwrap_or_default(), change) {
            (old, Patch::Absent) => Some(old),
            (_, Patch::Null) => Some(Patch::Null),
            (old, Patch::Value(change)) => {
                let mut value = None;
                old.apply(&mut value);
                T::WireMerge::merge(value, change, cx).map(Patch::Value)
            }
        }
    }
}

impl<T: FieldCodec<V> + ValueTraits, K, V: 'static> Container<K, V> for Patch<T> {
    type Wrapped = Patch<Item<T, V>>;
    type Leaf = T::Leaf;

    fn wrap(self) -> Self::Wrapped {
        self.map(Item::new)
    }

    fn unwrap(wrapped: Self::Wrapped) -> Self {
        wrapped.map(|item| item.0)
    }

    fn leaf(&self) -> Option<&T::Leaf> {
        self.value().and_then(T::leaf)
    }

    fn is_absent(&self) -> bool {
        Self::is_absent(self)
    }
}

__see_through!(Patch<T>);
crate::__wire_impls!([T: Boundary] Patch<T> where []);
