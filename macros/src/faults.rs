//! Compile errors, gathered so that one build shows them all.

use std::fmt::Display;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Path;

#[derive(Default)]
pub struct Faults {
    errors: Vec<syn::Error>,
    completions: TokenStream,
}

impl Faults {
    pub fn add(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.errors.push(syn::Error::new_spanned(tokens, message));
    }

    pub fn at(&mut self, span: Span, message: impl Display) {
        self.errors.push(syn::Error::new(span, message));
    }

    pub fn push(&mut self, error: impl Into<syn::Error>) {
        self.errors.push(error.into());
    }

    /// Notes the error of a result, and carries on without its value.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<syn::Error>>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    pub fn count(&self) -> usize {
        self.errors.len()
    }

    /// Lets an editor complete a name that is being typed. rust-analyzer completes what a token
    /// becomes in the expansion, so the name is imported from a module that has the `known` ones.
    pub fn offer(&mut self, typed: &Path, known: &[&str]) {
        let known = known.iter().filter(|name| **name != "crate");
        let known = known.map(|name| format_ident!("{name}"));
        self.completions.extend(quote! {
            #[allow(unexpected_cfgs)]
            const _: () = {
                #[cfg(rust_analyzer)]
                mod options {
                    #(const #known: () = ();)*
                    use self::#typed as _;
                }
            };
        });
    }

    pub fn into_tokens(self) -> TokenStream {
        let errors = self.errors.iter().map(syn::Error::to_compile_error);
        // The editor compares two expansions by offset, and their messages differ in length.
        let completions = self.completions;
        quote!(#completions #(#errors)*)
    }
}

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let distances = candidates
        .into_iter()
        .map(|other| (strsim::osa_distance(name, other), other));
    let (distance, nearest) = distances.min()?;
    (distance <= (name.len() / 3).max(1)).then_some(nearest)
}

/// What follows "unknown ..": the nearest candidate, or else all of them.
pub fn suggestion(name: &str, candidates: &[&str]) -> String {
    match nearest(name, candidates.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if candidates.is_empty() => "there are none here".into(),
        None => format!("expected one of `{}`", candidates.join("`, `")),
    }
}
