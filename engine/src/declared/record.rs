//! Structs, and variants with named fields.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::mem;

use serde::Serializer;

use super::flatten::AllFields;
use super::{Draft, Flatten, Permit, Seal, sealed};
use crate::check::{Context, Limits, Verifier};
use crate::decode::{Decoded, Entries, Input, InputNode, JsonTypes, NodeEntries, Reader, Skip};
use crate::echo;
use crate::encode::{self, Lost, PutFields, Secrets};
use crate::model::{Constraints, Demand, Field, Kind, Record, Role, Type, Wording};
use crate::problem::{Cause, Found, Problem};
use crate::wire::{Wire, Written, read_node};

/// A `#[boundary]` struct with named fields.
pub trait Struct: Wire + Flatten<Draft: Draft<Value = Self>> {
    const IS_SEALED: bool = true;

    /// Checks the fields of an unsealed struct, which anyone may have assigned.
    fn check_fields(_this: &mut Self, _cx: &mut Context) -> bool {
        true
    }

    /// Runs the context rules inside each field, and then the struct's own.
    fn verify_fields(this: &Self, verifier: &mut Verifier<'_>);
}

/// A struct that is built from its `…Fields`.
pub trait SealedStruct: Struct + Seal {
    fn check_arguments(fields: Self::Inner, cx: &mut Context) -> Self::Draft;
}

pub const fn kind<D: Draft>() -> Kind {
    Kind::Record(|| D::RECORD)
}

#[inline]
pub fn new<T: SealedStruct>(fields: T::Inner, cx: &mut Context) -> Option<T> {
    let mark = cx.mark();
    let value = T::check_arguments(fields, cx).build(Permit::NEW, cx);
    value.filter(|value| check_keys(value, cx) && cx.mark() == mark)
}

/// Checks that no key of a `rest` map is also a field's or a tag's, and so would be misread.
#[inline]
pub(super) fn check_keys<T: Struct>(value: &T, cx: &mut Context) -> bool {
    !const { T::RECORD.is_open() } || check_open_keys(&AllFields(value), T::RECORD, cx)
}

#[inline]
pub(super) fn check_open_keys(value: &impl PutFields, record: &Record, cx: &mut Context) -> bool {
    let taken = encode::taken_keys(value, record);
    taken
        .iter()
        .for_each(|key| cx.report_at(key, Cause::TakenKey));
    taken.is_empty()
}

#[inline]
pub fn seal<T: SealedStruct>(fields: T::Inner, _: Permit<T::Draft>) -> T {
    sealed::seal(fields)
}

/// Reports the rule at `index` if it is broken. `set` tells which of the fields that it lists are
/// set, or for `holds`, whether it holds.
#[inline]
pub fn check_rule(record: &'static Record, index: usize, set: &[bool], cx: &mut Context) {
    let count = set.iter().filter(|set| **set).count();
    let holds = match record.rules[index].demand {
        Demand::Requires(_) | Demand::Holds(_) | Demand::With(_) | Demand::Context(..) => {
            count == set.len()
        }
        Demand::Forbids(_) => count == 0,
        Demand::AtMostOne(_) => count <= 1,
        Demand::ExactlyOne(_) => count == 1,
        Demand::AtLeastOne(_) => count >= 1,
    };
    if !holds {
        report_rule(record, index, set, cx);
    }
}

#[cold]
fn report_rule(record: &'static Record, index: usize, set: &[bool], cx: &mut Context) {
    let rule = &record.rules[index];
    let mut problem = Problem::new(Cause::Rule(rule, record), Found::Set(set.into()));
    problem.reword(Wording {
        message: None,
        code: rule.code,
    });
    let (fields, wanted) = match rule.demand {
        Demand::Requires(fields) => (fields, true),
        Demand::Forbids(fields) => (fields, false),
        _ => return cx.push(problem),
    };
    for (&field, _) in fields.iter().zip(set).filter(|(_, set)| **set != wanted) {
        cx.report_at(record.fields[field].leading_key(), problem.clone());
    }
}

#[inline]
pub fn read<T: Struct, I: Input>(
    input: I,
    _: &Constraints,
    cx: &mut Context,
) -> Decoded<T, I::Error> {
    let mut read = read_draft::<T::Draft, I>(input, cx);
    // A normalizer may have made a key of `rest` that of a field.
    if const { T::RECORD.is_open() }
        && (const { T::RECORD.has_enum() } || !const { T::RECORD.rest() }.is_some_and(keeps_keys))
        && let Ok(value) = &mut read
    {
        value.take_if(|value| !check_keys(value, cx));
    }
    read
}

/// Whether a `rest` field holds each key as it was sent.
#[inline]
fn keeps_keys(rest: &Field) -> bool {
    let is_plain_text =
        |ty: &Type| matches!(ty.kind, Kind::Text) && ty.seal().is_none() && ty.codec.is_none();
    rest.constraints.keys.is_none()
        && rest.constraints.ty.seal().is_none()
        && matches!(rest.constraints.ty.kind, Kind::Map { key, .. } if is_plain_text(key()))
}

/// Reads a record from an object of its own.
#[inline(always)]
pub fn read_draft<D: Draft, I: Input>(input: I, cx: &mut Context) -> Decoded<D::Value, I::Error> {
    input.read(RecordReader::<D>(PhantomData), cx)
}

#[inline]
pub fn check<T: Struct>(this: &mut T, _: &Constraints, cx: &mut Context) -> bool {
    T::IS_SEALED || (T::check_fields(this, cx) && check_keys(this, cx))
}

pub fn write<T: Struct, S: Serializer>(
    this: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let name = T::WIRE_TYPE.named.map_or("", |named| named.name);
    if const { T::RECORD.is_partial() } && secrets == Secrets::Exposed && names_read_only(this) {
        return Err(Lost::ReadOnly.error());
    }
    if const { T::RECORD.is_fixed() } {
        return encode::write_struct(&AllFields(this), name, out, secrets);
    }
    if const { !T::IS_SEALED && T::RECORD.is_open() } {
        encode::refuse_taken_keys(&AllFields(this), T::RECORD)?;
    }
    encode::write_varying(
        &AllFields(this),
        name,
        const { T::RECORD.is_open() },
        out,
        secrets,
    )
}

/// Whether a partial value is written with a `read_only` key, as that of an item in its list is.
fn names_read_only<T: Struct>(this: &T) -> bool {
    let Ok(json) = encode::to_json(&Written::<T>::new(this, Secrets::Unchecked)) else {
        return false;
    };
    InputNode::of_json(&json, Limits::DEFAULT.max_depth).is_ok_and(|node| {
        let trial = Context::strict().trial(1, |cx| read_node::<T>(&node, cx));
        (trial.problems.iter()).any(|problem| matches!(problem.cause, Cause::ReadOnly))
    })
}

pub fn verify<T: Struct>(this: &T, verifier: &mut Verifier<'_>) {
    T::verify_fields(this, verifier);
}

pub fn is_set<T: Struct>(_: &T) -> bool {
    true
}

struct RecordReader<D>(PhantomData<D>);

impl<D: Draft> Reader for RecordReader<D> {
    type Value = D::Value;
    const TAKES: JsonTypes = JsonTypes::OBJECT;
    const FIRST_KEY: &'static str = match D::RECORD.fields {
        [first, ..] => first.key,
        [] => "",
    };

