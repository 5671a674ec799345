//! The first variant that fits, unless it ignores keys that a later one has fields for.
//!
//! Trying each variant in turn would read a nested union once for every variant of each union
//! around it. Two things keep the work linear. A variant is first tried *shallowly*, passing over
//! nested unions, which rules most out at the cost of their own level. And the outcome for each
//! node is remembered, so no node is ever tried twice.

use std::any::TypeId;

use serde::ser::{Error as _, Serialize, Serializer};

pub use super::is_set;
pub use super::tagged::verify;
use super::{PayloadOf, PayloadSeed, ReadPayload, check_payload, name_of};
use crate::check::{Context, Limits, Mode, Outcome, Trial};
use crate::declared::keys::{ObjectKeys, ValueShape};
use crate::decode::{Decoded, Input, InputNode, Replay, Seed};
use crate::encode::{self, Lost, Secrets};
use crate::model::{Code, Constraints, Kind, Payload};
use crate::problem::{Cause, Found, Problem};
use crate::serde_format::SerdeFormat;
use crate::wire::read_node;

pub fn read<T: ReadPayload, I: Input>(
    input: I,
    _: &Constraints,
    cx: &mut Context,
) -> Decoded<T, I::Error> {
    input.with_node(None, cx, |node, cx| {
        if let InputNode::Invalid(problem) = node {
            cx.push((*problem).clone());
            return None;
        }
        // No value and no problem: the outer trial learns that it must look deeper.
        if cx.is_shallow {
            return None;
        }
        // What a forgiving mode adds must not take input away from a variant that needs none of it.
        if cx.mode == Mode::Lenient {
            let strict = cx.in_mode(Mode::Strict, |cx| cx.trial(|cx| choose(node, cx)));
            if strict.fits() {
                cx.ignored_keys += strict.ignored_keys;
                return strict.value;
            }
        }
        choose(node, cx)
    })
}

fn choose<T: ReadPayload>(node: &InputNode<'_>, cx: &mut Context) -> Option<T> {
    let address = std::ptr::from_ref(node).addr();
    let id = TypeId::of::<T>();
    let known = cx.outcome(address, id);
    cx.remember(address, id, Outcome::InProgress);
    let (outcome, value) = known.map_or_else(|| search(node, cx), |known| (known, None));
    let value = value.or_else(|| replay(outcome, node, cx));
    cx.remember(address, id, outcome);
    value
}

pub fn check<T: ReadPayload>(this: &mut T, _: &Constraints, cx: &mut Context) -> bool {
    check_payload(this, cx)
}

pub fn write<T: ReadPayload, S: Serializer>(
    this: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    if secrets == Secrets::Exposed && reads_as_another(this) {
        return Err(Lost::Variant(name_of(this)).error());
    }
    let payload = PayloadOf(this, secrets);
    if !SerdeFormat::of_writer(&out).capabilities().packs_structs() {
        return payload.serialize(out);
    }
    // Written as its values alone, a struct could be read back as a variant that is a list.
    let json = serde_json::to_string(&payload).map_err(S::Error::custom)?;
    let node = InputNode::of_json(&json, usize::MAX)
        .map_err(|_| encode::unwritable::<S::Error>(&Cause::ReservedKey))?;
    Replay(&node).serialize(out)
}

/// Whether an earlier variant would take what is stored for this one.
fn reads_as_another<T: ReadPayload>(this: &T) -> bool {
    let read_back = || {
        let json = encode::to_json(&PayloadOf(this, Secrets::Unchecked)).ok()?;
        let node = InputNode::of_json(&json, Limits::DEFAULT.max_depth).ok()?;
        read_node::<T>(&node, &mut Context::strict())
    };
    T::index(this) > 0 && read_back().is_some_and(|read| T::index(&read) != T::index(this))
}

fn read_variant<T: ReadPayload>(index: usize, node: &InputNode<'_>, cx: &mut Context) -> Option<T> {
    let Ok(value) = PayloadSeed::new(index).decode(node, cx);
    value
}

fn try_variant<T: ReadPayload>(index: usize, node: &InputNode<'_>, cx: &mut Context) -> Trial<T> {
    cx.is_shallow = true;
    let trial = cx.trial(|cx| read_variant(index, node, cx));
    cx.is_shallow = false;
    if trial.value.is_none() && trial.count == 0 {
        return cx.trial(|cx| read_variant(index, node, cx));
    }
    trial
}

