//! The options of our attributes, which darling parses into one struct for each place.
//!
//! An attribute's tokens become an [`OptionList`], and [`parse`] turns that into its struct. Each
//! option keeps its value as a `darling::Result`, so that a bad one does not hide the others, and
//! the functions in [`read`] report those errors.

pub mod attributes;
pub mod constraints;
mod list;
mod parse;
pub mod read;
pub mod values;

pub use list::OptionList;
pub use parse::parse;
