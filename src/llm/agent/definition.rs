use schemars::Schema;
use serde::ser::{Serialize, SerializeStruct, Serializer};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::canonical::Canonical;
use crate::{Boundary, Code, Error, Errors, boundary, compat};

/// What an agent is asked to do: its instruction and its schemas, in no provider's dialect.
///
/// It serializes as `{"instruction", "input_schema", "output_schema", "revision"}`.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub(super) instruction: String,
    pub(super) input_schema: Option<Schema>,
    pub(super) output_schema: Schema,
}

/// The functions that make the contracts of an agent's types. They are called only to load a
/// definition.
#[derive(Clone)]
pub(super) struct Contracts {
    pub input: Option<fn() -> Schema>,
    pub output: fn() -> Schema,
}

#[boundary(crate = crate, title = "Definition")]
struct Stored {
    instruction: String,
    input_schema: Option<Value>,
    output_schema: Value,
    revision: String,
}

impl Definition {
    /// Reads a definition that was serialized, for [`Agent::load`](super::Agent::load).
    ///
    /// # Errors
    ///
    /// Text that is no definition, or one whose revision shows that it was changed.
    pub fn from_json(text: &str) -> Result<Self, Errors> {
        let stored = Stored::from_json(text)?.into_fields();
        let invalid = |key, code, message: &str| {
            Errors::from(Error::new(code, message).at(key)).with_heading("Definition is invalid")
        };
        let schema = |key, value| {
            Schema::try_from(value).map_err(|_| invalid(key, Code::Type, "must be a JSON Schema"))
        };
        let input_schema = stored.input_schema.map(|it| schema("input_schema", it));
        let definition = Self {
            instruction: stored.instruction,
            input_schema: input_schema.transpose()?,
            output_schema: schema("output_schema", stored.output_schema)?,
        };
        if definition.revision() != stored.revision {
            let message = "must be the hash of the rest, which has been changed";
            return Err(invalid("revision", Code::Rule, message));
        }
        Ok(definition)
    }

    /// Finds where the stored schemas ask for other values than today's types do.
    pub(super) fn check_fit(&self, today: &Contracts) -> Result<(), Errors> {
        let mismatch = |message| vec![Error::new(Code::Type, message)];
        let of_input = match (&self.input_schema, today.input) {
            (Some(stored), Some(contract)) => breaking_changes(stored, &contract()),
            (Some(_), None) => mismatch("was JSON, and is now text"),
            (None, Some(_)) => mismatch("was text, and is now JSON"),
            (None, None) => Vec::new(),
        };
        let of_output = breaking_changes(&self.output_schema, &(today.output)());
        let problems = of_input
            .into_iter()
            .map(|it| it.at("input_schema"))
            .chain(of_output.into_iter().map(|it| it.at("output_schema")));
        Errors::collect(problems).map_err(|errors| {
            errors
                .capped(0)
                .with_heading("The definition does not fit the agent")
        })
    }

    /// The instruction, as it was given.
    #[must_use]
    pub fn instruction(&self) -> &str {
        &self.instruction
    }

    /// The schema of a request, unless the agent takes text.
    #[must_use]
    pub fn input_schema(&self) -> Option<&Schema> {
        self.input_schema.as_ref()
    }

    /// The schema of an answer.
    #[must_use]
    pub fn output_schema(&self) -> &Schema {
        &self.output_schema
    }

    /// The SHA-256 of the instruction and the schemas, as 64 hex digits.
    ///
    /// The same instruction and schemas have the same revision in every release, with any features.
    #[must_use]
    pub fn revision(&self) -> String {
        let parts = json!([self.instruction, self.input_schema, self.output_schema]);
        let hash = Sha256::digest(Canonical(&parts).to_string());
        hash.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

fn breaking_changes(stored: &Schema, today: &Schema) -> Vec<Error> {
    let changes = compat::diff(stored, today).into_iter();
    changes
        .filter(compat::Change::is_breaking)
        .map(|change| Error::new(Code::Type, change.to_string()))
        .collect()
}

impl Serialize for Definition {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut object = out.serialize_struct("Definition", 4)?;
        object.serialize_field("instruction", &self.instruction)?;
        object.serialize_field("input_schema", &self.input_schema)?;
        object.serialize_field("output_schema", &self.output_schema)?;
        object.serialize_field("revision", &self.revision())?;
        object.end()
    }
}
