//! The one description of a type that drives its checks, its errors and its schema.
//!
//! The macros build these values in constants, so an option that does not suit its type fails
//! to compile even when the type hides behind an alias.

mod case;
mod choices;
mod code;
mod constraints;
mod data;
pub(crate) mod date;
mod decimal;
mod distinct;
mod format;
mod literal;
mod number;
mod options;
mod pattern;
mod record;
mod refusal;
mod rule;
mod sample;
mod ty;
mod union;
mod verdict;

pub use case::Case;
pub use choices::{ChoiceName, ChoiceType, Choices, MAX_TAG};
pub use code::Code;
pub use constraints::{Broken, Constraint};
pub use data::{
    Constraints, Field, Kind, Layer, Limit, Named, Omit, Payload, Record, Role, Sample, Storage,
    Tagging, Type, TypeRef, UnionModel, Wording,
};
pub(crate) use decimal::DecimalDigits;
pub use format::{Format, Grammar};
pub use literal::{Literal, Source};
pub use number::{Bound, Number};
pub use pattern::Pattern;
pub use rule::{Condition, Demand, Excerpt, Piece, Rule};
pub use union::Unknown;
pub use verdict::{require_constant, require_valid_default, require_valid_empty};
