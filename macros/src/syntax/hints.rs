//! What to write instead of the options and attributes of serde, garde, validator and Pydantic.

/// Advice on an unknown option. It fits only in a place whose `known` options include ours.
pub fn for_option(name: &str, known: &[&str]) -> Option<&'static str> {
    let takes = |ours| known.contains(&ours);
    Some(match name {
        "description" => "a doc comment becomes the description",
        "min" | "minimum" | "gte" | "greater_or_equal" if takes("ge") => {
            "use `ge` for a number, or `min_length` for text and lists"
        }
        "max" | "maximum" | "lte" | "less_or_equal" if takes("le") => {
            "use `le` for a number, or `max_length` for text and lists"
        }
        "exclusive_min" | "exclusive_minimum" | "greater" if takes("gt") => "use `gt`",
        "exclusive_max" | "exclusive_maximum" | "less" if takes("lt") => "use `lt`",
        "range" if takes("ge") => "use `ge` and `le`, as in `ge = 1, le = 100`",
        "length" | "len" if takes("min_length") => {
            "use `min_length` and `max_length`, as in `min_length = 1, max_length = 64`"
        }
        "min" | "min_len" | "min_items" | "len_char_min" if takes("min_length") => {
            "use `min_length`"
        }
        "max" | "max_len" | "max_items" | "len_char_max" if takes("max_length") => {
            "use `max_length`"
        }
        "not_empty" | "non_empty" if takes("min_length") => "use `min_length = 1`",
        "regex" | "matches" if takes("pattern") => "use `pattern = r\"..\"`",
        "unique_items" if takes("unique") => "use `unique`",
        "inner" | "items" | "values" if takes("each") => "use `each(..)`",
        "custom" | "validate" | "validator" | "predicate" if takes("check") => {
            "use `check = function`"
        }
        "strip" | "strip_whitespace" if takes("trim") => "use `trim`",
        "lower" | "to_lower" if takes("lowercase") => "use `lowercase`",
        "upper" | "to_upper" if takes("uppercase") => "use `uppercase`",
        "sanitize" if takes("trim") => {
            "use `trim`, `lowercase`, `uppercase` or `normalize = function`"
        }
        "default_factory" if takes("default") => {
            "use `default = expression`, which runs for each value"
        }
        "examples" if takes("example") => "use `example = ..`, once for each",
        "email" if takes("pattern") => {
            "use the type `typefence::types::Email`, with the `email` feature"
        }
        "url" if takes("pattern") => {
            "use the type `typefence::types::HttpUrl`, with the `url` feature"
        }
        "secret" if takes("pattern") => {
            "use the type `Secret`, or `sensitive` for a value that is still written out"
        }
        "msg" | "error" | "error_message" if takes("message") => "use `message = \"..\"`",
        "dive" | "nested" if takes("each") => "nested types are always checked, so remove it",
        "optional" if takes("required") => {
            "a field whose type is an `Option` may be left out, so remove it"
        }
        "skip" | "skip_deserializing" if takes("rename") => "use `skip` with a `default`",
        "skip_serializing" if takes("rename") => "use `write_only`",
        "skip_serializing_if" if takes("rename") => "use `omit_none` or `omit_default`",
        "deserialize_with" | "serialize_with" | "from" | "try_from" | "into" if takes("with") => {
            "use `with = ..`, which names a `typefence::codec::Codec`"
        }
        "deny_unknown_fields" if takes("extra") => {
            "unknown fields are refused already, so remove it"
        }
        "transparent" if takes("display") => {
            "a newtype is read as its inner type already, so remove it"
        }
        "frozen" if takes("extra") => "a sealed type cannot be changed already, so remove it",
        "open" | "plain" | "mutable" if takes("unsealed") => "use `unsealed`",
        "default" if takes("extra") => "put `#[field(default)]` on each field",
        "computed_field" | "getter" if takes("computed") => "use `computed(name: Type = function)`",
        "unknown" | "fallback" | "catch_all" if takes("other") => "use `other`",
        "discriminator" if takes("tag") => "use `tag = \"..\"`",
        "prefix" if takes("env_prefix") => "use `env_prefix`",
        "derive" if takes("crate") => "put `#[derive(..)]` below this attribute",
        "safe_as" | "subset_of" => {
            "it goes on a `#[pattern]` or a `#[closed_enum]`, so declare one"
        }
        "case_insensitive" if takes("ignore_case") => "use `ignore_case`",
        "if" if takes("when") => "use `when`",
        _ => return None,
    })
}

