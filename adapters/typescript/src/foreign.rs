//! The type of a `#[field(serde)]` value, of which only its JSON Schema is known.

use typefence::model::Type;
use typefence::schemars::generate::SchemaSettings;
use typefence::serde_json::Value;

use crate::code::{Brackets, Code, Item, code};
use crate::comment::Doc;
use crate::literal;
use crate::shape::Side;

pub fn type_of(ty: Type, side: Side) -> Code {
    // Only a type that holds itself is then left as a `$ref`, and it is `unknown` from there on.
    let settings =
        SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let settings = match side {
        Side::Input => settings.for_deserialize(),
        Side::Output => settings.for_serialize(),
    };
    let mut schema = ty.schema(&mut settings.into_generator()).to_value();
    schema.sort_all_objects();
    of_schema(&schema)
}

fn of_schema(schema: &Value) -> Code {
    let list = |keyword: &str| schema[keyword].as_array();
    if *schema == false {
        "never".into()
    } else if let Some(constant) = schema.get("const") {
        literal::value(constant)
    } else if let Some(values) = list("enum") {
        Code::union(values.iter().map(literal::value))
    } else if let Some(branches) = list("oneOf").or(list("anyOf")) {
        let branches = Code::union(branches.iter().map(of_schema));
        match schema.get("properties") {
            Some(_) => code!["(", object(schema), " & ", branches.grouped(), ")"],
            None => branches,
        }
    } else if let Some(types) = list("type") {
        Code::union(types.iter().map(|ty| of_json_type(ty, schema)))
    } else {
        of_json_type(&schema["type"], schema)
    }
}

fn of_json_type(ty: &Value, schema: &Value) -> Code {
    match ty.as_str().unwrap_or_default() {
        name @ ("null" | "boolean" | "string") => name.into(),
        "integer" | "number" => "number".into(),
        "array" => match schema["prefixItems"].as_array() {
            Some(items) => Code::list(Brackets::Array, items.iter().map(of_schema)),
            None => code![of_schema(&schema["items"]).grouped(), "[]"],
        },
        "object" => object(schema),
        _ => "unknown".into(),
    }
}

fn object(schema: &Value) -> Code {
    let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
    let member = |(key, value): (&String, &Value)| {
        let colon = if required.contains(&key.as_str().into()) {
            ": "
        } else {
            "?: "
        };
        Item {
            comment: Doc::new(value["description"].as_str().unwrap_or_default()).into_lines(),
            code: code![literal::key(key), colon, of_schema(value)],
        }
    };
    let properties = schema["properties"].as_object().into_iter().flatten();
    let mut members = Vec::from_iter(properties.map(member));
    let others = &schema["additionalProperties"];
    if members.is_empty() && schema.get("patternProperties").is_none() {
        members.push(code!["[key: string]: ", of_schema(others)].into());
    } else if members.is_empty() || !(others.is_null() || *others == false) {
        members.push(Code::from("[key: string]: unknown").into());
    }
    Code::List(Brackets::Members, members)
}
