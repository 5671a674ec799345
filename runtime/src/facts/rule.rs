//! A broken rule as data.

use serde_json::{Value, json};

use typefence_engine::model::{Condition, Demand, Record, Rule};
use typefence_engine::problem::{Found, Problem};
use typefence_engine::schema::RuleWords;

pub(super) fn params(rule: &Rule, record: &Record, problem: &Problem) -> Value {
    let name_of = &|key: &str| name_of(key, problem);
    let words = RuleWords { record, name_of };
    let fields: Vec<_> = rule
        .demand
        .listed()
        .iter()
        .map(|&field| words.name(field))
        .collect();
    let mut params = match rule.demand {
        Demand::Holds(code) => json!({ "condition": words.fill(code) }),
        _ => json!({ "fields": fields, "set": set_fields(rule, &words, problem) }),
    };
    if let Some(when) = &rule.when {
        params["when"] = condition(when, &words);
    }
    if !rule.message.is_empty() {
        params["message"] = words.fill(rule.message).into();
    }
    if !rule.help.is_empty() {
        params["help"] = rule.help.into();
    }
    params
}

fn condition(when: &Condition, words: &RuleWords<'_>) -> Value {
    let inner = |inner| condition(inner, words);
    match *when {
        Condition::IsTrue(field) => json!({ "test": "is_true", "field": words.name(field) }),
        Condition::IsSome(field) => json!({ "test": "is_some", "field": words.name(field) }),
        Condition::Equals(field, value, written) => {
            let mut test = json!({ "test": "equals", "field": words.name(field) });
            if !words.record.fields[field].constraints.holds_secret() {
                test["value"] = value().unwrap_or_else(|| written.into());
            }
            test
        }
        Condition::Not(negated) => json!({ "test": "not", "of": [inner(negated)] }),
        Condition::And(left, right) => json!({ "test": "and", "of": [inner(left), inner(right)] }),
        Condition::Or(left, right) => json!({ "test": "or", "of": [inner(left), inner(right)] }),
        Condition::Code(code) => json!({ "test": "code", "code": words.fill(code) }),
    }
}

/// The name by which the sender knows a field.
pub(crate) fn name_of(key: &str, problem: &Problem) -> String {
    let mut names = problem
        .details()
        .into_iter()
        .flat_map(|details| &details.names);
    names
        .find(|(known, _)| *known == key)
        .map_or(key, |(_, name)| name)
        .to_owned()
}

/// Those of the listed fields that are set.
pub(crate) fn set_fields(rule: &Rule, words: &RuleWords<'_>, problem: &Problem) -> Vec<String> {
    let Found::Set(set) = problem.found() else {
        return Vec::new();
    };
    let listed = rule.demand.listed().iter().zip(set);
    listed
        .filter(|(_, is_set)| **is_set)
        .map(|(&field, _)| words.name(field))
        .collect()
}
