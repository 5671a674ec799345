//! The values of `lit!` that can be constants.
//!
//! The literal comes as a type, so each function here checks it while the program is compiled,
//! whoever calls it.

use compact_str::CompactString;

use super::{Newtype, Sealed};
use crate::model::{Literal, require_constant};

/// One use of `lit!`.
pub trait Constant {
    const LITERAL: Literal;
}

/// The value of a number or a boolean. It is a constant because a `const fn` cannot call a trait.
#[diagnostic::on_unimplemented(
    message = "`lit!` cannot make a `{Self}` from a number or a boolean",
    label = "use `new`"
)]
pub trait Scalar<L>: sealed::Primitive<L> {
    const VALUE: Self;
}

mod sealed {
    // Without the parameter, a bound on a type that is no primitive would fail where it is written.
    pub trait Primitive<L> {}
}

macro_rules! scalars {
    ($($($ty:ty)* => |$literal:pat_param| $value:expr;)*) => {$($(
        impl<L> sealed::Primitive<L> for $ty {}

        #[diagnostic::do_not_recommend]
        impl<L: Constant> Scalar<L> for $ty {
            const VALUE: Self = match L::LITERAL {
                $literal => $value as Self,
                _ => Self::MIN,
            };
        }
    )*)*};
}

scalars! {
    u8 u16 u32 u64 usize i8 i16 i32 i64 isize => |Literal::Number(number)| number.truncated();
    f32 f64 => |Literal::Number(number)| number.as_f64();
}

impl<L> sealed::Primitive<L> for bool {}

#[diagnostic::do_not_recommend]
impl<L: Constant> Scalar<L> for bool {
    const VALUE: Self = matches!(L::LITERAL, Literal::Boolean(true));
}

pub const fn scalar<T: Newtype<Inner: Scalar<L>>, L: Constant>() -> Sealed<T, T::Inner> {
    const { require_constant(T::WIRE_TYPE, L::LITERAL) };
    Sealed::trusted(<T::Inner as Scalar<L>>::VALUE)
}

pub const fn text<T: Newtype<Inner = CompactString>, L: Constant>() -> Sealed<T, CompactString> {
    const { require_constant(T::WIRE_TYPE, L::LITERAL) };
    Sealed::trusted(CompactString::const_new(match L::LITERAL {
        Literal::Text(forms) => forms[0][0],
        _ => "",
    }))
}
