//! The options in an attribute, before it is known which struct they fill.

use darling::FromMeta;
use darling::ast::NestedMeta;
use darling::util::path_to_string;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::buffer::Cursor;
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, Ident, Lit, LitStr, Meta, MetaNameValue, Path, Token, Type};

use super::values::{self, CratePath};
use crate::faults::Faults;

#[derive(Default)]
pub struct OptionList(pub(super) Vec<NestedMeta>);

impl OptionList {
    pub fn of_tokens(tokens: TokenStream, faults: &mut Faults) -> Self {
        faults.keep(syn::parse2(tokens)).unwrap_or_default()
    }

    pub fn of_attribute(attr: &Attribute, faults: &mut Faults) -> Self {
        if let Meta::List(list) = &attr.meta {
            return Self::of_tokens(list.tokens.clone(), faults);
        }
        let name = attr.path().to_token_stream();
        let message = format!("expected `#[{name}(..)]`, with options in the parentheses");
        faults.add(attr, message);
        Self::default()
    }

    /// The options of every attribute with this name.
    pub fn of_attributes(attrs: &[Attribute], name: &str, faults: &mut Faults) -> Self {
        let named = attrs.iter().filter(|attr| attr.path().is_ident(name));
        Self(
            named
                .flat_map(|attr| Self::of_attribute(attr, faults).0)
                .collect(),
        )
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn has(&self, name: &str) -> bool {
        self.0
            .iter()
            .filter_map(path_of)
            .any(|path| path.is_ident(name))
    }

    /// Refuses options that exist, but not in this place. `why` follows the name in the message.
    pub fn forbid(&mut self, names: &[&str], why: &str, faults: &mut Faults) {
        self.forbid_if(|name| names.contains(&name), why, faults);
    }

    pub fn forbid_if(
        &mut self,
        is_forbidden: impl Fn(&str) -> bool,
        why: &str,
        faults: &mut Faults,
    ) {
        self.0.retain(|item| {
            let Some(path) = path_of(item) else {
                return true;
            };
            let name = path_to_string(path);
            if is_forbidden(&name) {
                faults.add(path, format!("`{name}` {why}"));
                return false;
            }
            true
        });
    }

    /// Takes out the first string that has no name, which is the regex of `#[pattern]`.
    pub fn take_string(&mut self) -> Option<LitStr> {
        let (index, text) = self
            .0
            .iter()
            .enumerate()
            .find_map(|(index, item)| match item {
                NestedMeta::Lit(Lit::Str(text)) => Some((index, text.clone())),
                _ => None,
            })?;
        self.0.remove(index);
        Some(text)
    }

    /// The path to typefence, which is needed before the options are parsed. A bad one is
    /// reported with the other faults later.
    pub fn crate_path(&self) -> TokenStream {
        let is_crate =
            |item: &&NestedMeta| path_of(item).is_some_and(|path| path.is_ident("crate"));
        match self
            .0
            .iter()
            .find(is_crate)
            .map(CratePath::from_nested_meta)
        {
            Some(Ok(CratePath(path))) => path,
            _ => quote!(::typefence),
        }
    }
}

/// The name of an option. A literal on its own has none.
pub(super) fn path_of(item: &NestedMeta) -> Option<&Path> {
    match item {
        NestedMeta::Meta(option) => Some(option.path()),
        NestedMeta::NameValueInvalidExpr(option) => Some(&option.path),
        NestedMeta::Lit(_) => None,
    }
}

/// The options inside another, as in `each(trim, max_length = 64)`.
impl FromMeta for OptionList {
    fn from_meta(option: &Meta) -> darling::Result<Self> {
        Ok(values::list(option)?.parse_args()?)
    }
}

impl Parse for OptionList {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let items = input.parse_terminated(parse_item, Token![,])?;
        Ok(Self(items.into_iter().collect()))
    }
}

/// Tries `name = value` before darling does, since darling would cut `with = Pair<A, B>` in two.
fn parse_item(input: ParseStream<'_>) -> syn::Result<NestedMeta> {
    let ahead = input.fork();
    if let Ok(assignment) = parse_assignment(&ahead) {
        input.advance_to(&ahead);
        return Ok(NestedMeta::Meta(assignment.into()));
    }
    let expected = "expected an option, such as `trim` or `max_length = 64`";
    let mut item = input
        .parse()
        .map_err(|error| syn::Error::new(error.span(), expected))?;
    // darling would take `r#default` and `default` for different names.
    if let NestedMeta::Meta(Meta::Path(path) | Meta::List(syn::MetaList { path, .. })) = &mut item
        && let Some(name) = path.get_ident()
    {
        *path = name.unraw().into();
    }
    Ok(item)
}

fn parse_assignment(input: ParseStream<'_>) -> syn::Result<MetaNameValue> {
    let name = match input.parse::<Option<LitStr>>()? {
        Some(quoted) => quoted.parse_with(Ident::parse_any)?,
        None => Ident::parse_any(input)?,
    };
    let eq_token = input.parse()?;
    // `Pair<A, B>` is a type, although `Pair<A` alone is a comparison.
    let value = if end_of::<Type>(input) > end_of::<Expr>(input) {
        Expr::Verbatim(input.parse::<Type>()?.into_token_stream())
    } else {
        input.parse()?
    };
    Ok(MetaNameValue {
        path: name.unraw().into(),
        eq_token,
        value,
    })
}

/// Where a `T` would end, if one comes next and nothing but a comma follows it.
fn end_of<T: Parse>(input: ParseStream<'_>) -> Option<Cursor<'_>> {
    let ahead = input.fork();
    ahead.parse::<T>().ok()?;
    (ahead.is_empty() || ahead.peek(Token![,])).then(|| ahead.cursor())
}
