//! The macros of `typefence`, which documents them. Depend on that crate, not on this one.
//!
//! A declaration passes through three stages. `syntax` and `options` take the tokens apart, `check`
//! turns them into the `model` and notes every fault, and `emit` writes code from the model alone.
//! Code is written even after a fault, so that the user sees one message and no cascade.

mod check;
mod emit;
mod expand;
mod faults;
mod model;
mod options;
mod regex;
mod runtime;
mod safe_sets;
mod syntax;

use proc_macro::TokenStream;

#[expect(missing_docs, reason = "documented where it is re-exported")]
#[proc_macro_attribute]
pub fn boundary(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::declaration(expand::Macro::Boundary, options.into(), item.into()).into()
}

#[expect(missing_docs, reason = "documented where it is re-exported")]
#[proc_macro_attribute]
pub fn pattern(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::declaration(expand::Macro::Pattern, options.into(), item.into()).into()
}

#[expect(missing_docs, reason = "documented where it is re-exported")]
#[proc_macro_attribute]
pub fn closed_enum(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::declaration(expand::Macro::ClosedEnum, options.into(), item.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn lit(input: TokenStream) -> TokenStream {
    expand::lit(input.into()).into()
}

/// Lets `#[serde(..)]` stand on a type that derives nothing of serde's, for other derives to read.
#[doc(hidden)]
#[proc_macro_derive(ReadsSerdeAttributes, attributes(serde))]
pub fn reads_serde_attributes(_: TokenStream) -> TokenStream {
    TokenStream::new()
}
