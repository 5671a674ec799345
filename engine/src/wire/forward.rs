//! Macros for the functions that an impl of `Wire` or `FieldCodec` leaves to another type.

/// Implements the listed functions of `Wire` or `FieldCodec` by calling those of an inner value.
///
/// `forward!(|this| this.0 => T, Via: check_wire, write_wire)` passes `this.0`, which is a `T`, to
/// the `check` and `write` of `FieldCodec<Via>`.
#[doc(hidden)]
#[macro_export]
macro_rules! __forward {
    (|$this:ident| $value:expr => $ty:ty, $via:ty: $($function:ident),+) => {
        $($crate::__forward!(@$function $function [$this, $value, $ty, $via]);)+
    };

    // Each function of `Wire` has the signature of its twin in `FieldCodec`.
    (@check_wire $($rest:tt)+) => { $crate::__forward!(@check $($rest)+); };
    (@write_wire $($rest:tt)+) => { $crate::__forward!(@write $($rest)+); };
    (@verify_wire $($rest:tt)+) => { $crate::__forward!(@verify $($rest)+); };
    (@wire_leaf $($rest:tt)+) => { $crate::__forward!(@leaf $($rest)+); };
    (@wire_is_set $($rest:tt)+) => { $crate::__forward!(@is_set $($rest)+); };
    (@wire_is_absent $($rest:tt)+) => { $crate::__forward!(@is_absent $($rest)+); };

    (@check $name:ident [$this:ident, $value:expr, $ty:ty, $via:ty]) => {
        fn $name(
            $this: &mut Self,
            constraints: &'static $crate::model::Constraints,
            cx: &mut $crate::check::Context,
        ) -> bool {
            <$ty as $crate::wire::FieldCodec<$via>>::check(&mut $value, constraints, cx)
        }
    };
    (@write $name:ident [$this:ident, $value:expr, $ty:ty, $via:ty]) => {
        fn $name<S: $crate::serde::Serializer>(
            $this: &Self,
            out: S,
            secrets: $crate::encode::Secrets,
        ) -> Result<S::Ok, S::Error> {
            <$ty as $crate::wire::FieldCodec<$via>>::write(&$value, out, secrets)
        }
    };
    (@verify $name:ident [$this:ident, $value:expr, $ty:ty, $via:ty]) => {
        fn $name($this: &Self, verifier: &mut $crate::check::Verifier<'_>) {
            <$ty as $crate::wire::FieldCodec<$via>>::verify(&$value, verifier);
        }
    };
    (@leaf $name:ident [$this:ident, $value:expr, $ty:ty, $via:ty]) => {
        fn $name($this: &Self) -> Option<&<$ty as $crate::wire::FieldCodec<$via>>::Leaf> {
            <$ty as $crate::wire::FieldCodec<$via>>::leaf(&$value)
        }
    };
    // `is_set` and `is_absent`.
    (@$test:ident $name:ident [$this:ident, $value:expr, $ty:ty, $via:ty]) => {
        fn $name($this: &Self) -> bool {
            <$ty as $crate::wire::FieldCodec<$via>>::$test(&$value)
        }
    };
}

pub use __forward as forward;

/// Implements the `debug`, `duplicate` and `equals` of `FieldCodec` with the type's own traits.
macro_rules! standard_traits {
    () => {
        #[inline]
        fn debug(this: &Self) -> &dyn std::fmt::Debug {
            this
        }

        #[inline]
        fn duplicate(this: &Self) -> Self {
            this.clone()
        }

        #[inline]
        fn equals(this: &Self, other: &Self) -> bool {
            this == other
        }
    };
}

pub(crate) use standard_traits;
