//! What holds for every type in every dialect.

use serde_json::Value;
use typefence::dialect::Dialect::{self, Anthropic, Gemini, Mcp, OpenAi};
use typefence::dialect::{Adapted, Encoding, Relaxed};
use typefence::{Boundary, Code, Error, Errors, Path, Segment};

use crate::generate::allowed_by;
use crate::samples::*;
use crate::{ALL, Holder, validator};

const CASES: usize = 400;

pub fn check<T: Boundary>(refusing: &[Dialect]) {
    let inputs = allowed_by(T::schema().as_value(), CASES);
    let values: Vec<T> = inputs.iter().flat_map(T::from_value).collect();
    assert!(values.len() >= 20, "only {} values", values.len());
    for dialect in ALL {
        if let Ok(encoding) = dialect.encoding::<T>() {
            check_encoding(dialect, &encoding);
        }
        match dialect.schema::<T>() {
            Err(errors) => assert!(refusing.contains(&dialect), "{errors}"),
            Ok(adapted) => {
                assert!(!refusing.contains(&dialect), "{dialect} took it");
                allows_every_value(dialect, &adapted, &values);
                allows_only_what_parses_or_is_relaxed(dialect, &adapted, T::from_value);
                if dialect != Mcp {
                    follows_published_rules(dialect, adapted.as_value());
                }
                let is_exact = dialect.exact_schema::<T>().is_ok();
                let relaxed = adapted.relaxed();
                // Where the end of a type is all that is left out, it depends on why it was.
                if relaxed.is_empty() || !relaxed.iter().all(is_end_of_wide_type) {
                    assert_eq!(is_exact, relaxed.is_empty());
                }
            }
        }
    }
}

fn is_end_of_wide_type(relaxed: &Relaxed) -> bool {
    let bound = relaxed.message().rsplit(' ').next().unwrap().parse::<f64>();
    matches!(relaxed.keyword(), "minimum" | "maximum")
        && bound.is_ok_and(|bound| bound.abs() >= i64::MAX as f64)
}

/// Whether the type's own schema allows the value too, by an exception in `docs/schemas.md`.
fn is_beyond_any_schema(error: &Error) -> bool {
    let is = |key, value| error.params().get(key).is_some_and(|it| it == value);
    is("kind", "inexact_integer") || is("reason", "too_many_digits")
}

/// The zoo combines the options. Some leave keys out of what is written, so only replies are checked.
#[test]
fn every_combination_of_options_allows_only_what_parses_or_is_relaxed() {
    fn check_replies<T: Boundary>(_samples: &[&str]) {
        for dialect in [OpenAi, Anthropic, Gemini, Dialect::LlamaCpp] {
            match dialect.encoding::<T>() {
                Ok(encoding) => {
                    follows_published_rules(dialect, encoding.schema().as_value());
                    let parse = |reply: &Value| encoding.parse(&reply.to_string());
                    allows_only_what_parses_or_is_relaxed(dialect, encoding.schema(), parse);
                }
                Err(errors) => assert_ne!(dialect, Dialect::LlamaCpp, "{errors}"),
            }
        }
    }
    crate::zoo::for_each_type!(check_replies);
}

/// Where nothing had to be encoded, an encoding is the ordinary schema and the ordinary parser.
fn check_encoding<T: Boundary>(dialect: Dialect, encoding: &Encoding<T>) {
    if let Ok(adapted) = dialect.schema::<T>() {
        return assert_eq!(*encoding.schema(), adapted);
    }
    follows_published_rules(dialect, encoding.schema().as_value());
    let parse = |reply: &Value| encoding.parse(&reply.to_string());
    allows_only_what_parses_or_is_relaxed(dialect, encoding.schema(), parse);
}

fn allows_every_value<T: Boundary>(dialect: Dialect, adapted: &Adapted, values: &[T]) {
    let validator = validator(adapted.as_value());
    for value in values {
        let text = typefence::tree::Tree::exposed(value)
            .unwrap()
            .into_json()
            .to_string();
        let json: Value = serde_json::from_str(&text).unwrap();
        assert!(validator.is_valid(&json), "{dialect} refuses {json}");
    }
}

fn allows_only_what_parses_or_is_relaxed<T>(
    dialect: Dialect,
    adapted: &Adapted,
    parse: impl Fn(&Value) -> Result<T, Errors>,
) {
    let replies = allowed_by(adapted.as_value(), CASES);
    assert!(replies.len() >= 20, "{dialect}: {} replies", replies.len());
    for reply in replies {
        for error in parse(&reply).err().into_iter().flatten() {
            let is_listed = adapted.relaxed().iter().any(|it| explains(it, &error));
            assert!(
                is_listed || is_beyond_any_schema(&error),
                "{dialect} allows {reply}, but {error:?}"
            );
        }
    }
}

