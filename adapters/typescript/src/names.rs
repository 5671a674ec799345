//! The name of each declared type. It depends on that type alone, so no other can change it.

use std::any::TypeId;
use std::collections::HashMap;

use heck::ToUpperCamelCase;
use typefence::model::Type;
use typefence::{Error, Errors};

/// A name that `add_as` gives.
#[derive(Clone, Debug)]
pub struct Rename {
    pub id: Option<TypeId>,
    pub rust_name: &'static str,
    pub name: String,
}

pub struct Names(HashMap<Option<TypeId>, String>);

impl Names {
    pub fn new(declared: &[Type], renames: &[Rename]) -> Result<Self, Errors> {
        let mut faults = Vec::new();
        let mut names = HashMap::new();
        for rename in renames {
            let rust_name = rename.rust_name;
            let earlier = names.insert(rename.id, rename.name.clone());
            if rename.id.is_none() {
                faults.push(format!(
                    "`add_as` names a declared type, and `{rust_name}` is none; wrap it in a newtype"
                ));
            } else if earlier.is_some_and(|earlier| earlier != rename.name) {
                faults.push(format!("`add_as` gives `{rust_name}` two names; keep one"));
            }
        }

        let mut owners = HashMap::new();
        for &ty in declared {
            let rust_name = ty.rust_name().unwrap_or_default();
            let name = names.entry(ty.id()).or_insert_with(|| own_name(ty));
            let advice = format!("rename it with `.add_as::<{rust_name}>(\"OtherName\")`");
            if !is_type_name(name) {
                faults.push(format!(
                    "`{rust_name}` cannot be named {name:?}, since a name is letters, digits and `_`, \
                     and starts with a capital; {advice}"
                ));
            }
            let exports = [name.clone(), format!("{name}Input")];
            match exports.iter().find_map(|name| owners.get_key_value(name)) {
                Some((taken, owner)) => faults.push(format!(
                    "`{rust_name}` needs the name {taken}, and so does `{owner}`; {advice}"
                )),
                None => owners.extend(exports.map(|name| (name, rust_name))),
            }
        }
        Errors::collect(faults.into_iter().map(Error::custom))
            .map_err(|errors| errors.with_heading("The TypeScript module cannot be generated"))?;
        Ok(Self(names))
    }

    pub fn of(&self, ty: Type) -> &str {
        &self.0[&ty.id()]
    }
}

/// `Order`, or `PageOfOrder` for `Page<shop::Order>`.
fn own_name(ty: Type) -> String {
    let name = ty.title().or(ty.name()).unwrap_or_default();
    let name = if is_type_name(name) {
        name.to_owned()
    } else {
        name.to_upper_camel_case()
    };
    let Some((_, arguments)) = ty.rust_name().unwrap_or_default().split_once('<') else {
        return name;
    };
    let paths = arguments.split(|c| "<>()[],; ".contains(c));
    let words = paths.filter_map(|path| path.rsplit("::").next());
    let words = String::from_iter(words.map(str::to_upper_camel_case));
    format!("{name}Of{words}")
}

/// Every reserved word starts in lower case, so none passes.
fn is_type_name(name: &str) -> bool {
    let is_part = |c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '_';
    name.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase()) && name.chars().all(is_part)
}
