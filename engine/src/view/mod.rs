//! The model as users see it. `typefence::model` re-exports all of this.

mod constraint;
mod field;
mod rule;
mod ty;
mod variant;

pub use constraint::{Constraint, Sample};
pub use field::Field;
pub use rule::{Condition, Rule};
pub use ty::{Kind, Type};
pub use variant::{Tagging, Variant};

pub use crate::model::{Format, Omit};

/// The view of a type's model.
#[doc(hidden)]
pub fn of(ty: &'static crate::model::Type) -> Type {
    Type::bare(ty)
}

/// The model behind a view.
#[doc(hidden)]
pub fn model_of(view: Type) -> &'static crate::model::Type {
    view.ty
}
