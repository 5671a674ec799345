//! `flag`, `name = value` and `name(..)`, the grammar of every attribute of ours.
//!
//! A checker takes out the options that it knows. What is left at the end is unknown, and the
//! names that were asked for are the candidates for "did you mean".

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Ident, Lit, LitStr, Meta, Token, Type, parenthesized, token};

use super::literal::{self, Literal};
use super::{bare, hints};
use crate::faults::{Faults, suggestion};

#[derive(Default)]
pub struct Options {
    given: Vec<Given>,
    known: Vec<&'static str>,
}

pub struct Given {
    /// Empty for a string on its own, such as the regex of `#[pattern]`.
    pub name: String,
    pub span: Span,
    pub value: Value,
}

pub enum Value {
    Flag,
    Expr(Box<Expr>),
    List(TokenStream),
}

impl Parse for Given {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (name, span) = if input.peek(LitStr) && input.peek2(Token![=]) {
            let name: LitStr = input.parse()?;
            (name.value(), name.span())
        } else if input.peek(LitStr) {
            let (name, span) = (String::new(), input.span());
            let value = Value::Expr(input.parse()?);
            return Ok(Self { name, span, value });
        } else {
            let expected = "expected an option, such as `trim` or `max_length = 64`";
            let name =
                Ident::parse_any(input).map_err(|error| syn::Error::new(error.span(), expected))?;
            (name.unraw().to_string(), name.span())
        };
        let value = if input.parse::<Option<Token![=]>>()?.is_some() {
            Value::Expr(value(input)?.into())
        } else if input.peek(token::Paren) {
            let list;
            parenthesized!(list in input);
            Value::List(list.parse()?)
        } else {
            Value::Flag
        };
        Ok(Self { name, span, value })
    }
}

/// An expression, or a type such as `Vec<u8>`, which is none.
fn value(input: ParseStream<'_>) -> syn::Result<Expr> {
    let ahead = input.fork();
    let is_type = ahead.parse::<Type>().is_ok() && (ahead.is_empty() || ahead.peek(Token![,]));
    let ahead = input.fork();
    let is_expr = ahead.parse::<Expr>().is_ok() && (ahead.is_empty() || ahead.peek(Token![,]));
    match is_type && !is_expr {
        true => Ok(Expr::Verbatim(input.parse::<Type>()?.into_token_stream())),
        false => input.parse(),
    }
}

impl Given {
    /// `example` shows the form that was wanted.
    pub fn ty(&self, example: &str, faults: &mut Faults) -> Option<Type> {
        let expr = self.expr(example, faults)?;
        let ty = syn::parse2(expr.to_token_stream()).ok();
        if ty.is_none() {
            faults.add(
                expr,
                format!(
                    "`{0}` takes a type, without quotes: `{0} = {example}`",
                    self.name
                ),
            );
        }
        ty
    }
    pub fn fault(&self, faults: &mut Faults, message: impl std::fmt::Display) {
        faults.at(self.span, message);
    }

    /// `example` shows the form that was wanted.
    pub fn expr(&self, example: &str, faults: &mut Faults) -> Option<Expr> {
        if let Value::Expr(expr) = &self.value {
            return Some((**expr).clone());
        }
        self.fault(
            faults,
            format!("`{0}` takes a value: `{0} = {example}`", self.name),
        );
        None
    }

    pub fn text(&self, faults: &mut Faults) -> Option<LitStr> {
        let expr = self.expr("\"..\"", faults)?;
        if let Expr::Lit(ExprLit {
            lit: Lit::Str(text),
            ..
        }) = bare(&expr)
        {
            return Some(text.clone());
        }
        faults.add(expr, format!("`{}` takes a string literal", self.name));
        None
    }

    pub fn list<T: Parse>(&self, faults: &mut Faults) -> Vec<T> {
        let Value::List(tokens) = &self.value else {
            self.fault(faults, format!("`{0}` takes a list: `{0}(..)`", self.name));
            return Vec::new();
        };
        let items = Punctuated::<T, Token![,]>::parse_terminated.parse2(tokens.clone());
        faults.keep(items).into_iter().flatten().collect()
    }

    pub fn options(&self, faults: &mut Faults) -> Options {
        Options {
            given: self.list(faults),
            known: Vec::new(),
        }
    }
}

impl Options {
    pub fn of_macro(tokens: TokenStream, faults: &mut Faults) -> Self {
        let (name, span, value) = (String::new(), Span::call_site(), Value::List(tokens));
        Given { name, span, value }.options(faults)
    }

