//! Schemas in each provider's dialect.

#![cfg(feature = "dialect")]

mod constraints;
mod encodings;
mod foreign;
mod generate;
mod laws;
mod limits;
mod patterns;
mod samples;
mod shapes;
#[path = "../core/zoo.rs"]
#[allow(dead_code, reason = "only its types are used")]
mod zoo;

use serde_json::Value;
use typefence::Boundary;
use typefence::dialect::Dialect::{self, Anthropic, Gemini, LlamaCpp, Mcp, OpenAi};

const ALL: [Dialect; 5] = [OpenAi, Anthropic, Gemini, LlamaCpp, Mcp];

/// Gives a type a field to be in.
#[typefence::boundary]
struct Holder<T> {
    value: T,
}

fn schema<T: Boundary>(dialect: Dialect) -> Value {
    dialect.schema::<T>().unwrap().into_value()
}

/// The schema of `T` as a field.
fn field<T: Boundary + Clone + PartialEq + std::fmt::Debug>(dialect: Dialect) -> Value {
    schema::<Holder<T>>(dialect)["properties"]["value"].take()
}

fn relaxed<T: Boundary>(dialect: Dialect) -> Vec<String> {
    let adapted = dialect.schema::<T>().unwrap();
    adapted.relaxed().iter().map(ToString::to_string).collect()
}

fn refusals<T: Boundary>(dialect: Dialect) -> Vec<String> {
    let errors = dialect.schema::<T>().unwrap_err();
    errors.iter().map(ToString::to_string).collect()
}

fn validator(schema: &Value) -> jsonschema::Validator {
    let options = jsonschema::draft202012::options().should_validate_formats(true);
    options.build(schema).unwrap()
}
