//! `#[boundary]` on a struct with named fields.

use syn::{DeriveInput, Fields, Path};

use super::field::{self, Owner};
use super::names::Names;
use super::{constraints, item, rule};
use crate::faults::Faults;
use crate::model::{Record, Structure};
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
    let record = Record {
        rules: rule::all(&input.attrs, &fields, faults),
        fields,
        ignores_extra: item::ignores_extra(&mut options, faults),
        removed: removed(&mut options, &mut names, faults),
        env_prefix: options
            .text("env_prefix", faults)
            .map(|prefix| prefix.value())
            .unwrap_or_default(),
        tag: None,
    };
    if let Some(span) = default.take_if(|_| !record.rules.is_empty()) {
        let message = "`Default` cannot be derived, as rules can only be checked at run time; call `new` with `…Fields::new()`";
        faults.at(span, message);
    }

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
    options.finish(faults);
    Structure {
        item,
        record,
        declared: declared.iter().map(field::plain).collect(),
        fields_derives,
        default,
        fields_default,
    }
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
