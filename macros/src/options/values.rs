//! What may follow an option's name.
//!
//! darling's own types would read `default = "a"` as the code `a`, and `sqlite = "true"` as a
//! boolean. These take what is written, and their errors show the form that was wanted.

use std::fmt::Display;

use darling::util::path_to_string;
use darling::{Error, FromMeta, Result};
use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, Ident, LitStr, Meta, MetaList, Path, Token, Type};

use crate::faults::suggestion;
use crate::model::{Storage, TagValue};
use crate::syntax::literal::{self, Literal};
use crate::syntax::rename::Style;
use crate::syntax::{string_literal, without_parens};

/// An option that the user wrote.
pub struct Given<T> {
    /// The span of its name.
    pub span: Span,
    pub value: Result<T>,
}

impl<T: FromMeta> FromMeta for Given<T> {
    fn from_meta(option: &Meta) -> Result<Self> {
        Ok(Self {
            span: option.path().span(),
            value: T::from_meta(option),
        })
    }
}

/// A name on its own, such as `trim`.
pub type Flag = Option<Given<NoValue>>;

pub struct NoValue;

impl FromMeta for NoValue {
    fn from_meta(option: &Meta) -> Result<Self> {
        if let Meta::Path(_) = option {
            return Ok(Self);
        }
        let name = name_of(option);
        let message = format!("`{name}` takes no value; write `{name}` alone");
        Err(error(option.path(), message))
    }
}

/// A flag that can be turned off, as in `split = false`.
pub struct Switch(pub bool);

impl FromMeta for Switch {
    fn from_meta(option: &Meta) -> Result<Self> {
        if let Meta::Path(_) = option {
            return Ok(Self(true));
        }
        let value = expression(option, "false")?;
        match literal::parse(value) {
            Some(Literal::Boolean(is_on)) => Ok(Self(is_on)),
            _ => Err(wrong_value(option, value, "is `true` or `false`")),
        }
    }
}

pub struct Text(pub LitStr);

impl FromMeta for Text {
    fn from_meta(option: &Meta) -> Result<Self> {
        let value = expression(option, "\"..\"")?;
        let text = string_literal(value).cloned().map(Self);
        text.ok_or_else(|| wrong_value(option, value, "takes a string literal"))
    }
}

pub struct NonEmptyText(pub LitStr);

impl FromMeta for NonEmptyText {
    fn from_meta(option: &Meta) -> Result<Self> {
        let Text(text) = Text::from_meta(option)?;
        if text.value().trim().is_empty() {
            return Err(wrong_value(option, &text, "cannot be empty"));
        }
        Ok(Self(text))
    }
}

pub struct Length(pub Expr);

impl FromMeta for Length {
    fn from_meta(option: &Meta) -> Result<Self> {
        let value = expression(option, "1")?;
        if let None | Some(Literal::Integer(0..)) = literal::parse(value) {
            return Ok(Self(value.clone()));
        }
        let wanted = "takes a whole number that is not negative";
        Err(wrong_value(option, value, wanted))
    }
}

pub struct Number(pub Expr);

impl FromMeta for Number {
    fn from_meta(option: &Meta) -> Result<Self> {
        let value = expression(option, "1")?;
        if let None | Some(Literal::Integer(_) | Literal::Float(_)) = literal::parse(value) {
            return Ok(Self(value.clone()));
        }
        let wanted = "takes a number or a constant, without quotes";
        Err(wrong_value(option, value, wanted))
    }
}

/// The value of `ge`, `gt`, `le` or `lt`.
pub struct Bound(pub Expr);

impl FromMeta for Bound {
    fn from_meta(option: &Meta) -> Result<Self> {
        let value = expression(option, "1")?;
        if let Some(Literal::Boolean(_) | Literal::List(_)) = literal::parse(value) {
            let wanted = "takes a number, a constant, or a date or a duration in quotes";
            return Err(wrong_value(option, value, wanted));
        }
        Ok(Self(value.clone()))
    }
}

pub struct Example(pub Expr);

impl FromMeta for Example {
    fn from_meta(option: &Meta) -> Result<Self> {
        expression(option, "\"..\"").cloned().map(Self)
    }
}

/// `default = value`, or `default` alone for the type's own.
pub struct DefaultValue(pub Option<Expr>);

impl FromMeta for DefaultValue {
    fn from_meta(option: &Meta) -> Result<Self> {
        match option {
            Meta::Path(_) => Ok(Self(None)),
            _ => Ok(Self(Some(expression(option, "3")?.clone()))),
        }
    }
}

