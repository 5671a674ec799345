//! Writes code from the model. The code only describes a type and passes its fields to the
//! runtime, which has all the logic.

mod closed_enum;
mod constraints;
mod defaults;
mod draft;
mod impls;
mod literal;
mod newtype;
mod partial;
mod pattern;
mod rule;
mod safe;
mod sealed_struct;
mod serde_modules;
mod standard;
mod structure;
mod union;

pub use closed_enum::closed_enum;
pub use literal::lit;
pub use newtype::newtype;
pub use pattern::pattern;
pub use structure::structure;
pub use union::union;
