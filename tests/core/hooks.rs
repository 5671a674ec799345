//! `impls(..)`, used as an adapter would use it.

use typefence::model::Kind;
use typefence::prelude::*;

trait Described {
    fn kind() -> Kind;
}

trait Counted {
    fn fields() -> usize;
}

mod described {
    macro_rules! impls {
        ([$($params:tt)*] $ty:ty where [$($bounds:tt)*]) => {
            impl<$($params)*> $crate::hooks::Described for $ty where $($bounds)* {
                fn kind() -> typefence::model::Kind {
                    typefence::model::of::<Self>().kind()
                }
            }
        };
    }
    pub(crate) use impls;
}

mod counted {
    macro_rules! impls {
        ([$($params:tt)*] $ty:ty where [$($bounds:tt)*]) => {
            impl<$($params)*> $crate::hooks::Counted for $ty where $($bounds)* {
                fn fields() -> usize {
                    typefence::model::of::<Self>().fields().len()
                }
            }
        };
    }
    pub(crate) use impls;
}

#[test]
fn each_macro_calls_each_hook() {
    #[pattern("[a-z]+", impls(described))]
    struct Word(String);
    #[closed_enum(impls(self::described))]
    enum Colour {
        Red,
    }
    #[boundary(impls(crate::hooks::described))]
    struct Port(u16);
    #[boundary(impls(described, counted))]
    struct Pair {
        a: u8,
        #[cfg(test)]
        b: u8,
    }
    #[boundary(impls(described), impls(counted))]
    enum Step {
        Wait(u8),
    }

    let kinds = [
        Word::kind(),
        Colour::kind(),
        Port::kind(),
        Pair::kind(),
        Step::kind(),
    ];
    assert_eq!(
        kinds,
        [
            Kind::Text,
            Kind::Enum,
            Kind::Integer,
            Kind::Struct,
            Kind::Union
        ]
    );
    assert_eq!((Pair::fields(), Step::fields()), (2, 0));
}

#[test]
fn a_hook_gets_the_generics_and_their_bounds() {
    #[boundary(impls(described, counted))]
    struct Page<T: Copy, const N: usize = 2>
    where
        T: Default,
    {
        items: [T; N],
    }
    #[boundary(impls(described))]
    struct Wrapper<T = u8>(T);
    #[boundary(impls(described))]
    enum Either<A, B> {
        Left(A),
        Right(B),
    }

    assert_eq!(
        (Page::<u8>::kind(), Page::<bool, 3>::fields()),
        (Kind::Struct, 1)
    );
    assert_eq!(
        (Wrapper::<bool>::kind(), Either::<u8, String>::kind()),
        (Kind::Boolean, Kind::Union)
    );
}
