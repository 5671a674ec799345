//! Joins the keys of a struct and of all that is flattened into it. Each flattened enum or `Option`
//! splits the object into cases.

use typefence::model::{Field, Kind, Omit, Tagging, Type, Variant};

use super::change;
use super::data::{Case, Extra, Object, Property, Selector, Shape, Side};
use super::keys::{keys, names, offered_to, refused_by};
use crate::walk;

/// An object under construction.
#[derive(Clone)]
pub struct Draft {
    object: Object,
    /// The flattened fields that are still to split it.
    pending: Vec<Field>,
    side: Side,
}

pub fn of_struct(ty: Type, side: Side) -> Shape {
    Draft::new(ty, side).with_struct(ty).finish()
}

impl Draft {
    pub fn new(ty: Type, side: Side) -> Self {
        let mut object = Object::closed();
        if ty.ignores_extra() {
            object.extra = Extra::Ignored;
        }
        Self {
            object,
            pending: Vec::new(),
            side,
        }
    }

    fn with(mut self, property: Property) -> Self {
        self.object.properties.push(property);
        self
    }

    fn with_struct(mut self, ty: Type) -> Self {
        for field in ty.fields() {
            let is_written = field.omit() != Omit::Always;
            if field.is_rest() {
                self.object.extra = Extra::Rest(field);
            } else if field.is_flattened() && splits(field.ty()) {
                self.pending.push(field);
            } else if field.is_flattened() {
                self = self.with_flattened(field.ty());
            } else if self.side == Side::Input || is_written {
                self.object.properties.push(property(field, self.side));
            }
        }
        self.object
            .rules
            .extend(ty.rules().chain(ty.context_rules()));
        if self.side == Side::Output {
            let computed = own_computed(ty).map(|field| property(field, Side::Output));
            self.object.properties.extend(computed);
            return self;
        }
        let computed = own_computed(ty).map(|field| (field.key(), Shape::Ignored));
        let removed = ty.removed().map(|(key, advice)| (key, advice.to_owned()));
        let read_only = (ty.refused_keys()).map(|key| (key, "is read-only".to_owned()));
        let refused = (removed.chain(read_only)).map(|(key, why)| (key, Shape::Refused(why)));
        let unread = (computed.chain(refused)).map(|(key, shape)| Property::optional(key, shape));
        self.object.properties.extend(unread);
        self
    }

    fn with_flattened(self, ty: Type) -> Self {
        let start = self.object.properties.len();
        let mut joined = self.with_struct(ty);
        if is_base(ty) {
            for property in &mut joined.object.properties[start..] {
                property.base = Some(ty);
            }
        }
        joined
    }

    fn finish(mut self) -> Shape {
        let Some(field) = self.pending.pop() else {
            // An index signature must cover every property, so an open object names no base.
            if self.object.is_open() {
                (self.object.properties.iter_mut()).for_each(|property| property.base = None);
            }
            return Shape::Object(self.object.with_absent_keys_last());
        };
        let ty = field.ty();
        let present = match ty.kind() {
            Kind::Struct => self.clone().with_flattened(ty).finish(),
            _ => self.with_enum(ty),
        };
        if !ty.is_optional() {
            return present;
        }
        let cases = vec![
            Case::new(Selector::AnyKey(keys(ty)), present),
            Case::new(Selector::Otherwise, self.without(ty).finish()),
        ];
        // A `rest` field makes any key a sign that the value is there.
        if ty.rest().is_some() {
            Shape::Untagged { cases, keys: None }
        } else {
            Shape::Cases(cases)
        }
    }

    /// The object in which a flattened `Option` of this type is `None`.
    fn without(mut self, ty: Type) -> Self {
        let absent = keys(ty).into_iter().map(|key| (key, Shape::Absent));
        let computed = ty.computed().map(|field| (field.key(), Shape::Ignored));
        let unread = (absent.chain(computed)).map(|(key, shape)| Property::optional(key, shape));
        self.object.properties.extend(unread);
        self
    }

    /// A case for each variant of an enum whose keys join the object.
    pub fn with_enum(&self, ty: Type) -> Shape {
        let tag = match ty.tagging() {
            Some(Tagging::Internal { tag, .. } | Tagging::Adjacent { tag, .. }) => tag,
            Some(Tagging::Untagged) => return self.with_untagged(ty),
            _ => return self.with_external(ty),
        };
        let (other, known): (Vec<_>, Vec<_>) =
            (ty.variants()).partition(|&variant| takes_any_tag(variant, self.side));
        let known = known.into_iter().map(|variant| {
            let shape = self.clone().with_variant(ty, tag, variant).finish();
            Case::of_variant(variant, Selector::Tag(tag), shape)
        });
        let other = other.into_iter().map(|variant| {
            let shape = self.clone().with_other(ty, tag, variant).finish();
            Case::of_variant(variant, Selector::Otherwise, shape)
        });
        Shape::Cases(known.chain(other).collect())
    }

