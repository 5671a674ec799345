use std::borrow::Cow;

use schemars::json_schema;

use super::{TextFormat, wire_format};
use crate::model::{Format, Grammar};
use crate::problem::Reason;

impl TextFormat for char {
    const GRAMMAR: &'static Grammar = &Grammar {
        format: Format::Character,
        example: "x",
        keeps_offset: false,
        keywords: || json_schema!({ "minLength": 1, "maxLength": 1 }),
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        text.parse().map_err(|_| Reason::UnlikeExample)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(self.to_string().into())
    }
}

wire_format!(char);
