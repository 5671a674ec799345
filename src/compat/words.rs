//! The checks that a description states because no keyword can.
//!
//! Only plain schemas and snapshots of format 1 are read so. A sentence that the schema writer stops
//! using stays listed here.

use super::canonical;
use super::condition::{Condition, Effect};

pub(super) const RULE: &str = "Rule: ";
const KEY_RANGE: &str = "An integer in decimal, valid under ";
const SENTENCES: [(&str, &str, Effect); 5] = [
    ("check", "A further check applies.", Effect::Narrows),
    ("normalizer", "Normalized when read.", Effect::Unknown),
    ("normalizer", "Read in lower case.", Effect::Unknown),
    ("normalizer", "Read in upper case.", Effect::Unknown),
    (
        "normalizer",
        "White space at either end is trimmed.",
        Effect::Unknown,
    ),
];

/// How each sentence starts that makes a format narrower than its keywords.
const FORMATS: [&str; 10] = [
    "A day is 24 hours.",
    "An IP address and a port, as in ",
    "An IPv4 address and a port, as in ",
    "An IPv6 address and a port, as in ",
    "At most 254 characters, of which ",
    "At most 4096 characters, with no lookaround",
    "From 0000-01-01T00:00:00Z to ",
    "In UTC, the year is from ",
    "Its host and port must be ones that a browser takes",
    "The day must be one that its month has.",
];

/// Splits a description into the conditions that it states, and the rest.
pub(super) fn read(description: &str) -> (Vec<Condition>, String) {
    let mut conditions = Vec::new();
    let mut prose = Vec::new();
    for line in description.lines().filter(|line| !line.is_empty()) {
        match stated_in(line) {
            stated if stated.is_empty() => prose.push(line),
            stated => conditions.extend(stated),
        }
    }
    (conditions, prose.join("\n"))
}

fn stated_in(line: &str) -> Vec<Condition> {
    let condition = |name, text: &str, effect| {
        Condition::new(name, format!("\"{}\"", text.trim_end_matches('.')), effect)
    };
    if let Some(text) = line.strip_prefix(RULE) {
        return vec![condition("rule", text, Effect::Narrows)];
    }
    if let Some(text) = line.strip_prefix(KEY_RANGE) {
        // The order of its keywords depends on the feature `preserve_order`.
        let schema = serde_json::from_str(text.trim_end_matches('.'));
        let text = schema.map_or_else(|_| text.into(), |schema| canonical::text(&schema));
        return vec![condition("range", &text, Effect::Narrows)];
    }
    if FORMATS.iter().any(|start| line.starts_with(start)) {
        return vec![condition("format", line, Effect::Narrows)];
    }
    SENTENCES
        .into_iter()
        .filter(|(_, sentence, _)| line.contains(sentence))
        .map(|(name, sentence, effect)| condition(name, sentence, effect))
        .collect()
}
