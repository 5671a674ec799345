//! The value of a field that was not given, and the examples that a field declares.

use super::FieldCodec;
use crate::check::{Context, Mode};
use crate::decode::InputNode;
use crate::model::{Constraints, Field, Kind, Layer, Source};
use crate::problem::{Cause, Found, Subject};
use crate::wire::Slot;

/// The value of a field that was not given, if it needs no check: `None`, or an empty default with no
/// option to break. The field is a constant, so only the answer is left of this function.
#[inline(always)]
pub(super) fn plain_fallback<T: FieldCodec<Via>, Via>(
    field: &'static Field,
    make: Option<fn() -> T>,
) -> Option<T> {
    let constraints = field.constraints;
    let Some(default) = &constraints.default else {
        return if field.required { None } else { T::absent() };
    };
    let has_empty_default = const {
        matches!(T::TYPE.layer, Layer::Bare)
            && T::TYPE.codec.is_none()
            && matches!(
                T::TYPE.kind,
                Kind::Boolean | Kind::Text | Kind::List { length: None, .. } | Kind::Map { .. }
            )
    };
    let has_options = constraints.active || constraints.has_functions;
    if has_empty_default && !has_options && matches!(default.source, Source::Empty) {
        make.map(|make| make())
    } else {
        None
    }
}

#[inline(never)]
pub(super) fn fill_with_fallback<T: FieldCodec<Via>, Via>(
    slot: &mut Slot<T>,
    field: &'static Field,
    make: Option<fn() -> T>,
    cx: &mut Context,
) {
    let mark = cx.mark();
    *slot = Slot::of(T::fallback(field, make, cx), mark, field.key, cx);
}

pub(super) fn fallback<T: FieldCodec<Via>, Via>(
    field: &'static Field,
    make: Option<fn() -> T>,
    cx: &mut Context,
) -> Option<T> {
    match &field.constraints.default {
        Some(default) => cx.about(Subject::Default, |cx| {
            T::sample(default.source, make, field.constraints, cx)
        }),
        None => (T::absent().filter(|_| !field.required)).or_else(|| {
            report_missing(field, cx);
            None
        }),
    }
}

pub(super) fn sample<T: FieldCodec<Via>, Via>(
    source: Source,
    make: Option<fn() -> T>,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> Option<T> {
    cx.in_mode(Mode::Strict, |cx| match source {
        Source::Literal(literal) => {
            let node = InputNode::of_literal(&literal, T::TYPE);
            let Ok(value) = cx.with_temporary_buffer(|cx| T::read_value(&node, constraints, cx));
            value
        }
        // The default of a `Patch` is `Absent`, which is no value and has nothing to check.
        _ => match make?() {
            absent if T::is_absent(&absent) => Some(absent),
            value => T::checked(value, constraints, cx),
        },
    })
}

#[cold]
#[inline(never)]
pub(super) fn fail_as_missing<T>(slot: &mut Slot<T>, field: &Field, cx: &mut Context) {
    let mark = cx.mark();
    report_missing(field, cx);
    slot.fill_empty(Slot::of(None, mark, field.key, cx));
}

#[cold]
fn report_missing(field: &Field, cx: &mut Context) {
    let scope = cx.open(field.constraints);
    cx.report(Cause::Missing, Found::Nothing);
    cx.close(scope, field.constraints);
}
