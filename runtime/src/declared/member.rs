//! All that generated code does with one field.

use std::fmt::Debug;

use serde::Serializer;
use serde_json::Value;

use super::Slot;
use crate::check::custom;
use crate::decode::{Context, Decoded, Entries, Input, Skip, Unvetted};
use crate::encode::{Encoded, Secrets, Sink};
use crate::error::Problem;
use crate::model::{Constraints, Field, Source, Type};
use crate::wire::Wire;
use crate::{Errors, Mode, Segment};

/// The way of a field that is a `Boundary` itself.
pub struct Native;

/// A field's type. Generated code reaches it through this trait alone, so a type that is no
/// `Boundary` gives the same error everywhere, and the compiler shows it once.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Boundary` type",
    label = "typefence cannot parse this type",
    note = "mark a type of your own with `#[boundary]`, `#[pattern]` or `#[closed_enum]`",
    note = "for jiff, chrono, url or uuid, turn on the typefence feature of that name",
    note = "a set's items and a map's keys also need `#[derive(Eq, Hash)]` or `#[derive(Eq, PartialOrd, Ord)]`",
    note = "`#[field(serde)]` takes any type that has `Serialize`, `Deserialize`, `JsonSchema`, `Debug`, `Clone` and `PartialEq`"
)]
pub trait Member<Via = Native>: Sized + 'static {
    const TYPE: &'static Type;
    const ITEMS: Option<&'static Constraints> = None;
    type Leaf: 'static;

    /// Reads a value and applies every constraint but `check`.
    fn read<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error>;

    /// Applies every constraint but `check` to a value built in Rust.
    fn conforms(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool;

    fn leaf(this: &Self) -> Option<&Self::Leaf>;

    fn encode<S: Serializer>(this: &Self, out: S, secrets: Secrets) -> Result<S::Ok, S::Error>;

    fn is_set(this: &Self) -> bool;

    fn absent() -> Option<Self>;

    fn is_absent(this: &Self) -> bool;

    /// Applies `check` to what was read. It stands apart from `read`, which all fields of a type
    /// share, so that it folds away wherever the constraints are a constant.
    #[inline(always)]
    fn vet(
        value: Option<Self>,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Option<Self> {
        if constraints.check.is_none() {
            return value;
        }
        vetted::<Self, Via>(value?, constraints, cx)
    }

    /// Reads a value and applies every constraint.
    #[inline(always)]
    fn decode<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error> {
        let value = Self::read(input, constraints, cx)?;
        Ok(Self::vet(value, constraints, cx))
    }

    /// Applies every constraint to a value built in Rust.
    fn admit(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
        Self::conforms(this, constraints, cx) && custom::passes::<Self, Via>(this, constraints, cx)
    }

    fn admitted(
        mut this: Self,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Option<Self> {
        Self::admit(&mut this, constraints, cx).then_some(this)
    }

    fn admit_at(
        this: &mut Self,
        segment: Segment<'_>,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> bool {
        let mark = cx.mark();
        let is_valid = Self::admit(this, constraints, cx);
        if !is_valid {
            cx.locate(mark, segment);
        }
        is_valid
    }

    /// Admits the value of a named field.
    fn admit_field(this: &mut Self, field: &'static Field, cx: &mut Context) -> bool {
        if Self::is_absent(this) {
            if field.required {
                cx.report_at(field.key, Problem::Missing);
            }
            return !field.required;
        }
        Self::admit_at(this, Segment::Key(field.key), field.constraints, cx)
    }

    /// Admits a value in a tuple variant: the one at `index`, or its only one.
    fn admit_position(this: &mut Self, index: Option<usize>, cx: &mut Context) -> bool {
        match index {
            Some(index) => Self::admit_at(this, Segment::Index(index), Constraints::NONE, cx),
            None => Self::admit(this, Constraints::NONE, cx),
        }
    }

    /// Fills a slot from a constructor's argument.
    fn enter(mut this: Self, field: &'static Field, cx: &mut Context) -> Slot<Self> {
        match Self::admit_field(&mut this, field, cx) {
            true => Slot::Filled(this),
            false => Slot::Failed,
        }
    }

    /// Fills a slot from the value of `key`. It says `true`, as `Draft::read` then does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill<E: Entries>(
        slot: &mut Slot<Self>,
        field: &'static Field,
        key: &str,
        entries: &mut E,
        cx: &mut Context,
    ) -> Result<bool, E::Error> {
        if !matches!(slot, Slot::Empty) {
            cx.report_at(key, Problem::DuplicateKey);
            return entries.value(Skip, cx).map(|_| true);
        }
        let filled = if entries.skip_blank(field, cx) {
            Slot::Blank
        } else {
            let mark = cx.mark();
            let value = entries.value(Unvetted::<Self, Via>::new(field.constraints), cx)?;
            Slot::of(Self::vet(value, field.constraints, cx), mark, key, cx)
        };
        // The old slot is empty; saying so spares every field a check for something to drop.
        std::mem::forget(std::mem::replace(slot, filled));
        Ok(true)
    }

    /// Deals with a field that was not given. `make` is its default, unless that is a literal.
    #[inline]
    fn settle(
        slot: &mut Slot<Self>,
        field: &'static Field,
        make: Option<fn() -> Self>,
        cx: &mut Context,
    ) {
        if matches!(slot, Slot::Empty | Slot::Blank) {
            let mark = cx.mark();
            *slot = Slot::of(Self::fallback(field, make, cx), mark, field.key, cx);
        }
    }

    fn fallback(
        field: &'static Field,
        make: Option<fn() -> Self>,
        cx: &mut Context,
    ) -> Option<Self> {
        match &field.constraints.default {
            Some(default) => cx.speaking_of("its default", |cx| {
                Self::sample(default.source, make, field.constraints, cx)
            }),
            None => {
                (Self::absent().filter(|_| !field.required)).or_else(|| cx.refuse(Problem::Missing))
            }
        }
    }

    /// Makes a default or an example, and checks it.
    fn sample(
        source: Source,
        make: Option<fn() -> Self>,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Option<Self> {
        cx.in_mode(Mode::Strict, |cx| match source {
            Source::Literal(literal) => {
                let node = literal.node();
                let Ok(value) = cx.on_temporary(|cx| Self::decode(&node, constraints, cx));
                value
            }
            Source::Empty | Source::Expression => Self::admitted(make?(), constraints, cx),
        })
    }

    /// A default or an example as JSON, with secrets exposed.
    fn show(
        source: Source,
        make: Option<fn() -> Self>,
        constraints: &'static Constraints,
    ) -> Option<Value> {
        let value = Self::sample(source, make, constraints, &mut Context::strict())?;
        let json = serde_json::to_string(&Encoded::<_, Via>::via(&value, Secrets::Exposed));
        serde_json::from_str(&json.ok()?).ok()
    }

    /// A field's default, for `…Fields::new`.
    #[track_caller]
    fn preset(field: &'static Field, make: Option<fn() -> Self>) -> Self {
        let mut cx = Context::strict();
        match Self::fallback(field, make, &mut cx) {
            Some(value) => value,
            None => panic!("{}", bad_default(field.name, cx.into_errors(Self::TYPE))),
        }
    }

    /// The wire value of a constant that a rule compares this field with.
    fn constant(constant: &dyn std::any::Any) -> Option<Value> {
        if let Some(text) = constant.downcast_ref::<&str>() {
            return Some((*text).into());
        }
        let value = constant.downcast_ref::<Self>()?;
        let json = serde_json::to_string(&Encoded::<_, Via>::via(value, Secrets::Masked));
        serde_json::from_str(&json.ok()?).ok()
    }

    fn put<K: Sink>(this: &Self, key: &'static str, sink: &mut K) -> Result<(), K::Error> {
        sink.put::<Self, Via>(key, this)
    }

    // Not supertraits, each of which would add an error of its own.
    fn debug(this: &Self) -> &dyn Debug;

    fn duplicate(this: &Self) -> Self;

    fn equals(this: &Self, other: &Self) -> bool;
}

#[inline(never)]
fn vetted<T: Member<Via>, Via>(value: T, constraints: &Constraints, cx: &mut Context) -> Option<T> {
    custom::passes::<T, Via>(&value, constraints, cx).then_some(value)
}

/// The last three functions of [`Member`], over the type's own traits.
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
pub(super) use standard_traits;

pub(super) fn bad_default(name: &str, errors: Errors) -> Errors {
    errors.headed(format!("the default of `{name}` is invalid"))
}

#[diagnostic::do_not_recommend]
impl<T: Wire> Member for T {
    const TYPE: &'static Type = T::WIRE_TYPE;
    const ITEMS: Option<&'static Constraints> = T::WIRE_ITEMS;
    type Leaf = T::WireLeaf;
    standard_traits!();

    #[inline(always)]
    fn read<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<T, I::Error> {
        T::read_wire(input, constraints, cx)
    }

    fn conforms(this: &mut T, constraints: &'static Constraints, cx: &mut Context) -> bool {
        T::admit_wire(this, constraints, cx)
    }

    fn leaf(this: &T) -> Option<&T::WireLeaf> {
        T::wire_leaf(this)
    }

    fn encode<S: Serializer>(this: &T, out: S, secrets: Secrets) -> Result<S::Ok, S::Error> {
        T::write_wire(this, out, secrets)
    }

    fn is_set(this: &T) -> bool {
        T::wire_is_set(this)
    }

    fn absent() -> Option<T> {
        T::wire_absent()
    }

    fn is_absent(this: &T) -> bool {
        T::wire_is_absent(this)
    }
}
