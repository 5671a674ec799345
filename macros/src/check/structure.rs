//! `#[boundary]` on a struct with named fields.

use syn::{DeriveInput, Fields, Path};

use super::field::{self, Owner};
use super::names::Names;
use super::{computed, constraints, item, partial, rule};
use crate::faults::Faults;
use crate::model::{Demand, Record, Role, Rule, Structure};
use crate::runtime::Runtime;
use crate::syntax::attrs::{Place, derive_name};
use crate::syntax::options::Options;
use crate::syntax::rename::Style;

const PLACE: Place = Place {
    takes: "rule",
    options_in: "boundary",
};

pub fn structure(
    input: &DeriveInput,
    declared: &Fields,
    mut options: Options,
    rt: &Runtime,
    faults: &mut Faults,
) -> Structure {
    let mut item = item::item(input, PLACE, &mut options, faults);
    let mut default = item::take_derive(&mut item.derives, "Default");
    let advice = "put `fields_derive({})` in `#[boundary(..)]` to derive it on the plain struct";
    item::keep_sealed_derives(&mut item, advice, faults);

    let owner = Owner {
        generics: &input.generics,
        style: Style::take(&mut options, "rename_all", faults),
        is_sealed: true,
        omits_none: options.flag("omit_none", faults).is_some(),
    };
    let mut names = Names::default();
    let fields = field::named(declared, &owner, &mut names, faults);
    let needs_context = |rule: &Rule| matches!(rule.demand, Demand::Context(..));
    let (context_rules, rules) = rule::all(&input.attrs, &fields, faults)
        .into_iter()
        .partition(needs_context);
    let ignores_extra = item::ignores_extra(&mut options, faults);
    let mut keepers = fields.iter().filter(|field| field.role == Role::Rest);
    if let Some(first) = keepers.next().filter(|_| ignores_extra) {
        faults.add(
            &first.member,
            "this field keeps the unknown keys, so none is ignored; remove `extra = \"ignore\"`",
        );
    }
    for second in keepers {
        faults.add(
            &second.member,
            "only one field can keep the keys that no other takes; remove `rest` from this one",
        );
    }
    let record = Record {
        computed: computed::all(&mut options, &owner, &mut names, faults),
        rules,
        context_rules,
        fields,
        ignores_extra,
        removed: removed(&mut options, &mut names, faults),
        env_prefix: options
            .text("env_prefix", faults)
            .map(|prefix| prefix.value())
            .unwrap_or_default(),
        refused: Vec::new(),
        tag: None,
    };
    if let Some(span) = default.take_if(|_| !record.rules.is_empty()) {
        let message = "`Default` cannot be derived, as rules can only be checked at run time; call `new` with `…Fields::new()`";
        faults.at(span, message);
    }
    item.derives_default = default.is_some();

    let fields_derives = options.all("fields_derive");
    let mut fields_derives: Vec<Path> = fields_derives
        .iter()
        .flat_map(|given| given.list(faults))
        .collect();
    let fields_default = item::take_derive(&mut fields_derives, "Default").is_some();
    fields_derives.retain(|path| {
        let name = derive_name(path);
        !item::STANDARD.contains(&&*name)
            && !item.derives.iter().any(|both| derive_name(both) == name)
    });

    options.forbid(
        &["check"],
        "is for one value; across fields, use `#[rule(with = function)]`",
        faults,
    );
    options.forbid(
        constraints::NAMES,
        "goes on a field, in `#[field(..)]`",
        faults,
    );
    options.forbid(
        constraints::NO_LIMITS,
        "goes on a field, in `#[field(..)]`",
        faults,
    );
    options.forbid(&["tag", "content", "untagged"], "is for an enum", faults);
    let is_partial = options.flag("partial", faults).is_some();
    options.finish(faults);
    let mut structure = Structure {
        item,
        record,
        declared: declared.iter().map(field::plain).collect(),
        fields_derives,
        default,
        fields_default,
        partial: None,
    };
    structure.partial = is_partial.then(|| partial::of(&structure, rt).into());
    structure
}

fn removed(options: &mut Options, names: &mut Names, faults: &mut Faults) -> Vec<(String, String)> {
    let mut removed = Vec::new();
    for list in options.all("removed") {
        for given in list.options(faults).into_given() {
            if let Some(advice) = given.text(faults)
                && names.claim(&given.name, "`removed`", given.span, faults)
            {
                removed.push((given.name, advice.value()));
            }
        }
    }
    removed
}
