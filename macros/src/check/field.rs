//! The named fields of a struct or a variant.

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::{Fields, Generics, Member};

use super::names::Names;
use super::{constraints, item};
use crate::faults::Faults;
use crate::model::{Constraints, Field, Omit, Role, Sample, Source, Step, Via};
use crate::syntax::attrs::{self, Place};
use crate::syntax::options::{Given, Options, Value};
use crate::syntax::rename::Style;

pub const NEEDS_A_TYPE: &str = "cannot be enforced on a variant's field, which anyone can assign; give the field a `#[boundary]` or `#[pattern]` type that has it";

pub struct Owner<'a> {
    pub generics: &'a Generics,
    pub style: Style,
    pub is_sealed: bool,
    pub omits_none: bool,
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
    if let Some(span) = options.flag("skip", faults) {
        return skipped(field, ident, span, options, owner, faults);
    }
    let role = take_role(&mut options, owner, faults);
    let (key, aliases) = match role {
        Role::Plain => names.claim_options(ident, owner.style.field(&name), &mut options, faults),
        _ => (name.clone(), Vec::new()),
    };
    let (mut constraints, mut via) = constraints::take_value(&field.ty, &mut options, faults);
    // The items of a variant's field may have a way, which limits nothing.
    if let Some((span, _)) = constraints
        .steps
        .iter()
        .find(|(_, step)| !owner.is_sealed && limits_items(step))
    {
        faults.at(*span, format!("a constraint on items {NEEDS_A_TYPE}"));
    }
    if role == Role::Rest && !via.is_native() {
        via = Via::Native;
        faults.add(&field.ty, "the entries of `rest` take no `with` or `serde`; give them a `#[boundary]` type that has it");
    }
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
    // A `None` that is left out must be read back as `None`.
    let reads_none = required.is_none()
        && (constraints.default.as_ref())
            .is_none_or(|default| matches!(default.source, Source::Empty));
    let inherited =
        (owner.omits_none && reads_none && role == Role::Plain).then_some(Omit::IfOption);
    let write_only = options.one("write_only", faults);
    let storage = write_only.as_ref().and_then(|given| storage(given, faults));
    let write_only = write_only.map(|given| given.span);
    let omit = take_omit(write_only, reads_none, &mut options, faults).or(inherited);
    // What is never written must not show in an error or in `Debug` either.
    if let Some(span) = write_only {
        constraints.is_sensitive = true;
        constraints.steps.push((span, Step::Flag("sensitive")));
    }
    let read_only = options.flag("read_only", faults);
    if let Some(span) = read_only.filter(|_| write_only.is_some()) {
        faults.at(
            span,
            "a field cannot be both `read_only` and `write_only`; keep one",
        );
    }
    options.finish(faults);
    Field {
        omit,
        storage,
        is_read_only: read_only.is_some(),
        member: Member::Named(ident.clone()),
        typed: item::typed(&field.ty, via, owner.generics),
        description: attrs::description(&field.attrs),
        is_required: required.is_some(),
        name,
        key,
        aliases,
        env,
        constraints,
        role,
    }
}

/// Takes `flatten` or `rest`, and refuses the options that do not suit what the field then is.
fn take_role(options: &mut Options, owner: &Owner<'_>, faults: &mut Faults) -> Role {
    const OF_A_KEY: [&str; 13] = [
        "rename",
        "alias",
        "default",
        "required",
        "example",
        "env",
        "serde",
        "with",
        "lenient",
        "omit_none",
        "omit_default",
        "write_only",
        "read_only",
    ];
    match (
        options.flag("flatten", faults),
        options.flag("rest", faults),
    ) {
        (Some(_), rest) => {
            let why = "does not go with `flatten`; put it on the flattened type's own fields";
            for names in [constraints::NAMES, constraints::NO_LIMITS, &OF_A_KEY] {
                options.forbid(names, why, faults);
            }
            rest.inspect(|&span| {
                faults.at(
                    span,
                    "`rest` and `flatten` do not go together; for a map, keep `rest`",
                )
            });
            Role::Flattened
        }
        (None, Some(span)) => {
            if !owner.is_sealed {
                faults.at(
                    span,
                    "`rest` is for a struct; put the variant's fields in a `#[boundary]` struct",
                );
            }
            options.forbid(
                &OF_A_KEY,
                "does not go with `rest`, which has no key of its own",
                faults,
            );
            if owner.is_sealed {
                Role::Rest
            } else {
                Role::Plain
            }
        }
        (None, None) => {
            if !owner.is_sealed {
                let limits = constraints::NAMES
                    .iter()
                    .filter(|name| !matches!(**name, "each" | "keys"));
                options.forbid(&Vec::from_iter(limits.copied()), NEEDS_A_TYPE, faults);
            }
            Role::Plain
        }
    }
}

