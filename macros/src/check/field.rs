//! The named fields of a struct or a variant.

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::{Fields, Generics, Member};

use super::names::Names;
use super::{constraints, item};
use crate::faults::Faults;
use crate::model::{Constraint, Constraints, Field, Omit, Role, Sample, Source, Via};
use crate::options::attributes::{FieldOptions, SkippedFieldOptions};
use crate::options::constraints::{LIMITS, NON_LIMITS, OF_VALUES};
use crate::options::values::WriteOnly;
use crate::options::{self, OptionList, read};
use crate::syntax::attrs::{self, Place};
use crate::syntax::rename::Style;

/// Why a constraint cannot go on a variant's field. It follows the name of the option.
pub const NOT_ON_A_VARIANT: &str = "cannot be enforced on a variant's field, which anyone can assign; give the field a `#[boundary]` or `#[pattern]` type that has it";
/// The same for an unsealed struct or newtype.
pub const NOT_UNSEALED: &str = "cannot be enforced on an unsealed type, whose fields anyone can assign; give the field a `#[boundary]` or `#[pattern]` type that has it, or remove `unsealed`";

/// What a field needs to know of its struct or enum.
pub struct Owner<'a> {
    pub generics: &'a Generics,
    pub style: Style,
    /// Why its fields take no constraints, unless it is sealed.
    pub refusal: Option<&'static str>,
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
    let fields: Vec<_> = named
        .map(|(field, ident)| named_field(field, ident, owner, names, faults))
        .collect();
    for second in fields
        .iter()
        .filter(|field| field.role == Role::Rest)
        .skip(1)
    {
        faults.add(
            &second.member,
            "only one field can keep the keys that no other takes; remove `rest` from this one",
        );
    }
    fields
}

fn named_field(
    field: &syn::Field,
    ident: &syn::Ident,
    owner: &Owner<'_>,
    names: &mut Names,
    faults: &mut Faults,
) -> Field {
    attrs::check_placement(&field.attrs, Place::FIELD, faults);
    let mut list = OptionList::of_attributes(&field.attrs, "field", faults);
    if list.has("skip") {
        return skipped(field, ident, list, owner, faults);
    }
    forbid_unsuited(&mut list, owner, faults);
    let options: FieldOptions = options::parse(list, faults);

    let flatten = read::flag(options.flatten, faults);
    let rest = read::flag(options.rest, faults);
    let role = role(flatten, rest, faults);
    let name = ident.unraw().to_string();
    let key = if role == Role::Plain {
        let rename = read::text(options.rename, faults);
        names.claim_name(ident, owner.style.field(&name), rename, faults)
    } else {
        name.clone()
    };
    let aliases = names.claim_aliases(ident, read::texts(options.alias, faults), faults);

    let (mut constraints, mut via) = constraints::of_value(&field.ty, options.value, faults);
    if let Some(why) = owner.refusal {
        refuse_limits_on_items(&constraints, why, faults);
    }
    if role == Role::Rest && !via.is_native() {
        via = Via::Native;
        faults.add(&field.ty, "the entries of `rest` take no `with` or `serde`; give them a `#[boundary]` type that has it");
    }
    let mut required = read::flag(options.required, faults);
    if let Some(span) = required.take_if(|_| constraints.default.is_some()) {
        faults.at(
            span,
            "a field with a default is not required; remove `required` or `default`",
        );
    }
    let env = read::texts(options.env, faults);

    // A `None` that is left out must be read back as `None`.
    let default = constraints.default.as_ref();
    let reads_none =
        required.is_none() && default.is_none_or(|default| matches!(default.source, Source::Empty));
    let write_only = options.write_only.as_ref().map(|given| given.span);
    let storage = read::value(options.write_only, faults).and_then(|WriteOnly(storage)| storage);
    let omits = [
        read::flag(options.omit_none, faults).map(Omit::IfNone),
        read::flag(options.omit_default, faults).map(Omit::IfDefault),
        write_only.map(Omit::Always),
    ];
    let inherits_omit = owner.omits_none && reads_none && role == Role::Plain;
    let omit = only_omit(omits, faults).or(inherits_omit.then_some(Omit::IfOption));
    if let Some(Omit::IfNone(span)) = omit.filter(|_| !reads_none) {
        let message = "a `None` that is left out would not be read back, as this field is `required` or has a default; remove that, or `omit_none`";
        faults.at(span, message);
    }
    // What is never written must not show in an error or in `Debug` either.
    if let Some(span) = write_only {
        constraints.mark_sensitive(span);
    }
    let read_only = read::flag(options.read_only, faults);
    if let Some(span) = read_only.filter(|_| write_only.is_some()) {
        faults.at(
            span,
            "a field cannot be both `read_only` and `write_only`; keep one",
        );
    }

    Field {
        omit,
        storage,
        is_read_only: read_only.is_some(),
        member: Member::Named(ident.clone()),
        typed: item::typed(&field.ty, via, owner.generics),
        description: attrs::description(&field.attrs),
        deprecation: attrs::deprecation(&field.attrs),
        is_required: required.is_some(),
        name,
        key,
        aliases,
        env: env.iter().map(syn::LitStr::value).collect(),
        constraints,
        role,
    }
}

