//! Literals as the runtime's constants, and `lit!`.

use proc_macro2::{Literal as Token, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Expr, Type};

use crate::regex::Case;
use crate::runtime::Runtime;
use crate::syntax::literal::{self, Literal};
use crate::syntax::without_parens;

/// The function that `lit!` calls for text or a list. Only a pattern type's is `const`. In a
/// constant, the compiler's error for any other shows this name, so the name is our advice.
pub struct TextConstructor;

impl ToTokens for TextConstructor {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(quote!(lit_allocates_so_use_a_pattern_type_or_a_lazy_lock));
    }
}

pub fn lit(ty: &Type, literal: &Literal, written: &Expr, rt: &Runtime) -> TokenStream {
    let constant = constant(literal, rt);
    let arguments = quote!(<#ty as #rt::FieldCodec>::TYPE, #constant);
    let check = rt.call_at(
        without_parens(written).span(),
        quote!(require_constant),
        arguments,
    );
    let make = match literal {
        Literal::Text(_) | Literal::List(_) => quote!(#TextConstructor),
        _ => quote!(__from_scalar),
    };
    // The last item is there because `cargo check` evaluates only a constant that stands free.
    quote!({
        struct __Lit;
        impl #rt::constant::Constant for __Lit {
            const LITERAL: #rt::Literal = { #check; #constant };
        }
        const _: #rt::Literal = <__Lit as #rt::constant::Constant>::LITERAL;
        <#ty>::#make::<__Lit>()
    })
}

pub fn constant(literal: &Literal, rt: &Runtime) -> TokenStream {
    match literal {
        Literal::Boolean(boolean) => quote!(#rt::Literal::Boolean(#boolean)),
        Literal::Integer(_) | Literal::Float(_) => {
            let number = number_of(literal, rt);
            quote!(#rt::Literal::Number(#number))
        }
        Literal::Text(text) => {
            let forms = [text, text.trim()].map(|text| {
                let lower = change_case(text, Case::Lower);
                let upper = change_case(text, Case::Upper);
                quote!([#text, #lower, #upper])
            });
            quote!(#rt::Literal::Text(&[#(#forms),*]))
        }
        Literal::List(items) => {
            let items = items.iter().map(|item| constant(item, rt));
            quote!(#rt::Literal::List(const { &[#(#items),*] }))
        }
    }
}

/// The value of a bound or of `multiple_of`.
pub fn number(expr: &Expr, rt: &Runtime) -> TokenStream {
    match literal::parse(expr).and_then(|literal| number_of(&literal, rt)) {
        Some(number) => number,
        None if literal::is_integer_arithmetic(expr) => quote!(#rt::Number::Int(#expr)),
        None => quote!(#rt::number!(#expr)),
    }
}

fn number_of(literal: &Literal, rt: &Runtime) -> Option<TokenStream> {
    let (variant, token) = match *literal {
        Literal::Integer(int) => (quote!(Int), Token::i128_unsuffixed(int)),
        Literal::Float(float) => (quote!(Float), Token::f64_unsuffixed(float)),
        _ => return None,
    };
    Some(quote!(#rt::Number::#variant(#token)))
}

pub fn change_case(text: &str, case: Case) -> String {
    let change = |c: char| match case {
        _ if case.keeps(c) => c.to_string(),
        Case::Lower => c.to_lowercase().to_string(),
        Case::Upper => c.to_uppercase().to_string(),
    };
    text.chars().map(change).collect()
}
