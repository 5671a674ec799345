//! What to write instead of the options and attributes of serde, garde, validator and Pydantic.

/// Foreign names, the option of ours that must be on offer for the advice to fit, and the advice.
const OPTIONS: &[(&[&str], &str, &str)] = &[
    (
        &["min", "minimum", "gte", "greater_or_equal"],
        "ge",
        "use `ge` for a number, or `min_length` for text and lists",
    ),
    (
        &["max", "maximum", "lte", "less_or_equal"],
        "le",
        "use `le` for a number, or `max_length` for text and lists",
    ),
    (
        &["exclusive_min", "exclusive_minimum", "greater"],
        "gt",
        "use `gt`",
    ),
    (
        &["exclusive_max", "exclusive_maximum", "less"],
        "lt",
        "use `lt`",
    ),
    (
        &["range"],
        "ge",
        "use `ge` and `le`, as in `ge = 1, le = 100`",
    ),
    (
        &["length", "len"],
        "min_length",
        "use `min_length` and `max_length`, as in `min_length = 1, max_length = 64`",
    ),
    (
        &["min", "min_len", "min_items", "len_char_min"],
        "min_length",
        "use `min_length`",
    ),
    (
        &["max", "max_len", "max_items", "len_char_max"],
        "max_length",
        "use `max_length`",
    ),
    (
        &["not_empty", "non_empty"],
        "min_length",
        "use `min_length = 1`",
    ),
    (&["regex", "matches"], "pattern", "use `pattern = r\"..\"`"),
    (&["unique_items"], "unique", "use `unique`"),
    (&["inner", "items", "values"], "each", "use `each(..)`"),
    (
        &["custom", "validate", "validator", "predicate"],
        "check",
        "use `check = function`",
    ),
    (
        &["with"],
        "check",
        "use `check = function`; for another wire form, give the value a type with its own serde impls, and use `serde`",
    ),
    (&["strip", "strip_whitespace"], "trim", "use `trim`"),
    (&["lower", "to_lower"], "lowercase", "use `lowercase`"),
    (&["upper", "to_upper"], "uppercase", "use `uppercase`"),
    (
        &["sanitize"],
        "trim",
        "use `trim`, `lowercase`, `uppercase` or `normalize = function`",
    ),
    (
        &["default_factory"],
        "default",
        "use `default = expression`, which runs for each value",
    ),
    (
        &["examples"],
        "example",
        "use `example = ..`, once for each",
    ),
    (
        &["email"],
        "pattern",
        "use the type `typefence::types::Email`, with the `email` feature",
    ),
    (
        &["url"],
        "pattern",
        "use the type `typefence::types::HttpUrl`, with the `url` feature",
    ),
    (
        &["secret"],
        "pattern",
        "use the type `Secret`, or `sensitive` for a value that is still written out",
    ),
    (
        &["msg", "error", "error_message"],
        "message",
        "use `message = \"..\"`",
    ),
    (
        &["dive", "nested"],
        "each",
        "nested types are always checked, so remove it",
    ),
    (
        &["optional"],
        "required",
        "a field whose type is an `Option` may be left out, so remove it",
    ),
    (
        &["skip", "skip_deserializing"],
        "rename",
        "use `skip` with a `default`",
    ),
    (&["skip_serializing"], "rename", "use `write_only`"),
    (
        &["skip_serializing_if"],
        "rename",
        "use `omit_none` or `omit_default`",
    ),
    (
        &["deserialize_with", "serialize_with"],
        "serde",
        "give the value a type with its own serde impls, and use `serde`",
    ),
    (
        &["deny_unknown_fields"],
        "extra",
        "unknown fields are refused already, so remove it",
    ),
    (
        &["transparent"],
        "display",
        "a newtype is read as its inner type already, so remove it",
    ),
    (
        &["frozen"],
        "extra",
        "a sealed type cannot be changed already, so remove it",
    ),
    (
        &["default"],
        "extra",
        "put `#[field(default)]` on each field",
    ),
    (&["discriminator"], "tag", "use `tag = \"..\"`"),
    (&["prefix"], "env_prefix", "use `env_prefix`"),
    (
        &["derive"],
        "crate",
        "put `#[derive(..)]` below this attribute",
    ),
    (&["case_insensitive"], "ignore_case", "use `ignore_case`"),
    (&["if"], "when", "use `when`"),
];

pub fn for_option(name: &str, known: &[&str]) -> Option<String> {
    if name == "description" {
        return Some("a doc comment becomes the description".into());
    }
    let fits =
        |(names, ours, _): &&(&[&str], &str, &str)| names.contains(&name) && known.contains(ours);
    OPTIONS
        .iter()
        .find(fits)
        .map(|(.., advice)| (*advice).into())
}

/// Options of serde that we spell the same way.
pub const SAME_AS_SERDE: [&str; 8] = [
    "rename",
    "rename_all",
    "rename_all_fields",
    "alias",
    "flatten",
    "tag",
    "content",
    "untagged",
];

/// Attributes of other crates that would be ignored, were they not refused.
pub const FOREIGN_ATTRIBUTES: [&str; 5] = ["serde", "schemars", "garde", "validate", "serde_as"];

/// Advice on the first option of a foreign attribute. `ours` is the attribute that takes options
/// in that place.
pub fn for_attribute(option: &str, ours: &str) -> Option<String> {
    let known: &[&str] = match ours {
        "field" => &[
            "ge",
            "le",
            "min_length",
            "pattern",
            "each",
            "check",
            "rename",
            "serde",
        ],
        "boundary" => &["extra", "display"],
        _ => &[],
    };
    let advice = match (ours, option) {
        ("field", "with") => for_option("deserialize_with", known)?,
        _ => for_option(option, known)?,
    };
    Some(match advice.starts_with("use `") {
        true => format!("in `#[{ours}(..)]`, {advice}"),
        false => advice,
    })
}
