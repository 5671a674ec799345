//! The first variant that fits, unless it ignores keys that a later one has fields for.
//!
//! Trying each variant in turn would read a nested union once for every variant of each union
//! around it. Three things keep the work linear. A variant whose required keys are not there is not
//! tried. One that has a rival is first tried *shallowly*, passing over nested unions, which rules
//! it out at the cost of its own level. And the outcome of a costly search is remembered.

use std::any::TypeId;
use std::mem;

use serde::ser::{Error as _, Serialize, Serializer};

use super::fit::{count_declared, distance, is_meant_for_another, may_fit};
use super::guess::Guess;
pub use super::is_set;
pub use super::tagged::verify;
use super::{PayloadOf, PayloadSeed, ReadPayload, check_payload, name_of};
use crate::check::{Context, Limits, Mode, Outcome, Trial};
use crate::declared::keys::ValueShape;
use crate::decode::{Attempt, Decoded, Input, InputNode, Replay, Seed};
use crate::encode::{self, Lost, Secrets, Sink};
use crate::model::{Code, Constraints, Payload};
use crate::problem::{Cause, Found};
use crate::serde_format::SerdeFormat;
use crate::wire::read_node;

/// A search is remembered if it lost so many trials. A cheaper one is just repeated, so most valid
/// input has nothing remembered, and no input has an outcome for each of its values.
const COSTLY_SEARCH: usize = 8;

/// So many problems of each variant are enough to tell which is nearest.
const PROBLEMS_COMPARED: usize = 32;

pub fn read<T: ReadPayload, I: Input>(
    mut input: I,
    _: &Constraints,
    cx: &mut Context,
) -> Decoded<T, I::Error> {
    if const { I::IS_TEXT }
        && let Some(guess) = input.peek_key().and_then(Guess::from_key)
    {
        match input.attempt(guess, cx)? {
            Attempt::Read(value) => return Ok(Some(value)),
            Attempt::GivenUp => return Ok(cx.refuse(Cause::NoVariant(T::MODEL), Found::Nothing)),
            Attempt::Undone => {}
        }
    }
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
            let strict = cx.in_mode(Mode::Strict, |cx| cx.trial(0, |cx| choose(node, cx)));
            if strict.fits() {
                cx.ignored_keys += strict.ignored_keys;
                return strict.value;
            }
        }
        choose(node, cx)
    })
}

