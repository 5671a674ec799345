//! What a comparison must know beyond its two branches.

use super::Side;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ComparisonContext {
    pub(super) side: Side,
    pub(super) source: FactSource,
    /// Whether one snapshot is of an older format than the other.
    pub(super) formats_differ: bool,
    pub(super) dependent: Dependent,
}

/// Where the facts that no keyword states come from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum FactSource {
    /// Neither schema is annotated.
    Sentences,
    /// Only one is annotated, so a fact that the other lacks may hold for it all the same.
    Mixed,
    Annotations,
}

/// What depends on the exact value that the wide type reads. Each variant is stricter than those
/// before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Dependent {
    Nothing,
    /// It is in a unique list or in a map's key, so values that differ must go on differing.
    Uniqueness,
    /// A rule looks into it, so it must stay what it was.
    Rule,
}

impl Dependent {
    /// The end of a message, which says why a change matters here.
    pub(super) fn reason(self) -> Option<&'static str> {
        match self {
            Self::Nothing => None,
            Self::Uniqueness => Some("where values must be unique"),
            Self::Rule => Some("where a rule reads it"),
        }
    }
}
