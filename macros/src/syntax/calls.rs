//! Telling from its syntax whether an expression gives the same value each time.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::{Expr, Token, UnOp};

use super::{last_name, without_parens};

/// The functions and methods that only turn their operand into another type.
const CONVERSIONS: [&str; 16] = [
    "from",
    "into",
    "try_from",
    "try_into",
    "to_string",
    "to_owned",
    "to_vec",
    "parse",
    "unwrap",
    "expect",
    "from_hours",
    "from_mins",
    "from_secs",
    "from_millis",
    "from_micros",
    "from_nanos",
];

/// Whether the expression calls a function outside `const { }`. Constructors of tuples and
/// variants, `vec!`, `lit!` and conversions of a literal are not calls.
pub fn calls_a_function(expr: &Expr) -> bool {
    match without_parens(expr) {
        Expr::Const(_) | Expr::Lit(_) | Expr::Path(_) => false,
        expr if is_converted_literal(expr) => false,
        Expr::Call(call) => {
            let is_constructor = name_of(&call.func).starts_with(char::is_uppercase);
            !is_constructor || call.args.iter().any(calls_a_function)
        }
        Expr::Macro(call) => match &*last_name(&call.mac.path) {
            "lit" => false,
            "vec" => {
                let items = &call.mac.tokens;
                syn::parse2(quote::quote!([#items])).map_or(true, |list| calls_a_function(&list))
            }
            _ => true,
        },
        Expr::Array(list) => list.elems.iter().any(calls_a_function),
        Expr::Tuple(tuple) => tuple.elems.iter().any(calls_a_function),
        Expr::Repeat(list) => calls_a_function(&list.expr),
        Expr::Struct(literal) => {
            let values = literal.fields.iter().map(|field| &field.expr);
            values.chain(literal.rest.as_deref()).any(calls_a_function)
        }
        // `*` may run the function of a `LazyLock`.
        Expr::Unary(unary) => matches!(unary.op, UnOp::Deref(_)) || calls_a_function(&unary.expr),
        Expr::Binary(binary) => calls_a_function(&binary.left) || calls_a_function(&binary.right),
        Expr::Cast(cast) => calls_a_function(&cast.expr),
        _ => true,
    }
}

/// Whether the code calls a function that takes nothing, as `Timestamp::now() + DAY` does.
pub fn calls_without_arguments(code: TokenStream) -> bool {
    let tokens = Vec::from_iter(code);
    let is_method = |at: usize| at >= 2 && tokens[at - 2].to_string() == ".";
    tokens.iter().enumerate().any(|(at, token)| match token {
        TokenTree::Group(group) if group.stream().is_empty() => {
            group.delimiter() == Delimiter::Parenthesis && !is_method(at)
        }
        TokenTree::Group(group) => calls_without_arguments(group.stream()),
        _ => false,
    })
}

fn is_converted_literal(expr: &Expr) -> bool {
    let converts = |name: String| CONVERSIONS.contains(&&*name);
    let are_literals = |all: &Punctuated<Expr, Token![,]>| all.iter().all(is_converted_literal);
    match without_parens(expr) {
        Expr::Lit(_) => true,
        Expr::Unary(unary) => is_converted_literal(&unary.expr),
        Expr::Binary(sum) => is_converted_literal(&sum.left) && is_converted_literal(&sum.right),
        Expr::Array(list) => are_literals(&list.elems),
        Expr::Tuple(tuple) => are_literals(&tuple.elems),
        Expr::Call(call) => converts(name_of(&call.func)) && are_literals(&call.args),
        Expr::MethodCall(call) => {
            converts(call.method.to_string())
                && is_converted_literal(&call.receiver)
                && are_literals(&call.args)
        }
        _ => false,
    }
}

fn name_of(function: &Expr) -> String {
    match without_parens(function) {
        Expr::Path(path) => last_name(&path.path),
        _ => String::new(),
    }
}
