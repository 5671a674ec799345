//! One struct for each attribute. `#[boundary]` has one for each kind of type that it goes on.

use darling::FromMeta;
use syn::{Ident, Meta, Path};

use super::constraints::{TextOptions, ValueOptions};
use super::values::{
    CodecType, ComputedField, ContextType, CratePath, DefaultValue, Extra, Flag, Function, Given,
    List, NewName, OptionalName, Predicate, RemovedKey, SchemaType, SerdeModulePath, Switch, Text,
    VariantRename, WriteOnly,
};
use crate::syntax::rename::Style;

/// What `#[boundary]`, `#[pattern]` and `#[closed_enum]` share, around the options of one kind of
/// type. A struct can flatten only one group, so the other is a parameter.
#[derive(FromMeta)]
pub struct TypeOptions<Kind> {
    #[darling(rename = "crate")]
    pub krate: Option<Given<CratePath>>,
    pub title: Option<Given<Text>>,
    #[darling(multiple)]
    pub impls: Vec<Given<List<Path>>>,
    pub sqlite: Option<Given<Switch>>,
    #[darling(multiple)]
    pub without: Vec<Given<List<Ident>>>,
    #[darling(flatten)]
    pub kind: Kind,
}

/// `#[boundary(..)]` on a struct with named fields.
#[derive(FromMeta)]
pub struct StructOptions {
    pub unsealed: Flag,
    pub rename_all: Option<Given<Style>>,
    pub omit_none: Flag,
    pub extra: Option<Given<Extra>>,
    #[darling(multiple)]
    pub computed: Vec<Given<List<ComputedField>>>,
    #[darling(multiple)]
    pub removed: Vec<Given<List<RemovedKey>>>,
    pub env_prefix: Option<Given<Text>>,
    #[darling(multiple)]
    pub fields_derive: Vec<Given<List<Path>>>,
    #[darling(multiple)]
    pub fields_attr: Vec<Given<List<Meta>>>,
    pub fields_name: Option<Given<NewName>>,
    pub partial: Option<Given<OptionalName>>,
}

/// `#[boundary(..)]` on a struct of one unnamed field.
#[derive(FromMeta)]
pub struct NewtypeOptions {
    pub unsealed: Flag,
    pub display: Flag,
    pub from_str: Flag,
    #[darling(flatten)]
    pub value: ValueOptions,
}

/// `#[boundary(..)]` on an enum.
#[derive(FromMeta)]
pub struct EnumOptions {
    pub tag: Option<Given<Text>>,
    pub content: Option<Given<Text>>,
    pub untagged: Flag,
    pub rename_all: Option<Given<Style>>,
    pub rename_all_fields: Option<Given<Style>>,
    pub omit_none: Flag,
    pub extra: Option<Given<Extra>>,
}

/// `#[pattern(..)]`, apart from its regex, which has no name.
#[derive(FromMeta)]
pub struct PatternOptions {
    #[darling(multiple)]
    pub safe_as: Vec<Given<List<Ident>>>,
    pub subset_of: Option<Given<Text>>,
    #[darling(flatten)]
    pub text: TextOptions,
}

/// `#[closed_enum(..)]`.
#[derive(FromMeta)]
pub struct ClosedEnumOptions {
    pub ignore_case: Flag,
    pub integer: Flag,
    pub rename_all: Option<Given<Style>>,
    #[darling(multiple)]
    pub safe_as: Vec<Given<List<Ident>>>,
    pub subset_of: Option<Given<Text>>,
}

/// `#[field(..)]`.
#[derive(FromMeta)]
pub struct FieldOptions {
    pub rename: Option<Given<Text>>,
    #[darling(multiple)]
    pub alias: Vec<Given<Text>>,
    #[darling(multiple)]
    pub env: Vec<Given<Text>>,
    pub flatten: Flag,
    pub rest: Flag,
    pub required: Flag,
    pub omit_default: Flag,
    pub omit_none: Flag,
    pub write_only: Option<Given<WriteOnly>>,
    pub read_only: Flag,
    /// A field that has it is parsed as [`SkippedFieldOptions`].
    #[darling(rename = "skip")]
    pub _skip: Flag,
    #[darling(flatten)]
    pub value: ValueOptions,
}

/// `#[field(skip, ..)]`.
#[derive(FromMeta)]
pub struct SkippedFieldOptions {
    pub skip: Flag,
    pub default: Option<Given<DefaultValue>>,
    pub sensitive: Flag,
}

/// `#[field(..)]` inside `computed(..)`.
#[derive(FromMeta)]
pub struct ComputedFieldOptions {
    pub rename: Option<Given<Text>>,
    pub serde: Option<Given<SerdeModulePath>>,
    pub schema: Option<Given<SchemaType>>,
    pub with: Option<Given<CodecType>>,
}

/// `#[variant(..)]`.
#[derive(FromMeta)]
pub struct VariantOptions {
    /// A variant may have both a name and a tag that is no text.
    #[darling(multiple)]
    pub rename: Vec<Given<VariantRename>>,
    #[darling(multiple)]
    pub alias: Vec<Given<Text>>,
    pub other: Flag,
    pub default: Flag,
}

/// `#[rule(..)]`.
#[derive(FromMeta)]
pub struct RuleOptions {
    pub when: Option<Given<Predicate>>,
    #[darling(multiple)]
    pub requires: Vec<Given<List<Ident>>>,
    #[darling(multiple)]
    pub forbids: Vec<Given<List<Ident>>>,
    #[darling(multiple)]
    pub at_most_one: Vec<Given<List<Ident>>>,
    #[darling(multiple)]
    pub exactly_one: Vec<Given<List<Ident>>>,
    #[darling(multiple)]
    pub at_least_one: Vec<Given<List<Ident>>>,
    pub holds: Option<Given<Predicate>>,
    pub with: Option<Given<Function>>,
    pub context: Option<Given<ContextType>>,
    pub message: Option<Given<Text>>,
    pub code: Option<Given<Text>>,
    pub help: Option<Given<Text>>,
}

// The advice for an unknown option chooses from these names and those in `constraints`. Each
// name is listed once, and a test checks that none is missing.

pub const OF_TYPES: &[&str] = &[
    "crate",
    "title",
    "impls",
    "sqlite",
    "without",
    "unsealed",
    "ignore_case",
    "integer",
    "safe_as",
    "subset_of",
    "tag",
    "content",
    "untagged",
    "rename_all",
    "rename_all_fields",
    "omit_none",
    "extra",
    "computed",
    "removed",
    "env_prefix",
    "fields_derive",
    "fields_attr",
    "fields_name",
    "partial",
    "display",
    "from_str",
];

pub const OF_FIELDS_AND_VARIANTS: &[&str] = &[
    "rename",
    "alias",
    "env",
    "skip",
    "flatten",
    "rest",
    "required",
    "omit_default",
    "write_only",
    "read_only",
    "other",
];

pub const OF_RULES: &[&str] = &[
    "when",
    "requires",
    "forbids",
    "at_most_one",
    "exactly_one",
    "at_least_one",
    "holds",
    "context",
    "help",
];
