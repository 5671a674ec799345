//! What every declaration has: its name, generics, docs and derives.

use proc_macro2::Span;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{DeriveInput, Generics, Path, Type};

use crate::faults::Faults;
use crate::model::{Item, Typed, Via};
use crate::syntax::attrs::{self, Place, derive_name};
use crate::syntax::options::Options;
use crate::syntax::{mentions_parameter, spelling};

pub const STANDARD: [&str; 3] = ["Debug", "Clone", "PartialEq"];
const IMPORTED: [&str; 4] = ["Serialize", "Deserialize", "JsonSchema", "Boundary"];
const ORDERING: [&str; 4] = ["Eq", "Hash", "PartialOrd", "Ord"];

pub fn item(input: &DeriveInput, place: Place, options: &mut Options, faults: &mut Faults) -> Item {
    let mut attrs = attrs::sift(&input.attrs, place, faults);
    let mut derives = attrs::take_derives(&mut attrs, faults);
    derives.retain(|path| !STANDARD.contains(&&*derive_name(path)));
    let superseded = derives.extract_if(.., |path| IMPORTED.contains(&&*derive_name(path)));
    let superseded = superseded
        .filter(|path| path.get_ident().is_some())
        .collect();
    Item {
        vis: input.vis.clone(),
        ident: input.ident.clone(),
        generics: input.generics.clone(),
        description: attrs::description(&attrs),
        title: options.text("title", faults).map(|title| title.value()),
        impls: impls(options, faults),
        has_sql: options
            .boolean("sqlite", faults)
            .is_none_or(|(_, has_sql)| has_sql),
        derives_default: false,
        attrs,
        derives,
        superseded,
    }
}

fn impls(options: &mut Options, faults: &mut Faults) -> Vec<Path> {
    let mut paths: Vec<Path> = Vec::new();
    for given in options.all("impls") {
        for path in given.list::<Path>(faults) {
            let name = path.to_token_stream().to_string();
            if paths
                .iter()
                .any(|other| other.to_token_stream().to_string() == name)
            {
                faults.add(path, "this path is listed twice; keep one");
            } else {
                paths.push(path);
            }
        }
    }
    paths
}

/// Drops the derives that a pattern type or a closed enum always has.
pub fn drop_ordering(item: &mut Item) {
    item.derives
        .retain(|path| !ORDERING.contains(&&*derive_name(path)));
}

/// Takes a derive out of the list, and says where it was.
pub fn take_derive(derives: &mut Vec<Path>, name: &str) -> Option<Span> {
    let taken: Vec<_> = derives
        .extract_if(.., |path| derive_name(path) == name)
        .collect();
    taken.first().map(Spanned::span)
}

/// Leaves only the derives that cannot make a value, as those would go around the checks.
pub fn keep_sealed_derives(item: &mut Item, advice: &str, faults: &mut Faults) {
    let is_allowed = |name: &str| name == "Copy" || ORDERING.contains(&name);
    for path in item
        .derives
        .extract_if(.., |path| !is_allowed(&derive_name(path)))
    {
        let name = derive_name(&path);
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

pub fn typed(ty: &Type, via: Via, generics: &Generics) -> Typed {
    Typed {
        ty: ty.clone(),
        via,
        is_spelled_optional: matches!(spelling(ty).as_deref(), Some("Option" | "Patch")),
        is_generic: mentions_parameter(ty, generics),
    }
}

/// Reads `extra = "forbid"` or `"ignore"`.
pub fn ignores_extra(options: &mut Options, faults: &mut Faults) -> bool {
    let Some(extra) = options.text("extra", faults) else {
        return false;
    };
    match &*extra.value() {
        "forbid" | "ignore" => {}
        "allow" => faults.add(
            &extra,
            "to keep unknown keys, add a map field with `#[field(rest)]`",
        ),
        _ => faults.add(&extra, "`extra` is \"forbid\" or \"ignore\""),
    }
    extra.value() == "ignore"
}
