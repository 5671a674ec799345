//! Tells other derives what the wire holds.
//!
//! ts-rs, utoipa and specta read `#[serde(..)]`, and would describe a type by its Rust names if
//! they found none. So a type with such a derive gets the serde attributes that say what ours do.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Fields, Path, parse_quote};

use super::item;
use crate::faults::Faults;
use crate::model::{
    ClosedEnum, Field, Item, Newtype, Omit, Payload, Record, Role, Source, Structure, Tag, Tagging,
    Union, Via,
};
use crate::runtime::Runtime;
use crate::syntax::{last_name, mentions};

/// The words in `#[ts(..)]` and its like with which users describe something themselves.
const OVERRIDES: [&str; 7] = [
    "as",
    "type",
    "value_type",
    "with",
    "schema_with",
    "repr",
    "skip",
];

pub fn structure(model: &mut Structure, rt: &Runtime, faults: &mut Faults) {
    let item = &mut model.item;
    let mut derives = item.derives.clone();
    let holder = match &mut model.fields_struct {
        Some(fields) => {
            // With serde's own derives it has a form of its own, in which users may have stored it.
            let is_serde = |path| matches!(&*last_name(path), "Serialize" | "Deserialize");
            let is_described = derives.iter().any(|path| adapter_for(path).is_some());
            if fields.derives.iter().any(is_serde) && !is_described {
                return;
            }
            let ident = &fields.ident;
            let arguments = item.generics.split_for_impl().1.to_token_stream();
            describe_as(item, quote!(#ident #arguments));
            derives.extend(fields.derives.clone());
            &mut fields.derives
        }
        None => &mut item.derives,
    };
    if let Some(mut mirror) = Mirror::of(&derives, faults) {
        mirror.record(&model.record, &mut model.declared);
        if !model.record.computed.is_empty() {
            mirror.refuse("a `computed` field", &item.attrs);
        }
        holder.push(reader(rt));
    }
}

pub fn newtype(model: &mut Newtype, faults: &mut Faults) {
    let item = &mut model.item;
    let Some(mut mirror) = Mirror::of(&item.derives, faults) else {
        return;
    };
    if let Some(declared) = &model.unsealed {
        mirror.via(&model.inner.via, &declared.attrs, &item.attrs);
    } else {
        mirror.via(&model.inner.via, &[], &item.attrs);
        describe_as(item, model.inner.ty.to_token_stream());
    }
}

pub fn closed_enum(model: &mut ClosedEnum, rt: &Runtime, faults: &mut Faults) {
    let item = &mut model.item;
    let Some(mut mirror) = Mirror::of(&item.derives, faults) else {
        return;
    };
    if model.is_integer {
        mirror.refuse("that the wire holds integers", &item.attrs);
    }
    for (tag, declared) in model.tags.iter().zip(&mut model.declared) {
        mirror.tag(tag, declared);
    }
    item.derives.push(reader(rt));
}

pub fn union(model: &mut Union, rt: &Runtime, faults: &mut Faults) {
    let item = &mut model.item;
    let Some(mut mirror) = Mirror::of(&item.derives, faults) else {
        return;
    };
    if model.variants.iter().any(|one| one.tag.value.is_some()) {
        mirror.refuse("a tag that is no text", &item.attrs);
    }
    match &model.tagging {
        Tagging::External => {}
        Tagging::Internal { tag } => add(&mut item.attrs, quote!(tag = #tag)),
        Tagging::Adjacent { tag, content } => {
            add(&mut item.attrs, quote!(tag = #tag, content = #content));
        }
        Tagging::Untagged => add(&mut item.attrs, quote!(untagged)),
    }
    for (variant, declared) in model.variants.iter().zip(&mut model.declared) {
        mirror.tag(&variant.tag, declared);
        if let (Payload::Record(record), Fields::Named(_)) = (&variant.payload, &declared.fields) {
            mirror.record(record, &mut declared.fields);
        }
    }
    item.derives.push(reader(rt));
}

/// Has ts-rs describe a sealed type as what it holds, which the derive cannot see.
pub fn describe_as(item: &mut Item, contents: TokenStream) {
    if item.derives.iter().any(|path| last_name(path) == "TS") && !is_overridden(&item.attrs) {
        let contents = contents.to_string();
        item.attrs.push(parse_quote!(#[ts(as = #contents)]));
    }
}

/// The empty derive without which `#[serde(..)]` is an unknown attribute.
fn reader(rt: &Runtime) -> Path {
    parse_quote!(#rt::ReadsSerdeAttributes)
}

/// Each option gets an attribute of its own, since ts-rs drops a whole one that it cannot read.
fn add(attrs: &mut Vec<Attribute>, option: TokenStream) {
    attrs.push(parse_quote!(#[serde(#option)]));
}

fn is_overridden(attrs: &[Attribute]) -> bool {
    let helpers = ["ts", "schema", "param", "specta", "tsify"];
    let is_override = |word: &syn::Ident| OVERRIDES.iter().any(|known| word == known);
    attrs.iter().any(|attr| {
        helpers.iter().any(|name| attr.path().is_ident(name))
            && mentions(attr.to_token_stream(), &is_override)
    })
}

/// What to use in place of a derive, if that is known to describe the wire.
fn adapter_for(derive: &Path) -> Option<&'static str> {
    let is_specta = derive.segments.iter().any(|part| part.ident == "specta");
    match &*last_name(derive) {
        "ToSchema" | "IntoParams" => {
            Some("`impls(typefence_utoipa)`, from the crate typefence-utoipa")
        }
        name if is_specta || matches!(name, "TS" | "Tsify") => {
            Some("the crate typefence-typescript")
        }
        _ => None,
    }
}

struct Mirror<'a> {
    /// The derives that are known to describe the wire.
    describers: Vec<Path>,
    /// Whether a derive, such as serde's own, calls the functions that an attribute implies.
    is_run: bool,
    faults: &'a mut Faults,
}

impl<'a> Mirror<'a> {
    /// Gives `None` if no derive could read the attributes.
    fn of(derives: &[Path], faults: &'a mut Faults) -> Option<Self> {
        let names: Vec<_> = derives.iter().map(last_name).collect();
        let is_other = |name: &String| !item::is_standard(name) && name != "Default";
        let runs = |name: &String| matches!(&**name, "Serialize" | "Deserialize" | "JsonSchema");
        let describers = derives.iter().filter(|path| adapter_for(path).is_some());
        names.iter().any(is_other).then(|| Self {
            describers: describers.cloned().collect(),
            is_run: names.iter().any(runs),
            faults,
        })
    }

    /// Refuses each derive that would describe `what` wrongly, unless `attrs` describe it by hand.
    fn refuse(&mut self, what: &str, attrs: &[Attribute]) {
        if is_overridden(attrs) {
            return;
        }
        for derive in self.describers.drain(..) {
            let name = last_name(&derive);
            let adapter = adapter_for(&derive).unwrap_or_default();
            let message = format!(
                "`{name}` cannot see {what}, and would describe this type wrongly; use {adapter}"
            );
            self.faults.add(derive, message);
        }
    }

    fn tag(&mut self, tag: &Tag, declared: &mut syn::Variant) {
        let name = &tag.name;
        if tag.ident.unraw() != name {
            add(&mut declared.attrs, quote!(rename = #name));
        }
        if tag.is_other && !declared.fields.is_empty() {
            self.refuse("an `other` variant that holds a value", &declared.attrs);
        }
    }

    fn record(&mut self, record: &Record, declared: &mut Fields) {
        for (field, declared) in record.fields.iter().zip(declared) {
            self.via(&field.typed.via, &declared.attrs, &[]);
            for option in self.options_of(field) {
                add(&mut declared.attrs, option);
            }
        }
    }

    /// `outer` holds the attributes of a newtype, which may describe its field.
    fn via(&mut self, via: &Via, attrs: &[Attribute], outer: &[Attribute]) {
        if via.changes_the_form() {
            self.refuse("what a codec or a module writes", &[attrs, outer].concat());
        }
    }

    fn options_of(&self, field: &Field) -> Vec<TokenStream> {
        let key = &field.key;
        let default = field.constraints.default.as_ref();
        // serde has no way to give a value, so any other default is stated only as a fact.
        let has_default =
            default.is_some_and(|it| !self.is_run || matches!(it.source, Source::Empty));
        match field.role {
            Role::Flattened | Role::Rest => return vec![quote!(flatten)],
            Role::Skipped => return Vec::from_iter(has_default.then(|| quote!(skip))),
            Role::Plain => {}
        }
        let mut options = Vec::new();
        options.extend((*key != field.name).then(|| quote!(rename = #key)));
        options.extend(has_default.then(|| quote!(default)));
        if self.is_run {
            options.extend(field.aliases.iter().map(|alias| quote!(alias = #alias)));
        }
        let is_option = crate::syntax::type_name(&field.typed.ty).is_some_and(|it| it == "Option");
        options.extend(match field.omit {
            Some(Omit::IfNone(_) | Omit::IfOption) if is_option => Some(quote!(
                skip_serializing_if = "::core::option::Option::is_none"
            )),
            Some(Omit::IfDefault(_)) if !self.is_run => {
                Some(quote!(skip_serializing_if = "is_default"))
            }
            Some(Omit::Always(_)) => Some(quote!(skip_serializing)),
            _ => None,
        });
        options
    }
}
