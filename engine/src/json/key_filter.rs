//! A set of keys that is tested in a few instructions.

/// Knows only the lengths and the first bytes of its keys. So it may claim a key that it was never
/// given, but never denies one that it was.
#[derive(Clone, Copy)]
pub struct KeyFilter {
    lengths: u64,
    first_bytes: [u64; 2],
}

impl KeyFilter {
    pub(crate) const EMPTY: Self = Self {
        lengths: 0,
        first_bytes: [0; 2],
    };

    #[inline(always)]
    pub(crate) const fn add(&mut self, key: &[u8]) {
        let first = first_byte(key);
        self.lengths |= 1 << (key.len() % 64);
        self.first_bytes[first / 64] |= 1 << (first % 64);
    }

    #[inline(always)]
    pub(crate) const fn may_have(&self, key: &[u8]) -> bool {
        let first = first_byte(key);
        self.lengths >> (key.len() % 64) & 1 == 1
            && self.first_bytes[first / 64] >> (first % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) const fn add_all(&mut self, other: &Self) {
        self.lengths |= other.lengths;
        self.first_bytes[0] |= other.first_bytes[0];
        self.first_bytes[1] |= other.first_bytes[1];
    }
}

#[inline(always)]
const fn first_byte(key: &[u8]) -> usize {
    match key {
        [first, ..] => *first as usize % 128,
        [] => 0,
    }
}
