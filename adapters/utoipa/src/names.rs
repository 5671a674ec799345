//! The names of components. They are those that utoipa's macros would choose, so that both refer
//! to one component.

use std::collections::{BTreeMap, HashSet};

use heck::ToUpperCamelCase;
use typefence::model::{self, Type};
use typefence::schemars::SchemaGenerator;
use typefence::{Boundary, serde_json::Value};

use crate::keywords;

/// The name without generic arguments, which utoipa's macros add.
pub fn short_name<T: Boundary>() -> String {
    base(model::of::<T>())
}

fn base(ty: Type) -> String {
    match ty.title() {
        Some(title) => legal(&title.to_upper_camel_case()),
        None => legal(ty.name().unwrap_or_default()),
    }
}

/// `Page_Order` for `shop::Page<shop::Order>`.
fn readable(ty: Type) -> String {
    let (_, arguments) = rust_name(ty).split_once('<').unwrap_or_default();
    let arguments = paths(arguments).filter_map(|path| path.rsplit("::").next());
    let words = Vec::from_iter([base(ty)].into_iter().chain(arguments.map(legal)));
    words.join("_")
}

/// `shop.Page_shop.Order`, for a type whose readable name another has.
fn qualified(ty: Type) -> String {
    let paths = paths(rust_name(ty)).map(|path| legal(&path.replace("::", ".")));
    Vec::from_iter(paths).join("_")
}

fn rust_name(ty: Type) -> &'static str {
    ty.rust_name().unwrap_or_default()
}

fn paths(types: &str) -> impl Iterator<Item = &str> {
    let paths = types.split(|c| "<>()[],; ".contains(c));
    paths.filter(|path| !path.is_empty())
}

/// OpenAPI allows only these characters in the name of a component.
pub fn legal(name: &str) -> String {
    let spell = |c: char| {
        if c.is_ascii_alphanumeric() || "._-".contains(c) {
            c.to_string()
        } else {
            format!("u{:x}", u32::from(c))
        }
    };
    name.chars().map(spell).collect()
}

/// The name of each definition that stands for a declared type. schemars' own names will not do,
/// since it numbers those that clash in the order in which it meets them.
pub fn of_definitions(root: Type, generator: &mut SchemaGenerator) -> BTreeMap<String, String> {
    let mut declared = Vec::new();
    for ty in declared_types(root) {
        let schema = ty.schema(generator).to_value();
        // An `Option` is its type's reference or null.
        let reference = schema.pointer("/anyOf/0").unwrap_or(&schema);
        let key = keywords::target(reference);
        declared.extend(key.map(|key| (key, ty)));
    }
    let mut names = BTreeMap::new();
    for (key, ty) in &declared {
        let clashes = |(_, other): &(String, Type)| {
            other.id() != ty.id() && readable(*other) == readable(*ty)
        };
        let mut name = if ty.id() != root.id() && declared.iter().any(clashes) {
            qualified(*ty)
        } else {
            readable(*ty)
        };
        // Types in two blocks of one function have the same path too.
        while names.values().any(|taken| *taken == name) {
            name.push('_');
        }
        names.insert(key.clone(), name);
    }
    names
}

/// The type itself and each one inside it, once.
fn declared_types(root: Type) -> Vec<Type> {
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    let mut pending = vec![root];
    while let Some(ty) = pending.pop() {
        match ty.id() {
            Some(id) if !seen.insert(id) => continue,
            Some(_) if !ty.is_scalar() => found.push(ty),
            _ => {}
        }
        pending.extend(ty.fields().chain(ty.computed()).map(|field| field.ty()));
        pending.extend(ty.variants().filter_map(|variant| variant.payload()));
        pending.extend(ty.positions().chain(ty.item()).chain(ty.inner()));
    }
    found
}

/// The name of a variant's component, such as `Payment_card`.
pub fn of_variant(owner: &str, tag: &Value) -> Option<String> {
    Some(format!("{owner}_{}", legal(tag.as_str()?)))
}

/// The name of a component that describes what is written.
pub fn of_output(name: &str) -> String {
    format!("Output_{name}")
}
