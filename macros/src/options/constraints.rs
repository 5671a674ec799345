//! The options on a value, which several attributes share. Each group includes the next.

use darling::FromMeta;

use super::OptionList;
use super::values::{
    Bound, CodecType, DefaultValue, Example, Flag, Function, Given, Length, NonEmptyText, Number,
    SchemaType, SerdeModulePath, Switch, Text,
};

/// The options on the whole value of a field or a newtype.
#[derive(FromMeta)]
pub struct ValueOptions {
    pub default: Option<Given<DefaultValue>>,
    pub lenient: Flag,
    #[darling(flatten)]
    pub constraints: ConstraintOptions,
}

/// The options that `each(..)` and `keys(..)` take too.
#[derive(FromMeta)]
pub struct ConstraintOptions {
    pub serde: Option<Given<SerdeModulePath>>,
    pub schema: Option<Given<SchemaType>>,
    pub with: Option<Given<CodecType>>,
    pub pattern: Option<Given<Text>>,
    pub ge: Option<Given<Bound>>,
    pub gt: Option<Given<Bound>>,
    pub le: Option<Given<Bound>>,
    pub lt: Option<Given<Bound>>,
    pub multiple_of: Option<Given<Number>>,
    pub unique: Flag,
    pub split: Option<Given<Switch>>,
    pub each: Option<Given<OptionList>>,
    pub keys: Option<Given<OptionList>>,
    #[darling(flatten)]
    pub text: TextOptions,
}

/// The options that a `#[pattern]` type takes too.
#[derive(FromMeta)]
pub struct TextOptions {
    pub min_length: Option<Given<Length>>,
    pub max_length: Option<Given<Length>>,
    pub min_bytes: Option<Given<Length>>,
    pub max_bytes: Option<Given<Length>>,
    pub trim: Flag,
    pub lowercase: Flag,
    pub uppercase: Flag,
    pub normalize: Option<Given<Function>>,
    pub check: Option<Given<Function>>,
    #[darling(multiple)]
    pub example: Vec<Given<Example>>,
    pub sensitive: Flag,
    pub message: Option<Given<NonEmptyText>>,
    pub code: Option<Given<NonEmptyText>>,
}

/// The options that limit or change a value, which only a sealed type can enforce.
pub const LIMITS: &[&str] = &[
    "min_length",
    "max_length",
    "min_bytes",
    "max_bytes",
    "trim",
    "lowercase",
    "uppercase",
    "normalize",
    "pattern",
    "ge",
    "gt",
    "le",
    "lt",
    "multiple_of",
    "unique",
    "each",
    "keys",
    "check",
];

/// The constraints that limit nothing, and so suit a variant's field too.
pub const NON_LIMITS: &[&str] = &["sensitive", "message", "code", "split"];

/// The other options on a value.
pub const OF_VALUES: &[&str] = &["default", "example", "serde", "schema", "with", "lenient"];