/// Refuses the options that do not suit a flattened field, a `rest` field or one that anyone can assign.
fn forbid_unsuited(list: &mut OptionList, owner: &Owner<'_>, faults: &mut Faults) {
    const OF_A_KEY: &[&str] = &[
        "rename",
        "alias",
        "required",
        "env",
        "omit_none",
        "omit_default",
        "write_only",
        "read_only",
    ];
    if list.has("flatten") {
        let why = "does not go with `flatten`; put it on the flattened type's own fields";
        for names in [LIMITS, NON_LIMITS, OF_VALUES, OF_A_KEY] {
            list.forbid(names, why, faults);
        }
    } else if list.has("rest") {
        let why = "does not go with `rest`, which has no key of its own";
        for names in [OF_VALUES, OF_A_KEY] {
            list.forbid(names, why, faults);
        }
    }
    if let Some(why) = owner.refusal {
        forbid_limits(list, why, faults);
    }
}

/// Refuses the options that limit a value. `each(..)` may hold only a codec, so it stays for now.
pub fn forbid_limits(list: &mut OptionList, why: &str, faults: &mut Faults) {
    let is_limit = |name: &str| LIMITS.contains(&name) && !matches!(name, "each" | "keys");
    list.forbid_if(is_limit, why, faults);
}

pub fn refuse_limits_on_items(constraints: &Constraints, why: &str, faults: &mut Faults) {
    if let Some((span, _)) = constraints.list.iter().find(|(_, one)| limits_items(one)) {
        faults.at(*span, format!("a constraint on items {why}"));
    }
}

fn role(flatten: Option<Span>, rest: Option<Span>, faults: &mut Faults) -> Role {
    match (flatten, rest) {
        (None, None) => Role::Plain,
        (Some(_), None) => Role::Flattened,
        (None, Some(_)) => Role::Rest,
        (Some(_), Some(span)) => {
            let message = "`rest` and `flatten` do not go together; for a map, keep `rest`";
            faults.at(span, message);
            Role::Flattened
        }
    }
}

/// Whether this is an `each(..)` or a `keys(..)` with a constraint in it, at any depth.
fn limits_items(constraint: &Constraint) -> bool {
    let (Constraint::Each(inner) | Constraint::Keys(inner)) = constraint else {
        return false;
    };
    inner.list.iter().any(|(_, constraint)| match constraint {
        Constraint::Each(_) | Constraint::Keys(_) => limits_items(constraint),
        _ => true,
    })
}

/// The first of the options that leave a field out. Any other is a fault.
fn only_omit(given: [Option<Omit>; 3], faults: &mut Faults) -> Option<Omit> {
    let name = |omit| match omit {
        Omit::IfNone(_) | Omit::IfOption => "omit_none",
        Omit::IfDefault(_) => "omit_default",
        Omit::Always(_) => "write_only",
    };
    let mut given = given.into_iter().flatten();
    let first = given.next()?;
    for other in given {
        if let Omit::IfDefault(span) | Omit::Always(span) = other {
            let message = format!(
                "`{}` and `{}` both say when the field is left out; keep one",
                name(first),
                name(other)
            );
            faults.at(span, message);
        }
    }
    Some(first)
}

/// A field that is never on the wire, and so has no key and few options.
fn skipped(
    field: &syn::Field,
    ident: &syn::Ident,
    mut list: OptionList,
    owner: &Owner<'_>,
    faults: &mut Faults,
) -> Field {
    let why = "does not go with `skip`, as the field is never on the wire";
    list.forbid_if(
        |name| !matches!(name, "skip" | "default" | "sensitive"),
        why,
        faults,
    );
    let options: SkippedFieldOptions = options::parse(list, faults);

    let span = read::flag(options.skip, faults).unwrap_or(ident.span());
    let default = match read::spanned(options.default, faults) {
        Some((span, default)) => constraints::skipped_default(span, default),
        None => {
            let message =
                "a field that is never read needs a default; add `default` or `default = ..`";
            faults.at(span, message);
            let source = Source::Expression(syn::parse_quote!(::core::unreachable!()));
            Sample { span, source }
        }
    };
    let mut constraints = Constraints {
        default: Some(default),
        ..Constraints::default()
    };
    if let Some(span) = read::flag(options.sensitive, faults) {
        constraints.mark_sensitive(span);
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
        deprecation: attrs::deprecation(&field.attrs),
        constraints,
        is_required: false,
        role: Role::Skipped,
        omit: None,
        storage: None,
        is_read_only: false,
    }
}

/// The fields without our attributes.
pub fn declared(fields: &Fields) -> Fields {
    let mut fields = fields.clone();
    for field in &mut fields {
        field.attrs.retain(attrs::is_kept);
    }
    fields
}
