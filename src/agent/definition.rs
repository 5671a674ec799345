use schemars::Schema;
use serde::ser::{Serialize, SerializeStruct, Serializer};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::canonical::Canonical;

/// What an agent is asked to do: its instruction and its schemas, in no provider's dialect.
///
/// It serializes as `{"instruction", "input_schema", "output_schema", "revision"}`.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub(super) instruction: String,
    pub(super) input_schema: Option<Schema>,
    pub(super) output_schema: Schema,
}

impl Definition {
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
    /// The same definition has the same revision in every release, with any features.
    #[must_use]
    pub fn revision(&self) -> String {
        let parts = json!([self.instruction, self.input_schema, self.output_schema]);
        let hash = Sha256::digest(Canonical(&parts).to_string());
        hash.iter().map(|byte| format!("{byte:02x}")).collect()
    }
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
