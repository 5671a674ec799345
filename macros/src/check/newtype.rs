//! `#[boundary]` and `#[pattern]` on a struct of one unnamed field.

use quote::quote;
use syn::{DeriveInput, Fields, Visibility};

use super::claims::Claims;
use super::{constraints, field, item, mirror};
use crate::faults::Faults;
use crate::model::{Newtype, Pattern};
use crate::options::attributes::{NewtypeOptions, PatternOptions};
use crate::options::{self, OptionList, read};
use crate::syntax::attrs::{self, Place};
use crate::syntax::{last_name, type_name};

const FOR_A_FIELD: &str = "is for a field; put it where this type is used";

pub fn newtype(
    input: &DeriveInput,
    fields: &Fields,
    mut list: OptionList,
    faults: &mut Faults,
) -> Newtype {
    let is_sealed = !list.has("unsealed");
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
    let mut optional = vec!["Debug"];
    if is_sealed {
        optional.extend(["AsRef", "TryFrom", "new", "into_inner"]);
        refuse_visibility(field, ", or add `unsealed`", faults);
    } else {
        field::forbid_limits(&mut list, field::NOT_UNSEALED, faults);
    }
    let options = options::parse(list, faults);
    let (mut item, options) =
        item::item::<NewtypeOptions>(input, Place::NEWTYPE_OR_ENUM, &optional, options, faults);
    read::flag(options.unsealed, faults);

    let derived_default = item::take_derive(&mut item.derives, "Default");
    let (constraints, via) = constraints::of_value(&field.ty, options.value, faults);
    if is_sealed {
        let advice =
            "add `unsealed` if it has no constraints, or else implement it by hand, through `new`";
        item::keep_sealed_derives(&mut item, advice, faults);
    } else {
        field::refuse_limits_on_items(&constraints, field::NOT_UNSEALED, faults);
    }
    let default = derived_default.filter(|_| constraints.default.is_none());
    item.derives_default = default.is_some();

    let mut newtype = Newtype {
        inner: item::typed(&field.ty, via, &input.generics),
        unsealed: field::declared(fields).into_iter().find(|_| !is_sealed),
        has_display: read::flag(options.display, faults).is_some(),
        has_from_str: read::flag(options.from_str, faults).is_some(),
        item,
        constraints,
        default,
    };
    mirror::newtype(&mut newtype, faults);
    newtype
}

pub fn pattern(
    input: &DeriveInput,
    fields: &Fields,
    mut list: OptionList,
    faults: &mut Faults,
) -> Pattern {
    let field = only_field(fields, &mut list, faults);
    refuse_visibility(field, "", faults);
    list.forbid(&["default"], FOR_A_FIELD, faults);
    let why = "would let in text that does not match; remove it, or use `#[boundary(unsealed)]` with no pattern";
    list.forbid(&["unsealed"], why, faults);
    let regex = list.take_string();
    let options = if regex.is_some() {
        options::parse(list, faults)
    } else {
        let message = "`#[pattern]` needs a regex as a literal, as in `#[pattern(r\"^[a-z]+$\")]`";
        faults.add(&input.ident, message);
        // An unknown option is then the attempt at a regex, and needs no second error.
        options::parse(list, &mut Faults::default())
    };
    let optional = [
        "Debug",
        "Display",
        "FromStr",
        "TryFrom",
        "new",
        "normalize",
        "as_str",
        "into_string",
    ];
    let (mut item, options) =
        item::item::<PatternOptions>(input, Place::PATTERN, &optional, options, faults);

    item::refuse_generics(&mut item, "a pattern type", faults);
    item::drop_ordering(&mut item);
    mirror::describe_as(&mut item, quote!(::std::string::String));
    for path in item.derives.extract_if(.., |path| last_name(path) != "TS") {
        let name = last_name(&path);
        let advice = match &*name {
            "Copy" => "it owns its text, so clone it",
            "Display" | "FromStr" | "Deref" | "AsRef" => "it has that already, so remove it",
            _ => "implement it by hand, through `new`",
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
        &["crate", "title", "impls", "sqlite", "without", "unsealed"],
        "goes in the attribute on the type",
        faults,
    );
    list.append(own);
    field
}

fn refuse_visibility(field: &syn::Field, other_way: &str, faults: &mut Faults) {
    if !matches!(field.vis, Visibility::Inherited) {
        let message = "the value is sealed, and read through `Deref`; remove the visibility";
        faults.add(&field.vis, format!("{message}{other_way}"));
    }
}
