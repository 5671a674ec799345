//! The annotation of a contract: facts about a type that no keyword of JSON Schema can state.
//!
//! A new option needs only a new fact, written where the option is used. A release that does not
//! know the fact calls any difference in it breaking. Only a new meaning for a fact that is listed
//! here needs a new format.

use schemars::Schema;
use serde_json::{Map, Value};

use super::canonical;
use crate::echo::MASK;

/// The keyword at the root that holds the number of the format. Format 1 has none.
pub(super) const FORMAT_KEYWORD: &str = "x-typefence-format";
pub(super) const FORMAT: u64 = 3;
/// The keyword that holds the facts of the schema object in which it stands.
pub(super) const KEYWORD: &str = "x-typefence";

/// The other spellings of each key or value.
pub(super) const ALIASES: &str = "aliases";
/// The bounds that no keyword states, such as those on a date.
pub(super) const BOUNDS: &str = "bounds";
/// How many `check` functions and codecs the value must pass.
pub(super) const CHECKS: &str = "checks";
/// The name of the value's codec, without its module. Since format 3.
pub(super) const CODEC: &str = "codec";
/// A default that the schema does not show: the mask if it is secret, or [`COMPUTED`].
pub(super) const DEFAULT: &str = "default";
/// The name in Rust of each field whose key is another. Since format 3.
pub(super) const FIELDS: &str = "fields";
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
/// The name in Rust of each value of an enum. Before format 3, only an integer enum has it.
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
/// The name in Rust of each variant that an object or a constant stands for. Since format 3.
pub(super) const VARIANTS: &str = "variants";

/// The [`DEFAULT`] of a field whose default a function makes.
pub(super) const COMPUTED: &str = "varies";
/// The [`OMIT`] of a field that is left out when it has its default.
pub(super) const WHEN_DEFAULT: &str = "default";

pub(super) type Facts = Map<String, Value>;

/// The format of a snapshot, which for a plain schema is 1.
///
/// # Errors
///
/// The format, if this release does not know it.
pub(super) fn format(schema: &Schema) -> Result<u64, &Value> {
    let Some(stated) = schema.get(FORMAT_KEYWORD) else {
        return Ok(1);
    };
    let known = (2..=FORMAT).find(|&format| stated.as_f64() == Some(format as f64));
    known.ok_or(stated)
}

/// Whether the comparison knows this fact, in this form.
pub(super) fn is_known(name: &str, fact: &Value) -> bool {
    fn is_list(value: &Value) -> bool {
        value
            .as_array()
            .is_some_and(|all| all.iter().all(Value::is_string))
    }
    fn is_map_of(value: &Value, is_item: fn(&Value) -> bool) -> bool {
        value
            .as_object()
            .is_some_and(|all| all.values().all(is_item))
    }
    match name {
        ALIASES => is_map_of(fact, is_list),
        CHECKS => fact.as_u64().is_some_and(|count| count <= 255),
        DEFAULT => fact == COMPUTED || is_hidden(fact),
        BOUNDS | FORGIVES | NORMALIZERS | READS | UNTAGGED | VARIANTS => is_list(fact),
        IGNORE_CASE | LENIENT | SET | SINGLE_PRECISION => fact == true,
        FIELDS | INTEGER | NAMES => fact.is_object(),
        CODEC | LIMITS => fact.is_string(),
        OMIT => fact.is_string() || is_checksum(fact),
        ORDER => is_map_of(fact, |orders| is_map_of(orders, is_list)),
        RULES => fact.is_array(),
        _ => false,
    }
}

/// What stands for a variant on the wire, as text.
pub(super) fn key_of(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), String::from)
}

/// The text in a list.
pub(super) fn strings(list: &Value) -> impl Iterator<Item = &str> {
    let items = list.as_array().into_iter().flatten();
    items.filter_map(Value::as_str)
}

/// Whether a fact stands for a value that must not be shown.
fn is_hidden(fact: &Value) -> bool {
    fact == MASK || is_checksum(fact)
}

/// Format 2 has one for a secret, and for a default that is left out. It is never compared, since
/// a contract can no longer tell what it should be.
pub(super) fn is_checksum(fact: &Value) -> bool {
    fact.as_object()
        .is_some_and(|entries| entries.len() == 1 && entries.contains_key("checksum"))
}

/// Whether two texts are equal, where each mask in one of them stands for any literal in the other.
pub(super) fn is_same_text(a: &str, b: &str) -> bool {
    let fits = |masked: &str, clear: &str| {
        let pieces = Vec::from_iter(masked.split(MASK));
        let [first, middle @ .., last] = &pieces[..] else {
            return None;
        };
        let inside = clear.strip_prefix(first)?.strip_suffix(last)?;
        let skip_past =
            |rest: usize, piece: &&str| Some(rest + inside[rest..].find(piece)? + piece.len());
        middle.iter().try_fold(0, skip_past)
    };
    match (a.contains(MASK), b.contains(MASK)) {
        (true, false) => fits(a, b).is_some(),
        (false, true) => fits(b, a).is_some(),
        _ => a == b,
    }
}

/// Whether two facts are equal, as far as they are shown.
pub(super) fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        _ if is_hidden(a) || is_hidden(b) => true,
        (Value::String(a), Value::String(b)) => is_same_text(a, b),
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
