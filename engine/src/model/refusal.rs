//! Compile errors raised by constant evaluation, where `format!` cannot run.

const CAPACITY: usize = 400;

pub(super) struct Refusal {
    bytes: [u8; CAPACITY],
    length: usize,
}

impl Refusal {
    /// Joins the parts, leaving out any that does not fit.
    pub(super) const fn new(mut parts: &[&str]) -> Self {
        let mut bytes = [0; CAPACITY];
        let mut length = 0;
        while let [part, rest @ ..] = parts {
            if length + part.len() <= CAPACITY {
                let (_, free) = bytes.split_at_mut(length);
                free.split_at_mut(part.len())
                    .0
                    .copy_from_slice(part.as_bytes());
                length += part.len();
            }
            parts = rest;
        }
        Self { bytes, length }
    }

    pub(super) const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}

/// Fails the constant being evaluated. In a `#[track_caller]` function, the error lands on the
/// caller's token.
macro_rules! refuse {
    ($($part:expr),+ $(,)?) => {
        panic!("{}", $crate::model::refusal::Refusal::new(&[$($part),+]).as_str())
    };
}
pub(super) use refuse;

#[inline]
pub(super) const fn same(a: &str, b: &str) -> bool {
    if a.len() != b.len() {
        return false;
    }
    let mut a = a.as_bytes();
    let mut b = b.as_bytes();
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    true
}

pub(super) const fn contains(mut names: &[&str], name: &str) -> bool {
    while let [first, rest @ ..] = names {
        if same(first, name) {
            return true;
        }
        names = rest;
    }
    false
}
