//! Each setting as a report shows it: its name, its masked value and its origin.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Bound;

use serde_json::{Map, Value};

use super::merged::{self, MergedTree};
use super::origin::{SettingOrigin, shorten};
use super::shape;
use crate::echo;
use crate::model::Type;

#[derive(Clone)]
pub struct ReportLine {
    pub value: String,
    pub origin: String,
}

impl fmt::Debug for ReportLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.value, self.origin)
    }
}

/// The settings in one table. They are nested, since whole names would repeat every key above them
/// and take quadratic memory.
#[derive(Clone, Default)]
pub struct Report {
    lines: BTreeMap<String, ReportLine>,
    /// The tables inside this one, each under its key with a dot at the end.
    tables: BTreeMap<String, Self>,
}

impl Report {
    /// `value` is the settings, already redacted.
    pub fn new(value: Value, ty: Type, tree: &MergedTree) -> Self {
        let mut report = Self::default();
        match value {
            Value::Object(entries) if is_listed(ty) => report.add_all(entries, ty, Some(tree)),
            value => report.add(String::new(), value, ty, Some(tree)),
        }
        report
    }

    pub fn get(&self, name: &str) -> Option<&ReportLine> {
        self.lines.get(name).or_else(|| {
            let mut before = self
                .tables
                .range::<str, _>((Bound::Unbounded, Bound::Included(name)));
            let (start, table) = before.next_back()?;
            table.get(name.strip_prefix(start)?)
        })
    }

    /// Each line with its whole name, in the order of those names.
    pub fn lines(&self) -> Vec<(String, &ReportLine)> {
        let mut lines = Vec::new();
        self.list("", &mut lines);
        lines.sort_by(|(a, _), (b, _)| a.cmp(b));
        lines
    }

    fn list<'a>(&'a self, start: &str, lines: &mut Vec<(String, &'a ReportLine)>) {
        lines.extend(
            self.lines
                .iter()
                .map(|(key, line)| (format!("{start}{key}"), line)),
        );
        for (key, table) in &self.tables {
            let start = shorten(&format!("{start}{}", key.strip_suffix('.').unwrap_or(key)));
            table.list(&format!("{start}."), lines);
        }
    }

    fn add_all(&mut self, entries: Map<String, Value>, ty: Type, tree: Option<&MergedTree>) {
        for (key, value) in entries {
            let inner = tree.and_then(|tree| match tree.value {
                merged::MergedValue::Leaf(_) => Some(tree),
                _ if shape::is_section(ty) => tree.get(&key),
                // A map's key may have been normalized since.
                _ => tree.get(&key).or(Some(tree)),
            });
            self.add(show_key(&key), value, shape::member(ty, &key), inner);
        }
    }

    fn add(&mut self, key: String, value: Value, ty: Type, tree: Option<&MergedTree>) {
        let is_secret = tree.is_some_and(|tree| tree.origin.masking().is_some());
        match value {
            Value::Object(entries) if is_listed(ty) && !entries.is_empty() && !is_secret => {
                self.tables
                    .entry(key + ".")
                    .or_default()
                    .add_all(entries, ty, tree);
            }
            value => {
                let origin = tree.map_or(&SettingOrigin::Default, MergedTree::source);
                let value = if origin.masking().is_some() || hides_keys(ty) {
                    echo::MASK.to_owned()
                } else {
                    show(mask_urls(value))
                };
                let origin = origin.to_string();
                self.lines.insert(key, ReportLine { value, origin });
            }
        }
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.lines()).finish()
    }
}

/// Whether each entry has a line of its own.
fn is_listed(ty: Type) -> bool {
    shape::is_table(ty) && !hides_keys(ty)
}

fn hides_keys(ty: Type) -> bool {
    shape::hides_keys(ty, false)
}

/// Masks the password of each URL in the value.
pub fn mask_urls(value: Value) -> Value {
    let mask = |text: &str| echo::mask_url_passwords(text).into_owned();
    match value {
        Value::String(text) => mask(&text).into(),
        Value::Array(items) => items.into_iter().map(mask_urls).collect(),
        Value::Object(entries) => entries
            .into_iter()
            .map(|(key, value)| (mask(&key), mask_urls(value)))
            .collect(),
        other => other,
    }
}

fn show_key(key: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-".contains(c);
    if !key.is_empty() && key.chars().all(is_plain) {
        key.to_owned()
    } else {
        echo::quote(&echo::mask_url_passwords(key))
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
