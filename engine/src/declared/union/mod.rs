//! Enums with data, one module a tagging.

pub mod adjacent;
pub mod external;
pub mod internal;
mod tag;
pub mod untagged;

use serde::{Serialize, Serializer};

use crate::check::Context;
use crate::decode::{Decoded, Input, Seed};
use crate::encode::{self, Parts, Secrets};
use crate::model::{Constraints, Kind, Payload, UnionModel};
use crate::problem::Segment;
use crate::wire::Wire;

/// A `#[boundary]` enum. Variants are named by index, in the order of their declaration.
pub trait Union: Wire + Parts {
    const MODEL: &'static UnionModel;

    fn index(this: &Self) -> usize;

    fn check_payload(this: &mut Self, cx: &mut Context) -> bool;
}

/// A union whose payload is a value of its own: any but an internally tagged one.
pub trait Variants: Union {
    /// The variant, if it holds nothing.
    fn unit(index: usize) -> Option<Self>;

    /// Reads the payload of a variant that holds something.
    fn read_payload<I: Input>(index: usize, input: I, cx: &mut Context) -> Decoded<Self, I::Error>;
}

pub const fn kind<T: Union>() -> Kind {
    Kind::Union(|| T::MODEL)
}

/// A union is set whichever variant it is.
pub fn is_set<T: Union>(_: &T) -> bool {
    true
}

fn name_of<T: Union>(this: &T) -> &'static str {
    T::MODEL.tags.all[T::index(this)].name
}

fn is_unit<T: Union>(this: &T) -> bool {
    matches!(T::MODEL.payloads[T::index(this)], Payload::Unit)
}

fn type_name<T: Union>() -> &'static str {
    T::WIRE_TYPE.named.map_or("", |named| named.name)
}

/// Checks a payload that the wire holds under `key`.
fn check_under<T: Union>(this: &mut T, key: &str, cx: &mut Context) -> bool {
    let mark = cx.mark();
    let is_valid = cx.inside(|cx| T::check_payload(this, cx));
    if !is_valid {
        cx.locate(mark, Segment::Key(key));
    }
    is_valid
}

/// Reads the payload of one variant. That of a unit variant is null.
struct PayloadSeed<T>(usize, std::marker::PhantomData<T>);

impl<T> PayloadSeed<T> {
    fn new(index: usize) -> Self {
        Self(index, std::marker::PhantomData)
    }
}

impl<T: Variants> Seed for PayloadSeed<T> {
    type Value = T;

    #[inline]
    fn decode<I: Input>(self, input: I, cx: &mut Context) -> Decoded<T, I::Error> {
        match T::unit(self.0) {
            Some(unit) => Ok(<()>::read_wire(input, Constraints::NONE, cx)?.map(|()| unit)),
            None => T::read_payload(self.0, input, cx),
        }
    }
}

/// A variant's payload as serde sees it.
struct PayloadOf<'a, T>(&'a T, Secrets);

impl<T: Union> Serialize for PayloadOf<'_, T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let &Self(this, secrets) = self;
        match T::MODEL.payloads[T::index(this)] {
            Payload::Unit | Payload::Single(_) => encode::write_single(this, out, secrets),
            Payload::Tuple(_) => encode::write_array(this, out, secrets),
            Payload::Record(_) => encode::write_object(this, name_of(this), None, out, secrets),
        }
    }
}
