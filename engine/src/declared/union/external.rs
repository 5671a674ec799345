//! `"wait"`, or `{"resolve": ..}`

use std::marker::PhantomData;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

pub use super::is_set;
pub use super::tagged::verify;
use super::{
    OtherContent, PayloadOf, PayloadSeed, ReadPayload, check_under, is_unit, name_of, other,
};
use crate::check::Context;
use crate::declared::choice;
use crate::decode::{Decoded, Entries, Input, JsonTypes, Reader, Skip, skip_entries};
use crate::encode::{self, Secrets};
use crate::model::{Constraints, Type, Unknown};
use crate::problem::{Cause, Found, Segment};
use crate::serde_format::SerdeFormat;
use crate::wire::ValueSeed;

struct ExternalReader<T>(PhantomData<T>);

impl<T: ReadPayload> ExternalReader<T> {
    /// Whether `name` is one for the `other` variant.
    #[inline]
    fn is_unknown(name: &str, cx: &Context) -> bool {
        let tags = &T::MODEL.tags;
        let has_other = const { T::MODEL.tags.other.is_some() };
        has_other
            && choice::find(tags, name, cx).or_else(|| choice::other(tags, name)) == tags.other
    }

    /// The variant that `name` spells, which must be sent as a string exactly if it is a unit.
    fn variant(name: &str, is_string: bool, cx: &mut Context) -> Option<usize> {
        let known = choice::find(&T::MODEL.tags, name, cx)
            .filter(|&index| Some(index) != T::MODEL.tags.other);
        let Some(index) = known else {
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

impl<T: ReadPayload> Reader for ExternalReader<T> {
    type Value = T;
    const TAKES: JsonTypes = JsonTypes::TEXT.and(JsonTypes::OBJECT);

    fn expected(&self) -> &'static Type {
        T::WIRE_TYPE
    }

    fn text(self, text: &str, cx: &mut Context) -> Option<T> {
        if Self::is_unknown(text, cx) {
            return T::other(text.into());
        }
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
        // A variant that keeps only a name would lose the payload.
        let is_unknown = Self::is_unknown(&name, cx);
        if is_unknown && T::MODEL.unknown() == Some(Unknown::Name) {
            skip_entries(Some(name), entries, cx)?;
            return Ok(cx.wrong_type(T::WIRE_TYPE, Found::Object));
        }
        let index = if is_unknown {
            None
        } else {
            Self::variant(&name, false, cx)
        };
        let mark = cx.mark();
        let value = match index {
            None if const { T::MODEL.tags.other.is_some() } && is_unknown => {
                let payload = entries.value(ValueSeed::<Value>::new(Constraints::NONE), cx)?;
                payload.and_then(|payload| {
                    T::other(Map::from_iter([(name.to_owned(), payload)]).into())
                })
            }
            Some(index) => entries.value(PayloadSeed::new(index), cx)?,
            None => entries.value(Skip, cx)?.and(None),
        };
        if value.is_none() {
            cx.locate(mark, Segment::Key(&name));
        }
        let Some(second) = entries.next_key()? else {
            return Ok(value);
        };
        let cause = if *second == *name {
            Cause::DuplicateKey
        } else {
            Cause::SecondKey
        };
        cx.report_at(&second, cause);
        skip_entries(Some(second), entries, cx).map(|()| None)
    }
}

pub fn read<T: ReadPayload, I: Input>(
    input: I,
    _: &Constraints,
    cx: &mut Context,
) -> Decoded<T, I::Error> {
    input.read(ExternalReader(PhantomData), cx)
}

pub fn check<T: ReadPayload>(this: &mut T, _: &Constraints, cx: &mut Context) -> bool {
    other::check(this, cx).unwrap_or_else(|| check_under(this, name_of(this), cx))
}

/// Writes strings and maps rather than serde's variants, which YAML would turn into tags that the
/// schema does not describe. Only a format that could not tell a string from a map gets variants.
pub fn write<T: ReadPayload, S: Serializer>(
    this: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let names_nothing = !SerdeFormat::of_writer(&out)
        .capabilities()
        .is_self_describing;
    let index = T::index(this) as u32;
    let name = name_of(this);
    let payload = PayloadOf(this, secrets);
    match T::other_content(this) {
        Some(other_content) if !other::reads_back(other_content, T::MODEL) => {
            Err(encode::unwritable(&Cause::NotOther))
        }
        _ if names_nothing && is_unit(this) => out.serialize_unit_variant("", index, name),
        _ if names_nothing => out.serialize_newtype_variant("", index, name, &payload),
        Some(OtherContent::Name(_) | OtherContent::Whole(_)) => payload.serialize(out),
        None if is_unit(this) => out.serialize_str(name),
        None => out.collect_map([(name, payload)]),
    }
}
