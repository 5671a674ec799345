//! The TypeScript declarations.

use std::any::TypeId;
use std::cell::Cell;
use std::collections::HashSet;

use typefence::model::{Field, Format, Kind, Omit, Sample, Type, Variant};
use typefence::serde_json::Value;

use crate::code::{Brackets, Code, Item, code};
use crate::comment::Doc;
use crate::names::Names;
use crate::shape::{self, Extra, Object, Property, Shape, Side};
use crate::{foreign, literal, numbers, walk};

const WIDE_NOTE: &str = "An integer here may pass 2^53, beyond which JavaScript rounds it.";

/// Its `$` keeps it apart from every Rust type.
const CHANGE: &str = "\
/** A change to a value, in which null restores a default or takes a key out of a map. */
export type $Change<T> = T extends unknown[]
  ? T
  : T extends object
    ? {
        [Key in keyof T]:
          | $Change<T[Key]>
          | (undefined extends T[Key] ? null : string extends Key ? null : never);
      }
    : T;";

pub struct TypeWriter<'a> {
    names: &'a Names,
    /// The types that are read in another form than they are written.
    two_sided: HashSet<Option<TypeId>>,
    /// Whether a type is named `…Input` where it is read.
    names_inputs: bool,
    has_change: Cell<bool>,
}

impl<'a> TypeWriter<'a> {
    pub fn new(names: &'a Names, declared: &[Type]) -> Self {
        let mut writer = Self {
            names,
            two_sided: HashSet::new(),
            names_inputs: false,
            has_change: Cell::new(false),
        };
        let text = |ty, side| writer.declaration(ty, "", side);
        let differing =
            (declared.iter()).filter(|&&ty| text(ty, Side::Input) != text(ty, Side::Output));
        let differing: HashSet<_> = differing.map(|ty| ty.id()).collect();
        let two_sided = (declared.iter())
            .filter(|&&ty| walk::holds(ty, |inner| differing.contains(&inner.id())));
        writer.two_sided = two_sided.map(|ty| ty.id()).collect();
        writer.names_inputs = true;
        writer
    }

    /// The type that is written, and the one that is read.
    pub fn declarations(&self, ty: Type) -> Vec<String> {
        let name = self.names.of(ty);
        let input = self.input_name(ty);
        let mut declarations = vec![self.declaration(ty, name, Side::Output)];
        if self.two_sided.contains(&ty.id()) {
            declarations.push(self.declaration(ty, &input, Side::Input));
        } else if input != name {
            declarations.push(format!("export type {input} = {name};"));
        }
        declarations
    }

    /// The generic type that the declarations use, if they do.
    pub fn helper(&self) -> Option<String> {
        self.has_change.get().then(|| CHANGE.into())
    }

    /// A scalar that is read as it is written needs no second name.
    pub fn input_name(&self, ty: Type) -> String {
        let has_two_names = !ty.is_scalar() || self.two_sided.contains(&ty.id());
        let suffix = if has_two_names && self.names_inputs {
            "Input"
        } else {
            ""
        };
        format!("{}{suffix}", self.names.of(ty))
    }

    fn declaration(&self, ty: Type, name: &str, side: Side) -> String {
        let shape = (ty.inner()).map_or_else(|| shape::of(ty, side), Shape::Value);
        let mut doc = Doc::new(ty.description());
        let mut payloads = ty.variants().filter_map(Variant::payload).chain(ty.inner());
        if payloads.any(has_wide_integer) {
            doc = doc.paragraph(WIDE_NOTE);
        }
        let code = match &shape {
            Shape::Object(object) if !is_empty(object) => {
                let bases = self.bases(object, side).join(", ");
                let extends = if bases.is_empty() { "" } else { " extends " };
                let members = self.members(object, side);
                code![
                    "export interface ",
                    name,
                    extends,
                    bases,
                    " ",
                    Code::Interface(members)
                ]
            }
            _ => code!["export type ", name, " = ", self.shape(&shape, side), ";"],
        };
        let comment = doc.into_lines();
        Item { comment, code }.to_text()
    }