fn search<T: ReadPayload>(node: &InputNode<'_>, cx: &mut Context) -> (Outcome, Option<T>) {
    let payloads = T::MODEL.payloads;
    let declared = |index: usize| count_declared(node, ValueShape::of(&payloads[index]));
    let mut distances = Vec::new();
    let mut best: Option<(usize, Trial<T>)> = None;
    for index in 0..payloads.len() {
        match &best {
            Some((_, fit)) if fit.ignored_keys == 0 => break,
            Some((earlier, _)) if declared(index) <= declared(*earlier) => continue,
            _ => {}
        }
        let trial = try_variant(index, node, cx);
        if !trial.fits() {
            distances.extend(distance(&trial).map(|distance| (distance, index)));
        } else if trial.ignored_keys > 0 && is_meant_for_another(node, payloads, index) {
            continue;
        } else if (best.as_ref()).is_none_or(|(_, fit)| trial.ignored_keys < fit.ignored_keys) {
            best = Some((index, trial));
        }
    }
    if let Some((index, fit)) = best {
        cx.ignored_keys += fit.ignored_keys;
        return (Outcome::Matched(index), fit.value);
    }
    distances.sort_unstable();
    let nearest = match distances[..] {
        // If two variants are equally far from the value, neither can be called the one meant.
        [(best, _), (second, _), ..] if best == second && best.0 > 0 => None,
        _ => distances.first().map(|&(_, index)| index),
    };
    (Outcome::Failed(nearest), None)
}

/// Whether the variant at `index` ignores every key, though another has a field for one of them.
fn is_meant_for_another(node: &InputNode<'_>, payloads: &'static [Payload], index: usize) -> bool {
    let InputNode::Object(entries) = node else {
        return false;
    };
    let keys_of = |payload| ObjectKeys::of(ValueShape::of(payload), &[entries]);
    let own = keys_of(&payloads[index]);
    let declares_one = |keys: ObjectKeys| entries.iter().any(|(key, _)| keys.find(key).is_some());
    entries.iter().all(|(key, _)| !own.takes(key)) && payloads.iter().map(keys_of).any(declares_one)
}

/// How many keys of the value have declared fields, at any depth above the next untagged enum.
fn count_declared(node: &InputNode<'_>, shape: ValueShape) -> usize {
    let count_inside = |node, shape| match shape {
        ValueShape::Type(ty) if ty.is_untagged() || matches!(ty.kind, Kind::Any) => 0,
        _ => count_declared(node, shape),
    };
    match node.resolved() {
        InputNode::Object(entries) => {
            let keys = ObjectKeys::of(shape, &[entries]);
            let counts = entries.iter().map(|(key, value)| {
                usize::from(keys.find(key).is_some()) + count_inside(value, keys.shape_of(key))
            });
            counts.sum()
        }
        InputNode::Array(items) => (items.iter().enumerate())
            .map(|(index, item)| count_inside(item, shape.item(index)))
            .sum(),
        _ => 0,
    }
}

/// How far a variant is from the value: its problems of shape, then all of them. `None` if the
/// value is of another JSON type.
fn distance<T>(trial: &Trial<T>) -> Option<(usize, usize)> {
    let is_wrong_type = |problem: &Problem| {
        problem.path.is_root() && matches!(problem.cause.code(), Code::Type | Code::Union)
    };
    let is_misfit = |problem: &&Problem| {
        matches!(problem.cause.code(), Code::UnknownField | Code::Missing)
            && problem.path.segments().count() == 1
    };
    let misfits = trial.problems.iter().filter(is_misfit).count();
    (!trial.problems.iter().any(is_wrong_type)).then_some((misfits, trial.count))
}

/// Reads the variant that matched, or reports why none did.
fn replay<T: ReadPayload>(outcome: Outcome, node: &InputNode<'_>, cx: &mut Context) -> Option<T> {
    match outcome {
        Outcome::Matched(index) => read_variant(index, node, cx),
        // Inside a trial, all that matters is whether the value came near.
        Outcome::Failed(Some(_)) if cx.is_trial => {
            cx.refuse(Cause::OwnMessage(Code::Rule, "".into()), Found::Nothing)
        }
        _ if cx.is_trial => cx.refuse(Cause::NoVariant(T::MODEL), Found::Nothing),
        _ => cx.concealing(T::WIRE_TYPE.holds_secret(), |cx| match outcome {
            Outcome::Failed(Some(nearest)) => read_variant(nearest, node, cx),
            _ => cx.refuse(Cause::NoVariant(T::MODEL), node.found()),
        }),
    }
}
