//! The model's reasoning, which its server wants back under the key that it came in.

use serde_json::{Map, Value};

/// DeepSeek and llama.cpp use the first, and vLLM and Ollama the second.
const TEXT_KEYS: [&str; 2] = ["reasoning_content", "reasoning"];
/// OpenRouter's list of blocks.
const BLOCKS_KEY: &str = "reasoning_details";

#[derive(Default)]
pub(super) struct Reasoning {
    texts: Map<String, Value>,
    blocks: Vec<Value>,
}

impl Reasoning {
    /// Takes in a whole message, or one delta of a stream.
    pub fn add(&mut self, message: &Value, is_delta: bool) {
        for key in TEXT_KEYS {
            if let Some(more) = message[key].as_str() {
                append(self.texts.entry(key).or_insert(Value::Null), more);
            }
        }
        for block in message[BLOCKS_KEY].as_array().into_iter().flatten() {
            match self.blocks.last_mut() {
                Some(last) if is_delta && continues(last, block) => join(last, block),
                _ => self.blocks.push(block.clone()),
            }
        }
    }

    /// The members to add to the message when it is sent back.
    pub fn into_members(self) -> Map<String, Value> {
        let mut members = self.texts;
        if !self.blocks.is_empty() {
            members.insert(BLOCKS_KEY.into(), self.blocks.into());
        }
        members
    }
}

/// Only text comes in pieces. An encrypted block is whole, and may share its index with another.
fn continues(block: &Value, piece: &Value) -> bool {
    let is_text = piece["type"] == "reasoning.text" || piece["type"] == "reasoning.summary";
    let is_signed = block["signature"].as_str().is_some_and(|it| !it.is_empty());
    is_text && !is_signed && block["type"] == piece["type"] && block["index"] == piece["index"]
}

/// The signature comes with the last piece, and is that of the whole text.
fn join(block: &mut Value, piece: &Value) {
    for (key, value) in piece.as_object().into_iter().flatten() {
        match (key.as_str(), value) {
            ("text" | "summary", Value::String(more)) => append(&mut block[key], more),
            (_, Value::Null) => {}
            _ => block[key] = value.clone(),
        }
    }
}

fn append(value: &mut Value, more: &str) {
    match value {
        Value::String(text) => text.push_str(more),
        _ => *value = more.into(),
    }
}