pub enum SerdeAdvice {
    /// We spell the option the same way.
    Same,
    Instead(&'static str),
}

/// Advice on one option of `#[serde(..)]`. `ours` is the attribute that takes options in its place.
pub fn for_serde(option: &str, ours: &str) -> Option<SerdeAdvice> {
    let advice = match (option, ours) {
        ("rename", "boundary") => {
            "for the name in schemas and errors, write `#[boundary(title = \"..\")]`"
        }
        ("rename", "closed_enum") => {
            "for the name in schemas and errors, write `#[closed_enum(title = \"..\")]`"
        }
        ("rename_all", "variant") => {
            "write `#[boundary(rename_all_fields = \"..\")]` on the enum, or `#[field(rename = \"..\")]` on each field"
        }
        ("untagged", "variant") => {
            "for an unknown tag, write `#[variant(other)]`; else put this enum in an untagged one"
        }
        ("flatten", "field") => {
            "write `#[field(flatten)]` for a struct or an enum, and `#[field(rest)]` for a map"
        }
        (
            "rename" | "rename_all" | "rename_all_fields" | "alias" | "tag" | "content"
            | "untagged" | "other",
            _,
        ) => return Some(SerdeAdvice::Same),
        ("default", "field") => return Some(SerdeAdvice::Same),
        ("default", _) => "put `#[field(default)]` on each field",
        ("deny_unknown_fields", _) => "unknown fields are refused already, so remove it",
        ("transparent", _) => "a newtype is read as its inner type already, so remove it",
        ("skip", "field") => "write `#[field(skip, default)]`",
        ("skip_deserializing", "field") => {
            "to write a value that is never read, put `computed(name: Type = function)` in `#[boundary(..)]`"
        }
        ("skip_serializing", "field") => "write `#[field(write_only)]`",
        ("skip_serializing_if", _) => {
            "write `#[field(omit_none)]`, or `#[field(omit_default, default)]`"
        }
        ("skip" | "skip_serializing" | "skip_deserializing", _) => {
            "every variant is on the wire, so that any value can be written and read back; keep this one in another enum"
        }
        ("with", "field") => "write `#[field(serde = module)]`, without quotes",
        ("serialize_with" | "deserialize_with", "field") => {
            "write `#[field(serde = module)]`, with a module that has both `serialize` and `deserialize`"
        }
        ("with" | "serialize_with" | "deserialize_with", _) => {
            "give the variant a newtype that has `#[boundary(with = ..)]`"
        }
        ("from" | "try_from" | "into", _) => {
            "implement `typefence::codec::Codec`, and name it in `with = ..` on a field or a newtype"
        }
        ("remote" | "getter", _) => {
            "give the foreign type a codec, or read it with `#[field(serde)]`"
        }
        ("borrow", _) => "a boundary type owns its data, so use `String` and remove it",
        ("bound", _) => "the bounds follow from the fields; put any other in a `where` clause",
        ("crate", _) => "generated code does not need serde among your dependencies, so remove it",
        ("expecting", _) => {
            "errors say what was expected already; for your own words, write `#[field(message = \"..\")]`"
        }
        ("variant_identifier" | "field_identifier", _) => {
            "use `#[closed_enum]`, with `#[variant(other)]` for any other name"
        }
        _ => return None,
    };
    Some(SerdeAdvice::Instead(advice))
}

/// Attributes of other crates that would be ignored, were they not refused.
pub const FOREIGN_ATTRIBUTES: [&str; 5] = ["serde", "schemars", "garde", "validate", "serde_as"];

/// Advice on an option of a foreign attribute. `ours` is the attribute that takes options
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
    if advice.starts_with("use `") {
        Some(format!("in `#[{ours}(..)]`, {advice}"))
    } else {
        Some(advice.into())
    }
}
