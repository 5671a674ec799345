//! How well a value suits one variant of an untagged enum.

use crate::check::Trial;
use crate::declared::keys::{ObjectKeys, ValueShape};
use crate::decode::InputNode;
use crate::model::{Code, Field, Kind, Payload, Record, Tagging, Type, UnionModel};
use crate::problem::Problem;

/// What the model tells of the keys of a variant.
#[derive(Clone, Copy)]
pub(super) enum VariantKeys {
    /// It takes no object.
    None,
    Record(&'static Record),
    /// An enum with an internal tag, whose every variant is a record.
    Tagged(&'static UnionModel),
    Unknown,
}

impl VariantKeys {
    #[inline]
    pub(super) fn of(payload: &Payload) -> Self {
        let ty = match *payload {
            Payload::Unit | Payload::Tuple(_) => return Self::None,
            Payload::Record(record) => return Self::Record(record),
            Payload::Single(ty) => ty,
        };
        let is_tagged = |union: &UnionModel| {
            matches!(union.tagging, Tagging::Internal { .. }) && union.tags.other.is_none()
        };
        match ty.kind {
            Kind::Record(record) => Self::Record(record()),
            Kind::Union(union) if is_tagged(union()) => Self::Tagged(union()),
            Kind::List { .. } | Kind::Tuple(_) => Self::None,
            _ if ty.is_scalar() => Self::None,
            _ => Self::Unknown,
        }
    }

    #[inline]
    pub(super) fn claims(self, key: &str) -> bool {
        match self {
            Self::Record(record) => record.claims(key),
            Self::Tagged(union) => union.claims(key),
            Self::None | Self::Unknown => false,
        }
    }

    /// Whether it has read some key of an object that it fits, and of which it claims one. An enum
    /// claims the keys of all its variants, and may ignore those of the others.
    #[inline]
    pub(super) fn keeps_a_claimed_key(self) -> bool {
        let needs_a_key = self.is_ruled_out(|_| true);
        needs_a_key || matches!(self, Self::Record(record) if !record.has_enum())
    }

    /// Whether it cannot fit an object, given which keys are known to be absent from it.
    #[inline]
    pub(super) fn is_ruled_out(self, is_absent: impl Fn(&str) -> bool) -> bool {
        let is_missing = |field: &Field| {
            !field.may_be_absent()
                && field.flattened.is_none()
                && is_absent(field.key)
                && field.aliases.iter().all(|alias| is_absent(alias))
        };
        match self {
            Self::None => true,
            Self::Record(record) => record.fields.iter().any(is_missing),
            Self::Tagged(union) => union.default.is_none() && union.tag().is_some_and(is_absent),
            Self::Unknown => false,
        }
    }
}

/// Says no if the keys of an object rule the variant out, which costs far less than a trial.
#[inline]
pub(super) fn may_fit(payload: &Payload, node: &InputNode<'_>) -> bool {
    let InputNode::Object(entries) = node else {
        return true;
    };
    !VariantKeys::of(payload).is_ruled_out(|wanted| entries.iter().all(|(key, _)| key != wanted))
}

/// Whether the variant at `index` ignores every key, though another has a field for one of them.
pub(super) fn is_meant_for_another(
    node: &InputNode<'_>,
    payloads: &'static [Payload],
    index: usize,
) -> bool {
    let InputNode::Object(entries) = node else {
        return false;
    };
    // Mostly it has a field for some key, which is quickly seen.
    if let VariantKeys::Record(record) = VariantKeys::of(&payloads[index])
        && entries.iter().any(|(key, _)| record.reserves(key))
    {
        return false;
    }
    let keys_of = |payload| ObjectKeys::of(ValueShape::of(payload), &[entries]);
    let own = keys_of(&payloads[index]);
    let declares_one = |keys: ObjectKeys| entries.iter().any(|(key, _)| keys.find(key).is_some());
    entries.iter().all(|(key, _)| !own.takes(key)) && payloads.iter().map(keys_of).any(declares_one)
}

/// How many keys of the value have declared fields, at any depth above the next untagged enum.
pub(super) fn count_declared(node: &InputNode<'_>, shape: ValueShape) -> usize {
    let count_inside = |node, shape| match shape {
        ValueShape::Type(ty) if is_searched(ty) || matches!(ty.kind, Kind::Any) => 0,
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

/// Whether it is an untagged enum, or a struct that flattens one.
fn is_searched(ty: &Type) -> bool {
    let is_untagged = |(_, union): &(_, &UnionModel)| union.tagging == Tagging::Untagged;
    match ty.kind {
        Kind::Record(record) => record().has_enum() && record().unions().iter().any(is_untagged),
        _ => ty.is_untagged(),
    }
}

/// How far a variant is from a value. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    /// The keys that are missing or unknown, at the top of the value.
    pub(super) misfits: usize,
    problems: usize,
}

/// `None` if the trial found no problem, or if the value is of another JSON type.
///
/// An unknown key counts even if the variant ignores it. Otherwise the variant with the fewest
/// fields would be the nearest to everything.
pub(super) fn distance<T>(
    trial: &Trial<T>,
    payload: &Payload,
    node: &InputNode<'_>,
) -> Option<Distance> {
    let is_wrong_type = |problem: &Problem| {
        problem.path.is_root() && matches!(problem.cause.code(), Code::Type | Code::Union)
    };
    if trial.fits() || trial.problems.iter().any(is_wrong_type) {
        return None;
    }
    let count_at_top = |code| {
        let at_top = (trial.problems.iter()).filter(|problem| problem.path.segments().count() == 1);
        at_top
            .filter(|problem| problem.cause.code() == code)
            .count()
    };
    let reported = count_at_top(Code::UnknownField);
    let unknown = count_unknown(node, payload).min(trial.ignored_keys);
    let ignored = unknown.saturating_sub(reported);
    Some(Distance {
        misfits: count_at_top(Code::Missing) + reported + ignored,
        problems: trial.count + ignored,
    })
}

fn count_unknown(node: &InputNode<'_>, payload: &Payload) -> usize {
    let InputNode::Object(entries) = node else {
        return 0;
    };
    let keys = ObjectKeys::of(ValueShape::of(payload), &[entries]);
    entries.iter().filter(|(key, _)| !keys.takes(key)).count()
}
