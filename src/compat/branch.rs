//! One alternative of a schema: values of one JSON type that pass every one of its parts.

use std::collections::HashSet;
use std::rc::Rc;

use serde_json::Value;

use super::condition::Condition;
use super::kind::Kind;
use super::part::SchemaPart;
use super::{annotation, budget};

/// Schemas that all apply to one value. With none, any value passes.
pub(super) type Schemas<'a> = Vec<&'a Value>;

#[derive(Clone)]
pub(super) struct Branch<'a> {
    pub(super) kind: Kind,
    pub(super) is_integer: bool,
    /// The only value, for one that an `enum` or a `const` lists. Null needs none.
    pub(super) value: Option<&'a Value>,
    pub(super) parts: Vec<Rc<SchemaPart<'a>>>,
}

impl<'a> Branch<'a> {
    pub(super) fn any(kind: Kind) -> Self {
        Self {
            kind,
            is_integer: false,
            value: None,
            parts: Vec::new(),
        }
    }

    /// The cost of comparing it, in steps of the budget. Each key is looked up in every part, and
    /// each condition is compared with every other. Eight such look-ups count as one step.
    pub(super) fn size(&self) -> usize {
        let sum = |of: fn(&SchemaPart<'a>) -> usize| {
            self.parts.iter().map(|part| of(part)).sum::<usize>()
        };
        let searches = self.parts.len() + sum(|part| part.conditions.len());
        (1 + searches / 8) * sum(|part| part.size) + self.value.map_or(1, budget::size)
    }

    pub(super) fn type_name(&self) -> &'static str {
        if self.is_integer {
            "integer"
        } else {
            self.kind.name()
        }
    }

    pub(super) fn all(&self, keyword: &str) -> impl Iterator<Item = &'a Value> {
        self.parts.iter().filter_map(move |part| part.get(keyword))
    }

    pub(super) fn facts(&self, name: &str) -> impl Iterator<Item = &'a Value> {
        self.parts.iter().filter_map(move |part| part.fact(name))
    }

    pub(super) fn has_fact(&self, name: &str) -> bool {
        self.facts(name).next().is_some()
    }

    /// The other spellings of one of its keys, or of its value.
    pub(super) fn aliases(&self, name: &str) -> Vec<&'a str> {
        let lists = self
            .facts(annotation::ALIASES)
            .filter_map(|all| all.get(name));
        lists.flat_map(annotation::strings).collect()
    }

    /// What stands for each variant of its enum on the wire, and that variant's name in Rust.
    pub(super) fn names(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let all = self.facts(annotation::NAMES).filter_map(Value::as_object);
        all.flatten()
            .filter_map(|(key, name)| Some((key.as_str(), name.as_str()?)))
    }

    /// The names in Rust of the variants that it stands for. Only flattened enums give several.
    pub(super) fn variants(&self) -> Vec<&'a str> {
        let key = self.value.map(annotation::key_of);
        let listed = self
            .facts(annotation::NAMES)
            .filter_map(|names| names.get(key.as_ref()?)?.as_str());
        let own = self
            .facts(annotation::VARIANTS)
            .flat_map(annotation::strings);
        listed.chain(own).collect()
    }

    /// Whether it is a struct that drops the keys that it does not declare.
    pub(super) fn ignores_extra(&self) -> bool {
        self.all("properties").next().is_some() && self.all("additionalProperties").next().is_none()
    }

    pub(super) fn conditions(&self) -> Vec<&Condition> {
        let all = self.parts.iter().flat_map(|part| &part.conditions);
        all.filter(|condition| condition.applies_to(self.kind))
            .collect()
    }

    pub(super) fn notes(&self, keyword: &str) -> Vec<&str> {
        let all = self.parts.iter().flat_map(|part| &part.notes);
        all.filter_map(|(name, text)| (*name == keyword).then_some(text.as_str()))
            .collect()
    }

    pub(super) fn required(&self) -> impl Iterator<Item = &'a str> {
        let lists = self.all("required").filter_map(Value::as_array);
        lists.flatten().filter_map(Value::as_str)
    }

    pub(super) fn declared(&self) -> impl Iterator<Item = &'a str> {
        let maps = self.all("properties").filter_map(Value::as_object);
        maps.flat_map(|map| map.keys().map(String::as_str))
    }

    pub(super) fn declares(&self, key: &str) -> bool {
        self.all("properties").any(|map| map.get(key).is_some())
    }

    pub(super) fn property(&self, key: &str) -> Schemas<'a> {
        self.inside(
            |part| part.get("properties")?.get(key),
            "additionalProperties",
        )
    }

    pub(super) fn item(&self, index: usize) -> Schemas<'a> {
        self.inside(|part| part.get("prefixItems")?.get(index), "items")
    }

    pub(super) fn prefix_length(&self) -> usize {
        let prefixes = self.all("prefixItems").filter_map(Value::as_array);
        prefixes.map(Vec::len).max().unwrap_or(0)
    }

    fn inside(
        &self,
        own: impl Fn(&SchemaPart<'a>) -> Option<&'a Value>,
        rest: &str,
    ) -> Schemas<'a> {
        let mut seen = HashSet::new();
        self.parts
            .iter()
            .filter_map(|part| own(part).or_else(|| part.get(rest)))
            .filter(|&schema| seen.insert(std::ptr::from_ref(schema)))
            .collect()
    }
}

pub(super) fn forbids_all(schemas: &[&Value]) -> bool {
    schemas.contains(&&Value::Bool(false))
}
