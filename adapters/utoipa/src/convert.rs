//! JSON Schema as utoipa's types.
//!
//! Those have no field for keywords such as `const`, `if` and `not`, and deserializing drops them.
//! So each keyword moves to its field if there is one, and the rest go among the extensions, which
//! utoipa writes as they are.

use serde::de::DeserializeOwned;
use typefence::serde_json::{Map, Value, json};
use utoipa::openapi::extensions::Extensions;
use utoipa::openapi::schema::{
    AdditionalProperties, AnyOf, Array, ArrayItems, Object, OneOf, Ref, SchemaType,
};
use utoipa::openapi::{RefOr, Schema};

/// The keywords that have not yet been moved.
struct Keywords(Map<String, Value>);

/// Moves each keyword into the field that is named beside it.
macro_rules! fill {
    ($target:ident from $keywords:ident: $($field:ident = $keyword:literal),*) => {$(
        if let Some(value) = $keywords.take($keyword) {
            $target.$field = value;
        }
    )*};
}

impl Keywords {
    /// A value that the field cannot hold stays behind.
    fn take<T: DeserializeOwned>(&mut self, keyword: &str) -> Option<T> {
        let value = self.0.get(keyword).filter(|value| !value.is_null())?;
        let value = T::deserialize(value).ok()?;
        self.0.retain(|other, _| other != keyword);
        Some(value)
    }

    fn schemas<T>(&mut self, keyword: &str, convert: fn(Value) -> T) -> Vec<T> {
        let all: Vec<Value> = self.take(keyword).unwrap_or_default();
        all.into_iter().map(convert).collect()
    }

    fn schema_type(&mut self) -> SchemaType {
        self.take("type").unwrap_or(SchemaType::AnyValue)
    }

    fn rest(self) -> Option<Extensions> {
        (!self.0.is_empty()).then(|| self.0.into_iter().collect())
    }
}

pub fn schema_or_reference(value: Value) -> RefOr<Schema> {
    let fits = |keywords: &Map<_, _>| {
        keywords
            .keys()
            .all(|key| key == "$ref" || key == "description")
    };
    match value["$ref"].as_str() {
        Some(location) if value.as_object().is_some_and(fits) => {
            let mut reference = Ref::new(location);
            reference.description = value["description"].as_str().unwrap_or_default().into();
            RefOr::Ref(reference)
        }
        _ => RefOr::T(schema(value)),
    }
}

pub fn schema(value: Value) -> Schema {
    let mut keywords = Keywords(match value {
        Value::Object(keywords) => keywords,
        Value::Bool(false) => Map::from_iter([("not".into(), json!({}))]),
        _ => Map::new(),
    });
    let has = |keyword| keywords.0.contains_key(keyword);
    if has("oneOf") {
        let mut one = OneOf::new();
        one.items = keywords.schemas("oneOf", schema_or_reference);
        one.schema_type = keywords.schema_type();
        fill!(one from keywords: title = "title", description = "description", default = "default",
            examples = "examples", discriminator = "discriminator");
        one.extensions = keywords.rest();
        Schema::OneOf(one)
    } else if has("anyOf") {
        let mut any = AnyOf::new();
        any.items = keywords.schemas("anyOf", schema_or_reference);
        any.schema_type = keywords.schema_type();
        fill!(any from keywords: description = "description", default = "default", examples = "examples");
        any.extensions = keywords.rest();
        Schema::AnyOf(any)
    } else if has("type") && (has("items") || has("prefixItems")) {
        Schema::Array(array(keywords))
    } else {
        Schema::Object(object(keywords))
    }
}

fn array(mut keywords: Keywords) -> Array {
    let mut array = Array::default();
    let items = keywords.take("items").unwrap_or(Value::Bool(true));
    array.items = ArrayItems::RefOrSchema(schema_or_reference(items).into());
    array.prefix_items = keywords.schemas("prefixItems", schema);
    fill!(array from keywords: schema_type = "type", title = "title", description = "description",
        default = "default", examples = "examples", min_items = "minItems", max_items = "maxItems",
        unique_items = "uniqueItems");
    array.extensions = keywords.rest();
    array
}

fn object(mut keywords: Keywords) -> Object {
    let mut object = Object::with_type(keywords.schema_type());
    let properties: Map<_, _> = keywords.take("properties").unwrap_or_default();
    object.properties = properties
        .into_iter()
        .map(|(key, value)| (key, schema_or_reference(value)))
        .collect();
    object.additional_properties = keywords.take("additionalProperties").map(|value| {
        Box::new(match value {
            Value::Bool(is_allowed) => AdditionalProperties::FreeForm(is_allowed),
            value => AdditionalProperties::RefOr(schema_or_reference(value)),
        })
    });
    object.property_names = keywords.take("propertyNames").map(schema).map(Box::new);
    fill!(object from keywords: title = "title", description = "description", default = "default",
        examples = "examples", format = "format", enum_values = "enum", required = "required",
        read_only = "readOnly", write_only = "writeOnly", multiple_of = "multipleOf",
        minimum = "minimum", maximum = "maximum", exclusive_minimum = "exclusiveMinimum",
        exclusive_maximum = "exclusiveMaximum", min_length = "minLength", max_length = "maxLength",
        pattern = "pattern", min_properties = "minProperties", max_properties = "maxProperties",
        content_encoding = "contentEncoding");
    object.extensions = keywords.rest();
    object
}
