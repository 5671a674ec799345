//! Booleans, integers and floats.

use std::marker::PhantomData;
use std::num::NonZero;

use serde::{Serialize, Serializer};

use crate::check::Context;
use crate::check::number::{self, passes_quick_check};
use crate::decode::{Decoded, Input, JsonTypes, Reader};
use crate::encode::{self, Secrets};
use crate::model::{Constraints, Kind, Number, Type};
use crate::problem::Cause;
use crate::wire::{Wire, own_leaf};

struct BooleanReader;

impl Reader for BooleanReader {
    type Value = bool;
    const TAKES: JsonTypes = JsonTypes::BOOLEAN;

    fn expected(&self) -> &'static Type {
        bool::WIRE_TYPE
    }

    #[inline]
    fn boolean(self, boolean: bool, _: &mut Context) -> Option<bool> {
        Some(boolean)
    }
}

#[diagnostic::do_not_recommend]
impl Wire for bool {
    const WIRE_TYPE: &'static Type = &Type::of(Kind::Boolean);
    own_leaf!();

    #[inline(always)]
    fn read_wire<I: Input>(input: I, _: &Constraints, cx: &mut Context) -> Decoded<Self, I::Error> {
        input.read(BooleanReader, cx)
    }

    fn check_wire(_: &mut Self, _: &Constraints, _: &mut Context) -> bool {
        true
    }

    fn write_wire<S: Serializer>(this: &Self, out: S, _: Secrets) -> Result<S::Ok, S::Error> {
        out.serialize_bool(*this)
    }

    fn wire_is_set(this: &Self) -> bool {
        *this
    }
}

/// Makes a number of one type from either kind of input, or reports why it cannot.
trait Numeric: Wire {
    fn from_integer(int: i128, constraints: &'static Constraints, cx: &mut Context)
    -> Option<Self>;

    fn from_float(float: f64, constraints: &'static Constraints, cx: &mut Context) -> Option<Self>;
}

struct NumberReader<T>(&'static Constraints, PhantomData<T>);

impl<T: Numeric> Reader for NumberReader<T> {
    type Value = T;
    const TAKES: JsonTypes = JsonTypes::NUMBER;

    fn expected(&self) -> &'static Type {
        T::WIRE_TYPE
    }

    #[inline(always)]
    fn integer(self, int: i128, cx: &mut Context) -> Option<T> {
        T::from_integer(int, self.0, cx)
    }

    #[inline(always)]
    fn float(self, float: f64, cx: &mut Context) -> Option<T> {
        T::from_float(float, self.0, cx)
    }
}

macro_rules! read_number {
    () => {
        own_leaf!();

        #[inline(always)]
        fn read_wire<I: Input>(
            input: I,
            constraints: &'static Constraints,
            cx: &mut Context,
        ) -> Decoded<Self, I::Error> {
            input.read(NumberReader(constraints, PhantomData), cx)
        }
    };
}

macro_rules! integer {
    ($ty:ty, $base:ty, min = $min:expr, zero = $zero:literal, $narrow:expr) => {
        impl Numeric for $ty {
            #[inline(always)]
            fn from_integer(int: i128, constraints: &'static Constraints, cx: &mut Context) -> Option<Self> {
                match <$base>::try_from(int).ok().and_then($narrow) {
                    Some(value) if passes_quick_check(Number::Int(int), constraints) => Some(value),
                    value => {
                        let is_valid = number::check_integer(int, Self::WIRE_TYPE, constraints, cx);
                        value.filter(|_| is_valid)
                    }
                }
            }

            #[cold]
            fn from_float(float: f64, constraints: &'static Constraints, cx: &mut Context) -> Option<Self> {
                let Some(int) = number::whole(float) else {
                    number::report_not_whole(float, Self::WIRE_TYPE, constraints, cx);
                    return None;
                };
                Self::from_integer(int, constraints, cx)
            }
        }

        #[diagnostic::do_not_recommend]
        impl Wire for $ty {
            const WIRE_TYPE: &'static Type = &Type::of(Kind::Integer {
                min: $min as i128,
                max: <$base>::MAX as i128,
                zero: $zero,
            });
            read_number!();

            #[inline]
            fn check_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
                Self::from_integer(<$base>::from(*this) as i128, constraints, cx).is_some()
            }

            fn write_wire<S: Serializer>(this: &Self, out: S, _: Secrets) -> Result<S::Ok, S::Error> {
                this.serialize(out)
            }
        }
    };
    ($($ty:ty)*) => {$(
        integer!($ty, $ty, min = <$ty>::MIN, zero = true, Some);
        integer!(NonZero<$ty>, $ty, min = NonZero::<$ty>::MIN.get(), zero = false, NonZero::new);
    )*};
}

integer!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl Numeric for f64 {
    #[inline(always)]
    fn from_integer(
        int: i128,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Option<Self> {
        Self::from_float(int as f64, constraints, cx)
    }

    #[inline]
    fn from_float(float: f64, constraints: &'static Constraints, cx: &mut Context) -> Option<Self> {
        if passes_quick_check(Number::Float(float), constraints) {
            return Some(float);
        }
        number::check_float(float, Self::WIRE_TYPE, constraints, cx).then_some(float)
    }
}

impl Numeric for f32 {
    #[inline(always)]
    fn from_integer(
        int: i128,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Option<Self> {
        Self::from_float(int as f64, constraints, cx)
    }

    #[inline]
    fn from_float(float: f64, constraints: &'static Constraints, cx: &mut Context) -> Option<Self> {
        let narrow = float as f32;
        let (least, most) = constraints.floats;
        // Narrowing may land on an excluded bound, or off the step.
        let may_move =
            [least as f32, most as f32].contains(&narrow) || constraints.multiple_of.is_some();
        let kept = if may_move && float.abs() <= F32_MAX {
            widen(narrow)
        } else {
            float
        };
        for value in [float, kept] {
            if value.abs() > F32_MAX || !passes_quick_check(Number::Float(value), constraints) {
                number::check_float(value, Self::WIRE_TYPE, constraints, cx).then_some(())?;
            }
        }
        Some(narrow)
    }
}

/// `f32::MAX` as it is written out, which is a little more than its exact value.
const F32_MAX: f64 = 3.402_823_5e38;

/// The `f64` that an `f32` is written as: 0.1 stays 0.1, in a `Value` too.
fn widen(float: f32) -> f64 {
    let text = compact_str::format_compact!("{float:e}");
    // Rounded twice, the shortest digits can lead to a neighbour.
    let short = text
        .parse()
        .ok()
        .filter(|short: &f64| *short as f32 == float);
    short.unwrap_or(float.into())
}

macro_rules! float {
    ($($ty:ty: max = $max:expr, $widen:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Wire for $ty {
            const WIRE_TYPE: &'static Type = &Type::of(Kind::Float { max: $max, keeps_integers: false });
            read_number!();

            fn check_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
                Self::from_float($widen(*this), constraints, cx).is_some()
            }

            #[inline]
            fn write_wire<S: Serializer>(this: &Self, out: S, _: Secrets) -> Result<S::Ok, S::Error> {
                if !this.is_finite() {
                    return Err(encode::unwritable(&Cause::NotFinite));
                }
                out.serialize_f64($widen(*this))
            }
        }
    )*};
}

float! {
    f64: max = f64::MAX, f64::from;
    f32: max = F32_MAX, widen;
}