fn explains(relaxed: &Relaxed, error: &Error) -> bool {
    use Code::*;
    // With a tag that its branch forbids, a value is read as another variant, and may fail anywhere.
    let is_tag = relaxed.keyword() == "enum" || relaxed.message().contains("must not be one of");
    if is_tag {
        let place = keys(relaxed.path());
        return keys(error.path()).starts_with(&place[..place.len().saturating_sub(1)]);
    }
    // The number is how many keys the parser's path may have beyond the constraint's.
    let (codes, beyond): (&[Code], usize) = match relaxed.keyword() {
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => (&[Range], 0),
        "minLength" | "maxLength" => (&[Length, Format], 0),
        "minItems" | "maxItems" | "minProperties" | "maxProperties" => (&[Length], 0),
        "multipleOf" => (&[MultipleOf], 0),
        "uniqueItems" => (&[Unique], 0),
        "uniqueKeys" => (&[DuplicateKey], 1),
        // The key of an entry is text, which the parser may have to read as an integer.
        "pattern" if keys(relaxed.path()).ends_with(&["key"]) => (&[Pattern, Type], 0),
        "pattern" | "format" => (&[Pattern, Format], 0),
        "not" => (&[Range, Format], 0),
        "propertyNames" => (&[Pattern, Enum, Type, Range, Length], 1),
        "allOf" => (&[Rule, Missing], 1),
        other => panic!("{other} is relaxed"),
    };
    let place = keys(relaxed.path());
    let found = keys(error.path());
    // A `serde` field reports its own complaint, at the value or at a key that the value holds.
    if error.code() == Custom {
        return place.starts_with(&found) || found[..found.len() - 1] == place;
    }
    // A recursive type is listed where it first appears, so only the ends of the paths agree.
    let is_at = |beyond| {
        let mut pairs = place.iter().rev().zip(found.iter().rev().skip(beyond));
        found.len() >= place.len() + beyond
            && pairs
                .next()
                .is_none_or(|(key, found)| key == found || *key == "*")
    };
    codes.contains(&error.code()) && (0..=beyond).any(is_at)
}

fn keys(path: &Path) -> Vec<&str> {
    let key = |segment| match segment {
        Segment::Key(key) => Some(key),
        _ => None,
    };
    path.segments().filter_map(key).collect()
}

/// The providers' rules once more, written apart from the tables that the walker reads.
fn follows_published_rules(dialect: Dialect, schema: &Value) {
    let common = "type title description enum anyOf properties required additionalProperties items";
    let own = match dialect {
        OpenAi => {
            "$ref $defs pattern format minimum maximum exclusiveMinimum exclusiveMaximum \
             multipleOf minItems maxItems"
        }
        Anthropic => "default pattern format minItems",
        Gemini => "$ref $defs prefixItems minItems maxItems minimum maximum",
        _ => {
            "$ref $defs prefixItems pattern format minimum maximum minLength maxLength minItems \
             maxItems"
        }
    };
    let keywords = schema.as_object().expect("no boolean schema");
    for keyword in keywords.keys() {
        let mut known = common.split(' ').chain(own.split(' '));
        assert!(known.any(|known| known == keyword), "{dialect}: {schema}");
    }
    assert!(dialect != Gemini || !keywords.contains_key("title"));
    for bound in ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"] {
        assert!(
            schema[bound]
                .as_f64()
                .is_none_or(|it| it.abs() <= 2_f64.powi(53)),
            "{schema}"
        );
    }
    let has = |keyword| keywords.contains_key(keyword);
    assert!(!has("$ref") || keywords.len() == 1, "{schema}");
    assert!(!(has("anyOf") && has("type")), "{schema}");
    let entries = |keyword: &str| schema[keyword].as_object().into_iter().flatten();
    if schema["type"] == "object" && matches!(dialect, OpenAi | Anthropic) {
        assert_eq!(schema["additionalProperties"], false);
    }
    if schema["type"] == "object" && dialect == OpenAi {
        let names = Value::from_iter(entries("properties").map(|(name, _)| name.as_str()));
        assert_eq!(schema["required"], names);
    }
    let items = |keyword: &str| schema[keyword].as_array().into_iter().flatten();
    (entries("properties")
        .chain(entries("$defs"))
        .map(|(_, inner)| inner))
    .chain(items("anyOf").chain(items("prefixItems")))
    .chain(schema.get("items"))
    .chain(
        schema
            .get("additionalProperties")
            .filter(|it| **it != false),
    )
    .for_each(|inner| follows_published_rules(dialect, inner));
}

macro_rules! laws {
    ($($(#[$cfg:meta])* $name:ident: $ty:ty $(, refused by $($dialect:ident)&+)?;)*) => {$(
        #[test]
        $(#[$cfg])*
        fn $name() {
            check::<$ty>(&[$($($dialect),+)?]);
        }
    )*};
}

laws! {
    scalars: Scalars;
    defaults: Defaults;
    lists: Lists;
    rules: Ruled;
    unions: Unions;
    flattened: Flat;
    secrets: Secrets;
    addresses: Addresses;
    #[cfg(feature = "full")]
    formats: Formats;
    root_list: Vec<Line>, refused by OpenAi;
    root_union: Internal, refused by OpenAi & Anthropic;
    tuple: Pair, refused by OpenAi & Anthropic;
    maps: Maps, refused by OpenAi & Anthropic;
    root_map: std::collections::BTreeMap<Level, (Slug, u8)>, refused by OpenAi & Anthropic;
    root_option: Option<Maps>, refused by OpenAi & Anthropic;
    nested_encodings: Nested, refused by OpenAi & Anthropic;
    any_value: Anything, refused by OpenAi & Anthropic;
    tree: Tree, refused by Anthropic;
    recursive_union: Formula, refused by Anthropic & Gemini;
    optional_flatten: MaybeFlat, refused by OpenAi;
    codecs: Coded;
    wide_integers: Wide;
    #[cfg(feature = "decimal")]
    decimals: Money;
    flattened_enum: Holder<Event>;
    flattened_enum_at_the_root: Event, refused by OpenAi & Anthropic;
    rest: Open, refused by OpenAi & Anthropic;
    unknown_names: Holder<Colour>;
    unknown_variants: Holder<Hook>, refused by OpenAi & Anthropic;
    unknown_external_variants: Holder<Signal>, refused by OpenAi & Anthropic;
    default_variant: Holder<Login>;
    scalar_tags: Tags;
    partial: OrderPartial, refused by OpenAi;
    patch: Update, refused by OpenAi;
}
