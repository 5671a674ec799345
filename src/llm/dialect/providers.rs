//! Each provider's rules, as data. What its sources dispute or leave open is not sent.

use super::limits::{Measure, SizeLimit};
use super::subset::{AnyValue, Patterns, Properties, Recursion, Root, Subset};

/// Structs, lists and unions, with no constraint and no limit.
const BARE: Subset = Subset {
    root: Root::Anything,
    properties: Properties::AsDeclared,
    plain_names: false,
    maps: false,
    lists_keys: false,
    tuples: false,
    any_value: AnyValue::Inexpressible,
    recursion: Recursion::Inexpressible,
    keywords: &[],
    formats: &[],
    patterns: None,
    one_text_constraint: false,
    integer_bounds_only: false,
    max_count: u64::MAX,
    max_summed_items: u64::MAX,
    titles: true,
    boolean_enums: false,
    max_tools: usize::MAX,
    limits: &[],
};

/// From <https://developers.openai.com/api/docs/guides/structured-outputs> and OpenAI's SDKs.
pub(super) const OPENAI: Subset = Subset {
    root: Root::Object,
    properties: Properties::AllRequired,
    maps: false,
    tuples: false,
    recursion: Recursion::Any,
    // The SDKs send string lengths, but the guide does not list them.
    keywords: &[
        "minimum",
        "maximum",
        "exclusiveMinimum",
        "exclusiveMaximum",
        "multipleOf",
        "minItems",
        "maxItems",
    ],
    formats: &[
        "date-time",
        "time",
        "date",
        "duration",
        "email",
        "hostname",
        "ipv4",
        "ipv6",
        "uuid",
    ],
    patterns: Some(Patterns {
        alternation: true,
        code_points: true,
        plain_groups: false,
        max_count: u32::MAX,
        is_grammar: false,
    }),
    max_tools: 128,
    limits: &[
        SizeLimit::each(Measure::Properties, 5_000),
        SizeLimit::each(Measure::Depth, 10),
        SizeLimit::each(Measure::Characters, 120_000),
        SizeLimit::each(Measure::EnumValues, 1_000),
        SizeLimit::each(Measure::LongEnumCharacters, 15_000),
    ],
    ..BARE
};

/// From <https://platform.claude.com/docs/en/build-with-claude/structured-outputs>.
pub(super) const ANTHROPIC: Subset = Subset {
    root: Root::NoUnion,
    // A model may skip an optional property that comes before a required one.
    properties: Properties::RequiredFirst,
    plain_names: true,
    // A map is accepted, and always comes back empty.
    maps: false,
    tuples: false,
    recursion: Recursion::Inexpressible,
    keywords: &["minItems", "default"],
    formats: &[
        "date-time",
        "time",
        "date",
        "duration",
        "email",
        "hostname",
        "uri",
        "ipv4",
        "ipv6",
        "uuid",
    ],
    patterns: Some(Patterns {
        alternation: false,
        code_points: false,
        plain_groups: true,
        // "Large" counts are refused, and no figure is published.
        max_count: 100,
        is_grammar: false,
    }),
    max_count: 1,
    boolean_enums: true,
    limits: &[
        SizeLimit::summed(Measure::Schemas, 20),
        SizeLimit::summed(Measure::OptionalProperties, 24),
        SizeLimit::summed(Measure::Unions, 16),
    ],
    ..BARE
};

/// From the documentation of `response_json_schema` in Google's `python-genai`.
pub(super) const GEMINI: Subset = Subset {
    maps: true,
    tuples: true,
    any_value: AnyValue::EmptySchema,
    recursion: Recursion::ThroughOptionalProperties,
    keywords: &["minimum", "maximum", "minItems", "maxItems"],
    // `format` is listed, but not which formats hold.
    formats: &[],
    patterns: None,
    // Requests are reported to fail once `maxItems` sum to about 960, and that figure has moved.
    max_count: 500,
    max_summed_items: 500,
    // A nested title is reported to cause malformed calls.
    titles: false,
    max_tools: 512,
    ..BARE
};

/// From llama.cpp's `grammars/README.md` and its schema converter.
pub(super) const LLAMA_CPP: Subset = Subset {
    maps: true,
    // Its grammars skip `propertyNames`.
    lists_keys: true,
    tuples: true,
    // Older builds read an empty schema as any object.
    any_value: AnyValue::EveryType,
    recursion: Recursion::Any,
    keywords: &[
        "minimum",
        "maximum",
        "minLength",
        "maxLength",
        "minItems",
        "maxItems",
    ],
    formats: &["date-time", "time", "date", "uuid"],
    patterns: Some(Patterns {
        alternation: true,
        code_points: true,
        plain_groups: true,
        max_count: 1_000,
        is_grammar: true,
    }),
    boolean_enums: true,
    one_text_constraint: true,
    integer_bounds_only: true,
    // A grammar fails at about 2,000 repetitions.
    max_count: 1_000,
    ..BARE
};
