//! A schema object under construction.

use schemars::Schema;
use serde_json::{Map, Value, json};

#[derive(Clone, Default, PartialEq)]
pub(super) struct Keywords(Map<String, Value>);

impl Keywords {
    pub(super) fn typed(ty: &str) -> Self {
        Self::default().with("type", ty)
    }

    pub(super) fn with(mut self, keyword: &str, value: impl Into<Value>) -> Self {
        self.set(keyword, value);
        self
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub(super) fn set(&mut self, keyword: &str, value: impl Into<Value>) {
        self.0.insert(keyword.into(), value.into());
    }

    pub(super) fn get(&self, keyword: &str) -> Option<&Value> {
        self.0.get(keyword)
    }

    pub(super) fn remove(&mut self, keyword: &str) {
        take(&mut self.0, keyword);
    }

    pub(super) fn split_off(&mut self, keywords: [&str; 3]) -> Self {
        let entry = |keyword: &str| Some((keyword.to_owned(), take(&mut self.0, keyword)?));
        Self(keywords.into_iter().filter_map(entry).collect())
    }

    /// Adds a keyword without displacing another value of it.
    pub(super) fn require(&mut self, keyword: &str, value: impl Into<Value>) {
        let value = value.into();
        match self.0.get(keyword) {
            None => self.set(keyword, value),
            Some(old) if *old == value => {}
            Some(_) => self.add_condition(json!({ keyword: value })),
        }
    }

    pub(super) fn add_condition(&mut self, condition: Value) {
        if let Value::Array(all) = self.0.entry("allOf").or_insert_with(|| json!([])) {
            all.push(condition);
        }
    }

    /// Adds a paragraph after those that the description has.
    pub(super) fn add_description(&mut self, paragraph: &str) {
        let old = self.description();
        self.set_description([&old, paragraph]);
    }

    /// Adds a paragraph before those that the description has.
    pub(super) fn lead_description(&mut self, paragraph: &str) {
        let old = self.description();
        self.set_description([paragraph, &old]);
    }

    /// Marks the schema as that of a field or a variant that has `#[deprecated]` with this note.
    pub(super) fn deprecate(&mut self, note: Option<&str>) {
        let Some(note) = note else {
            return;
        };
        self.set("deprecated", true);
        if !note.is_empty() {
            self.add_description(&format!("Deprecated: {note}"));
        }
    }

    fn description(&self) -> String {
        let text = self.get("description").and_then(Value::as_str);
        text.unwrap_or_default().to_owned()
    }

    fn set_description(&mut self, paragraphs: [&str; 2]) {
        let paragraphs: Vec<_> = paragraphs
            .into_iter()
            .filter(|text| !text.is_empty())
            .collect();
        if !paragraphs.is_empty() {
            self.set("description", paragraphs.join("\n\n"));
        }
    }

    /// Lets null in: in `type` where the other keywords ignore a null, and else in an `anyOf`.
    pub(super) fn or_null(mut self) -> Self {
        let has = |keyword| self.0.contains_key(keyword);
        let is_composite = ["$ref", "oneOf", "anyOf", "const"].into_iter().any(has);
        match self.get("type").cloned() {
            Some(Value::Array(types)) if types.contains(&json!("null")) => self,
            Some(Value::String(ty)) if !is_composite => {
                if let Some(Value::Array(values)) = self.0.get_mut("enum") {
                    values.push(Value::Null);
                }
                self.with("type", json!([ty, "null"]))
            }
            _ if self.0.is_empty() => self,
            _ => {
                let outer = self.split_off(["description", "default", "examples"]);
                let branches = json!([Value::from(self), { "type": "null" }]);
                Self::default().with("anyOf", branches).merged(outer)
            }
        }
    }
}

/// Takes a keyword out. With `preserve_order`, `Map::remove` would move the last one to its place.
pub(super) fn take(keywords: &mut Map<String, Value>, keyword: &str) -> Option<Value> {
    let value = keywords.get_mut(keyword)?.take();
    keywords.retain(|other, _| other != keyword);
    Some(value)
}

impl From<Schema> for Keywords {
    fn from(mut schema: Schema) -> Self {
        Self(std::mem::take(schema.ensure_object()))
    }
}

impl From<Keywords> for Schema {
    fn from(keywords: Keywords) -> Self {
        keywords.0.into()
    }
}

impl From<Keywords> for Value {
    fn from(keywords: Keywords) -> Self {
        keywords.0.into()
    }
}
