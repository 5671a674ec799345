//! What tells the branches of a union apart.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde_json::Value;

use super::branch::{Branch, forbids_all};
use super::budget::WorkBudget;
use super::kind::Kind;
use super::{Incomparable, annotation, canonical};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum BranchLabel<'a> {
    /// The only value, as canonical text.
    Value(String),
    /// A required key, and its only value.
    Tag(&'a str, String),
    /// The only key, which is required.
    Key(&'a str),
}

impl<'a> BranchLabel<'a> {
    pub(super) fn of(branch: &Branch<'a>) -> Option<Self> {
        let tag = || branch.required().find_map(|key| Self::tag(branch, key));
        Self::value(branch).or_else(|| match branch.kind {
            Kind::Object => tag().or_else(|| Self::key(branch)),
            _ => None,
        })
    }

    pub(super) fn value(branch: &Branch<'a>) -> Option<Self> {
        branch.value.map(canonical::text).map(Self::Value)
    }

    fn tag(branch: &Branch<'a>, key: &'a str) -> Option<Self> {
        // Older drafts ignore what stands beside a `$ref`.
        let plain = |schema: &&Value| schema.get("$ref").is_none();
        let value = branch
            .property(key)
            .into_iter()
            .filter(plain)
            .find_map(only_value)?;
        let is_required = branch.required().any(|required| required == key);
        is_required.then(|| Self::Tag(key, canonical::text(value)))
    }

    /// The label of a branch that takes any tag but `tags`. No tag has empty canonical text.
    fn other(branch: &Branch<'a>, key: &'a str, tags: &[Self]) -> Option<Self> {
        let refused = branch.property(key).into_iter().find_map(|schema| {
            let not = schema
                .get("not")
                .filter(|_| schema.get("$ref").is_none())?
                .as_object()?;
            not.get("enum").filter(|_| not.len() == 1)?.as_array()
        })?;
        let refused: HashSet<_> = refused
            .iter()
            .map(|value| Self::Tag(key, canonical::text(value)))
            .collect();
        tags.iter()
            .all(|tag| refused.contains(tag))
            .then(|| Self::Tag(key, String::new()))
    }

    fn key(branch: &Branch<'a>) -> Option<Self> {
        let key = branch.required().next()?;
        let others: Vec<_> = branch.all("additionalProperties").collect();
        let is_alone = forbids_all(&others) && branch.declared().all(|other| other == key);
        is_alone.then_some(Self::Key(key))
    }

    /// The other labels under which a branch of this label is read.
    pub(super) fn aliases(&self, branch: &Branch<'a>) -> Vec<Self> {
        match *self {
            Self::Value(_) => {
                let name = branch.value.and_then(Value::as_str);
                let aliases = name.map(|name| branch.aliases(name)).unwrap_or_default();
                Vec::from_iter(aliases.into_iter().map(canonical::quote).map(Self::Value))
            }
            Self::Tag(key, _) => branch
                .property(key)
                .into_iter()
                .filter_map(|tag| {
                    let name = only_value(tag)?.as_str()?;
                    tag[annotation::KEYWORD][annotation::ALIASES].get(name)
                })
                .flat_map(annotation::strings)
                .map(|alias| Self::Tag(key, canonical::quote(alias)))
                .collect(),
            Self::Key(key) => branch.aliases(key).into_iter().map(Self::Key).collect(),
        }
    }

    /// Whether no value has both labels.
    pub(super) fn excludes(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tag(key, _), Self::Tag(other_key, _)) if key != other_key => false,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other) && self != other,
        }
    }
}

impl fmt::Display for BranchLabel<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(text) | Self::Tag(_, text) => f.write_str(text),
            Self::Key(key) => f.write_str(&canonical::quote(key)),
        }
    }
}

fn only_value(schema: &Value) -> Option<&Value> {
    match schema.get("enum").and_then(Value::as_array) {
        Some(values) if values.len() == 1 => values.first(),
        _ => schema.get("const"),
    }
}

/// Whether it is certain that no value passes two arms.
pub(super) fn are_disjoint<'a>(
    arms: &[Vec<Branch<'a>>],
    budget: &WorkBudget,
) -> Result<bool, Incomparable> {
    budget.spend(arms.iter().flatten().map(Branch::size).sum())?;
    Ok(Kind::ALL.into_iter().all(|kind| {
        let branches: Vec<_> = arms
            .iter()
            .enumerate()
            .flat_map(|(arm, branches)| branches.iter().map(move |branch| (arm, branch)))
            .filter(|(_, branch)| branch.kind == kind)
            .collect();
        let Some(&(first_arm, first)) = branches.first() else {
            return true;
        };
        let differ_by = |label: &dyn Fn(&Branch<'a>) -> Option<BranchLabel<'a>>| {
            let mut owners = HashMap::new();
            branches.iter().all(|&(arm, branch)| {
                label(branch).is_some_and(|label| *owners.entry(label).or_insert(arm) == arm)
            })
        };
        let differ_at = |key| {
            let tags = Vec::from_iter(
                branches
                    .iter()
                    .filter_map(|(_, branch)| BranchLabel::tag(branch, key)),
            );
            differ_by(&|branch| {
                BranchLabel::tag(branch, key).or_else(|| BranchLabel::other(branch, key, &tags))
            })
        };
        branches.iter().all(|&(arm, _)| arm == first_arm)
            || differ_by(&BranchLabel::value)
            || kind == Kind::Object
                && (differ_by(&BranchLabel::key) || first.required().any(differ_at))
    }))
}
