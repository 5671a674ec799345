//! The schema of each type and each shape.

use std::any::TypeId;
use std::collections::{BTreeSet, HashSet};
use std::mem;

use typefence::model::{Kind, Type, Variant};
use typefence::serde_json::Value;

use super::notes::Notes;
use super::{checks, formats, helpers, rules};
use crate::code::{Brackets, Code, Item, code};
use crate::names::Names;
use crate::shape::{self, Case, Extra, Object, Property, Selector, Shape, Side};
use crate::types::TypeWriter;
use crate::{literal, numbers, walk};

pub struct SchemaWriter<'a> {
    names: &'a Names,
    types: &'a TypeWriter<'a>,
    written: HashSet<Option<TypeId>>,
    helpers: BTreeSet<&'static str>,
    notes: Notes,
}

impl<'a> SchemaWriter<'a> {
    pub fn new(names: &'a Names, types: &'a TypeWriter<'a>) -> Self {
        Self {
            names,
            types,
            written: HashSet::new(),
            helpers: BTreeSet::new(),
            notes: Notes::default(),
        }
    }

    pub fn declaration(&mut self, ty: Type) -> String {
        let schema = match ty.inner() {
            Some(inner) => self.value(inner, None),
            None if ty.ignores_case() && !ty.variants().any(Variant::is_other) => {
                Code::helper("anyCase", choices(&Vec::from_iter(ty.variants())))
            }
            None => self.shape(&shape::of(ty, Side::Input)),
        };
        // TypeScript cannot infer the type of a constant that refers to itself.
        let annotation = if walk::is_recursive(ty) {
            let input = self.types.input_name(ty);
            format!(": z.ZodType<{input}, {input}>")
        } else {
            String::new()
        };
        self.written.insert(ty.id());
        schema.add_helpers_to(&mut self.helpers);
        let comment = mem::take(&mut self.notes).into_lines();
        let code = code![
            "export const ",
            self.names.of(ty),
            "Schema",
            annotation,
            " = ",
            schema,
            ";"
        ];
        Item { comment, code }.to_text()
    }

    /// The functions that the declarations so far call.
    pub fn helpers(&self) -> Vec<String> {
        helpers::source(&self.helpers)
    }

    fn value(&mut self, ty: Type, outer_message: Option<&'static str>) -> Code {
        let schema = self.unless_null(ty, outer_message);
        if shape::adds_null(ty) {
            schema.method("nullable", [])
        } else {
            schema
        }
    }

    /// The `message` of a list or a map words its items too, unless they have their own.
    fn unless_null(&mut self, ty: Type, outer_message: Option<&'static str>) -> Code {
        if ty.is_lenient() {
            return self.unchecked(ty, "this value, which it reads leniently");
        }
        // Its own `Deserialize` may take more than its schema says.
        if ty.kind() == Kind::Serde && ty.id().is_none() {
            return self.unchecked(ty, "this value, which serde reads");
        }
        let declared_message = ty.inner().and_then(Type::message);
        let own_message = ty.message().filter(|_| ty.message() != declared_message);
        let message = own_message.or(outer_message);
        let mut schema = match ty.id() {
            Some(_) => self.reference(ty),
            None => self.undeclared(ty, message),
        };
        schema = checks::constrained(schema, ty, message, &mut self.notes);
        // A format's own check would otherwise come before the normalizers.
        if let Some(text) = checks::normalized(ty).filter(|_| ty.format().is_some()) {
            schema = text.method("pipe", [schema]);
        }
        match message {
            Some(message) if ty.id().is_some() && ty.is_scalar() => {
                Code::helper("worded", [literal::string(message), schema])
            }
            _ if ty.is_change() => Code::helper("change", [schema]),
            _ => schema,
        }
    }

    fn reference(&self, ty: Type) -> Code {
        let name = code![self.names.of(ty), "Schema"];
        if self.written.contains(&ty.id()) {
            name
        } else {
            Code::call("z.lazy", [code!["() => ", name]])
        }
    }

    fn undeclared(&mut self, ty: Type, message: Option<&'static str>) -> Code {
        if let Some(format) = ty.format() {
            return formats::schema(ty, format, message, &mut self.notes);
        }
        let is_f32 = ty
            .float_range()
            .is_some_and(|range| *range.end() < f64::MAX);
        match (ty.kind(), ty.key(), ty.item()) {
            (Kind::Null, ..) => "z.null()".into(),
            (Kind::Boolean, ..) => "z.boolean()".into(),
            (Kind::Integer, ..) if numbers::is_wide(ty) => Code::helper("wideInt", []),
            (Kind::Integer, ..) => "z.int()".into(),
            (Kind::Float, ..) if is_f32 => Code::helper("float32", []),
            (Kind::Float, ..) => "z.number()".into(),
            (Kind::Text, ..) => checks::normalized(ty).unwrap_or("z.string()".into()),
            (Kind::List, _, Some(item)) => Code::call("z.array", [self.value(item, message)]),
            (Kind::Tuple, ..) => {
                let items = Vec::from_iter(ty.positions().map(|item| self.value(item, None)));
                Code::call("z.tuple", [Code::list(Brackets::Array, items)])
            }
            (Kind::Map, Some(key), Some(item)) => {
                let helper = if shape::is_closed_key(key) {
                    "enumRecord"
                } else {
                    "record"
                };
                Code::helper(helper, [self.key(key, message), self.value(item, message)])
            }
            (Kind::Struct, ..) => self.shape(&shape::of(ty, Side::Input)),
            _ => "z.unknown()".into(),
        }
    }

