//! What generated code does for an enum with data, and what every tagging does with a payload.

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::check::{Context, Verifier};
use crate::declared::record;
use crate::decode::{Decoded, Input, Seed};
use crate::encode::{self, PutFields, Secrets};
use crate::model::{Constraints, Kind, Payload, UnionModel};
use crate::problem::Segment;
use crate::wire::Wire;

/// A `#[boundary]` enum. Variants are named by index, in the order of their declaration.
pub trait Union: Wire + PutFields {
    const MODEL: &'static UnionModel;

    fn index(this: &Self) -> usize;

    fn check_payload(this: &mut Self, cx: &mut Context) -> bool;

    /// Runs the context rules inside each field of the variant.
    fn verify_payload(this: &Self, verifier: &mut Verifier<'_>);

    /// The `other` variant, with what it keeps: an unknown tag, or the whole value.
    fn other(_kept: Value) -> Option<Self> {
        None
    }

    /// What the value holds, if it is an `other` variant that keeps something.
    #[inline]
    fn other_content(_this: &Self) -> Option<OtherContent<'_>> {
        None
    }
}

#[derive(Clone, Copy)]
pub enum OtherContent<'a> {
    Name(&'a str),
    Whole(&'a Value),
}

/// A union whose payload is a value of its own: any but an internally tagged one.
pub trait ReadPayload: Union {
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

pub(super) fn name_of<T: Union>(this: &T) -> &'static str {
    T::MODEL.tags.all[T::index(this)].name
}

pub(super) fn is_unit<T: Union>(this: &T) -> bool {
    matches!(T::MODEL.payloads[T::index(this)], Payload::Unit)
}

/// Checks the fields of the variant, and the keys of any `rest` among them.
pub(super) fn check_payload<T: Union>(this: &mut T, cx: &mut Context) -> bool {
    T::check_payload(this, cx)
        && match T::MODEL.payloads[T::index(this)] {
            Payload::Record(record) if const { T::MODEL.has_open_record() } => {
                record::check_open_keys(this, record, cx)
            }
            _ => true,
        }
}

/// Checks a payload that the wire holds under `key`.
pub(super) fn check_under<T: Union>(this: &mut T, key: &str, cx: &mut Context) -> bool {
    let mark = cx.mark();
    let is_valid = cx.inside(|cx| check_payload(this, cx));
    if !is_valid {
        cx.locate(mark, Segment::Key(key));
    }
    is_valid
}

/// Reads the payload of one variant. That of a unit variant is null.
pub(super) struct PayloadSeed<T>(usize, std::marker::PhantomData<T>);

impl<T> PayloadSeed<T> {
    pub(super) fn new(index: usize) -> Self {
        Self(index, std::marker::PhantomData)
    }
}

impl<T: ReadPayload> Seed for PayloadSeed<T> {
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
pub(super) struct PayloadOf<'a, T>(pub(super) &'a T, pub(super) Secrets);

impl<T: Union> Serialize for PayloadOf<'_, T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let &Self(this, secrets) = self;
        match T::MODEL.payloads[T::index(this)] {
            Payload::Unit | Payload::Single(_) => encode::write_single(this, out, secrets),
            Payload::Tuple(_) => encode::write_array(this, out, secrets),
            Payload::Record(_) if const { T::MODEL.has_fixed_records() } => {
                encode::write_struct(this, name_of(this), out, secrets)
            }
            Payload::Record(record) if record.is_fixed() => {
                encode::write_struct(this, name_of(this), out, secrets)
            }
            Payload::Record(record) => {
                let is_open = const { T::MODEL.has_open_record() } && record.is_open();
                if is_open {
                    encode::refuse_taken_keys(this, record)?;
                }
                encode::write_varying(this, name_of(this), is_open, out, secrets)
            }
        }
    }
}
