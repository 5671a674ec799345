//! Constants that typefence writes into a JSON Schema, for code that reads one back.
//!
//! ```
//! use typefence::{Boundary, schema, types::Patch};
//!
//! assert_eq!(Patch::<u8>::schema().as_value()["$comment"], schema::PATCH_COMMENT);
//! ```

use typefence_engine::schema;

/// The `$comment` of a `Patch`, whose three cases no other keyword tells from an `Option`'s two.
pub const PATCH_COMMENT: &str = schema::PATCH_COMMENT;

/// The `$comment` of each field of a partial type, which is left out to keep a value.
pub const PARTIAL_COMMENT: &str = schema::PARTIAL_COMMENT;

/// The `$comment` of the first property of a flattened `Option`, which is `None` only when all of
/// its properties are left out.
pub const OPTIONAL_GROUP_COMMENT: &str = schema::OPTIONAL_GROUP_COMMENT;

/// The `pattern` by which a rule asks that text is set: it matches what `str::trim` does not empty.
pub const NOT_BLANK: &str = schema::NOT_BLANK;
