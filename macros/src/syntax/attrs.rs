//! Sorting attributes into ours, the user's own, and those that would silently do nothing.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Attribute, Data, DeriveInput, LitStr, Meta, Path, Token};

use super::hints::{self, FOREIGN_ATTRIBUTES, SerdeAdvice};
use super::literal::{self, Literal};
use super::{mentions, string_literal};
use crate::faults::Faults;

/// Our helper attributes, each with where it goes.
const OURS: [(&str, &str); 3] = [
    ("field", "a named field"),
    ("variant", "a variant"),
    (
        "rule",
        "a `#[boundary]` struct with named fields, below that attribute",
    ),
];

/// The attributes that declare a type.
const MACROS: [&str; 3] = ["boundary", "pattern", "closed_enum"];

/// Where attributes stand, and so which of ours takes their options.
#[derive(Clone, Copy)]
pub struct Place {
    /// The helper attribute that is read here.
    pub helper: Option<&'static str>,
    /// The attribute in which this place's options go.
    pub options_in: &'static str,
}

impl Place {
    pub const STRUCT: Self = Self {
        helper: Some("rule"),
        options_in: "boundary",
    };
    pub const NEWTYPE_OR_ENUM: Self = Self {
        helper: None,
        options_in: "boundary",
    };
    pub const PATTERN: Self = Self {
        helper: None,
        options_in: "pattern",
    };
    pub const CLOSED_ENUM: Self = Self {
        helper: None,
        options_in: "closed_enum",
    };
    pub const FIELD: Self = Self {
        helper: Some("field"),
        options_in: "field",
    };
    pub const VARIANT: Self = Self {
        helper: Some("variant"),
        options_in: "variant",
    };
}

/// Refuses what does not belong in this place, and returns what is to stay on the item.
pub fn check_placement(attrs: &[Attribute], place: Place, faults: &mut Faults) -> Vec<Attribute> {
    for attr in attrs {
        for meta in conditional(attr) {
            if is_ours(meta.path()) {
                let name = meta.path().to_token_stream();
                let message = format!(
                    "`{name}` is not read inside `cfg_attr`; write the field or variant twice, each under its own `#[cfg]`"
                );
                faults.add(meta.path(), message);
            }
            refuse_foreign(&meta, place, faults);
        }
        refuse_foreign(&attr.meta, place, faults);
        if let Some(message) = misplaced(attr.path(), place) {
            faults.add(attr.path(), message);
        }
    }
    attrs.iter().filter(|attr| is_kept(attr)).cloned().collect()
}

/// What to say of an attribute of ours that is not read in this place.
fn misplaced(path: &Path, place: Place) -> Option<String> {
    let name = path.get_ident()?.to_string();
    let here = place.options_in;
    if MACROS.contains(&&*name) {
        return Some(match (&*name, here) {
            ("pattern", "field") => {
                "`#[pattern]` declares a type; here, write `#[field(pattern = r\"..\")]`".into()
            }
            (_, "field" | "variant") => {
                format!("`#[{name}]` declares a type; here, options go in `#[{here}(..)]`")
            }
            _ => format!("a type is declared once; put all its options in one `#[{here}(..)]`"),
        });
    }
    let (_, home) = OURS
        .iter()
        .find(|(ours, _)| *ours == name && Some(*ours) != place.helper)?;
    Some(match &*name {
        "rule" => format!("`#[rule]` goes on {home}"),
        _ => format!("`#[{name}]` goes on {home}; here, options go in `#[{here}(..)]`"),
    })
}

/// The declaration as plain Rust, which is all that is written if it cannot be expanded.
pub fn without_ours(mut input: DeriveInput) -> DeriveInput {
    input.attrs.retain(is_kept);
    let mut fields: Vec<&mut syn::Field> = Vec::new();
    match &mut input.data {
        Data::Struct(data) => fields.extend(&mut data.fields),
        Data::Union(data) => fields.extend(&mut data.fields.named),
        Data::Enum(data) => {
            for variant in &mut data.variants {
                variant.attrs.retain(is_kept);
                fields.extend(&mut variant.fields);
            }
        }
    }
    fields
        .into_iter()
        .for_each(|field| field.attrs.retain(is_kept));
    input
}

/// Whether the attribute stays on the item, as it is neither ours nor one that we refuse.
pub fn is_kept(attr: &Attribute) -> bool {
    let is_taken = |path: &Path| is_ours(path) || is_foreign(path);
    !is_taken(attr.path()) && !conditional(attr).iter().any(|meta| is_taken(meta.path()))
}

