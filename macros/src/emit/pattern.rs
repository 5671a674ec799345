//! A pattern type: a newtype of inline text that shows itself as a `str`.

use proc_macro2::TokenStream;
use quote::quote;

use super::impls::{ImplHead, SealedField, Sealing};
use super::literal::TextConstructor;
use crate::model::{FieldType, Pattern, Via};
use crate::runtime::Runtime;

pub fn pattern(model: &Pattern, rt: &Runtime) -> TokenStream {
    let head = &ImplHead::new(&model.item, &[], rt);
    let ty = &head.ty;
    let vis = head.method_vis();
    let errors = rt.errors();
    let runtime = rt.full_path();
    let inner = quote!(#runtime::CompactString);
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
    let field = SealedField::Pattern;
    let (sealed, seal) = head.sealed(Sealing {
        field,
        inner: &inner,
        target: &str,
        derives,
    });
    let from_text = quote!(#rt::from_text(::core::convert::AsRef::as_ref(&text)));
    let methods = [
        head.optional("new", quote! {
            /// Normalizes and checks the text.
            ///
            /// # Errors
            ///
            /// Every constraint that it breaks.
            #vis fn new(text: impl ::core::convert::AsRef<#str>) -> ::core::result::Result<Self, #errors> {
                #from_text
            }
        }),
        head.optional("normalize", quote! {
            /// Normalizes the text, and gives `None` if it is then not valid.
            #[must_use]
            #vis fn normalize(text: impl ::core::convert::AsRef<#str>) -> ::core::option::Option<Self> {
                #from_text.ok()
            }
        }),
        head.optional("as_str", quote! {
            /// The text.
            #[inline]
            #[must_use]
            #vis fn as_str(&self) -> &#str {
                self
            }
        }),
        head.optional("into_string", quote! {
            /// Unwraps the text.
            #[inline]
            #[must_use]
            #vis fn into_string(self) -> #rt::String {
                #rt::Sealed::into_inner(self.#field).into_string()
            }
        }),
    ];
    let inherent = quote! {
        impl #ty {
            /// The pattern as the schema states it: anchored, with its classes spelled out.
            #vis const PATTERN: &'static #str = #rt::newtype::pattern_of::<Self>();

            #(#methods)*

            #[doc(hidden)]
            #vis const fn #TextConstructor<__L: #rt::constant::Constant>() -> Self {
                Self { #field: #rt::constant::text::<Self, __L>() }
            }
        }
    };
    let impls = [
        inherent,
        seal,
        head.newtype(&model.constraints, &typed, TokenStream::new()),
        head.display(quote!(#rt::Seal::inner(self)), TokenStream::new()),
        head.parse_with(quote!(#rt::from_text)),
        head.implement_hidden(quote!(SecretValue), TokenStream::new()),
        head.implement_hidden(
            quote!(Wipe),
            quote! {
                type Contents = #str;

                fn wipe(__this: &mut Self, __permit: #rt::Permit<Self>) {
                    #rt::Sealed::wipe(&mut __this.#field, __permit);
                }
            },
        ),
        head.safe_as(&model.safe_sets, quote!(<Self as #rt::Seal>::inner(self))),
        head.try_from(&quote!(&#str), quote!(#rt::from_text(__value))),
        head.try_from(&quote!(#rt::String), quote!(#rt::from_text(&__value))),
        head.implement(
            quote!(::core::convert::AsRef<#str>),
            quote!(fn as_ref(&self) -> &#str { self }),
        ),
        head.implement(
            quote!(::core::borrow::Borrow<#str>),
            quote!(fn borrow(&self) -> &#str { self }),
        ),
    ];
    let block = head.block(&impls);
    quote!(#sealed #block)
}
