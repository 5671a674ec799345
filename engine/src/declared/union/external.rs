//! `"wait"`, or `{"resolve": ..}`

use std::marker::PhantomData;

use serde::Serializer;

pub use super::is_set;
use super::{PayloadOf, PayloadSeed, Variants, check_under, is_unit, name_of};
use crate::check::Context;
use crate::declared::choice;
use crate::decode::{Decoded, Entries, Input, Reader, Skip, skip_entries};
use crate::encode::Secrets;
use crate::model::{Constraints, Type};
use crate::problem::{Cause, Found, Segment};

struct ExternalReader<T>(PhantomData<T>);

impl<T: Variants> ExternalReader<T> {
    /// The variant that `name` spells, which must be sent as a string exactly if it is a unit.
    fn variant(name: &str, is_string: bool, cx: &mut Context) -> Option<usize> {
        let Some(index) = choice::find(&T::MODEL.tags, name, cx) else {
            let cause = Cause::NotAChoice(&T::MODEL.tags);
            // A string may be the whole object, secrets and all, sent as text.
            let conceals = is_string && T::WIRE_TYPE.holds_secret();
            return cx.concealing(conceals, |cx| cx.refuse(cause, Found::text(name)));
        };
        let name = T::MODEL.tags.all[index].name;
        match (T::unit(index).is_some(), is_string) {
            (true, false) => cx.refuse(Cause::UnitAsObject(name), Found::Nothing),
            (false, true) => cx.refuse(Cause::DataAsString(name), Found::Nothing),
            _ => Some(index),
        }
    }
}

impl<T: Variants> Reader for ExternalReader<T> {
    type Value = T;

    fn expected(&self) -> &'static Type {
        T::WIRE_TYPE
    }

    fn text(self, text: &str, cx: &mut Context) -> Option<T> {
        T::unit(Self::variant(text, true, cx)?)
    }

    fn object<E: Entries>(
        self,
        first: Option<E::Key>,
        mut entries: E,
        cx: &mut Context,
    ) -> Decoded<T, E::Error> {
        let Some(name) = first else {
            return Ok(cx.wrong_type(T::WIRE_TYPE, Found::EmptyObject));
        };
        let index = Self::variant(&name, false, cx);
        let mark = cx.mark();
        let value = match index {
            Some(index) => entries.value(PayloadSeed::new(index), cx)?,
            None => entries.value(Skip, cx)?.and(None),
        };
        if value.is_none() {
            cx.locate(mark, Segment::Key(&name));
        }
        let Some(second) = entries.next_key()? else {
            return Ok(value);
        };
        let cause = match *second == *name {
            true => Cause::DuplicateKey,
            false => Cause::SecondKey,
        };
        cx.report_at(&second, cause);
        skip_entries(Some(second), entries, cx).map(|()| None)
    }
}

pub fn read<T: Variants, I: Input>(
    input: I,
    _: &Constraints,
    cx: &mut Context,
) -> Decoded<T, I::Error> {
    input.read(ExternalReader(PhantomData), cx)
}

pub fn check<T: Variants>(this: &mut T, _: &Constraints, cx: &mut Context) -> bool {
    check_under(this, name_of(this), cx)
}

/// Writes strings and maps rather than serde's variants, which YAML would turn into tags that the
/// schema does not describe.
pub fn write<T: Variants, S: Serializer>(
    this: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    if is_unit(this) {
        return out.serialize_str(name_of(this));
    }
    out.collect_map([(name_of(this), PayloadOf(this, secrets))])
}
