//! Integers of 128 bits.

use std::marker::PhantomData;
use std::num::NonZero;

use serde::{Serialize, Serializer};

use crate::check::{Context, number};
use crate::decode::{Decoded, Input, JsonTypes, Reader};
use crate::encode::Secrets;
use crate::model::{Constraint, Constraints, Kind, Type};
use crate::problem::{Cause, Found};
use crate::wire::{Wire, own_leaf};

trait Wide: Wire {
    fn signed(int: i128) -> Option<Self>;

    fn unsigned(int: u128) -> Option<Self>;
}

struct WideReader<T>(&'static Constraints, PhantomData<T>);

impl<T: Wide> Reader for WideReader<T> {
    type Value = T;
    const TAKES: JsonTypes = JsonTypes::DIGITS;

    fn expected(&self) -> &'static Type {
        T::WIRE_TYPE
    }

    fn integer(self, int: i128, cx: &mut Context) -> Option<T> {
        number::check_integer(int, T::WIRE_TYPE, self.0, cx).then(|| T::signed(int))?
    }

    fn float(self, float: f64, cx: &mut Context) -> Option<T> {
        match number::whole(float) {
            Some(int) => self.integer(int, cx),
            None if float.fract() != 0.0 => cx.wrong_type(T::WIRE_TYPE, Found::Float(float)),
            None => cx.refuse(Cause::InexactInteger, Found::Float(float)),
        }
    }

    fn digits(self, digits: &str, cx: &mut Context) -> Option<T> {
        if let Ok(int) = digits.parse() {
            return self.integer(int, cx);
        }
        if digits.contains(['.', 'e', 'E']) {
            return self.rounded(digits.parse().unwrap_or(f64::NAN), || digits, cx);
        }
        // The model's numbers end at the greatest `i128`, so this is past every bound on its side.
        let constraints = self.0;
        let is_low = digits.starts_with('-');
        let int = digits.parse::<u128>().ok();
        let step = constraints.multiple_of.and_then(|step| step.as_integer());
        let bound = if is_low {
            constraints.lower
        } else {
            constraints.upper
        };
        let cause = match (bound, int.and_then(T::unsigned), int.zip(step)) {
            (Some(bound), ..) => Cause::Broken(bound.constraint(), constraints),
            (_, None, _) => Cause::OutsideType {
                ty: T::WIRE_TYPE,
                constraints,
                is_low,
            },
            (.., Some((int, step))) if int % step.unsigned_abs() != 0 => {
                Cause::Broken(Constraint::MultipleOf, constraints)
            }
            (_, value, _) => return value,
        };
        cx.refuse(cause, Found::digits(digits))
    }
}

macro_rules! wide {
    ($($ty:ty: $base:ty, min = $min:expr, zero = $zero:literal, $narrow:expr;)*) => {$(
        impl Wide for $ty {
            fn signed(int: i128) -> Option<Self> {
                narrow::<_, $base>(int).and_then($narrow)
            }

            fn unsigned(int: u128) -> Option<Self> {
                narrow::<_, $base>(int).and_then($narrow)
            }
        }

        #[diagnostic::do_not_recommend]
        impl Wire for $ty {
            const WIRE_TYPE: &'static Type =
                &Type::of(Kind::Integer { min: $min, max: i128::MAX, zero: $zero });
            own_leaf!();

            fn read_wire<I: Input>(
                input: I,
                constraints: &'static Constraints,
                cx: &mut Context,
            ) -> Decoded<Self, I::Error> {
                input.read_wide(WideReader(constraints, PhantomData), cx)
            }

            fn check_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
                let reader = WideReader::<Self>(constraints, PhantomData);
                !constraints.active || reader.digits(&this.to_string(), cx).is_some()
            }

            fn write_wire<S: Serializer>(this: &Self, out: S, _: Secrets) -> Result<S::Ok, S::Error> {
                this.serialize(out)
            }
        }
    )*};
}

fn narrow<A, B: TryFrom<A>>(int: A) -> Option<B> {
    int.try_into().ok()
}

wide! {
    i128: i128, min = i128::MIN, zero = true, Some;
    u128: u128, min = 0, zero = true, Some;
    NonZero<i128>: i128, min = i128::MIN, zero = false, NonZero::new;
    NonZero<u128>: u128, min = 1, zero = false, NonZero::new;
}
