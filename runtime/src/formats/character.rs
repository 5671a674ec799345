use std::borrow::Cow;

use schemars::json_schema;

use super::{Reason, TextFormat, wire_format};
use crate::model::Format;

impl TextFormat for char {
    const FORMAT: &'static Format = &Format {
        noun: "a single character",
        example: "x",
        keywords: || json_schema!({ "minLength": 1, "maxLength": 1 }),
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        text.parse().map_err(|_| "")
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(self.to_string().into())
    }
}

wire_format!(char);
