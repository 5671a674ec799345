//! A declaration once it is checked. `emit` sees nothing else.

use proc_macro2::{Span, TokenStream};
use syn::{Attribute, Expr, Generics, Ident, Member, Path, Type, Visibility};

use crate::regex::{Compiled, Normalizers};
use crate::syntax::literal::Literal;

/// What every kind of declaration has.
#[derive(Clone)]
pub struct Item {
    pub vis: Visibility,
    pub ident: Ident,
    pub generics: Generics,
    /// The attributes that are not ours, doc comments among them.
    pub attrs: Vec<Attribute>,
    pub description: Description,
    pub title: Option<String>,
    /// The derives that the macro does not provide itself.
    pub derives: Vec<Path>,
    /// Imported derives that it does provide, whose imports must not come out as unused.
    pub superseded: Vec<Path>,
    /// The paths in `impls(..)`.
    pub impls: Vec<Path>,
    /// Whether a scalar type gets the rusqlite impls.
    pub has_sql: bool,
    /// Whether the macro writes its `Default`.
    pub derives_default: bool,
}

/// The text of doc comments.
pub type Description = String;

/// The options on one value.
#[derive(Default)]
pub struct Constraints {
    /// Calls of the runtime's builders, each placed on its option.
    pub steps: Vec<(Span, Step)>,
    pub default: Option<Sample>,
    pub examples: Vec<Sample>,
    pub is_sensitive: bool,
    /// For a field of a partial type, the field of the whole type whose options it has.
    pub inherited: Option<Inherited>,
}

pub struct Inherited {
    pub owner: Type,
    pub index: usize,
    /// The type of that field.
    pub whole: Typed,
}

