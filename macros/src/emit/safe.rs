//! The traits of `typefence::safe`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::impls::ImplHead;
use crate::safe_sets::SafeSet;

impl ImplHead<'_> {
    /// The trait of each set. `text` is the expression on `self` that the proof is about. It must
    /// not call an inherent method, which may be the user's own.
    pub fn safe_as(&self, sets: &[&SafeSet], text: TokenStream) -> TokenStream {
        if sets.is_empty() {
            return TokenStream::new();
        }
        let rt = self.rt;
        let implement = |name: &str, body| {
            let name = format_ident!("{name}");
            let proof = self.implement_hidden(quote!(Proof<#rt::claim::#name>), quote!());
            let public = self.implement(quote!(#rt::safe::#name), body);
            quote!(#proof #public)
        };
        let as_str = quote! {
            #[inline]
            fn as_str(&self) -> &::core::primitive::str { #text }
        };
        let mut impls = implement("Text", as_str);
        impls.extend(sets.iter().map(|set| implement(set.trait_name, quote!())));
        if sets.iter().any(|set| set.trait_name == "PathSegment") {
            let path = quote!(::std::path::Path);
            let as_ref = quote!(fn as_ref(&self) -> &#path { #path::new(#text) });
            impls.extend(self.implement(quote!(::core::convert::AsRef<#path>), as_ref));
        }
        impls
    }
}
