//! Wrappers that choose a mode where a framework calls `Deserialize` itself.

use std::ops::Deref;

use typefence_engine::check::Context;
use typefence_engine::decode::{Decoded, Input};
use typefence_engine::fields::read_forgiving;
use typefence_engine::model::{Constraints, Type};
use typefence_engine::wire::{MergeAs, MergeKindOf, ViaWire, Wire, forward};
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
            type WireMerge = MergeAs<MergeKindOf<T>, Self>;

            fn read_wire<I: Input>(
                input: I,
                constraints: &'static Constraints,
                cx: &mut Context,
            ) -> Decoded<Self, I::Error> {
                let guide = ($mode == Mode::Text).then_some(T::WIRE_TYPE);
                Ok(read_forgiving::<T, ViaWire, I>($mode, guide, input, constraints, cx)?.map(Self))
            }

            forward!(
                |this| this.0 => T, ViaWire:
                check_wire, write_wire, verify_wire, wire_leaf, wire_is_set, wire_is_absent
            );

            fn wire_absent() -> Option<Self> {
                T::wire_absent().map(Self)
            }
        }

        __see_through!($adapter<T>);
        crate::__wire_impls!([T: Boundary] $adapter<T> where []);
    };
}

adapter!(Lenient, Mode::Lenient);
adapter!(FromText, Mode::Text);
