//! All that generated code does with one field. The files beside this hold the longer bodies.

mod check;
mod defaults;
pub(super) mod merge;
mod read;
mod via_wire;
mod write;

use std::fmt::Debug;

use serde::Serializer;
use serde_json::Value;

pub use self::check::{FailedCheck, report_check, report_rule};
use self::merge::MergeKind;
pub use self::read::ValueSeed;
pub use self::write::Written;
use super::Slot;
use crate::check::{Context, Verifier};
use crate::decode::{Decoded, Entries, Input};
use crate::encode::{self, Secrets, Sink};
use crate::model::{Constraints, Field, Role, Source, Type};
use crate::problem::{Cause, Problems, Segment};

/// Reads and writes a field through its type's own `Boundary` impl.
pub struct ViaWire;

/// Gives back the `Via` of a field whose type is `T`. If `T` lacks a trait that the `Via` needs,
/// the compiler then names that trait, where it would otherwise say that `T` is no `Boundary`.
pub trait Suits<T> {
    type Via;
}

/// Reads, checks and writes a field of this type. `Via` is a marker that the field's options choose,
/// such as [`ViaWire`] or `ViaSerde`. The required items mirror those of [`Wire`](super::Wire).
///
/// The provided functions could be free ones. Because they are here, generated code reaches a type
/// through this trait alone, and the compiler reports a type that is no `Boundary` only once.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Boundary` type",
    label = "typefence cannot parse this type",
    note = "mark a type of your own with `#[boundary]`, `#[pattern]` or `#[closed_enum]`",
    note = "for jiff, chrono, time, url, uuid, indexmap or rust_decimal, turn on its feature of typefence",
    note = "a set's items and a map's keys also need `#[derive(Eq, Hash)]` or `#[derive(Eq, PartialOrd, Ord)]`",
    note = "`#[field(with = AsText)]` takes any type that has `FromStr` and `Display`",
    note = "`#[field(serde)]` takes any type that has `Serialize`, `Deserialize`, `JsonSchema`, `Debug`, `Clone` and `PartialEq`"
)]
pub trait FieldCodec<Via = ViaWire>: Sized + 'static {
    const TYPE: &'static Type;
    const ITEMS: Option<&'static Constraints> = None;
    /// One constant for every field of this type that has no options, to keep builds quick and small.
    const NO_OPTIONS: &'static Constraints = &Constraints::unchecked(Self::TYPE);
    type Leaf: 'static;
    type MergeKind: MergeKind;

    fn read<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error>;

    fn check(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool;

    fn write<S: Serializer>(this: &Self, out: S, secrets: Secrets) -> Result<S::Ok, S::Error>;

    fn verify(_this: &Self, _verifier: &mut Verifier<'_>) {}

    fn leaf(this: &Self) -> Option<&Self::Leaf>;

    fn is_set(this: &Self) -> bool;

    fn absent() -> Option<Self>;

    fn is_absent(this: &Self) -> bool;

    /// Applies the limits and the `check` function to what was read. It stands apart from `read`, which all fields
    /// of a type share, so that it folds away wherever the constraints are a constant.
    #[inline(always)]
    fn check_function(
        value: Option<Self>,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Option<Self> {
        if !constraints.has_functions {
            return value;
        }
        check::keep_if_valid::<Self, Via>(value?, constraints, cx)
    }

    /// Reads a value and applies every option.
    #[inline(always)]
    fn read_value<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error> {
        let scope = cx.open(constraints);
        let value = Self::read(input, constraints, cx)?;
        let value = Self::check_function(value, constraints, cx);
        cx.close(scope, constraints);
        Ok(value)
    }

    /// Applies every option to a value built in Rust.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_value(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
        let scope = cx.open(constraints);
        let is_valid = Self::check(this, constraints, cx)
            && (!constraints.has_functions || check::run_check::<Self, Via>(this, constraints, cx));
        cx.close(scope, constraints);
        is_valid
    }

    fn checked(
        mut this: Self,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Option<Self> {
        Self::check_value(&mut this, constraints, cx).then_some(this)
    }

    /// Checks a value whose problems belong under `segment`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_at(
        this: &mut Self,
        segment: Segment<'_>,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> bool {
        let mark = cx.mark();
        let is_valid = cx.inside(|cx| Self::check_value(this, constraints, cx));
        if !is_valid {
            cx.locate(mark, segment);
        }
        is_valid
    }

    /// Checks the value of a named field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_field(this: &mut Self, field: &'static Field, cx: &mut Context) -> bool {
        if field.flattened.is_some() || field.role == Role::Rest {
            return Self::check_value(this, field.constraints, cx);
        }
        if Self::is_absent(this) {
            if field.required {
                cx.report_at(field.key, Cause::Missing);
            }
            return !field.required;
        }
        Self::check_at(this, Segment::Key(field.key), field.constraints, cx)
    }

    /// Checks a value in a tuple variant: the one at `index`, or its only one.
    fn check_position(this: &mut Self, index: Option<usize>, cx: &mut Context) -> bool {
        match index {
            Some(index) => Self::check_at(this, Segment::Index(index), Constraints::NONE, cx),
            None => Self::check_value(this, Constraints::NONE, cx),
        }
    }

    /// Runs the context rules inside a named field.
    fn verify_field(this: &Self, field: &'static Field, verifier: &mut Verifier<'_>) {
        if field.flattened.is_some() {
            return Self::verify(this, verifier);
        }
        verifier.concealing(field.constraints.sensitive, |verifier| {
            if field.has_key() {
                verifier.at(Segment::Key(field.key), |verifier| {
                    Self::verify(this, verifier)
                });
            } else {
                Self::verify(this, verifier);
            }
        });
    }

    /// Runs the context rules inside a value of a tuple variant. `index` is as for `check_position`.
    fn verify_position(this: &Self, index: Option<usize>, verifier: &mut Verifier<'_>) {
        match index {
            Some(index) => verifier.at(Segment::Index(index), |verifier| {
                Self::verify(this, verifier)
            }),
            None => Self::verify(this, verifier),
        }
    }

    /// Makes a slot from a constructor's argument.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_argument(mut this: Self, field: &'static Field, cx: &mut Context) -> Slot<Self> {
        if Self::check_field(&mut this, field, cx) {
            Slot::Filled(this)
        } else {
            Slot::Failed
        }
    }

    /// Fills a slot from the value of `key`.
    // A debug build would give each inlined copy stack of its own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill<E: Entries>(
        slot: &mut Slot<Self>,
        field: &'static Field,
        key: &str,
        entries: &mut E,
        cx: &mut Context,
    ) -> Result<(), E::Error> {
        // A scalar is read faster with its constraints as constants. Anything else would only make
        // each struct larger.
        if const { Self::TYPE.is_scalar() && !Self::TYPE.nullable }
            && matches!(slot, Slot::Empty)
            && !entries.may_be_blank(field, cx)
        {
            return read::fill_empty::<Self, Via, E>(slot, field, key, entries, cx);
        }
        read::fill_any::<Self, Via, E>(slot, field, key, entries, cx)
    }

    /// Fills the slot of a field that was not given and has no default. It stands apart from
    /// `fill_defaults` so that the code which reads a default is built only for types that have one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill_absent(slot: &mut Slot<Self>, field: &'static Field, cx: &mut Context) {
        if matches!(slot, Slot::Empty | Slot::Blank) {
            match Self::absent() {
                Some(value) if !field.required => slot.fill_empty(Slot::Filled(value)),
                _ => defaults::fail_as_missing(slot, field, cx),
            }
        }
    }

    /// Fills the slot of a field that was not given. `make` is its default, unless that is a
    /// literal.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill_defaults(
        slot: &mut Slot<Self>,
        field: &'static Field,
        make: Option<fn() -> Self>,
        cx: &mut Context,
    ) {
        if matches!(slot, Slot::Empty | Slot::Blank) {
            match defaults::plain_fallback::<Self, Via>(field, make) {
                Some(value) => slot.fill_empty(Slot::Filled(value)),
                None => defaults::fill_with_fallback::<Self, Via>(slot, field, make, cx),
            }
        }
    }

    /// The value of a field that was not given.
    fn fallback(
        field: &'static Field,
        make: Option<fn() -> Self>,
        cx: &mut Context,
    ) -> Option<Self> {
        defaults::fallback::<Self, Via>(field, make, cx)
    }

    /// Makes a default or an example, and checks it.
    fn sample(
        source: Source,
        make: Option<fn() -> Self>,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Option<Self> {
        defaults::sample::<Self, Via>(source, make, constraints, cx)
    }

    /// A default or an example as JSON, with secrets exposed.
    fn show(
        source: Source,
        make: Option<fn() -> Self>,
        constraints: &'static Constraints,
    ) -> Option<Value> {
        let value = Self::sample(source, make, constraints, &mut Context::strict())?;
        encode::to_value(&Written::<Self, Via>::via(&value, Secrets::Whole)).ok()
    }

    /// A field's default, for `…Fields::new`.
    fn default_value(field: &'static Field, make: Option<fn() -> Self>) -> Result<Self, Problems> {
        let mut cx = Context::strict();
        let value = Self::fallback(field, make, &mut cx);
        cx.finish(value)
    }

    /// The wire value of a constant that a rule compares this field with.
    fn constant(constant: &dyn std::any::Any) -> Option<Value> {
        if let Some(text) = constant.downcast_ref::<&str>() {
            return Some((*text).into());
        }
        encode::to_value(&Written::<Self, Via>::via(
            constant.downcast_ref()?,
            Secrets::Masked,
        ))
        .ok()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put<K: Sink>(this: &Self, key: &'static str, sink: &mut K) -> Result<(), K::Error> {
        let written = Written::<Self, Via>::via(this, sink.secrets());
        if Self::is_absent(this) {
            sink.skip(key, &written)
        } else {
            sink.put(key, &written)
        }
    }

    /// Puts a field that has an option on how it is written. `make` is as for `fill_defaults`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put_field<K: Sink>(
        this: &Self,
        field: &'static Field,
        make: Option<fn() -> Self>,
        sink: &mut K,
    ) -> Result<(), K::Error> {
        write::put_field::<Self, Via, K>(this, field, make, sink)
    }

    /// Puts what a function makes. A format that names nothing could not pass over it when reading.
    fn put_computed<K: Sink>(
        make: impl Fn() -> Self,
        key: &'static str,
        sink: &mut K,
    ) -> Result<(), K::Error> {
        write::put_computed::<Self, Via, K>(make, key, sink)
    }

    // These stand in for supertraits, each of which would add a compile error of its own.
    fn debug(this: &Self) -> &dyn Debug;

    fn duplicate(this: &Self) -> Self;

    fn equals(this: &Self, other: &Self) -> bool;
}