fn choose<T: ReadPayload>(node: &InputNode<'_>, cx: &mut Context) -> Option<T> {
    let id = TypeId::of::<T>();
    let mut known = (cx.outcomes(id)).and_then(|all| all.get(&node.identity()).copied());
    // An enum may be one of its own variants, and must not then try this value for ever.
    let is_untagged =
        |payload: &Payload| matches!(payload, Payload::Single(ty) if ty.is_untagged());
    let may_recur = T::MODEL.payloads.iter().any(is_untagged);
    if may_recur {
        (cx.outcomes_mut(id)).insert(node.identity(), Outcome::InProgress);
    }
    let lost_before = cx.lost_trials;
    let mut value = None;
    let outcome = known.unwrap_or_else(|| search(node, &mut value, cx));
    // A scalar has no enums below it, so its search costs no more for a larger input.
    let is_costly = matches!(node, InputNode::Array(_) | InputNode::Object(_))
        && cx.lost_trials - lost_before >= COSTLY_SEARCH;
    if is_costly {
        known = Some(outcome);
    }
    if value.is_none() {
        // A failure that is remembered will cost the searches around this one nothing more.
        if is_costly {
            cx.lost_trials = lost_before;
        }
        value = replay(outcome, node, cx);
    }
    if is_costly || may_recur {
        match known {
            Some(outcome) => cx.outcomes_mut(id).insert(node.identity(), outcome),
            None => cx.outcomes_mut(id).remove(&node.identity()),
        };
    }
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

/// Fails a write for storage of the flattened enum, if it would be read back as another variant.
pub fn refuse_ambiguous<T: ReadPayload, K: Sink>(this: &T, sink: &mut K) -> Result<(), K::Error> {
    if sink.secrets() == Secrets::Exposed && reads_as_another(this) {
        return sink.put(name_of(this), &Lost::Variant(name_of(this)));
    }
    Ok(())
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

/// Tries a variant, and records `kept` of its problems. The trial counts as lost until it has won.
#[inline]
fn try_variant<T: ReadPayload>(
    index: usize,
    node: &InputNode<'_>,
    has_rival: bool,
    kept: usize,
    cx: &mut Context,
) -> Trial<T> {
    cx.lost_trials += 1;
    let had_rival = cx.has_rival;
    cx.has_rival |= has_rival;
    cx.is_shallow = cx.has_rival;
    let trial = cx.trial(kept, |cx| {
        let mut value = read_variant(index, node, cx);
        if mem::take(&mut cx.is_shallow) && value.is_none() && cx.mark() == 0 {
            cx.ignored_keys = 0;
            value = read_variant(index, node, cx);
        }
        value
    });
    cx.has_rival = had_rival;
    trial
}

/// Finds the variant, and leaves what it read in `value`.
#[inline]
fn search<T: ReadPayload>(
    node: &InputNode<'_>,
    value: &mut Option<T>,
    cx: &mut Context,
) -> Outcome {
    let payloads = T::MODEL.payloads;
    let declared = |index: usize| count_declared(node, ValueShape::of(&payloads[index]));
    let candidates = (0..payloads.len()).filter(|&index| may_fit(&payloads[index], node));
    let mut candidates = candidates.peekable();
    let mut best = None;
    let mut least_ignored = usize::MAX;
    while least_ignored > 0
        && let Some(index) = candidates.next()
    {
        if best.is_some_and(|earlier| declared(index) <= declared(earlier)) {
            continue;
        }
        let trial = try_variant(index, node, candidates.peek().is_some(), 0, cx);
        if trial.fits()
            && trial.ignored_keys < least_ignored
            && (trial.ignored_keys == 0 || !is_meant_for_another(node, payloads, index))
        {
            best = Some(index);
            least_ignored = trial.ignored_keys;
            *value = trial.value;
        }
    }
    let Some(index) = best else {
        return Outcome::Failed(nearest::<T>(node, cx));
    };
    cx.lost_trials -= 1;
    cx.ignored_keys += least_ignored;
    Outcome::Matched(index as u16)
}

/// The variant that a value which fits none was meant for. Only here are problems recorded, so valid
/// input pays nothing for them.
#[cold]
fn nearest<T: ReadPayload>(node: &InputNode<'_>, cx: &mut Context) -> Option<u16> {
    let mut distances = Vec::new();
    for (index, payload) in T::MODEL.payloads.iter().enumerate() {
        let trial = try_variant::<T>(index, node, true, PROBLEMS_COMPARED, cx);
        distances.extend(distance(&trial, payload, node).map(|distance| (distance, index as u16)));
    }
    distances.sort_unstable();
    match distances[..] {
        // If two variants are equally far from the value, neither can be called the one meant.
        [(best, _), (second, _), ..] if best == second && best.misfits > 0 => None,
        _ => distances.first().map(|&(_, index)| index),
    }
}

/// Reads the variant that matched, or reports why none did.
#[cold]
fn replay<T: ReadPayload>(outcome: Outcome, node: &InputNode<'_>, cx: &mut Context) -> Option<T> {
    match outcome {
        Outcome::Matched(index) => read_variant(index.into(), node, cx),
        // Inside a trial, all that matters is whether the value came near.
        Outcome::Failed(Some(_)) if cx.is_trial => {
            cx.refuse(Cause::OwnMessage(Code::Rule, "".into()), Found::Nothing)
        }
        _ if cx.is_trial => cx.refuse(Cause::NoVariant(T::MODEL), Found::Nothing),
        _ => cx.concealing(T::WIRE_TYPE.holds_secret(), |cx| match outcome {
            Outcome::Failed(Some(nearest)) => read_variant(nearest.into(), node, cx),
            _ => cx.refuse(Cause::NoVariant(T::MODEL), node.found()),
        }),
    }
}
