//! The one description of a type that drives its checks, its errors and its schema.
//!
//! The macros build these values in constants, so an option that does not suit its type fails
//! to compile even when the type hides behind an alias.

mod case;
mod choices;
mod code;
mod constraints;
mod format;
mod literal;
mod number;
mod options;
mod pattern;
mod record;
mod refusal;
mod rule;
mod ty;
mod union;
mod verdict;

pub use case::Case;
pub use choices::{ChoiceName, Choices};
pub use code::Code;
pub use constraints::{Broken, Constraint, Constraints, Wording};
pub use format::{Format, Grammar};
pub use literal::{Literal, Sample, Source};
pub use number::{Bound, Number};
pub use pattern::Pattern;
pub use record::{Field, Record};
pub use rule::{Condition, Demand, Piece, Rule};
pub use ty::{Kind, Layer, Named, Type, TypeRef};
pub use union::{Payload, Tagging, UnionModel};
pub use verdict::{require_constant, require_valid_default, require_valid_empty};
