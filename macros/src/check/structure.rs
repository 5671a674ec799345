//! `#[boundary]` on a struct with named fields.

use syn::{DeriveInput, Fields};

use super::field::{self, Owner};
use super::names::Names;
use super::{computed, item, partial, rule};
use crate::faults::Faults;
use crate::model::{Demand, Record, Role, Rule, Structure};
use crate::options::attributes::StructOptions;
use crate::options::constraints::{LIMITS, NON_LIMITS};
use crate::options::values::{Extra, RemovedKey};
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
    let why = "is for one value; across fields, use `#[rule(with = function)]`";
    list.forbid(&["check"], why, faults);
    for names in [LIMITS, NON_LIMITS] {
        list.forbid(names, "goes on a field, in `#[field(..)]`", faults);
    }
    list.forbid(&["tag", "content", "untagged"], "is for an enum", faults);
    let options = options::parse(list, faults);
    let (mut item, options) = item::item::<StructOptions>(input, Place::STRUCT, options, faults);

    let mut default = item::take_derive(&mut item.derives, "Default");
    let advice = "put `fields_derive({})` in `#[boundary(..)]` to derive it on the plain struct";
    item::keep_sealed_derives(&mut item, advice, faults);

    let owner = Owner {
        generics: &input.generics,
        style: read::value(options.rename_all, faults).unwrap_or_default(),
        is_sealed: true,
        omits_none: read::flag(options.omit_none, faults).is_some(),
    };
    let mut names = Names::default();
    let fields = field::named(declared, &owner, &mut names, faults);
    let needs_context = |rule: &Rule| matches!(rule.demand, Demand::Context(..));
    let (context_rules, rules) = rule::all(&input.attrs, &fields, faults)
        .into_iter()
        .partition(needs_context);
    let ignores_extra = read::value(options.extra, faults) == Some(Extra::Ignore);
    let mut rest_fields = fields.iter().filter(|field| field.role == Role::Rest);
    if let Some(first) = rest_fields.next().filter(|_| ignores_extra) {
        faults.add(
            &first.member,
            "this field keeps the unknown keys, so none is ignored; remove `extra = \"ignore\"`",
        );
    }
    for second in rest_fields {
        faults.add(
            &second.member,
            "only one field can keep the keys that no other takes; remove `rest` from this one",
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
    let record = Record {
        computed,
        rules,
        context_rules,
        fields,
        ignores_extra,
        removed,
        env_prefix: read::string(options.env_prefix, faults).unwrap_or_default(),
        refused: Vec::new(),
        tag: None,
    };
    if let Some(span) = default.take_if(|_| !record.rules.is_empty()) {
        let message = "`Default` cannot be derived, as rules can only be checked at run time; call `new` with `…Fields::new()`";
        faults.at(span, message);
    }
    item.derives_default = default.is_some();

    let mut fields_derives = read::items(options.fields_derive, faults);
    let fields_default = item::take_derive(&mut fields_derives, "Default").is_some();
    fields_derives.retain(|path| {
        let name = last_name(path);
        !item::STANDARD.contains(&&*name)
            && !item.derives.iter().any(|both| last_name(both) == name)
    });

    let is_partial = read::flag(options.partial, faults).is_some();

    let mut structure = Structure {
        item,
        record,
        declared: declared.iter().map(field::declared).collect(),
        fields_derives,
        default,
        fields_default,
        partial: None,
    };
    structure.partial = is_partial.then(|| partial::of(&structure, rt).into());
    structure
}