    fn name(&self, ty: Type, side: Side) -> String {
        match side {
            Side::Input => self.input_name(ty),
            Side::Output => self.names.of(ty).into(),
        }
    }

    fn value(&self, ty: Type, side: Side) -> Code {
        let value = self.unless_null(ty, side);
        if shape::adds_null(ty) {
            Code::union([value, "null".into()])
        } else {
            value
        }
    }

    pub fn unless_null(&self, ty: Type, side: Side) -> Code {
        if ty.is_change() {
            self.change(self.whole(ty, Side::Input))
        } else {
            self.whole(ty, side)
        }
    }

    /// A change is written as it was sent, so both sides have the type of the whole input.
    fn change(&self, whole_input: Code) -> Code {
        self.has_change.set(true);
        code!["$Change<", whole_input, ">"]
    }

    fn whole(&self, ty: Type, side: Side) -> Code {
        if ty.id().is_some() {
            return self.name(ty, side).into();
        }
        match (ty.kind(), ty.key(), ty.item()) {
            (Kind::Null, ..) => "null".into(),
            (Kind::Boolean, ..) => "boolean".into(),
            (Kind::Integer | Kind::Float, ..) => "number".into(),
            (Kind::Text, ..) if ty.format() == Some(Format::Decimal) && side == Side::Input => {
                Code::union(["string", "number"].map(Code::from))
            }
            (Kind::Text, ..) => "string".into(),
            (Kind::List, _, Some(item)) => code![self.value(item, side).grouped(), "[]"],
            (Kind::Tuple, ..) => Code::list(
                Brackets::Array,
                ty.positions().map(|item| self.value(item, side)),
            ),
            // `Record` could be a user's own type, and cannot hold itself.
            (Kind::Map, Some(key), Some(item)) => {
                let key = if shape::is_closed_key(key) {
                    format!("[key in {}]?: ", self.name(key, side))
                } else {
                    "[key: string]: ".into()
                };
                Code::list(Brackets::Members, [code![key, self.value(item, side)]])
            }
            (Kind::Struct, ..) => self.shape(&shape::of(ty, side), side),
            (Kind::Serde, ..) => foreign::type_of(ty, side),
            _ => "unknown".into(),
        }
    }

    fn shape(&self, shape: &Shape, side: Side) -> Code {
        match shape {
            Shape::Value(ty) => self.value(*ty, side),
            Shape::Null => "null".into(),
            Shape::Tag(variants) => Code::union(variants.iter().copied().map(tag)),
            Shape::AnyTag { of, known, .. } => any_tag(*of, known),
            Shape::UnknownEntry(_) => "{ [key: string]: unknown }".into(),
            Shape::Object(object) => self.object(object, side),
            Shape::Cases(cases) | Shape::Untagged { cases, .. } => {
                Code::union(cases.iter().map(|case| Item {
                    comment: case.variant.map(variant_doc).unwrap_or_default(),
                    code: self.shape(&case.shape, side),
                }))
            }
            Shape::Change { whole, .. } => self.change(self.shape(whole, Side::Input)),
            Shape::Ignored | Shape::Refused(_) | Shape::Absent => "never".into(),
        }
    }

    fn object(&self, object: &Object, side: Side) -> Code {
        // `{}` would be the type of any value but null.
        if is_empty(object) {
            return "{ [key: string]: never }".into();
        }
        let bases = self.bases(object, side).join(" & ");
        let members = self.members(object, side);
        match (members.is_empty(), bases.is_empty()) {
            (true, _) => bases.into(),
            (_, true) => Code::List(Brackets::Members, members),
            _ => code![Code::List(Brackets::Members, members), " & ", bases],
        }
    }

    fn bases(&self, object: &Object, side: Side) -> Vec<String> {
        let bases = object.entries().filter_map(|property| property.base);
        bases.map(|base| self.name(base, side)).collect()
    }

