//! What untagged enums have made of buffered values, so that a costly search is not repeated.

use std::any::TypeId;
use std::collections::BTreeMap;

use super::Mode;

/// Variants are named by their index. It is narrow because there may be an outcome for every two
/// bytes of input.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    InProgress,
    Matched(u16),
    /// With the nearest variant, if there is one.
    Failed(Option<u16>),
}

/// The outcomes of one enum in one mode, by the identity of each value.
pub(crate) type Outcomes = BTreeMap<u64, Outcome>;

#[derive(Default)]
pub(super) struct OutcomesByEnum(BTreeMap<(TypeId, u8), Outcomes>);

impl OutcomesByEnum {
    #[inline]
    pub(super) fn get(&self, union: TypeId, mode: Mode) -> Option<&Outcomes> {
        self.0.get(&(union, mode as u8))
    }

    pub(super) fn get_or_insert(&mut self, union: TypeId, mode: Mode) -> &mut Outcomes {
        self.0.entry((union, mode as u8)).or_default()
    }
}
