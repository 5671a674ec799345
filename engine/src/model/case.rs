//! Changing the case of text.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Case {
    Lower,
    Upper,
}

impl Case {
    /// Changes case one character at a time, but never from outside ASCII into it: a look-alike
    /// such as the Kelvin sign must not become a valid identifier.
    pub(crate) fn apply(self, text: &str) -> Cow<'_, str> {
        let may_change = |byte: u8| match self {
            Self::Lower => byte.is_ascii_uppercase() || !byte.is_ascii(),
            Self::Upper => byte.is_ascii_lowercase() || !byte.is_ascii(),
        };
        if !text.bytes().any(may_change) {
            return text.into();
        }
        if text.is_ascii() {
            return match self {
                Self::Lower => text.to_ascii_lowercase().into(),
                Self::Upper => text.to_ascii_uppercase().into(),
            };
        }
        let mut changed = String::with_capacity(text.len());
        for c in text.chars() {
            match self {
                Self::Lower => push(&mut changed, c, c.to_lowercase()),
                Self::Upper => push(&mut changed, c, c.to_uppercase()),
            }
        }
        changed.into()
    }
}

fn push(changed: &mut String, c: char, mapped: impl Iterator<Item = char> + Clone) {
    if c.is_ascii() || mapped.clone().all(|c| !c.is_ascii()) {
        changed.extend(mapped);
    } else {
        changed.push(c);
    }
}
