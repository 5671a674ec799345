//! The annotation of format 2: facts about a type that no keyword of JSON Schema can state.
//!
//! A new option needs only a new fact, written where the option is used. A release that does not
//! know the fact calls any difference in it breaking. Only a new meaning for a fact that is listed
//! here needs a new format.

use schemars::Schema;
use serde_json::{Map, Value, json};

use super::canonical;

/// The keyword at the root that holds the number of the format. Format 1 has none.
pub(super) const FORMAT_KEYWORD: &str = "x-typefence-format";
pub(super) const FORMAT: u64 = 2;
/// The keyword that holds the facts of the schema object in which it stands.
pub(super) const KEYWORD: &str = "x-typefence";

/// The other spellings of each key or value.
pub(super) const ALIASES: &str = "aliases";
/// The bounds that no keyword states, such as those on a date.
pub(super) const BOUNDS: &str = "bounds";
/// How many `check` functions and codecs the value must pass.
pub(super) const CHECKS: &str = "checks";
/// A default that the schema does not show: its checksum, or [`VARIES`].
pub(super) const DEFAULT: &str = "default";
/// The normalizers that only bring text into its pattern.
pub(super) const FORGIVES: &str = "forgives";
pub(super) const IGNORE_CASE: &str = "ignore_case";
/// The schema of the integer that a map's key spells.
pub(super) const INTEGER: &str = "integer";
/// The value is declared `lenient`. The comparison takes any change of this for a break.
pub(super) const LENIENT: &str = "lenient";
/// When a field is left out of what is written. Any change of this is a break too.
pub(super) const OMIT: &str = "omit";
/// The identity of what a format refuses beyond its keywords.
pub(super) const LIMITS: &str = "limits";
/// The name in Rust of each value of an integer enum.
pub(super) const NAMES: &str = "names";
pub(super) const NORMALIZERS: &str = "normalizers";
/// For each key that a rule may compare by order, the order of each enum and struct inside it.
pub(super) const ORDER: &str = "order";
/// The keys whose values a rule looks into.
pub(super) const READS: &str = "reads";
pub(super) const RULES: &str = "rules";
pub(super) const SET: &str = "set";
/// The number is rounded to an `f32`.
pub(super) const SINGLE_PRECISION: &str = "f32";
/// The variants of an untagged enum, in the order in which they are tried.
pub(super) const UNTAGGED: &str = "untagged";

pub(super) const VARIES: &str = "varies";
const CHECKSUM: &str = "checksum";

pub(super) type Facts = Map<String, Value>;

/// Whether a schema is of format 2.
///
/// # Errors
///
/// The format, if it is neither 1 nor 2.
pub(super) fn is_annotated(schema: &Schema) -> Result<bool, &Value> {
    match schema.get(FORMAT_KEYWORD) {
        None => Ok(false),
        Some(format) if format.as_f64() == Some(FORMAT as f64) => Ok(true),
        Some(format) => Err(format),
    }
}

/// Whether the comparison knows this fact, in this form.
pub(super) fn is_known(name: &str, fact: &Value) -> bool {
    fn is_list(value: &Value) -> bool {
        (value.as_array()).is_some_and(|all| all.iter().all(Value::is_string))
    }
    fn is_map_of(value: &Value, is_item: fn(&Value) -> bool) -> bool {
        (value.as_object()).is_some_and(|all| all.values().all(is_item))
    }
    match name {
        ALIASES => is_map_of(fact, is_list),
        CHECKS => fact.as_u64().is_some_and(|count| count <= 255),
        DEFAULT => fact == VARIES || is_checksum(fact),
        BOUNDS | FORGIVES | NORMALIZERS | READS | UNTAGGED => is_list(fact),
        IGNORE_CASE | LENIENT | SET | SINGLE_PRECISION => fact == true,
        INTEGER | NAMES => fact.is_object(),
        LIMITS => fact.is_string(),
        OMIT => fact.is_string() || is_checksum(fact),
        ORDER => is_map_of(fact, |orders| is_map_of(orders, is_list)),
        RULES => fact.is_array(),
        _ => false,
    }
}

/// The text in a list.
pub(super) fn strings(list: &Value) -> impl Iterator<Item = &str> {
    let items = list.as_array().into_iter().flatten();
    items.filter_map(Value::as_str)
}

/// Stands for a value that must not be shown. It is FNV-1a folded to 16 bits: enough to notice a
/// change, and too few to single out a password.
pub(super) fn checksum(value: &Value) -> Value {
    let step = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = canonical::text(value).bytes().fold(0x811c_9dc5, step);
    json!({ CHECKSUM: format!("{:04x}", (hash >> 16) ^ (hash & 0xffff)) })
}

fn is_checksum(value: &Value) -> bool {
    (value.as_object()).is_some_and(|entries| entries.len() == 1 && entries.contains_key(CHECKSUM))
}

/// Whether two facts are equal, where a checksum equals the value that it stands for.
pub(super) fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        _ if is_checksum(a) != is_checksum(b) => *a == checksum(b) || *b == checksum(a),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            let is_shared = |(key, a)| b.get::<String>(key).is_some_and(|b| is_same(a, b));
            a.len() == b.len() && a.iter().all(is_shared)
        }
        _ => canonical::text(a) == canonical::text(b),
    }
}

/// Whether `annotated` is `plain` with known facts added.
pub(super) fn only_annotates(annotated: &Value, plain: &Value) -> bool {
    match (annotated, plain) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| only_annotates(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            let fits = |(key, value): (&String, &Value)| match (b.get(key), value) {
                (Some(other), _) => only_annotates(value, other),
                (None, Value::Object(facts)) if key == KEYWORD => {
                    !facts.is_empty() && facts.iter().all(|(name, fact)| is_known(name, fact))
                }
                (None, _) => key == FORMAT_KEYWORD && value.is_number(),
            };
            b.keys().all(|key| a.contains_key(key)) && a.iter().all(fits)
        }
        _ => canonical::text(annotated) == canonical::text(plain),
    }
}