fn limits_items(step: &Step) -> bool {
    let limits = |step: &Step| !matches!(step, Step::Each(_) | Step::Keys(_)) || limits_items(step);
    matches!(step, Step::Each(inner) | Step::Keys(inner) if inner.steps.iter().any(|(_, step)| limits(step)))
}

/// What `write_only(..)` says, by the runtime's name for it.
fn storage(write_only: &Given, faults: &mut Faults) -> Option<&'static str> {
    let choice = match &write_only.value {
        Value::Flag => return None,
        Value::List(tokens) => tokens.to_string(),
        Value::Expr(_) => String::new(),
    };
    match &*choice {
        "stored" => Some("Stored"),
        "dropped" => Some("Dropped"),
        _ => {
            let forms = "write `write_only`, `write_only(stored)` or `write_only(dropped)`";
            write_only.fault(faults, forms);
            None
        }
    }
}

fn take_omit(
    write_only: Option<Span>,
    reads_none: bool,
    options: &mut Options,
    faults: &mut Faults,
) -> Option<Omit> {
    let given = [
        (options.flag("omit_none", faults), "omit_none", "None"),
        (
            options.flag("omit_default", faults),
            "omit_default",
            "Default",
        ),
        (write_only, "write_only", "Always"),
    ];
    let given = given.map(|(span, option, name)| Some((span?, option, name)));
    let mut given = given.into_iter().flatten();
    let (span, option, name) = given.next()?;
    for (span, other, _) in given {
        faults.at(
            span,
            format!("`{option}` and `{other}` both say when the field is left out; keep one"),
        );
    }
    if option == "omit_none" && !reads_none {
        faults.at(span, "a `None` that is left out would not be read back, as this field is `required` or has a default; remove that, or `omit_none`");
    }
    Some(Omit::Own(span, name))
}

/// A field that is never on the wire, and so has no key and no options but its default.
fn skipped(
    field: &syn::Field,
    ident: &syn::Ident,
    span: Span,
    mut options: Options,
    owner: &Owner<'_>,
    faults: &mut Faults,
) -> Field {
    let default = constraints::take_rust_default(&mut options, faults).unwrap_or_else(|| {
        faults.at(
            span,
            "a field that is never read needs a default; add `default` or `default = ..`",
        );
        let source = Source::Expression(Box::new(syn::parse_quote!(::core::unreachable!())));
        Sample { span, source }
    });
    let sensitive = options.flag("sensitive", faults);
    for given in options.into_given() {
        given.fault(
            faults,
            format!(
                "`{}` does not go with `skip`, as the field is never on the wire",
                given.name
            ),
        );
    }
    let name = ident.unraw().to_string();
    Field {
        member: Member::Named(ident.clone()),
        key: name.clone(),
        name,
        aliases: Vec::new(),
        env: Vec::new(),
        typed: item::typed(&field.ty, Via::Skipped, owner.generics),
        description: attrs::description(&field.attrs),
        constraints: Constraints {
            steps: sensitive
                .map(|span| (span, Step::Flag("sensitive")))
                .into_iter()
                .collect(),
            is_sensitive: sensitive.is_some(),
            default: Some(default),
            ..Constraints::default()
        },
        is_required: false,
        role: Role::Skipped,
        omit: None,
        storage: None,
        is_read_only: false,
    }
}

/// The field as it is to be declared.
pub fn plain(field: &syn::Field) -> syn::Field {
    let mut field = field.clone();
    field.attrs.retain(attrs::stays);
    field
}