pub enum Step {
    Flag(&'static str),
    Boolean(&'static str, bool),
    Text(&'static str, String),
    Length(&'static str, Expr),
    Number(&'static str, Expr),
    /// A bound on a value that is no plain number: its option, and its text or else its code.
    Limit(&'static str, String, Option<Expr>),
    Normalize(Expr),
    Pattern(Box<Compiled>, Option<Normalizers>),
    Each(Constraints),
    Keys(Constraints),
    Check(Expr),
    /// The `check` of a pattern type.
    TextCheck(Expr),
}

/// A default or an example.
pub struct Sample {
    pub span: Span,
    pub source: Source,
}

pub enum Source {
    Literal(Literal),
    Empty,
    Expression(Box<Expr>),
}

/// A type, and how it crosses the wire.
#[derive(Clone)]
pub struct Typed {
    pub ty: Type,
    pub via: Via,
    /// Whether it is spelled `Option` or `Patch`. An alias is not seen through.
    pub is_spelled_optional: bool,
    /// Whether it names a generic parameter of the declaration.
    pub is_generic: bool,
}

#[derive(Clone, Default)]
pub enum Via {
    /// Through its own `Boundary` impl.
    #[default]
    Native,
    /// With whether it is spelled `Option`.
    Serde(bool),
    Codec(Box<Type>),
    /// A container, with the ways of its keys and of its items.
    Inside(Box<Via>, Box<Via>),
    Lenient(Box<Via>),
    /// The `Option` of a partial type, which is `None` only for a key that is absent. With the type
    /// of the change that it holds, and the way of that.
    Present(Box<Type>, Box<Via>),
    /// A change to a field of this type, which has a way of its own.
    ChangeTo(Box<Typed>),
    /// It never crosses at all.
    Skipped,
}

impl Via {
    /// Whether the type must be a `Boundary`.
    pub fn is_native(&self) -> bool {
        match self {
            Self::Native => true,
            Self::Lenient(inner) | Self::Present(_, inner) => inner.is_native(),
            _ => false,
        }
    }

    /// The ways of the keys and the items of the innermost container.
    pub fn inside(&self, ty: &Type) -> (Self, Self) {
        match (self, crate::syntax::optional_of(ty)) {
            (Self::Lenient(inner), _) => inner.inside(ty),
            (Self::Inside(_, inner), Some(ty)) => inner.inside(ty),
            (Self::Inside(keys, items), None) => ((**keys).clone(), (**items).clone()),
            _ => Default::default(),
        }
    }
}

/// What a field is to its object.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Plain,
    Flattened,
    Skipped,
    Rest,
}

pub struct Field {
    pub member: Member,
    pub name: String,
    pub key: String,
    pub aliases: Vec<String>,
    pub env: Vec<String>,
    pub typed: Typed,
    pub description: Description,
    pub constraints: Constraints,
    pub is_required: bool,
    pub role: Role,
    pub omit: Option<Omit>,
    /// The runtime's name for what its `write_only` says about storage.
    pub storage: Option<&'static str>,
    pub is_read_only: bool,
}

impl Field {
    pub fn is_flattened(&self) -> bool {
        self.role == Role::Flattened
    }
}

/// A value that is written from a function of the fields.
#[derive(Clone)]
pub struct Computed {
    pub name: String,
    pub key: String,
    pub description: Description,
    pub typed: Typed,
    /// A partial type has none, and only passes over the key.
    pub function: Option<Expr>,
}

/// When a field is left out of what is written.
#[derive(Clone, Copy)]
pub enum Omit {
    /// The field's own option, by the runtime's name for it.
    Own(Span, &'static str),
    /// The `omit_none` of its type.
    IfOption,
}

#[derive(Default)]
pub struct Record {
    pub fields: Vec<Field>,
    pub computed: Vec<Computed>,
    /// In a partial type, the keys and aliases of the whole type's `read_only` fields.
    pub refused: Vec<String>,
    pub rules: Vec<Rule>,
    pub context_rules: Vec<Rule>,
    pub ignores_extra: bool,
    pub removed: Vec<(String, String)>,
    pub env_prefix: String,
    pub tag: Option<String>,
}

pub struct Structure {
    pub item: Item,
    pub record: Record,
    /// The fields as written, less our attributes.
    pub declared: Vec<syn::Field>,
    pub fields_derives: Vec<Path>,
    /// Where `Default` was asked for, on the sealed type and on the plain one.
    pub default: Option<Span>,
    pub fields_default: bool,
    /// Its partial type, if it asks for one.
    pub partial: Option<Box<Structure>>,
}

pub struct Newtype {
    pub item: Item,
    pub inner: Typed,
    pub constraints: Constraints,
    pub has_display: bool,
    pub has_from_str: bool,
    pub default: Option<Span>,
}

pub struct Pattern {
    pub item: Item,
    pub constraints: Constraints,
}

/// How a variant is spelled on the wire.
pub struct Tag {
    pub ident: Ident,
    pub name: String,
    pub aliases: Vec<String>,
    pub description: Description,
    /// What stands for it, where that is not its name.
    pub value: Option<TagValue>,
    pub is_other: bool,
    pub is_default: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TagValue {
    Integer(i128),
    Boolean(bool),
}

pub struct ClosedEnum {
    pub item: Item,
    pub declared: Vec<syn::Variant>,
    pub tags: Vec<Tag>,
    pub ignores_case: bool,
    pub is_integer: bool,
}

pub struct Union {
    pub item: Item,
    pub declared: Vec<syn::Variant>,
    pub tagging: Tagging,
    pub variants: Vec<Variant>,
    pub ignores_extra: bool,
}

pub enum Tagging {
    External,
    Internal { tag: String },
    Adjacent { tag: String, content: String },
    Untagged,
}

pub struct Variant {
    pub tag: Tag,
    pub payload: Payload,
}

pub enum Payload {
    Unit,
    Positional(Vec<Typed>),
    Record(Record),
}

/// Fields are named by index in their record.
pub struct Rule {
    pub when: Option<(Code, Condition)>,
    pub demand: Demand,
    pub message: Vec<Piece>,
    pub help: String,
    pub code: Option<String>,
}

/// An expression of the user's, rewritten to reach fields through `__field_N` references.
#[derive(Clone)]
pub struct Code {
    pub tokens: TokenStream,
    pub fields: Vec<usize>,
}

impl Code {
    /// The reference through which the code reaches a field.
    pub fn binding(field: usize) -> Ident {
        quote::format_ident!("__field_{field}")
    }
}

pub enum Demand {
    /// The runtime's name for the demand, and the fields that it counts.
    Count(&'static str, Vec<usize>),
    Holds(Code, Vec<Piece>),
    With(Box<Expr>, Excerpt),
    /// The same with the type of its context.
    Context(Box<Expr>, Excerpt, Box<Type>),
}

#[derive(Clone)]
pub enum Condition {
    IsTrue(usize),
    IsSome(usize),
    /// A field, a constant, and the constant as it was written.
    Equals(usize, Box<Expr>, String),
    Not(Box<Condition>),
    And(Box<Condition>, Box<Condition>),
    Or(Box<Condition>, Box<Condition>),
    Code(Vec<Piece>),
}

#[derive(Clone)]
pub enum Piece {
    Text(Excerpt),
    Field(usize),
}

/// Text from a declaration, as it is written and with its literals masked.
#[derive(Clone, Default)]
pub struct Excerpt {
    pub written: String,
    pub masked: String,
}

impl Excerpt {
    /// Text that has no literal.
    pub fn plain(text: &str) -> Self {
        Self {
            written: text.into(),
            masked: text.into(),
        }
    }
}
