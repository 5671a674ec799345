//! The source of every random choice.

use std::ops::RangeInclusive;

use proptest::prelude::Rng;
use proptest::test_runner::TestRunner;

/// Random choices, or with no state, always the first choice. Whatever rolls them puts its
/// simplest choice first, so the same code makes both a random value and the simplest one.
pub struct Dice(Option<u64>);

impl Dice {
    pub fn new(runner: &mut TestRunner) -> Self {
        Self(Some(runner.rng().next_u64()))
    }

    pub const fn simplest() -> Self {
        Self(None)
    }

    pub const fn is_simplest(&self) -> bool {
        self.0.is_none()
    }

    /// One step of SplitMix64. Tests are not optimized, and there proptest's ChaCha is too slow
    /// for a roll on every character.
    fn word(&mut self) -> u64 {
        let Some(state) = &mut self.0 else { return 0 };
        *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn up_to(&mut self, last: u128) -> u128 {
        let bits = u128::from(self.word()) << 64 | u128::from(self.word());
        last.checked_add(1).map_or(bits, |count| bits % count)
    }

    /// An empty range gives its start.
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        let width = range.end().saturating_sub(*range.start());
        range.start() + self.up_to(width as u128) as usize
    }

    /// Is never true for the simplest value.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.within(1..=times) == times
    }

    pub fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        let mut choices = Vec::from_iter(choices);
        let last = choices.len().checked_sub(1)?;
        Some(choices.swap_remove(self.within(0..=last)))
    }

    /// A length that is often at a bound, and otherwise short. A bound past `reach` is not tried.
    pub fn length(&mut self, allowed: RangeInclusive<usize>, usual: usize, reach: usize) -> usize {
        let (min, max) = allowed.into_inner();
        match self.within(0..=9) {
            0 => min,
            1 if max <= reach => max,
            _ => self.within(min..=max.min(min.saturating_add(usual))),
        }
    }

    /// The seed for a strategy of the user's.
    pub fn seed(&mut self) -> u64 {
        self.word()
    }
}
