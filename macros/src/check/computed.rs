//! `computed(total: u64 = sum)`.

use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, Ident, Token, Type};

use super::field::Owner;
use super::names::Names;
use super::{item, via};
use crate::faults::Faults;
use crate::model::Computed;
use crate::syntax::attrs;
use crate::syntax::options::Options;

struct Declared {
    attrs: Vec<Attribute>,
    ident: Ident,
    ty: Type,
    function: Expr,
}

impl Parse for Declared {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let parts = || {
            let (attrs, ident) = (Attribute::parse_outer(input)?, Ident::parse_any(input)?);
            let (_, ty) = (input.parse::<Token![:]>()?, input.parse()?);
            let (_, function) = (input.parse::<Token![=]>()?, input.parse()?);
            Ok(Self {
                attrs,
                ident,
                ty,
                function,
            })
        };
        let expected = "expected a name, a type and a function, as in `computed(total: u64 = sum)`";
        parts().map_err(|error: syn::Error| syn::Error::new(error.span(), expected))
    }
}

pub fn all(
    options: &mut Options,
    owner: &Owner<'_>,
    names: &mut Names,
    faults: &mut Faults,
) -> Vec<Computed> {
    let declared: Vec<Declared> = options
        .all("computed")
        .iter()
        .flat_map(|given| given.list(faults))
        .collect();
    let one = |Declared {
                   attrs,
                   ident,
                   ty,
                   function,
               }| {
        let (name, mut options) = (
            ident.unraw().to_string(),
            Options::of_attributes(&attrs, "field", faults),
        );
        options.forbid(
            &["alias"],
            "has no use on a field that is never read",
            faults,
        );
        let (key, _) = names.claim_options(&ident, owner.style.field(&name), &mut options, faults);
        let via = via::take(Some(&ty), &mut options, faults);
        options.finish(faults);
        Computed {
            description: attrs::description(&attrs),
            typed: item::typed(&ty, via, owner.generics),
            function: Some(function),
            name,
            key,
        }
    };
    declared.into_iter().map(one).collect()
}