    fn with_variant(self, ty: Type, tag: &'static str, variant: Variant) -> Self {
        let is_optional = variant.is_default() && self.side == Side::Input;
        let tagged = self.with(Property {
            is_optional,
            ..Property::required(tag, Shape::Tag(vec![variant]))
        });
        match (ty.tagging(), variant.payload()) {
            (_, None) => tagged,
            (Some(Tagging::Adjacent { content, .. }), Some(payload)) => {
                tagged.with(Property::required(content, Shape::Value(payload)))
            }
            (_, Some(payload)) => tagged.with_struct(payload),
        }
    }

    fn with_other(mut self, ty: Type, tag: &'static str, variant: Variant) -> Self {
        // One that does not keep the whole value leaves the other keys to `rest`, or drops them.
        let drops_keys = self.side == Side::Input && !self.object.is_open();
        if keeps_whole_value(variant) || drops_keys {
            self.object.extra = Extra::Taken;
        }
        let any_tag = Shape::AnyTag {
            of: ty,
            known: Vec::new(),
            except: Vec::new(),
        };
        self.with(Property::required(tag, any_tag))
    }

    fn with_external(&self, ty: Type) -> Shape {
        let case = |variant: Variant| {
            let mut draft = self.clone().with(keyed_by_name(variant));
            let others = ty.variants().filter(|other| other.name() != variant.name());
            let absent = others.map(|other| Property::optional(other.name(), Shape::Absent));
            draft.object.properties.extend(absent);
            let selector = match variant.payload() {
                Some(_) => Selector::AnyKey(names(variant)),
                None => Selector::Null(names(variant)),
            };
            Case::of_variant(variant, selector, draft.finish())
        };
        Shape::Cases(ty.variants().map(case).collect())
    }

    /// Each variant of a flattened untagged enum holds a struct or an enum.
    fn with_untagged(&self, ty: Type) -> Shape {
        let case = |variant: Variant| {
            let payload = variant.payload()?;
            let mut draft = self.clone();
            let absent = |key| Property::optional(key, Shape::Absent);
            let refused = refused_by(payload, ty);
            (draft.object.properties).extend(refused.into_iter().map(absent));
            let shape = match payload.kind() {
                Kind::Struct => draft.with_flattened(payload).finish(),
                _ => draft.with_enum(payload),
            };
            Some(Case::of_variant(variant, Selector::Otherwise, shape))
        };
        let cases = ty.variants().filter_map(case).collect();
        let keys = Some(offered_to(ty));
        Shape::Untagged { cases, keys }
    }
}

/// The property of an externally tagged variant.
pub fn keyed_by_name(variant: Variant) -> Property {
    let payload = variant.payload().map_or(Shape::Null, Shape::Value);
    Property {
        aliases: variant.aliases(),
        ..Property::required(variant.name(), payload)
    }
}

/// An `other` variant that keeps nothing is written under its own name.
pub fn takes_any_tag(variant: Variant, side: Side) -> bool {
    variant.is_other() && (side == Side::Input || variant.payload().is_some())
}

pub fn keeps_whole_value(other: Variant) -> bool {
    other.payload().is_some_and(|kept| kept.kind() == Kind::Any)
}

fn property(field: Field, side: Side) -> Property {
    let ty = field.ty();
    let value = Shape::Value(ty);
    let may_be_unwritten = field.is_partial() || field.omit() != Omit::Never || ty.is_patch();
    // Where a change replaces the value, a null is read as the default, and written as that.
    let keeps_null =
        side == Side::Input || matches!(ty.kind(), Kind::Struct | Kind::Union | Kind::Map);
    Property {
        key: field.key(),
        aliases: field.aliases(),
        shape: if change::lists_read_only(field) {
            Shape::Change {
                whole: Box::new(value),
                keys: None,
            }
        } else {
            value
        },
        is_optional: match side {
            Side::Input => !field.is_required(),
            Side::Output => may_be_unwritten,
        },
        adds_null: field.is_reset_by_null() && keeps_null,
        field: Some(field),
        base: None,
    }
}

/// Whether a flattened type gives its object more than one shape. An `Option` of a partial type
/// does not, since leaving out all of its keys is valid either way.
fn splits(ty: Type) -> bool {
    ty.kind() != Kind::Struct || (ty.is_optional() && !ty.fields().all(Field::is_partial))
}

/// Whether an object can take in the keys of a flattened struct by its name.
fn is_base(ty: Type) -> bool {
    ty.id().is_some()
        && ty.wire_fields().len() > 0
        && !walk::is_recursive(ty)
        && !change::is_flattened_in(ty)
        && matches!(of_struct(ty, Side::Input), Shape::Object(object) if object.is_plain())
}

/// The computed fields, without those of flattened structs.
fn own_computed(ty: Type) -> impl Iterator<Item = Field> {
    let flattened = ty.fields().filter(|field| field.is_flattened());
    let inner = Vec::from_iter(flattened.flat_map(|field| field.ty().computed()));
    (ty.computed()).filter(move |field| inner.iter().all(|other| other.key() != field.key()))
}
