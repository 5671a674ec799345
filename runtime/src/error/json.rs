//! Errors as JSON, and the schema of that JSON.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::{Error, Errors};
use crate::facts;

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("path", &self.path().to_string())?;
        map.serialize_entry("pointer", &self.path().pointer())?;
        map.serialize_entry("code", &self.code())?;
        map.serialize_entry("message", self.message())?;
        if let Some(bound) = self.bound() {
            map.serialize_entry("bound", &bound)?;
        }
        if let Some(choices) = facts::allowed(&self.problem().cause) {
            let listed = facts::listed(choices, self.problem().found());
            let allowed = Value::from_iter(listed.iter().map(|choice| choices.value(choice)));
            map.serialize_entry("allowed", &allowed)?;
        }
        if let Some(origin) = self.origin() {
            map.serialize_entry("origin", origin)?;
        }
        if let Some(code) = self.custom_code() {
            map.serialize_entry("custom_code", code)?;
        }
        map.end()
    }
}

impl Serialize for Errors {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("error", &self.to_string())?;
        map.serialize_entry("problems", self.iter().as_slice())?;
        if self.omitted() > 0 {
            map.serialize_entry("omitted", &self.omitted())?;
        }
        map.end()
    }
}

impl JsonSchema for Error {
    fn schema_name() -> Cow<'static, str> {
        "Problem".into()
    }

    fn schema_id() -> Cow<'static, str> {
        "typefence::Error".into()
    }

    /// The code is no `enum`, and other keys are allowed, as a later release may add to both.
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "One thing that is wrong with the input.",
            "type": "object",
            "properties": {
                "path": { "type": "string", "description": "Where it is, as in a.b[1]. Empty for the whole input." },
                "pointer": { "type": "string", "description": "The same place as a JSON Pointer." },
                "code": { "type": "string", "description": "The kind of problem, such as range or missing." },
                "message": { "type": "string", "description": "What is wrong, for a person to read." },
                "bound": { "type": ["number", "string"], "description": "The bound, step, length or pattern that was broken." },
                "allowed": { "type": "array", "items": {}, "description": "The values that an enum allows, or the nearest of very many." },
                "origin": { "type": "string", "description": "The file or the row that the value came from." },
                "custom_code": { "type": "string", "description": "The code that the field declares." },
            },
            "required": ["path", "pointer", "code", "message"],
        })
    }
}

impl JsonSchema for Errors {
    fn schema_name() -> Cow<'static, str> {
        "Errors".into()
    }

    fn schema_id() -> Cow<'static, str> {
        "typefence::Errors".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "Everything that is wrong with the input.",
            "type": "object",
            "properties": {
                "error": { "type": "string", "description": "All of the problems as text." },
                "problems": { "type": "array", "items": generator.subschema_for::<Error>(), "minItems": 1 },
                "omitted": { "type": "integer", "minimum": 1, "description": "How many more problems there are." },
            },
            "required": ["error", "problems"],
        })
    }
}

impl Errors {
    /// The body of an `application/problem+json` response (RFC 9457) with this HTTP status.
    ///
    /// `problems` and `omitted` are extension members, the same as when the errors are serialized.
    ///
    /// ```
    /// use typefence::{Errors, serde_json::json};
    ///
    /// assert_eq!(
    ///     Errors::custom("is taken").at("name").problem_details(409),
    ///     json!({
    ///         "type": "about:blank",
    ///         "title": "Conflict",
    ///         "status": 409,
    ///         "detail": "Input is invalid:\n- name: is taken",
    ///         "problems": [{"path": "name", "pointer": "/name", "code": "custom", "message": "is taken"}],
    ///     }),
    /// );
    /// ```
    #[must_use]
    pub fn problem_details(&self, status: u16) -> Value {
        let mut details = json!({
            "type": "about:blank",
            "title": title(status),
            "status": status,
            "detail": self.to_string(),
            "problems": self.iter().as_slice(),
        });
        if self.omitted() > 0 {
            details["omitted"] = self.omitted().into();
        }
        details
    }
}

/// With the type `about:blank`, the title is the phrase of the status. As in HTTP, a status that
/// is not known here counts as the first of its class.
fn title(status: u16) -> &'static str {
    match status {
        401 => "Unauthorized",
        402 => "Payment Required",
        403 => "Forbidden",
        404 => "Not Found",
        405 => "Method Not Allowed",
        406 => "Not Acceptable",
        407 => "Proxy Authentication Required",
        408 => "Request Timeout",
        409 => "Conflict",
        410 => "Gone",
        411 => "Length Required",
        412 => "Precondition Failed",
        413 => "Content Too Large",
        414 => "URI Too Long",
        415 => "Unsupported Media Type",
        416 => "Range Not Satisfiable",
        417 => "Expectation Failed",
        418 => "I'm a teapot",
        421 => "Misdirected Request",
        422 => "Unprocessable Content",
        423 => "Locked",
        424 => "Failed Dependency",
        425 => "Too Early",
        426 => "Upgrade Required",
        428 => "Precondition Required",
        429 => "Too Many Requests",
        431 => "Request Header Fields Too Large",
        451 => "Unavailable For Legal Reasons",
        501 => "Not Implemented",
        502 => "Bad Gateway",
        503 => "Service Unavailable",
        504 => "Gateway Timeout",
        505 => "HTTP Version Not Supported",
        506 => "Variant Also Negotiates",
        507 => "Insufficient Storage",
        508 => "Loop Detected",
        510 => "Not Extended",
        511 => "Network Authentication Required",
        500.. => "Internal Server Error",
        _ => "Bad Request",
    }
}