/// A function's path, or a closure.
pub struct Function(pub Expr);

impl FromMeta for Function {
    fn from_meta(option: &Meta) -> Result<Self> {
        let value = expression(option, "function")?;
        refuse_quotes(option, value, "name the function").map(Self)
    }
}

/// A condition on the fields of a struct.
pub struct Predicate(pub Expr);

impl FromMeta for Predicate {
    fn from_meta(option: &Meta) -> Result<Self> {
        let value = expression(option, "a <= b")?;
        refuse_quotes(option, value, "write the condition").map(Self)
    }
}

pub struct CodecType(pub Type);

impl FromMeta for CodecType {
    fn from_meta(option: &Meta) -> Result<Self> {
        type_of(option, "AsText").map(Self)
    }
}

/// `serde = module`, or `serde` alone for the type's own impls.
pub struct SerdeModulePath(pub Option<Path>);

impl FromMeta for SerdeModulePath {
    fn from_meta(option: &Meta) -> Result<Self> {
        if let Meta::Path(_) = option {
            return Ok(Self(None));
        }
        let value = expression(option, "module")?;
        let value = refuse_quotes(option, value, "name the module")?;
        let path = syn::parse2(value.to_token_stream()).map(Some).map(Self);
        path.map_err(|_| wrong_value(option, &value, "takes the path of a module"))
    }
}

pub struct SchemaType(pub Type);

impl FromMeta for SchemaType {
    fn from_meta(option: &Meta) -> Result<Self> {
        type_of(option, "String").map(Self)
    }
}

pub struct ContextType(pub Type);

impl FromMeta for ContextType {
    fn from_meta(option: &Meta) -> Result<Self> {
        type_of(option, "Document").map(Self)
    }
}

/// The name of a type that the macro declares.
pub struct NewName(pub Ident);

impl FromMeta for NewName {
    fn from_meta(option: &Meta) -> Result<Self> {
        let value = expression(option, "Name")?;
        let name = syn::parse2(value.to_token_stream()).map(Self);
        name.map_err(|_| wrong_value(option, value, "takes a name for the type, without quotes"))
    }
}

/// A flag that declares a type, and may name it.
pub struct OptionalName(pub Option<Ident>);

impl FromMeta for OptionalName {
    fn from_meta(option: &Meta) -> Result<Self> {
        match option {
            Meta::Path(_) => Ok(Self(None)),
            _ => Ok(Self(Some(NewName::from_meta(option)?.0))),
        }
    }
}

/// The path to typefence, with or without quotes.
pub struct CratePath(pub TokenStream);

impl FromMeta for CratePath {
    fn from_meta(option: &Meta) -> Result<Self> {
        let value = without_parens(expression(option, "path")?);
        match (value, string_literal(value)) {
            (Expr::Path(path), _) => Ok(Self(path.to_token_stream())),
            (_, Some(text)) => Ok(Self(text.parse()?)),
            _ => Err(wrong_value(option, value, "takes a path")),
        }
    }
}

impl FromMeta for Style {
    fn from_meta(option: &Meta) -> Result<Self> {
        let Text(text) = Text::from_meta(option)?;
        let name = text.value();
        let known = Self::ALL.into_iter().find(|(known, _)| *known == name);
        known.map(|(_, style)| style).ok_or_else(|| {
            let advice = suggestion(&name, &Self::ALL.map(|(name, _)| name));
            error(&text, format!("unknown style `{name}`; {advice}"))
        })
    }
}

/// What becomes of a key that no field takes.
#[derive(PartialEq)]
pub enum Extra {
    Forbid,
    Ignore,
}

impl FromMeta for Extra {
    fn from_meta(option: &Meta) -> Result<Self> {
        let Text(text) = Text::from_meta(option)?;
        let message = match &*text.value() {
            "forbid" => return Ok(Self::Forbid),
            "ignore" => return Ok(Self::Ignore),
            "allow" => "to keep unknown keys, add a map field with `#[field(rest)]`",
            _ => "`extra` is \"forbid\" or \"ignore\"",
        };
        Err(error(&text, message))
    }
}

/// `write_only`, with what it says about storage.
pub struct WriteOnly(pub Option<Storage>);

impl FromMeta for WriteOnly {
    fn from_meta(option: &Meta) -> Result<Self> {
        let says = |list: &MetaList, word| list.tokens.to_string() == word;
        match option {
            Meta::Path(_) => Ok(Self(None)),
            Meta::List(list) if says(list, "stored") => Ok(Self(Some(Storage::Stored))),
            Meta::List(list) if says(list, "dropped") => Ok(Self(Some(Storage::Dropped))),
            _ => {
                let forms = "write `write_only`, `write_only(stored)` or `write_only(dropped)`";
                Err(error(option.path(), forms))
            }
        }
    }
}

