//! A pattern type: a newtype of inline text that shows itself as a `str`.

use proc_macro2::TokenStream;
use quote::quote;

use super::impls::ImplHead;
use crate::model::{FieldType, Pattern, Via};
use crate::runtime::Runtime;

pub fn pattern(model: &Pattern, rt: &Runtime) -> TokenStream {
    let head = &ImplHead::new(&model.item, &[], rt);
    let ty = &head.ty;
    let vis = &model.item.vis;
    let errors = rt.errors();
    let inner = quote!(#rt::CompactString);
    let str = quote!(::core::primitive::str);
    let typed = FieldType {
        ty: syn::Type::Verbatim(inner.clone()),
        via: Via::Native,
        is_spelled_optional: false,
        is_generic: false,
    };
    let derives = quote! {
        ::core::clone::Clone, ::core::cmp::PartialEq, ::core::cmp::Eq,
        ::core::cmp::PartialOrd, ::core::cmp::Ord, ::core::hash::Hash,
    };
    let (sealed, seal) = head.sealed(&inner, &str, derives);
    let impls = [
        seal,
        head.newtype(&model.constraints, &typed),
        head.display(quote!(self.as_str()), TokenStream::new()),
        head.parse_with(quote!(#rt::from_text)),
        head.implement_hidden(quote!(SecretValue), TokenStream::new()),
        head.implement_hidden(
            quote!(Wipe),
            quote! {
                type Contents = #str;

                fn wipe(__this: &mut Self, __permit: #rt::Permit<Self>) {
                    #rt::Sealed::wipe(&mut __this.use_new_to_build, __permit);
                }
            },
        ),
        head.safe_as(&model.safe_sets, quote!(<Self as #rt::Seal>::inner(self))),
        head.try_from(&quote!(&#str)),
        head.try_from(&quote!(#rt::String)),
        head.implement(
            quote!(::core::convert::AsRef<#str>),
            quote!(fn as_ref(&self) -> &#str { self }),
        ),
        head.implement(
            quote!(::core::borrow::Borrow<#str>),
            quote!(fn borrow(&self) -> &#str { self }),
        ),
    ];
    quote! {
        #sealed
        const _: () = {
            impl #ty {
                /// The pattern as the schema states it: anchored, with its classes spelled out.
                #vis const PATTERN: &'static #str = #rt::newtype::pattern_of::<Self>();

                /// Normalizes and checks the text.
                ///
                /// # Errors
                ///
                /// Every constraint that it breaks.
                #vis fn new(text: impl ::core::convert::AsRef<#str>) -> ::core::result::Result<Self, #errors> {
                    #rt::from_text(::core::convert::AsRef::as_ref(&text))
                }

                /// Normalizes the text, and gives `None` if it is then not valid.
                #[must_use]
                #vis fn normalize(text: impl ::core::convert::AsRef<#str>) -> ::core::option::Option<Self> {
                    Self::new(text).ok()
                }

                /// The text.
                #[inline]
                #[must_use]
                #vis fn as_str(&self) -> &#str {
                    self
                }

                /// Unwraps the text.
                #[inline]
                #[must_use]
                #vis fn into_string(self) -> #rt::String {
                    #rt::Sealed::into_inner(self.use_new_to_build).into_string()
                }

                #[doc(hidden)]
                #vis const fn __from_literal<__L: #rt::constant::Constant>() -> Self {
                    Self { use_new_to_build: #rt::constant::text::<Self, __L>() }
                }
            }

            #(#impls)*
        };
    }
}
