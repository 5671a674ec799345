//! Taking tokens apart. Nothing here knows what an option means.

pub mod attrs;
pub mod cfg;
mod hints;
pub mod literal;
pub mod options;
pub mod rename;
pub mod self_type;

use syn::{Expr, Type};

/// The expression without parentheses, or the invisible ones that `macro_rules!` adds.
pub fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Group(group) => bare(&group.expr),
        Expr::Paren(paren) => bare(&paren.expr),
        _ => expr,
    }
}

/// The last name in a type's path, such as `Option` for `std::option::Option<u8>`.
pub fn spelling(ty: &Type) -> Option<String> {
    match ty {
        Type::Group(group) => spelling(&group.elem),
        Type::Path(path) => Some(path.path.segments.last()?.ident.to_string()),
        _ => None,
    }
}

/// Whether any identifier in the tokens, at any depth, passes the test.
pub fn mentions(tokens: proc_macro2::TokenStream, test: &dyn Fn(&syn::Ident) -> bool) -> bool {
    tokens.into_iter().any(|token| match token {
        proc_macro2::TokenTree::Ident(ident) => test(&ident),
        proc_macro2::TokenTree::Group(group) => mentions(group.stream(), test),
        _ => false,
    })
}

/// Whether the tokens name one of the type or const parameters.
pub fn mentions_parameter(tokens: &impl quote::ToTokens, generics: &syn::Generics) -> bool {
    mentions(tokens.to_token_stream(), &|ident| {
        generics.type_params().any(|param| param.ident == *ident)
            || generics.const_params().any(|param| param.ident == *ident)
    })
}
