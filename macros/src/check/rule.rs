//! `#[rule(..)]`.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Attribute, Expr, Ident, LitStr};

use super::scope::{self, Scope};
use super::{condition, constraints, wording};
use crate::faults::Faults;
use crate::model::{Demand, Excerpt, Field, Piece, Role, Rule};
use crate::syntax::literal::{self, Literal};
use crate::syntax::options::{Given, Options};

/// Each option that counts set fields, the runtime's name for it, and the fewest fields it takes.
const COUNTS: [(&str, &str, usize); 5] = [
    ("requires", "Requires", 1),
    ("forbids", "Forbids", 1),
    ("at_most_one", "AtMostOne", 2),
    ("exactly_one", "ExactlyOne", 2),
    ("at_least_one", "AtLeastOne", 2),
];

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
    let mut options = Options::of_attribute(attr, faults);
    let when = expression("when", &mut options, faults);
    let when = when.map(|when| {
        (
            scope::rewrite(&when, scope, faults),
            condition::of(&when, scope),
        )
    });
    let mut demands = Vec::new();
    for (option, name, fewest) in COUNTS {
        for given in options.all(option) {
            demands.push(Demand::Count(name, listed(&given, fewest, scope, faults)));
        }
    }
    if let Some(holds) = expression("holds", &mut options, faults) {
        let words = wording::pieces(holds.to_token_stream(), scope);
        demands.push(Demand::Holds(scope::rewrite(&holds, scope, faults), words));
    }
    let (with, context) = (options.one("with", faults), options.one("context", faults));
    if let Some(function) = with
        .as_ref()
        .and_then(|given| constraints::function(given, faults))
    {
        let name = wording::excerpt(function.to_token_stream());
        demands.push(
            match context
                .as_ref()
                .and_then(|given| given.ty("Document", faults))
            {
                Some(context) => Demand::Context(function.into(), name, context.into()),
                None => Demand::With(function.into(), name),
            },
        );
    }
    if let Some(context) = context.filter(|_| with.is_none() || demands.len() > 1) {
        context.fault(faults, "a rule with `context` has one demand, `with = function`, which takes the fields and the context");
    }
    let message = options.text("message", faults);
    if let (Some(message), Some(_)) = (&message, &with) {
        faults.add(
            message,
            "the function of `with` gives its own message; remove `message`",
        );
    }
    let message = message
        .map(|text| template(&text, scope, faults))
        .unwrap_or_default();
    let help = options
        .text("help", faults)
        .map(|help| help.value())
        .unwrap_or_default();
    let code = options.text("code", faults).map(|code| code.value());
    options.finish(faults);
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
    let (first, _rest): (Expr, TokenStream) = (input.parse()?, input.parse()?);
    let is_condition = matches!(
        first,
        Expr::Binary(_) | Expr::Unary(_) | Expr::MethodCall(_) | Expr::Macro(_)
    );
    Ok(is_condition.then_some(first))
}

fn expression(name: &'static str, options: &mut Options, faults: &mut Faults) -> Option<Expr> {
    let expr = options.one(name, faults)?.expr("a <= b", faults)?;
    if let Some(Literal::Text(code)) = literal::parse(&expr) {
        faults.add(
            expr,
            format!("write the condition without quotes: `{name} = {code}`"),
        );
        return None;
    }
    Some(expr)
}

fn listed(given: &Given, fewest: usize, scope: Scope<'_>, faults: &mut Faults) -> Vec<usize> {
    let before = faults.count();
    let mut fields = Vec::new();
    for ident in given.list::<Ident>(faults) {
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
    if fields.len() < fewest && faults.count() == before {
        let fields = if fewest == 1 {
            "a field"
        } else {
            "two or more fields"
        };
        given.fault(faults, format!("`{}` takes {fields}", given.name));
    }
    fields
}

/// Splits a message at each `{field}`. `{{` and `}}` stand for the braces themselves.
fn template(message: &LitStr, scope: Scope<'_>, faults: &mut Faults) -> Vec<Piece> {
    let (text, mut pieces) = (message.value(), Vec::new());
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
