//! JSON Schema, written from the same model that drives the checks.

mod constraints;
mod keywords;
mod portable;
mod record;
mod reference;
mod rule;
mod union;
mod words;

use std::any::TypeId;
use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Value, json};

use self::keywords::Keywords;
use self::reference::{CurrentType, with_current_type};
pub use self::rule::NOT_BLANK;
pub use self::words::{RuleWords, title};
use crate::echo::MASK;
use crate::model::{
    ChoiceName, ChoiceType, Choices, Constraints, Format, Kind, Layer, MAX_TAG, Type,
};
use crate::wire::Wire;

/// The `$comment` of a `Patch`, whose three cases no other keyword tells from an `Option`'s two.
pub const PATCH_COMMENT: &str = "typefence:patch";

/// Marks a field of a partial type.
pub const PARTIAL_COMMENT: &str = "typefence:partial";
/// The `$comment` of the first property of a flattened `Option`, which is `None` only when all of
/// its properties are left out.
pub const OPTIONAL_GROUP_COMMENT: &str = "typefence:optional-group";

pub type Name = Cow<'static, str>;

/// The schema of what is read.
pub fn root<T: Wire>() -> Schema {
    root_with(T::WIRE_TYPE, TypeId::of::<T>(), portable::plain_settings())
}

/// The schema of what is written.
pub fn output_root<T: Wire>() -> Schema {
    root_with(
        T::WIRE_TYPE,
        TypeId::of::<T>(),
        portable::plain_settings().for_serialize(),
    )
}

fn is_output(generator: &SchemaGenerator) -> bool {
    generator.contract().is_serialize()
}

fn root_with(ty: &'static Type, id: TypeId, settings: SchemaSettings) -> Schema {
    let mut schema = Keywords::from(with_current_type(ty, id, || {
        settings
            .into_generator()
            .into_root_schema_for::<CurrentType>()
    }));
    let heading = schema.split_off(["$schema", "title", "description"]);
    heading.merged(schema).into()
}

/// Gives schemars any `Wire` type, whatever its own `JsonSchema` impl would say.
pub struct Described<T>(PhantomData<T>);

impl<T: Wire> JsonSchema for Described<T> {
    fn inline_schema() -> bool {
        is_inlined(T::WIRE_TYPE)
    }

    fn schema_name() -> Name {
        schema_name(T::WIRE_TYPE)
    }

    fn schema_id() -> Name {
        schema_id(TypeId::of::<T>())
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        definition(T::WIRE_TYPE, Constraints::NONE, generator).into()
    }
}

fn schema_name(ty: &'static Type) -> Name {
    ty.named
        .map_or_else(|| title(ty).into(), |named| named.name.into())
}

/// Two types of one name, as in two functions, must not share a definition.
fn schema_id(id: TypeId) -> Name {
    format!("typefence::{id:?}").into()
}

/// Scalars are written in place, where a model or a person reading the schema sees their rules.
fn is_inlined(ty: &Type) -> bool {
    ty.named.is_none() || ty.is_scalar() || matches!(ty.layer, Layer::Option(_) | Layer::Patch(_))
}

/// The schema of a value in its place, for the public model.
pub fn of_value(
    ty: &'static Type,
    constraints: &'static Constraints,
    generator: &mut SchemaGenerator,
) -> Schema {
    describe(ty, constraints, generator).into()
}

/// The schema of a variant's named fields, for the public model.
pub fn of_record(record: &'static crate::model::Record, generator: &mut SchemaGenerator) -> Schema {
    union::describe_record(record, generator).into()
}

/// The schema of a value in its place: its type, and the options that it has there.
fn describe(
    ty: &'static Type,
    constraints: &'static Constraints,
    generator: &mut SchemaGenerator,
) -> Keywords {
    let mut schema = match ty.named {
        // A change is written as it was sent, which is with any of its type's keys, at any depth.
        _ if ty.change && is_output(generator) => Keywords::default(),
        Some(named) if !is_inlined(ty) => {
            let mut schema = Keywords::from(with_current_type((named.ty)(), (named.id)(), || {
                generator.subschema_for::<CurrentType>()
            }));
            add_constraints(&mut schema, ty, constraints, generator);
            schema
        }
        _ => definition(ty, constraints, generator),
    };
    constraints::add_samples(&mut schema, constraints);
    schema
}

fn definition(
    ty: &'static Type,
    constraints: &'static Constraints,
    generator: &mut SchemaGenerator,
) -> Keywords {
    let mut schema = match ty.layer {
        Layer::Option(inner) => return describe(inner, constraints, generator).or_null(),
        Layer::Patch(inner) => {
            let schema = describe(inner, constraints, generator).or_null();
            return schema.with("$comment", PATCH_COMMENT);
        }
        Layer::Secret(_) if is_output(generator) => {
            return Keywords::typed("string").with("const", MASK);
        }
        Layer::Secret(inner) => {
            let schema = definition(inner, constraints, generator);
            let schema = schema.with("writeOnly", true).with("format", "password");
            return schema.with("not", json!({ "const": MASK }));
        }
        Layer::Newtype(inner) => describe(inner.ty, inner, generator),
        Layer::Bare => of_kind(ty.kind, constraints, generator),
    };
    if let Some(named) = ty.named {
        schema.lead_description(named.description);
        if let Some(title) = named.title {
            schema.set("title", title);
        }
    }
    add_constraints(&mut schema, ty, constraints, generator);
    schema
}

/// Adds the constraints, except those that output may break by masking or leaving out a value.
fn add_constraints(
    schema: &mut Keywords,
    ty: &'static Type,
    constraints: &Constraints,
    generator: &SchemaGenerator,
) {
    let hides = is_output(generator) && ty.hides_some_output();
    if !(hides && ty.secret) {
        constraints::add(schema, ty, constraints);
    }
    if hides {
        schema.remove("uniqueItems");
    }
}

