//! Rewrites two schemas to read alike, where they state one declaration in two ways.
//!
//! A schema shows nothing of a secret or of a computed default, so a rule that depends on one is
//! stated in words. Snapshots before format 3 have such a rule as keywords, and so has any snapshot
//! from before the field was `sensitive`. They also lack the null by which a partial value restores
//! a default.
//!
//! Objects are paired by their places. A wrong pair only leaves a difference to be reported.

use std::collections::HashSet;

use schemars::Schema;
use serde_json::{Value, json};

use super::annotation::{self, FORMAT};
use super::words::RULE;
use crate::echo::MASK;
use crate::schema::PARTIAL_COMMENT;

pub(super) fn reconcile(old: &Schema, new: &Schema) -> Option<(Schema, Schema)> {
    let old_format = annotation::format(old).ok()?;
    let new_format = annotation::format(new).ok()?;
    if old_format.max(new_format) < FORMAT {
        return None;
    }
    let mut old = old.clone();
    let mut new = new.clone();
    for_each_pair(&mut old, &mut new, &|old, new| {
        reword_rules(old, new);
        reword_rules(new, old);
        if old_format < FORMAT {
            drop_restoring_null(old, new);
        }
    });
    Some((old, new))
}

type Visit<'a> = &'a dyn Fn(&mut Value, &mut Value);

fn for_each_pair(old: &mut Schema, new: &mut Schema, visit: Visit<'_>) {
    let mut references = vec![["#".to_owned(), "#".to_owned()]];
    // Each definition is paired once, which keeps the work linear.
    let mut seen = [HashSet::new(), HashSet::new()];
    while let Some([to_old, to_new]) = references.pop() {
        if let (Some(old), Some(new)) = (old.pointer_mut(&to_old), new.pointer_mut(&to_new))
            && seen[0].insert(to_old)
            && seen[1].insert(to_new)
        {
            descend(old, new, visit, &mut references);
        }
    }
}

fn descend(old: &mut Value, new: &mut Value, visit: Visit<'_>, references: &mut Vec<[String; 2]>) {
    if !old.is_object() || !new.is_object() {
        return;
    }
    visit(old, new);
    for (keyword, old) in old.as_object_mut().into_iter().flatten() {
        match (keyword.as_str(), old, new.get_mut(keyword)) {
            ("$ref", Value::String(old), Some(Value::String(new))) => {
                references.push([old.clone(), new.clone()]);
            }
            ("items" | "additionalProperties", old, Some(new)) => {
                descend(old, new, visit, references);
            }
            ("prefixItems" | "oneOf" | "anyOf", Value::Array(old), Some(Value::Array(new))) => {
                for (old, new) in old.iter_mut().zip(new) {
                    descend(old, new, visit, references);
                }
            }
            ("properties", Value::Object(old), Some(new)) => {
                for (key, old) in old {
                    if let Some(new) = new.get_mut(key) {
                        descend(old, new, visit, references);
                    }
                }
            }
            _ => {}
        }
    }
}

/// Where `object` has a rule as keywords that `other` must have in words, gives it those words.
fn reword_rules(object: &mut Value, other: &Value) {
    if object.get("allOf").is_none() {
        return;
    }
    let mut reworded = json!({ "allOf": object["allOf"] });
    let dropped = drop_rules(&mut reworded, other, &concealed_keys(other));
    let stated = Vec::from_iter(rule_sentences(object));
    let is_new = |line: &&str| !stated.iter().any(|old| annotation::is_same_text(old, line));
    let added = Vec::from_iter(rule_sentences(other).filter(is_new));
    // A contract has each rule as a fact too. In a plain schema, the sentences are all that is left.
    let has_facts = |schema: &Value| schema[annotation::KEYWORD].get(annotation::RULES).is_some();
    if dropped == 0 || (dropped != added.len() && !has_facts(object)) {
        return;
    }
    let description = object["description"].as_str().unwrap_or_default();
    object["description"] = format!("{description}\n{}", added.join("\n")).into();
    object["allOf"] = reworded["allOf"].take();
}

/// Drops each rule over one of `keys` that `other` lacks, and counts them.
fn drop_rules(object: &mut Value, other: &Value, keys: &HashSet<&str>) -> usize {
    let Some(Value::Array(rules)) = object.get_mut("allOf") else {
        return 0;
    };
    let kept = list(&other["allOf"]);
    let mut dropped = 0;
    rules.retain_mut(|rule| {
        if !mentions(rule, keys) || kept.contains(rule) {
            return true;
        }
        // What a flattened `Option` demands, its rules too, stands under one condition.
        let is_group = rule["if"].get("anyOf").is_some() && rule["then"].get("allOf").is_some();
        match kept
            .iter()
            .find(|kept| is_group && kept["if"] == rule["if"])
        {
            Some(group) => {
                let then = &mut rule["then"];
                dropped += drop_rules(then, &group["then"], keys);
                if let Value::Object(then) = then {
                    then.retain(|_, demands| *demands != json!([]));
                }
                true
            }
            None => {
                dropped += 1;
                false
            }
        }
    });
    dropped
}

/// The keys whose default, or whose constant in a rule, a contract does not show.
fn concealed_keys(object: &Value) -> HashSet<&str> {
    let properties = object["properties"].as_object().into_iter().flatten();
    let mut keys: HashSet<_> = properties
        .filter(|(_, schema)| {
            schema[annotation::KEYWORD]
                .get(annotation::DEFAULT)
                .is_some()
        })
        .map(|(key, _)| key.as_str())
        .collect();
    for test in nested(&object[annotation::KEYWORD][annotation::RULES]) {
        if test["equals"][1] == MASK {
            keys.extend(test["equals"][0].as_str());
        }
    }
    keys
}

fn mentions(rule: &Value, keys: &HashSet<&str>) -> bool {
    let tests = nested(rule).filter_map(|schema| schema["properties"].as_object());
    tests.flatten().any(|(key, _)| keys.contains(key.as_str()))
}

fn rule_sentences(object: &Value) -> impl Iterator<Item = &str> {
    let description = object["description"].as_str().unwrap_or_default();
    description.lines().filter(|line| line.starts_with(RULE))
}

/// Takes null from a field of a partial type, if the older snapshot has it without.
fn drop_restoring_null(old: &Value, new: &mut Value) {
    let null = json!({ "type": "null" });
    let is_nullable =
        list(&old["type"]).contains(&null["type"]) || list(&old["anyOf"]).contains(&null);
    if is_nullable || old["$comment"] != PARTIAL_COMMENT || new["$comment"] != PARTIAL_COMMENT {
        return;
    }
    let Value::Object(keywords) = new else { return };
    if let Some(Value::Array(types)) = keywords.get_mut("type") {
        types.retain(|ty| ty != "null");
    }
    if let Some([Value::Object(inner), last]) = keywords.get("anyOf").map(list)
        && *last == null
    {
        let inner = inner.clone();
        keywords.retain(|keyword, _| keyword != "anyOf");
        keywords.extend(inner);
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The value, and every value inside it.
fn nested(value: &Value) -> impl Iterator<Item = &Value> {
    let mut pending = vec![value];
    std::iter::from_fn(move || {
        let value = pending.pop()?;
        pending.extend(list(value));
        pending.extend(value.as_object().into_iter().flat_map(|all| all.values()));
        Some(value)
    })
}