fn is_ours(path: &Path) -> bool {
    let mut names = OURS.iter().map(|(name, _)| name).chain(&MACROS);
    names.any(|name| path.is_ident(name))
}

fn is_foreign(path: &Path) -> bool {
    FOREIGN_ATTRIBUTES.iter().any(|name| path.is_ident(name))
}

/// The attributes inside a `cfg_attr`.
fn conditional(attr: &Attribute) -> Vec<Meta> {
    let metas = attr
        .path()
        .is_ident("cfg_attr")
        .then(|| arguments(&attr.meta));
    metas.into_iter().flatten().skip(1).collect()
}

fn arguments(meta: &Meta) -> Vec<Meta> {
    let parse = |list: &syn::MetaList| {
        list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
    };
    meta.require_list()
        .and_then(parse)
        .into_iter()
        .flatten()
        .collect()
}

fn refuse_foreign(meta: &Meta, place: Place, faults: &mut Faults) {
    if !is_foreign(meta.path()) {
        return;
    }
    let theirs = meta.path().to_token_stream();
    let ours = place.options_in;
    let advise = |option: &Meta| {
        let name = option.path().to_token_stream().to_string();
        let is_like_serde = ["serde", "schemars"]
            .iter()
            .any(|theirs| meta.path().is_ident(theirs));
        let same = || format!("write `#[{ours}({})]`", option.to_token_stream());
        match (&*name, hints::for_serde(&name, ours).filter(|_| is_like_serde)) {
            ("default", Some(SerdeAdvice::Same)) => Some(default_function(option).unwrap_or_else(same)),
            (_, Some(SerdeAdvice::Same)) if matches!(option, Meta::List(_)) => {
                Some("a name is the same both ways, so that what is written reads back; use `rename`, and `alias` for other input".into())
            }
            (_, Some(SerdeAdvice::Same)) => Some(same()),
            (_, Some(SerdeAdvice::Instead(advice))) => Some(advice.into()),
            ("skip", None) => Some("a field needs no attribute, so remove it".into()),
            _ => hints::for_attribute(&name, ours),
        }
    };
    let mut advice: Vec<_> = arguments(meta).iter().filter_map(advise).collect();
    advice.dedup();
    if advice.is_empty() {
        advice.push(format!("put its options in `#[{ours}(..)]`"));
    }
    faults.add(
        meta.path(),
        format!(
            "typefence does not read `#[{theirs}]`; {}",
            advice.join("; and ")
        ),
    );
}

/// Advice on serde's `default = "function"`, which copied as it is would be a text default.
fn default_function(option: &Meta) -> Option<String> {
    let value = &option.require_name_value().ok()?.value;
    let Literal::Text(function) = literal::parse(value)? else {
        return None;
    };
    Some(format!(
        "write `#[field(default = {function}())]`, without quotes"
    ))
}

/// The doc comments as text, without the space that follows each `///`.
pub fn description(attrs: &[Attribute]) -> String {
    let text = |attr: &Attribute| match &attr.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => {
            string_literal(&doc.value).map(LitStr::value)
        }
        _ => None,
    };
    let comments: Vec<_> = attrs.iter().filter_map(text).collect();
    let lines = comments.iter().flat_map(|comment| comment.split('\n'));
    let lines: Vec<_> = lines
        .map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end())
        .collect();
    lines.join("\n").trim().to_owned()
}

/// Takes the `#[derive]` attributes out, and returns what they name.
pub fn take_derives(attrs: &mut Vec<Attribute>, faults: &mut Faults) -> Vec<Path> {
    let derives = attrs.extract_if(.., |attr| attr.path().is_ident("derive"));
    let paths =
        derives.map(|attr| attr.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated));
    paths
        .filter_map(|paths| faults.keep(paths))
        .flatten()
        .collect()
}

/// The note of a `#[deprecated]`, which may be empty.
pub fn deprecation(attrs: &[Attribute]) -> Option<String> {
    let attr = attrs
        .iter()
        .find(|attr| attr.path().is_ident("deprecated"))?;
    let is_note = |meta: &Meta| meta.path().is_ident("note");
    let note = arguments(&attr.meta).into_iter().find(is_note);
    let note = note.as_ref().unwrap_or(&attr.meta).require_name_value();
    let text = note.ok().and_then(|note| string_literal(&note.value));
    Some(text.map(LitStr::value).unwrap_or_default())
}

/// Whether an attribute anywhere in the tokens has the word, as `#[allow(word)]` does.
pub fn any_mentions(tokens: TokenStream, word: &str) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => {
            mentions(group.stream(), &|ident| ident == word)
        }
        TokenTree::Group(group) => any_mentions(group.stream(), word),
        _ => false,
    })
}
