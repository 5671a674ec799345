//! The facts of an annotation that are compared as a whole.

use serde_json::Value;

use super::annotation::{self, Facts, strings};
use super::canonical;
use super::condition::{Condition, Effect};

/// The conditions that the known facts state.
pub(super) fn conditions(known: &[(&str, &Value)]) -> Vec<Condition> {
    let quoted = |name, text, effect| Condition::new(name, canonical::quote(text), effect);
    let mut all = Vec::new();
    for &(name, fact) in known {
        match name {
            annotation::BOUNDS => {
                all.extend(strings(fact).map(|one| quoted("bound", one, Effect::Narrows)));
            }
            annotation::CHECKS => {
                let count = fact.as_u64().unwrap_or_default();
                all.extend((0..count).map(|_| quoted("check", "function", Effect::Narrows)));
            }
            annotation::FORGIVES => {
                all.extend(strings(fact).map(|one| quoted("normalizer", one, Effect::Forgives)));
            }
            annotation::NORMALIZERS => {
                all.extend(strings(fact).map(|one| quoted("normalizer", one, Effect::Unknown)));
            }
            annotation::LIMITS => {
                all.push(Condition::new("format", fact.to_string(), Effect::Narrows));
            }
            annotation::OMIT if annotation::is_checksum(fact) => {
                all.push(quoted(name, annotation::WHEN_DEFAULT, Effect::Unknown));
            }
            annotation::LENIENT | annotation::OMIT => {
                all.push(Condition::new(name, canonical::text(fact), Effect::Unknown));
            }
            annotation::RULES => {
                all.extend(fact.as_array().into_iter().flatten().map(Condition::rule));
            }
            _ => {}
        }
    }
    all
}

/// Whether the annotation has a fact of the sentence's kind. If not, the sentence is only a doc
/// comment.
pub(super) fn has_fact_for(facts: Option<&Facts>, sentence: &Condition) -> bool {
    let name = match sentence.name.as_str() {
        "check" => annotation::CHECKS,
        "format" => annotation::LIMITS,
        "normalizer" => annotation::NORMALIZERS,
        "range" => annotation::INTEGER,
        _ => annotation::RULES,
    };
    facts.is_some_and(|facts| facts.contains_key(name))
}