    pub fn of_attribute(attr: &Attribute, faults: &mut Faults) -> Self {
        if let Meta::List(list) = &attr.meta {
            return Self::of_macro(list.tokens.clone(), faults);
        }
        let name = attr.path().to_token_stream();
        faults.add(
            attr,
            format!("expected `#[{name}(..)]`, with options in the parentheses"),
        );
        Self::default()
    }

    /// The options of every attribute with this name.
    pub fn of_attributes(attrs: &[Attribute], name: &str, faults: &mut Faults) -> Self {
        let mut all = Self::default();
        for attr in attrs.iter().filter(|attr| attr.path().is_ident(name)) {
            all.append(Self::of_attribute(attr, faults));
        }
        all
    }

    pub fn append(&mut self, other: Self) {
        self.given.extend(other.given);
    }

    /// Takes an option only if `read` makes something of its value.
    pub fn take_if<T>(
        &mut self,
        name: &str,
        read: impl Fn(&Expr) -> Option<T>,
    ) -> Option<(Span, T)> {
        let (at, value) =
            self.given
                .iter()
                .enumerate()
                .find_map(|(at, given)| match &given.value {
                    Value::Expr(expr) if given.name == name => Some((at, read(expr)?)),
                    _ => None,
                })?;
        Some((self.given.remove(at).span, value))
    }

    pub fn has(&self, name: &str) -> bool {
        self.given.iter().any(|given| given.name == name)
    }

    /// Takes an option that may be repeated.
    pub fn all(&mut self, name: &'static str) -> Vec<Given> {
        self.known.push(name);
        self.given
            .extract_if(.., |given| given.name == name)
            .collect()
    }

    pub fn one(&mut self, name: &'static str, faults: &mut Faults) -> Option<Given> {
        let mut all = self.all(name).into_iter();
        let first = all.next();
        for repeat in all {
            repeat.fault(faults, format!("`{name}` is given twice; keep one"));
        }
        first
    }

    pub fn flag(&mut self, name: &'static str, faults: &mut Faults) -> Option<Span> {
        let given = self.one(name, faults)?;
        if !matches!(given.value, Value::Flag) {
            given.fault(
                faults,
                format!("`{name}` takes no value; write `{name}` alone"),
            );
        }
        Some(given.span)
    }

    pub fn text(&mut self, name: &'static str, faults: &mut Faults) -> Option<LitStr> {
        self.one(name, faults)?.text(faults)
    }

    pub fn boolean(&mut self, name: &'static str, faults: &mut Faults) -> Option<(Span, bool)> {
        let given = self.one(name, faults)?;
        if matches!(given.value, Value::Flag) {
            return Some((given.span, true));
        }
        let expr = given.expr("false", faults)?;
        if let Some(Literal::Boolean(value)) = literal::parse(&expr) {
            return Some((given.span, value));
        }
        faults.add(expr, format!("`{name}` is `true` or `false`"));
        None
    }

    pub fn texts(&mut self, name: &'static str, faults: &mut Faults) -> Vec<LitStr> {
        let all = self.all(name);
        all.iter().filter_map(|given| given.text(faults)).collect()
    }

    /// Refuses options that exist, but not in this place.
    pub fn forbid(&mut self, names: &[&str], why: &str, faults: &mut Faults) {
        for given in self
            .given
            .extract_if(.., |given| names.contains(&&*given.name))
        {
            given.fault(faults, format!("`{}` {why}", given.name));
        }
    }

    pub fn crate_path(&mut self, faults: &mut Faults) -> TokenStream {
        let path = self
            .one("crate", faults)
            .and_then(|given| given.expr("path", faults));
        let parsed = path.and_then(|path| match bare(&path) {
            Expr::Path(path) => Some(path.to_token_stream()),
            Expr::Lit(ExprLit {
                lit: Lit::Str(text),
                ..
            }) => faults.keep(text.parse()),
            other => faults.keep(Err(syn::Error::new_spanned(other, "`crate` takes a path"))),
        });
        parsed.unwrap_or_else(|| quote!(::typefence))
    }

    /// Reports what no one took.
    pub fn finish(mut self, faults: &mut Faults) {
        self.known.retain(|name| !name.is_empty());
        for given in &self.given {
            let advice = hints::for_option(&given.name, &self.known);
            let advice = advice.unwrap_or_else(|| suggestion(&given.name, &self.known));
            match &*given.name {
                "" => given.fault(faults, "expected an option, such as `pattern = \"..\"`"),
                name => given.fault(faults, format!("unknown option `{name}`; {advice}")),
            }
        }
    }

    /// What is left, for a list whose names are the user's own.
    pub fn into_given(self) -> Vec<Given> {
        self.given
    }
}
