//! Making a draft valid. The parser says where each problem is, so only that part is drawn again,
//! and proptest never has to reject a whole value.

use std::collections::BTreeMap;

use typefence::model::{Kind, Rule, Type};
use typefence::{Boundary, Code, Error, Errors, Parser, model};

use crate::draft::{Address, DraftValue, PartLabel, ValueDraft};
use crate::draw::{Drawn, Generator};

/// With this many tries, a `check` that accepts one value in a hundred is almost surely met.
const MAX_TRIES: usize = 3000;

pub fn parse<T: Boundary>(draft: &ValueDraft) -> Result<T, Errors> {
    Parser::new().tree(&draft.tree())
}

pub fn valid<T: Boundary>(generator: &mut Generator<'_>) -> Drawn<(ValueDraft, T)> {
    let mut draft = generator.root(model::of::<T>())?;
    // How often each place was refused, and the latest message for it.
    let mut refusals = BTreeMap::<String, (usize, String)>::new();
    for _ in 0..MAX_TRIES {
        let errors = match parse(&draft) {
            Ok(value) => return Ok((draft, value)),
            Err(errors) => errors,
        };
        for problem in errors.iter() {
            let mut address = draft.locate(problem);
            if matches!(draft.get(&address).shape, DraftValue::Tag(_)) {
                address.pop();
            }
            // The parts of a `serde` value are guesses, and only the whole can become an example.
            let is_serde = |&end: &usize| draft.get(&address[..end]).place.ty.kind() == Kind::Serde;
            address.truncate((0..address.len()).find(is_serde).unwrap_or(address.len()));
            let part = draft.get(&address);
            let (count, words) = refusals.entry(part.place.path.clone()).or_default();
            *count += 1;
            *words = explain(part, problem);
            redraw(&mut draft, &address, problem, generator)?;
        }
    }
    let worst = refusals.into_values().max().unwrap_or_default().1;
    Err(format!(
        "no valid value was found in {MAX_TRIES} tries. {worst}"
    ))
}

fn redraw(
    draft: &mut ValueDraft,
    at: &[usize],
    problem: &Error,
    generator: &mut Generator<'_>,
) -> Drawn<()> {
    let part = draft.get(at);
    // A change may not name a `read_only` field, whatever its value.
    let is_drawn = !matches!(part.shape, DraftValue::UserValue(_));
    if problem.code() == Code::UnknownField && part.place.may_be_absent && is_drawn {
        draft.set(at, generator.simplest(&part.place)?);
        return Ok(());
    }
    let related = related(draft, at, problem);
    // A rule that names a field is best met there, which keeps its condition true.
    let is_of_struct = related
        .iter()
        .any(|field| field.len() > at.len() && field.starts_with(at));
    let other = generator.dice.pick(&related);
    let other = other.filter(|_| is_of_struct || generator.dice.one_in(4));
    let (address, new) = match other {
        None if problem.code() == Code::Rule => (at, generator.any(&part.place)?),
        None => (at, generator.again(&part.place)?),
        Some(address) => {
            let part = draft.get(address);
            let twin = generator.dice.pick(&related).map(|other| draft.get(other));
            let new = match (generator.dice.within(0..=7), twin) {
                // Two random values are never equal, as a password and its repetition must be.
                (0 | 1, Some(twin)) if can_copy(twin, part) => twin.clone(),
                (0..=3, _) => generator.simplest(&part.place)?,
                _ => generator.any(&part.place)?,
            };
            (&address[..], new)
        }
    };
    draft.set(address, new);
    Ok(())
}

fn can_copy(from: &ValueDraft, to: &ValueDraft) -> bool {
    from.place.ty.kind() == to.place.ty.kind()
        && from.parts().is_empty()
        && !matches!(from.shape, DraftValue::Absent)
        && !matches!(to.shape, DraftValue::UserValue(_))
}

/// The fields that a rule which may have caused the problem looks at.
fn related(draft: &ValueDraft, at: &[usize], problem: &Error) -> Vec<Address> {
    let params = problem.params();
    let is_suspect = |rule: &Rule| match rule.name() {
        // A function may give any problem at any path inside its struct.
        "with" => matches!(problem.constraint(), None | Some("with")),
        name if problem.constraint() != Some(name) => false,
        "holds" => params
            .get("condition")
            .is_none_or(|code| code.as_str() == rule.code().as_deref()),
        _ => params
            .get("fields")
            .and_then(|fields| fields.as_array())
            .is_none_or(|keys| {
                rule.fields()
                    .any(|field| field.is_flattened() || keys.contains(&field.key().into()))
            }),
    };
    let mut owners: Vec<Address> = (0..=at.len()).map(|end| at[..end].into()).collect();
    add_flattened(draft, at, &mut owners);

    let mut related = Vec::new();
    for owner in owners {
        let ty = draft.get(&owner).place.ty;
        let names: Vec<_> = ty
            .rules()
            .filter(is_suspect)
            .flat_map(|rule| names_in(rule, ty))
            .collect();
        let fields = ty.fields().take(draft.get(&owner).parts().len());
        let named = fields
            .enumerate()
            .filter(|(_, field)| names.contains(&field.name()));
        related.extend(named.map(|(index, _)| [&owner[..], &[index]].concat()));
    }
    related
}

/// A flattened struct has the path of the one that holds it.
fn add_flattened(draft: &ValueDraft, at: &[usize], owners: &mut Vec<Address>) {
    let outer = draft.get(at);
    for (index, part) in outer.parts().iter().enumerate() {
        if part.place.label == PartLabel::Flat || part.place.path == outer.place.path {
            let address = [at, &[index]].concat();
            add_flattened(draft, &address, owners);
            owners.push(address);
        }
    }
}

/// The fields that a rule looks at. A condition or a function may look at any.
fn names_in(rule: Rule, owner: Type) -> Vec<&'static str> {
    let mentioned = rule.mentions().into_iter().map(|(_, field, _)| field);
    let is_open = rule.name() == "with" || rule.when().is_some();
    let others = owner.fields().filter(|_| is_open);
    let all = rule.fields().chain(mentioned).chain(others);
    all.map(|field| field.name()).collect()
}

fn explain(part: &ValueDraft, problem: &Error) -> String {
    let path = &part.place.path;
    let cause = match (problem.code(), problem.constraint()) {
        _ if matches!(part.shape, DraftValue::UserValue(_)) => {
            "The given strategy's values are refused"
        }
        (_, Some("check")) => "A `check` function refuses nearly everything",
        (Code::Rule, _) => "A rule refuses nearly everything",
        _ => "Nearly everything is refused",
    };
    let (place, advice) = match path.as_str() {
        "" => (
            String::new(),
            "Give its fields strategies with `.with(path, strategy)`".into(),
        ),
        _ => (
            format!(" at `{path}`"),
            format!("Give it a strategy with `.with({path:?}, strategy)`"),
        ),
    };
    format!("{cause}{place}, last with: {}. {advice}", problem.message())
}
