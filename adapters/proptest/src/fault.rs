//! Puts one fault into a valid draft.

use std::rc::Rc;

use typefence::model::{self, Kind};
use typefence::serde_json::Value;
use typefence::tree::{Node, Tree};
use typefence::{Boundary, Errors, Path};

use crate::draft::{DraftPlace, DraftValue, PartLabel, PartsForm, ValueDraft};
use crate::draw::{Drawn, Generator};
use crate::{repair, text};

/// How many valid values are tried, and how many faults in each.
const MAX_TRIES: usize = 50;
/// The longest text or list that is made to pass a bound.
const MAX_LENGTH: usize = 100_000;

pub fn invalid<T: Boundary>(generator: &mut Generator<'_>) -> Drawn<(ValueDraft, (Value, Path))> {
    for _ in 0..MAX_TRIES {
        let (valid, _) = repair::valid::<T>(generator)?;
        // Each place is as likely as any other, so that a long list does not get all the faults.
        let addresses = valid.addresses();
        let path_at = |address: &[usize]| &valid.get(address).place.path;
        let mut paths: Vec<_> = addresses.iter().map(|address| path_at(address)).collect();
        paths.sort();
        paths.dedup();
        for _ in 0..MAX_TRIES {
            let path = generator.dice.pick(paths.iter().copied());
            let there = addresses
                .iter()
                .filter(|address| Some(path_at(address)) == path);
            let address = generator
                .dice
                .pick(there)
                .map_or(&[][..], |address| address);
            let mut draft = valid.clone();
            draft.set(address, make_fault(valid.get(address), generator)?);
            if let Some(found) = only_fault::<T>(&draft) {
                return Ok((draft, found));
            }
        }
    }
    Err("no JSON with exactly one fault was found, so the type may take any value".into())
}

/// The JSON and the path of its problem, if the parser finds just one and it is at the fault.
pub fn only_fault<T: Boundary>(draft: &ValueDraft) -> Option<(Value, Path)> {
    let json = draft.tree().into_json();
    let only = |parsed: Result<T, Errors>| {
        let errors = parsed.err().filter(|errors| errors.len() == 1)?;
        errors.iter().next().cloned()
    };
    let problem = only(T::from_value(&json))?;
    // A reader of text gives up at some faults, and then knows no path.
    let is_at_fault = matches!(
        draft.get(&draft.locate(&problem)).shape,
        DraftValue::Fault(_)
    ) && only(T::from_json(&json.to_string()))?.path() == problem.path();
    is_at_fault.then(|| (json, problem.path().clone()))
}

/// A change that is likely to be a fault.
fn make_fault(part: &ValueDraft, generator: &mut Generator<'_>) -> Drawn {
    let node = match (generator.dice.within(0..=7), &part.shape) {
        (0, _) if matches!(part.place.label, PartLabel::Key(_)) => None,
        (0 | 1, _) => generator.dice.pick([
            Node::Null,
            Node::Boolean(true),
            Node::Integer(0),
            Node::Float(0.5),
            Node::Text("?".into()),
            Node::List(Vec::new()),
        ]),
        // A value that has not been repaired may break a rule or a `check`.
        (2 | 3, _) => generator.any(&part.place)?.node(),
        (_, DraftValue::Parts(PartsForm::Object, members)) => {
            return Ok(with_unknown_key(part, members));
        }
        _ => generator.dice.pick(just_outside(part)).or(Some(Node::Null)),
    };
    Ok(as_fault(part.place.clone(), node))
}

fn as_fault(place: Rc<DraftPlace>, node: Option<Node>) -> ValueDraft {
    ValueDraft {
        place,
        shape: DraftValue::Fault(node),
        is_simplest: true,
    }
}

fn with_unknown_key(object: &ValueDraft, members: &[ValueDraft]) -> ValueDraft {
    let place = DraftPlace {
        ty: model::of::<()>(),
        label: PartLabel::Key("unexpected"),
        ..DraftPlace::clone(&object.place)
    };
    let unknown = as_fault(Rc::new(place), Some(Node::Null));
    object.with(DraftValue::Parts(
        PartsForm::Object,
        [members, &[unknown]].concat(),
    ))
}

/// Values of the right type that are just outside a constraint.
fn just_outside(part: &ValueDraft) -> Vec<Node> {
    let ty = part.place.ty;
    let allowed = match ty.kind() {
        Kind::Text => text::characters(ty),
        _ => text::item_counts(ty),
    };
    let lengths = [allowed.start().checked_sub(1), allowed.end().checked_add(1)];
    let lengths = lengths
        .into_iter()
        .flatten()
        .filter(|&one| one <= MAX_LENGTH);
    match (&part.shape, part.node()) {
        (DraftValue::Stepped(count), _) => count.just_outside().collect(),
        (DraftValue::Float(float), _) => float.just_outside().collect(),
        (_, Some(Node::Text(text))) => {
            // Its last character is the one that a pattern most likely allows again.
            let padding = std::iter::repeat(text.chars().last().unwrap_or('a'));
            let resize = |length| text.chars().chain(padding.clone()).take(length).collect();
            let altered = [format!("{text}?"), format!("?{text}")];
            lengths.map(resize).chain(altered).map(Node::Text).collect()
        }
        (_, Some(Node::List(items))) => {
            let resize = |length| items.iter().cycle().take(length).cloned().collect();
            let resized = lengths.chain([items.len() + 1]).map(resize);
            resized.map(|items: Vec<Tree>| Node::List(items)).collect()
        }
        (_, Some(Node::Object(entries))) => {
            let resize = |length| entries.iter().take(length).cloned().collect();
            lengths.map(resize).map(Node::Object).collect()
        }
        (_, Some(Node::Integer(int))) => vec![Node::Integer(int.saturating_add(1))],
        _ => Vec::new(),
    }
}