    /// A schema that has the type, and takes any value.
    fn unchecked(&mut self, ty: Type, note: &str) -> Code {
        self.notes.add(note);
        code!["z.custom<", self.types.unless_null(ty, Side::Input), ">()"]
    }

    fn key(&mut self, key: Type, message: Option<&'static str>) -> Code {
        let schema = self.value(key, message);
        if key.kind() == Kind::Integer || shape::any_tag(key).is_number() {
            Code::helper("integerKey", [schema])
        } else {
            schema
        }
    }

    fn shape(&mut self, shape: &Shape) -> Code {
        match shape {
            Shape::Value(ty) => self.value(*ty, None),
            Shape::Null => "z.null()".into(),
            Shape::Tag(variants) => tag(variants),
            Shape::AnyTag { of, except, .. } => match shape::any_tag(*of) {
                Value::Bool(_) => "z.boolean()".into(),
                Value::Number(_) => Code::helper("wideInt", []),
                _ if except.is_empty() => "z.string()".into(),
                _ => Code::helper("unknownName", [literal::strings(except.iter().copied())]),
            },
            Shape::UnknownEntry(ty) => {
                let known = ty.variants().filter(|variant| !variant.is_other());
                Code::helper(
                    "unknownEntry",
                    [literal::strings(known.flat_map(shape::names))],
                )
            }
            Shape::Object(object) => self.object(object),
            Shape::Cases(cases) => self.cases(cases),
            Shape::Untagged { cases, keys } => {
                let options = Vec::from_iter(cases.iter().map(|case| self.shape(&case.shape)));
                let options = Code::list(Brackets::Array, options);
                let keys = keys.clone().map(literal::strings);
                Code::helper("untagged", [options].into_iter().chain(keys))
            }
            Shape::Change { whole, keys } => {
                let keys = keys.clone().map(literal::strings);
                Code::helper("change", [self.shape(whole)].into_iter().chain(keys))
            }
            Shape::Ignored => "z.unknown()".into(),
            Shape::Refused(why) => Code::call("z.never", [literal::string(why)]),
            Shape::Absent => "z.never()".into(),
        }
    }

    fn cases(&mut self, cases: &[Case]) -> Code {
        if let Some(tag) = discriminator(cases) {
            let options = Vec::from_iter(cases.iter().map(|case| self.shape(&case.shape)));
            let options = Code::list(Brackets::Array, options);
            return Code::call("z.discriminatedUnion", [literal::string(tag), options]);
        }
        let mut arms = Vec::from_iter(cases.iter().map(|case| self.arm(case)));
        if !matches!(
            cases.last(),
            Some(Case {
                selector: Selector::Otherwise,
                ..
            })
        ) {
            arms.push(Code::helper("otherwise", [no_variant(cases)]));
        }
        Code::helper("match", [Code::list(Brackets::Array, arms)])
    }

    fn arm(&mut self, case: &Case) -> Code {
        let schema = self.shape(&case.shape);
        match &case.selector {
            Selector::Tag(key) => {
                let tags = case.variant.into_iter().flat_map(spellings);
                let tags = Code::list(Brackets::Array, tags);
                Code::helper("ifTag", [literal::string(key), tags, schema])
            }
            Selector::AnyKey(keys) => {
                Code::helper("ifAnyKey", [literal::strings(keys.iter().copied()), schema])
            }
            Selector::Null(keys) => {
                Code::helper("ifNull", [literal::strings(keys.iter().copied()), schema])
            }
            Selector::Text => Code::helper("ifText", [schema]),
            Selector::Otherwise => Code::helper("otherwise", [schema]),
        }
    }

    fn object(&mut self, object: &Object) -> Code {
        let function = match object.extra {
            Extra::Refused => "z.strictObject",
            Extra::Ignored | Extra::Taken | Extra::Rest(_) => "z.object",
        };
        let refuses_anyway = |property: &Property| {
            matches!(
                (&property.shape, object.extra),
                (Shape::Absent, Extra::Refused)
            )
        };
        let entries = object
            .entries()
            .filter(|property| !refuses_anyway(property));
        let entries = entries.map(|property| self.entry(property)).collect();
        let mut schema = Code::call(function, [Code::List(Brackets::Object, entries)]);
        for &rule in &object.rules {
            schema = rules::refined(schema, rule, &mut self.notes);
        }
        schema = match object.extra {
            Extra::Rest(rest) => {
                Code::helper("withRest", [self.unless_null(rest.ty(), None), schema])
            }
            Extra::Taken => {
                let any = Code::helper("record", ["z.string()".into(), "z.unknown()".into()]);
                Code::helper("withRest", [any, schema])
            }
            _ if object.has_inherited_key() => Code::helper("ownKeys", [schema]),
            _ => schema,
        };
        let mut aliases = Vec::new();
        for property in &object.properties {
            let entry = |&alias| (alias, literal::string(property.key));
            aliases.extend(property.aliases.iter().map(entry));
        }
        if aliases.is_empty() {
            schema
        } else {
            Code::helper("withAliases", [literal::object(aliases), schema])
        }
    }

