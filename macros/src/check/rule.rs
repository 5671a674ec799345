//! `#[rule(..)]`.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Attribute, Expr, Ident, LitStr};

use super::scope::{self, Scope};
use super::{condition, wording};
use crate::faults::Faults;
use crate::model::{Count, Demand, Excerpt, Field, Piece, Role, Rule};
use crate::options::attributes::RuleOptions;
use crate::options::values::{ContextType, Function, Given, List, Predicate};
use crate::options::{self, OptionList, read};

/// One rule for each demand of each attribute. An attribute with a fault gives none.
pub fn all(attrs: &[Attribute], fields: &[Field], faults: &mut Faults) -> Vec<Rule> {
    let attrs = attrs.iter().filter(|attr| attr.path().is_ident("rule"));
    let rules = attrs.map(|attr| {
        let before = faults.count();
        let rules = of_attribute(attr, Scope(fields), faults);
        if faults.count() == before {
            rules
        } else {
            Vec::new()
        }
    });
    rules.flatten().collect()
}

fn of_attribute(attr: &Attribute, scope: Scope<'_>, faults: &mut Faults) -> Vec<Rule> {
    if let Ok(Some(condition)) = attr.parse_args_with(bare_condition) {
        faults.add(condition, "put `holds =` before the condition");
        return Vec::new();
    }
    let before = faults.count();
    let options: RuleOptions = options::parse(OptionList::of_attribute(attr, faults), faults);
    let when = read::value(options.when, faults).map(|Predicate(when)| {
        let code = scope::rewrite(&when, scope, faults);
        (code, condition::of(&when, scope))
    });

    let mut demands = Vec::new();
    let counts = [
        (Count::Requires, options.requires),
        (Count::Forbids, options.forbids),
        (Count::AtMostOne, options.at_most_one),
        (Count::ExactlyOne, options.exactly_one),
        (Count::AtLeastOne, options.at_least_one),
    ];
    for (count, lists) in counts {
        for list in lists {
            demands.push(Demand::Count(
                count,
                counted_fields(count, list, scope, faults),
            ));
        }
    }
    if let Some(Predicate(holds)) = read::value(options.holds, faults) {
        let words = wording::pieces(holds.to_token_stream(), scope);
        demands.push(Demand::Holds(scope::rewrite(&holds, scope, faults), words));
    }
    let has_function = options.with.is_some();
    let context_span = options.context.as_ref().map(|context| context.span);
    let function = read::value(options.with, faults);
    let context = read::value(options.context, faults);
    if let Some(Function(function)) = function {
        let name = wording::excerpt(function.to_token_stream());
        demands.push(match context {
            Some(ContextType(context)) => Demand::Context(function.into(), name, context.into()),
            None => Demand::With(function.into(), name),
        });
    }
    if let Some(span) = context_span.filter(|_| !has_function || demands.len() > 1) {
        let message = "a rule with `context` has one demand, `with = function`, which takes the fields and the context";
        faults.at(span, message);
    }

    let message = read::text(options.message, faults);
    if let Some(message) = message.as_ref().filter(|_| has_function) {
        faults.add(
            message,
            "the function of `with` gives its own message; remove `message`",
        );
    }
    let message = message
        .map(|text| template(&text, scope, faults))
        .unwrap_or_default();
    let help = read::string(options.help, faults).unwrap_or_default();
    let code = read::string(options.code, faults);
    if demands.is_empty() && faults.count() == before {
        let forms = "`requires(..)`, `forbids(..)`, `at_most_one(..)`, `exactly_one(..)`, `at_least_one(..)`, `holds = ..` or `with = ..`";
        faults.add(attr, format!("this rule demands nothing; add {forms}"));
    }
    let rule = |demand| Rule {
        when: when.clone(),
        demand,
        message: message.clone(),
        help: help.clone(),
        code: code.clone(),
    };
    demands.into_iter().map(rule).collect()
}

/// The first argument, if it is a condition and not an option, as in `#[rule(min <= max)]`.
fn bare_condition(input: ParseStream<'_>) -> syn::Result<Option<Expr>> {
    let first: Expr = input.parse()?;
    input.parse::<TokenStream>()?;
    let is_condition = matches!(
        first,
        Expr::Binary(_) | Expr::Unary(_) | Expr::MethodCall(_) | Expr::Macro(_)
    );
    Ok(is_condition.then_some(first))
}

fn counted_fields(
    count: Count,
    list: Given<List<Ident>>,
    scope: Scope<'_>,
    faults: &mut Faults,
) -> Vec<usize> {
    let before = faults.count();
    let mut fields = Vec::new();
    let Some(List(idents)) = faults.keep(list.value) else {
        return fields;
    };
    for ident in idents {
        match scope.require(&ident.unraw().to_string(), ident.span(), faults) {
            Some(field) if fields.contains(&field) => {
                faults.add(&ident, format!("`{ident}` is listed twice"))
            }
            Some(field) if scope.0[field].role == Role::Skipped => faults.add(
                &ident,
                format!("`{ident}` is never on the wire, so it cannot be set; use `holds = ..`"),
            ),
            field => fields.extend(field),
        }
    }
    let (fewest, message) = match count {
        Count::Requires => (1, "`requires` takes a field"),
        Count::Forbids => (1, "`forbids` takes a field"),
        Count::AtMostOne => (2, "`at_most_one` takes two or more fields"),
        Count::ExactlyOne => (2, "`exactly_one` takes two or more fields"),
        Count::AtLeastOne => (2, "`at_least_one` takes two or more fields"),
    };
    if fields.len() < fewest && faults.count() == before {
        faults.at(list.span, message);
    }
    fields
}

/// Splits a message at each `{field}`. `{{` and `}}` stand for the braces themselves.
fn template(message: &LitStr, scope: Scope<'_>, faults: &mut Faults) -> Vec<Piece> {
    let text = message.value();
    let mut pieces = Vec::new();
    let mut rest = &*text;
    while let Some(at) = rest.find(['{', '}']) {
        pieces.push(Piece::Text(Excerpt::plain(&rest[..at])));
        rest = &rest[at..];
        if rest.starts_with("{{") || rest.starts_with("}}") {
            pieces.push(Piece::Text(Excerpt::plain(&rest[..1])));
            rest = &rest[2..];
        } else if let Some((name, after)) =
            rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
        {
            pieces.extend(
                scope
                    .require(name, message.span(), faults)
                    .map(Piece::Field),
            );
            rest = after;
        } else {
            faults.add(
                message,
                "a brace has no partner; write `{field}`, or double it for the brace itself",
            );
            rest = "";
        }
    }
    pieces.push(Piece::Text(Excerpt::plain(rest)));
    pieces
}
