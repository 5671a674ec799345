//! Each setting as a report shows it: its name, its masked value and its origin.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use super::origin::Origin;
use super::shape;
use super::tree::{self, Tree};
use crate::echo;
use crate::model::Type;

#[derive(Clone)]
pub struct Line {
    pub value: String,
    pub origin: String,
}

impl fmt::Debug for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.value, self.origin)
    }
}

pub fn add_lines(
    lines: &mut BTreeMap<String, Line>,
    name: String,
    value: Value,
    ty: Type,
    tree: Option<&Tree>,
) {
    match value {
        Value::Object(entries)
            if shape::is_table(ty) && (name.is_empty() || !entries.is_empty()) =>
        {
            for (key, value) in entries {
                let inner = tree.and_then(|tree| match tree.value {
                    tree::Value::Leaf(_) => Some(tree),
                    // A map's key may have been normalized since.
                    _ if shape::is_section(ty) => tree.get(&key),
                    _ => tree.get(&key).or(Some(tree)),
                });
                let dot = if name.is_empty() { "" } else { "." };
                let name = format!("{name}{dot}{}", show_key(&key));
                add_lines(lines, name, value, shape::member(ty, &key), inner);
            }
        }
        value => {
            let origin = tree.map_or(&Origin::Default, Tree::source).to_string();
            let value = show(mask_urls(value));
            lines.insert(name, Line { value, origin });
        }
    }
}

/// Masks the password of each URL in the value.
pub fn mask_urls(value: Value) -> Value {
    let mask = |text: &str| echo::mask_url_passwords(text).into_owned();
    match value {
        Value::String(text) => mask(&text).into(),
        Value::Array(items) => items.into_iter().map(mask_urls).collect(),
        Value::Object(entries) => (entries.into_iter())
            .map(|(key, value)| (mask(&key), mask_urls(value)))
            .collect(),
        other => other,
    }
}

fn show_key(key: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-".contains(c);
    match !key.is_empty() && key.chars().all(is_plain) {
        true => key.to_owned(),
        false => echo::quote(&echo::mask_url_passwords(key)),
    }
}

/// Text is bare unless that would mislead, and all else is JSON.
fn show(value: Value) -> String {
    let Value::String(text) = value else {
        return echo::escape(&value.to_string());
    };
    let is_clear =
        !matches!(&*text, "" | "null") && text.trim() == text && echo::escape(&text) == text;
    if is_clear { text } else { echo::quote(&text) }
}
