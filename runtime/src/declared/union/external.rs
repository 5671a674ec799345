//! `"wait"`, or `{"resolve": ..}`

use std::marker::PhantomData;

use serde::Serializer;

pub use super::is_set;
use super::{PayloadOf, PayloadSeed, Variants, admit_under, is_unit, name_of};
use crate::declared::choice;
use crate::decode::{Context, Decoded, Entries, Input, Reader, Skip, skip_entries};
use crate::encode::Secrets;
use crate::error::{Found, Problem, echo};
use crate::model::{Constraints, Type};
use crate::{Code, Segment};

struct ExternalReader<T>(PhantomData<T>);

impl<T: Variants> ExternalReader<T> {
    /// The variant that `name` spells, which must be sent as a string exactly if it is a unit.
    fn variant(name: &str, is_string: bool, cx: &mut Context) -> Option<usize> {
        let Some(index) = choice::find(&T::MODEL.tags, name, cx) else {
            let found = cx.concealing(is_string && T::WIRE_TYPE.holds_secret(), |cx| {
                cx.echo_text(name)
            });
            return cx.refuse(Problem::Choice(&T::MODEL.tags, found));
        };
        let name = || echo::quote(T::MODEL.tags.all[index].name);
        let form = match (T::unit(index).is_some(), is_string) {
            (true, false) => format!("must be the string {}, found an object", name()),
            (false, true) => format!(
                "must be an object, as in {{{}: ..}}, found a string",
                name()
            ),
            _ => return Some(index),
        };
        cx.refuse(Problem::Stated(Code::Type, form))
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
            return Ok(cx.mistyped(T::WIRE_TYPE, Found::Plain("an empty object".into())));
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
        let problem = match *second == *name {
            true => Problem::DuplicateKey,
            false => Problem::Stated(
                Code::UnknownField,
                "unknown field; this object takes one key, the variant's name".into(),
            ),
        };
        cx.report_at(&second, problem);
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

pub fn admit<T: Variants>(this: &mut T, _: &Constraints, cx: &mut Context) -> bool {
    admit_under(this, name_of(this), cx)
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
