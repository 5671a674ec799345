//! The tool calls of one reply, which a stream sends in pieces.

use std::collections::HashMap;
use std::iter;

use serde::de::IgnoredAny;
use serde_json::Value;

use super::error::CallFailure;
use super::json::text;
use crate::agent::ToolCall;

#[derive(Default)]
pub(super) struct StreamedCalls {
    all: Vec<StreamedCall>,
    /// The place in `all` of each `index` of a stream.
    by_index: HashMap<u64, usize>,
    by_id: HashMap<String, usize>,
}

#[derive(Default)]
struct StreamedCall {
    id: String,
    name: String,
    arguments: String,
    /// Holds Gemini's signature.
    extra_content: Value,
}

impl StreamedCalls {
    /// Takes in an entry of a whole message's `tool_calls`.
    pub fn add_whole(&mut self, json: &Value) -> Result<(), CallFailure> {
        self.all.push(StreamedCall::read(json)?);
        Ok(())
    }

    /// Takes in an entry of a delta's `tool_calls`, which begins a call or goes on with one.
    pub fn add_piece(&mut self, json: &Value) -> Result<(), CallFailure> {
        let piece = StreamedCall::read(json)?;
        let index = json["index"].as_u64();
        let place = self.place_of(&piece, index).unwrap_or(self.all.len());
        self.by_index.extend(index.map(|index| (index, place)));
        if !piece.id.is_empty() {
            self.by_id.insert(piece.id.clone(), place);
        }
        match self.all.get_mut(place) {
            Some(call) => call.extend(piece),
            None => self.all.push(piece),
        }
        Ok(())
    }

    /// The call that the piece belongs to, unless it begins one.
    fn place_of(&self, piece: &StreamedCall, index: Option<u64>) -> Option<usize> {
        let indexed = index.and_then(|index| self.by_index.get(&index).copied());
        if let Some(place) = indexed {
            // Some servers give every call the index 0.
            return Some(place).filter(|&place| !self.all[place].contradicts(piece));
        }
        let last = self.all.len().checked_sub(1)?;
        if piece.is_only_signature() {
            // Of calls that come together, Gemini signs the first.
            let is_first_signed = !self.all[0].extra_content.is_null();
            return Some(if is_first_signed { last } else { 0 });
        }
        if index.is_some() {
            return None;
        }
        let is_unnamed = piece.name.is_empty() || self.all[last].name.is_empty();
        let goes_on = is_unnamed && !self.all[last].contradicts(piece);
        let known = self.by_id.get(&piece.id).copied();
        known.or(goes_on.then_some(last))
    }

    /// Whether the arguments of some call have not begun, or stop before their end.
    pub fn has_unfinished(&self) -> bool {
        self.all.iter().any(|call| {
            serde_json::from_str::<IgnoredAny>(&call.arguments).is_err_and(|error| error.is_eof())
        })
    }

    /// The `extra_content` of each call, which may be null.
    pub fn extra_contents(&self) -> Vec<&Value> {
        self.all.iter().map(|call| &call.extra_content).collect()
    }

    pub fn into_tool_calls(self) -> impl Iterator<Item = ToolCall> {
        self.all.into_iter().map(|mut call| {
            if call.id.is_empty() {
                // A conversation may not use one id twice, so its place in the reply would not do.
                let letters = iter::repeat_with(fastrand::alphanumeric).take(16);
                call.id = "call_".chars().chain(letters).collect();
            }
            ToolCall::new(call.id, call.name, call.arguments)
        })
    }
}

impl StreamedCall {
    fn read(json: &Value) -> Result<Self, CallFailure> {
        let function = &json["function"];
        Ok(Self {
            id: text(json, "id")?.into(),
            name: text(function, "name")?.into(),
            arguments: match &function["arguments"] {
                Value::Null => String::new(),
                Value::String(text) => text.clone(),
                object => object.to_string(),
            },
            extra_content: json["extra_content"].clone(),
        })
    }

    fn is_only_signature(&self) -> bool {
        let texts = [&self.id, &self.name, &self.arguments];
        !self.extra_content.is_null() && texts.iter().all(|text| text.is_empty())
    }

    /// Whether the piece has another id or another name.
    fn contradicts(&self, piece: &Self) -> bool {
        let differ = |a: &str, b: &str| !a.is_empty() && !b.is_empty() && a != b;
        differ(&self.id, &piece.id) || differ(&self.name, &piece.name)
    }

    fn extend(&mut self, piece: Self) {
        if self.id.is_empty() {
            self.id = piece.id;
        }
        if self.name.is_empty() {
            self.name = piece.name;
        }
        self.arguments += &piece.arguments;
        if !piece.extra_content.is_null() {
            self.extra_content = piece.extra_content;
        }
    }
}
