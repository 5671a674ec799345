//! The logic of the types that the macros declare. Generated code implements the small traits
//! here and calls the functions beside them.

mod change;
pub mod choice;
pub mod constant;
mod draft;
mod flatten;
mod keys;
pub mod newtype;
pub mod partial;
pub mod record;
mod rest;
mod sealed;
pub mod union;
mod wipe;

pub use change::Change;
pub use choice::Choice;
pub use draft::Draft;
pub use flatten::{Flatten, FlattenSlot};
pub use newtype::Newtype;
pub use record::{SealedStruct, Struct};
pub use rest::{RestMap, RestSlot};
pub use sealed::{Permit, Seal, Sealed};
pub use union::{adjacent, external, internal, untagged};
pub use wipe::{Wipe, Wiped};

use std::fmt::{self, Debug};

use crate::echo::MASK;

/// What `Debug` shows for a sensitive value.
pub struct Masked;

impl Debug for Masked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(MASK)
    }
}

/// The body of every generated `Debug`. Without `keys`, the values are a tuple's.
pub fn debug(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    keys: &[&str],
    values: &[&dyn Debug],
) -> fmt::Result {
    if keys.is_empty() {
        let mut tuple = f.debug_tuple(name);
        for value in values {
            tuple.field(value);
        }
        return tuple.finish();
    }
    let mut fields = f.debug_struct(name);
    for (key, value) in keys.iter().zip(values) {
        fields.field(key, value);
    }
    fields.finish()
}
