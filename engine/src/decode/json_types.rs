//! The JSON types that a reader takes.

/// A set of JSON types.
#[derive(Clone, Copy)]
pub struct JsonTypes(u8);

impl JsonTypes {
    pub const NULL: Self = Self(1);
    pub const BOOLEAN: Self = Self(1 << 1);
    pub const NUMBER: Self = Self(1 << 2);
    /// A number as it was written, where a float would round it.
    pub const DIGITS: Self = Self(1 << 3).and(Self::NUMBER);
    pub const TEXT: Self = Self(1 << 4);
    pub const ARRAY: Self = Self(1 << 5);
    pub const OBJECT: Self = Self(1 << 6);
    /// What a closed enum or a tag may be.
    pub const CHOICE: Self = Self::TEXT.and(Self::NUMBER).and(Self::BOOLEAN);
    pub const ALL: Self = Self::CHOICE
        .and(Self::NULL)
        .and(Self::ARRAY)
        .and(Self::OBJECT);

    #[must_use]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) const fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub(super) const fn has_scalar(self) -> bool {
        self.0 & Self::CHOICE.0 != 0
    }

    pub(super) const fn is_only_text(self) -> bool {
        self.0 == Self::TEXT.0
    }
}
