//! The one description of a type that drives its checks, its errors and its schema.
//!
//! The macros build these values in constants, so an option that does not suit its type fails
//! to compile even when the type hides behind an alias.

mod choices;
mod constraints;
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

pub use choices::{ChoiceName, Choices};
pub use constraints::{Case, Constraints};
pub use literal::{Literal, Sample, Source};
pub use number::{Bound, Number};
pub use pattern::Pattern;
pub use record::{Field, Record};
pub use rule::{Condition, Demand, Piece, Rule};
pub use ty::{Format, Kind, Layer, Named, Type, TypeRef, type_of};
pub use union::{Payload, Tagging, UnionModel};
pub use verdict::{require_constant, require_valid_default, require_valid_empty};
