//! The description of a dialect. The walker reads only this, and names no provider.

use super::limits::SizeLimit;

pub(super) struct Subset {
    pub root: Root,
    pub properties: Properties,
    /// Whether a property's name is 1 to 64 of `A-Za-z0-9_.-`.
    pub plain_names: bool,
    /// Whether an object may have keys that its schema does not list.
    pub maps: bool,
    /// Whether a map whose keys are an enum has to list them as properties to be held to them.
    pub lists_keys: bool,
    /// Whether the items of an array may each have their own type.
    pub tuples: bool,
    pub any_value: AnyValue,
    pub recursion: Recursion,
    /// The keywords that are sent, beside those of shape: `type`, `enum`, `items` and the like.
    pub keywords: &'static [&'static str],
    pub formats: &'static [&'static str],
    pub patterns: Option<Patterns>,
    /// Whether a string gets only the first of its pattern, its format and its lengths.
    pub one_text_constraint: bool,
    /// Whether bounds hold only on integers, and only inside the range of an `i64`.
    pub integer_bounds_only: bool,
    /// The largest length, or number of items, that can be asked for.
    pub max_count: u64,
    /// The largest sum of `maxItems` in one schema.
    pub max_summed_items: u64,
    pub titles: bool,
    /// Whether `enum` may hold a boolean.
    pub boolean_enums: bool,
    /// How many tools one request may have, strict or not.
    pub max_tools: usize,
    /// The limits on schemas that the provider enforces.
    pub limits: &'static [SizeLimit],
}

pub(super) enum Root {
    Object,
    NoUnion,
    Anything,
}

#[derive(PartialEq)]
pub(super) enum Properties {
    AllRequired,
    RequiredFirst,
    AsDeclared,
}

/// How "any JSON value" is written.
pub(super) enum AnyValue {
    Inexpressible,
    EmptySchema,
    EveryType,
}

pub(super) enum Recursion {
    Inexpressible,
    ThroughOptionalProperties,
    Any,
}

/// A subset of regexes. None has lookaround, backreferences, word boundaries or `\p`.
pub(super) struct Patterns {
    pub alternation: bool,
    /// Whether `\xE9` and `\u00E9` are read.
    pub code_points: bool,
    /// Whether `(?:` has to be written `(`.
    pub plain_groups: bool,
    /// The largest count in braces, with nested ones multiplied.
    pub max_count: u32,
    /// Whether the regex becomes a grammar for the JSON text, not a test of the decoded string.
    pub is_grammar: bool,
}
