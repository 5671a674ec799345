//! All that generated code does with one field.

use std::fmt::Debug;
use std::marker::PhantomData;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{Depth, DepthOf, Slot, Wire, function};
use crate::check::{Context, Mode};
use crate::decode::{Decoded, Entries, Input, Node, Seed, Skip};
use crate::echo::MASK;
use crate::encode::{self, Lost, Part, Secrets, Sink, Walk};
use crate::family::Family;
use crate::model::{Constraint, Constraints, Field, Omit, Rule, Source, Storage, Type, Wording};
use crate::problem::{Cause, Found, Function, Problems, Segment, Subject};

/// Reads and writes a field through its type's own `Boundary` impl.
pub struct Native;

/// A field's type, reached by way of `Via`. The required items are those of [`Wire`], less the
/// `wire` in their names.
///
/// The other functions could be free ones. They are here because generated code then reaches a
/// type through this trait alone, so one that is no `Boundary` gives the same error everywhere,
/// and the compiler shows it once.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Boundary` type",
    label = "typefence cannot parse this type",
    note = "mark a type of your own with `#[boundary]`, `#[pattern]` or `#[closed_enum]`",
    note = "for jiff, chrono, time, url, uuid or rust_decimal, turn on its feature of typefence",
    note = "a set's items and a map's keys also need `#[derive(Eq, Hash)]` or `#[derive(Eq, PartialOrd, Ord)]`",
    note = "`#[field(with = AsText)]` takes any type that has `FromStr` and `Display`",
    note = "`#[field(serde)]` takes any type that has `Serialize`, `Deserialize`, `JsonSchema`, `Debug`, `Clone` and `PartialEq`"
)]
pub trait Member<Via = Native>: Sized + 'static {
    const TYPE: &'static Type;
    const ITEMS: Option<&'static Constraints> = None;
    type Leaf: 'static;
    type Depth: Depth;

    fn read<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error>;

    fn check(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool;

    fn write<S: Serializer>(this: &Self, out: S, secrets: Secrets) -> Result<S::Ok, S::Error>;

    fn visit(_this: &Self, _walk: &mut Walk<'_>) {}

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
        keep_if_valid::<Self, Via>(value?, constraints, cx)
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
            && (!constraints.has_functions || run_check::<Self, Via>(this, constraints, cx));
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
        if field.flattened.is_some() {
            return Self::check(this, field.constraints, cx);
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

    /// Makes a slot from a constructor's argument.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_argument(mut this: Self, field: &'static Field, cx: &mut Context) -> Slot<Self> {
        match Self::check_field(&mut this, field, cx) {
            true => Slot::Filled(this),
            false => Slot::Failed,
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
            return fill_empty::<Self, Via, E>(slot, field, key, entries, cx);
        }
        fill_any::<Self, Via, E>(slot, field, key, entries, cx)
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
            fall_back::<Self, Via>(slot, field, make, cx);
        }
    }

    /// The value of a field that was not given.
    fn fallback(
        field: &'static Field,
        make: Option<fn() -> Self>,
        cx: &mut Context,
    ) -> Option<Self> {
        match &field.constraints.default {
            Some(default) => cx.about(Subject::Default, |cx| {
                Self::sample(default.source, make, field.constraints, cx)
            }),
            None => (Self::absent().filter(|_| !field.required)).or_else(|| {
                report_missing(field, cx);
                None
            }),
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
                let node = Node::of_literal(&literal, Self::TYPE);
                let Ok(value) = cx.on_temporary(|cx| Self::read_value(&node, constraints, cx));
                value
            }
            // The default of a `Patch` is `Absent`, which is no value and has nothing to check.
            _ => match make?() {
                absent if Self::is_absent(&absent) => Some(absent),
                value => Self::checked(value, constraints, cx),
            },
        })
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
    fn preset(field: &'static Field, make: Option<fn() -> Self>) -> Result<Self, Problems> {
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
        match Self::is_absent(this) {
            true => sink.skip(key, &written),
            false => sink.put(key, &written),
        }
    }

    /// Puts a field that has an option on how it is written. `make` is as for `settle`.
    fn put_field<K: Sink>(
        this: &Self,
        field: &'static Field,
        make: Option<fn() -> Self>,
        sink: &mut K,
    ) -> Result<(), K::Error> {
        if let Some(mut walk) = sink.walk() {
            let scope = walk.cx.open(field.constraints);
            walk.at(
                Segment::Key(field.key),
                &Written::<Self, Via>::via(this, Secrets::Whole),
            );
            walk.cx.conceals = scope.concealed;
            return Ok(());
        }
        // Whether a reader would fill in this very value, if its key were left out.
        let is_fallback = || {
            let fallback = || Self::fallback(field, make, &mut Context::strict());
            !field.constraints.has_computed_default()
                && fallback().is_some_and(|fallback| Self::equals(this, &fallback))
        };
        let is_stored = sink.secrets().is_for_storage();
        let is_omitted = match (field.omit, sink.secrets()) {
            (Omit::Never, _) | (_, Secrets::Whole) => false,
            (Omit::Always, _) => !(is_stored && field.storage == Storage::Stored),
            (_, Secrets::Redacted) => false,
            // Every row of a table has every column.
            _ if sink.family() == Family::Table => false,
            (Omit::None | Omit::Default, _) => is_fallback(),
        };
        if is_omitted {
            let must_be_kept =
                is_stored && field.omit == Omit::Always && field.storage == Storage::Unstated;
            if must_be_kept && !is_fallback() {
                return sink.put(field.key, &Lost::WriteOnly(field.name));
            }
            return sink.skip(field.key, &());
        }
        if Self::is_absent(this) {
            return Self::put(this, field.key, sink);
        }
        if sink.secrets() == Secrets::Redacted && field.constraints.sensitive {
            return sink.put(field.key, &MASK);
        }
        let is_dropped = sink.family().drops_null() && Self::leaf(this).is_none();
        if is_dropped && !field.required && !field.partial && !is_fallback() {
            return sink.put(field.key, &Lost::Null);
        }
        Self::put(this, field.key, sink)
    }

    /// Puts what a function makes. A format that names nothing could not pass over it when reading.
    fn put_computed<K: Sink>(
        make: impl Fn() -> Self,
        key: &'static str,
        sink: &mut K,
    ) -> Result<(), K::Error> {
        match sink.family() {
            Family::Bare => Ok(()),
            _ => sink.put(key, &Computed::<_, Via>(make, sink.secrets(), PhantomData)),
        }
    }

    // Not supertraits, each of which would add an error of its own.
    fn debug(this: &Self) -> &dyn Debug;

    fn duplicate(this: &Self) -> Self;

    fn equals(this: &Self, other: &Self) -> bool;
}

