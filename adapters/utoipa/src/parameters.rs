//! The fields of a struct as the parameters of a query, a path or headers.

use std::marker::PhantomData;

use typefence::Boundary;
use typefence::model::{self, Field, Kind, Tagging, Type, Variant};
use typefence::serde_json::{Value, json};
use utoipa::IntoParams;
use utoipa::openapi::path::{Parameter, ParameterIn, ParameterStyle};
use utoipa::openapi::{Content, RefOr, Required};

use crate::{convert, keywords};

/// The fields of `T` as the parameters of a path, as in `params(InPath<OrderKey>)`.
#[derive(Debug)]
pub struct InPath<T>(PhantomData<T>);

impl<T: Boundary> IntoParams for InPath<T> {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        parameters::<T>(Some(ParameterIn::Path))
    }
}

/// The fields of `T` as headers, under the names that `typefence::axum::Headers` reads.
#[derive(Debug)]
pub struct InHeaders<T>(PhantomData<T>);

impl<T: Boundary> IntoParams for InHeaders<T> {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        parameters::<T>(Some(ParameterIn::Header))
    }
}

/// One key of an object, and each schema that a variant gives it.
struct ParameterKey {
    key: &'static str,
    description: &'static str,
    is_required: bool,
    /// Whether empty text counts as a key that is left out, and the field may be left out.
    may_be_blank: bool,
    ty: Type,
    schemas: Vec<Value>,
}

/// One parameter for each key of `T`. They are in the query unless utoipa knows better.
pub fn parameters<T: Boundary>(place: Option<ParameterIn>) -> Vec<Parameter> {
    let place = place.unwrap_or(ParameterIn::Query);
    let mut members = Vec::new();
    add_members(model::of::<T>(), true, &mut members);
    let describe = |member| parameter(member, place.clone());
    members.into_iter().map(describe).collect()
}

/// `is_always_present` is false if `ty` is optional, or is one of several variants.
fn add_members(ty: Type, is_always_present: bool, members: &mut Vec<ParameterKey>) {
    let is_always_present = is_always_present && !ty.is_optional();
    for field in ty.fields().filter(|field| !field.is_rest()) {
        if field.is_flattened() {
            add_members(field.ty(), is_always_present, members);
        } else {
            add(of_field(field, is_always_present), members);
        }
    }
    if let Some(Tagging::Internal { tag, .. } | Tagging::Adjacent { tag, .. }) = ty.tagging() {
        let tags = Vec::from_iter(ty.variants().map(|variant| variant.value()));
        let is_open = ty.variants().any(|variant| variant.is_other());
        let mut schema = json!({ if is_open { "examples" } else { "enum" }: tags });
        schema["type"] = json!(match tags.first() {
            Some(Value::Number(_)) => "integer",
            Some(Value::Bool(_)) => "boolean",
            _ => "string",
        });
        let member = ParameterKey {
            key: tag,
            description: ty.description(),
            is_required: is_always_present && ty.variant_for(&Value::Null).is_none(),
            may_be_blank: false,
            ty: model::of::<String>(),
            schemas: vec![schema],
        };
        add(member, members);
    }
    for variant in ty.variants().filter(|variant| !variant.is_other()) {
        let Some(payload) = variant.payload() else {
            continue;
        };
        match ty.tagging() {
            Some(Tagging::External) => add(optional(variant.name(), payload), members),
            Some(Tagging::Adjacent { content, .. }) => add(optional(content, payload), members),
            _ => add_members(payload, false, members),
        }
    }
}

fn add(new: ParameterKey, members: &mut Vec<ParameterKey>) {
    match members.iter_mut().find(|old| old.key == new.key) {
        Some(old) if new.schemas.iter().all(|one| old.schemas.contains(one)) => {}
        Some(old) => old.schemas.extend(new.schemas),
        None => members.push(new),
    }
}

fn of_field(field: Field, is_always_present: bool) -> ParameterKey {
    let ty = field.ty();
    ParameterKey {
        description: field.description(),
        is_required: is_always_present && field.is_required(),
        may_be_blank: !field.is_required() && (ty.is_optional() || !ty.has_empty_value()),
        ..optional(field.key(), ty)
    }
}

fn optional(key: &'static str, ty: Type) -> ParameterKey {
    ParameterKey {
        key,
        description: "",
        is_required: false,
        may_be_blank: false,
        ty,
        schemas: vec![schema(ty)],
    }
}

/// A parameter cannot add components, so all is written in place. Text has no null.
fn schema(ty: Type) -> Value {
    let settings = keywords::settings().with(|settings| settings.inline_subschemas = true);
    let mut schema = ty.schema(&mut settings.into_generator()).to_value();
    keywords::state_integer_ranges(&mut schema);
    // What is left is a type that holds itself, and there the schema takes anything.
    keywords::walk(&mut schema, &mut |keywords| {
        keywords.retain(|keyword, _| keyword != "$ref");
    });
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|ty| ty != "null");
        if let [only] = &types[..] {
            schema["type"] = only.clone();
        }
    }
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    if let Some(Value::Array(branches)) = schema.get_mut("anyOf") {
        branches.retain(|branch| branch["type"] != "null");
    }
    schema
}

fn parameter(mut member: ParameterKey, place: ParameterIn) -> Parameter {
    let mut parameter = Parameter::new(match place {
        ParameterIn::Header => member.key.replace('_', "-").to_ascii_lowercase(),
        _ => member.key.into(),
    });
    parameter.description = (!member.description.is_empty()).then(|| member.description.into());
    parameter.required = if member.is_required || place == ParameterIn::Path {
        Required::True
    } else {
        Required::False
    };
    let schema = convert::schema_or_reference(match member.schemas.len() {
        1 => member.schemas.remove(0),
        _ => json!({ "anyOf": member.schemas }),
    });
    let ty = member.ty;
    let is_query = place == ParameterIn::Query;
    // utoipa has no field for this keyword.
    if is_query && member.may_be_blank {
        parameter.extensions = Some([("allowEmptyValue", true)].into_iter().collect());
    }
    let mut inside = ty.wire_fields().map(Field::ty).chain(ty.item());
    let is_flat = inside.all(is_scalar_like);
    match ty.kind() {
        _ if is_scalar_like(ty) => parameter.schema = Some(schema),
        // A query repeats its key, but a path and a header have only commas.
        Kind::List if is_flat && (is_query || ty.splits()) => parameter.schema = Some(schema),
        Kind::Struct | Kind::Map if is_flat && is_query => {
            parameter.schema = Some(schema);
            parameter.style = Some(ParameterStyle::DeepObject);
            parameter.explode = Some(true);
        }
        // No style can spell anything deeper, and the parser reads JSON text.
        _ => {
            let content = RefOr::T(Content::new(Some(schema)));
            parameter.content.insert("application/json".into(), content);
        }
    }
    parameter.parameter_in = place;
    parameter
}

/// Whether a value is a scalar, or an enum whose every variant is a name.
fn is_scalar_like(ty: Type) -> bool {
    let is_name = |variant: Variant| {
        variant
            .payload()
            .is_none_or(|held| variant.is_other() && held.is_scalar())
    };
    ty.is_scalar() || ty.tagging() == Some(Tagging::External) && ty.variants().all(is_name)
}