/// What stands for a variant on the wire.
pub enum VariantRename {
    Name(LitStr),
    Value(TagValue),
}

impl FromMeta for VariantRename {
    fn from_meta(option: &Meta) -> Result<Self> {
        Ok(match literal::parse(expression(option, "\"..\"")?) {
            Some(Literal::Integer(int)) => Self::Value(TagValue::Integer(int)),
            Some(Literal::Boolean(boolean)) => Self::Value(TagValue::Boolean(boolean)),
            _ => Self::Name(Text::from_meta(option)?.0),
        })
    }
}

/// `name(a, b)`, whose items are not options.
pub struct List<T>(pub Vec<T>);

impl<T: Parse> FromMeta for List<T> {
    fn from_meta(option: &Meta) -> Result<Self> {
        let parser = Punctuated::<T, Token![,]>::parse_terminated;
        let items = list(option)?.parse_args_with(parser)?;
        Ok(Self(items.into_iter().collect()))
    }
}

/// An item of `removed(old = "advice", "old-key" = "advice")`.
pub struct RemovedKey {
    pub key: LitStr,
    pub advice: LitStr,
}

impl Parse for RemovedKey {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let parts = || {
            let key = if input.peek(LitStr) {
                input.parse()?
            } else {
                let name = Ident::parse_any(input)?;
                LitStr::new(&name.unraw().to_string(), name.span())
            };
            input.parse::<Token![=]>()?;
            let advice: Expr = input.parse()?;
            match string_literal(&advice).cloned() {
                Some(advice) => Ok(Self { key, advice }),
                None => Err(syn::Error::new(advice.span(), "expected a string")),
            }
        };
        let expected = "expected a key and advice in quotes, as in `removed(old = \"use `new`\")`";
        parts().map_err(|error: syn::Error| syn::Error::new(error.span(), expected))
    }
}

/// An item of `computed(total: u64 = sum)`.
pub struct ComputedField {
    pub attrs: Vec<Attribute>,
    pub ident: Ident,
    pub ty: Type,
    pub function: Expr,
}

impl Parse for ComputedField {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let parts = || {
            let attrs = Attribute::parse_outer(input)?;
            let ident = Ident::parse_any(input)?;
            input.parse::<Token![:]>()?;
            let ty = input.parse()?;
            input.parse::<Token![=]>()?;
            let function = input.parse()?;
            Ok(Self {
                attrs,
                ident,
                ty,
                function,
            })
        };
        let expected = "expected a name, a type and a function, as in `computed(total: u64 = sum)`";
        parts().map_err(|error: syn::Error| syn::Error::new(error.span(), expected))
    }
}

pub fn list(option: &Meta) -> Result<&MetaList> {
    option.require_list().map_err(|_| {
        let name = name_of(option);
        error(
            option.path(),
            format!("`{name}` takes a list: `{name}(..)`"),
        )
    })
}

/// What follows the `=`. If there is nothing, the error shows `example` there.
fn expression<'a>(option: &'a Meta, example: &str) -> Result<&'a Expr> {
    if let Meta::NameValue(assignment) = option {
        return Ok(&assignment.value);
    }
    let name = name_of(option);
    let message = format!("`{name}` takes a value: `{name} = {example}`");
    Err(error(option.path(), message))
}

fn type_of(option: &Meta, example: &str) -> Result<Type> {
    let value = expression(option, example)?;
    syn::parse2(value.to_token_stream()).map_err(|_| {
        let name = name_of(option);
        let message = format!("`{name}` takes a type, without quotes: `{name} = {example}`");
        error(value, message)
    })
}

/// serde puts code in quotes, so its users will try that here.
fn refuse_quotes(option: &Meta, value: &Expr, advice: &str) -> Result<Expr> {
    let Some(Literal::Text(code)) = literal::parse(value) else {
        return Ok(value.clone());
    };
    let name = name_of(option);
    Err(error(
        value,
        format!("{advice} without quotes: `{name} = {code}`"),
    ))
}

fn wrong_value(option: &Meta, value: &impl Spanned, wanted: &str) -> Error {
    error(value, format!("`{}` {wanted}", name_of(option)))
}

fn error(place: &impl Spanned, message: impl Display) -> Error {
    Error::custom(message).with_span(place)
}

fn name_of(option: &Meta) -> String {
    path_to_string(option.path())
}
