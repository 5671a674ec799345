//! Tools as each provider's API lists them.

use std::iter;

use schemars::Schema;
use serde_json::{Value, json};

use super::Tool;
use crate::dialect::{Adapted, Dialect};
use crate::{Code, Error, Errors};

pub(super) fn describe(tools: &[Tool], dialect: Dialect) -> Result<Vec<Value>, Errors> {
    let (mut schemas, mut problems) = (Vec::new(), Vec::new());
    for tool in tools {
        match parameters(tool, dialect) {
            Ok(schema) => schemas.push(schema),
            Err(errors) => problems.extend(errors.at(tool.name())),
        }
    }
    Errors::collect(problems)
        .and_then(|()| dialect.check_together(&Vec::from_iter(&schemas)))
        .map_err(|errors| {
            errors.with_heading(format!("The toolbox cannot be offered to {dialect}"))
        })?;
    let entries = iter::zip(tools, schemas).map(|(tool, schema)| entry(tool, schema, dialect));
    Ok(match dialect {
        Dialect::Gemini if !tools.is_empty() => {
            vec![json!({ "functionDeclarations": Vec::from_iter(entries) })]
        }
        _ => entries.collect(),
    })
}

fn parameters(tool: &Tool, dialect: Dialect) -> Result<Adapted, Errors> {
    let refuse = |message| Error::new(Code::Type, message);
    let schema = as_object(tool.input_schema())
        .ok_or_else(|| refuse("must take a struct, since arguments are a JSON object"))?;
    if dialect != Dialect::Mcp && shape(&schema).get("oneOf").is_some() {
        let advice = "must take a struct, not an enum: put the enum in a field";
        return Err(refuse(advice).into());
    }
    dialect.adapt(&schema)
}

fn entry(tool: &Tool, schema: Adapted, dialect: Dialect) -> Value {
    let (schema_key, is_strict) = match dialect {
        Dialect::OpenAi => ("parameters", true),
        Dialect::Anthropic => ("input_schema", true),
        Dialect::Gemini => ("parametersJsonSchema", false),
        Dialect::LlamaCpp => ("parameters", false),
        Dialect::Mcp => ("inputSchema", false),
    };
    let mut entry = json!({ "name": tool.name(), "description": tool.description() });
    entry[schema_key] = schema.into_value();
    if is_strict {
        entry["strict"] = true.into();
    }
    match dialect {
        Dialect::OpenAi | Dialect::LlamaCpp => {
            entry = json!({ "type": "function", "function": entry });
        }
        Dialect::Mcp => {
            if let Some(output) = mcp_output(tool) {
                entry["outputSchema"] = output.into();
            }
        }
        Dialect::Anthropic | Dialect::Gemini => {}
    }
    entry
}

/// Clients check results against this schema. Those of older revisions take only an object's,
/// and a masked secret would fail its own.
fn mcp_output(tool: &Tool) -> Option<Schema> {
    as_object(tool.output_schema()).filter(|schema| !has_secret(schema.as_value()))
}

fn has_secret(schema: &Value) -> bool {
    match schema {
        Value::Array(all) => all.iter().any(has_secret),
        Value::Object(all) => schema["writeOnly"] == true || all.values().any(has_secret),
        _ => false,
    }
}

/// The schema of an object, saying so at its root as providers demand.
fn as_object(mut schema: Schema) -> Option<Schema> {
    (shape(&schema)["type"] == "object").then(|| {
        schema.insert("type".into(), "object".into());
        schema
    })
}

/// The root, or the definition that a newtype's root refers to.
fn shape(schema: &Schema) -> &Value {
    let definitions = schema.get("$defs").and_then(Value::as_object);
    let mut shape = schema.as_value();
    for _ in definitions.into_iter().flatten() {
        let target = shape["$ref"].as_str().and_then(|to| schema.pointer(to));
        shape = target.unwrap_or(shape);
    }
    shape
}