fn of_kind(
    kind: Kind,
    constraints: &'static Constraints,
    generator: &mut SchemaGenerator,
) -> Keywords {
    match kind {
        Kind::Any => Keywords::default(),
        Kind::Null => Keywords::typed("null"),
        Kind::Boolean => Keywords::typed("boolean"),
        Kind::Integer { min, max, zero } => {
            let mut schema = portable::integer(min, max, generator);
            if !zero && min < 0 {
                schema.set("not", json!({ "const": 0 }));
            }
            schema
        }
        Kind::Float { max: f64::MAX, .. } => Keywords::typed("number"),
        Kind::Float { max, .. } => Keywords::typed("number")
            .with("minimum", -max)
            .with("maximum", max),
        Kind::Text => Keywords::typed("string"),
        Kind::Format(grammar) => {
            let takes_numbers = grammar.format == Format::Decimal && !is_output(generator);
            let ty = if takes_numbers {
                json!(["string", "number"])
            } else {
                json!("string")
            };
            Keywords::default()
                .with("type", ty)
                .merged((grammar.keywords)().into())
        }
        Kind::Choices(choices) => {
            of_choices(choices, choices.other.is_some() && !is_output(generator))
        }
        Kind::List {
            item,
            length,
            unique,
        } => {
            let items = describe(item(), constraints.for_items(), generator);
            let mut schema = Keywords::typed("array").with("items", items);
            if unique {
                schema.set("uniqueItems", true);
            }
            with_length(schema, length)
        }
        Kind::Tuple(items) => {
            let item = |item: &fn() -> _| describe(item(), Constraints::NONE, generator).into();
            let schema = Keywords::typed("array");
            let prefix: Vec<Value> = items.iter().map(item).collect();
            with_length(schema.with("prefixItems", prefix), Some(items.len()))
        }
        Kind::Map { key, value, .. } => {
            let mut schema = Keywords::typed("object");
            let names = property_names(key(), constraints.for_keys(), generator);
            if names != Keywords::typed("string") {
                schema.set("propertyNames", names);
            }
            schema.with(
                "additionalProperties",
                describe(value(), constraints.for_items(), generator),
            )
        }
        Kind::Record(record) => union::describe_record(record(), generator),
        Kind::Union(union) => union::describe_union(union(), generator),
        Kind::Foreign(schema) => schema(generator).into(),
    }
}

fn with_length(schema: Keywords, length: Option<usize>) -> Keywords {
    match length {
        Some(length) => schema.with("minItems", length).with("maxItems", length),
        None => schema,
    }
}

fn of_form(form: ChoiceType) -> Keywords {
    Keywords::typed(match form {
        ChoiceType::Name => "string",
        ChoiceType::Integer => "integer",
        ChoiceType::Boolean => "boolean",
    })
}

/// `is_open` is whether any other value is let in too, so that only words can list the known ones.
fn of_choices(choices: &Choices, is_open: bool) -> Keywords {
    let mut schema = of_form(choices.form);
    let aliases: Vec<_> = choices.known().flat_map(|choice| choice.aliases).collect();
    if !is_open {
        schema.set("enum", choices.values());
    } else if !aliases.is_empty() {
        schema.set("not", json!({ "enum": aliases }));
    }
    let line = |choice: &ChoiceName| {
        let meaning = match choice.description {
            "" if choices.is_integer() => choice.name,
            description => description,
        };
        // An `enum` has no place for a keyword on one of its values.
        let mark = choice.deprecation.map_or("", |_| " (deprecated)");
        match (choices.value(choice), meaning) {
            (value, "") => (is_open || !mark.is_empty()).then(|| format!("- {value}{mark}")),
            (value, _) => Some(format!("- {value}{mark}: {}", meaning.replace('\n', " "))),
        }
    };
    let lines: Vec<_> = if is_open {
        ["Known values:".into()]
            .into_iter()
            .chain(choices.known().filter_map(line))
            .collect()
    } else {
        choices.all.iter().filter_map(line).collect()
    };
    schema.add_description(&lines.join("\n"));
    schema
}

/// Any tag but those of the known variants.
fn unknown_tag(tags: &Choices) -> Keywords {
    let spellings = |choice: &ChoiceName| {
        [tags.value(choice)]
            .into_iter()
            .chain(choice.aliases.iter().map(|&alias| alias.into()))
    };
    let known = Value::from_iter(tags.known().flat_map(spellings));
    let schema = of_form(tags.form).with("not", json!({ "enum": known }));
    if tags.is_integer() {
        schema.with("minimum", -MAX_TAG).with("maximum", MAX_TAG)
    } else {
        schema
    }
}

/// The schema of a map's keys, which are text even when the key type is an integer.
fn property_names(
    key: &'static Type,
    constraints: &'static Constraints,
    generator: &mut SchemaGenerator,
) -> Keywords {
    let schema = describe(key, constraints, generator);
    match key.kind {
        Kind::Choices(choices) if choices.is_integer() && choices.other.is_none() => {
            let names: Vec<_> = choices.values().iter().map(Value::to_string).collect();
            Keywords::typed("string").with("enum", names)
        }
        _ if key.is_integer() => {
            let sign = if matches!(key.kind, Kind::Integer { min: 0.., .. }) {
                ""
            } else {
                "-?"
            };
            let words = format!(
                "An integer in decimal, valid under {}.",
                Value::from(schema)
            );
            Keywords::typed("string")
                .with("pattern", format!("^(?:0|{sign}[1-9][0-9]*)$"))
                .with("description", words)
        }
        _ if key.is_decimal() => schema.with("type", "string"),
        _ => schema,
    }
}
