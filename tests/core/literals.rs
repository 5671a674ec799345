//! A literal compiles exactly when `new` accepts it. The compiler's check runs here as a function.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::prelude::*;
use typefence::__private::{
    FieldCodec, Literal, Newtype, Number, Sample, Source, require_constant,
};
use typefence::prelude::*;

use crate::support::seeded;
use crate::zoo::Percent;

fn passes(check: impl FnOnce()) -> bool {
    catch_unwind(AssertUnwindSafe(check)).is_ok()
}

fn compiles<T: Boundary>(literal: Literal) -> bool {
    passes(|| require_constant(<T as FieldCodec>::TYPE, literal))
}

/// Whether `default = literal` would compile on `T`.
fn is_default<T: Newtype>(literal: Literal) -> bool {
    let source = Source::Literal(literal);
    let make = |_, _: &_| None;
    passes(|| _ = T::CONSTRAINTS.default(Sample { source, make }))
}

/// What the macro makes of a string literal.
fn text(text: &str) -> Literal {
    let forms = [text, text.trim()].map(|text| {
        [text.into(), text.to_lowercase(), text.to_uppercase()].map(|form: String| &*form.leak())
    });
    Literal::Text(Box::leak(forms.into()))
}

macro_rules! float_laws {
    ($float:expr => $($ty:ident($inner:ty): ($($option:tt)*);)*) => {$(
        #[boundary($($option)*)]
        struct $ty($inner);
        let literal = Literal::Number(Number::Float($float));
        prop_assert_eq!(compiles::<$ty>(literal), $ty::new($float as $inner).is_ok(), "{} {}", stringify!($ty), $float);
        // A default is read like input, so one that compiles cannot panic.
        prop_assert_eq!(is_default::<$ty>(literal), $ty::from_value(&$float.into()).is_ok(), "default of {} {}", stringify!($ty), $float);
    )*};
}

/// Decimals of up to 14 digits, on and around the bounds and steps below.
fn floats() -> impl Strategy<Value = f64> {
    let centres = prop::sample::select(vec![
        0.0,
        0.1,
        0.3,
        1.0,
        2.5,
        1e7,
        1e30,
        1e-30,
        3.402_823_5e38,
    ]);
    (centres, -3..=3_i32, 0..=12_i32, any::<bool>()).prop_map(
        |(centre, steps, place, is_negative): (f64, _, _, _)| {
            let near = centre + centre.max(1e-45) * f64::from(steps) / 10_f64.powi(place);
            let written: f64 = format!("{near:.13e}").parse().unwrap();
            if is_negative { -written } else { written }
        },
    )
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn floats_agree(float in floats()) {
        float_laws! { float =>
            Any(f32): ();
            Below(f32): (lt = 1.0);
            Above(f32): (gt = 0);
            Between(f32): (ge = 0.1, le = 0.3);
            Open(f32): (gt = 0.1, lt = 2.5);
            Far(f32): (ge = 1e-30, le = 1e30);
            Wide(f64): (gt = 0.1, le = 1);
        }
    }

    #[test]
    fn steps_agree(hundredths in -500..500_i32) {
        let float = f64::from(hundredths) / 100.0;
        float_laws! { float =>
            Tenths(f32): (multiple_of = 0.1);
            Quarters(f64): (multiple_of = 0.25, le = 3);
        }
    }

    #[test]
    fn integers_agree(int in -130..260_i32) {
        #[boundary(gt = -100, le = 90, multiple_of = 3)]
        struct Stepped(i8);
        #[boundary(lt = 50)]
        struct Tighter(Percent);
        #[boundary]
        struct Some(NonZero<i8>);

        let literal = Literal::Number(Number::Int(int.into()));
        let small = i8::try_from(int).ok();
        prop_assert_eq!(compiles::<Stepped>(literal), small.is_some_and(|int| Stepped::new(int).is_ok()));
        prop_assert_eq!(compiles::<Some>(literal), small.and_then(NonZero::new).is_some());
        prop_assert_eq!(compiles::<Tighter>(literal), Tighter::from_value(&int.into()).is_ok());
    }

    #[test]
    fn normalized_text_agrees(written in "[ aAé1]{0,4}|[*]{9,11}| [*]{10}") {
        #[pattern("[a-zé]+1?", trim, lowercase, max_length = 3)]
        struct Word(String);
        #[boundary(trim, min_length = 2)]
        struct Key(Secret);

        let word = Word::new(&written).is_ok_and(|word| word.as_str() == written);
        let key = Key::new(written.as_str().into()).is_ok_and(|key| *key.expose() == written);
        prop_assert_eq!((compiles::<Word>(text(&written)), compiles::<Key>(text(&written))), (word, key));
    }
}

#[test]
fn lit_gives_the_value_that_new_does() {
    #[boundary(le = 0.3, multiple_of = 0.1)]
    struct Share(f32);
    #[boundary(ge = -5)]
    struct Offset(i64);
    #[boundary]
    struct Flag(bool);

    const ALL: (Share, Offset, Flag) = (lit!(Share, 0.3), lit!(Offset, -5), lit!(Flag, true));
    assert_eq!((*ALL.0, *ALL.1, *ALL.2), (0.3, -5, true));
}
