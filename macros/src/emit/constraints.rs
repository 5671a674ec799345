//! A value's options as one constant expression.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Pat};

use super::literal;
use crate::model::{Comparison, Constraint, Constraints, FieldType, Inherited, Sample, Source};
use crate::runtime::{Runtime, option};
use crate::syntax::calls::{calls_a_function, calls_without_arguments};
use crate::syntax::literal::Literal;
use crate::syntax::{last_name, optional_of, without_parens};

/// An expression of type `&'static Constraints`.
pub fn constraints(constraints: &Constraints, typed: &FieldType, rt: &Runtime) -> TokenStream {
    let codec = rt.codec(typed);
    if let Some(Inherited {
        owner,
        index,
        whole,
    }) = &constraints.inherited
    {
        let whole = rt.codec(whole);
        let merges = quote!(<#whole::MergeKind as #rt::MergeKind>::MERGES);
        // The block makes it `'static` even as the argument of a call.
        return quote!(const { &<#owner as #rt::Flatten>::RECORD.fields[#index].constraints.for_partial(#codec::TYPE, #merges) });
    }
    // An `Option<T>` whose `T` turns out to be an `Option` is not its author's mistake.
    let is_doubly_optional = optional_of(&typed.ty).and_then(optional_of).is_some();
    let start = if typed.is_generic && !is_doubly_optional {
        quote!(Constraints::of)
    } else if constraints.is_empty() {
        let shared = quote!(Constraints::shared);
        return rt.call_at(typed.ty.span(), shared, quote!(#codec::NO_OPTIONS));
    } else {
        quote!(Constraints::declared)
    };
    let mut built = rt.call_at(typed.ty.span(), start, quote!(#codec::TYPE));
    let mut call = |span, builder: &str, arguments: TokenStream| {
        let builder = format_ident!("{builder}");
        built = rt.call_at(
            span,
            quote!(Constraints::#builder),
            quote!(#built, #arguments),
        );
    };
    for (span, constraint) in &constraints.list {
        let (builder, arguments) = builder_call(constraint, *span, typed, rt);
        call(*span, builder, arguments);
    }
    let mut samples = constraints.default.iter().chain(&constraints.examples);
    if let Some(list) =
        samples.find(|sample| matches!(sample.source, Source::Literal(Literal::List(_))))
    {
        call(list.span, "listing", quote!(#codec::ITEMS));
    }
    if let Some(default) = &constraints.default {
        call(default.span, "default", sample(default, typed, rt));
    }
    let mut examples = Vec::new();
    for example in &constraints.examples {
        examples.push(sample(example, typed, rt));
        call(example.span, "example", quote!(const { &[#(#examples),*] }));
    }
    quote!(&#built)
}

/// The builder that applies the constraint, and its arguments.
fn builder_call(
    constraint: &Constraint,
    span: Span,
    typed: &FieldType,
    rt: &Runtime,
) -> (&'static str, TokenStream) {
    let (key_via, item_via) = typed.via.inside(&typed.ty);
    let inner = |inner, via, projection: TokenStream, associated: TokenStream| {
        let ty = &typed.ty;
        let span = Span::call_site().located_at(span);
        let ty = syn::Type::Verbatim(quote_spanned!(span=> <#ty as #rt::#projection>::#associated));
        let inner = constraints(inner, &FieldType { ty, via, ..*typed }, rt);
        quote!(const { #inner })
    };
    match constraint {
        Constraint::MinLength(length) => ("min_length", quote!(#length)),
        Constraint::MaxLength(length) => ("max_length", quote!(#length)),
        Constraint::MinBytes(length) => ("min_bytes", quote!(#length)),
        Constraint::MaxBytes(length) => ("max_bytes", quote!(#length)),
        Constraint::Trim => ("trim", quote!()),
        Constraint::Lowercase => ("lowercase", quote!()),
        Constraint::Uppercase => ("uppercase", quote!()),
        Constraint::Unique => ("unique", quote!()),
        Constraint::Sensitive => ("sensitive", quote!()),
        Constraint::Lenient => ("lenient", quote!()),
        Constraint::Split(splits) => ("split", quote!(#splits)),
        Constraint::Message(message) => ("message", quote!(#message)),
        Constraint::Code(code) => ("code", quote!(#code)),
        Constraint::MultipleOf(factor) => ("multiple_of", literal::number(factor, rt)),
        Constraint::NumberBound(comparison, number) => {
            (comparison.name(), literal::number(number, rt))
        }
        Constraint::ValueBound {
            comparison,
            text,
            code,
        } => (
            "limit",
            limit(*comparison, text, code.as_ref(), typed, span, rt),
        ),
        Constraint::Normalize(function) => {
            let run = rt.call_at(
                function.span(),
                quote!(run_normalizer),
                quote!(__text, #function),
            );
            ("normalize", quote!(|__text| #run))
        }
        Constraint::Pattern {
            compiled,
            known_normalizers,
        } => {
            let tables = compiled.tokens(&rt.to_token_stream());
            let is_settled = known_normalizers.is_some_and(|known| compiled.is_settled(known));
            let shortest = compiled.shortest();
            let longest = compiled
                .longest()
                .map_or(quote!(::core::primitive::usize::MAX), |n| quote!(#n));
            let warning = compiled.is_half_anchored().then(|| half_anchored(span));
            (
                "pattern",
                quote!(const { #warning &#tables }, #is_settled, (#shortest, #longest)),
            )
        }
        Constraint::Each(each) => (
            "each",
            inner(each, item_via, quote!(HasItems), quote!(Item)),
        ),
        Constraint::Keys(keys) => ("keys", inner(keys, key_via, quote!(HasKeys), quote!(Key))),
        Constraint::Check(function) => {
            let codec = rt.codec(typed);
            (
                "check",
                check(function, quote!(#rt::run_check), quote!(#codec::Leaf,)),
            )
        }
        Constraint::TextCheck(function) => (
            "check",
            check(function, quote!(#rt::run_text_check), quote!()),
        ),
    }
}

/// The arguments for a bound that is `text`, or else the constant `value`.
fn limit(
    comparison: Comparison,
    text: &str,
    value: Option<&Expr>,
    typed: &FieldType,
    span: Span,
    rt: &Runtime,
) -> TokenStream {
    let is_lower = matches!(comparison, Comparison::Ge | Comparison::Gt);
    let is_exclusive = matches!(comparison, Comparison::Gt | Comparison::Lt);
    let ty = &typed.ty;
    let via = rt.via(&typed.via);
    let codec = rt.codec(typed);
    // A bound such as `Timestamp::now()` is shown as its code, so that no schema has the date in it.
    let shown = match value.filter(|value| !calls_without_arguments(value.to_token_stream())) {
        Some(value) => quote!(#rt::show_bound::<#codec::Leaf>(&#value)),
        None => quote!(#rt::String::from(#text)),
    };
    let compare = match value {
        Some(value) => rt.call_at(
            span,
            quote!(compare_with::<#codec::Leaf>),
            quote!(__leaf, &#value),
        ),
        None => rt.call_at(span, quote!(compare::<#ty, #via>), quote!(__leaf, #text)),
    };
    let written = option(value.is_none().then_some(text));
    quote!(#is_lower, #rt::Limit { is_exclusive: #is_exclusive, text: || #shown, compare: |__leaf| #compare }, #written)
}

/// On stable Rust, a macro can warn only by using something deprecated.
fn half_anchored(literal: Span) -> TokenStream {
    let name = syn::Ident::new("HALF_ANCHORED_PATTERN", literal);
    quote! {
        #[deprecated(note = "a pattern matches the whole text, but this one is anchored at one end only; \
            anchor both ends or neither, and write `.*` where any text may stand")]
        const #name: () = ();
        let () = #name;
    }
}

/// A call of `runner`, whose type arguments are `leaf` and then the function's error.
fn check(function: &Expr, runner: TokenStream, leaf: TokenStream) -> TokenStream {
    // A closure with no types learns its argument's from the bound. Anything else is called from
    // one, so that `&String` can become `&str`.
    let span = Span::call_site().located_at(function.span());
    let function = match without_parens(function) {
        Expr::Closure(closure) if matches!(closure.inputs.first(), Some(Pat::Type(_))) => {
            quote_spanned!(span=> |__leaf| (#closure)(__leaf))
        }
        Expr::Closure(_) => function.to_token_stream(),
        _ => quote_spanned!(span=> |__leaf| #function(__leaf)),
    };
    // An error type without `Display` is reported at this placeholder.
    let error = quote_spanned!(span=> _);
    quote!(|__value| #runner::<#leaf #error>(__value, #function))
}

fn sample(sample: &Sample, typed: &FieldType, rt: &Runtime) -> TokenStream {
    let source = match &sample.source {
        Source::Literal(value) => {
            let value = literal::constant(value, rt);
            quote!(Literal(#value))
        }
        Source::Empty => quote!(Empty),
        Source::Expression(expr) if calls_a_function(expr) => quote!(Computed),
        Source::Expression(_) => quote!(Expression),
    };
    let codec = rt.codec(typed);
    let make = make_function(Some(sample));
    quote!(#rt::Sample {
        source: #rt::Source::#source,
        make: |__source, __constraints| #codec::show(__source, #make, __constraints),
    })
}

/// The function that makes a sample which is no literal, as an `Option`.
pub fn make_function(sample: Option<&Sample>) -> TokenStream {
    option(sample.and_then(|sample| {
        let span = Span::call_site().located_at(sample.span);
        match &sample.source {
            Source::Literal(_) => None,
            Source::Empty => Some(quote_spanned!(span=> || ::core::default::Default::default())),
            // A constant may be a `&str` for a `String`, or a `T` for an `Option<T>`.
            Source::Expression(expr) if is_named_constant(expr) => {
                Some(quote_spanned!(span=> || ::core::convert::Into::into(#expr)))
            }
            Source::Expression(expr) => Some(quote!(|| #expr)),
        }
    }))
}

fn is_named_constant(expr: &Expr) -> bool {
    let Expr::Path(path) = without_parens(expr) else {
        return false;
    };
    !last_name(&path.path).contains(char::is_lowercase)
}
