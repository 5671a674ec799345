//! Tuples, which are arrays on the wire.

use std::marker::PhantomData;

use serde::ser::{SerializeSeq, Serializer};

use crate::check::{self, Context, Verifier};
use crate::decode::{Decoded, Input, Items, JsonTypes, Reader, Skip};
use crate::encode::Secrets;
use crate::model::{Constraints, Kind, Type};
use crate::problem::Segment;
use crate::wire::{FieldCodec, ValueSeed, Wire, Written, own_leaf, type_of};

/// An array read one position at a time.
struct TupleItems<A> {
    items: A,
    count: usize,
    has_ended: bool,
}

impl<A: Items> TupleItems<A> {
    #[inline]
    fn next<T: Wire>(&mut self, cx: &mut Context) -> Decoded<T, A::Error> {
        if self.has_ended {
            return Ok(None);
        }
        let mark = cx.mark();
        let item = self
            .items
            .next(ValueSeed::<T>::new(Constraints::NONE), cx)?;
        if let Some(None) = item {
            cx.locate(mark, Segment::Index(self.count));
        }
        self.has_ended = item.is_none();
        self.count += usize::from(!self.has_ended);
        Ok(item.flatten())
    }

    /// Whether the array has exactly `length` items.
    #[inline]
    fn end(mut self, length: usize, cx: &mut Context) -> Result<bool, A::Error> {
        while !self.has_ended && self.items.next(Skip, cx)?.is_some() {
            self.count += 1;
        }
        Ok(check::count(self.count, length, cx))
    }
}

struct TupleReader<T>(PhantomData<T>);

macro_rules! tuple {
    ($length:literal: $($item:ident $index:tt)+) => {
        impl<$($item: Wire),+> Reader for TupleReader<($($item,)+)> {
            type Value = ($($item,)+);
            const TAKES: JsonTypes = JsonTypes::ARRAY;

            fn expected(&self) -> &'static Type {
                Self::Value::WIRE_TYPE
            }

            #[inline]
            fn array<A: Items>(self, items: A, cx: &mut Context) -> Decoded<Self::Value, A::Error> {
                let mut positions = TupleItems { items, count: 0, has_ended: false };
                let read = ($(positions.next::<$item>(cx)?,)+);
                let fits = positions.end($length, cx)?;
                Ok(fits.then(|| Some(($(read.$index?,)+))).flatten())
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($item: Wire),+> Wire for ($($item,)+) {
            const WIRE_TYPE: &'static Type = &Type::of(Kind::Tuple(&[$(type_of::<$item>),+]));
            own_leaf!();

            #[inline]
            fn read_wire<I: Input>(
                input: I,
                _: &Constraints,
                cx: &mut Context,
            ) -> Decoded<Self, I::Error> {
                input.read(TupleReader::<Self>(PhantomData), cx)
            }

            fn check_wire(this: &mut Self, _: &Constraints, cx: &mut Context) -> bool {
                $(<$item as FieldCodec>::check_at(
                    &mut this.$index,
                    Segment::Index($index),
                    Constraints::NONE,
                    cx,
                ))&+
            }

            fn write_wire<S: Serializer>(
                this: &Self,
                out: S,
                secrets: Secrets,
            ) -> Result<S::Ok, S::Error> {
                let mut array = out.serialize_seq(Some($length))?;
                $(array.serialize_element(&Written::new(&this.$index, secrets))?;)+
                array.end()
            }

            fn verify_wire(this: &Self, verifier: &mut Verifier<'_>) {
                $(verifier.at(Segment::Index($index), |verifier| $item::verify_wire(&this.$index, verifier));)+
            }
        }
    };
}

impl Reader for TupleReader<()> {
    type Value = ();
    const TAKES: JsonTypes = JsonTypes::NULL;

    fn expected(&self) -> &'static Type {
        <()>::WIRE_TYPE
    }

    fn null(self, _: &mut Context) -> Option<()> {
        Some(())
    }
}

/// The empty tuple is null, as in serde.
#[diagnostic::do_not_recommend]
impl Wire for () {
    const WIRE_TYPE: &'static Type = &Type::of(Kind::Null);
    own_leaf!();

    fn read_wire<I: Input>(input: I, _: &Constraints, cx: &mut Context) -> Decoded<(), I::Error> {
        input.read(TupleReader::<()>(PhantomData), cx)
    }

    fn check_wire((): &mut (), _: &Constraints, _: &mut Context) -> bool {
        true
    }

    fn write_wire<S: Serializer>((): &(), out: S, _: Secrets) -> Result<S::Ok, S::Error> {
        out.serialize_unit()
    }

    fn wire_is_set((): &()) -> bool {
        false
    }
}

tuple!(1: T0 0);
tuple!(2: T0 0 T1 1);
tuple!(3: T0 0 T1 1 T2 2);
tuple!(4: T0 0 T1 1 T2 2 T3 3);
tuple!(5: T0 0 T1 1 T2 2 T3 3 T4 4);
tuple!(6: T0 0 T1 1 T2 2 T3 3 T4 4 T5 5);
tuple!(7: T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6);
tuple!(8: T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6 T7 7);
