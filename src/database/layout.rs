//! The keys that an object of a type has, and the type of each.
//!
//! Flattening puts the keys of several declarations in one object, and the object's own tags then
//! decide which of them it has. The object may be a row, or JSON inside a column.

use std::any::TypeId;

use serde_json::Value;

use crate::model::{self, Field, Kind, Tagging, Type, Variant};

/// What a layout needs to know of one object.
pub(super) trait Object {
    /// Whether the key is there, and is not null.
    fn is_set(&self, key: &str) -> bool;

    /// The value of a tag, or null.
    fn tag(&self, key: &str, ty: Type) -> Value;
}

/// A key that a declaration names.
#[derive(Clone, Copy)]
pub(super) struct DeclaredKey {
    pub(super) key: &'static str,
    pub(super) ty: Type,
    /// The field, unless the key holds a tag or the payload of a variant.
    pub(super) field: Option<Field>,
}

impl DeclaredKey {
    fn new(key: &'static str, ty: Type) -> Self {
        Self {
            key,
            ty,
            field: None,
        }
    }

    fn of(field: Field) -> Self {
        Self {
            key: field.key(),
            ty: field.ty(),
            field: Some(field),
        }
    }
}

/// The type of a key on which the variants of an untagged enum differ. Like any untagged enum, it
/// is read as it is stored, and as JSON if it looks like an object or a list.
#[crate::boundary(untagged, crate = crate)]
enum Uncertain {
    Any(Value),
}

/// Every key that an object of the type may have, once for each variant that has it.
pub(super) fn declared(ty: Type) -> Vec<DeclaredKey> {
    let mut members = Vec::new();
    add_declared(ty, &mut members, &mut Vec::new());
    members
}

fn add_declared(ty: Type, members: &mut Vec<DeclaredKey>, seen: &mut Vec<TypeId>) {
    // An untagged enum may hold itself.
    if let (Some(Tagging::Untagged), Some(id)) = (ty.tagging(), ty.id()) {
        if seen.contains(&id) {
            return;
        }
        seen.push(id);
    }
    members.extend(ty.wire_fields().chain(ty.computed()).map(DeclaredKey::of));
    for field in ty.flattened_enums() {
        add_declared(field.ty(), members, seen);
    }
    members.extend(tag_of(ty));
    for variant in ty.variants() {
        match (ty.tagging(), variant.payload()) {
            (Some(Tagging::External), payload) if !variant.is_other() => {
                members.push(DeclaredKey::new(
                    variant.name(),
                    payload.unwrap_or(model::of::<()>()),
                ));
            }
            (_, None) => {}
            _ if variant.is_other() => {}
            (Some(Tagging::Adjacent { content, .. }), Some(payload)) => {
                members.push(DeclaredKey::new(content, payload));
            }
            (_, Some(payload)) => add_declared(payload, members, seen),
        }
    }
}

fn tag_of(ty: Type) -> Option<DeclaredKey> {
    let (Tagging::Internal { tag, .. } | Tagging::Adjacent { tag, .. }) = ty.tagging()? else {
        return None;
    };
    Some(DeclaredKey::new(tag, ty.member(tag)?))
}

/// The keys that one object has.
#[derive(Default)]
pub(super) struct ObjectKeys {
    members: Vec<DeclaredKey>,
    /// The type of any other key, if a map, a `rest` field or an `other` variant keeps it.
    pub(super) rest: Option<Type>,
}

impl ObjectKeys {
    pub(super) fn of(ty: Type, object: &dyn Object) -> Self {
        let mut layout = Self::default();
        layout.add(ty, object, &[]);
        layout
    }

    pub(super) fn member(&self, key: &str) -> Option<DeclaredKey> {
        self.members
            .iter()
            .copied()
            .find(|member| member.key == key)
    }

    pub(super) fn type_of(&self, key: &str) -> Option<Type> {
        self.member(key).map(|member| member.ty).or(self.rest)
    }

    /// `outer` lists the untagged enums that are being expanded for this same object, which ends
    /// the recursion.
    fn add(&mut self, ty: Type, object: &dyn Object, outer: &[Option<TypeId>]) {
        match (ty.kind(), ty.tagging()) {
            (Kind::Struct, _) => self.add_fields(ty, object, outer),
            (Kind::Map, _) => self.rest = ty.item(),
            (Kind::Any | Kind::Serde, _) => self.rest = Some(model::of::<Uncertain>()),
            (_, Some(Tagging::Untagged)) => self.add_untagged(ty, object, outer),
            (_, Some(Tagging::External)) => {
                let named = ty
                    .variants()
                    .filter(|variant| object.is_set(variant.name()));
                let member =
                    |variant: Variant| Some(DeclaredKey::new(variant.name(), variant.payload()?));
                self.members.extend(named.filter_map(member));
            }
            _ => self.add_tagged(ty, object, outer),
        }
    }

