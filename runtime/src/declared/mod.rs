//! The logic of the types that the macros declare. Generated code implements the small traits
//! here and calls the functions beside them.

pub mod choice;
mod flatten;
mod foreign;
mod member;
pub mod newtype;
pub mod record;
mod sealed;
mod slot;
pub mod union;

pub use choice::Choice;
pub use flatten::{Flat, Flatten};
pub use foreign::Serde;
pub use member::{Member, Native};
pub use newtype::Newtype;
pub use record::{Draft, Struct};
pub use sealed::{Seal, Sealed};
pub use slot::Slot;

use std::fmt::{self, Debug};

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
