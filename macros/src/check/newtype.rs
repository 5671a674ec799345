//! `#[boundary]` and `#[pattern]` on a struct of one unnamed field.

use syn::{DeriveInput, Fields, Visibility};

use super::claims::Claims;
use super::{constraints, item};
use crate::faults::Faults;
use crate::model::{Newtype, Pattern};
use crate::options::attributes::{NewtypeOptions, PatternOptions};
use crate::options::{self, OptionList, read};
use crate::syntax::attrs::{self, Place};
use crate::syntax::{last_name, type_name};

const FOR_A_FIELD: &str = "is for a field; put it where this type is used";
const BY_HAND: &str = "implement it by hand, through `new`";

pub fn newtype(
    input: &DeriveInput,
    fields: &Fields,
    mut list: OptionList,
    faults: &mut Faults,
) -> Newtype {
    let field = only_field(fields, &mut list, faults);
    let of_fields = [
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
    ];
    list.forbid(&of_fields, FOR_A_FIELD, faults);
    list.forbid(
        &["partial", "computed"],
        "is for a struct with named fields",
        faults,
    );
    let options = options::parse(list, faults);
    let (mut item, options) =
        item::item::<NewtypeOptions>(input, Place::NEWTYPE_OR_ENUM, options, faults);

    let mut default = item::take_derive(&mut item.derives, "Default");
    item::keep_sealed_derives(&mut item, BY_HAND, faults);
    let (constraints, via) = constraints::of_value(&field.ty, options.value, faults);
    if constraints.default.is_some() {
        default = None;
    }

    item.derives_default = default.is_some();

    let has_display = read::flag(options.display, faults).is_some();
    let has_from_str = read::flag(options.from_str, faults).is_some();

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
    mut list: OptionList,
    faults: &mut Faults,
) -> Pattern {
    let field = only_field(fields, &mut list, faults);
    list.forbid(&["default"], FOR_A_FIELD, faults);
    let regex = list.take_string();
    let options = if regex.is_some() {
        options::parse(list, faults)
    } else {
        let message = "`#[pattern]` needs a regex as a literal, as in `#[pattern(r\"^[a-z]+$\")]`";
        faults.add(&input.ident, message);
        // An unknown option is then the attempt at a regex, and needs no second error.
        options::parse(list, &mut Faults::default())
    };
    let (mut item, options) = item::item::<PatternOptions>(input, Place::PATTERN, options, faults);

    item::refuse_generics(&mut item, "a pattern type", faults);
    item::drop_ordering(&mut item);
    for path in std::mem::take(&mut item.derives) {
        let name = last_name(&path);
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

    if type_name(&field.ty).is_none_or(|name| name != "String") {
        faults.add(
            &field.ty,
            "a pattern type holds a `String`; for another type, use `#[boundary(..)]`",
        );
    }
    let constraints = constraints::of_pattern(regex, options.text, faults);
    let claims = Claims::new(options.safe_as, options.subset_of, faults);
    claims.prove_of_pattern(&constraints, faults);
    Pattern {
        item,
        constraints,
        safe_sets: claims.safe_sets(),
    }
}

/// The field, whose own `#[field(..)]` options join those of the type.
fn only_field<'a>(
    fields: &'a Fields,
    list: &mut OptionList,
    faults: &mut Faults,
) -> &'a syn::Field {
    let field = fields.iter().next().expect("a newtype has one field");
    attrs::check_placement(&field.attrs, Place::FIELD, faults);
    let mut own = OptionList::of_attributes(&field.attrs, "field", faults);
    own.forbid(
        &["crate", "title", "impls", "sqlite"],
        "goes in the attribute on the type",
        faults,
    );
    list.append(own);
    if !matches!(field.vis, Visibility::Inherited) {
        faults.add(
            &field.vis,
            "the value is sealed, and read through `Deref`; remove the visibility",
        );
    }
    field
}