    fn members(&self, object: &Object, side: Side) -> Vec<Item> {
        let own =
            || (object.entries()).filter(|property| property.base.is_none() && is_typed(property));
        let member = |property: &Property| {
            let colon = if property.is_optional { "?: " } else { ": " };
            Item {
                comment: (property.field)
                    .map(|field| field_doc(field, side))
                    .unwrap_or_default(),
                code: code![
                    literal::key(property.key),
                    colon,
                    self.property(property, side)
                ],
            }
        };
        let mut members = Vec::from_iter(own().map(member));
        let (comment, others) = match object.extra {
            Extra::Rest(rest) => {
                let item = rest.ty().item().filter(|item| item.kind() != Kind::Any);
                (field_doc(rest, side), item)
            }
            Extra::Taken => (Vec::new(), None),
            Extra::Refused | Extra::Ignored => return members,
        };
        // An index signature covers the properties too.
        let others = others.map_or("unknown".into(), |item| {
            let declared = own().filter(|property| !matches!(property.shape, Shape::Absent));
            let declared = declared.map(|property| self.property(property, side));
            let absent = own()
                .any(|property| property.is_optional)
                .then(|| "undefined".into());
            Code::union(
                [self.value(item, side)]
                    .into_iter()
                    .chain(declared)
                    .chain(absent),
            )
        });
        let code = code!["[key: string]: ", others];
        members.push(Item { comment, code });
        members
    }

    fn property(&self, property: &Property, side: Side) -> Code {
        let omits_null = |field: Field| {
            side == Side::Output
                && field.omit() == Omit::None
                && !field.is_partial()
                && !field.ty().is_patch()
        };
        let value = match (property.field, &property.shape) {
            (Some(field), _) if omits_null(field) => self.unless_null(field.ty(), side),
            // The variant's comment stands above its whole case.
            (_, Shape::Tag(variants)) => Code::union(
                variants
                    .iter()
                    .map(|variant| literal::value(&variant.value())),
            ),
            (_, shape) => self.shape(shape, side),
        };
        let null = property.adds_null.then_some("null");
        // Zod's types have it, so without it they would not fit under `exactOptionalPropertyTypes`.
        let takes_undefined = property.is_optional && side == Side::Input;
        let undefined = takes_undefined.then_some("undefined");
        match property.shape {
            Shape::Absent => undefined.unwrap_or("never").into(),
            _ => Code::union(
                [value]
                    .into_iter()
                    .chain(null.into_iter().chain(undefined).map(Code::from)),
            ),
        }
    }
}

/// The types leave out the keys that a client has no reason to send.
fn is_typed(property: &Property) -> bool {
    !matches!(property.shape, Shape::Ignored | Shape::Refused(_))
}

fn is_empty(object: &Object) -> bool {
    !object.is_open() && !object.properties.iter().any(is_typed)
}

fn tag(variant: Variant) -> Item {
    Item {
        comment: variant_doc(variant),
        code: literal::value(&variant.value()),
    }
}

fn any_tag(ty: Type, known: &[Variant]) -> Code {
    let any = match shape::any_tag(ty) {
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        _ => "string",
    };
    if known.is_empty() {
        return any.into();
    }
    // A bare `string` would swallow the known names, and an editor could not offer them.
    let others = code!["(", any, " & {})"].into();
    Code::union(known.iter().copied().map(tag).chain([others]))
}

fn variant_doc(variant: Variant) -> Vec<String> {
    // A number says nothing of what it stands for.
    let description = match variant.description() {
        "" if !variant.value().is_string() => variant.rust_name(),
        description => description,
    };
    let doc = Doc::new(description).tag("deprecated", variant.deprecation());
    doc.into_lines()
}

fn field_doc(field: Field, side: Side) -> Vec<String> {
    let mut doc = Doc::new(field.description());
    if has_wide_integer(field.ty()) {
        doc = doc.paragraph(WIDE_NOTE);
    }
    if side == Side::Input
        && let Some(mut default) = field.default().and_then(Sample::value)
        && !default.is_null()
    {
        default.sort_all_objects();
        doc = doc.tag("default", Some(&default.to_string()));
    }
    doc.tag("deprecated", field.deprecation()).into_lines()
}

/// A declared type, or a field, has a note of its own.
fn has_wide_integer(ty: Type) -> bool {
    let mut items = ty.positions().chain(ty.item());
    ty.id().is_none()
        && (numbers::is_wide(ty) || ty.keeps_integers() || items.any(has_wide_integer))
}
