//! What every declaration has: its name, generics, docs and derives.

use std::collections::BTreeSet;

use proc_macro2::Span;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{DeriveInput, Generics, Path, Type};

use crate::faults::{Faults, suggestion};
use crate::model::{FieldType, Item, Via};
use crate::options::attributes::TypeOptions;
use crate::options::read;
use crate::options::values::Switch;
use crate::syntax::attrs::{self, Place};
use crate::syntax::{last_name, mentions_parameter, type_name};

/// The derives that every type gets from the macro.
pub const STANDARD: [&str; 3] = ["Debug", "Clone", "PartialEq"];
/// The derives that every type gets too, but that a user will have imported.
const IMPORTED: [&str; 4] = ["Serialize", "Deserialize", "JsonSchema", "Boundary"];
const ORDERING: [&str; 4] = ["Eq", "Hash", "PartialOrd", "Ord"];

/// Checks what all types share, and hands back the options of this kind of type. `optional` names
/// the impls and methods that `without(..)` may leave out.
pub fn item<Kind>(
    input: &DeriveInput,
    place: Place,
    optional: &[&str],
    options: TypeOptions<Kind>,
    faults: &mut Faults,
) -> (Item, Kind) {
    // The path is in use already, so this only reports a bad one.
    read::value(options.krate, faults);
    let mut attrs = attrs::check_placement(&input.attrs, place, faults);
    let mut derives = attrs::take_derives(&mut attrs, faults);
    let left_out = read::items(options.without, faults);
    for ident in &left_out {
        let name = ident.to_string();
        if !optional.contains(&&*name) {
            let advice = suggestion(&name, optional);
            faults.add(
                ident,
                format!("this type cannot go without `{name}`; {advice}"),
            );
        }
    }
    derives.retain(|path| {
        let name = last_name(path);
        !STANDARD.contains(&&*name) || left_out.iter().any(|ident| *ident == name)
    });
    let replaced_derives = derives.extract_if(.., |path| IMPORTED.contains(&&*last_name(path)));
    let replaced_derives = replaced_derives
        .filter(|path| path.get_ident().is_some())
        .collect();
    let item = Item {
        vis: input.vis.clone(),
        ident: input.ident.clone(),
        generics: input.generics.clone(),
        description: attrs::description(&attrs),
        title: read::string(options.title, faults),
        impls: distinct(read::items(options.impls, faults), faults),
        has_sql: read::value(options.sqlite, faults).is_none_or(|Switch(is_on)| is_on),
        derives_default: false,
        left_out,
        mentions_deprecated: attrs::any_mentions(input.to_token_stream(), "deprecated"),
        attrs,
        derives,
        replaced_derives,
    };
    (item, options.kind)
}

fn distinct(mut paths: Vec<Path>, faults: &mut Faults) -> Vec<Path> {
    let mut seen = BTreeSet::new();
    paths.retain(|path| {
        let is_new = seen.insert(path.to_token_stream().to_string());
        if !is_new {
            faults.add(path, "this path is listed twice; keep one");
        }
        is_new
    });
    paths
}

/// Drops the derives that a pattern type or a closed enum always has.
pub fn drop_ordering(item: &mut Item) {
    item.derives
        .retain(|path| !ORDERING.contains(&&*last_name(path)));
}

/// Takes a derive out of the list, and says where it was.
pub fn take_derive(derives: &mut Vec<Path>, name: &str) -> Option<Span> {
    let taken: Vec<_> = derives
        .extract_if(.., |path| last_name(path) == name)
        .collect();
    taken.first().map(Spanned::span)
}

/// Whether the derive is one of the standard library's that reads no attributes and makes no value.
pub fn is_standard(derive: &str) -> bool {
    derive == "Copy" || ORDERING.contains(&derive)
}

/// Leaves only the derives that work on a type whose contents they cannot see.
pub fn keep_sealed_derives(item: &mut Item, advice: &str, faults: &mut Faults) {
    let is_allowed = |name: &str| is_standard(name) || name == "TS";
    for path in item
        .derives
        .extract_if(.., |path| !is_allowed(&last_name(path)))
    {
        let name = last_name(&path);
        let advice = match &*name {
            "Validate" => "it is checked whenever it is made, so remove it",
            "ToSchema" | "IntoParams" => {
                "add `impls(typefence_utoipa)` to its attribute, from the crate typefence-utoipa"
            }
            "FromRow" | "Type" | "Encode" | "Decode" => {
                "add `impls(typefence_sqlx)` to its attribute, from the crate typefence-sqlx"
            }
            "Arbitrary" => "the crate typefence-proptest generates valid values of it",
            "Parser" | "Args" => "the crate typefence-clap makes flags from it",
            _ => advice,
        };
        let advice = advice.replace("{}", &name);
        faults.add(
            path,
            format!("a sealed type cannot derive `{name}`; {advice}"),
        );
    }
}

pub fn refuse_generics(item: &mut Item, what: &str, faults: &mut Faults) {
    if item.generics.type_params().count() + item.generics.const_params().count() > 0 {
        faults.add(
            &item.generics,
            format!("{what} takes no generic parameters"),
        );
    }
    item.generics = Generics::default();
}

pub fn typed(ty: &Type, via: Via, generics: &Generics) -> FieldType {
    FieldType {
        ty: ty.clone(),
        via,
        is_spelled_optional: matches!(type_name(ty).as_deref(), Some("Option" | "Patch")),
        is_generic: mentions_parameter(ty, generics),
    }
}