/// One copy serves all fields of a type.
#[inline(never)]
fn fill_any<T: Member<Via>, Via, E: Entries>(
    slot: &mut Slot<T>,
    field: &'static Field,
    key: &str,
    entries: &mut E,
    cx: &mut Context,
) -> Result<(), E::Error> {
    if !matches!(slot, Slot::Empty) {
        cx.report_at(key, Cause::DuplicateKey);
        return entries.value(Skip, cx).map(|_| ());
    }
    if entries.may_be_blank(field, cx) && entries.skip_blank(field, cx) {
        *slot = Slot::Blank;
        return Ok(());
    }
    fill_empty::<T, Via, E>(slot, field, key, entries, cx)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_empty<T: Member<Via>, Via, E: Entries>(
    slot: &mut Slot<T>,
    field: &'static Field,
    key: &str,
    entries: &mut E,
    cx: &mut Context,
) -> Result<(), E::Error> {
    let scope = cx.open(field.constraints);
    let value = entries.value(ValueSeed::<T, Via>::new(field.constraints), cx)?;
    let value = T::check_function(value, field.constraints, cx);
    cx.close(scope, field.constraints);
    // The old slot is empty; saying so spares every field a check for something to drop.
    std::mem::forget(std::mem::replace(
        slot,
        Slot::of(value, scope.mark, key, cx),
    ));
    Ok(())
}

#[inline(never)]
fn fall_back<T: Member<Via>, Via>(
    slot: &mut Slot<T>,
    field: &'static Field,
    make: Option<fn() -> T>,
    cx: &mut Context,
) {
    let mark = cx.mark();
    *slot = Slot::of(T::fallback(field, make, cx), mark, field.key, cx);
}

#[inline(never)]
fn keep_if_valid<T: Member<Via>, Via>(
    value: T,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> Option<T> {
    run_check::<T, Via>(&value, constraints, cx).then_some(value)
}

/// Applies the limits and then the `check` function, unless the value is `None`.
fn run_check<T: Member<Via>, Via>(
    value: &T,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> bool {
    let Some(leaf) = T::leaf(value).filter(|_| constraints.has_functions) else {
        return true;
    };
    let write = |secrets| encode::to_value(&Written::<T, Via>::via(value, secrets));
    if let Some(cause) = broken_limit(leaf, constraints) {
        let shown = write(Secrets::Redacted)
            .ok()
            .filter(|_| !T::TYPE.secret && !T::TYPE.sensitive);
        cx.report(cause, shown.as_ref().map_or(Found::Nothing, Found::scalar));
        return false;
    }
    let Some(check) = constraints.check else {
        return true;
    };
    let Err(problems) = check(leaf) else {
        return true;
    };
    let problems = problems.downcast().expect("the macros wrap every check");
    function::report(
        *problems,
        Function::Check,
        constraints.wording,
        (T::TYPE, &write),
        cx,
    );
    false
}

fn broken_limit(leaf: &dyn std::any::Any, constraints: &'static Constraints) -> Option<Cause> {
    (constraints.limits.into_iter().zip([true, false])).find_map(|(limit, is_lower)| {
        let limit = limit?;
        let end = Constraint::of_bound(is_lower, limit.is_exclusive);
        match (limit.compare)(leaf) {
            None => Some(Cause::UnreadableLimit(end, constraints)),
            Some(order) if order.is_eq() => limit
                .is_exclusive
                .then_some(Cause::BeyondLimit(end, constraints)),
            Some(order) => {
                (order.is_lt() == is_lower).then_some(Cause::BeyondLimit(end, constraints))
            }
        }
    })
}

/// Reports what the function of a `with` rule said of `value`.
pub fn report_rule<T: Wire>(problems: Problems, rule: &'static Rule, value: &T, cx: &mut Context) {
    let wording = Wording {
        message: None,
        code: rule.code,
    };
    let write = |secrets| encode::to_value(&Written::new(value, secrets));
    function::report(
        problems,
        Function::With(rule),
        wording,
        (T::WIRE_TYPE, &write),
        cx,
    );
}

/// Takes over the problems that a check outside any declaration found in `value`.
pub fn report_check<T: Wire>(problems: Problems, value: &T, cx: &mut Context) {
    let write = |secrets| encode::to_value(&Written::new(value, secrets));
    let argument = (T::WIRE_TYPE, &write as _);
    function::report(problems, Function::Check, Wording::default(), argument, cx);
}

#[cold]
fn report_missing(field: &Field, cx: &mut Context) {
    let scope = cx.open(field.constraints);
    cx.report(Cause::Missing, Found::Nothing);
    cx.close(scope, field.constraints);
}

/// Reads a `T` under its constraints, and leaves [`Member::check_function`] to its caller.
pub struct ValueSeed<T, Via = Native>(&'static Constraints, PhantomData<(T, Via)>);

impl<T, Via> ValueSeed<T, Via> {
    #[inline]
    pub fn new(constraints: &'static Constraints) -> Self {
        Self(constraints, PhantomData)
    }
}

impl<T: Member<Via>, Via> Seed for ValueSeed<T, Via> {
    type Value = T;

    #[inline(always)]
    fn decode<I: Input>(self, input: I, cx: &mut Context) -> Decoded<T, I::Error> {
        T::read(input, self.0, cx)
    }

    fn refuses_empty_text(&self) -> bool {
        self.0.refuses_empty_text(T::TYPE)
    }
}

/// A value as serde sees it.
pub struct Written<'a, T, Via = Native>(&'a T, Secrets, PhantomData<Via>);

impl<'a, T: Member<Via>, Via> Written<'a, T, Via> {
    pub(crate) fn via(value: &'a T, secrets: Secrets) -> Self {
        Self(value, secrets, PhantomData)
    }
}

impl<'a, T: Wire> Written<'a, T> {
    pub fn new(value: &'a T, secrets: Secrets) -> Self {
        Self::via(value, secrets)
    }
}

impl<T: Member<Via>, Via> Serialize for Written<'_, T, Via> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        T::write(self.0, out, self.1)
    }
}

impl<T: Member<Via>, Via> Part for Written<'_, T, Via> {
    fn visit(&self, walk: &mut Walk<'_>) {
        T::visit(self.0, walk);
    }
}

