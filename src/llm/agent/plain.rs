use std::any::TypeId;
use std::fmt;

use crate::{Boundary, boundary};

// This doc comment is in the schema, and so in revisions. The longer one is on the re-export.
/// An answer in plain text.
#[boundary(crate = crate, sqlite = false, without(new, TryFrom))]
#[derive(Eq, Hash)]
pub struct Text(String);

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

pub(super) fn is_text<T: Boundary>() -> bool {
    TypeId::of::<T>() == TypeId::of::<Text>()
}
