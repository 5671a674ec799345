//! A rule's description for the model, and the code that runs it.

use std::collections::BTreeSet;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Index};

use super::literal;
use crate::model::{Code, Condition, Count, Demand, Excerpt, Field, Piece, Record, Rule};
use crate::runtime::{Runtime, option};
use crate::syntax;

pub fn describe(rule: &Rule, fields: &[Field], rt: &Runtime) -> TokenStream {
    let when = option(
        rule.when
            .as_ref()
            .map(|(_, when)| condition(when, fields, rt)),
    );
    let demand = match &rule.demand {
        Demand::Count(count, listed) => {
            let name = match count {
                Count::Requires => quote!(Requires),
                Count::Forbids => quote!(Forbids),
                Count::AtMostOne => quote!(AtMostOne),
                Count::ExactlyOne => quote!(ExactlyOne),
                Count::AtLeastOne => quote!(AtLeastOne),
            };
            quote!(#name(&[#(#listed),*]))
        }
        Demand::Holds(_, words) => {
            let words = pieces(words, rt);
            quote!(Holds(#words))
        }
        Demand::With(_, name) => {
            let name = excerpt(name, rt);
            quote!(With(#name))
        }
        Demand::Context(_, name, context) => {
            let name = excerpt(name, rt);
            let spelling = quote!(#context).to_string().replace(' ', "");
            quote!(Context(#name, #spelling, ::core::any::TypeId::of::<#context>))
        }
    };
    let message = pieces(&rule.message, rt);
    let help = &rule.help;
    let code = option(rule.code.as_ref());
    quote!(#rt::Rule { when: #when, demand: #rt::Demand::#demand, message: #message, help: #help, code: #code })
}

/// The statements that run on the slots of a draft, and those that need the whole `__value`.
pub fn checks(record: &Record, model: &TokenStream, rt: &Runtime) -> (TokenStream, TokenStream) {
    let mut on_slots = TokenStream::new();
    let mut on_value = TokenStream::new();
    for (index, rule) in record.rules.iter().enumerate() {
        let mut named = BTreeSet::new();
        let mut code = match &rule.demand {
            Demand::Count(_, listed) => {
                named.extend(listed);
                let members = listed
                    .iter()
                    .map(|&field| rt.codec(&record.fields[field].typed));
                let values = listed.iter().copied().map(Code::binding);
                quote!(#rt::record::check_rule(#model, #index, &[#(#members::is_set(#values)),*], __cx);)
            }
            Demand::Holds(Code { tokens, fields }, _) => {
                named.extend(fields);
                quote!(#rt::record::check_rule(#model, #index, &[#tokens], __cx);)
            }
            Demand::With(function, _) => {
                let span = Span::call_site().located_at(function.span());
                let result = match syntax::without_parens(function) {
                    Expr::Closure(_) => quote_spanned!(span=> #rt::call_with(__fields, #function)),
                    _ => quote_spanned!(span=> (#function)(__fields)),
                };
                quote!(#rt::run_with(#result, &#model.rules[#index], &__value, __cx);)
            }
            Demand::Context(..) => unreachable!("the record keeps these apart"),
        };
        if let Some((Code { tokens, fields }, _)) = &rule.when {
            named.extend(fields);
            code = quote!(let __applies: ::core::primitive::bool = #tokens; if __applies { #code });
        }
        let bindings = named.iter().copied().map(Code::binding);
        if matches!(rule.demand, Demand::With(..)) {
            let members = named
                .iter()
                .map(|&field: &usize| &record.fields[field].member);
            on_value.extend(quote!({
                let __fields = #rt::Seal::inner(&__value);
                #(let #bindings = &__fields.#members;)*
                #code
            }));
        } else {
            let slots = named.iter().copied().map(Index::from);
            on_slots.extend(quote! {
                if let (#(::core::option::Option::Some(#bindings),)*) = (#(self.#slots.get(),)*) { #code }
            });
        }
    }
    (on_slots, on_value)
}

/// The statements that run the context rules on `__this`.
pub fn context_checks(record: &Record, model: &TokenStream, rt: &Runtime) -> TokenStream {
    let checks = record
        .context_rules
        .iter()
        .enumerate()
        .map(|(index, rule)| {
            let Demand::Context(function, _, context) = &rule.demand else {
                unreachable!("the record keeps these apart");
            };
            // A function is called from a closure, so that it may take `&str` for a `String`.
            let span = Span::call_site().located_at(function.span());
            let function = match syntax::without_parens(function) {
                Expr::Closure(_) => quote!(#function),
                _ => quote_spanned!(span=> |__own, __context| (#function)(__own, __context)),
            };
            let run = rt.call_at(
                span,
                quote!(run_context::<#context, _, _>),
                quote!(__verifier, &#model.context_rules[#index], __this, #function),
            );
            let Some((Code { tokens, fields }, _)) = &rule.when else {
                return quote!(#run;);
            };
            let named = BTreeSet::from_iter(fields);
            let bindings = named.iter().map(|field| Code::binding(**field));
            let members = named.iter().map(|field| &record.fields[**field].member);
            quote!({
                #(let #bindings = &__fields.#members;)*
                let __applies: ::core::primitive::bool = #tokens;
                if __applies { #run; }
            })
        });
    checks.collect()
}

fn condition(when: &Condition, fields: &[Field], rt: &Runtime) -> TokenStream {
    let inner = |inner| condition(inner, fields, rt);
    let variant = match when {
        Condition::IsTrue(field) => quote!(IsTrue(#field)),
        Condition::IsSome(field) => quote!(IsSome(#field)),
        Condition::Equals(field, constant, written) => {
            let member = rt.codec(&fields[*field].typed);
            let value =
                match syntax::literal::parse(constant).map(|value| literal::constant(&value, rt)) {
                    Some(value) => quote!(::core::option::Option::Some(#value.to_json())),
                    None => quote!(#member::constant(&#constant)),
                };
            quote!(Equals(#field, || #value, #written))
        }
        Condition::Not(negated) => {
            let negated = inner(negated);
            quote!(Not(const { &#negated }))
        }
        Condition::And(left, right) | Condition::Or(left, right) => {
            let name = if matches!(when, Condition::And(..)) {
                quote!(And)
            } else {
                quote!(Or)
            };
            let left = inner(left);
            let right = inner(right);
            quote!(#name(const { &#left }, const { &#right }))
        }
        Condition::Code(words) => {
            let words = pieces(words, rt);
            quote!(Code(#words))
        }
    };
    quote!(#rt::Condition::#variant)
}

fn pieces(pieces: &[Piece], rt: &Runtime) -> TokenStream {
    let pieces = pieces.iter().map(|piece| match piece {
        Piece::Text(text) => {
            let text = excerpt(text, rt);
            quote!(#rt::Piece::Text(#text))
        }
        Piece::Field(field) => quote!(#rt::Piece::Field(#field)),
    });
    quote!(&[#(#pieces),*])
}

fn excerpt(Excerpt { written, masked }: &Excerpt, rt: &Runtime) -> TokenStream {
    quote!(#rt::Excerpt { written: #written, masked: #masked })
}
