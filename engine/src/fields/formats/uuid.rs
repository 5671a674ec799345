use std::borrow::Cow;

use schemars::json_schema;
use uuid::Uuid;
use uuid::fmt::Hyphenated;

use super::{TextFormat, wire_format};
use crate::model::{Format, Grammar};
use crate::problem::Reason;

impl TextFormat for Uuid {
    const GRAMMAR: &'static Grammar = &Grammar {
        format: Format::Uuid,
        example: "3f2b8c1e-7a4d-4e9b-b6c0-5d1a2e8f9c47",
        keeps_offset: false,
        keywords: || json_schema!({ "format": "uuid" }),
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        // The library tells its braced, URN and bare forms from this one by their length.
        let is_hyphenated = text.len() == Hyphenated::LENGTH;
        (Self::try_parse(text).ok().filter(|_| is_hyphenated)).ok_or(Reason::UnlikeExample)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(self.to_string().into())
    }
}

wire_format!(Uuid);
