//! Rewrites the decoder's errors so that they name the variable, flag or file that set the value.

use super::fault::hint;
use super::gather::Gathered;
use super::merged::{MergedTree, MergedValue, PathStep};
use super::origin::SettingOrigin;
use super::{service_link, shape};
use crate::model::{Kind, Type};
use crate::tree::Node;
use crate::{Code, Error, Segment, echo};

/// What is known of one path.
struct PathFacts<'a> {
    /// How many steps of the path a variable stands for, and its name.
    variable: Option<(usize, &'a str)>,
    origin: Option<&'a SettingOrigin>,
    /// The scalar that the path leads to, and the type that it should have.
    leaf: Option<(&'a Node, Type)>,
}

pub fn restate(error: Error, gathered: &Gathered) -> Error {
    let path = error.path().clone();
    let path: Vec<_> = path.segments().collect();
    let own = facts_of(&path, gathered);
    if let (Some(origin), Some((_, name))) = (own.origin, own.variable)
        && let Some(masking) = origin.masking()
    {
        return origin.attach(masking.error(error.code()).at(name));
    }
    let mut error = error.renamed(|other| {
        let (depth, name) = if path.starts_with(other) {
            own.variable?
        } else {
            facts_of(other, gathered).variable?
        };
        (depth == other.len()).then(|| name.to_owned())
    });
    if let Some(origin) = own.origin.filter(|_| error.origin().is_none()) {
        error = origin.attach(error);
    }
    advise(error, &own, gathered)
}

fn advise(error: Error, facts: &PathFacts<'_>, gathered: &Gathered) -> Error {
    use Node::{Boolean, Digits, Float, Integer, Untyped};
    match (error.code(), facts.variable, facts.leaf) {
        (Code::Type, _, Some((Boolean(_) | Digits(_) | Float(_) | Integer(_), ty)))
            if (ty.kind(), ty.format()) == (Kind::Text, None) =>
        {
            hint(error, "needs_quotes", "put it in quotes")
        }
        (_, Some((_, name)), Some((Untyped(text), _))) if service_link::is_address(name, text) => {
            hint(error, "service_link", service_link::ADVICE)
        }
        (Code::Missing | Code::Rule, Some((_, name)), _) => {
            let (error, name) = match variable_of_flag(name, gathered) {
                Some(variable) if error.code() == Code::Missing => {
                    let error = hint(error, "or_variable", &format!("give it, or set {variable}"));
                    (error.with_param("variable", variable), variable)
                }
                variable => (error, variable.unwrap_or(name)),
            };
            if let Some(culprit) = gathered.run_ons.get(name) {
                let advice = format!("does {culprit} run on into it?");
                return hint(error, "run_on", &advice).with_param("run_on", &**culprit);
            }
            let mut unknown_variables = gathered.unknown_variables.iter();
            match unknown_variables.find(|unknown| unknown.meant.as_deref() == Some(name)) {
                Some(unknown) => {
                    let unknown = unknown.assignment.label();
                    hint(
                        error,
                        "misspelling",
                        &format!("is {unknown} a misspelling of it?"),
                    )
                    .with_param("misspelling", unknown)
                }
                None => error,
            }
        }
        _ => error,
    }
}

/// The variable that would do in place of a flag, if any layer reads variables.
fn variable_of_flag<'a>(name: &str, gathered: &'a Gathered) -> Option<&'a str> {
    let (path, _) = gathered.flags.iter().find(|(_, flag)| *flag == name)?;
    let variable = gathered.variables.at(path)?;
    gathered.reads_variables.then(|| variable.name())
}

fn facts_of<'a>(path: &[Segment<'_>], gathered: &'a Gathered) -> PathFacts<'a> {
    let steps: Vec<_> = path.iter().map_while(step).collect();
    let mut tree = &gathered.tree;
    let mut ty = gathered.ty;
    let mut depth = 0;
    for step in &steps {
        let Some(inner) = follow(tree, step) else {
            break;
        };
        ty = match step {
            PathStep::Key(key) => tree.members(ty).get(key),
            PathStep::Index(index) => shape::item(ty, *index),
        };
        tree = inner;
        depth += 1;
    }
    let variable_at = |length: usize| {
        if let Some(flag) = gathered.flags.get(&steps[..length]) {
            return Some((length, flag.as_str()));
        }
        let variable = gathered.variables.at(&steps[..length])?;
        gathered.reads_variables.then(|| (length, variable.name()))
    };
    let (leaf, is_given) = match &tree.value {
        MergedValue::Leaf(node) => (Some((node, ty)), true),
        _ => (None, depth == steps.len()),
    };
    let is_given = is_given && !matches!(tree.origin, SettingOrigin::Default);
    let settable = variable_at(steps.len()).filter(|_| !is_given);
    let (variable, origin) = match (settable, &tree.origin) {
        (Some(variable), _) => (Some(variable), None),
        // Several layers may have set parts of the root, so it has no one origin.
        _ if path.is_empty() => (None, None),
        _ if leaf.is_none() && path.get(depth) == Some(&Segment::Key(echo::MASK)) => {
            let origin = of_masked_entry(tree);
            let is_file = matches!(origin, Some(SettingOrigin::File(_)));
            (variable_at(depth).filter(|_| !is_file), origin)
        }
        (None, origin @ SettingOrigin::Variable(variable_origin)) => (
            Some((variable_origin.depth, &*variable_origin.name)),
            Some(origin),
        ),
        (None, origin @ SettingOrigin::File(_)) => (None, Some(origin)),
        (None, SettingOrigin::Default | SettingOrigin::Implied) => {
            let list = steps
                .iter()
                .position(|step| matches!(step, PathStep::Index(_)));
            (list.and_then(variable_at), None)
        }
    };
    PathFacts {
        variable,
        origin,
        leaf,
    }
}

fn step(segment: &Segment<'_>) -> Option<PathStep> {
    match *segment {
        Segment::Key(key) => Some(PathStep::Key(key.to_owned())),
        Segment::Index(index) => Some(PathStep::Index(index)),
        _ => None,
    }
}

/// An error's path clips a long key.
fn follow<'a>(tree: &'a MergedTree, step: &PathStep) -> Option<&'a MergedTree> {
    tree.at(step).or_else(|| match step {
        PathStep::Key(clipped) if clipped.ends_with('…') => {
            let mut entries = tree.entries();
            Some(entries.find(|(key, _)| echo::clip(key) == *clipped)?.1)
        }
        _ => None,
    })
}

/// The origin of an entry of a sensitive map. The path hides which entry it is, so there is an
/// origin only if all entries have the same one.
fn of_masked_entry(map: &MergedTree) -> Option<&SettingOrigin> {
    let sources: Vec<_> = map.entries().map(|(_, entry)| entry.source()).collect();
    let own = map.origin.to_string();
    match sources[..] {
        [only] => Some(only),
        _ => sources
            .iter()
            .all(|source| source.to_string() == own)
            .then_some(&map.origin),
    }
}
