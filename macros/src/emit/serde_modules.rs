//! The impls through which the runtime calls the modules that `serde = path` names.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::impls::ImplHead;
use crate::model::{FieldType, SerdeModule};
use crate::runtime::option;
use crate::syntax::optional_of;

impl ImplHead<'_> {
    pub fn serde_modules<'a>(&self, types: impl IntoIterator<Item = &'a FieldType>) -> TokenStream {
        let modules = types.into_iter().flat_map(|typed| typed.via.modules());
        let distinct: BTreeMap<_, _> = modules.map(|module| (module.id(), module)).collect();
        let implement = |(id, module)| self.serde_module(id, module);
        distinct.into_iter().map(implement).collect()
    }

    fn serde_module(&self, id: u64, SerdeModule { path, ty }: &SerdeModule) -> TokenStream {
        let rt = self.rt;
        let result = quote!(::core::result::Result);
        // A function that is missing, or is for another type, is reported at the path.
        let serialize = quote_spanned!(path.span()=> #path::serialize);
        let deserialize = quote_spanned!(path.span()=> #path::deserialize);
        let absent = option(optional_of(ty).map(|_| quote!(::core::default::Default::default())));
        let implementation = self.implement_for(
            quote!(#rt::SerdeFunctions<#ty, #id>),
            &self.ty,
            &self.own_bounds,
            quote! {
                fn serialize<__S: #rt::serde::Serializer>(__value: &#ty, __out: __S) -> #result<__S::Ok, __S::Error> {
                    #serialize(__value, __out)
                }

                fn deserialize<'__de, __D: #rt::serde::Deserializer<'__de>>(__source: __D) -> #result<#ty, __D::Error> {
                    #deserialize(__source)
                }

                fn absent() -> ::core::option::Option<#ty> {
                    #absent
                }
            },
        );
        quote!(#[doc(hidden)] #implementation)
    }
}
