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
        &[
            "deserialize_with",
            "serialize_with",
            "from",
            "try_from",
            "into",
        ],
        "with",
        "use `with = ..`, which names a `typefence::codec::Codec`",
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
    (
        &["computed_field", "getter"],
        "computed",
        "use `computed(name: Type = function)`",
    ),
    (
        &["unknown", "fallback", "catch_all"],
        "other",
        "use `other`",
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

/// What to do about each of serde's attributes: its names, the attribute of ours that stands in its
/// place (or none for any), and the advice. No advice means that we spell it the same way.
const SERDE: &[(&[&str], &str, &str)] = &[
    (
        &["rename"],
        "boundary",
        "for the name in schemas and errors, write `#[boundary(title = \"..\")]`",
    ),
    (
        &["rename"],
        "closed_enum",
        "for the name in schemas and errors, write `#[closed_enum(title = \"..\")]`",
    ),
    (
        &["rename_all"],
        "variant",
        "write `#[boundary(rename_all_fields = \"..\")]` on the enum, or `#[field(rename = \"..\")]` on each field",
    ),
    (
        &["untagged"],
        "variant",
        "for an unknown tag, write `#[variant(other)]`; else put this enum in an untagged one",
    ),
    (
        &["flatten"],
        "field",
        "write `#[field(flatten)]` for a struct or an enum, and `#[field(rest)]` for a map",
    ),
    (
        &[
            "rename",
            "rename_all",
            "rename_all_fields",
            "alias",
            "tag",
            "content",
            "untagged",
            "other",
        ],
        "",
        "",
    ),
    (&["default"], "field", ""),
    (&["default"], "", "put `#[field(default)]` on each field"),
    (
        &["deny_unknown_fields"],
        "",
        "unknown fields are refused already, so remove it",
    ),
    (
        &["transparent"],
        "",
        "a newtype is read as its inner type already, so remove it",
    ),
    (&["skip"], "field", "write `#[field(skip, default)]`"),
    (
        &["skip_deserializing"],
        "field",
        "to write a value that is never read, put `computed(name: Type = function)` in `#[boundary(..)]`",
    ),
    (
        &["skip_serializing"],
        "field",
        "write `#[field(write_only)]`",
    ),
    (
        &["skip_serializing_if"],
        "",
        "write `#[field(omit_none)]`, or `#[field(omit_default, default)]`",
    ),
    (
        &["skip", "skip_serializing", "skip_deserializing"],
        "",
        "every variant is on the wire, so that any value can be written and read back; keep this one in another enum",
    ),
    (
        &["with", "serialize_with", "deserialize_with"],
        "field",
        "write `#[field(with = ..)]`, which names a `typefence::codec::Codec`",
    ),
    (
        &["with", "serialize_with", "deserialize_with"],
        "",
        "give the variant a newtype that has `#[boundary(with = ..)]`",
    ),
    (
        &["from", "try_from", "into"],
        "",
        "implement `typefence::codec::Codec`, and name it in `with = ..` on a field or a newtype",
    ),
    (
        &["remote", "getter"],
        "",
        "give the foreign type a codec, or read it with `#[field(serde)]`",
    ),
    (
        &["borrow"],
        "",
        "a boundary type owns its data, so use `String` and remove it",
    ),
    (
        &["bound"],
        "",
        "the bounds follow from the fields; put any other in a `where` clause",
    ),
    (
        &["crate"],
        "",
        "generated code does not need serde among your dependencies, so remove it",
    ),
    (
        &["expecting"],
        "",
        "errors say what was expected already; for your own words, write `#[field(message = \"..\")]`",
    ),
    (
        &["variant_identifier", "field_identifier"],
        "",
        "use `#[closed_enum]`, with `#[variant(other)]` for any other name",
    ),
];

/// Advice on one option of `#[serde(..)]`. It is empty if the option is ours too.
pub fn for_serde(option: &str, ours: &str) -> Option<&'static str> {
    let fits = |(names, place, _): &&(&[&str], &str, &str)| {
        names.contains(&option) && ["", ours].contains(place)
    };
    SERDE.iter().find(fits).map(|(.., advice)| *advice)
}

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
            "with",
        ],
        "boundary" => &["extra", "display"],
        _ => &[],
    };
    let advice = for_option(option, known)?;
    Some(match advice.starts_with("use `") {
        true => format!("in `#[{ours}(..)]`, {advice}"),
        false => advice,
    })
}
