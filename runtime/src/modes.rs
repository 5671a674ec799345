//! Wrappers that choose a mode where a framework calls `Deserialize` itself.

use std::ops::Deref;

use serde::Serializer;
use typefence_engine::check::Context;
use typefence_engine::decode::{Decoded, Input};
use typefence_engine::encode::{Secrets, Walk};
use typefence_engine::fields::read_forgiving;
use typefence_engine::model::{Constraints, Type};
use typefence_engine::wire::{DepthOf, MergeAs, Native, Wire};
use typefence_engine::{__see_through, Mode};

use crate::boundary::Boundary;

/// Reads a `T` in [`Mode::Lenient`]. It has the schema of `T`, and serializes as `T` does.
///
/// ```
/// use typefence::{Lenient, serde_json};
///
/// let Lenient(ids) = serde_json::from_str::<Lenient<Vec<u32>>>(r#""[1, 2]""#)?;
/// assert_eq!(ids, [1, 2]);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lenient<T>(pub T);

/// Reads a `T` in [`Mode::Text`], for query strings and CSV rows. It has the schema of `T`, and
/// serializes as `T` does.
///
/// ```
/// use typefence::{FromText, serde_json};
///
/// let FromText(ids) = serde_json::from_str::<FromText<Vec<u32>>>(r#""1,2""#)?;
/// assert_eq!(ids, [1, 2]);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FromText<T>(pub T);

macro_rules! adapter {
    ($adapter:ident, $mode:expr) => {
        impl<T> $adapter<T> {
            /// Unwraps the value.
            pub fn into_inner(self) -> T {
                self.0
            }
        }

        impl<T> Deref for $adapter<T> {
            type Target = T;

            fn deref(&self) -> &T {
                &self.0
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: Wire> Wire for $adapter<T> {
            const WIRE_TYPE: &'static Type = T::WIRE_TYPE;
            const WIRE_ITEMS: Option<&'static Constraints> = T::WIRE_ITEMS;
            type WireLeaf = T::WireLeaf;
            type WireMerge = MergeAs<DepthOf<T>, Self>;

            fn read_wire<I: Input>(
                input: I,
                constraints: &'static Constraints,
                cx: &mut Context,
            ) -> Decoded<Self, I::Error> {
                let guide = ($mode == Mode::Text).then_some(T::WIRE_TYPE);
                Ok(read_forgiving::<T, Native, I>(($mode, guide), input, constraints, cx)?.map(Self))
            }

            fn check_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
                T::check_wire(&mut this.0, constraints, cx)
            }

            fn write_wire<S: Serializer>(
                this: &Self,
                out: S,
                secrets: Secrets,
            ) -> Result<S::Ok, S::Error> {
                T::write_wire(&this.0, out, secrets)
            }

            fn visit_wire(this: &Self, walk: &mut Walk<'_>) {
                T::visit_wire(&this.0, walk);
            }

            fn wire_leaf(this: &Self) -> Option<&T::WireLeaf> {
                T::wire_leaf(&this.0)
            }

            fn wire_is_set(this: &Self) -> bool {
                T::wire_is_set(&this.0)
            }

            fn wire_absent() -> Option<Self> {
                T::wire_absent().map(Self)
            }

            fn wire_is_absent(this: &Self) -> bool {
                T::wire_is_absent(&this.0)
            }
        }

        __see_through!($adapter<T>);
        crate::__wire_impls!([T: Boundary] $adapter<T> where []);
    };
}

adapter!(Lenient, Mode::Lenient);
adapter!(FromText, Mode::Text);
