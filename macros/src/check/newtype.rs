//! `#[boundary]` and `#[pattern]` on a struct of one unnamed field.

use syn::{DeriveInput, Fields, Visibility};

use super::{constraints, item};
use crate::faults::Faults;
use crate::model::{Newtype, Pattern};
use crate::syntax::attrs::{self, Place};
use crate::syntax::options::Options;
use crate::syntax::spelling;

const BY_HAND: &str = "implement it by hand, through `new`";

pub fn newtype(
    input: &DeriveInput,
    fields: &Fields,
    mut options: Options,
    faults: &mut Faults,
) -> Newtype {
    let place = Place {
        takes: "",
        options_in: "boundary",
    };
    let mut item = item::item(input, place, &mut options, faults);
    let mut default = item::take_derive(&mut item.derives, "Default");
    item::keep_sealed_derives(&mut item, BY_HAND, faults);
    let field = only_field(fields, &mut options, faults);
    let (constraints, via) = constraints::take_value(&field.ty, &mut options, faults);
    if constraints.default.is_some() {
        default = None;
    }

    item.derives_default = default.is_some();

    let has_display = options.flag("display", faults).is_some();
    let has_from_str = options.flag("from_str", faults).is_some();

    let why = "is for a field; put it where this type is used";
    options.forbid(
        &[
            "rename",
            "alias",
            "required",
            "flatten",
            "env",
            "omit_none",
            "omit_default",
            "write_only",
            "read_only",
            "skip",
            "rest",
        ],
        why,
        faults,
    );
    options.forbid(
        &["partial", "computed"],
        "is for a struct with named fields",
        faults,
    );
    options.finish(faults);
    Newtype {
        inner: item::typed(&field.ty, via, &input.generics),
        item,
        constraints,
        has_display,
        has_from_str,
        default,
    }
}

pub fn pattern(
    input: &DeriveInput,
    fields: &Fields,
    mut options: Options,
    faults: &mut Faults,
) -> Pattern {
    let place = Place {
        takes: "",
        options_in: "pattern",
    };
    let mut item = item::item(input, place, &mut options, faults);
    item::refuse_generics(&mut item, "a pattern type", faults);
    item::drop_ordering(&mut item);
    for path in std::mem::take(&mut item.derives) {
        let name = attrs::derive_name(&path);
        let advice = match &*name {
            "Copy" => "it owns its text, so clone it",
            "Display" | "FromStr" | "Deref" | "AsRef" => "it has that already, so remove it",
            _ => BY_HAND,
        };
        faults.add(
            path,
            format!("a pattern type cannot derive `{name}`; {advice}"),
        );
    }
    let field = only_field(fields, &mut options, faults);
    if spelling(&field.ty).is_none_or(|name| name != "String") {
        faults.add(
            &field.ty,
            "a pattern type holds a `String`; for another type, use `#[boundary(..)]`",
        );
    }
    let regex = options.text("", faults);
    let has_regex = regex.is_some();
    if !has_regex {
        faults.add(
            &input.ident,
            "`#[pattern]` needs a regex as a literal, as in `#[pattern(r\"^[a-z]+$\")]`",
        );
    }
    let constraints = constraints::take_for_pattern(regex, &mut options, faults);
    options.forbid(
        &["default"],
        "is for a field; put it where this type is used",
        faults,
    );
    // Without a regex, what is left over is the attempt at one.
    if has_regex {
        options.finish(faults);
    }
    Pattern { item, constraints }
}

/// The field, whose own `#[field(..)]` options join those of the type.
fn only_field<'a>(
    fields: &'a Fields,
    options: &mut Options,
    faults: &mut Faults,
) -> &'a syn::Field {
    let field = fields.iter().next().expect("a newtype has one field");
    attrs::sift(&field.attrs, Place::FIELD, faults);
    options.append(Options::of_attributes(&field.attrs, "field", faults));
    if !matches!(field.vis, Visibility::Inherited) {
        faults.add(
            &field.vis,
            "the value is sealed, and read through `Deref`; remove the visibility",
        );
    }
    field
}
