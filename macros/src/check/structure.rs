//! `#[boundary]` on a struct with named fields.

use quote::format_ident;
use syn::ext::IdentExt;
use syn::{DeriveInput, Fields};

use super::field::{self, Owner};
use super::names::Names;
use super::{computed, item, mirror, partial, rule};
use crate::faults::Faults;
use crate::model::{Demand, FieldsStruct, Item, Record, Role, Rule, Structure};
use crate::options::attributes::StructOptions;
use crate::options::constraints::{LIMITS, NON_LIMITS};
use crate::options::values::{Extra, NewName, OptionalName, RemovedKey};
use crate::options::{self, OptionList, read};
use crate::runtime::Runtime;
use crate::syntax::attrs::Place;
use crate::syntax::last_name;

pub fn structure(
    input: &DeriveInput,
    declared: &Fields,
    mut list: OptionList,
    rt: &Runtime,
    faults: &mut Faults,
) -> Structure {
    let is_sealed = !list.has("unsealed");
    forbid_unsuited(&mut list, is_sealed, faults);
    let optional: &[_] = if is_sealed {
        &["Debug", "TryFrom", "new", "update", "into_fields"]
    } else {
        &["Debug"]
    };
    let options = options::parse(list, faults);
    let (mut item, mut options) =
        item::item::<StructOptions>(input, Place::STRUCT, optional, options, faults);
    read::flag(options.unsealed.take(), faults);

    let mut default = item::take_derive(&mut item.derives, "Default");
    let fields_struct = is_sealed.then(|| fields_struct(&mut item, &mut options, faults));
    let partial_name = read::value(options.partial.take(), faults);
    let record = record(input, declared, options, is_sealed, faults);
    if let Some(span) = default.take_if(|_| !record.rules.is_empty()) {
        let message = "`Default` cannot be derived, as rules can only be checked at run time; call `new` with `…Fields::new()`";
        faults.at(span, message);
    }
    item.derives_default = default.is_some();

    let mut structure = Structure {
        item,
        record,
        declared: field::declared(declared),
        fields_struct,
        default,
        partial: None,
    };
    structure.partial =
        partial_name.map(|OptionalName(name)| partial::of(&structure, name, rt).into());
    mirror::structure(&mut structure, rt, faults);
    structure
}

fn forbid_unsuited(list: &mut OptionList, is_sealed: bool, faults: &mut Faults) {
    let why = "is for one value; across fields, use `#[rule(with = function)]`";
    list.forbid(&["check"], why, faults);
    for names in [LIMITS, NON_LIMITS] {
        list.forbid(names, "goes on a field, in `#[field(..)]`", faults);
    }
    list.forbid(&["tag", "content", "untagged"], "is for an enum", faults);
    if !is_sealed {
        let why = "is for the `…Fields` of a sealed struct; an unsealed one has none, and takes derives and attributes itself";
        list.forbid(
            &["fields_derive", "fields_attr", "fields_name"],
            why,
            faults,
        );
    }
}

fn fields_struct(
    item: &mut Item,
    options: &mut StructOptions,
    faults: &mut Faults,
) -> FieldsStruct {
    let advice = "add `unsealed` to `#[boundary(..)]` if it has no constraints, or else `fields_derive({})`, which derives it on the plain struct";
    item::keep_sealed_derives(item, advice, faults);
    let mut derives = read::items(std::mem::take(&mut options.fields_derive), faults);
    let derives_default = item::take_derive(&mut derives, "Default").is_some();
    derives.retain(|path| {
        let name = last_name(path);
        !item::STANDARD.contains(&&*name)
            && !item.derives.iter().any(|both| last_name(both) == name)
    });
    let ident = match read::value(options.fields_name.take(), faults) {
        Some(NewName(ident)) => ident,
        None => format_ident!("{}Fields", item.ident.unraw(), span = item.ident.span()),
    };
    FieldsStruct {
        ident,
        derives,
        derives_default,
        attrs: read::items(std::mem::take(&mut options.fields_attr), faults),
    }
}

fn record(
    input: &DeriveInput,
    declared: &Fields,
    options: StructOptions,
    is_sealed: bool,
    faults: &mut Faults,
) -> Record {
    let owner = Owner {
        generics: &input.generics,
        style: read::value(options.rename_all, faults).unwrap_or_default(),
        refusal: (!is_sealed).then_some(field::NOT_UNSEALED),
        omits_none: read::flag(options.omit_none, faults).is_some(),
    };
    let mut names = Names::default();
    let fields = field::named(declared, &owner, &mut names, faults);
    let mut all_rules = Vec::new();
    if is_sealed {
        all_rules = rule::all(&input.attrs, &fields, faults);
    } else {
        for attr in input
            .attrs
            .iter()
            .filter(|attr| attr.path().is_ident("rule"))
        {
            let message = "a rule cannot be enforced on an unsealed struct, whose fields anyone can assign; move those that it names into a sealed struct with `#[field(flatten)]`, or remove `unsealed`";
            faults.add(attr.path(), message);
        }
    }
    let needs_context = |rule: &Rule| matches!(rule.demand, Demand::Context(..));
    let (context_rules, rules) = all_rules.into_iter().partition(needs_context);
    let ignores_extra = read::value(options.extra, faults) == Some(Extra::Ignore);
    if let Some(rest) = fields.iter().find(|field| field.role == Role::Rest)
        && ignores_extra
    {
        faults.add(
            &rest.member,
            "this field keeps the unknown keys, so none is ignored; remove `extra = \"ignore\"`",
        );
    }
    let computed = read::items(options.computed, faults)
        .into_iter()
        .map(|field| computed::computed(field, &owner, &mut names, faults))
        .collect();
    let mut removed = Vec::new();
    for RemovedKey { key, advice } in read::items(options.removed, faults) {
        if names.claim(&key.value(), "`removed`", key.span(), faults) {
            removed.push((key.value(), advice.value()));
        }
    }
    Record {
        computed,
        rules,
        context_rules,
        fields,
        ignores_extra,
        removed,
        env_prefix: read::string(options.env_prefix, faults).unwrap_or_default(),
        refused: Vec::new(),
        tag: None,
    }
}