    fn entry(&mut self, property: &Property) -> Item {
        if let Some(base) = property.base {
            return code!["...", self.reference(base), ".shape"].into();
        }
        let outer_notes = mem::take(&mut self.notes);
        let schema = self.property(property);
        if property.field.is_some_and(shape::holds_read_only) {
            self.notes.add("that this names no read-only field");
        }
        Item {
            comment: mem::replace(&mut self.notes, outer_notes).into_lines(),
            code: code![literal::key(property.key), ": ", schema],
        }
    }

    fn property(&mut self, property: &Property) -> Code {
        let (schema, adds_null) = match &property.shape {
            Shape::Value(ty) => (self.unless_null(*ty, None), shape::adds_null(*ty)),
            shape => (self.shape(shape), false),
        };
        let is_nullable = adds_null || property.adds_null;
        let default = match &property.shape {
            Shape::Tag(variants) => variants.first().map(|variant| variant.value()),
            _ => property.field.and_then(rules::known_default),
        };
        let default = default.filter(|default| property.is_optional && !default.is_null());
        match (default, is_nullable, property.is_optional) {
            (Some(default), true, _) => with_default(schema.method("nullable", []), &default),
            (Some(default), false, _) => with_default(schema, &default),
            (None, true, true) => schema.method("nullish", []),
            (None, true, false) => schema.method("nullable", []),
            (None, false, true) => schema.method("optional", []),
            (None, false, false) => schema,
        }
    }
}

/// An object may leave out keys that have defaults of their own, so Zod must parse it.
fn with_default(schema: Code, default: &Value) -> Code {
    let is_parsed =
        default.is_object() || default.as_array().is_some_and(|items| !items.is_empty());
    let method = if is_parsed { "prefault" } else { "default" };
    schema.method(method, [literal::value(default)])
}

/// The key of the tag, if Zod's own union can tell these cases apart.
fn discriminator(cases: &[Case]) -> Option<&'static str> {
    let key = |case: &Case| match (&case.selector, &case.shape, case.variant) {
        (Selector::Tag(key), Shape::Object(object), Some(variant)) => {
            let has_one_tag = variant.aliases().is_empty() && !variant.is_default();
            (object.is_plain() && has_one_tag).then_some(*key)
        }
        _ => None,
    };
    cases.iter().map(key).collect::<Option<Vec<_>>>()?.pop()
}

/// The schema of a value that names none of the variants.
fn no_variant(cases: &[Case]) -> Code {
    let variants = cases.iter().flat_map(|case| match &case.shape {
        Shape::Tag(units) => units.clone(),
        _ => Vec::from_iter(case.variant),
    });
    let tags = Code::list(
        Brackets::Array,
        variants.map(|variant| literal::value(&variant.value())),
    );
    match cases.first().map(|case| &case.selector) {
        Some(Selector::Tag(key)) => Code::helper("unknownTag", [literal::string(key), tags]),
        _ => Code::helper("unknownVariant", [tags]),
    }
}

/// All that chooses a variant, of which `undefined` is a tag that is left out.
fn spellings(variant: Variant) -> Vec<Code> {
    let mut all = vec![literal::value(&variant.value())];
    all.extend(variant.aliases().iter().copied().map(literal::string));
    all.extend(variant.is_default().then(|| "undefined".into()));
    all
}

fn tag(variants: &[Variant]) -> Code {
    let values = Vec::from_iter(variants.iter().map(|variant| variant.value()));
    match &values[..] {
        _ if variants.iter().any(|variant| !variant.aliases().is_empty())
            && values[0].is_string() =>
        {
            Code::helper("aliased", choices(variants))
        }
        [only] => Code::call("z.literal", [literal::value(only)]),
        [Value::String(_), ..] => Code::call("z.enum", [literal::value(&values.into())]),
        _ => Code::call("z.literal", [literal::value(&values.into())]),
    }
}

/// The names of the variants, and the name that each alias stands for.
fn choices(variants: &[Variant]) -> Vec<Code> {
    let mut aliases = Vec::new();
    for variant in variants {
        let entry = |&alias| (alias, literal::string(variant.name()));
        aliases.extend(variant.aliases().iter().map(entry));
    }
    let names = literal::strings(variants.iter().map(|variant| variant.name()));
    let aliases = (!aliases.is_empty()).then(|| literal::object(aliases));
    [names].into_iter().chain(aliases).collect()
}
