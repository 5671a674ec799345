//! The variant that takes an unknown tag.

use serde_json::{Map, Value};

use super::{OtherContent, Union};
use crate::check::Context;
use crate::decode::{Decoded, Entries, skip_entries};
use crate::model::{ChoiceType, Constraints, MAX_TAG, UnionModel, Unknown};
use crate::problem::{Cause, Found, Segment};
use crate::wire::ValueSeed;

/// What an `other` variant can hold.
#[diagnostic::on_unimplemented(
    message = "an `other` variant holds a `String` or a `serde_json::Value`, not `{Self}`",
    label = "`String` keeps the unknown name, and `Value` keeps the whole value"
)]
pub trait OtherPayload {
    fn keep(kept: Value) -> Self;

    fn other_content(&self) -> OtherContent<'_>;
}

#[diagnostic::do_not_recommend]
impl OtherPayload for String {
    fn keep(kept: Value) -> Self {
        match kept {
            Value::String(name) => name,
            other => other.to_string(),
        }
    }

    fn other_content(&self) -> OtherContent<'_> {
        OtherContent::Name(self)
    }
}

#[diagnostic::do_not_recommend]
impl OtherPayload for Value {
    fn keep(kept: Value) -> Self {
        kept
    }

    fn other_content(&self) -> OtherContent<'_> {
        OtherContent::Whole(self)
    }
}

/// Reads from the key `next` on, in an object whose tag is unknown. `object` is what came before.
#[cold]
pub(super) fn read<T: Union, E: Entries>(
    tag: Value,
    mut object: Map<String, Value>,
    mut next: Option<E::Key>,
    mut entries: E,
    cx: &mut Context,
) -> Decoded<T, E::Error> {
    if T::MODEL.unknown() != Some(Unknown::Whole) {
        return skip_entries(next, entries, cx).map(|()| T::other(tag));
    }
    let start = cx.mark();
    while let Some(key) = next {
        let mark = cx.mark();
        let value = entries.value(ValueSeed::<Value>::new(Constraints::NONE), cx)?;
        cx.locate(mark, Segment::Key(&key));
        if object
            .insert(key.to_owned(), value.unwrap_or_default())
            .is_some()
        {
            cx.report_at(&key, Cause::DuplicateKey);
        }
        next = entries.next_key()?;
    }
    Ok(T::other(object.into()).filter(|_| cx.mark() == start))
}

/// Whether what the variant holds would be read back as that variant.
pub(super) fn reads_back(other_content: OtherContent<'_>, union: &UnionModel) -> bool {
    let tag = match (other_content, union.tag()) {
        (OtherContent::Name(name), _) => Some(name.into()),
        (OtherContent::Whole(Value::Object(object)), Some(key)) => object.get(key).cloned(),
        (OtherContent::Whole(Value::Object(object)), None) if object.len() == 1 => {
            object.keys().next().cloned().map(Value::String)
        }
        (OtherContent::Whole(name @ Value::String(_)), None) => Some(name.clone()),
        _ => None,
    };
    tag.is_some_and(|tag| {
        let fits = match union.tags.form {
            ChoiceType::Name => tag.is_string(),
            ChoiceType::Integer => tag
                .as_i64()
                .is_some_and(|int| (-MAX_TAG..=MAX_TAG).contains(&int)),
            ChoiceType::Boolean => tag.is_boolean(),
        };
        fits && !union.tags.knows(&tag)
    })
}

/// Checks the value if it is an `other` variant that keeps something.
#[inline]
pub(super) fn check<T: Union>(this: &mut T, cx: &mut Context) -> Option<bool> {
    Some(if reads_back(T::other_content(this)?, T::MODEL) {
        T::check_payload(this, cx)
    } else {
        cx.refuse(Cause::NotOther, Found::Nothing).unwrap_or(false)
    })
}
