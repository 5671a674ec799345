//! Taking tokens apart. Nothing here knows what an option means.

pub mod attrs;
pub mod calls;
pub mod cfg;
pub mod hints;
pub mod literal;
pub mod rename;
pub mod self_type;

use syn::{Expr, ExprLit, GenericArgument, Lit, LitStr, Path, PathArguments, Type};

/// The expression without parentheses, or the invisible ones that `macro_rules!` adds.
pub fn without_parens(expr: &Expr) -> &Expr {
    match expr {
        Expr::Group(group) => without_parens(&group.expr),
        Expr::Paren(paren) => without_parens(&paren.expr),
        _ => expr,
    }
}

pub fn string_literal(expr: &Expr) -> Option<&LitStr> {
    match without_parens(expr) {
        Expr::Lit(ExprLit {
            lit: Lit::Str(text),
            ..
        }) => Some(text),
        _ => None,
    }
}

/// The last name in a path, such as `Hash` for `std::hash::Hash`.
pub fn last_name(path: &Path) -> String {
    let last = path.segments.last();
    last.map(|last| last.ident.to_string()).unwrap_or_default()
}

/// The last name in a type's path, such as `Option` for `std::option::Option<u8>`.
pub fn type_name(ty: &Type) -> Option<String> {
    match ty {
        Type::Group(group) => type_name(&group.elem),
        Type::Path(path) => Some(last_name(&path.path)),
        _ => None,
    }
}

/// The type arguments at the end of a type's path, or the item of an array.
pub fn arguments(ty: &Type) -> Vec<&Type> {
    let last = match ty {
        Type::Group(group) => return arguments(&group.elem),
        Type::Array(array) => return vec![&array.elem],
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    };
    let Some(PathArguments::AngleBracketed(list)) = last.map(|segment| &segment.arguments) else {
        return Vec::new();
    };
    let types = list.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    });
    types.collect()
}

/// What a type holds, if it is spelled `Option` or `Patch`.
pub fn optional_of(ty: &Type) -> Option<&Type> {
    let is_optional = matches!(type_name(ty).as_deref(), Some("Option" | "Patch"));
    arguments(ty).first().copied().filter(|_| is_optional)
}

/// The types of the keys and the items, if it is spelled as a collection that we know.
pub fn collection_of(ty: &Type) -> Option<(Option<&Type>, &Type)> {
    match (type_name(ty).as_deref(), &arguments(ty)[..]) {
        (Some("BTreeMap" | "HashMap" | "IndexMap"), [key, item, ..]) => Some((Some(key), item)),
        (Some("Box" | "Arc"), [Type::Slice(slice)]) => Some((None, &slice.elem)),
        (Some("Vec" | "VecDeque" | "BTreeSet" | "HashSet" | "IndexSet") | None, [item, ..]) => {
            Some((None, item))
        }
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
