//! The parts of the model that refer to one another. Their functions are in the files beside this.

use std::any::{Any, TypeId};
use std::cmp::Ordering;

use schemars::{Schema, SchemaGenerator};
use serde_json::Value;

use super::refusal::refuse;
use super::{Bound, Case, Choices, Grammar, Number, Pattern, Rule, Source};

/// A type as the wire sees it.
#[derive(Clone, Copy)]
pub struct Type {
    /// What is left when every layer is taken off.
    pub kind: Kind,
    pub layer: Layer,
    pub named: Option<&'static Named>,
    pub nullable: bool,
    /// Whether a field of this type may be left out.
    pub optional: bool,
    pub secret: bool,
    /// Whether a newtype among the layers is declared `sensitive`.
    pub sensitive: bool,
    /// Whether it is read as a `Change`, which remembers the keys that were sent.
    pub change: bool,
    /// Whether it is the path of a file. Empty text names no file, so it leaves such a field unset.
    pub path: bool,
    /// The type name of the codec that stands between this and the Rust value, if one does.
    pub codec: Option<fn() -> &'static str>,
}

/// Containers name their items through a function, so that a type can hold itself.
pub type TypeRef = fn() -> &'static Type;

#[derive(Clone, Copy)]
pub enum Kind {
    Any,
    /// `()`, and the payload of a unit variant.
    Null,
    Boolean,
    /// The `max` of a `u128` is that of an `i128`.
    Integer {
        min: i128,
        max: i128,
        zero: bool,
    },
    Float {
        max: f64,
        /// Whether an integer stays one, as it does in a `serde_json::Number`.
        keeps_integers: bool,
    },
    Text,
    Format(&'static Grammar),
    Choices(&'static Choices),
    List {
        item: TypeRef,
        length: Option<usize>,
        unique: bool,
    },
    Tuple(&'static [TypeRef]),
    Map {
        key: TypeRef,
        value: TypeRef,
        /// Whether JSON can hold the keys, which a constant cannot learn through a function.
        has_wire_keys: bool,
    },
    Record(fn() -> &'static Record),
    Union(fn() -> &'static UnionModel),
    /// A `#[field(serde)]` type, which gives its own schema.
    Foreign(fn(&mut SchemaGenerator) -> Schema),
}

/// The outermost wrapper around a [`Kind`].
#[derive(Clone, Copy)]
pub enum Layer {
    Bare,
    Option(&'static Type),
    Patch(&'static Type),
    Secret(&'static Type),
    Newtype(&'static Constraints),
}

/// What a declaration says about its type.
pub struct Named {
    pub name: &'static str,
    pub title: Option<&'static str>,
    pub description: &'static str,
    /// Whether the macro writes its `Default`, from the declared defaults.
    pub derives_default: bool,
    pub id: fn() -> TypeId,
    pub rust_name: fn() -> &'static str,
    /// The declared type itself, without what is wrapped around it in one place.
    pub ty: TypeRef,
}

/// The options on one value.
#[derive(Clone, Copy)]
pub struct Constraints {
    pub ty: &'static Type,
    /// Whether any option but `check` limits or changes the value.
    pub active: bool,

    pub trim: bool,
    pub case: Option<Case>,
    pub normalize: Option<fn(&str) -> String>,
    pub pattern: Option<&'static Pattern>,
    /// Whether the normalizers leave every match of the pattern as it is.
    pub pattern_is_normalized: bool,
    pub min_length: usize,
    pub max_length: usize,
    pub min_bytes: usize,
    pub max_bytes: usize,
    /// Text whose size in bytes is in this range needs no counting of characters, and no normalizer
    /// but `trim`.
    pub plain_bytes: (usize, usize),

    pub lower: Option<Bound>,
    pub upper: Option<Bound>,
    /// The least and greatest value that the bounds let in.
    pub integers: (i128, i128),
    pub floats: (f64, f64),
    pub multiple_of: Option<Number>,

    pub unique: bool,
    /// Whether commas separate items in `Mode::Text`, if that is declared.
    pub split: Option<bool>,
    pub each: Option<&'static Constraints>,
    pub keys: Option<&'static Constraints>,

    pub check: Option<Check>,
    /// The lower and the upper bound of a value that is no plain number.
    pub limits: [Option<Limit>; 2],
    /// Whether there is a `check` or a limit, both of which look at the Rust value.
    pub has_functions: bool,

    /// Whether the value is read in `Mode::Lenient`. The field's `ViaLenient` does that.
    pub lenient: bool,
    pub sensitive: bool,
    pub wording: Wording,
    /// Whether an option needs the context changed around this value, or its problems reworded.
    pub needs_scope: bool,

    pub default: Option<Sample>,
    pub examples: &'static [Sample],
    /// In a partial type, the options of the field in the whole type.
    pub whole: Option<&'static Constraints>,
}

impl Constraints {
    pub const NONE: &'static Self = &Self::of(Type::ANY);

    #[track_caller]
    pub const fn of(ty: &'static Type) -> Self {
        if let Kind::Map {
            has_wire_keys: false,
            ..
        } = ty.kind
        {
            refuse!(
                "a map's key must be text, an integer or a closed enum, as JSON's keys are text; use a list of pairs"
            );
        }
        Self::unchecked(ty)
    }

    /// No options, on a type that may yet be refused.
    pub(crate) const fn unchecked(ty: &'static Type) -> Self {
        Self {
            ty,
            active: false,
            trim: false,
            case: None,
            normalize: None,
            pattern: None,
            pattern_is_normalized: false,
            min_length: 0,
            max_length: usize::MAX,
            min_bytes: 0,
            max_bytes: usize::MAX,
            plain_bytes: (0, usize::MAX),
            lower: None,
            upper: None,
            integers: (i128::MIN, i128::MAX),
            floats: (f64::MIN, f64::MAX),
            multiple_of: None,
            unique: false,
            split: None,
            each: None,
            keys: None,
            check: None,
            limits: [None; 2],
            has_functions: false,
            lenient: false,
            sensitive: false,
            wording: Wording {
                message: None,
                code: None,
            },
            needs_scope: false,
            default: None,
            examples: &[],
            whole: None,
        }
    }
}

/// A `check` function. It takes the value and gives a `FailedCheck`, neither of which the model can name.
pub type Check = fn(&dyn Any) -> Result<(), Box<dyn Any>>;

/// A bound on a date, a duration, a decimal or what a codec makes.
#[derive(Clone, Copy)]
pub struct Limit {
    pub is_exclusive: bool,
    pub text: fn() -> String,
    /// How a value compares with the bound. `None` if the bound cannot be read.
    pub compare: fn(&dyn Any) -> Option<Ordering>,
}

/// The user's own `message` and `code` for a value's problems.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Wording {
    pub message: Option<&'static str>,
    pub code: Option<&'static str>,
}

/// A default or an example.
#[derive(Clone, Copy)]
pub struct Sample {
    pub source: Source,
    /// Makes the value, checks it and writes it out with secrets exposed.
    pub make: fn(Source, &'static Constraints) -> Option<Value>,
}

/// The fields of a struct or of a variant.
pub struct Record {
    pub fields: &'static [Field],
    pub rules: &'static [Rule],
    pub ignores_extra: bool,
    /// Keys that are no longer read, each with what to do now.
    pub removed: &'static [(&'static str, &'static str)],
    pub env_prefix: &'static str,
    /// The key of the tag that shares the object, in a variant of an internally tagged enum.
    pub tag: Option<&'static str>,
    /// The rules that only `verify` runs.
    pub context_rules: &'static [Rule],
    /// The enum that this record stands for where that enum is flattened. It then has no fields.
    pub union: Option<&'static UnionModel>,
    /// Whether it stands for a flattened `Change`, which picks its entries out of a buffer.
    pub is_change: bool,
}

#[derive(Clone, Copy)]
pub struct Field {
    /// The name in Rust.
    pub name: &'static str,
    /// The name on the wire.
    pub key: &'static str,
    /// The key as compact JSON has it after another: `,"key":`. Empty if it has no key, or needs an escape.
    pub json_key: &'static str,
    pub aliases: &'static [&'static str],
    pub description: &'static str,
    /// The note of its `#[deprecated]`, which may be empty.
    pub deprecation: Option<&'static str>,
    pub constraints: &'static Constraints,
    /// Whether even an `Option` must be present.
    pub required: bool,
    pub env: &'static [&'static str],
    /// The struct whose keys stand in for this field's own.
    pub flattened: Option<&'static Record>,
    pub omit: Omit,
    /// What a write for storage does with it, if it is `write_only`.
    pub storage: Storage,
    /// Whether no change may name it.
    pub read_only: bool,
    pub role: Role,
    /// Whether it is a field of a partial type, and so may always be absent.
    pub partial: bool,
}

/// What a field is to its object.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It is read from its key, or from those of the type that it flattens.
    Plain,
    /// It is never on the wire.
    Skipped,
    /// It holds the entries that no other field takes.
    Rest,
    /// It is written from a function, and passed over when it comes in.
    Computed,
    /// It stands in a partial type for a `read_only` field, whose key is refused.
    Refused,
}

/// What a write for storage does with a `write_only` field.
#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    /// The declaration does not say, so the write fails if it would lose the value.
    Unstated,
    Stored,
    Dropped,
}

/// When a field is left out of what is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Omit {
    /// Never, but for a `Patch` that is absent.
    Never,
    /// When it is `None`: `omit_none`.
    None,
    /// When it equals its default: `omit_default`.
    Default,
    /// Always, unless it is stored: `write_only`.
    Always,
}

/// An enum with data. `tags` and `payloads` hold one entry a variant.
pub struct UnionModel {
    pub tagging: Tagging,
    pub tags: Choices,
    pub payloads: &'static [Payload],
    /// The variant that is read when the tag is absent.
    pub default: Option<usize>,
    pub ignores_extra: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tagging {
    External,
    Internal {
        tag: &'static str,
    },
    Adjacent {
        tag: &'static str,
        content: &'static str,
    },
    Untagged,
}

/// What a variant holds. With an internal tag it is a record, unless it keeps an unknown tag.
pub enum Payload {
    Unit,
    Single(&'static Type),
    Tuple(&'static Type),
    Record(&'static Record),
}
