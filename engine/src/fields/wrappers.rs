//! `Option`, `Box` and `Arc`, which options see through.

use std::sync::Arc;

use serde::ser::{Error as _, Serializer};

use crate::check::{Context, Verifier};
use crate::decode::{Decoded, Input};
use crate::encode::{self, Lost, Secrets};
use crate::model::{Constraints, Kind, Layer, Type};
use crate::serde_format::SerdeFormat;
use crate::wire::{
    Merge, MergeKindOf, OwnPartial, PartialOf, ValueSeed, ViaWire, Wire, Written, forward,
};

#[diagnostic::do_not_recommend]
impl<T: Wire> Wire for Option<T> {
    const WIRE_TYPE: &'static Type = &Type {
        layer: Layer::Option(T::WIRE_TYPE),
        nullable: true,
        optional: true,
        ..*T::WIRE_TYPE
    };
    const WIRE_ITEMS: Option<&'static Constraints> = T::WIRE_ITEMS;
    type WireLeaf = T::WireLeaf;
    type WireMerge = OwnPartial;

    #[inline(always)]
    fn read_wire<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error> {
        input.read_nullable(ValueSeed::<T>::new(constraints), cx)
    }

    fn check_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
        (this.as_mut()).is_none_or(|value| T::check_wire(value, constraints, cx))
    }

    fn write_wire<S: Serializer>(this: &Self, out: S, secrets: Secrets) -> Result<S::Ok, S::Error> {
        match this {
            // CSV would spill its fields into the columns that follow.
            Some(_)
                if matches!(T::WIRE_TYPE.kind, Kind::Record(_))
                    && SerdeFormat::of_writer(&out).capabilities().is_table =>
            {
                Err(S::Error::custom("a cell cannot hold a struct; flatten it"))
            }
            Some(value) => write_some(value, out, secrets),
            None => out.serialize_none(),
        }
    }

    fn wire_leaf(this: &Self) -> Option<&T::WireLeaf> {
        this.as_ref().and_then(T::wire_leaf)
    }

    fn wire_is_set(this: &Self) -> bool {
        this.as_ref().is_some_and(T::wire_is_set)
    }

    fn verify_wire(this: &Self, verifier: &mut Verifier<'_>) {
        this.iter()
            .for_each(|value| T::verify_wire(value, verifier));
    }

    fn wire_absent() -> Option<Self> {
        Some(None)
    }
}

/// Writes the value of an `Option` or a `Patch`.
#[inline]
pub fn write_some<T: Wire, S: Serializer>(
    value: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    // Only a format that names nothing marks a `Some` as such.
    if secrets == Secrets::Exposed
        && SerdeFormat::of_writer(&out)
            .capabilities()
            .is_self_describing
        && T::WIRE_TYPE.may_take_null()
        && encode::writes_null(&Written::new(value, Secrets::Unchecked))
    {
        return Err(Lost::NullInSome.error());
    }
    out.serialize_some(&Written::new(value, secrets))
}

impl<T: Wire> Merge<Option<T>> for OwnPartial {
    type Partial = Option<PartialOf<T>>;
    type MergeKind = MergeKindOf<T>;

    fn merge(old: Option<Option<T>>, change: Self::Partial, cx: &mut Context) -> Option<Option<T>> {
        change.map_or(Some(None), |change| {
            T::WireMerge::merge(old.flatten(), change, cx).map(Some)
        })
    }
}

macro_rules! pointer {
    ($($pointer:ident: $as_mut:expr, $unwrap:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Wire> Wire for $pointer<T> {
            const WIRE_TYPE: &'static Type = T::WIRE_TYPE;
            const WIRE_ITEMS: Option<&'static Constraints> = T::WIRE_ITEMS;
            type WireLeaf = T::WireLeaf;
            type WireMerge = OwnPartial;

            fn read_wire<I: Input>(
                input: I,
                constraints: &'static Constraints,
                cx: &mut Context,
            ) -> Decoded<Self, I::Error> {
                Ok(T::read_wire(input, constraints, cx)?.map(Self::new))
            }

            fn check_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
                // Sealed values have nothing left to check, and a shared one need not be copied.
                let is_sealed = matches!(T::WIRE_TYPE.kind, Kind::Record(_));
                is_sealed || T::check_wire($as_mut(this), constraints, cx)
            }

            forward!(
                |this| **this => T, ViaWire:
                write_wire, verify_wire, wire_leaf, wire_is_set, wire_is_absent
            );

            fn wire_absent() -> Option<Self> {
                T::wire_absent().map(Self::new)
            }
        }

        impl<T: Wire> Merge<$pointer<T>> for OwnPartial {
            type Partial = $pointer<PartialOf<T>>;
            type MergeKind = MergeKindOf<T>;

            fn merge(old: Option<$pointer<T>>, change: Self::Partial, cx: &mut Context) -> Option<$pointer<T>> {
                let old = old.map($unwrap);
                let change = $unwrap(change);
                T::WireMerge::merge(old, change, cx).map($pointer::new)
            }
        }
    )*};
}

pointer! {
    Box: Box::as_mut, |boxed: Box<_>| *boxed;
    Arc: Arc::make_mut, Arc::unwrap_or_clone;
}

/// Lets `each(..)` and `keys(..)` reach through wrappers of a `T`.
#[doc(hidden)]
#[macro_export]
macro_rules! __see_through {
    ($($wrapper:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: $crate::wire::HasItems> $crate::wire::HasItems for $wrapper {
            type Item = T::Item;
        }

        #[diagnostic::do_not_recommend]
        impl<T: $crate::wire::HasKeys> $crate::wire::HasKeys for $wrapper {
            type Key = T::Key;
        }
    )*};
}

__see_through!(Option<T>, Box<T>, Arc<T>);
