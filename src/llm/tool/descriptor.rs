//! Tools as each provider's API lists them.

use std::iter;

use schemars::Schema;
use serde_json::{Value, json};

use super::{Tool, ToolOffer};
use crate::dialect::{Dialect, WalkOptions, mcp_input, without_large_bounds};
use crate::{Code, Error, Errors};

pub(super) fn describe(
    tools: &[Tool],
    dialect: Dialect,
    is_strict: bool,
) -> Result<Vec<Value>, Errors> {
    let offers = offer(tools, dialect, is_strict, false)?;
    let entries = iter::zip(tools, &offers).map(|(tool, offer)| entry(tool, offer, dialect));
    Ok(match dialect {
        Dialect::Gemini if !tools.is_empty() => {
            vec![json!({ "functionDeclarations": Vec::from_iter(entries) })]
        }
        _ => entries.collect(),
    })
}

pub(super) fn offer(
    tools: &[Tool],
    dialect: Dialect,
    is_strict: bool,
    encodes: bool,
) -> Result<Vec<ToolOffer>, Errors> {
    let options = WalkOptions {
        encodes,
        needs_object: true,
        is_strict,
    };
    // Only these providers have a `strict` flag.
    let is_strict = is_strict && matches!(dialect, Dialect::OpenAi | Dialect::Anthropic);
    let mut offers = Vec::new();
    let mut problems = Vec::new();
    for tool in tools {
        match parameters(tool, dialect, encodes).and_then(|schema| dialect.encode(&schema, options))
        {
            Ok((schema, layout)) => offers.push(ToolOffer::new(tool, schema, layout, is_strict)),
            Err(errors) => problems.extend(errors.at(tool.name())),
        }
    }
    let schemas = Vec::from_iter(offers.iter().map(ToolOffer::schema));
    Errors::collect(problems)
        .and_then(|()| dialect.check_together(&schemas, None))
        .map_err(|errors| {
            errors.with_heading(format!("The toolbox cannot be offered to {dialect}"))
        })?;
    Ok(offers)
}

fn parameters(tool: &Tool, dialect: Dialect, encodes: bool) -> Result<Schema, Errors> {
    // An encoding wraps any other root in an object.
    if encodes && dialect != Dialect::Mcp {
        return Ok(tool.input_schema());
    }
    let refuse = |message| Error::new(Code::Type, message);
    let schema = as_object(tool.input_schema())
        .ok_or_else(|| refuse("must take a struct, since arguments are a JSON object"))?;
    if dialect == Dialect::Mcp {
        return Ok(mcp_input(schema));
    }
    let has = |keyword| shape(&schema).get(keyword).is_some();
    if !has("properties") && (has("oneOf") || has("anyOf")) {
        let advice = "must take a struct, not an enum: put the enum in a field";
        return Err(refuse(advice).into());
    }
    Ok(schema)
}

fn entry(tool: &Tool, offer: &ToolOffer, dialect: Dialect) -> Value {
    let schema_key = match dialect {
        Dialect::OpenAi | Dialect::LlamaCpp => "parameters",
        Dialect::Anthropic => "input_schema",
        Dialect::Gemini => "parametersJsonSchema",
        Dialect::Mcp => "inputSchema",
    };
    let mut entry = json!({ "name": tool.name(), "description": tool.description() });
    entry[schema_key] = offer.schema().as_value().clone();
    if offer.is_strict() {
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
    let schema = as_object(tool.output_schema()).filter(|schema| !has_secret(schema.as_value()));
    schema.map(without_large_bounds)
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
