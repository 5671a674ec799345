//! Takes a declaration through the stages.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Data, DeriveInput, Expr, Fields, Ident, Token, Type};

use crate::faults::Faults;
use crate::options::OptionList;
use crate::runtime::Runtime;
use crate::syntax::{attrs, cfg, literal, self_type};
use crate::{check, emit};

#[derive(Clone, Copy, PartialEq)]
pub enum Macro {
    Boundary,
    Pattern,
    ClosedEnum,
}

impl Macro {
    fn name(self) -> &'static str {
        match self {
            Self::Boundary => "boundary",
            Self::Pattern => "pattern",
            Self::ClosedEnum => "closed_enum",
        }
    }
}

pub fn declaration(which: Macro, arguments: TokenStream, item: TokenStream) -> TokenStream {
    let mut faults = Faults::default();
    let code = if let Ok(input) = syn::parse2(item.clone()) {
        expand(which, arguments, input, &mut faults)
    } else {
        let message = format!("`#[{}]` goes on a struct or an enum", which.name());
        faults.add(Ident::new(which.name(), Span::call_site()), message);
        item
    };
    let errors = faults.into_tokens();
    quote!(#errors #code)
}

fn expand(
    which: Macro,
    arguments: TokenStream,
    input: DeriveInput,
    faults: &mut Faults,
) -> TokenStream {
    let (arguments, input) = self_type::replace(arguments, input);
    let mut early_faults = Faults::default();
    let options = OptionList::of_tokens(arguments.clone(), &mut early_faults);
    let krate = options.crate_path();
    let name = Ident::new(which.name(), Span::call_site());
    // The macro runs again on each copy, and reports the faults then.
    if let Some(both) = cfg::split(&input, &quote!(#[#krate::#name(#arguments)])) {
        return both;
    }
    *faults = early_faults;
    if let Some(lifetime) = input.generics.lifetimes().next() {
        let message =
            "a boundary type owns its data, so it takes no lifetime; use `String` for `&str`";
        faults.add(lifetime, message);
        return attrs::without_ours(input).into_token_stream();
    }
    let rt = &Runtime::for_declaration(&krate, &input);
    let imported = &rt.imported();
    let is_newtype = |fields: &Fields| matches!(fields, Fields::Unnamed(f) if f.unnamed.len() == 1);
    match (which, &input.data) {
        (Macro::Pattern, Data::Struct(data)) if is_newtype(&data.fields) => emit::pattern(
            &check::pattern(&input, &data.fields, options, faults),
            imported,
        ),
        (Macro::Boundary, Data::Struct(data)) if is_newtype(&data.fields) => emit::newtype(
            &check::newtype(&input, &data.fields, options, faults),
            imported,
        ),
        (Macro::Boundary, Data::Struct(data)) if !matches!(data.fields, Fields::Unnamed(_)) => {
            emit::structure(
                &check::structure(&input, &data.fields, options, rt, faults),
                imported,
            )
        }
        (Macro::Boundary, Data::Enum(data)) if !data.variants.is_empty() => {
            emit::union(&check::union(&input, data, options, rt, faults), imported)
        }
        (Macro::ClosedEnum, Data::Enum(data)) if !data.variants.is_empty() => {
            match data
                .variants
                .iter()
                .find(|variant| !matches!(variant.fields, Fields::Unit))
            {
                None => emit::closed_enum(
                    &check::closed_enum(&input, data, options, rt, faults),
                    imported,
                ),
                Some(variant) => {
                    let message =
                        "a closed enum's variants hold no data; use `#[boundary]` on this enum";
                    faults.add(&variant.fields, message);
                    attrs::without_ours(input).into_token_stream()
                }
            }
        }
        _ => {
            faults.add(&input.ident, wrong_item_message(which, &input));
            attrs::without_ours(input).into_token_stream()
        }
    }
}

fn wrong_item_message(which: Macro, input: &DeriveInput) -> String {
    match (which, &input.data) {
        (Macro::Pattern, _) => format!("`#[pattern]` goes on `struct {}(String);`", input.ident),
        (_, Data::Enum(_)) => "an enum needs at least one variant".into(),
        (Macro::ClosedEnum, _) => {
            "`#[closed_enum]` goes on an enum; for a struct, use `#[boundary]`".into()
        }
        (Macro::Boundary, Data::Struct(_)) => {
            "a tuple struct must have exactly one field; name the fields, or wrap one tuple".into()
        }
        (Macro::Boundary, _) => "`#[boundary]` goes on a struct or an enum".into(),
    }
}

/// Takes `$crate, Type, literal`.
pub fn lit(input: TokenStream) -> TokenStream {
    let parts = |input: ParseStream<'_>| {
        let krate: proc_macro2::TokenTree = input.parse()?;
        input.parse::<Token![,]>()?;
        let ty: Type = input.parse()?;
        input.parse::<Token![,]>()?;
        let value: Expr = input.parse()?;
        let message = "`lit!` takes a literal; for any other value, use `new`";
        let literal =
            literal::parse(&value).ok_or_else(|| syn::Error::new_spanned(&value, message))?;
        Ok(emit::lit(
            &ty,
            &literal,
            &value,
            &Runtime::new(&krate.into()),
        ))
    };
    parts
        .parse2(input)
        .unwrap_or_else(|error| error.to_compile_error())
}
