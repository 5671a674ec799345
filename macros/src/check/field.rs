//! The named fields of a struct or a variant.

use syn::ext::IdentExt;
use syn::{Fields, Generics, Member};

use super::names::Names;
use super::{constraints, item};
use crate::faults::Faults;
use crate::model::{Constraints, Field};
use crate::syntax::attrs::{self, Place};
use crate::syntax::options::Options;
use crate::syntax::rename::Style;

pub const NEEDS_A_TYPE: &str = "cannot be enforced on a variant's field, which anyone can assign; give the field a `#[boundary]` or `#[pattern]` type that has it";

pub struct Owner<'a> {
    pub generics: &'a Generics,
    pub style: Style,
    pub is_sealed: bool,
}

pub fn named(
    fields: &Fields,
    owner: &Owner<'_>,
    names: &mut Names,
    faults: &mut Faults,
) -> Vec<Field> {
    let named = fields
        .iter()
        .filter_map(|field| Some((field, field.ident.as_ref()?)));
    named
        .map(|(field, ident)| one(field, ident, owner, names, faults))
        .collect()
}

fn one(
    field: &syn::Field,
    ident: &syn::Ident,
    owner: &Owner<'_>,
    names: &mut Names,
    faults: &mut Faults,
) -> Field {
    attrs::sift(&field.attrs, Place::FIELD, faults);
    let mut options = Options::of_attributes(&field.attrs, "field", faults);
    let name = ident.unraw().to_string();
    let is_flattened = options.flag("flatten", faults).is_some();
    if is_flattened {
        let why = "does not go with `flatten`; put it on the flattened struct's own fields";
        options.forbid(constraints::NAMES, why, faults);
        options.forbid(constraints::NO_LIMITS, why, faults);
        options.forbid(
            &[
                "rename", "alias", "default", "required", "example", "env", "serde",
            ],
            why,
            faults,
        );
    } else if !owner.is_sealed {
        options.forbid(constraints::NAMES, NEEDS_A_TYPE, faults);
    }
    let (key, aliases) = match is_flattened {
        true => (name.clone(), Vec::new()),
        false => names.claim_options(ident, owner.style.field(&name), &mut options, faults),
    };
    let constraints = Constraints {
        default: constraints::take_default(&mut options, faults),
        ..constraints::take(&mut options, faults)
    };
    let mut required = options.flag("required", faults);
    if let Some(span) = required.take_if(|_| constraints.default.is_some()) {
        faults.at(
            span,
            "a field with a default is not required; remove `required` or `default`",
        );
    }
    let env = options
        .texts("env", faults)
        .iter()
        .map(syn::LitStr::value)
        .collect();
    let is_serde = options.flag("serde", faults).is_some();
    options.finish(faults);
    Field {
        member: Member::Named(ident.clone()),
        typed: item::typed(&field.ty, is_serde, owner.generics),
        description: attrs::description(&field.attrs),
        is_required: required.is_some(),
        name,
        key,
        aliases,
        env,
        constraints,
        is_flattened,
    }
}

/// The field as it is to be declared.
pub fn plain(field: &syn::Field) -> syn::Field {
    let mut field = field.clone();
    field.attrs.retain(attrs::stays);
    field
}
