//! The types that a value in a file may be read as. There are several only under an untagged enum.

use std::collections::BTreeMap;

use serde_json::Value;

use super::members::Members;
use super::shape;
use crate::model::{self, Format, Kind, Tagging, Type, Variant};
use crate::tree::Node;

pub struct Candidates(Vec<Type>);

/// The members of each candidate for one object.
pub struct CandidateMembers(Vec<Members>);

impl Candidates {
    pub fn new(types: impl IntoIterator<Item = Type>) -> Self {
        let mut pending = Vec::from_iter(types);
        let mut candidates = Vec::new();
        // An enum that holds itself is opened once.
        let mut opened = Vec::new();
        while let Some(ty) = pending.pop() {
            if ty.tagging() != Some(Tagging::Untagged) {
                candidates.push(ty);
            } else if !opened.contains(&ty.id()) {
                opened.push(ty.id());
                pending.extend(ty.variants().filter_map(Variant::payload));
            }
        }
        Self(candidates)
    }

    pub fn item(&self, index: usize) -> Self {
        let lists = self
            .0
            .iter()
            .filter(|ty| matches!(ty.kind(), Kind::List | Kind::Tuple) || is_open(**ty));
        Self::new(lists.map(|ty| shape::item(*ty, index)))
    }

    pub fn members(&self, tag_at: impl Fn(&str) -> Value) -> CandidateMembers {
        // A type that takes any value takes any under each key.
        let as_object = |ty: &Type| {
            if is_open(*ty) {
                model::of::<BTreeMap<String, Value>>()
            } else {
                *ty
            }
        };
        let members = self
            .0
            .iter()
            .map(as_object)
            .map(|ty| Members::new(ty, &tag_at));
        CandidateMembers(members.collect())
    }

    /// Whether a number or a boolean can only have been meant as text.
    pub fn need_text_for(&self, scalar: &Node) -> bool {
        self.0.iter().any(|ty| takes_text(*ty)) && !self.0.iter().any(|ty| takes(*ty, scalar))
    }

    /// Whether a word such as `no` can only have been meant as a boolean.
    pub fn need_boolean(&self) -> bool {
        !self.0.is_empty() && self.0.iter().all(|ty| ty.kind() == Kind::Boolean)
    }
}

impl CandidateMembers {
    pub fn get(&self, key: &str) -> Candidates {
        Candidates::new(self.0.iter().filter_map(|members| members.find(key)))
    }
}

/// Whether the type may take any value.
fn is_open(ty: Type) -> bool {
    matches!(ty.kind(), Kind::Any | Kind::Serde)
}

fn takes_text(ty: Type) -> bool {
    let has_names = ty.kind() == Kind::Enum || ty.tagging() == Some(Tagging::External);
    ty.kind() == Kind::Text || has_names && ty.variants().any(|one| one.value().is_string())
}

fn takes(ty: Type, scalar: &Node) -> bool {
    match (ty.kind(), scalar) {
        _ if is_open(ty) => true,
        (Kind::Enum, _) => !takes_text(ty),
        (kind, Node::Boolean(_)) => kind == Kind::Boolean,
        (Kind::Integer, Node::Float(float)) => float.fract() == 0.0,
        (Kind::Integer | Kind::Float, _) => true,
        _ => ty.format() == Some(Format::Decimal),
    }
}
