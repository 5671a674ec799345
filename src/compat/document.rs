//! A whole schema: its draft, and what its references point at.

use std::collections::{HashMap, HashSet};

use schemars::Schema;
use serde_json::Value;

use super::context::FactSource;
use super::{Incomparable, annotation};

const LATEST_DRAFT: &str = "draft/2020-12/schema";
const OLDER_DRAFTS: [&str; 3] = ["draft/2019-09/schema", "draft-07/schema", "draft-06/schema"];

pub(super) struct SchemaDocument<'a> {
    root: &'a Schema,
    /// The references that may mean something else in the other document.
    moved: HashSet<&'a str>,
    pub(super) is_annotated: bool,
    pub(super) source: FactSource,
    pub(super) formats_differ: bool,
}

impl<'a> SchemaDocument<'a> {
    pub(super) fn pair(old: &'a Schema, new: &'a Schema) -> Result<(Self, Self), Incomparable> {
        Ok((Self::new(old, new)?, Self::new(new, old)?))
    }

    fn new(root: &'a Schema, other: &Schema) -> Result<Self, Incomparable> {
        let format = |schema| {
            let unknown =
                |_| Incomparable("one is a contract of a format that this release cannot read");
            annotation::format(schema).map_err(unknown)
        };
        let own_format = format(root)?;
        let other_format = format(other)?;
        let is_annotated = own_format > 1;
        let source = match (is_annotated, other_format > 1) {
            (true, true) => FactSource::Annotations,
            (false, false) => FactSource::Sentences,
            _ => FactSource::Mixed,
        };
        let own_draft = draft(root);
        if own_draft != draft(other) {
            return Err(Incomparable("they are of different drafts"));
        }
        if own_draft != LATEST_DRAFT && !OLDER_DRAFTS.contains(&own_draft) {
            return Err(Incomparable("their draft is unknown or older than 6"));
        }
        let count = |keyword| strings_under(keyword, root.as_value()).len();
        if count("$id") > usize::from(root.get("$id").is_some()) {
            return Err(Incomparable("one has a nested $id"));
        }
        if count("$dynamicRef") + count("$recursiveRef") > 0 {
            return Err(Incomparable("one has a dynamic reference"));
        }
        let moved = moved_references(root, other);
        Ok(Self {
            root,
            moved,
            is_annotated,
            source,
            formats_differ: own_format != other_format,
        })
    }

    pub(super) fn root(&self) -> &'a Value {
        self.root.as_value()
    }

    pub(super) fn is_latest_draft(&self) -> bool {
        draft(self.root) == LATEST_DRAFT
    }

    pub(super) fn resolve(&self, reference: &Value) -> Option<&'a Value> {
        resolve(self.root, reference.as_str()?)
    }

    /// Whether the same text would mean the same in the other document.
    pub(super) fn is_stable(&self, schema: &Value) -> bool {
        let references = strings_under("$ref", schema);
        !references.iter().any(|name| self.moved.contains(name))
    }
}

fn draft(root: &Schema) -> &str {
    let Some(uri) = root.get("$schema") else {
        return LATEST_DRAFT;
    };
    let uri = uri.as_str().unwrap_or_default().trim_end_matches('#');
    uri.split_once("://json-schema.org/")
        .map_or(uri, |(_, draft)| draft)
}

fn resolve<'a>(root: &'a Schema, reference: &str) -> Option<&'a Value> {
    root.pointer(reference)
        .filter(|_| reference.starts_with('#'))
}

/// The references whose target differs in `other`, and all that lead to one of those.
fn moved_references<'a>(root: &'a Schema, other: &Schema) -> HashSet<&'a str> {
    let references: HashSet<_> = strings_under("$ref", root.as_value()).into_iter().collect();
    let has_id = root.get("$id").or(other.get("$id")).is_some();
    let mut users = HashMap::<_, Vec<_>>::new();
    let mut pending = Vec::new();
    for reference in references {
        match resolve(root, reference) {
            Some(target) if Some(target) == resolve(other, reference) => {
                for used in strings_under("$ref", target) {
                    users.entry(used).or_default().push(reference);
                }
            }
            // Another document is not ours to compare. With an `$id`, it could be this one.
            None if !reference.starts_with('#') && !reference.is_empty() && !has_id => {}
            _ => pending.push(reference),
        }
    }
    let mut moved = HashSet::new();
    while let Some(reference) = pending.pop() {
        moved.insert(reference);
        pending.extend(users.remove(reference).unwrap_or_default());
    }
    moved
}

/// Every string that stands under `key`, at any depth.
fn strings_under<'a>(key: &str, value: &'a Value) -> Vec<&'a str> {
    let mut found = Vec::new();
    let mut pending = vec![value];
    while let Some(value) = pending.pop() {
        match value {
            Value::Array(items) => pending.extend(items),
            Value::Object(entries) => {
                found.extend(entries.get(key).and_then(Value::as_str));
                pending.extend(entries.values());
            }
            _ => {}
        }
    }
    found
}