    fn add_fields(&mut self, ty: Type, object: &dyn Object, outer: &[Option<TypeId>]) {
        // A `LEFT JOIN` that finds nothing leaves every column of a flattened `Option` NULL.
        let is_none = |ty: Type| {
            ty.is_optional() && !declared(ty).iter().any(|member| object.is_set(member.key))
        };
        for field in ty.fields() {
            if field.is_rest() {
                self.rest = field.ty().item().map(as_stored);
            } else if !field.is_flattened() {
                self.members.push(DeclaredKey::of(field));
            } else if !is_none(field.ty()) {
                self.add(field.ty(), object, outer);
            }
        }
        let computed = ty.computed().filter(|field| object.is_set(field.key()));
        self.members.extend(computed.map(DeclaredKey::of));
    }

    fn add_tagged(&mut self, ty: Type, object: &dyn Object, outer: &[Option<TypeId>]) {
        let Some(tag) = tag_of(ty) else {
            return;
        };
        // A NULL tag is left out, which chooses the default variant.
        self.members.extend(object.is_set(tag.key).then_some(tag));
        let Some(variant) = ty.variant_for(&object.tag(tag.key, tag.ty)) else {
            return;
        };
        match (ty.tagging(), variant.payload()) {
            (_, Some(whole)) if variant.is_other() => {
                if whole.kind() == Kind::Any {
                    self.rest = Some(as_stored(whole));
                }
            }
            (Some(Tagging::Adjacent { content, .. }), Some(payload)) => {
                self.members.push(DeclaredKey::new(content, payload));
            }
            (_, Some(payload)) => self.add(payload, object, outer),
            (_, None) => {}
        }
    }

    /// Only the parser can choose the variant. So a key has a type only where all variants that
    /// fit the object's keys agree, and no text is changed for the sake of another variant.
    fn add_untagged(&mut self, ty: Type, object: &dyn Object, outer: &[Option<TypeId>]) {
        if outer.contains(&ty.id()) {
            return;
        }
        let outer = [outer, &[ty.id()]].concat();
        let mut set = declared(ty);
        set.retain(|member| object.is_set(member.key));

        let mut fitting = Vec::new();
        let mut others = Vec::new();
        for payload in ty.variants().filter_map(Variant::payload) {
            let mut layout = Self::default();
            layout.add(payload, object, &outer);
            let takes_all = ty.ignores_extra()
                || payload.ignores_extra()
                || set
                    .iter()
                    .all(|member| layout.type_of(member.key).is_some());
            if takes_all && layout.has_required_fields(object) {
                fitting.push(layout);
            } else {
                others.push(layout);
            }
        }
        // With no variant that fits, the parser still needs the values, to say what is wrong.
        let variants = if fitting.is_empty() { others } else { fitting };

        for member in variants.iter().flat_map(|layout| &layout.members) {
            let is_in_all = || {
                variants
                    .iter()
                    .all(|layout| layout.type_of(member.key).is_some())
            };
            if self.member(member.key).is_none() && (object.is_set(member.key) || is_in_all()) {
                let types = variants
                    .iter()
                    .filter_map(|layout| layout.type_of(member.key));
                self.members
                    .extend(common_type(types).map(|ty| DeclaredKey { ty, ..*member }));
            }
        }
        self.rest = common_type(variants.iter().filter_map(|layout| layout.rest));
    }

    fn has_required_fields(&self, object: &dyn Object) -> bool {
        let needs_value = |field: &Field| field.is_required() && !field.ty().is_nullable();
        let fields = self.members.iter().filter_map(|member| member.field);
        fields
            .filter(needs_value)
            .all(|field| object.is_set(field.key()))
    }
}

/// Nothing says that the text of an undeclared column is JSON, so it stays text.
fn as_stored(ty: Type) -> Type {
    if ty.kind() == Kind::Any {
        model::of::<String>()
    } else {
        ty
    }
}

/// The first of the types if all are stored alike, and else one that assumes nothing.
fn common_type(mut types: impl Iterator<Item = Type>) -> Option<Type> {
    let form = |ty: Type| {
        let choices = ty.id().filter(|_| ty.kind() == Kind::Enum);
        (ty.kind(), ty.format(), ty.keeps_offset(), choices)
    };
    let first = types.next()?;
    if types.all(|other| first.is_scalar() && form(other) == form(first)) {
        Some(first)
    } else {
        Some(model::of::<Uncertain>())
    }
}

/// The key that a column stands for. It may have its field's name in Rust instead, so that
/// `rename_all = "camelCase"` needs no `AS`.
pub(super) fn key_of<'a>(column: &'a str, declared: &[DeclaredKey]) -> &'a str {
    if declared.iter().any(|member| member.key == column) {
        return column;
    }
    let mut fields = declared.iter().filter_map(|member| member.field);
    fields
        .find(|field| field.name() == column)
        .map_or(column, |field| field.key())
}
