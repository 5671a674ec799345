//! What each key of one buffered object means to its type, given the variants that it names.

use std::borrow::Cow;

use super::choice::ChoiceReader;
use crate::check::{Context, Limits, Mode};
use crate::decode::{Input, InputNode};
use crate::model::{
    Choices, Field, Kind, Payload, Record, Role, Tagging, Type, UnionModel, Unknown,
};

pub(super) type Entry<'a> = (Cow<'a, str>, InputNode<'a>);

/// The objects whose tags say which variant is meant. The first that has the tag decides.
type Objects<'o, 'a> = &'o [&'o [Entry<'a>]];

/// What a value is read as. The fields of a variant have no `Type` of their own.
#[derive(Clone, Copy)]
pub(super) enum ValueShape {
    Type(&'static Type),
    Record(&'static Record),
}

impl ValueShape {
    pub(super) const ANY: Self = Self::Type(Type::ANY);

    pub(super) fn of(payload: &Payload) -> Self {
        match *payload {
            Payload::Unit => Self::Type(const { &Type::of(Kind::Null) }),
            Payload::Single(ty) | Payload::Tuple(ty) => Self::Type(ty),
            Payload::Record(record) => Self::Record(record),
        }
    }

    /// The shape of the item at `index`, if the value is a list.
    pub(super) fn item(self, index: usize) -> Self {
        let Self::Type(ty) = self else {
            return Self::ANY;
        };
        match ty.kind {
            Kind::List { item, .. } => Self::Type(item()),
            Kind::Tuple(items) => items
                .get(index)
                .map_or(Self::ANY, |item| Self::Type(item())),
            _ => Self::ANY,
        }
    }

    pub(super) fn is_foreign(self) -> bool {
        matches!(self, Self::Type(ty) if matches!(ty.kind, Kind::Foreign(_)))
    }

    pub(super) fn may_take_null(self) -> bool {
        matches!(self, Self::Type(ty) if ty.may_take_null())
    }
}

/// A key that a declaration names: a field's, a tag, a variant's name or its content.
pub(super) struct DeclaredKey {
    pub(super) name: &'static str,
    aliases: &'static [&'static str],
    pub(super) shape: ValueShape,
    pub(super) field: Option<&'static Field>,
}

#[derive(Default)]
pub(super) struct ObjectKeys {
    pub(super) declared: Vec<DeclaredKey>,
    /// What any other key holds, if a map, a `rest` or a `Value` takes it.
    others: Option<ValueShape>,
    /// The enums whose variant no tag has named, and which was therefore assumed.
    assumed: Vec<&'static UnionModel>,
}

impl ObjectKeys {
    pub(super) fn of(shape: ValueShape, objects: Objects<'_, '_>) -> Self {
        let mut keys = Self::default();
        keys.add(shape, objects);
        keys
    }

    /// The declared key that has this name or alias.
    pub(super) fn find(&self, key: &str) -> Option<&DeclaredKey> {
        (self.declared.iter()).find(|known| known.name == key || known.aliases.contains(&key))
    }

    pub(super) fn takes(&self, key: &str) -> bool {
        self.others.is_some() || self.find(key).is_some()
    }

    pub(super) fn shape_of(&self, key: &str) -> ValueShape {
        let declared = self.find(key).map(|declared| declared.shape);
        declared.or(self.others).unwrap_or(ValueShape::ANY)
    }

    /// Whether the key suggests another variant than the one that was assumed.
    pub(super) fn is_of_another_variant(&self, key: &str) -> bool {
        !self.takes(key) && (self.assumed.iter()).any(|union| union.spellings().contains(&key))
    }

    fn add(&mut self, shape: ValueShape, objects: Objects<'_, '_>) {
        let ty = match shape {
            ValueShape::Type(ty) => ty,
            ValueShape::Record(record) => return self.add_record(record, objects),
        };
        match ty.kind {
            Kind::Record(record) => self.add_record(record(), objects),
            Kind::Union(union) => self.add_union(union(), objects),
            Kind::Map { value, .. } => self.others = Some(ValueShape::Type(value())),
            Kind::Any | Kind::Foreign(_) => self.others = Some(ValueShape::ANY),
            _ => {}
        }
    }

    fn add_record(&mut self, record: &'static Record, objects: Objects<'_, '_>) {
        for field in record.inlined_fields() {
            let shape = ValueShape::Type(field.constraints.ty);
            if field.has_key() {
                self.declared.push(DeclaredKey {
                    name: field.key,
                    aliases: field.aliases,
                    shape,
                    field: Some(field),
                });
            } else if field.role != Role::Skipped {
                self.add(shape, objects);
            }
        }
    }

    fn add_union(&mut self, union: &'static UnionModel, objects: Objects<'_, '_>) {
        let mut entries = objects.iter().copied().flatten();
        let Some(tag) = union.tag() else {
            return match union.tagging {
                Tagging::External => self.add_external(union, objects),
                _ => self.add_untagged(union, objects),
            };
        };
        self.add_key(tag, &[], ValueShape::Type(union.tags.form.ty()));
        let index = match entries.find(|(key, _)| key == tag) {
            Some((_, node)) if !is_null(node) => variant_named(node, &union.tags),
            _ => {
                self.assumed.push(union);
                union.default
            }
        };
        if index.is_some() && index == union.tags.other {
            if union.unknown() == Some(Unknown::Whole) {
                self.others = Some(ValueShape::ANY);
            }
            return;
        }
        match (index.map(|index| &union.payloads[index]), union.tagging) {
            (None | Some(Payload::Unit), _) => {}
            (Some(payload), Tagging::Adjacent { content, .. }) => {
                self.add_key(content, &[], ValueShape::of(payload));
            }
            (Some(payload), _) => self.add(ValueShape::of(payload), objects),
        }
    }

    fn add_external(&mut self, union: &'static UnionModel, objects: Objects<'_, '_>) {
        let named = |entries: &[Entry<'_>]| {
            let variants = entries.iter().filter_map(|(key, node)| {
                let index = variant_named(&InputNode::Text(Cow::Borrowed(key)), &union.tags)?;
                Some((is_null(node), index))
            });
            // A null beside another variant takes its own variant away.
            variants.min_by_key(|&(is_null, _)| is_null)
        };
        match objects.iter().find_map(|entries| named(entries)) {
            Some((_, index)) if Some(index) == union.tags.other => {
                self.others = Some(ValueShape::ANY)
            }
            Some((_, index)) => {
                let choice = &union.tags.all[index];
                self.add_key(
                    choice.name,
                    choice.aliases,
                    ValueShape::of(&union.payloads[index]),
                );
            }
            None => {}
        }
    }

    /// Assumes the first variant of those that take the most keys, and that declare the most.
    fn add_untagged(&mut self, union: &'static UnionModel, objects: Objects<'_, '_>) {
        // An enum may be one of its own variants.
        if (self.assumed.iter()).any(|outer| std::ptr::eq(*outer, union)) {
            return;
        }
        self.assumed.push(union);
        let candidates = union.payloads.iter().rev().map(|payload| {
            let mut keys = Self {
                assumed: self.assumed.clone(),
                ..Self::default()
            };
            keys.add(ValueShape::of(payload), objects);
            keys
        });
        let best = candidates.max_by_key(|keys| {
            let counts = objects.iter().map(|entries| {
                let taken = entries.iter().filter(|(key, _)| keys.takes(key));
                let declared = entries.iter().filter_map(|(key, _)| keys.find(key));
                (taken.count(), declared.count())
            });
            Vec::from_iter(counts)
        });
        *self = best.unwrap_or_default();
    }

    fn add_key(&mut self, name: &'static str, aliases: &'static [&'static str], shape: ValueShape) {
        self.declared.push(DeclaredKey {
            name,
            aliases,
            shape,
            field: None,
        });
    }
}

/// The entries of a flattened type, as the value that it would be under a key of its own. They
/// differ only for a unit variant with an external tag, which is then its name alone.
pub(super) fn as_standalone<'a>(own: Vec<Entry<'a>>, union: Option<&UnionModel>) -> InputNode<'a> {
    if let Some(union) = union.filter(|union| union.tagging == Tagging::External)
        && let [(name, value)] = &own[..]
        && let Some(index) = union.tags.find_spelling(name, false)
        && matches!(union.payloads[index], Payload::Unit)
        && (is_null(value)
            || matches!(value.resolved(), InputNode::Untyped(text) if text.is_empty()))
    {
        return InputNode::Text(name.clone());
    }
    InputNode::Object(own)
}

pub(super) fn is_null(node: &InputNode<'_>) -> bool {
    matches!(node.resolved(), InputNode::Null)
}

/// The mode that forgives the most finds the variant that any other mode would.
fn variant_named(tag: &InputNode<'_>, tags: &'static Choices) -> Option<usize> {
    let mut cx = Context::new(Limits {
        mode: Mode::Lenient,
        ..Limits::DEFAULT
    });
    let Ok(index) = (tag.resolved()).read(ChoiceReader(tags, tags.form.ty()), &mut cx);
    index
}