    fn expected(&self) -> &'static Type {
        const { &Type::of(kind::<D>()) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn object<E: Entries>(
        self,
        first: Option<E::Key>,
        entries: E,
        cx: &mut Context,
    ) -> Decoded<D::Value, E::Error> {
        read_entries::<D, E>(first, entries, false, cx)
    }
}

/// Reads from the key `next` to the end of the object. `has_read_tag` is whether an internal tag
/// came before it.
#[inline]
pub fn read_entries<D: Draft, E: Entries>(
    next: Option<E::Key>,
    mut entries: E,
    has_read_tag: bool,
    cx: &mut Context,
) -> Decoded<D::Value, E::Error> {
    // Which keys are a flattened enum's depends on its tag, which may come last. In JSON text it is
    // looked for, and if that fails, the object is buffered.
    if const { E::IS_TEXT && D::RECORD.sole_tagged_enum().is_some() && !D::RECORD.has_change() }
        && let Some(variant) = variant_ahead::<D, E>(next.as_deref(), &mut entries, cx)
    {
        cx.variant = variant;
        return gather::<D, E>(next, entries, has_read_tag, cx);
    }
    if const { D::RECORD.has_enum() || D::RECORD.has_change() }
        && (const { D::RECORD.has_enum() } || cx.format.capabilities().is_self_describing)
    {
        let read = |all: &[(Cow<'_, str>, InputNode<'_>)], cx: &mut Context| {
            let (first, entries) = NodeEntries::open(all);
            let Ok(value) = gather::<D, _>(first, entries, has_read_tag, cx);
            value
        };
        if const { D::RECORD.has_wide_field() } {
            return entries.with_all_wide(D::RECORD, next, cx, read);
        }
        return entries.with_all(next, cx, read);
    }
    gather::<D, E>(next, entries, has_read_tag, cx)
}

/// The variant of the flattened enum, if it can be read with no buffer. `key` is the one at hand.
#[inline]
fn variant_ahead<D: Draft, E: Entries>(
    key: Option<&str>,
    entries: &mut E,
    cx: &Context,
) -> Option<&'static Record> {
    let union = const { D::RECORD.sole_tagged_enum() }.filter(|_| cx.takes_aliases())?;
    let tag = union.tag()?;
    let name = if key? == tag {
        entries.peek_text()
    } else {
        entries.look_ahead(tag)
    };
    union.plain_variant(name?)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn gather<D: Draft, E: Entries>(
    mut next: Option<E::Key>,
    mut entries: E,
    mut has_read_tag: bool,
    cx: &mut Context,
) -> Decoded<D::Value, E::Error> {
    let mark = cx.mark();
    let mut draft = D::empty();
    let mut expected = 0;
    let was_change = const { D::RECORD.is_partial() } && mem::replace(&mut cx.is_change, true);
    let mut has_unknown_key = false;
    let mut has_shared_key = false;
    let variant = cx.variant;
    while let Some(key) = next {
        // The last value may have been a record that changed these.
        if const { D::RECORD.has_enum() || D::RECORD.is_open() } {
            cx.record = D::RECORD;
            cx.variant = variant;
        }
        if let Some(mut index) = D::find(&key, cx) {
            // Fields mostly come in their declared order, with perhaps a few left out, and then the
            // next needs no lookup. Where they do not, a guess would only cost time.
            let mut sent = &*key;
            let is_in_order = index.wrapping_sub(expected) < 3;
            loop {
                draft.read_field(index, sent, &mut entries, cx)?;
                index += 1;
                match D::RECORD.fields.get(index) {
                    Some(field) if is_in_order && entries.take_key(field) => sent = field.key,
                    _ => break,
                }
            }
            expected = index;
        } else if draft.read_shared(&key, &mut entries, cx)? {
            has_shared_key = true;
            cx.stray_keys.add(key.as_bytes());
        } else {
            cx.stray_keys.add(key.as_bytes());
            let is_harmless = if D::RECORD.tag == Some(&*key) {
                !mem::replace(&mut has_read_tag, true)
            } else {
                cx.ignored_keys += 1;
                has_unknown_key = true;
                const { D::RECORD.ignores_all_unknown_keys() }
            };
            if !is_harmless && !entries.is_empty_cell() {
                report_unknown_key(D::RECORD, &key, cx);
            }
            entries.value(Skip, cx)?;
            // One ignored key is mostly followed by more. A trial must see each of them.
            if const { D::RECORD.ignores_all_unknown_keys() && !D::RECORD.is_open() }
                && has_unknown_key
                && !cx.is_trial
            {
                cx.ignored_keys += entries.skip_others(const { &D::RECORD.key_filter() })?;
            }
        }
        next = entries.next_key()?;
    }
    if const { D::RECORD.is_partial() } {
        cx.is_change = was_change;
    }
    // A struct with no fields is meant to take any object.
    if const { D::RECORD.ignores_extra && (!D::RECORD.fields.is_empty() || D::RECORD.tag.is_some()) }
        && cx.requires_known_key
        && has_unknown_key
        && !(expected > 0 || has_shared_key || has_read_tag)
    {
        cx.report(Cause::NoKnownKey, Found::Nothing);
    }
    draft.fill_defaults(cx);
    // Built in its final shape, so that a large value is not copied again.
    let mut value = Ok(draft.build(Permit::NEW, cx));
    if cx.mark() != mark {
        value = Ok(None);
    }
    value
}

/// Reports a key that no field takes, unless the record may ignore it.
#[cold]
fn report_unknown_key(record: &'static Record, key: &str, cx: &mut Context) {
    let role = record.field(key).map(|field| field.role);
    if record.tag == Some(key) {
        cx.report_at(key, Cause::DuplicateKey);
    } else if let Some(advice) = record.removal_advice(key) {
        cx.report_at(key, Cause::Removed(advice));
    } else if role == Some(Role::Refused) {
        cx.report_at(key, Cause::ReadOnly);
    } else if role == Some(Role::Computed) {
        // A client may send back what it was given.
    } else if !record.ignores_extra {
        cx.report_at(
            key,
            Problem::new(
                Cause::UnknownField(Some(record)),
                Found::Text(echo::clip(key)),
            ),
        );
    }
}
