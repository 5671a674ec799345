#![doc = include_str!("../README.md")]

mod bodies;
mod components;
mod convert;
mod discriminator;
mod impls;
mod keywords;
mod names;
mod parameters;

pub use bodies::{ErrorBody, Output, ProblemDetails};
pub use parameters::{InHeaders, InPath};

#[doc(hidden)]
pub mod __private {
    pub use crate::components::Description;
    pub use crate::names::short_name;
    pub use crate::parameters::parameters;
    pub use utoipa;
}