/// A value that is made only if it is written, and not when members are counted.
struct Computed<F, Via>(F, Secrets, PhantomData<Via>);

impl<T: Member<Via>, Via, F: Fn() -> T> Serialize for Computed<F, Via> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        T::write(&self.0(), out, self.1)
    }
}

impl<T: Member<Via>, Via, F: Fn() -> T> Part for Computed<F, Via> {}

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
pub(crate) use standard_traits;

#[diagnostic::do_not_recommend]
impl<T: Wire> Member for T {
    const TYPE: &'static Type = T::WIRE_TYPE;
    const ITEMS: Option<&'static Constraints> = T::WIRE_ITEMS;
    type Leaf = T::WireLeaf;
    type Depth = DepthOf<T>;
    standard_traits!();

    #[inline(always)]
    fn read<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<T, I::Error> {
        T::read_wire(input, constraints, cx)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check(this: &mut T, constraints: &'static Constraints, cx: &mut Context) -> bool {
        T::check_wire(this, constraints, cx)
    }

    fn visit(this: &T, walk: &mut Walk<'_>) {
        T::visit_wire(this, walk);
    }

    fn leaf(this: &T) -> Option<&T::WireLeaf> {
        T::wire_leaf(this)
    }

    fn write<S: Serializer>(this: &T, out: S, secrets: Secrets) -> Result<S::Ok, S::Error> {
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
